package authority

import (
	"cmp"
	"slices"

	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// ValidatePolicy finds a policy's mistakes. Misfits are expressions that would fail, and so deny, for an action that it covers.
// A misfit with every one of the actions that the policy names is a mistake, unless the policy asks to be admitted ahead of them.
func ValidatePolicy(policy *v1alpha1.ActionPolicy, definitions []v1alpha1.ActionDefinition) (errs, misfits field.ErrorList) {
	if errs = lintPolicy(policy, nil, false); len(errs) > 0 {
		return errs, nil
	}
	named := slices.Compact(slices.Sorted(slices.Values(policy.Spec.Match.Actions)))
	failures := map[string]int{}
	for _, definition := range definitions {
		if !Covers(policy, &definition) {
			continue
		}
		for _, misfit := range lintPolicy(policy, &definition, true) {
			misfit.Detail += ", in action " + definition.Name
			misfits = append(misfits, misfit)
		}
		// Testing for an argument that none of the named actions has is a misspelling too, and one that fails open.
		seen := map[string]bool{}
		for _, misfit := range lintPolicy(policy, &definition, false) {
			if seen[misfit.Field] {
				continue
			}
			seen[misfit.Field] = true
			if failures[misfit.Field]++; failures[misfit.Field] == len(named) && policy.Annotations[v1alpha1.AnnotationDeferCheck] != "true" {
				misfit.Detail += " (if action " + definition.Name + " gains it in the same apply, annotate the policy " + v1alpha1.AnnotationDeferCheck + `: "true")`
				errs = append(errs, misfit)
			}
		}
	}
	return errs, misfits
}

func lintPolicy(policy *v1alpha1.ActionPolicy, definition *v1alpha1.ActionDefinition, lenient bool) field.ErrorList {
	spec := field.NewPath("spec")
	l, err := newLinter(definition)
	if err != nil {
		return field.ErrorList{field.InternalError(spec, err)}
	}
	l.lenient = lenient
	l.errs = metavalidation.ValidateLabelSelector(policy.Spec.Match.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, spec.Child("match", "namespaceSelector"))
	l.rules(spec.Child("rules"), policy.Spec.Rules)
	for i, budget := range policy.Spec.Budgets {
		at := spec.Child("budgets").Index(i)
		l.expression(at.Child("amount"), budget.Amount, inRequests)
		l.expression(at.Child("per"), budget.Per, inRequests)
		l.positive(at.Child("window"), cmp.Or(budget.Window, "0s"))
		l.level(at, budget.Level, nil)
	}
	return l.errs
}
