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

// ConfigMapReconciler deletes a ConfigMap of a budget, refusals or unknown outcomes once all its entries have expired.
type ConfigMapReconciler struct{ client client.Client }

func (r *ConfigMapReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.client = mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).Named("memory").For(&corev1.ConfigMap{}).Complete(unlessUpgrading(mgr, r))
}

// Reconcile deletes only the version that it read, so an entry added meanwhile stays.
func (r *ConfigMapReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var configMap corev1.ConfigMap
	if err := r.client.Get(ctx, request.NamespacedName, &configMap); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	at, known := configmaps.ObsoleteAt(&configMap)
	if left := time.Until(at); !known || left > 0 {
		return ctrl.Result{RequeueAfter: max(left, 0)}, nil
	}
	unchanged := client.Preconditions{UID: &configMap.UID, ResourceVersion: &configMap.ResourceVersion}
	err := r.client.Delete(ctx, &configMap, unchanged)
	if apierrors.IsConflict(err) {
		// The change that won brings another reconcile.
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
