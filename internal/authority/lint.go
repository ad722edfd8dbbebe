package authority

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/expr"
	"actiongate.dev/actiongate/internal/view"
)

// The variables that each place may read.
var (
	inSources    = []string{expr.Args, expr.Principal, expr.Tenant, expr.Action}
	inRequests   = with(inSources, expr.Targets, expr.Facts)
	inConditions = with(inRequests, expr.Now)
	inEffects    = with(inRequests, expr.Operation)
)

func with(variables []string, more ...string) []string { return slices.Concat(variables, more) }

var fixedFields = map[string][]string{
	expr.Principal: {"username", "uid", "groups"},
	expr.Tenant:    {"name", "labels"},
	expr.Operation: {"key"},
	expr.Response:  {"status", "headers", "body"},
}

// linter finds mistakes in expressions before they can deny a request.
type linter struct {
	// schema and roles are nil where no definition is at hand.
	schema  *argumentSchema
	roles   map[string][]string
	checker *expr.Checker
	errs    field.ErrorList
	// lenient lets an expression read what the definition lacks, if it first tests for it.
	lenient bool
}

func newLinter(definition *v1alpha1.ActionDefinition) (*linter, error) {
	l := &linter{}
	types := map[string]*cel.Type{"response.status": cel.IntType, "tenant.name": cel.StringType, "principal.username": cel.StringType}
	if definition != nil {
		l.roles = map[string][]string{expr.Targets: {}, expr.Facts: {}}
		for _, role := range definition.Spec.Targets {
			l.roles[expr.Targets] = append(l.roles[expr.Targets], role.Role)
		}
		for _, role := range definition.Spec.Facts {
			l.roles[expr.Facts] = append(l.roles[expr.Facts], role.Role)
		}
		// A schema that doesn't parse is reported by itself.
		if l.schema, _ = schemaOf(definition); l.schema != nil {
			declareScalars(types, expr.Args, l.schema.shape)
		}
	}
	var err error
	l.checker, err = expr.NewChecker(types)
	return l, err
}

var scalarTypes = map[string]*cel.Type{"string": cel.StringType, "integer": cel.IntType, "boolean": cel.BoolType}

func declareScalars(types map[string]*cel.Type, name string, node *structural.Structural) {
	if scalar := scalarTypes[node.Type]; scalar != nil && !node.Nullable {
		types[name] = scalar
	}
	for key, property := range node.Properties {
		if rolePattern.MatchString(key) {
			declareScalars(types, name+"."+key, &property)
		}
	}
}

func (l *linter) refuse(path *field.Path, value, format string, args ...any) {
	l.errs = append(l.errs, field.Invalid(path, view.Clip(value, 120), fmt.Sprintf(format, args...)))
}

func (l *linter) condition(path *field.Path, source string, variables []string) {
	l.check(path, source, variables, true)
}

func (l *linter) expression(path *field.Path, source string, variables []string) {
	l.check(path, source, variables, false)
}

func (l *linter) template(path *field.Path, template string, variables []string) {
	sources, err := expr.Sources(template)
	if err != nil {
		l.refuse(path, template, "%v", err)
	}
	for _, source := range sources {
		l.expression(path, source, variables)
	}
}

func (l *linter) templates(path *field.Path, templates map[string]string, variables []string) {
	for _, name := range slices.Sorted(maps.Keys(templates)) {
		l.template(path.Child(name), templates[name], variables)
	}
}

func (l *linter) tree(path *field.Path, raw []byte, variables []string) {
	walkTemplates(raw, path, func(template string, path *field.Path) { l.template(path, template, variables) })
}

// walkTemplates visits each string and key of a JSON template.
func walkTemplates(raw []byte, path *field.Path, visit func(template string, path *field.Path)) {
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

func (l *linter) check(path *field.Path, source string, variables []string, condition bool) {
	if source == "" {
		return
	}
	expression, err := expr.Compile(source)
	if err == nil {
		err = l.checker.Check(source, condition)
	}
	if err != nil {
		l.refuse(path, source, "%v", err)
		return
	}
	for _, read := range expression.Reads {
		guarded := func(guard expr.Read) bool { return guard.Optional && guard.Path.Overlaps(read.Path) }
		if !slices.Contains(variables, read.Path[0]) {
			l.refuse(path, source, "%s is not available here; %s are", read.Path[0], strings.Join(variables, ", "))
			return
		}
		if problem := l.misread(read.Path); problem != "" && (!l.lenient || !slices.ContainsFunc(expression.Reads, guarded)) {
			l.refuse(path, source, "%s", problem)
			return
		}
	}
}

// misread says why a path can never have a value.
func (l *linter) misread(path expr.Path) string {
	if len(path) < 2 {
		return ""
	}
	known, closed := fixedFields[path[0]]
	if roles, isRole := l.roles[path[0]]; isRole {
		known, closed = roles, true
	}
	if path[0] == expr.Args && l.schema != nil {
		for depth := 1; depth < len(path); depth++ {
			if _, declared := l.schema.at(path[1 : depth+1]); !declared {
				parent, _ := l.schema.at(path[1:depth])
				return notDeclared(path[:depth+1], slices.Sorted(maps.Keys(parent.Properties)))
			}
		}
	}
	if closed && !slices.Contains(known, path[1]) {
		return notDeclared(path[:2], known)
	}
	return ""
}

func notDeclared(path expr.Path, known []string) string {
	if len(known) == 0 {
		return fmt.Sprintf("%s is not declared, nor is anything else in %s", path, path[:len(path)-1])
	}
	return fmt.Sprintf("%s is not declared; %s has %s", path, path[:len(path)-1], strings.Join(known, ", "))
}

func (l *linter) unique(path *field.Path, seen map[string]bool, name string) {
	if seen[name] {
		l.errs = append(l.errs, field.Duplicate(path, name))
	}
	seen[name] = true
}

func (l *linter) positive(path *field.Path, duration v1alpha1.Duration) {
	if duration != "" && duration.Or(0) <= 0 {
		l.refuse(path, string(duration), "must be a duration above zero, such as 90s, 5m or 24h")
	}
}

func (l *linter) level(path *field.Path, level v1alpha1.Level, approvers []v1alpha1.ApproverRequirement) {
	if !slices.Contains(levels, level) {
		l.errs = append(l.errs, field.NotSupported(path.Child("level"), level, levels))
	} else if len(approvers) > 0 && approvalsAt[level] == 0 {
		l.errs = append(l.errs, field.Forbidden(path.Child("approvers"), "needs level Review, Quorum or HumanOnly"))
	}
}

func (l *linter) rules(path *field.Path, rules []v1alpha1.Rule) {
	names := map[string]bool{}
	for i, rule := range rules {
		at := path.Index(i)
		l.unique(at.Child("name"), names, rule.Name)
		l.level(at, rule.Level, rule.Approvers)
		l.condition(at.Child("when"), rule.When, inConditions)
		l.template(at.Child("message"), rule.Message, inConditions)
		l.template(at.Child("remedy"), rule.Remedy, inConditions)
	}
}
