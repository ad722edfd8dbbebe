package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/spelling"
)

// limitingKeywords are those of JSON Schema whose loss would let more through.
var limitingKeywords = strings.Fields(`$ref type enum const format not allOf anyOf oneOf if then else
	maximum minimum exclusiveMaximum exclusiveMinimum multipleOf maxLength minLength pattern
	items prefixItems additionalItems unevaluatedItems maxItems minItems uniqueItems contains maxContains minContains
	properties patternProperties additionalProperties unevaluatedProperties propertyNames required
	maxProperties minProperties dependencies dependentRequired dependentSchemas`)

// validateJSONSchema refuses the unknown keywords that were likely meant to be enforced. JSON Schema allows any, so a
// schema that was copied from a pinned tool is left as its server wrote it.
func validateJSONSchema(
	path *field.Path, spec v1alpha1.ActionDefinitionSpec, subschemas map[string]map[string]any,
) (errs field.ErrorList) {
	if effect.PinsTool(spec) {
		return nil
	}
	for _, at := range slices.Sorted(maps.Keys(subschemas)) {
		for _, keyword := range slices.Sorted(maps.Keys(subschemas[at])) {
			var problem string
			switch meant := spelling.Mistyped(keyword, limitingKeywords); {
			case meant != "":
				problem = fmt.Sprintf("is not a schema keyword; did you mean %q?", meant)
			case strings.HasPrefix(keyword, "x-kubernetes-"):
				problem = "has no effect in a schema with $schema; use a precondition, or a structural schema"
			default:
				continue
			}
			errs = append(errs, field.Forbidden(below(path, append(strings.Split(at, "/")[1:], keyword)), problem))
		}
	}
	return errs
}

func below(path *field.Path, keys []string) *field.Path { return path.Child(keys[0], keys[1:]...) }

// jsonSchema finds the fields that are null, which kubectl may drop. A null in a list arrives, and "" is a value.
func (w manifestWalk) jsonSchema(path *field.Path, written, current any) (errs field.ErrorList) {
	switch written := written.(type) {
	case map[string]any:
		now, _ := current.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(written)) {
			switch value := written[key]; {
			case w.outdated(value, now[key]):
			case value == nil:
				errs = append(errs, field.Required(path.Child(key),
					fmt.Sprintf("is blank; give it a value, or write %q where null is meant", arguments.Null)))
			default:
				errs = append(errs, w.jsonSchema(path.Child(key), value, now[key])...)
			}
		}
	case []any:
		now, _ := current.([]any)
		for i, item := range written {
			if i < len(now) {
				errs = append(errs, w.jsonSchema(path.Index(i), item, now[i])...)
			} else if !w.mayBeOutdated {
				errs = append(errs, w.jsonSchema(path.Index(i), item, nil)...)
			}
		}
	}
	return errs
}
