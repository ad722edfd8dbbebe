package effect

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// AnyValues converts a map of strings for use in expressions.
func AnyValues(texts map[string]string) map[string]any {
	values := make(map[string]any, len(texts))
	for key, text := range texts {
		values[key] = text
	}
	return values
}

// WalkTemplates visits each string and key of a JSON template.
func WalkTemplates(raw []byte, path *field.Path, visit func(template string, path *field.Path)) {
	var walk func(value any, path *field.Path)
	walk = func(value any, path *field.Path) {
		switch value := value.(type) {
		case string:
			visit(value, path)
		case []any:
			for i, item := range value {
				walk(item, path.Index(i))
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				visit(key, path.Child(key))
				walk(value[key], path.Child(key))
			}
		}
	}
	var tree any
	if json.Unmarshal(raw, &tree) == nil {
		walk(tree, path)
	}
}

const maxVersionBytes = 128

// VersionOf gives a short scalar as it is, and anything else as a hash.
func VersionOf(scope expr.Scope, expression string, value map[string]any) (string, error) {
	if expression == "" {
		kubernetes := unstructured.Unstructured{Object: value}
		if generation := kubernetes.GetGeneration(); generation > 0 {
			return fmt.Sprint(generation), nil
		}
		return kubernetes.GetResourceVersion(), nil
	}
	result, err := scope.Eval(expression)
	if err != nil {
		return "", err
	}
	text, err := expr.Text(result)
	if err != nil || text == "" {
		return "", errors.New("it is empty")
	}
	switch result.(type) {
	case map[string]any, []any:
	default:
		if len(text) <= maxVersionBytes {
			return text, nil
		}
	}
	return binding.Short(binding.HashOf("version", text), 32), nil
}

// TooLarge denies a request that is past a size limit.
func TooLarge(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonLimitExceeded, fmt.Sprintf(format, args...), "Send less in one request.")
}

// Tree fills in a template that is stored as JSON.
func Tree(scope expr.Scope, raw []byte) (any, error) {
	var template any
	if err := kjson.Unmarshal(raw, &template); err != nil {
		return nil, err
	}
	return scope.Tree(template)
}
