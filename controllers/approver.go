package controllers

import (
	"context"
	"fmt"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/status"
)

// ApproverReconciler shows whether a person's keys can sign decisions.
type ApproverReconciler struct{ statusKeeper }

// SetupWithManager registers the reconciler.
func (r *ApproverReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.statusKeeper = newStatusKeeper(mgr)
	return ctrl.NewControllerManagedBy(mgr).For(&v1alpha1.Approver{}, specChanges).Complete(whenCurrent(mgr, r))
}

// Reconcile updates an Approver's status, and does so again when its next key expires.
func (r *ApproverReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var approver v1alpha1.Approver
	return r.keep(ctx, request, &approver, func() (ctrl.Result, error) {
		found, nextExpiry := assessKeys(approver.Spec.SSHKeys, time.Now())
		found.record(&approver.Status, approver.Generation)
		return ctrl.Result{RequeueAfter: nextExpiry}, nil
	})
}

func assessKeys(keys []v1alpha1.SSHKey, now time.Time) (found readiness, nextExpiry time.Duration) {
	expired := 0
	for i, key := range keys {
		if _, err := binding.ParseKey(key.Key); err != nil {
			return unfitSpec(fmt.Errorf("spec.sshKeys[%d].key: %w", i, err)), 0
		}
		if key.NotAfter == nil {
			continue
		}
		if left := key.NotAfter.Sub(now); left <= 0 {
			expired++
		} else if nextExpiry == 0 || left < nextExpiry {
			nextExpiry = left
		}
	}
	switch {
	case len(keys) == 0:
		return fitForUse("No key is listed, so this person can't decide through Git."), 0
	case expired == len(keys):
		return readiness{status.Stalled, v1alpha1.ReasonExpired, "Every key has expired: add a new one."}, 0
	default:
		return fitForUse("Keys that can sign decisions: %d of %d.", len(keys)-expired, len(keys)), nextExpiry
	}
}
