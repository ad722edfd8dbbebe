package controllers

import (
	"context"
	"sync/atomic"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle"
)

// workers is high since a worker blocks during its call. A Provider's maxInFlight bounds how many one provider can
// occupy, and the Scheduler how many one tenant can.
const workers = 1024

// ActionRequestReconciler reconciles a request with its Approvals and its Operation, keyed by the request's name.
type ActionRequestReconciler struct {
	Engine    *lifecycle.Engine
	Waker     *Waker
	Scheduler *fairshare.Scheduler
	Shard     Shard
	Ended     *ended.Feed

	// noted is closed once the effects that an earlier release applied can be found as twins.
	noted chan struct{}
}

// Waker puts requests on the reconciler's queue. It does nothing until the reconciler has started.
type Waker struct{ queue atomic.Pointer[requestQueue] }

func (w *Waker) Wake(request client.ObjectKey) {
	if queue := w.queue.Load(); queue != nil {
		(*queue).Add(ctrl.Request{NamespacedName: request})
	}
}

// Reconcile returns no error: the engine has its own backoff, which also respects deadlines and expiry.
func (r *ActionRequestReconciler) Reconcile(ctx context.Context, request ctrl.Request) (result ctrl.Result, _ error) {
	select {
	case <-r.noted:
	case <-ctx.Done():
		return result, nil
	}
	key := request.NamespacedName
	// A request in a wait queue goes ahead of its requester's others, since other tenants may be queued behind it.
	r.Scheduler.Run(ctx, key, r.requester(ctx, key), r.Engine.Queues.Has(key), func(ctx context.Context) {
		result.RequeueAfter = r.advance(ctx, key)
	})
	return result, nil
}

func (r *ActionRequestReconciler) advance(ctx context.Context, key client.ObjectKey) time.Duration {
	if !r.Shard.Owns(ctx, key.Namespace) {
		r.Engine.Forget(key)
		return 0
	}
	if wait := r.awaitUpgrade(ctx, key); wait > 0 {
		// A request that waits must not keep its place at the head of a queue.
		r.Engine.Queues.Leave(key)
		return wait
	}
	return r.Engine.Advance(ctx, key)
}

// requester is empty for a deleted request, so all of those in a tenant get one share.
func (r *ActionRequestReconciler) requester(ctx context.Context, key client.ObjectKey) string {
	var request v1alpha1.ActionRequest
	r.peek(ctx, key, &request)
	return request.Spec.Principal.Username
}

// peek reads an object that shares memory with the cache, and reports whether it was there.
func (r *ActionRequestReconciler) peek(ctx context.Context, key client.ObjectKey, object client.Object) bool {
	return r.Engine.Cache.Get(ctx, key, object, client.UnsafeDisableDeepCopy) == nil
}
