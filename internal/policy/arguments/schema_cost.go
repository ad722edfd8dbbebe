package arguments

import (
	"context"
	"regexp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// Kubernetes' validators are quadratic in two things: the errors that they find, and the iterations of a rule's loop.

const (
	maxFailedItems = 100
	// maxSearchedItems applies where the validators can't be stopped early.
	maxSearchedItems = 10_000
)

// stoppingValidator skips the remaining items once many have failed, or its context has ended.
type stoppingValidator struct {
	ctx     context.Context
	schema  *spec.Schema
	failed  int
	skipped bool
	// items has one validator for all items of a list, since making one costs more than using it.
	items map[*spec.Schema]validate.ValueValidator
}

func newStoppingValidator(ctx context.Context, schema *spec.Schema) *stoppingValidator {
	return &stoppingValidator{ctx: ctx, schema: schema, items: map[*spec.Schema]validate.ValueValidator{}}
}

func (v *stoppingValidator) Validate(value any, _ ...validation.ValidationOption) *validate.Result {
	return v.child(v.schema, "").Validate(value)
}

// child is never called below anyOf, oneOf or not, so each failure that it counts makes the whole value invalid.
func (v *stoppingValidator) child(schema *spec.Schema, path string) validate.ValueValidator {
	return childValidator{validate.NewSchemaValidator(schema, nil, path, strfmt.Default, v.hook), v}
}

func (v *stoppingValidator) hook(options *validate.SchemaValidatorOptions) {
	options.NewValidatorForField = func(
		_ string, schema *spec.Schema, _ any, path string, _ strfmt.Registry, _ ...validate.Option,
	) validate.ValueValidator {
		return v.child(schema, path)
	}
	options.NewValidatorForIndex = func(
		_ int, schema *spec.Schema, _ any, path string, _ strfmt.Registry, _ ...validate.Option,
	) validate.ValueValidator {
		if v.items[schema] == nil {
			v.items[schema] = v.child(schema, path)
		}
		v.items[schema].SetPath(path)
		return v.items[schema]
	}
}

type childValidator struct {
	validate.ValueValidator
	parent *stoppingValidator
}

func (c childValidator) Validate(value any) *validate.Result {
	if c.parent.failed >= maxFailedItems || c.parent.ctx.Err() != nil {
		c.parent.skipped = true
		return &validate.Result{}
	}
	before := c.parent.failed
	result := c.ValueValidator.Validate(value)
	c.parent.failed = max(c.parent.failed, before+len(result.Errors))
	return result
}

// searchedItems is the most items below any one schema that loops over them in a way that can't be stopped.
func searchedItems(node *structural.Structural, value any) (most int) {
	if node == nil {
		return 0
	}
	if items := countItems(value); items <= maxSearchedItems || searches(node) {
		return items
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			most = max(most, searchedItems(node.Items, item))
		}
	case map[string]any:
		for key, field := range value {
			most = max(most, searchedItems(childOf(node, key), field))
		}
	}
	return most
}

func countItems(value any) (count int) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			count += max(1, countItems(item))
		}
	case map[string]any:
		for _, field := range value {
			count += max(1, countItems(field))
		}
	}
	return count
}

var loopMacro = regexp.MustCompile(`\.\s*(all|exists|exists_one|existsOne|map|filter|sortBy|transform\w+)\s*\(`)

func searches(node *structural.Structural) bool {
	loops := func(rule apiextensionsv1.ValidationRule) bool {
		return loopMacro.MatchString(rule.Rule) || loopMacro.MatchString(rule.MessageExpression)
	}
	return slices.ContainsFunc(node.XValidations, loops) ||
		node.ValueValidation != nil && choicesReachItems(*node.ValueValidation)
}

func choicesReachItems(rules structural.ValueValidation) bool {
	return rules.Not != nil && reachesItems(*rules.Not) ||
		slices.ContainsFunc(slices.Concat(rules.AllOf, rules.AnyOf, rules.OneOf), reachesItems)
}

func reachesItems(choice structural.NestedValueValidation) bool {
	for _, property := range choice.Properties {
		if reachesItems(property) {
			return true
		}
	}
	return choice.Items != nil || choice.AdditionalProperties != nil || choicesReachItems(choice.ValueValidation)
}
