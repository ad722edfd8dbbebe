package controllers

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/retention"
)

// RetentionReconciler deletes the records of ended requests. It is keyed by the request's name.
type RetentionReconciler struct{ *retention.Collector }

// SetupWithManager registers the reconciler, unless the period is 0, which keeps everything.
func (r *RetentionReconciler) SetupWithManager(mgr ctrl.Manager) error {
	if r.Period == 0 {
		return nil
	}
	err := mgr.GetFieldIndexer().IndexField(context.Background(), &v1alpha1.Approval{}, retention.ApprovalIndex,
		func(approval client.Object) []string { return []string{retention.RequestName(approval)} })
	if err != nil {
		return err
	}
	itsRequest := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, record client.Object) []ctrl.Request {
		return []ctrl.Request{requestNamed(record.GetNamespace(), retention.RequestName(record))}
	})
	// A channel's status changes after every pass in which it delivered something.
	allOverdue := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, changed client.Object) []ctrl.Request {
		if channel, isChannel := changed.(*v1alpha1.NotificationChannel); isChannel && !channel.Spec.Durable {
			return nil
		}
		return r.Overdue()
	})
	return ctrl.NewControllerManagedBy(mgr).Named("retention").
		Watches(&v1alpha1.ActionRequest{}, itsRequest).
		Watches(&v1alpha1.Approval{}, itsRequest).
		Watches(&v1alpha1.Operation{}, itsRequest).
		Watches(&v1alpha1.NotificationChannel{}, allOverdue).
		Watches(&corev1.Namespace{}, allOverdue, labelChanges).
		Complete(unlessUpgrading(mgr, r.Collector))
}
