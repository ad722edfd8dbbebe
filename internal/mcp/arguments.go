package mcp

import (
	"encoding/json"
	"errors"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy/arguments"
)

// tree is a JSON Schema of any draft, with its numbers as they were written.
type tree = map[string]any

func schemaTree(schema any) (tree, error) {
	encoded, err := json.Marshal(schema)
	if err != nil {
		return nil, err
	}
	decoded, err := manifest.Value(encoded)
	if root, isObject := decoded.(tree); isObject || err != nil {
		return root, err
	}
	return nil, errors.New("a schema must be an object")
}

// argumentsSchema is an action's JSON Schema as it is, or its OpenAPI schema converted.
func argumentsSchema(spec v1alpha1.ActionDefinitionSpec) (tree, error) {
	if spec.Arguments == nil {
		return schemaTree(object(properties{}))
	}
	var offered any
	if plain, isJSONSchema := arguments.JSONSchema(spec.Arguments); isJSONSchema {
		offered = plain
	} else {
		var declared openAPISchema
		if err := json.Unmarshal(spec.Arguments.Raw, &declared); err != nil {
			return nil, err
		}
		offered = convert(&declared)
	}
	schema, err := schemaTree(offered)
	if err != nil {
		return nil, err
	}
	// Clients drop every tool if one's schema doesn't say so, and the gate takes nothing else.
	schema["type"] = "object"
	return schema, nil
}

// nestArguments puts a schema under an input's property "arguments".
func nestArguments(input, arguments tree) {
	// Only a root may name its draft. The input's own keywords mean the same in all of them.
	if draft, found := arguments["$schema"]; found {
		input["$schema"] = draft
		delete(arguments, "$schema")
	}
	moveReferences(arguments, "#/properties/arguments")
	input["properties"].(tree)["arguments"] = arguments
	if required, _ := arguments["required"].([]any); len(required) > 0 {
		input["required"] = append(input["required"].([]any), "arguments")
	}
}

// moveReferences makes the pointers from a schema's root begin at root instead.
func moveReferences(schema any, root string) {
	if items, isList := schema.([]any); isList {
		for _, item := range items {
			moveReferences(item, root)
		}
	}
	node, _ := schema.(tree)
	if id, _ := node["$id"].(string); id != "" && !strings.HasPrefix(id, "#") {
		return // The pointers below begin here, wherever this is.
	}
	for keyword, value := range node {
		switch keyword {
		case "$ref", "$dynamicRef":
			if pointer, _ := value.(string); pointer == "#" || strings.HasPrefix(pointer, "#/") {
				node[keyword] = root + pointer[1:]
			}
		case "const", "default", "enum", "examples":
			// These hold data.
		case "properties", "patternProperties", "$defs", "definitions", "dependencies", "dependentSchemas":
			named, _ := value.(tree)
			for _, child := range named {
				moveReferences(child, root)
			}
		default:
			moveReferences(value, root)
		}
	}
}
