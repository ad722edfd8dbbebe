package controllers

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/internal/lifecycle"
)

// workers is high since a worker waits out its call. Each Provider's maxInFlight bounds how many one provider can tie up.
const workers = 1024

// ActionRequestReconciler drives a request, its Approvals and its Operation, which all go by the request's name.
type ActionRequestReconciler struct {
	Engine *lifecycle.Engine
	Waker  *Waker
	Shard  Shard
}

// Reconcile returns no error: the engine has its own backoff, which also respects deadlines and expiry.
func (r *ActionRequestReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	if !r.Shard.Owns(ctx, request.Namespace) {
		r.Engine.Forget(request.NamespacedName)
		return ctrl.Result{}, nil
	}
	if wait := r.awaitUpgrade(ctx, request.NamespacedName); wait > 0 {
		// A request that waits must not keep its place at the head of a queue.
		r.Engine.Lines.Leave(request.NamespacedName)
		return ctrl.Result{RequeueAfter: wait}, nil
	}
	return ctrl.Result{RequeueAfter: r.Engine.Advance(ctx, request.NamespacedName)}, nil
}
