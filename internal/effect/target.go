package effect

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Target is an object in one of a definition's roles, as it was read.
type Target struct {
	v1alpha1.BoundTarget
	Spec v1alpha1.TargetRole
	// Value is what expressions see.
	Value map[string]any
	// Place identifies the object for holds. It is the same for every request that names it, even after a restore.
	Place string
	// Provider is nil for an object in the cluster.
	Provider *v1alpha1.Provider
}

const maxVersionBytes = 128

// VersionOf evaluates a role's version expression. A short scalar is the version, and anything else is hashed.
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
