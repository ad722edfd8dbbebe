package mcp

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type openAPISchema = apiextensionsv1.JSONSchemaProps

// convert says in JSON Schema 2020-12, which MCP uses, what a structural OpenAPI schema says to the gate.
// A client that can't load one schema drops every tool, so the result may allow more than the gate does.
func convert(from *openAPISchema) *jsonschema.Schema {
	if from == nil {
		return nil
	}
	to := &jsonschema.Schema{
		Type: from.Type, Title: from.Title, Description: from.Description,
		Minimum: from.Minimum, Maximum: from.Maximum,
		MinLength: count(from.MinLength), MaxLength: count(from.MaxLength),
		MinItems: count(from.MinItems), MaxItems: count(from.MaxItems),
		MinProperties: count(from.MinProperties), MaxProperties: count(from.MaxProperties),
		UniqueItems: from.XListType != nil && *from.XListType == "set",
		AllOf:       convertAll(from.AllOf), AnyOf: convertAll(from.AnyOf),
	}
	convertText(from, to)
	// Under oneOf and not, a schema that allows more would make the whole allow less.
	if allPortable(from.OneOf) {
		to.OneOf = convertAll(from.OneOf)
	}
	if from.Not != nil && portable(*from.Not) {
		to.Not = convert(from.Not)
	}
	if from.MultipleOf != nil && *from.MultipleOf > 0 {
		to.MultipleOf = from.MultipleOf
	}
	if from.ExclusiveMinimum {
		to.Minimum, to.ExclusiveMinimum = nil, from.Minimum
	}
	if from.ExclusiveMaximum {
		to.Maximum, to.ExclusiveMaximum = nil, from.Maximum
	}
	if from.XIntOrString {
		to.AnyOf = []*jsonschema.Schema{{Type: "integer"}, {Type: "string"}}
	}
	if from.Nullable && from.Type != "" {
		to.Type, to.Types = "", []string{from.Type, "null"}
	}
	if from.Default != nil {
		to.Default = from.Default.Raw
	}
	if from.Example != nil {
		to.Examples = []any{json.RawMessage(from.Example.Raw)}
	}
	for _, value := range unique(from.Enum, func(value apiextensionsv1.JSON) string { return string(value.Raw) }) {
		to.Enum = append(to.Enum, json.RawMessage(value.Raw))
	}
	if from.Items != nil {
		to.Items = convert(from.Items.Schema)
	}
	convertFields(from, to)
	// An empty schema is written as true, where strict clients want an object.
	if reflect.ValueOf(*to).IsZero() {
		to.Description = "Any JSON value."
	}
	return to
}

// convertText tells the model in words of a pattern or format that clients can't check.
func convertText(from *openAPISchema, to *jsonschema.Schema) {
	if portablePattern.MatchString(from.Pattern) {
		to.Pattern = from.Pattern
	} else {
		to.Description += "\nIt must match the RE2 pattern " + from.Pattern
	}
	if slices.Contains(portableFormats, from.Format) {
		to.Format = from.Format
	} else {
		to.Description += "\nIt must have the Kubernetes format " + from.Format + "."
	}
	to.Description = strings.TrimPrefix(to.Description, "\n")
}

func convertFields(from *openAPISchema, to *jsonschema.Schema) {
	if len(from.Properties) > 0 {
		to.Properties = properties{}
	}
	for name, field := range from.Properties {
		to.Properties[name] = convert(&field)
	}
	// The gate fills in defaults before it checks what is required.
	required := unique(from.Required, func(name string) string { return name })
	to.Required = slices.DeleteFunc(required, func(name string) bool { return from.Properties[name].Default != nil })
	open := from.XPreserveUnknownFields != nil && *from.XPreserveUnknownFields
	switch {
	case from.AdditionalProperties != nil && from.AdditionalProperties.Allows:
		to.AdditionalProperties = convert(from.AdditionalProperties.Schema)
	case from.Type == "object" && !open:
		to.AdditionalProperties = nothing()
	}
}

func convertAll(from []openAPISchema) (to []*jsonschema.Schema) {
	for i := range from {
		to = append(to, convert(&from[i]))
	}
	return to
}

// unique drops repeated items, which Kubernetes allows and JSON Schema doesn't.
func unique[T any](items []T, key func(T) string) (kept []T) {
	seen := map[string]bool{}
	for _, item := range items {
		if !seen[key(item)] {
			kept = append(kept, item)
		}
		seen[key(item)] = true
	}
	return kept
}

func count(value *int64) *int {
	if value == nil || *value < 0 {
		return nil
	}
	return new(int(*value))
}

// portablePattern matches the RE2 patterns that JavaScript, with or without the u flag, and Python read alike.
// It leaves out flags, named groups, POSIX and Unicode classes, \A, \z, \Q and brackets that stand for themselves.
var portablePattern = func() *regexp.Regexp {
	const (
		// Without the u flag, a character past U+FFFF is two characters.
		astral    = `\x{10000}-\x{10FFFF}`
		escaped   = `\\[tnrfv^$\\.*+?()\[\]{}|/]|\\x[0-9A-Fa-f]{2}`
		shorthand = `\\[dDwWsS]`
		member    = `(?:[^\\\[\]^\-` + astral + `]|\\-|` + escaped + `)`
		class     = `\[\^?-?(?:` + member + `(?:-` + member + `)?|` + shorthand + `)+-?\]`
		atom      = `(?:[^\\\[\]{}(*+?^$|` + astral + `]|` + escaped + `|` + shorthand + `|` + class + `)`
		repeat    = `(?:[*+?]|\{\d+(?:,\d*)?\})\??`
	)
	return regexp.MustCompile(`^(?:` + atom + `(?:` + repeat + `)?|\((?:\?:)?|[\^$|]|\\[bB])*$`)
}()

// portableFormats are those that JSON Schema validators know, with the meaning that Kubernetes gives them.
// A "duration", for one, is 90m in Kubernetes and PT90M in JSON Schema.
var portableFormats = []string{
	"", "byte", "date", "date-time", "double", "email", "float", "hostname", "int32", "int64", "ipv4", "ipv6",
	"password", "uri", "uuid",
}

// portable reports whether a schema, and every schema within it, can be given to a client in full.
func portable(schema openAPISchema) bool {
	inner := slices.Concat(schema.AllOf, schema.AnyOf, schema.OneOf)
	for _, field := range schema.Properties {
		inner = append(inner, field)
	}
	if schema.Not != nil {
		inner = append(inner, *schema.Not)
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		inner = append(inner, *schema.Items.Schema)
	}
	return portablePattern.MatchString(schema.Pattern) && slices.Contains(portableFormats, schema.Format) &&
		allPortable(inner)
}

func allPortable(schemas []openAPISchema) bool {
	return !slices.ContainsFunc(schemas, func(schema openAPISchema) bool { return !portable(schema) })
}
