package policy

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

type fields = map[string]*expr.Shape

var (
	anyText     = &expr.Shape{Type: expr.TypeString}
	nameOnly    = expr.Object(fields{"name": anyText})
	headerShape = &expr.Shape{Type: expr.TypeObject, Open: true, Key: expr.LowerCase, Elem: anyText}
	objectMeta  = expr.ShapeOfType(reflect.TypeFor[metav1.ObjectMeta]())

	fixedShapes = fields{
		expr.Now:       {Type: expr.TypeTimestamp},
		expr.Operation: expr.Object(fields{"key": anyText}),
		expr.Response:  expr.Object(fields{"status": {Type: expr.TypeInteger}, "headers": headerShape, "body": expr.AnyJSON}),
	}
)

// shapeOf says what a variable holds. Of targets and facts it looks up only the roles that are read.
func (l *linter) shapeOf(variable string, reads []expr.Read) *expr.Shape {
	isRead := func(role string) bool {
		return slices.ContainsFunc(reads, func(read expr.Read) bool { return read.Path.Overlaps(expr.Path{variable, role}) })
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
	case l.definition == nil:
		return nil
	case variable == expr.Action:
		return &expr.Shape{Type: expr.TypeString, Enum: []string{l.definition.Name}}
	case variable == expr.Args && l.schema != nil:
		return l.schema.typing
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
	if role.HTTP != nil {
		shape.Fields["version"] = anyText
	}
	return shape
}

func (l *linter) sourceShape(source v1alpha1.Source) *expr.Shape {
	if source.Kubernetes == nil {
		return expr.Object(fields{"name": anyText, "headers": headerShape, "body": expr.AnyJSON})
	}
	// Every kind has these fields, whatever its schema leaves out.
	shape := expr.Object(fields{})
	shape.Open = true
	if l.around.Kind != nil {
		if known := l.around.Kind(schema.FromAPIVersionAndKind(source.Kubernetes.APIVersion, source.Kubernetes.Kind)); known != nil {
			shape.Open, shape.Elem = known.Open, known.Elem
			maps.Copy(shape.Fields, known.Fields)
		}
	}
	metadata := expr.Object(maps.Clone(objectMeta.Fields))
	maps.Copy(metadata.Fields, fields{
		"namespace": l.around.Tenants.nameShape(), "creationTimestamp": anyText, "deletionTimestamp": anyText,
	})
	only := func(text string) *expr.Shape { return &expr.Shape{Type: expr.TypeString, Enum: []string{text}} }
	maps.Copy(shape.Fields, fields{"apiVersion": only(source.Kubernetes.APIVersion), "kind": only(source.Kubernetes.Kind), "metadata": metadata})
	return shape
}

// principalShape knows that a ServiceAccount's name and group hold its namespace.
func (t Tenants) principalShape() *expr.Shape {
	namespaceIn := func(text string) (meant string) {
		if parts := strings.Split(text, ":"); len(parts) > 2 && strings.HasPrefix(text, "system:serviceaccount") {
			meant = spelling.Mistyped(parts[2], t[namespaceNameLabel])
		}
		return meant
	}
	return expr.Object(fields{
		"username": {Type: expr.TypeString, Vet: vetUsername, Doubt: namespaceIn},
		"uid":      anyText,
		"groups":   {Type: expr.TypeArray, Elem: &expr.Shape{Type: expr.TypeString, Vet: vetGroup, Doubt: namespaceIn}},
	})
}

func vetGroup(name string) string {
	const prefix = "system:serviceaccounts"
	parts := strings.SplitN(name, ":", 3)
	if len(parts) < 2 || !spelling.Near(parts[0]+":"+parts[1], prefix) {
		return ""
	}
	if parts[0]+":"+parts[1] == prefix && (len(parts) == 2 || len(validation.IsDNS1123Label(parts[2])) == 0) {
		return ""
	}
	return "the group of a namespace's ServiceAccounts is " + prefix + ":NAMESPACE, in lower case"
}

// vetUsername knows only the names of ServiceAccounts: any other is the authenticator's own affair.
func vetUsername(name string) string {
	const prefix = "system:serviceaccount"
	parts := strings.SplitN(name, ":", 4)
	if len(parts) < 2 || !spelling.Near(parts[0]+":"+parts[1], prefix) {
		return ""
	}
	named := len(parts) == 4 && len(validation.IsDNS1123Label(parts[2])) == 0 && len(validation.IsDNS1123Subdomain(parts[3])) == 0
	if named && strings.HasPrefix(name, prefix+":") {
		return ""
	}
	return "a ServiceAccount is " + prefix + ":NAMESPACE:NAME, in lower case"
}
