package policy

import (
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/spelling"
)

// MayConcern reports whether a policy could bear on an action's requests in a tenant:
// it covers them, or it has a near miss that makes them wait.
func MayConcern(
	policy *v1alpha1.ActionPolicy, definition *v1alpha1.ActionDefinition, tenantLabels map[string]string,
) bool {
	match := policy.Spec.Match
	if selected, err := selects(match.NamespaceSelector, tenantLabels); err == nil && !selected {
		return false
	}
	if slices.ContainsFunc(match.Actions, func(name string) bool { return spelling.Typo(name, definition.Name) }) {
		match.Actions = nil
	}
	if slices.ContainsFunc(match.TargetKinds, func(kind string) bool { return kindMeant(definition, kind) != "" }) {
		match.TargetKinds = nil
	}
	return matches(match, definition)
}
