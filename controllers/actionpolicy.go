package controllers

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/status"
)

// ActionPolicyReconciler shows whether a policy is valid for the actions that it matches.
type ActionPolicyReconciler struct {
	Kinds *inventory.Kinds

	cache client.Reader
}

func (r *ActionPolicyReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.cache = mgr.GetCache()
	mayMatch := func(policy *v1alpha1.ActionPolicy, definition client.Object) bool {
		match := policy.Spec.Match
		return len(match.Actions) == 0 || len(match.TargetKinds) > 0 ||
			spelling.Meant(definition.GetName(), match.Actions) != ""
	}
	namesTenants := func(policy *v1alpha1.ActionPolicy, _ client.Object) bool {
		return policy.Spec.Match.NamespaceSelector != nil || slices.ContainsFunc(policy.Spec.Rules, testsTenant)
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.ActionPolicy{}, specChanges).
		Watches(&v1alpha1.ActionDefinition{}, enqueueEach(mgr, mayMatch), specChanges).
		Watches(&corev1.Namespace{}, enqueueEach(mgr, namesTenants), labelChanges).
		Complete(reconcileStatus(mgr, r.updateStatus))
}

func (r *ActionPolicyReconciler) updateStatus(
	ctx context.Context, object *v1alpha1.ActionPolicy,
) (time.Duration, error) {
	var definitions v1alpha1.ActionDefinitionList
	if err := r.cache.List(ctx, &definitions, client.UnsafeDisableDeepCopy); err != nil {
		return 0, err
	}
	tenants, err := inventory.Tenants(ctx, r.cache)
	if err != nil {
		return 0, err
	}
	lookup := r.Kinds.Lookup(ctx)
	around := validate.Surroundings{Definitions: definitions.Items, Kind: lookup.Shape, Tenants: tenants}
	ready := "The policy is in force."
	if object.InShadow() {
		ready = "The policy is only tried, and changes nothing."
	}
	found := readinessOf(object, validate.Policy(object, around), ready)
	found.setOn(object)
	return recheckAfter(object.Status, found.health == status.Reconciling || lookup.Incomplete), nil
}
