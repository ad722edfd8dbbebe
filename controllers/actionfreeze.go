package controllers

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// endedFreezeLifetime is how long a freeze that ran out stays to be looked at.
const endedFreezeLifetime = 7 * 24 * time.Hour

// ActionFreezeReconciler shows whether a freeze is in force. Requests don't depend on it: they read the spec.
type ActionFreezeReconciler struct {
	// Namespace is the operator's.
	Namespace string
	Events    events.EventRecorder
	Shard     Shard

	client client.Client
}

func (r *ActionFreezeReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.ActionFreeze{}, specChanges).
		Watches(&v1alpha1.ActionFreeze{}, onChange(r.recordLift)).
		Complete(reconcileStatus(mgr, r.updateStatus))
}

// updateStatus requeues for when the freeze ends, and then for when it is cleared away.
func (r *ActionFreezeReconciler) updateStatus(ctx context.Context, f *v1alpha1.ActionFreeze) (time.Duration, error) {
	now, where := time.Now(), f.Namespace
	if where == r.Namespace {
		where = "every tenant"
	}
	scope := policy.FreezeScope(f.Spec.Match, where)
	phase, reason, message := v1alpha1.FreezeActive, v1alpha1.ReasonFrozen, fmt.Sprintf("Holds back %s.", scope)
	var next time.Duration
	if until := f.Spec.Until; until != nil {
		next = until.Sub(now)
	}
	if !f.InForce(now) {
		if next += endedFreezeLifetime; next <= 0 {
			unchanged := client.Preconditions{UID: &f.UID, ResourceVersion: &f.ResourceVersion}
			return 0, client.IgnoreNotFound(r.client.Delete(ctx, f, unchanged))
		}
		phase, reason = v1alpha1.FreezeEnded, v1alpha1.ReasonExpired
		message = fmt.Sprintf("No longer holds back %s.", scope)
	}
	f.Status.Phase, f.Status.Message = phase, status.Text(strings.TrimSpace(message+" "+f.Spec.Message))
	status.Observe(&f.Status.Observed, f.Generation, status.Ready, reason, f.Status.Message, now)
	return next, nil
}

// recordLift makes an Event of a stored change that ended a freeze. It is an event handler, since the freeze is
// usually deleted before a reconcile could read it. A plain delete leaves no name to record.
func (r *ActionFreezeReconciler) recordLift(ctx context.Context, was, now *v1alpha1.ActionFreeze, _ requestQueue) {
	if was == nil || now == nil || now.Spec.Stamp == nil || was.UID != now.UID {
		return
	}
	stamp := now.Spec.Stamp
	if at := stamp.Seal.Time.Time; was.InForce(at) && !now.InForce(at) && r.Shard.Owns(ctx, now.Namespace) {
		r.Events.Eventf(now, nil, corev1.EventTypeNormal, "Lifted", "Lift", "Lifted by %s.",
			status.Text(stamp.By.Username))
	}
}
