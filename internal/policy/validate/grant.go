package validate

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Grant checks a grant's requester, and its condition as a rule's is checked.
// What doesn't fit the action is a conflict.
func Grant(grant *v1alpha1.ActionGrant, definition *v1alpha1.ActionDefinition, around Surroundings) Problems {
	path, spec := field.NewPath("spec"), grant.Spec
	l, err := newLinter(definition, around)
	if err != nil {
		return Problems{Mistakes: field.ErrorList{field.InternalError(path, err)}}
	}
	if advice := vetUsername(spec.Requester); advice != "" {
		l.Invalid(path.Child("requester"), spec.Requester, "%s", advice)
	}
	l.Condition(path.Child("when"), spec.When, inConditions)
	if condition, err := expr.Compile(spec.When); err == nil {
		l.noSecrets(path.Child("when"), spec.When, condition.Reads, "whether a request runs would give it away")
	}
	conflicts, doubts := l.problems()
	return Problems{Mistakes: l.errs, Conflicts: conflicts, Misfits: doubts}
}
