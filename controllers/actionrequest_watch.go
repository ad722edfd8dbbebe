package controllers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/store/holds"
)

// leftoverDelay is how long after a hold or debit appears its request is reconciled, in case its worker has crashed.
const leftoverDelay = 3 * time.Second

func (r *ActionRequestReconciler) SetupWithManager(mgr ctrl.Manager) error {
	for _, index := range Indexes() {
		err := mgr.GetFieldIndexer().IndexField(context.Background(), index.Object, index.Field, index.Extract)
		if err != nil {
			return err
		}
	}
	setup := ctrl.NewControllerManagedBy(mgr).
		Named("actionrequest").
		WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
		WatchesRawSource(source.Func(func(ctx context.Context, queue requestQueue) error {
			r.Waker.queue.Store(&queue)
			r.Engine.Objects.Watch(ctx)
			r.Ended.Listen(ended.Listener{Found: r.Engine.Found})
			return nil
		}))
	for _, watch := range r.Watches() {
		setup = setup.Watches(watch.Object, watch.Handler, builder.WithPredicates(watch.Predicates...))
	}
	r.noted = make(chan struct{})
	return errors.Join(setup.Complete(r), mgr.Add(manager.RunnableFunc(r.noteEarlierEffects)))
}

// Watch maps the events of one kind to the requests that they wake. An event must pass every predicate.
type Watch struct {
	Object     client.Object
	Handler    handler.EventHandler
	Predicates []predicate.Predicate
}

// Watches lists everything that can change what happens to a request.
func (r *ActionRequestReconciler) Watches() []Watch {
	watch := func(object client.Object, handler handler.EventHandler, predicates ...predicate.Predicate) Watch {
		return Watch{object, handler, predicates}
	}
	named := func(subject snapshot.Subject) handler.EventHandler {
		return onChange(func(_ context.Context, was, now client.Object, _ requestQueue) {
			r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: subject, Name: cmp.Or(now, was).GetName()})
		})
	}
	// A finished record needs no pass at startup, or when it leaves the cache. If its request still has a hold, a debit
	// or another open record, that object's own event enqueues it.
	unfinished := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool {
			r.Engine.Written(e.Object)
			return !e.IsInInitialList || !ended.Finished(e.Object)
		},
		DeleteFunc: func(e event.DeleteEvent) bool { return !ended.Finished(e.Object) },
	}
	return []Watch{
		watch(&v1alpha1.ActionRequest{}, &handler.EnqueueRequestForObject{}, unfinished, r.requestEvents()),
		watch(&v1alpha1.Operation{}, &handler.EnqueueRequestForObject{}, unfinished),
		watch(&v1alpha1.Approval{}, handler.EnqueueRequestsFromMapFunc(requestOfApproval), unfinished),
		watch(&coordinationv1.Lease{}, onChange(r.holdChanged)),
		watch(&corev1.ConfigMap{}, onChange(r.configMapChanged)),
		watch(&corev1.Namespace{}, onChange(r.tenantChanged)),
		watch(&v1alpha1.ActionDefinition{}, named(snapshot.Definition), specChanged),
		watch(&v1alpha1.Provider{}, named(snapshot.Provider)),
		watch(&v1alpha1.ActionPolicy{}, onChange(r.policyChanged), specChanged),
		watch(&v1alpha1.Approver{}, onChange(r.approverChanged)),
		watch(&v1alpha1.ActionFreeze{}, onChange(r.freezeChanged), specChanged),
		watch(&v1alpha1.ActionGrant{}, onChange(r.grantChanged), grantMoved),
		watch(&corev1.Secret{}, onChange(r.secretChanged)),
	}
}

// requestEvents ignores a status write that changes only the wording, which would otherwise cut its backoff short.
func (r *ActionRequestReconciler) requestEvents() predicate.Predicate {
	return predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool {
			was, now := e.ObjectOld.(*v1alpha1.ActionRequest), e.ObjectNew.(*v1alpha1.ActionRequest)
			// A watch that was interrupted shows a deletion and a re-creation as one change.
			if was.UID != now.UID {
				r.Engine.Deleted(was)
			}
			return was.UID != now.UID || was.Generation != now.Generation ||
				was.Status.Phase != now.Status.Phase || was.Status.Approval != now.Status.Approval
		},
		DeleteFunc: func(e event.DeleteEvent) bool {
			// One that a relist lacks may only have ended.
			if !e.DeleteStateUnknown {
				r.Engine.Deleted(e.Object.(*v1alpha1.ActionRequest))
			}
			return true
		},
	}
}

func requestOfApproval(_ context.Context, object client.Object) []ctrl.Request {
	subject := object.(*v1alpha1.Approval).Spec.Subject
	if subject == nil {
		return nil
	}
	return []ctrl.Request{requestNamed(object.GetNamespace(), subject.Request)}
}

func (r *ActionRequestReconciler) holdChanged(_ context.Context, was, now *coordinationv1.Lease, queue requestQueue) {
	lease := cmp.Or(now, was)
	r.Engine.Queues.WakeFirst(lifecycle.HoldQueue(lease.Name))
	if owner := holds.OwnerOf(lease); owner.Name != "" {
		r.Engine.Clock.AfterFunc(leftoverDelay, func() {
			// An owner that has released its holds is backing off, and must not be woken early.
			if left, err := r.Engine.Holds.Of(context.Background(), owner.Key()); err != nil || len(left) > 0 {
				queue.Add(ctrl.Request{NamespacedName: owner.Key()})
			}
		})
	}
}

// tenantChanged wakes all of a tenant's requests when its labels change: policies, Providers and shards select by them.
func (r *ActionRequestReconciler) tenantChanged(ctx context.Context, was, now *corev1.Namespace, queue requestQueue) {
	if was == nil {
		r.Engine.Dependencies.Changed(snapshot.Dependency{Subject: snapshot.Tenant, Name: now.Name})
	}
	if was == nil || now == nil || maps.Equal(was.Labels, now.Labels) {
		return
	}
	for _, list := range []client.ObjectList{&v1alpha1.ActionRequestList{}, &v1alpha1.OperationList{}} {
		// Listing a synced cache can't fail.
		_ = r.Engine.Cache.List(ctx, list, client.InNamespace(now.Name), client.UnsafeDisableDeepCopy)
		_ = meta.EachListItem(list, func(item runtime.Object) error {
			queue.Add(requestFor(item.(client.Object)))
			return nil
		})
	}
	// A tenant that has come from another shard may have final records with work left.
	if r.Shard.Selector != nil && !r.Shard.Selector.Matches(labels.Set(was.Labels)) && r.Shard.Owns(ctx, now.Name) {
		r.Ended.Rescan()
	}
}
