package arguments

import (
	"context"
	"errors"
	"maps"
	"math"
	"net/url"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// The library has no limit or context of its own, and a small schema can take it exponential time. So each subschema
// gets a format that counts steps, and stops the check with a panic.

const (
	// stepsPerVisit is the cost of applying one subschema to one value, in about the steps of an expression.
	stepsPerVisit = 10
	// maxExplainSteps is lower than expr.MaxSteps, since the library keeps every failure that it is to explain.
	maxExplainSteps = expr.MaxSteps / 5

	negationURL = schemaBase + "negation"
)

type subschemas = []*jsonschema.Schema

var errTooCostly = errors.New("the schema is too costly to check")

// checker is a compiled schema, with the meter of the one check that it is running.
type checker struct {
	document map[string]any
	root     *jsonschema.Schema
	// negation is `not` of the root. Below a `not`, the library stops at the first failure and describes none.
	negation *jsonschema.Schema
	nodes    subschemas

	ctx  context.Context
	left int
}

// stopped is the panic that ends a check.
type stopped struct{ error }

func newChecker(document map[string]any) (_ *checker, err error) {
	c, compiler := &checker{document: document}, jsonschema.NewCompiler()
	compiler.UseLoader(nil)
	compiler.UseRegexpEngine(c.compilePattern)
	negation := map[string]any{"not": map[string]any{"$ref": schemaURL}}
	if err := compiler.AddResource(schemaURL, document); err != nil {
		return nil, err
	}
	if c.root, err = compiler.Compile(schemaURL); err != nil {
		return nil, err
	}
	if err := compiler.AddResource(negationURL, negation); err != nil {
		return nil, err
	}
	if c.negation, err = compiler.Compile(negationURL); err != nil {
		return nil, err
	}
	starts := subschemas{c.root}
	// A $dynamicRef can lead to a subschema that nothing else does.
	expr.MapLeaves(document, nil, func(path expr.Path, leaf any) any {
		if last := len(path) - 1; path[last] == "$dynamicAnchor" {
			at := url.URL{Fragment: pointer(path[:last])}
			if node, err := compiler.Compile(schemaURL + at.String()); err == nil {
				starts = append(starts, node)
			}
		}
		return leaf
	})
	c.nodes = reachable(starts, func(node *jsonschema.Schema) subschemas {
		return slices.Concat(inPlace(node), below(node), subschemas{node.Not, node.If})
	})
	for _, node := range c.nodes {
		c.meter(node)
	}
	return c, nil
}

// reachable lists each subschema once, however they refer to each other.
func reachable(starts subschemas, next func(*jsonschema.Schema) subschemas) (nodes subschemas) {
	seen := map[*jsonschema.Schema]bool{nil: true}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node], nodes, queue = true, append(nodes, node), append(queue, next(node)...)
		}
	}
	return nodes
}

// inPlace lists the subschemas that may describe the same value as a node. Some are nil.
func inPlace(node *jsonschema.Schema) subschemas {
	nodes := slices.Concat(subschemas{node.Ref, node.RecursiveRef, node.Then, node.Else},
		node.AllOf, node.AnyOf, node.OneOf, slices.Collect(maps.Values(node.DependentSchemas)))
	if node.DynamicRef != nil {
		nodes = append(nodes, node.DynamicRef.Ref)
	}
	for _, dependency := range node.Dependencies {
		nodes = append(nodes, schemasIn(dependency)...)
	}
	return nodes
}

// below lists the subschemas for a value's fields, keys and items. Some are nil.
func below(node *jsonschema.Schema) subschemas {
	return slices.Concat(slices.Collect(maps.Values(node.Properties)), otherFields(node), tupleOf(node),
		otherItems(node), subschemas{node.PropertyNames, node.Contains})
}

func otherFields(node *jsonschema.Schema) subschemas {
	return slices.Concat(slices.Collect(maps.Values(node.PatternProperties)), schemasIn(node.AdditionalProperties),
		schemasIn(node.UnevaluatedProperties))
}

func tupleOf(node *jsonschema.Schema) subschemas {
	items, _ := node.Items.(subschemas)
	return slices.Concat(node.PrefixItems, items)
}

func otherItems(node *jsonschema.Schema) subschemas {
	return schemasIn(node.Items, node.AdditionalItems, node.Items2020, node.UnevaluatedItems)
}

// schemasIn picks the keywords that hold one subschema, and not a list, a boolean or nothing.
func schemasIn(keywords ...any) (nodes subschemas) {
	for _, keyword := range keywords {
		if node, _ := keyword.(*jsonschema.Schema); node != nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// meter makes a subschema pay for its own work, and for calling those below it, which may fail before they pay.
func (c *checker) meter(node *jsonschema.Schema) {
	_, written := writtenAs(c.document, node)
	for keyword, limit := range map[string]*int{
		"minLength": node.MinLength, "maxLength": node.MaxLength, "minItems": node.MinItems, "maxItems": node.MaxItems,
		"minProperties": node.MinProperties, "maxProperties": node.MaxProperties,
		"minContains": node.MinContains, "maxContains": node.MaxContains,
	} {
		// The library lets a count beyond 64 bits wrap around.
		if count, _ := written[keyword].(float64); limit != nil && count > math.MaxInt32 {
			*limit = math.MaxInt32
		}
	}
	called := slices.DeleteFunc(inPlace(node), func(next *jsonschema.Schema) bool { return next == nil })
	fixed := stepsPerVisit*(1+len(called)) + len(node.Required) + len(node.Dependencies) + len(node.DependentRequired)
	if node.Enum != nil {
		// The library would search an enum before it gets to the format.
		fixed += len(node.Enum.Values)
		node.AllOf = append(node.AllOf, &jsonschema.Schema{Enum: node.Enum, Location: node.Location})
		node.Enum = nil
	}
	if node.UniqueItems {
		node.UniqueItems, node.Extensions = false, append(node.Extensions, uniqueItems{c})
	}
	format := node.Format
	if format != nil && format.Name == "regex" {
		format = &jsonschema.Format{Name: format.Name, Validate: c.checkPatternSyntax}
	}
	node.Format = &jsonschema.Format{Validate: func(value any) error {
		c.charge(fixed + stepsFor(value))
		if format == nil {
			return nil
		}
		return format.Validate(value)
	}}
	if format != nil {
		node.Format.Name = format.Name
	}
}

func stepsFor(value any) int {
	switch value := value.(type) {
	case string:
		return len(value) / 64
	case map[string]any:
		return stepsPerVisit * len(value)
	case []any:
		return stepsPerVisit * len(value)
	default:
		return 0
	}
}

// uniqueItems takes linear time. The library's takes quadratic time for items that differ only in signs or nesting.
type uniqueItems struct{ *checker }

func (u uniqueItems) Validate(ctx *jsonschema.ValidatorContext, value any) {
	items, _ := value.([]any)
	seen := map[string]bool{}
	for _, item := range items {
		canonical, err := binding.Canonical(item)
		u.charge(stepsPerVisit + len(canonical))
		if err != nil || seen[string(canonical)] {
			ctx.AddError(&kind.UniqueItems{})
			return
		}
		seen[string(canonical)] = true
	}
}

func (c *checker) charge(steps int) {
	switch c.left -= steps; {
	case c.left < 0:
		panic(stopped{errTooCostly})
	case c.ctx.Err() != nil:
		panic(stopped{expr.ErrTimedOut})
	}
}

// within runs work that uses the compiled schema. Its error is errTooCostly or expr.ErrTimedOut.
func (c *checker) within(ctx context.Context, steps int, work func()) (err error) {
	c.ctx, c.left = ctx, steps
	defer func() {
		c.ctx = nil
		switch cause := recover().(type) {
		case nil:
		case stopped:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

func (c *checker) accepts(ctx context.Context, arguments map[string]any) (valid bool, err error) {
	err = c.within(ctx, expr.MaxSteps, func() { valid = c.negation.Validate(arguments) != nil })
	return valid, err
}

// explain says why arguments that were not accepted are invalid.
func (c *checker) explain(ctx context.Context, arguments map[string]any) string {
	var invalid error
	_ = c.within(ctx, maxExplainSteps, func() { invalid = c.root.Validate(arguments) }) // Stopped, it sets nothing.
	if failure, explained := errors.AsType[*jsonschema.ValidationError](invalid); explained {
		return nameFirst(problemsOf("arguments", failure), false)
	}
	return "they don't fit the schema, and are too large to say where"
}
