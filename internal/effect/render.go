package effect

import (
	"errors"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Input is what an effect is rendered from.
type Input struct {
	Definition *v1alpha1.ActionDefinition
	Tenant     string
	Scope      expr.Scope
	Targets    []Target
	// Provider takes the call, if the effect makes one.
	Provider *v1alpha1.Provider
}

// Render fills in the effect's templates, with secrets in the clear and a placeholder for operation.key.
// Its error is a *status.Stop.
func (in Input) Render() (v1alpha1.RenderedEffect, error) {
	return in.renderer(binding.KeyPlaceholder).effect()
}

// RenderRedacted is Render for people to read: whatever is computed from a secret is [REDACTED].
func (in Input) RenderRedacted() (v1alpha1.RenderedEffect, error) {
	return in.renderer(binding.KeyPlaceholder).redacting().effect()
}

type renderer struct {
	Input
	key string
	// redacted turns off the checks of format, which [REDACTED] would fail. The plain effect has passed them by then.
	redacted bool
}

func (in Input) renderer(key string) renderer {
	in.Scope = in.Scope.With(expr.Operation, map[string]any{"key": key})
	return renderer{Input: in, key: key}
}

func (r renderer) redacting() renderer {
	r.Scope, r.redacted = r.Scope.Redacting(), true
	return r
}

func (r renderer) effect() (rendered v1alpha1.RenderedEffect, err error) {
	for _, kind := range Kinds() {
		if err := kind.render(r, &rendered); err != nil {
			return rendered, deny.Failed("the effect", err)
		}
	}
	if r.Provider == nil && len(rendered.Changes) == 0 {
		return rendered, deny.BrokenDefinition(r.Definition, "its effect does nothing")
	}
	return rendered, nil
}

// renderTree fills in a template that is stored as JSON.
func renderTree(scope expr.Scope, raw []byte) (any, error) {
	var template any
	if err := kjson.Unmarshal(raw, &template); err != nil {
		return nil, err
	}
	return scope.Tree(template)
}

// body fills in a JSON template, and returns the very bytes that are hashed and sent.
func (r renderer) body(template []byte) (*v1alpha1.JSON, error) {
	value, err := renderTree(r.Scope, template)
	if err != nil {
		return nil, err
	}
	return canonicalBody(value)
}

func canonicalBody(value any) (*v1alpha1.JSON, error) {
	if value == nil || value == (expr.Absent{}) {
		return nil, nil
	}
	canonical, err := binding.Canonical(value)
	if errors.Is(err, binding.ErrInexactNumber) {
		return nil, deny.InvalidEffect("a number in it is %v", binding.ErrInexactNumber)
	}
	return &v1alpha1.JSON{Raw: canonical}, err
}

// itemsOf returns a list's items, or any other value as the only item.
func itemsOf(value any) []any {
	if items, isList := value.([]any); isList {
		return items
	}
	return []any{value}
}

// textsOf gives a list's items or a single value as text, leaving out nulls.
func textsOf(value any) (texts []string) {
	for _, item := range itemsOf(value) {
		if text, err := expr.Text(item); err == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

// AnyValues converts a map of strings for use in expressions.
func AnyValues(texts map[string]string) map[string]any {
	values := make(map[string]any, len(texts))
	for key, text := range texts {
		values[key] = text
	}
	return values
}

// Detail is an aspect of a rendered effect that a comparison or a display may leave out.
type Detail int

const (
	// ProviderName is the name of the call's Provider. Two Providers can be the same endpoint.
	ProviderName Detail = iota
	// Content is what the effect says, and not where it goes: bodies, queries, subjects and texts.
	Content
	// Headers are those of requests.
	Headers
	// Order is that of recipients and of changes.
	Order
	// HTML is the markup that HTMLOf returns.
	HTML
)

// Without returns a copy of an effect that lacks these details. It also lacks the MAC, which no two requests share.
func Without(rendered v1alpha1.RenderedEffect, details ...Detail) v1alpha1.RenderedEffect {
	rest := rendered.DeepCopy()
	rest.WithheldMAC = ""
	for _, kind := range Kinds() {
		for _, detail := range details {
			kind.omit(rest, detail)
		}
	}
	return *rest
}

// SameWithout reports whether two effects differ in nothing but these details.
func SameWithout(a, b v1alpha1.RenderedEffect, details ...Detail) bool {
	return reflect.DeepEqual(Without(a, details...), Without(b, details...))
}

// Target is an object in one of a definition's roles, as it was read.
type Target struct {
	v1alpha1.BoundTarget
	Spec v1alpha1.TargetRole
	// Value is what expressions see.
	Value map[string]any
	// Place identifies the object for holds. It is the same for every request that names it, even after a restore.
	Place string
	// Provider and Query are nil for an object in the cluster.
	Provider *v1alpha1.Provider
	Query    *Query
}

// AbsentVersion is the version of an optional target that does not exist.
const AbsentVersion = "absent"

const maxVersionBytes = 128

// VersionOf evaluates a role's version expression. A short scalar is the version, and anything else is hashed.
func VersionOf(scope expr.Scope, expression string, value map[string]any) (string, error) {
	if expression == "" {
		kubernetes := unstructured.Unstructured{Object: value}
		if generation := kubernetes.GetGeneration(); generation > 0 {
			return fmt.Sprint(generation), nil
		}
		return kubernetes.GetResourceVersion(), nil
	}
	result, err := scope.Eval(expression)
	if err != nil {
		return "", err
	}
	text, err := expr.Text(result)
	if err != nil || text == "" {
		return "", errors.New("it is empty")
	}
	switch result.(type) {
	case map[string]any, []any:
	default:
		if len(text) <= maxVersionBytes {
			return text, nil
		}
	}
	return binding.Short(binding.HashOf("version", text), 32), nil
}
