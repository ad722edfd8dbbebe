// Command crdgen finishes the CRDs that controller-gen wrote, in ways that its markers can't express for a whole kind.
// It also labels them with the schema version, which it raises when a schema has changed.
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

var edits = map[string][]func(root node){
	"actiondefinitions.actiongate.dev":    {explainDurations, keepMistakes},
	"actionpolicies.actiongate.dev":       {explainDurations, keepMistakes},
	"actiongrants.actiongate.dev":         {keepMistakes},
	"providers.actiongate.dev":            {explainDurations, keepMistakes},
	"notificationchannels.actiongate.dev": {explainDurations},
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: crdgen FOLDER VERSION_FILE")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(folder, versionFile string) error {
	crds, err := readAll(folder)
	if err != nil {
		return err
	}
	for _, crd := range crds {
		for _, root := range schemasOf(crd) {
			for _, edit := range edits[crd.GetName()] {
				edit(root)
			}
		}
	}
	digest, err := digestOf(crds)
	if err != nil {
		return err
	}
	version := versionFor(digest)
	for path, crd := range crds {
		label(crd, version)
		text, err := yaml.Marshal(crd.Object)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, append([]byte("---\n"), text...), 0o644); err != nil {
			return err
		}
	}
	return recordVersion(versionFile, version, digest)
}

// readAll returns a folder's CRDs by their paths.
func readAll(folder string) (map[string]*unstructured.Unstructured, error) {
	paths, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
	if err != nil {
		return nil, err
	}
	crds := map[string]*unstructured.Unstructured{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		crds[path] = &unstructured.Unstructured{}
		if err := yaml.Unmarshal(text, crds[path]); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return crds, nil
}

func schemasOf(crd *unstructured.Unstructured) (roots []node) {
	for _, version := range crd.Object["spec"].(node)["versions"].([]any) {
		roots = append(roots, version.(node)["schema"].(node)["openAPIV3Schema"].(node))
	}
	return roots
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
			schema["x-kubernetes-validations"] = []any{node{
				"rule":    fmt.Sprintf("self.matches(r'%s')", pattern),
				"message": "must be a duration such as 90s, 5m, 1h30m, 7d or 2w",
			}}
		}
	})
}
