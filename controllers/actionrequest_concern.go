package controllers

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

// The handlers here work out which requests a change to a shared object concerns, and wake only those.

// onChange calls changed with an object before and after every event. One of the two is nil if it came or went.
func onChange[T client.Object](changed func(ctx context.Context, was, now T, queue requestQueue)) handler.EventHandler {
	var none T
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, queue requestQueue) {
			changed(ctx, none, e.Object.(T), queue)
		},
		UpdateFunc: func(ctx context.Context, e event.UpdateEvent, queue requestQueue) {
			changed(ctx, e.ObjectOld.(T), e.ObjectNew.(T), queue)
		},
		DeleteFunc: func(ctx context.Context, e event.DeleteEvent, queue requestQueue) {
			changed(ctx, e.Object.(T), none, queue)
		},
	}
}

// versions lists those of an object's two versions that exist.
func versions[T any](was, now *T) []*T {
	return slices.DeleteFunc([]*T{was, now}, func(version *T) bool { return version == nil })
}

// wakeReaders wakes those readers of a topic that a change concerns. One that the cache lacks is woken too.
func (r *ActionRequestReconciler) wakeReaders(
	ctx context.Context, topic snapshot.Dependency, queue requestQueue, concerned func(*v1alpha1.ActionRequest) bool,
) {
	for _, key := range r.Engine.Dependencies.Readers(topic) {
		var request v1alpha1.ActionRequest
		if r.Engine.Cache.Get(ctx, key, &request, client.UnsafeDisableDeepCopy) != nil || concerned(&request) {
			queue.Add(ctrl.Request{NamespacedName: key})
		}
	}
}

func (r *ActionRequestReconciler) policyChanged(ctx context.Context, was, now *v1alpha1.ActionPolicy, queue requestQueue) {
	type scope struct{ tenant, action string }
	concerned := map[scope]bool{}
	r.wakeReaders(ctx, snapshot.Dependency{Subject: snapshot.Policies}, queue, func(request *v1alpha1.ActionRequest) bool {
		its := scope{request.Namespace, request.Spec.Action}
		if _, known := concerned[its]; !known {
			concerned[its] = r.mayConcern(ctx, versions(was, now), its.tenant, its.action)
		}
		return concerned[its]
	})
}

func (r *ActionRequestReconciler) mayConcern(
	ctx context.Context, policies []*v1alpha1.ActionPolicy, tenant, action string,
) bool {
	var namespace corev1.Namespace
	var definition v1alpha1.ActionDefinition
	if r.Engine.Cache.Get(ctx, client.ObjectKey{Name: tenant}, &namespace) != nil ||
		r.Engine.Cache.Get(ctx, client.ObjectKey{Name: action}, &definition, client.UnsafeDisableDeepCopy) != nil {
		return true
	}
	return slices.ContainsFunc(policies, func(actionPolicy *v1alpha1.ActionPolicy) bool {
		return policy.MayConcern(actionPolicy, &definition, namespace.Labels)
	})
}

func (r *ActionRequestReconciler) approverChanged(_ context.Context, was, now *v1alpha1.Approver, _ requestQueue) {
	for _, approver := range versions(was, now) {
		r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Approvers, Name: approver.Spec.Username})
	}
}

func (r *ActionRequestReconciler) secretChanged(ctx context.Context, was, now *corev1.Secret, _ requestQueue) {
	if was != nil && now != nil && maps.Equal(was.Labels, now.Labels) && equality.Semantic.DeepEqual(was.Data, now.Data) {
		return
	}
	name := versions(was, now)[0].Name
	if name == seal.SecretName {
		r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Keyring})
	}
	var providers v1alpha1.ProviderList
	// A synced cache's list can't fail.
	_ = r.Engine.Cache.List(ctx, &providers, client.UnsafeDisableDeepCopy)
	for i := range providers.Items {
		if provider := &providers.Items[i]; slices.Contains(connector.SecretNames(provider), name) {
			r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Provider, Name: provider.Name})
		}
	}
}

// memoryChanged handles the records of refusals, budgets and unknown outcomes.
func (r *ActionRequestReconciler) memoryChanged(ctx context.Context, was, now *corev1.ConfigMap, queue requestQueue) {
	// A refusal that only calls for review wakes nobody: an open review has that, and any other request gets a check.
	for _, key := range refusals.NewKeys(was, now) {
		r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Refusals, Name: key})
	}
	for _, debit := range budgets.NewDebits(was, now) {
		queue.AddAfter(ctrl.Request{NamespacedName: debit.Request()}, leftoverDelay)
	}
	tenant, unknown := unknowns.In(cmp.Or(now, was))
	// Forgetting an outcome that was settled long ago withdraws no review.
	if unknown == nil || now == nil && !unknown.Until.IsZero() {
		return
	}
	if now != nil && unknown.Until.IsZero() {
		queue.AddAfter(ctrl.Request{NamespacedName: client.ObjectKey{Namespace: tenant, Name: unknown.Request}}, leftoverDelay)
	}
	madeSince := func(request *v1alpha1.ActionRequest) bool {
		return request.Spec.Seal == nil || !request.Spec.Seal.Time.Time.Before(unknown.Since)
	}
	for _, key := range unknown.Keys(tenant) {
		r.wakeReaders(ctx, snapshot.Dependency{Subject: snapshot.Unknowns, Name: key}, queue, madeSince)
	}
}
