package controllers

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// ApprovalReconciler marks as ORPHANED the Approvals that the operator did not open. ActionRequestReconciler handles
// the others.
type ApprovalReconciler struct {
	Keys  keyring.Source
	Shard Shard
	Ended *ended.Feed
}

func (r *ApprovalReconciler) SetupWithManager(mgr ctrl.Manager) error {
	update := reconcileStatus(mgr, func(ctx context.Context, approval *v1alpha1.Approval) (time.Duration, error) {
		_, err := r.markIfOrphan(ctx, approval)
		return 0, err
	})
	// The cached copy is tried first, so that an Approval with a valid seal costs no API call.
	var ifOrphan reconcile.Func = func(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
		cached, err := reader.Find[v1alpha1.Approval](ctx, mgr.GetCache(), request.Namespace, request.Name)
		if err != nil || !r.Shard.Owns(ctx, request.Namespace) {
			return ctrl.Result{}, err
		}
		if cached == nil {
			return update(ctx, request)
		}
		if changed, err := r.markIfOrphan(ctx, cached); err != nil || !changed {
			return ctrl.Result{}, err
		}
		return update(ctx, request)
	}
	// No informer lists an orphan, which may have been edited while no operator ran.
	editedOrphans := source.Func(func(_ context.Context, queue requestQueue) error {
		r.Ended.Listen(ended.Listener{Found: func(record client.Object) {
			approval, isApproval := record.(*v1alpha1.Approval)
			if isApproval && approval.Status.Phase == v1alpha1.ApprovalOrphaned && !ended.Finished(approval) {
				queue.Add(requestFor(approval))
			}
		}})
		return nil
	})
	noDeletions := predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return false }}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.Approval{}, builder.WithPredicates(specChanged, noDeletions)).
		WatchesRawSource(editedOrphans).
		Complete(unlessUpgrading(mgr, ifOrphan))
}

func (r *ApprovalReconciler) markIfOrphan(ctx context.Context, approval *v1alpha1.Approval) (changed bool, err error) {
	was := approval.Status
	if was.Phase.Final() && was.Phase != v1alpha1.ApprovalOrphaned {
		return false, nil
	}
	if !decide.IsOrphan(approval) {
		_, err := r.Keys.Verify(ctx, seal.Approval(approval), approval.Spec.Seal)
		if !errors.Is(err, seal.ErrInvalid) {
			return false, err
		}
	}
	approval.Status = decide.OrphanStatus(approval, time.Now())
	return was.Phase != approval.Status.Phase || was.ObservedGeneration != approval.Generation, nil
}
