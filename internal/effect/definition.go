package effect

import (
	"cmp"
	"slices"
	"time"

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

// Record is the source of a target or fact that is kept at a Provider, and not in the cluster.
type Record struct {
	Call
	PollInterval time.Duration
	source       *v1alpha1.HTTPSource
}

// RecordOf returns nil for a source that is not at a Provider.
func RecordOf(source v1alpha1.Source) *Record {
	if source.HTTP == nil {
		return nil
	}
	return &Record{
		Call:         Call{Protocol: HTTP, Provider: source.HTTP.Provider},
		PollInterval: source.HTTP.PollInterval.Or(v1alpha1.DefaultPollInterval),
		source:       source.HTTP,
	}
}

// Validate finds the mistakes in the source at path, whose templates may read the variables.
func (r *Record) Validate(l Linter, path *field.Path, variables []string) {
	path = path.Child("http")
	l.Template(path.Child("provider"), r.Provider, variables)
	validatePath(l, path.Child("path"), r.source.Path, variables)
	l.Duration(path.Child("pollInterval"), r.source.PollInterval)
}

// Request renders the request that reads the record.
func (r *Record) Request(scope expr.Scope, provider *v1alpha1.Provider) (*v1alpha1.RenderedHTTP, error) {
	return renderer{Input: Input{Scope: scope}}.request(provider, v1alpha1.HTTPRequest{Path: r.source.Path}, "GET")
}

// ObjectKind is what requests and messages call a source's objects.
func ObjectKind(source v1alpha1.Source) string {
	switch {
	case source.Kubernetes != nil:
		return source.Kubernetes.Kind
	case source.HTTP != nil:
		return cmp.Or(source.HTTP.Kind, "Record")
	default:
		return ""
	}
}
