package arguments

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	maxProblemRunes = 400
	// schemaRoot begins the place of a problem in the schema itself.
	schemaRoot = "schema"
)

// problemsOf words a failure by the place and the rule. The library's own words quote values, which may be secrets.
func problemsOf(root string, failure *jsonschema.ValidationError) (problems []string) {
	at := fmt.Sprintf("%.200s", strings.Join(append([]string{root}, failure.InstanceLocation...), "."))
	each := func(names []string, problem string) []string {
		for _, name := range names {
			problems = append(problems, fmt.Sprintf("%s.%.200s%s", at, name, problem))
		}
		return problems
	}
	switch rule := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			problems = append(problems, problemsOf(root, cause)...)
		}
		return problems
	case *kind.Required:
		return each(rule.Missing, ": required value")
	case *kind.Dependency:
		return each(rule.Missing, ": required with "+rule.Prop)
	case *kind.DependentRequired:
		return each(rule.Missing, ": required with "+rule.Prop)
	case *kind.AdditionalProperties:
		return each(rule.Properties, " is not declared")
	case *kind.PropertyNames:
		// The library overwrites this failure's location.
		return []string{fmt.Sprintf("%s: the key %.200q fails propertyNames", root, rule.Property)}
	case *kind.Format:
		// Only a schema's own text may be quoted.
		if root == schemaRoot {
			return []string{safetext.Clip(fmt.Sprintf("%s: %s (%v)", at, brokenRule(rule), rule.Err), maxProblemRunes)}
		}
		return []string{at + ": " + brokenRule(rule)}
	case *kind.AnyOf, *kind.OneOf:
		return []string{safetext.Clip(at+": "+noChoice(root, at, failure), maxProblemRunes)}
	default:
		return []string{safetext.Clip(at+": "+brokenRule(rule), maxProblemRunes)}
	}
}

// noChoice gives one problem for each choice of an anyOf or oneOf.
func noChoice(root, at string, failure *jsonschema.ValidationError) string {
	if len(failure.Causes) == 0 {
		return "fits more than one choice of oneOf"
	}
	var choices []string
	for _, cause := range failure.Causes {
		if problems := problemsOf(root, cause); len(problems) > 0 {
			choices = append(choices, strings.TrimPrefix(slices.Min(problems), at+": "))
		}
	}
	return fmt.Sprintf("fits no choice of %s (%s)",
		failure.ErrorKind.KeywordPath()[0], strings.Join(slices.Compact(choices), " | "))
}

func brokenRule(rule jsonschema.ErrorKind) string {
	number := func(limit *big.Rat) string {
		value, _ := limit.Float64()
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	switch rule := rule.(type) {
	case *kind.Type:
		return fmt.Sprintf("must be of type %s, not %s", strings.Join(rule.Want, " or "), rule.Got)
	case *kind.Enum:
		return "must be one of " + asJSON(rule.Want)
	case *kind.Const:
		return "must be " + asJSON(rule.Want)
	case *kind.Format:
		return "must have the format " + rule.Want
	case *kind.Pattern:
		return "must match " + rule.Want
	case *kind.Minimum:
		return "must be at least " + number(rule.Want)
	case *kind.Maximum:
		return "must be at most " + number(rule.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + number(rule.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + number(rule.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + number(rule.Want)
	case *kind.MinLength:
		return fmt.Sprintf("must have at least %d characters", rule.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("must have at most %d characters", rule.Want)
	case *kind.MinItems:
		return fmt.Sprintf("must have at least %d items", rule.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("must have at most %d items", rule.Want)
	case *kind.FalseSchema:
		return "is not allowed"
	case *kind.Not:
		return "fails the rule not"
	case *kind.RefCycle:
		return "has a schema that refers to itself without end"
	default:
		return "fails the rule " + strings.Join(rule.KeywordPath(), ".")
	}
}

// asJSON writes a value that came from JSON.
func asJSON(value any) string {
	list, _ := expr.Text([]any{value})
	return list[1 : len(list)-1]
}

const maxProblemsNamed = 5

// nameFirst joins the first few problems, and counts the rest. With incomplete there may be others.
func nameFirst(problems []string, incomplete bool) string {
	slices.Sort(problems)
	problems = slices.Compact(problems)
	switch extra := len(problems) - maxProblemsNamed; {
	case extra > 0 && incomplete:
		problems = append(problems[:maxProblemsNamed], fmt.Sprintf("and at least %d more", extra))
	case extra > 0:
		problems = append(problems[:maxProblemsNamed], fmt.Sprintf("and %d more", extra))
	}
	return strings.Join(problems, "; ")
}
