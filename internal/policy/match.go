package policy

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/spelling"
)

// Covers reports whether a policy applies to an action, in the tenants that it selects.
func Covers(policy *v1alpha1.ActionPolicy, definition *v1alpha1.ActionDefinition) bool {
	return matches(policy.Spec.Match, definition)
}

func matches(match v1alpha1.PolicyMatch, definition *v1alpha1.ActionDefinition) bool {
	hasKind := func(kind string) bool { return targetsKind(definition, kind) }
	return (len(match.Actions) == 0 || slices.Contains(match.Actions, definition.Name)) &&
		(len(match.Impacts) == 0 || slices.Contains(match.Impacts, definition.Spec.Impact)) &&
		(len(match.TargetKinds) == 0 || slices.ContainsFunc(match.TargetKinds, hasKind))
}

func targetsKind(definition *v1alpha1.ActionDefinition, kind string) bool {
	return slices.ContainsFunc(kindNames(definition), func(name string) bool { return strings.EqualFold(name, kind) })
}

// kindNames lists what kubectl would take for the kinds of a definition's targets, less the short names.
func kindNames(definition *v1alpha1.ActionDefinition) (names []string) {
	for _, role := range definition.Spec.Targets {
		kind := schema.GroupVersionKind{Kind: KindOf(role.Source)}
		if role.Kubernetes != nil {
			kind = schema.FromAPIVersionAndKind(role.Kubernetes.APIVersion, kind.Kind)
		}
		plural, _ := meta.UnsafeGuessKindToResource(kind)
		for _, name := range []string{kind.Kind, plural.Resource} {
			names = append(names, name)
			if kind.Group != "" {
				names = append(names, name+"."+kind.Group, name+"."+kind.Version+"."+kind.Group)
			}
		}
	}
	return names
}

// kindMeant returns the kind among a definition's targets that a name would be, but for a typo,
// a wrong group or being cut short.
func kindMeant(definition *v1alpha1.ActionDefinition, written string) string {
	names := kindNames(definition)
	if meant := spelling.Meant(written, names); meant != "" {
		return meant
	}
	bare, _, _ := strings.Cut(written[strings.LastIndex(written, "/")+1:], ".")
	for _, name := range names {
		// In lower case, "deploy" is short for Deployment, while Pod is a kind of its own beside PodTemplate.
		if strings.EqualFold(name, bare) || bare != "" && strings.HasPrefix(strings.ToLower(name), bare) {
			return name
		}
	}
	return ""
}

var matchPath = field.NewPath("spec", "match")

// lintMatch finds the mistakes that need no other object. None of them takes a request that the policy covers out of it.
func lintMatch(match v1alpha1.PolicyMatch) field.ErrorList {
	errs := metavalidation.ValidateLabelSelector(match.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, matchPath.Child("namespaceSelector"))
	errs = append(errs, emptySelector(matchPath.Child("namespaceSelector"), match.NamespaceSelector)...)
	refuseEmpty := func(name string, empty bool) {
		if empty {
			const advice = "is empty, so it would match everything; add an item, or remove the field"
			errs = append(errs, field.Required(matchPath.Child(name), advice))
		}
	}
	refuseEmpty("actions", isEmptyList(match.Actions))
	refuseEmpty("impacts", isEmptyList(match.Impacts))
	refuseEmpty("targetKinds", isEmptyList(match.TargetKinds))
	for i, name := range match.Actions {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			errs = append(errs, field.Invalid(matchPath.Child("actions").Index(i), name,
				"can't be an action's name, which has only lower-case letters, digits, - and ."))
		}
	}
	containAll(errs)
	return errs
}

// emptySelector refuses a selector whose terms have all gone missing. `{}` says "every tenant" on purpose.
func emptySelector(path *field.Path, selector *metav1.LabelSelector) field.ErrorList {
	if selector == nil || selector.Size() > 0 || selector.MatchLabels == nil && selector.MatchExpressions == nil {
		return nil
	}
	return field.ErrorList{field.Required(path, "has no terms, so it would select every tenant; add one, or remove the field")}
}

// fitMatch finds the names that match nothing, and so leave what they were meant for unguarded.
func (p *Problems) fitMatch(policy *v1alpha1.ActionPolicy, around Surroundings) {
	match := policy.Spec.Match
	var actions []string
	for _, definition := range around.Definitions {
		actions = append(actions, definition.Name)
	}
	unlisted := slices.DeleteFunc(slices.Clone(actions), func(name string) bool { return slices.Contains(match.Actions, name) })
	for i, name := range match.Actions {
		if slices.Contains(actions, name) {
			continue
		}
		err := field.Invalid(matchPath.Child("actions").Index(i), name, "no ActionDefinition is named "+name)
		if meant := spelling.Mistyped(name, unlisted); meant != "" {
			err.Detail += fmt.Sprintf("; did you mean %q?", meant)
			// An evaluation sees this one for itself.
			p.conflict(policy, contained(err), "it is created")
		} else {
			p.Misfits = append(p.Misfits, err)
		}
	}
	for i, kind := range match.TargetKinds {
		p.fitKind(policy, matchPath.Child("targetKinds").Index(i), kind, around)
	}
	p.Misfits = append(p.Misfits, around.Tenants.mistyped(matchPath.Child("namespaceSelector"), match.NamespaceSelector,
		metav1.LabelSelectorOpIn, metav1.LabelSelectorOpExists)...)
	if len(p.All()) > 0 {
		return
	}
	for _, definition := range around.Definitions {
		if at := slices.Index(match.Actions, definition.Name); at >= 0 && !Covers(policy, &definition) {
			p.Misfits = append(p.Misfits, field.Invalid(matchPath.Child("actions").Index(at), definition.Name,
				"matches nothing: this action has none of the policy's impacts or target kinds, and every field of match must fit"))
		}
	}
}

func (p *Problems) fitKind(policy *v1alpha1.ActionPolicy, path *field.Path, kind string, around Surroundings) {
	var meant string
	for _, definition := range around.Definitions {
		if targetsKind(&definition, kind) {
			return
		}
		if meant == "" && !Covers(policy, &definition) {
			meant = kindMeant(&definition, kind)
		}
	}
	const unless = "such an action is created"
	switch err := field.Invalid(path, kind, "no action has a target of this kind"); {
	case meant != "":
		err.Detail += fmt.Sprintf("; did you mean %q?", meant)
		p.conflict(policy, err, unless)
	// It may be a short name such as svc, which would never match.
	case kind == strings.ToLower(kind), strings.Contains(kind, "/"):
		err.Detail += "; write the kind in full, as in Deployment or Deployment.apps"
		p.conflict(policy, contained(err), unless)
	default:
		p.Misfits = append(p.Misfits, err)
	}
}
