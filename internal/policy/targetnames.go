package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// maxTargetName is the limit on a name that a request gives, in characters.
const maxTargetName = 253

// assignment holds a request's targets by role.
type assignment map[string][]v1alpha1.TargetReference

func hasName(role v1alpha1.TargetRole) bool { return role.Name != "" }

// assignTargets gives each of a request's targets its role, and checks their kinds and numbers.
func assignTargets(definition *v1alpha1.ActionDefinition, request *v1alpha1.ActionRequest) (assignment, error) {
	roles := definition.Spec.Targets
	if count := len(request.Spec.Targets); count > v1alpha1.MaxTargets {
		return nil, tooManyTargets(count)
	}
	assigned := assignment{}
	for i, target := range request.Spec.Targets {
		if target.Namespace != "" && target.Namespace != request.Namespace {
			return nil, status.Deny(v1alpha1.ReasonWrongTenant,
				fmt.Sprintf("targets[%d] is in namespace %.63q, and the request is in %q.",
					i, target.Namespace, request.Namespace),
				"Name only this tenant's objects.")
		}
		fitting := slices.DeleteFunc(slices.Clone(roles), func(role v1alpha1.TargetRole) bool {
			return target.Role != "" && target.Role != role.Role ||
				target.Kind != "" && target.Kind != effect.ObjectKind(role.Source)
		})
		if unnamed := slices.DeleteFunc(slices.Clone(fitting), hasName); len(unnamed) == 1 {
			fitting = unnamed
		}
		switch {
		case len(fitting) == 0:
			return nil, invalidTarget(roles,
				"targets[%d], with role %.63q and kind %.63q, fits none of the action's roles.",
				i, target.Role, target.Kind)
		case len(fitting) > 1:
			return nil, invalidTarget(roles, "targets[%d] fits several roles, so it must name one.", i)
		case target.Name == "" || fitting[0].Kubernetes != nil && len(content.IsPathSegmentName(target.Name)) > 0:
			return nil, invalidTarget(roles,
				"targets[%d] has the name %.253q, which no object can have.", i, target.Name)
		}
		role := fitting[0].Role
		sameName := func(other v1alpha1.TargetReference) bool { return other.Name == target.Name }
		if slices.ContainsFunc(assigned[role], sameName) {
			return nil, invalidTarget(roles, "targets[%d] names %.253q a second time.", i, target.Name)
		}
		assigned[role] = append(assigned[role], target)
	}
	for _, role := range roles {
		if count := len(assigned[role.Role]); count == 0 && !hasName(role) || count > 1 && !role.Many {
			return nil, invalidTarget(roles, "The request has %d targets in the role %s.", count, role.Role)
		}
	}
	return assigned, nil
}

func invalidTarget(roles []v1alpha1.TargetRole, format string, args ...any) *status.Stop {
	var wanted []string
	for _, role := range slices.DeleteFunc(slices.Clone(roles), hasName) {
		number := "one"
		if role.Many {
			number = "one or more"
		}
		wanted = append(wanted, fmt.Sprintf("%s %s in the role %s", number, effect.ObjectKind(role.Source), role.Role))
	}
	return status.Deny(v1alpha1.ReasonInvalidTarget, fmt.Sprintf(format, args...),
		"Name "+cmp.Or(strings.Join(wanted, " and "), "no target")+".")
}

func tooManyTargets(count int) error {
	return deny.TooLarge("The request has %d targets; the limit is %d.", count, v1alpha1.MaxTargets)
}

// name fills in the roles that have a name template. Of what the request gave for those, only the versions are kept.
func (a assignment) name(scope expr.Scope, roles []v1alpha1.TargetRole) error {
	count := 0
	for _, role := range roles {
		if hasName(role) {
			names, err := namesOf(scope, role)
			if err != nil {
				return err
			}
			if a[role.Role], err = withPins(role, names, a[role.Role]); err != nil {
				return err
			}
		}
		count += len(a[role.Role])
	}
	if count > v1alpha1.MaxTargets {
		return tooManyTargets(count)
	}
	return nil
}

func withPins(
	role v1alpha1.TargetRole, names []string, given []v1alpha1.TargetReference,
) ([]v1alpha1.TargetReference, error) {
	references := make([]v1alpha1.TargetReference, len(names))
	for i, name := range names {
		references[i] = v1alpha1.TargetReference{Role: role.Role, Name: name}
	}
	for _, target := range given {
		at := slices.Index(names, target.Name)
		if at < 0 {
			return nil, status.Deny(v1alpha1.ReasonInvalidTarget,
				fmt.Sprintf("The request names %.253q in the role %s, but its arguments name %s.",
					target.Name, role.Role, safetext.Clip(strings.Join(names, ", "), 300)),
				"Leave that target out, or give the name that follows from the arguments.")
		}
		references[at].Version = target.Version
	}
	return references, nil
}

func namesOf(scope expr.Scope, role v1alpha1.TargetRole) (names []string, err error) {
	value, err := scope.Secretless().Value(role.Name)
	if err != nil {
		return nil, deny.Failed("the name of target "+role.Role, err)
	}
	invalid := func(problem string) error {
		return status.Deny(v1alpha1.ReasonInvalidTarget,
			fmt.Sprintf("The name of target %s, which is %.200s, %s.", role.Role, role.Name, problem),
			"Correct the arguments that it comes from.")
	}
	items, isList := value.([]any)
	switch {
	case !role.Many:
		items = []any{value}
	case !isList || len(items) == 0:
		return nil, invalid("must be a list of one or more names")
	case len(items) > v1alpha1.MaxTargets:
		return nil, tooManyTargets(len(items))
	}
	for _, item := range items {
		name, problem := nameIn(item, role)
		if problem != "" {
			return nil, invalid(problem)
		}
		if slices.Contains(names, name) {
			return nil, invalid(fmt.Sprintf("has %q twice", name))
		}
		names = append(names, name)
	}
	return names, nil
}

// nameIn returns a value as a target's name, or says why it can't be one.
func nameIn(value any, role v1alpha1.TargetRole) (name, problem string) {
	switch value.(type) {
	case string, int64, float64:
		name, _ = expr.Text(value) // Each of these has a text.
	case nil, expr.Absent:
	default:
		return "", "must be a text or a number"
	}
	control, hasControl := safetext.Control(name, false)
	switch {
	case strings.TrimSpace(name) == "":
		return "", "is empty"
	case utf8.RuneCountInString(name) > maxTargetName:
		return "", fmt.Sprintf("is longer than the limit of %d characters", maxTargetName)
	case hasControl:
		return "", fmt.Sprintf("holds the control character %U", control)
	case redact.CredentialShape(name):
		return "", "is shaped like a credential, and a name can't be withheld"
	case role.Kubernetes != nil && len(content.IsPathSegmentName(name)) > 0:
		return "", fmt.Sprintf("gives %q, which no object can be called", name)
	}
	return name, ""
}
