package policy

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// prose is a template that only people read. A mistake in one changes no verdict.
func (l *linter) prose(path *field.Path, template string, variables []string) {
	errs, checks := len(l.errs), len(l.checks)
	l.template(path, template, variables)
	containAll(l.errs[errs:])
	for i := range l.checks[checks:] {
		l.checks[checks+i].Silent = false
	}
}

func (l *linter) template(path *field.Path, template string, variables []string) {
	segments, err := expr.Parse(template)
	if err != nil {
		l.refuse(path, template, "%v", err)
	}
	for _, segment := range segments {
		if segment.IsExpression {
			l.expression(path, segment.Text, variables)
			continue
		}
		if written, meant := l.unfilled(segment.Text, len(segments) == 1, variables); meant != "" {
			l.refuse(path, template, "%s is not filled in; did you mean ${%s}? To keep it as text, write ${%q}",
				written, meant, written)
		}
	}
}

// Other template languages' ways to name a value, and the name with nothing around it.
var (
	foreignTemplate = regexp.MustCompile(`(?:\$\(|\$ ?\{*|\{+) *\.?((\w+)\.(\w+)(?:\.\w+)*) *[)}]*`)
	bareName        = regexp.MustCompile(`^((\w+)\.(\w+)(?:\.\w+)*)$`)
)

// unfilled finds in literal text the name of a value that lacks its ${…}.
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
		if shape := l.shapeOf(variable, nil); shape != nil && slices.Contains(slices.Collect(maps.Keys(shape.Fields)), name) {
			return strings.TrimSpace(match[0]), match[1]
		}
	}
	return "", ""
}

func (l *linter) templates(path *field.Path, templates map[string]string, variables []string) {
	for _, name := range slices.Sorted(maps.Keys(templates)) {
		l.template(path.Child(name), templates[name], variables)
	}
}

func (l *linter) tree(path *field.Path, raw []byte, variables []string) {
	effects.WalkTemplates(raw, path, func(template string, path *field.Path) { l.template(path, template, variables) })
}
