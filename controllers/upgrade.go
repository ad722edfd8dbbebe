package controllers

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// upgradeRecheck is how often work that waits for an upgrade looks at the cached CRDs again.
	upgradeRecheck = 2 * time.Second
	// rollbackRecheck only renews an Event, since a record from a newer version waits for that version's operator.
	rollbackRecheck = 30 * time.Minute
)

// unlessUpgrading holds a reconciler back while the CRDs are of another version. Every reconciler needs it.
func unlessUpgrading(mgr ctrl.Manager, next reconcile.Reconciler) reconcile.Func {
	return func(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
		err := upgrade.Check(ctx, mgr.GetCache())
		if err == nil {
			return next.Reconcile(ctx, request)
		}
		ctrl.LoggerFrom(ctx).V(1).Info("Waiting for an upgrade", "cause", err.Error())
		return ctrl.Result{RequeueAfter: upgradeRecheck}, nil
	}
}

// awaitUpgrade is unlessUpgrading for a request. It also holds back one with a record from a newer version, and says
// why. It returns how long to wait, or 0 if the request may go on.
func (r *ActionRequestReconciler) awaitUpgrade(ctx context.Context, key client.ObjectKey) time.Duration {
	cache := r.Engine.Cache
	var (
		request   v1alpha1.ActionRequest
		operation v1alpha1.Operation
		approvals v1alpha1.ApprovalList
	)
	installed, err := upgrade.Installed(ctx, cache)
	err = errors.Join(err,
		client.IgnoreNotFound(cache.Get(ctx, key, &request, client.UnsafeDisableDeepCopy)),
		client.IgnoreNotFound(cache.Get(ctx, key, &operation, client.UnsafeDisableDeepCopy)),
		cache.List(ctx, &approvals, client.InNamespace(key.Namespace),
			client.MatchingFields{lifecycle.RequestField: key.Name}, client.UnsafeDisableDeepCopy))
	if err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Checking for an upgrade")
		return upgradeRecheck
	}
	sealedBy := max(upgrade.SealedBy(&request), upgrade.SealedBy(&operation))
	for i := range approvals.Items {
		sealedBy = max(sealedBy, upgrade.SealedBy(&approvals.Items[i]))
	}
	cause, wait := installed.Check(), upgradeRecheck
	if cause == nil {
		cause, wait = upgrade.CheckSealedBy(sealedBy), rollbackRecheck
	}
	switch {
	case cause == nil:
		return 0
	case request.Name == "" || request.Status.Phase.Final():
		return wait
	}
	state := status.Of(cause)
	// Under an older CRD, any write to the request would make the API server drop its newer fields.
	if installed[upgrade.RequestsCRD] < max(v1alpha1.SchemaVersion, upgrade.SealedBy(&request)) {
		r.Engine.Events.Eventf(&request, nil, corev1.EventTypeWarning, string(state.Reason), "Wait",
			"%s %s", state.Message, state.Remedy)
	} else if err := r.showWait(ctx, &request, state); err != nil {
		ctrl.LoggerFrom(ctx).V(1).Info("The wait for an upgrade is not shown yet", "cause", err.Error())
		return upgradeRecheck
	}
	return wait
}

// showWait patches the status, since an update would drop the fields that this version lacks.
func (r *ActionRequestReconciler) showWait(
	ctx context.Context, request *v1alpha1.ActionRequest, wait v1alpha1.State,
) error {
	if request.Status.Message == wait.Message {
		return nil
	}
	shown := request.DeepCopy()
	current := &shown.Status
	if current.Phase == "" {
		current.State = wait
	}
	current.Reason, current.Message, current.Remedy = wait.Reason, wait.Message, wait.Remedy
	status.Observe(&current.Observed, request.Generation, status.Reconciling, wait.Reason, wait.Message, time.Now())
	patch := client.MergeFromWithOptions(request, client.MergeFromWithOptimisticLock{})
	return r.Engine.Client.Status().Patch(ctx, shown, patch)
}
