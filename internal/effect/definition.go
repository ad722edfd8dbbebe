package effect

import (
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Call is the call to a Provider that a definition declares, for its effect or to read a record.
type Call struct {
	Protocol Protocol
	// Provider is the template of the Provider's name.
	Provider string
	// Repeatable is true where making the call twice is harmless.
	Repeatable bool
}

// callsOf has one item at most, for a definition that is valid.
func callsOf(spec v1alpha1.ActionDefinitionSpec) (calls []Call) {
	for _, protocol := range protocols {
		if call := protocol.call(spec); call != nil {
			calls = append(calls, *call)
		}
	}
	return calls
}

// CallOf returns the call that a definition's effect makes, if it makes one.
func CallOf(spec v1alpha1.ActionDefinitionSpec) (Call, bool) {
	if calls := callsOf(spec); len(calls) > 0 {
		return calls[0], true
	}
	return Call{}, false
}

// Harmless reports whether the whole effect is one call that may be made twice.
func Harmless(spec v1alpha1.ActionDefinitionSpec) bool {
	call, _ := CallOf(spec)
	return call.Repeatable && len(spec.Effect.Changes) == 0
}

// AddsUp reports whether applying an effect twice does more than applying it once.
func AddsUp(spec v1alpha1.ActionDefinitionSpec) bool {
	call, makesCall := CallOf(spec)
	creates := slices.ContainsFunc(spec.Effect.Changes, func(c v1alpha1.Change) bool { return c.Create != nil })
	return creates || makesCall && !call.Repeatable
}

// The variables that expressions may read, by where they stand in a definition.
var (
	InSources  = []string{expr.Args, expr.Principal, expr.Tenant, expr.Action}
	InRequests = With(InSources, expr.Targets, expr.Facts)
	inEffects  = With(InRequests, expr.Operation)
)

// With returns a longer list of variables.
func With(variables []string, more ...string) []string { return slices.Concat(variables, more) }

// Linter collects the mistakes in one definition. It knows the types of that definition's variables.
type Linter interface {
	Add(*field.Error)
	// Invalid adds an error that quotes a value.
	Invalid(path *field.Path, value, format string, args ...any)
	Condition(path *field.Path, source string, variables []string)
	Template(path *field.Path, template string, variables []string)
	// Prose checks a template that only people read.
	Prose(path *field.Path, template string, variables []string)
	// Duration checks that a duration, if it is set, is above zero.
	Duration(path *field.Path, duration v1alpha1.Duration)
	// ObjectKind checks that a Kubernetes kind is one that an action may use.
	ObjectKind(path *field.Path, kind v1alpha1.KubernetesSource)
	// UseTarget gives the variable `target` the type of a role's objects.
	UseTarget(v1alpha1.TargetRole)
	// UseResponse gives the variable `response` a type.
	UseResponse(*expr.Shape)
}

// Validate finds the mistakes in a definition's effect, which is at path.
func Validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	l.Duration(path.Child("settleAfter"), spec.Effect.SettleAfter)
	l.Template(path.Child("holdKey"), spec.Effect.HoldKey, InRequests)
	calls := callsOf(spec)
	switch {
	case len(calls) > 1:
		l.Add(field.Forbidden(path.Child(calls[1].Protocol.Name()), "an effect makes at most one outside call"))
	case len(calls) == 1:
		calls[0].Protocol.validate(l, path, spec)
	case len(spec.Effect.Changes) == 0:
		l.Add(field.Required(path, "one of "+protocolNames(Protocol.Name, "changes")))
	}
	if spec.Impact == v1alpha1.ImpactRead {
		validateRead(l, path, spec.Effect, calls)
	}
	Kubernetes.validate(l, path, spec)
}

// validateRead makes sure that a Read changes nothing, which policies and remembered refusals rely on.
func validateRead(l Linter, path *field.Path, effect v1alpha1.Effect, calls []Call) {
	var readers []readable
	for _, call := range calls {
		if reader, canRead := call.Protocol.(readable); canRead {
			readers = append(readers, reader)
		}
	}
	if len(readers) < len(calls) || len(effect.Changes) > 0 {
		l.Add(field.Forbidden(path, "an action of impact Read can't send mail or make changes"))
	}
	for _, reader := range readers {
		reader.validateRead(l, path, effect)
	}
}

func validateTemplates(l Linter, path *field.Path, templates map[string]string, variables []string) {
	for _, name := range slices.Sorted(maps.Keys(templates)) {
		l.Template(path.Child(name), templates[name], variables)
	}
}

// validateTree checks a template that is stored as JSON, if there is one.
func validateTree(l Linter, path *field.Path, tree *v1alpha1.JSON, variables []string) {
	if tree != nil {
		walkTemplates(tree.Raw, path, func(template string, path *field.Path) { l.Template(path, template, variables) })
	}
}

// walkTemplates visits each string and key of a JSON template.
func walkTemplates(raw []byte, path *field.Path, visit func(template string, path *field.Path)) {
	var walk func(value any, path *field.Path)
	walk = func(value any, path *field.Path) {
		switch value := value.(type) {
		case string:
			visit(value, path)
		case []any:
			for i, item := range value {
				walk(item, path.Index(i))
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				visit(key, path.Child(key))
				walk(value[key], path.Child(key))
			}
		}
	}
	var tree any
	if json.Unmarshal(raw, &tree) == nil {
		walk(tree, path)
	}
}

func exactlyOne(set ...bool) bool {
	return len(slices.DeleteFunc(set, func(isSet bool) bool { return !isSet })) == 1
}
