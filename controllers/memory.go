package controllers

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/store/configmaps"
)

// MemoryReconciler deletes a record of a budget, refusals or unknown outcomes once all in it has run out.
type MemoryReconciler struct{ client client.Client }

// SetupWithManager registers the reconciler.
func (r *MemoryReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).Named("memory").For(&corev1.ConfigMap{}).Complete(whenCurrent(mgr, r))
}

// Reconcile deletes only the version that it read, so an entry added meanwhile stays.
func (r *MemoryReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var record corev1.ConfigMap
	if err := r.client.Get(ctx, request.NamespacedName, &record); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	at, known := configmaps.ObsoleteAt(&record)
	if left := time.Until(at); !known || left > 0 {
		return ctrl.Result{RequeueAfter: max(left, 0)}, nil
	}
	err := r.client.Delete(ctx, &record, client.Preconditions{UID: &record.UID, ResourceVersion: &record.ResourceVersion})
	if apierrors.IsConflict(err) {
		// The change that won brings the record back here.
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
