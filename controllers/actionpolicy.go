package controllers

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/status"
)

// ActionPolicyReconciler shows whether a policy fits the actions that it matches.
type ActionPolicyReconciler struct {
	Kinds *inventory.Kinds

	statusKeeper
}

// SetupWithManager registers the reconciler.
func (r *ActionPolicyReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.statusKeeper = newStatusKeeper(mgr)
	mayMatch := func(policy *v1alpha1.ActionPolicy, definition client.Object) bool {
		match := policy.Spec.Match
		return len(match.Actions) == 0 || len(match.TargetKinds) > 0 || spelling.Meant(definition.GetName(), match.Actions) != ""
	}
	namesTenants := func(policy *v1alpha1.ActionPolicy, _ client.Object) bool {
		return policy.Spec.Match.NamespaceSelector != nil || slices.ContainsFunc(policy.Spec.Rules, testsTenant)
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.ActionPolicy{}, specChanges).
		Watches(&v1alpha1.ActionDefinition{}, enqueueEach(r.statusKeeper, &v1alpha1.ActionPolicyList{}, mayMatch), specChanges).
		Watches(&corev1.Namespace{}, enqueueEach(r.statusKeeper, &v1alpha1.ActionPolicyList{}, namesTenants), labelChanges).
		Complete(whenCurrent(mgr, r))
}

// Reconcile updates a policy's status.
func (r *ActionPolicyReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var actionPolicy v1alpha1.ActionPolicy
	return r.keep(ctx, request, &actionPolicy, func() (ctrl.Result, error) {
		var definitions v1alpha1.ActionDefinitionList
		if err := r.cached.List(ctx, &definitions, client.UnsafeDisableDeepCopy); err != nil {
			return ctrl.Result{}, err
		}
		tenants, err := inventory.Tenants(ctx, r.cached)
		if err != nil {
			return ctrl.Result{}, err
		}
		lookup := r.Kinds.Lookup(ctx)
		around := policy.Surroundings{Definitions: definitions.Items, Kind: lookup.Shape, Tenants: tenants}
		problems := policy.ValidatePolicy(&actionPolicy, around)
		found := fitForUse("The policy is in force.")
		if problems = withManifest(policy.ValidateStored(&actionPolicy), problems); len(problems.All()) > 0 {
			found = unfitBy(problems)
		}
		found.record(&actionPolicy.Status, actionPolicy.Generation)
		return lookAgain(actionPolicy.Status, found.health == status.Reconciling || lookup.Incomplete), nil
	})
}
