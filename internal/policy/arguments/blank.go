package arguments

import (
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Blanked returns the arguments of a new request with [REDACTED] for each value that admission would encrypt, so that
// a client may hash them. Its error is a *status.Stop.
func Blanked(definition *v1alpha1.ActionDefinition, given *runtime.RawExtension) (map[string]any, error) {
	plain, err := redact.Decode(given)
	if err != nil {
		return nil, notAnObject()
	}
	if err := checkBounds(plain); err != nil {
		return nil, err
	}
	schema, err := SchemaOf(definition)
	if err != nil {
		return nil, deny.BrokenDefinition(definition, err.Error())
	}
	finder := secretFinder{root: schema.outline}
	return mapLeaves(plain, func(path expr.Path, leaf any) any {
		if finder.causeOf(path, leaf) != "" {
			return redact.Redacted
		}
		return leaf
	}), nil
}
