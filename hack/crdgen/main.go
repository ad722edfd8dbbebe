// Command crdgen finishes the CRDs that controller-gen wrote, in ways that its markers can't express for a whole kind.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// node is a schema as plain JSON. Going through the typed one would add empty fields to the files.
type node = map[string]any

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: crdgen FOLDER")
	}
	for resource, edits := range map[string][]func(node){
		"actiondefinitions":    {explainDurations, keepMistakes},
		"actionpolicies":       {explainDurations, keepMistakes},
		"providers":            {explainDurations, keepMistakes},
		"notificationchannels": {explainDurations},
	} {
		if err := rewrite(filepath.Join(os.Args[1], "actiongate.dev_"+resource+".yaml"), edits); err != nil {
			log.Fatalf("%s: %v", resource, err)
		}
	}
}

func rewrite(path string, edits []func(root node)) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var crd unstructured.Unstructured
	if err := yaml.Unmarshal(text, &crd); err != nil {
		return err
	}
	for _, version := range crd.Object["spec"].(node)["versions"].([]any) {
		for _, edit := range edits {
			edit(version.(node)["schema"].(node)["openAPIV3Schema"].(node))
		}
	}
	if text, err = yaml.Marshal(crd.Object); err != nil {
		return err
	}
	return os.WriteFile(path, append([]byte("---\n"), text...), 0o644)
}

func walkSpec(root node, visit func(node)) { walk(root["properties"].(node)["spec"], visit) }

func walk(value any, visit func(node)) {
	schema, isSchema := value.(node)
	if !isSchema {
		return
	}
	visit(schema)
	properties, _ := schema["properties"].(node)
	for _, property := range properties {
		walk(property, visit)
	}
	walk(schema["items"], visit)
	walk(schema["additionalProperties"], visit)
}

// keepMistakes stops the API server from dropping blank values and unknown fields, so that the webhook can refuse them.
// Dropped, they would leave a default in force that may be laxer than what the author meant.
func keepMistakes(root node) {
	const keepUnknown = "x-kubernetes-preserve-unknown-fields"
	root[keepUnknown] = true
	walkSpec(root, func(schema node) {
		if values, isMap := schema["additionalProperties"].(node); isMap {
			values["nullable"] = true
		}
		properties, _ := schema["properties"].(node)
		required, _ := schema["required"].([]any)
		for name, property := range properties {
			schema[keepUnknown] = true
			if !slices.Contains(required, any(name)) {
				property.(node)["nullable"] = true
			}
		}
	})
}

// explainDurations turns a Duration's pattern into a rule with a message, since a pattern's only error is the pattern.
// Records keep the pattern: no person writes them, and a rule would slow down every write.
func explainDurations(root node) {
	walkSpec(root, func(schema node) {
		if pattern, _ := schema["pattern"].(string); strings.Contains(pattern, "(h|m|s|ms)") {
			delete(schema, "pattern")
			schema["x-kubernetes-validations"] = []node{{
				"rule":    fmt.Sprintf("self.matches(r'%s')", pattern),
				"message": "must be a duration such as 90s, 5m, 1h30m, 7d or 2w",
			}}
		}
	})
}
