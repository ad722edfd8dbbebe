package arguments

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

// outline is what a schema of either kind says about one place among the arguments. It is nil where nothing is
// declared, and may contain itself.
type outline struct {
	// kind is the value's only type besides null, or "" if it has several.
	kind             string
	nullable, secret bool

	fields map[string]*outline
	// others is for the fields that are not declared by name, and items for the items after the tuple.
	others, items *outline
	tuple         []*outline

	// The rest is set only for JSON Schema.
	description string
	enum        []any
	required    []string
	// open is true where the schema expects other fields than those that it names.
	open bool
	// folded has the names of the fields, under their foldCase.
	folded map[string]string
	// defaulted names the fields that have a valid default, which is their fallback.
	defaulted    []string
	fallback     any
	fallbackJSON string
}

func outlineOfStructural(node *structural.Structural) *outline {
	if node == nil {
		return nil
	}
	o := &outline{
		kind: node.Type, nullable: node.Nullable, fields: map[string]*outline{}, items: outlineOfStructural(node.Items),
		secret: node.ValueValidation != nil && marksSecret(node.ValueValidation.Format),
	}
	for name, property := range node.Properties {
		o.fields[name] = outlineOfStructural(&property)
	}
	if node.AdditionalProperties != nil {
		o.others = outlineOfStructural(node.AdditionalProperties.Structural)
	}
	return o
}

// marksSecret allows for a typo: requests are stored while they wait for a definition's correction.
func marksSecret(format string) bool { return format != "" && spelling.Near(format, "password") }

func (o *outline) child(key string) *outline {
	if o == nil {
		return nil
	}
	if field, declared := o.fields[key]; declared {
		return field
	}
	index, err := strconv.ParseUint(key, 10, 31)
	switch {
	case err == nil && int(index) < len(o.tuple):
		return o.tuple[index]
	case err == nil && o.items != nil:
		return o.items
	default:
		return o.others
	}
}

// TypeAt is the only type besides null that the value at a path may have, or "".
func (s *Schema) TypeAt(path expr.Path) string {
	at := s.outline
	for _, key := range path {
		at = at.child(key)
	}
	if at == nil {
		return ""
	}
	return at.kind
}

// Typed makes each declared `number` a double and each `integer` an int, so that arithmetic on it doesn't depend on how
// it was written.
func (s *Schema) Typed(arguments map[string]any) any {
	return expr.MapLeaves(arguments, nil, func(path expr.Path, leaf any) any {
		switch number := leaf.(type) {
		case int64:
			if s.TypeAt(path) == expr.TypeNumber {
				return float64(number)
			}
		case float64:
			if number == math.Trunc(number) && s.TypeAt(path) == expr.TypeInteger {
				return int64(number)
			}
		}
		return leaf
	})
}

// FixedTypes gives the type of each argument that has just one, by its path with dots. It follows only the names that
// usable accepts, and in JSON Schema, which may be recursive, only the top level.
func (s *Schema) FixedTypes(usable func(name string) bool) map[string]string {
	types := map[string]string{}
	var add func(prefix string, at *outline)
	add = func(prefix string, at *outline) {
		for name, field := range at.fields {
			if !usable(name) {
				continue
			}
			if !field.nullable {
				types[prefix+name] = field.kind
			}
			if s.json == nil {
				add(prefix+name+".", field)
			}
		}
	}
	add("", s.outline)
	return types
}

func foldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// otherCases finds the undeclared fields that differ from a declared one only by case. A server may take one for the
// declared field, while the schema and the rules would not have looked at it.
func (o *outline) otherCases(value any, path expr.Path) (problems []string) {
	if o == nil {
		return nil
	}
	switch value := value.(type) {
	case []any:
		for i := 0; i < len(value) && len(problems) < maxProblemsNamed; i++ {
			key := strconv.Itoa(i)
			problems = append(problems, o.child(key).otherCases(value[i], append(path, key))...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if meant, near := o.folded[foldCase(key)]; near && o.fields[key] == nil {
				problems = append(problems, fmt.Sprintf("%.200s.%.200s differs only by case from the declared %.200q",
					path, key, meant))
			}
			problems = append(problems, o.child(key).otherCases(value[key], append(path, key))...)
		}
	}
	return problems
}

// shapes holds the shapes made so far, so that one may contain itself.
type shapes map[*outline]*expr.Shape

// shape is the type of a JSON Schema's value in expressions. An object that lists its properties counts as having no
// others, so that the linter finds a misspelt name.
func (o *outline) shape(made shapes) *expr.Shape {
	if o == nil || o.kind == "" {
		return expr.AnyJSON
	}
	if made[o] != nil {
		return made[o]
	}
	shape := &expr.Shape{Type: o.kind, Fields: map[string]*expr.Shape{}}
	made[o] = shape
	for _, value := range o.enum {
		if text, err := expr.Text(value); err == nil {
			shape.Enum = append(shape.Enum, text)
		}
	}
	switch {
	case o.kind == expr.TypeObject:
		for name, field := range o.fields {
			shape.Fields[name] = field.shape(made)
		}
		shape.Open, shape.Elem = o.open, o.others.shape(made)
	case o.kind == expr.TypeArray && len(o.tuple) > 0:
		shape.Elem = expr.AnyJSON
	case o.kind == expr.TypeArray:
		shape.Elem = o.items.shape(made)
	}
	return shape
}
