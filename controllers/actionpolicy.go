package controllers

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/outcome"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/surroundings"
)

// ActionPolicyReconciler shows whether a policy fits the actions that it matches.
type ActionPolicyReconciler struct {
	Kinds *surroundings.Kinds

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
	var policy v1alpha1.ActionPolicy
	return r.keep(ctx, request, &policy, func() (ctrl.Result, error) {
		var definitions v1alpha1.ActionDefinitionList
		if err := r.cached.List(ctx, &definitions, client.UnsafeDisableDeepCopy); err != nil {
			return ctrl.Result{}, err
		}
		tenants, err := surroundings.Tenants(ctx, r.cached)
		if err != nil {
			return ctrl.Result{}, err
		}
		lookup := r.Kinds.Lookup(ctx)
		around := authority.Surroundings{Definitions: definitions.Items, Kind: lookup.Shape, Tenants: tenants}
		problems := authority.ValidatePolicy(&policy, around)
		found := fitForUse("The policy is in force.")
		if problems = withManifest(authority.ValidateStored(&policy), problems); len(problems.All()) > 0 {
			found = unfitBy(problems)
		}
		found.record(&policy.Status, policy.Generation)
		return lookAgain(policy.Status, found.health == outcome.Reconciling || lookup.Incomplete), nil
	})
}
