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
type ApproverReconciler struct{}

func (r *ApproverReconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.Approver{}, specChanges).
		Complete(reconcileStatus(mgr, r.updateStatus))
}

// updateStatus requeues for when the next key expires.
func (*ApproverReconciler) updateStatus(_ context.Context, approver *v1alpha1.Approver) (time.Duration, error) {
	found, nextExpiry := checkKeys(approver.Spec.SSHKeys, time.Now())
	status.Observe(&approver.Status, approver.Generation, found.health, found.reason, found.message, time.Now())
	return nextExpiry, nil
}

func checkKeys(keys []v1alpha1.SSHKey, now time.Time) (found readiness, nextExpiry time.Duration) {
	expired := 0
	for i, key := range keys {
		if _, err := binding.ParseKey(key.Key); err != nil {
			return invalidSpec(fmt.Errorf("spec.sshKeys[%d].key: %w", i, err)), 0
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
		return ready("No key is listed, so this person can't decide through Git."), 0
	case expired == len(keys):
		return readiness{status.Stalled, v1alpha1.ReasonExpired, "Every key has expired: add a new one."}, 0
	default:
		return ready("Keys that can sign decisions: %d of %d.", len(keys)-expired, len(keys)), nextExpiry
	}
}
