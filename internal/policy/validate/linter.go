package validate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
	"actiongate.dev/actiongate/internal/safetext"
)

var inConditions = effect.With(effect.InRequests, expr.Now)

// linter finds mistakes in expressions before they can deny a request, or let one through.
type linter struct {
	// definition is nil for a policy that is looked at by itself, and schema also where it doesn't parse.
	definition *v1alpha1.ActionDefinition
	schema     *arguments.Schema
	around     Surroundings
	checker    *expr.Checker
	// facts are those that have been read by this point, and the shapes are those of `target` and `response`.
	facts            []v1alpha1.FactRole
	target, response *expr.Shape

	errs field.ErrorList
	// checks hold what was found in each expression. Passes are kept too, since a policy's expression may fail in one
	// action and pass in another.
	checks []check
}

// check is a finding in one expression of a field.
type check struct {
	expr.Finding
	path   *field.Path
	source string
}

func (c check) err() *field.Error {
	err := field.Invalid(c.path, safetext.Clip(c.source, 120), c.Problem)
	if !c.Silent {
		// The expression fails when it is run, and that denies.
		return failsClosed(err)
	}
	return err
}

func newLinter(definition *v1alpha1.ActionDefinition, around Surroundings) (*linter, error) {
	l := &linter{definition: definition, around: around}
	types := map[string]*cel.Type{
		"response.status": cel.IntType, "tenant.name": cel.StringType, "principal.username": cel.StringType,
	}
	if definition != nil {
		l.facts = definition.Spec.Facts
		// A schema that doesn't parse is reported by itself.
		l.schema, _ = arguments.SchemaOf(definition)
		if l.schema != nil {
			declareScalars(types, l.schema)
		}
	}
	var err error
	l.checker, err = expr.NewChecker(types)
	return l, err
}

// problems returns the checks that failed: mistakes, and doubts about what may yet come to exist.
func (l *linter) problems() (mistakes, doubts field.ErrorList) {
	for _, found := range l.checks {
		switch {
		case found.Doubtful:
			doubts = append(doubts, found.err())
		case found.Problem != "":
			mistakes = append(mistakes, found.err())
		}
	}
	return mistakes, doubts
}

var scalarTypes = map[string]*cel.Type{"string": cel.StringType, "integer": cel.IntType, "boolean": cel.BoolType}

func declareScalars(types map[string]*cel.Type, schema *arguments.Schema) {
	for name, fixed := range schema.FixedTypes(identifier.MatchString) {
		if scalar := scalarTypes[fixed]; scalar != nil {
			types[expr.Args+"."+name] = scalar
		}
	}
}

func (l *linter) Add(err *field.Error) { l.errs = append(l.errs, err) }

func (l *linter) Invalid(path *field.Path, value, format string, args ...any) {
	l.Add(field.Invalid(path, safetext.Clip(value, 120), fmt.Sprintf(format, args...)))
}

const lostNegation = "is wholly in brackets, which is what is left of an unquoted `! (…)`: " +
	"YAML takes the ! for a tag and drops it. Put the condition in quotes with its !, or remove the brackets"

func (l *linter) Condition(path *field.Path, source string, variables []string) {
	if l.expression(path, source, variables, expr.TypeBoolean) && expr.Bracketed(source) {
		l.Invalid(path, source, lostNegation)
	}
}

// expression checks CEL that may read the variables and must give one of the types. It reports whether it compiles.
func (l *linter) expression(path *field.Path, source string, variables []string, types ...string) bool {
	if source == "" {
		return false
	}
	expression, err := expr.Compile(source)
	if err != nil && strings.HasPrefix(source, "${") {
		err = errors.New("is CEL and no template; remove the ${ and }")
	}
	if err != nil {
		l.Invalid(path, source, "%v", err)
		return false
	}
	shapes := map[string]*expr.Shape{}
	for _, read := range expression.Reads {
		variable := read.Path[0]
		if !slices.Contains(variables, variable) {
			l.Invalid(path, source, "%s is not available here; %s are", variable, strings.Join(variables, ", "))
			return false
		}
		if _, known := shapes[variable]; !known {
			shapes[variable] = l.shapeOf(variable, expression.Reads)
		}
	}
	if err := l.checker.Check(source, slices.Contains(types, expr.TypeBoolean)); err != nil {
		l.checks = append(l.checks, check{expr.Finding{Problem: err.Error()}, path, source})
		return true
	}
	result, findings := expression.Inspect(shapes)
	var whole expr.Finding
	if len(types) > 0 && result != nil && result.Type != "" && !slices.Contains(types, result.Type) {
		whole.Problem = fmt.Sprintf("must be of type %s, not %s", strings.Join(types, " or "), result.Type)
	}
	for _, finding := range append(findings, whole) {
		l.checks = append(l.checks, check{finding, path, source})
	}
	return true
}

func (l *linter) unique(path *field.Path, seen map[string]bool, name string) {
	if seen[name] {
		l.Add(field.Duplicate(path, name))
	}
	seen[name] = true
}

func (l *linter) Duration(path *field.Path, duration v1alpha1.Duration) {
	if duration != "" && duration.Or(0) <= 0 {
		l.Invalid(path, string(duration), "must be a duration above zero, such as 90s, 5m, 24h or 7d")
	}
}

func (l *linter) level(path *field.Path, level v1alpha1.Level, approvers []v1alpha1.ApproverRequirement) {
	if !slices.Contains(levels.All, level) {
		l.Add(field.NotSupported(path.Child("level"), level, levels.All))
	} else if len(approvers) > 0 && levels.Approvals[level] == 0 {
		l.Add(field.Forbidden(path.Child("approvers"), "needs level Review, Quorum or HumanOnly"))
	}
	for i, requirement := range approvers {
		at := path.Child("approvers").Index(i).Child("groups")
		if isEmptyList(requirement.Groups) {
			l.Add(field.Required(at, "is empty, so anyone could approve; name a group, or remove the field"))
		}
		for j, group := range requirement.Groups {
			if strings.TrimSpace(group) == "" {
				// Nobody is in that group.
				l.Add(failsClosed(field.Required(at.Index(j), "must be the name of a group")))
			}
		}
	}
}

// isEmptyList tells a list that was written as [] from one that was left out.
func isEmptyList[T any](list []T) bool { return list != nil && len(list) == 0 }

func (l *linter) rules(path *field.Path, rules []v1alpha1.Rule) {
	names := map[string]bool{}
	for i, rule := range rules {
		at := path.Index(i)
		l.unique(at.Child("name"), names, rule.Name)
		l.level(at, rule.Level, rule.Approvers)
		l.Condition(at.Child("when"), rule.When, inConditions)
		l.Prose(at.Child("message"), rule.Message, inConditions)
		l.Prose(at.Child("remedy"), rule.Remedy, inConditions)
	}
}

// Prose checks a template that only people read. A mistake in one changes no verdict.
func (l *linter) Prose(path *field.Path, template string, variables []string) {
	errs, checks := len(l.errs), len(l.checks)
	l.Template(path, template, variables)
	l.errs[errs:].WithOrigin(originFailsClosed)
	for i := range l.checks[checks:] {
		l.checks[checks+i].Silent = false
	}
}

func (l *linter) Template(path *field.Path, template string, variables []string) {
	segments, err := expr.Parse(template)
	if err != nil {
		l.Invalid(path, template, "%v", err)
	}
	for _, segment := range segments {
		if segment.IsExpression {
			l.expression(path, segment.Text, variables)
			continue
		}
		if written, meant := l.unfilled(segment.Text, len(segments) == 1, variables); meant != "" {
			l.Invalid(path, template, "%s is not filled in; did you mean ${%s}? To keep it as text, write ${%q}",
				written, meant, written)
		}
	}
}

// Other template languages' ways to name a value, and the name with nothing around it.
var (
	foreignTemplate = regexp.MustCompile(`(?:\$\(|\$ ?\{*|\{+) *\.?((\w+)\.(\w+)(?:\.\w+)*) *[)}]*`)
	bareName        = regexp.MustCompile(`^((\w+)\.(\w+)(?:\.\w+)*)$`)
)

// unfilled finds a variable in literal text that lacks its ${…}.
func (l *linter) unfilled(text string, whole bool, variables []string) (written, meant string) {
	matches := foreignTemplate.FindAllStringSubmatch(text, -1)
	if whole {
		matches = append(matches, bareName.FindAllStringSubmatch(text, -1)...)
	}
	for _, match := range matches {
		variable, name := match[2], match[3]
		if !slices.Contains(variables, variable) {
			continue
		}
		shape := ptr.Deref(l.shapeOf(variable, nil), expr.Shape{})
		if _, exists := shape.Fields[name]; exists {
			return strings.TrimSpace(match[0]), match[1]
		}
	}
	return "", ""
}

func (l *linter) preconditions(path *field.Path, preconditions []v1alpha1.Precondition) {
	names := map[string]bool{}
	for i, precondition := range preconditions {
		at := path.Index(i)
		l.unique(at.Child("name"), names, precondition.Name)
		l.Condition(at.Child("require"), precondition.Require, inConditions)
		l.Prose(at.Child("message"), precondition.Message, inConditions)
		l.Prose(at.Child("remedy"), precondition.Remedy, inConditions)
	}
}
