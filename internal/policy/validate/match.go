package validate

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/spelling"
)

var matchPath = field.NewPath("spec", "match")

// lintMatch finds the mistakes that need no other object. None of them lets a covered request escape the policy.
func lintMatch(terms v1alpha1.PolicyMatch) field.ErrorList {
	errs := metavalidation.ValidateLabelSelector(terms.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, matchPath.Child("namespaceSelector"))
	errs = append(errs, emptySelector(matchPath.Child("namespaceSelector"), terms.NamespaceSelector)...)
	refuseEmpty := func(name string, empty bool) {
		if empty {
			const advice = "is empty, so it would match everything; add an item, or remove the field"
			errs = append(errs, field.Required(matchPath.Child(name), advice))
		}
	}
	refuseEmpty("actions", isEmptyList(terms.Actions))
	refuseEmpty("impacts", isEmptyList(terms.Impacts))
	refuseEmpty("targetKinds", isEmptyList(terms.TargetKinds))
	for i, name := range terms.Actions {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			errs = append(errs, field.Invalid(matchPath.Child("actions").Index(i), name,
				"can't be an action's name, which has only lower-case letters, digits, - and ."))
		}
	}
	return errs.WithOrigin(originFailsClosed)
}

// emptySelector refuses a selector whose terms have all gone missing. `{}` says "every tenant" on purpose.
func emptySelector(path *field.Path, selector *metav1.LabelSelector) field.ErrorList {
	if selector == nil || selector.Size() > 0 || selector.MatchLabels == nil && selector.MatchExpressions == nil {
		return nil
	}
	return field.ErrorList{field.Required(path,
		"has no terms, so it would select every tenant; add one, or remove the field")}
}

// checkMatch finds the names that match nothing, and so leave what they were meant for unguarded.
func (p *Problems) checkMatch(policy *v1alpha1.ActionPolicy, around Surroundings) {
	terms := policy.Spec.Match
	var actions []string
	for _, definition := range around.Definitions {
		actions = append(actions, definition.Name)
	}
	listed := func(name string) bool { return slices.Contains(terms.Actions, name) }
	unlisted := slices.DeleteFunc(slices.Clone(actions), listed)
	for i, name := range terms.Actions {
		if slices.Contains(actions, name) {
			continue
		}
		err := field.Invalid(matchPath.Child("actions").Index(i), name, "no ActionDefinition is named "+name)
		if meant := spelling.Mistyped(name, unlisted); meant != "" {
			err.Detail += fmt.Sprintf("; did you mean %q?", meant)
			// An evaluation finds this typo by itself, and makes the request wait.
			p.conflict(policy, failsClosed(err), "it is created")
		} else {
			p.Misfits = append(p.Misfits, err)
		}
	}
	for i, kind := range terms.TargetKinds {
		p.checkKind(policy, matchPath.Child("targetKinds").Index(i), kind, around)
	}
	p.Misfits = append(p.Misfits, around.Tenants.mistyped(matchPath.Child("namespaceSelector"),
		terms.NamespaceSelector, metav1.LabelSelectorOpIn, metav1.LabelSelectorOpExists)...)
	if len(p.All()) > 0 {
		return
	}
	for _, definition := range around.Definitions {
		if at := slices.Index(terms.Actions, definition.Name); at >= 0 && !match.Covers(policy, &definition) {
			p.Misfits = append(p.Misfits, field.Invalid(matchPath.Child("actions").Index(at), definition.Name,
				"matches nothing: this action has none of the policy's impacts or target kinds, "+
					"and every field of match must fit"))
		}
	}
}

func (p *Problems) checkKind(policy *v1alpha1.ActionPolicy, path *field.Path, kind string, around Surroundings) {
	var meant string
	for _, definition := range around.Definitions {
		if match.TargetsKind(&definition, kind) {
			return
		}
		if meant == "" && !match.Covers(policy, &definition) {
			meant = match.KindMeant(&definition, kind)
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
		p.conflict(policy, failsClosed(err), unless)
	default:
		p.Misfits = append(p.Misfits, err)
	}
}
