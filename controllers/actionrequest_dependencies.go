package controllers

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

// The handlers here work out which requests a change to a shared object affects, and wake only those.

// versions lists those of an object's two versions that exist.
func versions[T any](was, now *T) []*T {
	return slices.DeleteFunc([]*T{was, now}, func(version *T) bool { return version == nil })
}

// wakeReaders wakes the affected requests among those that read a dependency, and any that the cache lacks.
func (r *ActionRequestReconciler) wakeReaders(
	ctx context.Context, dependency snapshot.Dependency, queue requestQueue,
	affected func(*v1alpha1.ActionRequest) bool,
) {
	for _, key := range r.Engine.Dependencies.Readers(dependency) {
		var request v1alpha1.ActionRequest
		if !r.peek(ctx, key, &request) || affected(&request) {
			queue.Add(ctrl.Request{NamespacedName: key})
		}
	}
}

func (r *ActionRequestReconciler) policyChanged(
	ctx context.Context, was, now *v1alpha1.ActionPolicy, queue requestQueue,
) {
	policies := snapshot.Dependency{Subject: snapshot.Policies}
	r.wakeReaders(ctx, policies, queue, func(request *v1alpha1.ActionRequest) bool {
		var tenant corev1.Namespace
		var definition v1alpha1.ActionDefinition
		if !r.peek(ctx, client.ObjectKey{Name: request.Namespace}, &tenant) ||
			!r.peek(ctx, client.ObjectKey{Name: request.Spec.Action}, &definition) {
			return true
		}
		return slices.ContainsFunc(versions(was, now), func(version *v1alpha1.ActionPolicy) bool {
			return !version.InShadow() && match.MayConcern(version, &definition, tenant.Labels)
		})
	})
}

func (r *ActionRequestReconciler) approverChanged(_ context.Context, was, now *v1alpha1.Approver, _ requestQueue) {
	for _, approver := range versions(was, now) {
		r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Approvers, Name: approver.Spec.Username})
	}
}

func (r *ActionRequestReconciler) freezeChanged(
	ctx context.Context, was, now *v1alpha1.ActionFreeze, queue requestQueue,
) {
	freezes := snapshot.Dependency{Subject: snapshot.Freezes, Namespace: cmp.Or(now, was).Namespace}
	r.wakeReaders(ctx, freezes, queue, func(request *v1alpha1.ActionRequest) bool {
		return slices.ContainsFunc(versions(was, now), func(freeze *v1alpha1.ActionFreeze) bool {
			return policy.FreezeMatches(freeze, request.Spec.Principal.Username, request.Spec.Action)
		})
	})
}

func (r *ActionRequestReconciler) grantChanged(
	ctx context.Context, was, now *v1alpha1.ActionGrant, queue requestQueue,
) {
	for _, grant := range versions(was, now) {
		grants := snapshot.Dependency{Subject: snapshot.Grants, Namespace: grant.Namespace, Name: grant.Spec.Action}
		r.wakeReaders(ctx, grants, queue, func(request *v1alpha1.ActionRequest) bool {
			return request.Spec.Principal.Username == grant.Spec.Requester
		})
	}
}

func (r *ActionRequestReconciler) secretChanged(ctx context.Context, was, now *corev1.Secret, _ requestQueue) {
	if was != nil && now != nil && maps.Equal(was.Labels, now.Labels) && reflect.DeepEqual(was.Data, now.Data) {
		return
	}
	name := versions(was, now)[0].Name
	if name == seal.SecretName {
		r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Keyring})
	}
	var providers v1alpha1.ProviderList
	// Listing a synced cache can't fail.
	_ = r.Engine.Cache.List(ctx, &providers, client.UnsafeDisableDeepCopy)
	for i := range providers.Items {
		if provider := &providers.Items[i]; slices.Contains(effect.SecretNames(provider), name) {
			r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Provider, Name: provider.Name})
		}
	}
}

// configMapChanged handles the stores of refusals, budgets and unknown outcomes.
func (r *ActionRequestReconciler) configMapChanged(
	ctx context.Context, was, now *corev1.ConfigMap, queue requestQueue,
) {
	// A refusal that only raises the level to Review wakes nobody. A request under review is at that level already,
	// and any other gets a live evaluation before it is sent.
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
		queue.AddAfter(requestNamed(tenant, unknown.Request), leftoverDelay)
	}
	madeSince := func(request *v1alpha1.ActionRequest) bool {
		return request.Spec.Seal == nil || !request.Spec.Seal.Time.Time.Before(unknown.Since)
	}
	for _, key := range unknown.Keys(tenant) {
		r.wakeReaders(ctx, snapshot.Dependency{Subject: snapshot.Unknowns, Name: key}, queue, madeSince)
	}
}
