package validate

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

// Tenants holds, for each label that some namespace has, its values in order.
type Tenants map[string][]string

func (t Tenants) Add(namespace metav1.Object) {
	add := func(key, value string) {
		if at, found := slices.BinarySearch(t[key], value); !found {
			t[key] = slices.Insert(t[key], at, value)
		}
	}
	add(corev1.LabelMetadataName, namespace.GetName())
	for key, value := range namespace.GetLabels() {
		add(key, value)
	}
}

func (t Tenants) keys() []string { return slices.Sorted(maps.Keys(t)) }

// shape is that of `tenant` in expressions.
func (t Tenants) shape() *expr.Shape {
	labels := expr.Object(fields{})
	labels.Open, labels.Elem, labels.Key = true, anyText, &expr.Shape{Type: expr.TypeString, Seen: t.keys()}
	for key, values := range t {
		labels.Fields[key] = &expr.Shape{Type: expr.TypeString, Seen: values}
	}
	return expr.Object(fields{"name": t.nameShape(), "labels": labels})
}

func (t Tenants) nameShape() *expr.Shape {
	return &expr.Shape{Type: expr.TypeString, Vet: vetNamespace, Seen: t[corev1.LabelMetadataName], NoCapitals: true}
}

func vetNamespace(name string) string {
	// Comparing with the empty text is a way to say "always".
	if name != "" && len(validation.IsDNS1123Label(name)) > 0 {
		return "a namespace's name has only lower-case letters, digits and -"
	}
	return ""
}

// ProviderTenants finds what would make a Provider serve more tenants than were meant.
func ProviderTenants(provider *v1alpha1.Provider, tenants Tenants) Problems {
	path, selector := field.NewPath("spec", "namespaceSelector"), provider.Spec.NamespaceSelector
	return Problems{
		Mistakes: emptySelector(path, selector),
		Misfits:  tenants.mistyped(path, selector, metav1.LabelSelectorOpNotIn, metav1.LabelSelectorOpDoesNotExist),
	}
}

// mistyped finds the keys and values in a selector that no namespace has, while one has nearly the same.
// It looks only at terms with these operators; matchLabels counts as In.
func (t Tenants) mistyped(path *field.Path, selector *metav1.LabelSelector,
	operators ...metav1.LabelSelectorOperator,
) (errs field.ErrorList) {
	if selector == nil {
		return nil
	}
	suggest := func(path *field.Path, written, what, meant string) {
		advice := fmt.Sprintf("no namespace has this %s; did you mean %q?", what, meant)
		errs = append(errs, field.Invalid(path, written, advice))
	}
	term := func(path *field.Path, operator metav1.LabelSelectorOperator, key string, values ...string) {
		if !slices.Contains(operators, operator) {
			return
		}
		meant := spelling.Mistyped(key, t.keys())
		meansName := slices.Contains([]string{"name", "namespace", "metadata.name"}, key)
		if _, used := t[key]; !used && len(t) > 0 && meansName {
			meant = corev1.LabelMetadataName
		}
		if meant != "" {
			suggest(path, key, "label", meant)
		}
		for _, value := range values {
			if meant := spelling.Mistyped(value, t[key]); meant != "" {
				suggest(path, value, key, meant)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		term(path.Child("matchLabels", key), metav1.LabelSelectorOpIn, key, selector.MatchLabels[key])
	}
	for i, requirement := range selector.MatchExpressions {
		term(path.Child("matchExpressions").Index(i), requirement.Operator, requirement.Key, requirement.Values...)
	}
	return errs
}
