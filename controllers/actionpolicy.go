package controllers

import (
	"context"
	"slices"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
)

// ActionPolicyReconciler shows whether a policy fits the actions that it matches.
type ActionPolicyReconciler struct{ statusKeeper }

// SetupWithManager registers the reconciler.
func (r *ActionPolicyReconciler) SetupWithManager(mgr ctrl.Manager) error {
	r.statusKeeper = newStatusKeeper(mgr)
	mayMatch := func(policy *v1alpha1.ActionPolicy, definition client.Object) bool {
		return len(policy.Spec.Match.Actions) == 0 || slices.Contains(policy.Spec.Match.Actions, definition.GetName())
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.ActionPolicy{}, specChanges).
		Watches(&v1alpha1.ActionDefinition{}, enqueueEach(r.statusKeeper, &v1alpha1.ActionPolicyList{}, mayMatch), specChanges).
		Complete(r)
}

// Reconcile updates a policy's status.
func (r *ActionPolicyReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var policy v1alpha1.ActionPolicy
	return r.keep(ctx, request, &policy, func() (ctrl.Result, error) {
		var definitions v1alpha1.ActionDefinitionList
		if err := r.cached.List(ctx, &definitions); err != nil {
			return ctrl.Result{}, err
		}
		assessPolicy(&policy, definitions.Items).record(&policy.Status, policy.Generation)
		return ctrl.Result{}, nil
	})
}

func assessPolicy(policy *v1alpha1.ActionPolicy, definitions []v1alpha1.ActionDefinition) readiness {
	// The cache lists in no fixed order, and the same findings must give the same message.
	slices.SortFunc(definitions, func(a, b v1alpha1.ActionDefinition) int { return strings.Compare(a.Name, b.Name) })
	errs, misfits := authority.ValidatePolicy(policy, definitions)
	if len(errs) > 0 {
		return unfitSpec(errs.ToAggregate())
	}
	if len(misfits) > 0 {
		return unfitUntil(v1alpha1.ReasonInvalid, "The policy does not fit an action that it matches, and denies the requests on which it fails: %v", misfits.ToAggregate())
	}
	// A misspelt name would leave the real action unguarded without a word.
	unknown := slices.DeleteFunc(slices.Clone(policy.Spec.Match.Actions), func(name string) bool {
		return slices.ContainsFunc(definitions, func(definition v1alpha1.ActionDefinition) bool { return definition.Name == name })
	})
	if len(unknown) > 0 {
		return fitForUse("The policy is in force, but no ActionDefinition is named %s.", strings.Join(unknown, " or "))
	}
	return fitForUse("The policy is in force.")
}
