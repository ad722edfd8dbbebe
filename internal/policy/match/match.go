// Package match says which actions and tenants a policy applies to.
package match

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/spelling"
)

// Covers reports whether a policy applies to an action, in the tenants that it selects.
func Covers(policy *v1alpha1.ActionPolicy, definition *v1alpha1.ActionDefinition) bool {
	return Fits(policy.Spec.Match, definition)
}

// Fits reports whether an action has the name, impact and target kinds that a policy asks for.
func Fits(terms v1alpha1.PolicyMatch, definition *v1alpha1.ActionDefinition) bool {
	hasKind := func(kind string) bool { return TargetsKind(definition, kind) }
	return (len(terms.Actions) == 0 || slices.Contains(terms.Actions, definition.Name)) &&
		(len(terms.Impacts) == 0 || slices.Contains(terms.Impacts, definition.Spec.Impact)) &&
		(len(terms.TargetKinds) == 0 || slices.ContainsFunc(terms.TargetKinds, hasKind))
}

// TargetsKind reports whether one of an action's targets is of a kind, by any name that kubectl takes for it.
func TargetsKind(definition *v1alpha1.ActionDefinition, kind string) bool {
	return slices.ContainsFunc(kindNames(definition), func(name string) bool { return strings.EqualFold(name, kind) })
}

// kindNames lists what kubectl would take for the kinds of a definition's targets, without the short names.
func kindNames(definition *v1alpha1.ActionDefinition) (names []string) {
	for _, role := range definition.Spec.Targets {
		kind := schema.GroupVersionKind{Kind: effect.ObjectKind(role.Source)}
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

// KindMeant returns the kind among a definition's targets that a name would be, but for a typo,
// a wrong group or being cut short.
func KindMeant(definition *v1alpha1.ActionDefinition, written string) string {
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

// Selects reports whether a selector takes in a tenant. No selector takes in all.
func Selects(selector *metav1.LabelSelector, tenantLabels map[string]string) (bool, error) {
	if selector == nil {
		return true, nil
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(tenantLabels)), err
}

// ForgiveKinds drops the terms' target kinds if one of them is, or is a misspelling of, one of the action's.
func ForgiveKinds(terms v1alpha1.PolicyMatch, definition *v1alpha1.ActionDefinition) v1alpha1.PolicyMatch {
	if slices.ContainsFunc(terms.TargetKinds, func(kind string) bool { return KindMeant(definition, kind) != "" }) {
		terms.TargetKinds = nil
	}
	return terms
}

// MayConcern reports whether a policy could affect an action's requests in a tenant:
// it covers them, or it would but for a typo, which makes them wait.
func MayConcern(
	policy *v1alpha1.ActionPolicy, definition *v1alpha1.ActionDefinition, tenantLabels map[string]string,
) bool {
	terms := ForgiveKinds(policy.Spec.Match, definition)
	if selected, err := Selects(terms.NamespaceSelector, tenantLabels); err == nil && !selected {
		return false
	}
	if slices.ContainsFunc(terms.Actions, func(name string) bool { return spelling.Typo(name, definition.Name) }) {
		terms.Actions = nil
	}
	return Fits(terms, definition)
}

// OnlyTenant is the one tenant that a selector can match, or "". Only a namespace's name can promise that.
func OnlyTenant(selector *metav1.LabelSelector) string {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil || selector == nil {
		return ""
	}
	name, _ := parsed.RequiresExactMatch(corev1.LabelMetadataName)
	return name
}
