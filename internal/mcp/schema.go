package mcp

import (
	"encoding/json"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type openAPISchema = apiextensionsv1.JSONSchemaProps

// convert says in JSON Schema 2020-12, which MCP uses, what a structural OpenAPI schema says to the gate.
func convert(from *openAPISchema) *jsonschema.Schema {
	if from == nil {
		return nil
	}
	to := &jsonschema.Schema{
		Type: from.Type, Title: from.Title, Description: from.Description, Format: from.Format, Pattern: from.Pattern,
		Minimum: from.Minimum, Maximum: from.Maximum, MultipleOf: from.MultipleOf,
		MinLength: count(from.MinLength), MaxLength: count(from.MaxLength),
		MinItems: count(from.MinItems), MaxItems: count(from.MaxItems),
		MinProperties: count(from.MinProperties), MaxProperties: count(from.MaxProperties),
		UniqueItems: from.XListType != nil && *from.XListType == "set",
		AllOf:       convertAll(from.AllOf), AnyOf: convertAll(from.AnyOf), OneOf: convertAll(from.OneOf), Not: convert(from.Not),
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
	for _, value := range from.Enum {
		to.Enum = append(to.Enum, json.RawMessage(value.Raw))
	}
	if from.Items != nil {
		to.Items = convert(from.Items.Schema)
	}
	convertFields(from, to)
	return to
}

func convertFields(from *openAPISchema, to *jsonschema.Schema) {
	if len(from.Properties) > 0 {
		to.Properties = properties{}
	}
	for name, field := range from.Properties {
		to.Properties[name] = convert(&field)
	}
	// The gate fills in defaults before it checks what is required.
	to.Required = slices.DeleteFunc(slices.Clone(from.Required), func(name string) bool { return from.Properties[name].Default != nil })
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

func count(value *int64) *int {
	if value == nil {
		return nil
	}
	return new(int(*value))
}
