package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// digestOf covers every kind's schema but for its descriptions, which change nothing that is stored.
func digestOf(crds map[string]*unstructured.Unstructured) (string, error) {
	schemas := map[string][]node{}
	for _, crd := range crds {
		for _, root := range schemasOf(crd.DeepCopy()) {
			walk(root, func(schema node) { delete(schema, "description") })
			schemas[crd.GetName()] = append(schemas[crd.GetName()], root)
		}
	}
	text, err := json.Marshal(schemas)
	return fmt.Sprintf("%.16x", sha256.Sum256(text)), err
}

// versionFor is the current schema version, or the next if the schemas have changed.
func versionFor(digest string) int {
	if digest == v1alpha1.SchemaDigest {
		return v1alpha1.SchemaVersion
	}
	return v1alpha1.SchemaVersion + 1
}

func recordVersion(path string, version int, digest string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text = regexp.MustCompile(`SchemaVersion = \d+`).ReplaceAll(text, fmt.Appendf(nil, "SchemaVersion = %d", version))
	text = regexp.MustCompile(`SchemaDigest = "\w*"`).ReplaceAll(text, fmt.Appendf(nil, "SchemaDigest = %q", digest))
	return os.WriteFile(path, text, 0o644)
}

func label(crd *unstructured.Unstructured, version int) {
	crd.SetLabels(map[string]string{
		"app.kubernetes.io/part-of": "actiongate",
		v1alpha1.LabelSchemaVersion: strconv.Itoa(version),
	})
}
