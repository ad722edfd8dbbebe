package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/status"
)

// assignTargets gives each of a request's targets its role, and checks their kinds and numbers.
func assignTargets(
	definition *v1alpha1.ActionDefinition, request *v1alpha1.ActionRequest,
) (map[string][]v1alpha1.TargetReference, error) {
	roles := definition.Spec.Targets
	if count := len(request.Spec.Targets); count > v1alpha1.MaxTargets {
		return nil, deny.TooLarge("The request has %d targets; the limit is %d.", count, v1alpha1.MaxTargets)
	}
	assigned := map[string][]v1alpha1.TargetReference{}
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
		if count := len(assigned[role.Role]); count == 0 || count > 1 && !role.Many {
			return nil, invalidTarget(roles, "The request has %d targets in the role %s.", count, role.Role)
		}
	}
	return assigned, nil
}

func invalidTarget(roles []v1alpha1.TargetRole, format string, args ...any) *status.Stop {
	var wanted []string
	for _, role := range roles {
		number := "one"
		if role.Many {
			number = "one or more"
		}
		wanted = append(wanted, fmt.Sprintf("%s %s in the role %s", number, effect.ObjectKind(role.Source), role.Role))
	}
	return status.Deny(v1alpha1.ReasonInvalidTarget, fmt.Sprintf(format, args...),
		"Name "+cmp.Or(strings.Join(wanted, " and "), "no target")+".")
}
