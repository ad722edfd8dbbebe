package arguments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"actiongate.dev/actiongate/internal/policy/expr"
)

// outliner merges all the subschemas that can describe one place, once, so that following a path costs a request
// the same whatever the schema.
type outliner struct {
	*checker
	order    map[*jsonschema.Schema]int
	anchored map[string]subschemas
	types    map[*jsonschema.Schema]jsonschema.Types
	made     map[string]*outline
}

func typesOf(names ...string) (types jsonschema.Types) {
	for _, name := range names {
		types.Add(name)
	}
	return types
}

var (
	nullType   = typesOf("null")
	objectType = typesOf(expr.TypeObject)
	containers = typesOf(expr.TypeObject, expr.TypeArray)
	numberType = typesOf(expr.TypeNumber)
	numbers    = typesOf(expr.TypeNumber, expr.TypeInteger)
	anyType    = nullType | containers | numbers | typesOf(expr.TypeString, expr.TypeBoolean)
)

func outlineOfJSONSchema(compiled *checker) (root *outline, err error) {
	b := outliner{
		compiled, map[*jsonschema.Schema]int{}, map[string]subschemas{},
		map[*jsonschema.Schema]jsonschema.Types{}, map[string]*outline{},
	}
	for i, node := range compiled.nodes {
		b.order[node] = i
		if node.DynamicAnchor != "" || node.RecursiveAnchor {
			b.anchored[node.DynamicAnchor] = append(b.anchored[node.DynamicAnchor], node)
		}
	}
	if b.allowedTypes(b.root)&objectType == 0 {
		return nil, errors.New("arguments are an object, and this schema allows none; give it `type: object`")
	}
	top := subschemas{b.root}
	if b.within(context.Background(), expr.MaxSteps, func() { root = b.outline(top, top) }) != nil {
		return nil, errors.New("its subschemas combine in more ways than the gate can follow; simplify it")
	}
	root.kind = expr.TypeObject
	return root, nil
}

// allowedTypes includes integer wherever it includes number.
func (b outliner) allowedTypes(node *jsonschema.Schema) jsonschema.Types {
	if types, known := b.types[node]; known {
		return types
	}
	types := anyType
	b.types[node] = types // A cycle says nothing.
	switch {
	case node.Bool != nil && !*node.Bool:
		types = 0
	case node.Types != nil && *node.Types&numberType != 0:
		types = *node.Types | numbers
	case node.Types != nil:
		types = *node.Types
	}
	for _, part := range slices.Concat(schemasIn(node.Ref), node.AllOf) {
		types &= b.allowedTypes(part)
	}
	for _, choices := range []subschemas{node.AnyOf, node.OneOf} {
		var either jsonschema.Types
		for _, choice := range choices {
			either |= b.allowedTypes(choice)
		}
		if len(choices) > 0 {
			types &= either
		}
	}
	b.types[node] = types
	return types
}

// possible lists the subschemas that may describe the same value as a node.
func (b outliner) possible(node *jsonschema.Schema) subschemas {
	nodes := inPlace(node)
	if node.DynamicRef != nil && node.DynamicRef.Anchor != "" {
		nodes = append(nodes, b.anchored[node.DynamicRef.Anchor]...)
	}
	if node.RecursiveRef != nil {
		nodes = append(nodes, b.anchored[""]...)
	}
	b.charge(len(nodes))
	return nodes
}

// certain lists those that surely do, if the value is an object or a list.
func (b outliner) certain(node *jsonschema.Schema) subschemas {
	nodes := slices.Concat(schemasIn(node.Ref), node.AllOf)
	for _, choices := range []subschemas{node.AnyOf, node.OneOf} {
		b.charge(len(nodes) + len(choices))
		choices = slices.DeleteFunc(slices.Clone(choices), func(choice *jsonschema.Schema) bool {
			return b.allowedTypes(choice)&containers == 0
		})
		if len(choices) == 1 {
			nodes = append(nodes, choices...)
		}
	}
	return nodes
}

// outline describes a value to which the subschemas in `may` can apply, and those in `must` do.
func (b outliner) outline(may, must subschemas) *outline {
	if len(may) == 0 {
		return nil
	}
	b.charge(stepsPerVisit * (len(may) + len(must)))
	var key strings.Builder
	for _, nodes := range []*subschemas{&may, &must} {
		*nodes = slices.Compact(slices.SortedFunc(slices.Values(*nodes), func(x, y *jsonschema.Schema) int {
			return cmp.Compare(x.Location, y.Location)
		}))
		for _, node := range *nodes {
			fmt.Fprint(&key, b.order[node], ",")
		}
		key.WriteString(";")
	}
	if made := b.made[key.String()]; made != nil {
		return made
	}
	b.charge(10 * stepsPerVisit)
	o := &outline{fields: map[string]*outline{}, folded: map[string]string{}}
	b.made[key.String()] = o
	possible, certain := reachable(may, b.possible), reachable(must, b.certain)
	b.describeValue(o, may, possible)
	b.findDefault(o, must)
	b.describeFields(o, possible, certain)
	b.describeItems(o, possible, certain)
	if o.kind == "" && len(o.fields) > 0 && !slices.ContainsFunc(may, b.isTyped) {
		o.kind = expr.TypeObject
	}
	return o
}

func (b outliner) isTyped(node *jsonschema.Schema) bool { return b.allowedTypes(node) != anyType }

func (b outliner) describeValue(o *outline, may, possible subschemas) {
	var types jsonschema.Types
	for _, node := range may {
		// One with no type usually adds a limit to another that has one.
		if b.isTyped(node) {
			types |= b.allowedTypes(node)
		}
	}
	o.nullable = types&nullType != 0
	if names := (types &^ nullType).ToStrings(); len(names) == 1 || types&^nullType == numbers {
		o.kind = names[0]
	}
	for _, node := range possible {
		_, written := writtenAs(b.document, node)
		format, _ := written["format"].(string)
		o.secret, o.description = o.secret || marksSecret(format), cmp.Or(o.description, node.Description)
	}
	o.enum = b.choicesOf(may, 0)
}

// choicesOf lists the values that any of the subschemas allows, besides null. It is nil unless each lists its own.
func (b outliner) choicesOf(nodes subschemas, depth int) (values []any) {
	const maxDepth = 4
	for _, node := range nodes {
		_, written := writtenAs(b.document, node)
		listed, _ := written["enum"].([]any)
		switch {
		case b.allowedTypes(node) == nullType:
			continue
		case node.Const != nil:
			listed = []any{*node.Const}
		case listed != nil || depth == maxDepth:
		case node.Ref != nil:
			listed = b.choicesOf(subschemas{node.Ref}, depth+1)
		default:
			listed = b.choicesOf(slices.Concat(node.AnyOf, node.OneOf), depth+1)
		}
		if len(listed) == 0 {
			return nil
		}
		b.charge(stepsPerVisit + len(listed))
		values = append(values, listed...)
	}
	return values
}

// findDefault takes the nearest default, if a request could have given that value. It takes no null, which is how
// pydantic writes "optional": a tool that updates the fields that it is sent would erase the others.
func (b outliner) findDefault(o *outline, must subschemas) {
	always := func(node *jsonschema.Schema) subschemas {
		b.charge(1 + len(node.AllOf))
		return slices.Concat(schemasIn(node.Ref), node.AllOf)
	}
	for _, node := range reachable(must, always) {
		_, written := writtenAs(b.document, node)
		if value, has := written["default"]; has {
			text := asJSON(value)
			b.charge(len(text))
			refuses := func(node *jsonschema.Schema) bool { return node.Validate(value) != nil }
			if value != nil && checkNesting(value, nil) == nil && !slices.ContainsFunc(must, refuses) {
				o.fallback, o.fallbackJSON = value, text
			}
			return
		}
	}
}

// gather joins what each subschema gives.
func (b outliner) gather(nodes subschemas, pick func(*jsonschema.Schema) subschemas) (picked subschemas) {
	for _, node := range nodes {
		picked = append(picked, pick(node)...)
	}
	b.charge(len(nodes) + len(picked))
	return picked
}

// fieldOf lists a subschema's own schemas for a field.
func fieldOf(node *jsonschema.Schema, name string) subschemas {
	nodes := schemasIn(node.Properties[name])
	for pattern, matched := range node.PatternProperties {
		if pattern.MatchString(name) {
			nodes = append(nodes, matched)
		}
	}
	if len(nodes) == 0 {
		return schemasIn(node.AdditionalProperties)
	}
	return nodes
}

func (b outliner) describeFields(o *outline, possible, certain subschemas) {
	names, closed := map[string]bool{}, false
	for _, node := range possible {
		b.charge(len(node.Properties) + len(node.Required))
		for _, name := range slices.Concat(slices.Collect(maps.Keys(node.Properties)), node.Required) {
			names[name] = true
		}
		closed, o.open = closed || node.AdditionalProperties == false, o.open || node.AdditionalProperties == true
	}
	for _, node := range certain {
		o.required = append(o.required, node.Required...)
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		field := func(node *jsonschema.Schema) subschemas { return fieldOf(node, name) }
		must := b.gather(certain, field)
		// A name that is only required may have any value.
		o.fields[name] = cmp.Or(b.outline(b.gather(possible, field), must), &outline{})
		o.folded[foldCase(name)] = name
		if o.fields[name].fallbackJSON != "" {
			o.defaulted = append(o.defaulted, name)
		}
	}
	others := b.gather(possible, otherFields)
	o.others = b.outline(others, b.gather(certain, func(node *jsonschema.Schema) subschemas {
		if len(node.PatternProperties) > 0 {
			return nil
		}
		return schemasIn(node.AdditionalProperties)
	}))
	allowsSome := func(node *jsonschema.Schema) bool { return b.allowedTypes(node) != 0 }
	o.open = o.open || slices.ContainsFunc(others, allowsSome) || len(names) == 0 && !closed
}

func (b outliner) describeItems(o *outline, possible, certain subschemas) {
	length := 0
	for _, node := range possible {
		length = max(length, len(tupleOf(node)))
	}
	for i := range length + 1 {
		item := func(node *jsonschema.Schema) subschemas {
			if tuple := tupleOf(node); i < len(tuple) {
				return tuple[i : i+1]
			}
			return otherItems(node)
		}
		may := b.gather(possible, item)
		if len(may) > 0 {
			// A path doesn't say whether a number is an index or a key.
			may = append(may, b.gather(possible, otherFields)...)
		}
		may = append(may, b.gather(possible, func(node *jsonschema.Schema) subschemas {
			return schemasIn(node.Contains)
		})...)
		if o.items = b.outline(may, b.gather(certain, item)); i < length {
			o.tuple = append(o.tuple, o.items)
		}
	}
}

// Summary describes the top-level arguments of a JSON Schema in OpenAPI's terms, for a person to read.
func (s *Schema) Summary() apiextensionsv1.JSONSchemaProps {
	summary := apiextensionsv1.JSONSchemaProps{
		Required: s.outline.required, Properties: map[string]apiextensionsv1.JSONSchemaProps{},
	}
	for name, field := range s.outline.fields {
		property := apiextensionsv1.JSONSchemaProps{Type: field.kind, Description: field.description}
		if field.fallbackJSON != "" && !slices.Contains(summary.Required, name) {
			property.Default = &apiextensionsv1.JSON{Raw: []byte(field.fallbackJSON)}
		}
		for _, value := range field.enum {
			property.Enum = append(property.Enum, apiextensionsv1.JSON{Raw: []byte(asJSON(value))})
		}
		summary.Properties[name] = property
	}
	return summary
}
