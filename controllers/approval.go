package controllers

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// ApprovalReconciler marks as ORPHANED the Approvals that the operator did not open. The others belong to their request.
type ApprovalReconciler struct {
	Keys  keyring.Source
	Shard Shard

	statusKeeper
}

// SetupWithManager registers the reconciler.
func (r *ApprovalReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.statusKeeper = newStatusKeeper(mgr)
	return ctrl.NewControllerManagedBy(mgr).For(&v1alpha1.Approval{}, specChanges).Complete(whenCurrent(mgr, r))
}

// Reconcile makes no call for an Approval that the cache shows to be sealed.
func (r *ApprovalReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	cached, err := reader.Find[v1alpha1.Approval](ctx, r.cached, request.Namespace, request.Name)
	if err != nil || cached == nil || !r.Shard.Owns(ctx, request.Namespace) {
		return ctrl.Result{}, err
	}
	if changed, err := r.disown(ctx, cached); err != nil || !changed {
		return ctrl.Result{}, err
	}
	var approval v1alpha1.Approval
	return r.keep(ctx, request, &approval, func() (ctrl.Result, error) {
		_, err := r.disown(ctx, &approval)
		return ctrl.Result{}, err
	})
}

// disown gives an Approval the status of an orphan, if it is one.
func (r *ApprovalReconciler) disown(ctx context.Context, approval *v1alpha1.Approval) (changed bool, err error) {
	was := approval.Status
	if was.Phase.Final() && was.Phase != v1alpha1.ApprovalOrphaned {
		return false, nil
	}
	if !lifecycle.Orphan(approval) {
		if _, err := r.Keys.Verify(ctx, seal.Approval(approval), approval.Spec.Seal); !errors.Is(err, seal.ErrInvalid) {
			return false, err
		}
	}
	approval.Status = lifecycle.OrphanStatus(approval)
	return was.Phase != approval.Status.Phase || was.ObservedGeneration != approval.Generation, nil
}
