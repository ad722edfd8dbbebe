package validate

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

type fields = map[string]*expr.Shape

var (
	anyText    = &expr.Shape{Type: expr.TypeString}
	nameOnly   = expr.Object(fields{"name": anyText})
	objectMeta = expr.ShapeOfType(reflect.TypeFor[metav1.ObjectMeta]())

	fixedShapes = fields{
		expr.Now:       {Type: expr.TypeTimestamp},
		expr.Operation: expr.Object(fields{"key": anyText}),
	}
)

// shapeOf says what a variable holds. Of targets and facts it looks up only the roles that are read.
func (l *linter) shapeOf(variable string, reads []expr.Read) *expr.Shape {
	isRead := func(role string) bool {
		path := expr.Path{variable, role}
		return slices.ContainsFunc(reads, func(read expr.Read) bool { return read.Path.Overlaps(path) })
	}
	roles := fields{}
	switch {
	case fixedShapes[variable] != nil:
		return fixedShapes[variable]
	case variable == expr.Tenant:
		return l.around.Tenants.shape()
	case variable == expr.Principal:
		return l.around.Tenants.principalShape()
	case variable == expr.Target:
		return l.target
	case variable == expr.Response:
		return l.response
	case l.definition == nil:
		return nil
	case variable == expr.Action:
		return &expr.Shape{Type: expr.TypeString, Enum: []string{l.definition.Name}}
	case variable == expr.Args && l.schema != nil:
		return l.schema.Shape
	case variable == expr.Targets:
		for _, role := range l.definition.Spec.Targets {
			roles[role.Role] = nil
			if isRead(role.Role) {
				roles[role.Role] = l.targetShape(role)
			}
			if role.Many {
				roles[role.Role] = &expr.Shape{Type: expr.TypeArray, Elem: roles[role.Role]}
			}
		}
	case variable == expr.Facts:
		for _, role := range l.facts {
			roles[role.Role] = nil
			if isRead(role.Role) {
				roles[role.Role] = l.sourceShape(role.Source)
			}
		}
	default:
		return nil
	}
	return expr.Object(roles)
}

func (l *linter) targetShape(role v1alpha1.TargetRole) *expr.Shape {
	shape := l.sourceShape(role.Source)
	if effect.RecordOf(role.Source) != nil {
		shape.Fields["version"] = anyText
	}
	return shape
}

func (l *linter) sourceShape(source v1alpha1.Source) *expr.Shape {
	if record := effect.RecordOf(source); record != nil {
		return record.Shape()
	}
	if source.Kubernetes == nil {
		return expr.AnyJSON
	}
	// Every kind has these fields, whatever its schema leaves out.
	shape := expr.Object(fields{})
	shape.Open = true
	kind := source.Kubernetes
	if l.around.Kind != nil {
		if known := l.around.Kind(schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind)); known != nil {
			shape.Open, shape.Elem = known.Open, known.Elem
			maps.Copy(shape.Fields, known.Fields)
		}
	}
	metadata := expr.Object(maps.Clone(objectMeta.Fields))
	maps.Copy(metadata.Fields, fields{
		"namespace": l.around.Tenants.nameShape(), "creationTimestamp": anyText, "deletionTimestamp": anyText,
	})
	only := func(text string) *expr.Shape { return &expr.Shape{Type: expr.TypeString, Enum: []string{text}} }
	maps.Copy(shape.Fields, fields{"apiVersion": only(kind.APIVersion), "kind": only(kind.Kind), "metadata": metadata})
	return shape
}

// principalShape knows that a ServiceAccount's name and group hold its namespace.
func (t Tenants) principalShape() *expr.Shape {
	namespaceIn := func(text string) (meant string) {
		if parts := strings.Split(text, ":"); len(parts) > 2 && strings.HasPrefix(text, "system:serviceaccount") {
			meant = spelling.Mistyped(parts[2], t[corev1.LabelMetadataName])
		}
		return meant
	}
	name := func(vet func(string) string) *expr.Shape {
		return &expr.Shape{Type: expr.TypeString, Vet: vet, Doubt: namespaceIn}
	}
	groups := &expr.Shape{Type: expr.TypeArray, Elem: name(vetGroup)}
	return expr.Object(fields{"username": name(vetUsername), "uid": anyText, "groups": groups})
}

// Only the names of ServiceAccounts are checked, since any other name is up to the authenticator.
var (
	vetUsername = vetNear("system:serviceaccount", "a ServiceAccount is %s:NAMESPACE:NAME, in lower case",
		func(name string) bool {
			_, _, err := serviceaccount.SplitUsername(name)
			return err == nil
		})
	vetGroup = vetNear("system:serviceaccounts",
		"the group of a namespace's ServiceAccounts is %s:NAMESPACE, in lower case", func(name string) bool {
			namespace, named := strings.CutPrefix(name, serviceaccount.ServiceAccountGroupPrefix)
			ofNamespace := named && len(validation.IsDNS1123Label(namespace)) == 0
			return ofNamespace || name == serviceaccount.AllServiceAccountsGroup
		})
)

// vetNear returns a check that gives the advice for a name that begins with about the prefix, and is not valid.
func vetNear(prefix, advice string, valid func(name string) bool) func(string) string {
	return func(name string) string {
		parts := strings.SplitN(name, ":", 3)
		if len(parts) < 2 || !spelling.Near(parts[0]+":"+parts[1], prefix) || valid(name) {
			return ""
		}
		return fmt.Sprintf(advice, prefix)
	}
}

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
