package controllers

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle"
)

// workers is high since a worker waits out its call. Each Provider's maxInFlight bounds how many one provider can tie up,
// and the Scheduler how many one tenant can.
const workers = 1024

// ActionRequestReconciler drives a request, its Approvals and its Operation, which all go by the request's name.
type ActionRequestReconciler struct {
	Engine    *lifecycle.Engine
	Waker     *Waker
	Scheduler *fairshare.Scheduler
	Shard     Shard
}

// Reconcile returns no error: the engine has its own backoff, which also respects deadlines and expiry.
func (r *ActionRequestReconciler) Reconcile(ctx context.Context, request ctrl.Request) (result ctrl.Result, _ error) {
	key := request.NamespacedName
	// A request in a line goes ahead of its requester's others, since other tenants may stand behind it.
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

// requester is empty for a request that is gone. All of those in a tenant have one share.
func (r *ActionRequestReconciler) requester(ctx context.Context, key client.ObjectKey) string {
	var request v1alpha1.ActionRequest
	_ = r.Engine.Cache.Get(ctx, key, &request, client.UnsafeDisableDeepCopy)
	return request.Spec.Principal.Username
}
