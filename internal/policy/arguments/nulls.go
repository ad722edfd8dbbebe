package arguments

import (
	"encoding/json"
	"regexp"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/internal/policy/expr"
)

// Null stands for null in a stored JSON Schema, since `kubectl apply` drops a field whose value is null.
const Null = "${null}"

// nullLike matches Null, and the texts that must be told from it. Each of those is stored with one more $.
var nullLike = regexp.MustCompile(`^\$+\{null\}$`)

// Store returns a decoded JSON Schema as spec.arguments must hold it.
func Store(schema map[string]any) (*runtime.RawExtension, error) {
	return Encode(mapLeaves(schema, func(_ expr.Path, leaf any) any {
		if leaf == nil {
			return Null
		}
		if text, _ := leaf.(string); nullLike.MatchString(text) {
			return "$" + text
		}
		return leaf
	}))
}

// JSONSchema returns a definition's spec.arguments as plain JSON Schema. It is false for a structural schema.
func JSONSchema(stored *runtime.RawExtension) (json.RawMessage, bool) {
	var tree map[string]any
	if stored == nil || kjson.Unmarshal(stored.Raw, &tree) != nil || !IsJSONSchema(tree) {
		return nil, false
	}
	plain, err := json.Marshal(withNulls(tree))
	return plain, err == nil
}

// IsJSONSchema tells a decoded JSON Schema from a structural one.
func IsJSONSchema(tree any) bool {
	root, _ := tree.(map[string]any)
	_, namesDraft := root["$schema"]
	return namesDraft
}

// withNulls undoes Store.
func withNulls(stored map[string]any) map[string]any {
	return mapLeaves(stored, func(_ expr.Path, leaf any) any {
		if leaf == Null {
			return nil
		}
		if text, _ := leaf.(string); nullLike.MatchString(text) {
			return text[1:]
		}
		return leaf
	})
}
