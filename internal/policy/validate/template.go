package validate

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/internal/policy/expr"
)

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
