package arguments

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	schemacel "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

// Schema is a definition's schema, ready for use.
type Schema struct {
	// Props is nil for JSON Schema.
	Props *apiextensions.JSONSchemaProps
	// Shape is the type of `args` in expressions.
	Shape *expr.Shape
	// Hash leaves out the descriptions.
	Hash v1alpha1.Hash

	outline *outline
	// Either json is set, or the rest.
	json       *jsonSchema
	structural *structural.Structural
	openAPI    *spec.Schema
	rules      *schemacel.Validator
}

var parsedSchemas = lru.New(1024)

// SchemaOf parses the schema of a definition's arguments, or takes it from a cache.
func SchemaOf(definition *v1alpha1.ActionDefinition) (*Schema, error) {
	raw := `{"type":"object"}`
	if arguments := definition.Spec.Arguments; arguments != nil && len(arguments.Raw) > 0 {
		raw = string(arguments.Raw)
	}
	if cached, found := parsedSchemas.Get(raw); found {
		return cached.(*Schema), nil
	}
	schema, err := parseSchema([]byte(raw))
	if err == nil {
		parsedSchemas.Add(raw, schema)
	}
	return schema, err
}

func parseSchema(raw []byte) (*Schema, error) {
	var tree map[string]any
	if err := json.Unmarshal(raw, &tree); err != nil {
		return nil, err
	}
	if IsJSONSchema(tree) {
		return parseJSONSchema(raw)
	}
	WalkSchema(tree, nil, func(node map[string]any, _ *field.Path) {
		delete(node, "description")
		// Undeclared arguments are always refused, but a CRD's schema may not say so.
		if node["additionalProperties"] == false {
			delete(node, "additionalProperties")
		}
	})
	bare, err := json.Marshal(tree)
	if err != nil {
		return nil, err
	}
	var versioned apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal(bare, &versioned); err != nil {
		return nil, err
	}
	schema := &Schema{Props: &apiextensions.JSONSchemaProps{}, Hash: binding.HashBytes(bare)}
	err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&versioned, schema.Props, nil)
	if err != nil {
		return nil, err
	}
	if schema.structural, err = structural.NewStructural(schema.Props); err != nil {
		return nil, err
	}
	if _, schema.openAPI, err = validation.NewSchemaValidator(schema.Props); err != nil {
		return nil, err
	}
	schema.Shape = expr.ShapeOfArguments(schema.structural.ToKubeOpenAPI())
	schema.outline = outlineOfStructural(schema.structural)
	schema.rules = schemacel.NewValidator(schema.structural, false, celconfig.PerCallLimit)
	return schema, nil
}

// WalkSchema visits each node of a schema that is still plain JSON.
func WalkSchema(value any, path *field.Path, visit func(node map[string]any, path *field.Path)) {
	node, isObject := value.(map[string]any)
	if !isObject {
		return
	}
	visit(node, path)
	properties, _ := node["properties"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		WalkSchema(properties[name], path.Child("properties").Key(name), visit)
	}
	for _, keyword := range []string{"items", "additionalProperties", "not"} {
		WalkSchema(node[keyword], path.Child(keyword), visit)
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		choices, _ := node[keyword].([]any)
		for i, choice := range choices {
			WalkSchema(choice, path.Child(keyword).Index(i), visit)
		}
	}
}

// childOf is nil for what is free-form or undeclared.
func childOf(node *structural.Structural, key string) *structural.Structural {
	switch {
	case node == nil:
		return nil
	case node.Items != nil && key != "" && strings.Trim(key, "0123456789") == "":
		return node.Items
	}
	if property, declared := node.Properties[key]; declared {
		return &property
	}
	if node.AdditionalProperties != nil {
		return node.AdditionalProperties.Structural
	}
	return nil
}

// foundType matches the validator's way of naming the type that it found, which reads as if that were the value.
var foundType = regexp.MustCompile(`^(must be of type \w+): "(string|integer|number|boolean|object|array|null)"$`)

// problems says how arguments fail the schema, with no secret in the text.
func (s *Schema) problems(ctx context.Context, arguments map[string]any, secrets []string) string {
	var problems []string
	tracking := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	for _, path := range pruning.PruneWithOptions(runtime.DeepCopyJSON(arguments), s.structural, false, tracking) {
		problems = append(problems, fmt.Sprintf("arguments.%.200s is not declared", path))
	}
	root := field.NewPath("arguments")
	validator := newStoppingValidator(ctx, s.openAPI)
	errs := validation.ValidateCustomResource(root, arguments, validator)
	errs = append(errs, listtype.ValidateListSetsAndMaps(root, s.structural, arguments)...)
	if len(errs) == 0 && s.rules != nil {
		errs, _ = s.rules.Validate(ctx, root, s.structural, arguments, nil, celconfig.RuntimeCELCostBudget)
	}
	scrubber := effect.NewScrubber(secrets)
	for _, err := range errs {
		_, afterName, _ := strings.Cut(err.Detail, " in body ")
		detail := cmp.Or(afterName, err.Detail, strings.ToLower(err.Type.String()))
		detail = foundType.ReplaceAllString(detail, "$1, not $2")
		problems = append(problems, fmt.Sprintf("%.200s: %s", err.Field, safetext.Clip(scrubber.Text(detail), 200)))
	}
	return nameFirst(problems, validator.skipped)
}
