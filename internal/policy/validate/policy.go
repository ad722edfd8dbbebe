package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/money"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/spelling"
)

func Policy(policy *v1alpha1.ActionPolicy, around Surroundings) Problems {
	// The same objects must give the same messages, in whatever order they were listed.
	byName := func(a, b v1alpha1.ActionDefinition) int { return cmp.Compare(a.Name, b.Name) }
	around.Definitions = slices.SortedFunc(slices.Values(around.Definitions), byName)
	var problems Problems
	problems.Mistakes, problems.Misfits = policyMistakes(policy, around.Tenants)
	if slices.ContainsFunc(problems.Mistakes, failsOpen) {
		return problems
	}
	problems.checkMatch(policy, around)
	problems.checkExpressions(policy, around)
	return problems
}

// policyMistakes looks at a policy without its actions.
func policyMistakes(policy *v1alpha1.ActionPolicy, tenants Tenants) (mistakes, doubts field.ErrorList) {
	l := lintPolicy(policy, nil, Surroundings{Tenants: tenants})
	mistakes, doubts = l.problems()
	return slices.Concat(lintMatch(policy.Spec.Match), l.errs, mistakes), doubts
}

func lintPolicy(policy *v1alpha1.ActionPolicy, definition *v1alpha1.ActionDefinition, around Surroundings) *linter {
	path, spec := field.NewPath("spec"), policy.Spec
	l, err := newLinter(definition, around)
	if err != nil {
		l.errs = field.ErrorList{field.InternalError(path, err)}
		return l
	}
	mustTighten := func(path *field.Path, level v1alpha1.Level) {
		if level == v1alpha1.LevelAutonomous {
			l.Add(failsClosed(field.Invalid(path.Child("level"), level,
				"would do nothing, since a policy can only tighten; "+
					"to lower a level, add a rule to the ActionDefinition")))
		}
	}
	if len(spec.Preconditions) == 0 && len(spec.Rules) == 0 && len(spec.Budgets) == 0 && spec.Version == "" {
		l.Add(failsClosed(field.Required(path.Child("rules"),
			"a policy with no preconditions, rules, budgets or version does nothing")))
	}
	l.preconditions(path.Child("preconditions"), spec.Preconditions)
	l.rules(path.Child("rules"), spec.Rules)
	for i, rule := range spec.Rules {
		mustTighten(path.Child("rules").Index(i), rule.Level)
	}
	for i, budget := range spec.Budgets {
		at := path.Child("budgets").Index(i)
		l.expression(at.Child("amount"), budget.Amount, effect.InRequests, expr.TypeInteger, expr.TypeNumber)
		if strings.TrimSpace(budget.Amount) == "0" {
			l.Add(failsClosed(field.Invalid(at.Child("amount"), budget.Amount, "would never add up to the limit")))
		}
		l.expression(at.Child("per"), budget.Per, effect.InRequests)
		l.Duration(at.Child("window"), cmp.Or(budget.Window, "0s"))
		if _, err := money.Format(0, budget.Currency); err != nil && budget.Currency != "" {
			l.Add(failsClosed(field.Invalid(at.Child("currency"), budget.Currency, err.Error())))
		}
		l.level(at, budget.Level, nil)
		mustTighten(at, budget.Level)
	}
	return l
}

// location is one node of one expression of a policy.
type location struct {
	field, source string
	node          int64
}

func (c check) location() location { return location{c.path.String(), c.source, c.Node} }

// checkExpressions tries a policy's expressions on each action that it covers. One may test for what only some of
// them have. But if it fits none it guards nothing, and if it fails on one it denies that action's requests.
func (p *Problems) checkExpressions(policy *v1alpha1.ActionPolicy, around Surroundings) {
	// What fails without any action has been reported.
	reported := map[location]bool{}
	for _, found := range lintPolicy(policy, nil, Surroundings{Tenants: around.Tenants}).checks {
		reported[found.location()] = reported[found.location()] || found.Problem != ""
	}
	var locations []location
	failures, fits := map[location][]check{}, map[location]bool{}
	missing := slices.Clone(policy.Spec.Match.Actions)
	for _, definition := range around.Definitions {
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == definition.Name })
		if !match.Covers(policy, &definition) {
			continue
		}
		l, failed := lintPolicy(policy, &definition, around), map[location]bool{}
		p.Misfits = append(p.Misfits, Without(l.errs, p.All())...)
		for _, found := range l.checks {
			at := found.location()
			if found.Problem == "" || reported[at] || failed[at] {
				continue
			}
			if failures[at] == nil {
				locations = append(locations, at)
			}
			found.Problem = "in action " + definition.Name + ", " + found.Problem
			failed[at], failures[at] = true, append(failures[at], found)
		}
		for _, found := range l.checks {
			fits[found.location()] = fits[found.location()] || !failed[found.location()]
		}
	}
	// A policy that names its actions can't be meant for another that comes later.
	closed := len(policy.Spec.Match.Actions) > 0 && len(missing) == 0
	for _, at := range locations {
		misspelt := slices.IndexFunc(failures[at], func(c check) bool { return c.Misspelt })
		likeliest := failures[at][max(0, misspelt)]
		if !fits[at] && (closed || likeliest.Misspelt) {
			p.conflict(policy, likeliest.err(), "an action gains it")
			continue
		}
		if !fits[at] && likeliest.Silent {
			p.Misfits = append(p.Misfits, likeliest.err())
			continue
		}
		for _, failed := range failures[at] {
			if !failed.Silent {
				err := failed.err()
				err.Detail += " (it fails there, and so denies)"
				p.Misfits = append(p.Misfits, err)
			}
		}
	}
}

var matchPath = field.NewPath("spec", "match")

// lintMatch finds the mistakes that need no other object. None of them lets a covered request escape the policy.
func lintMatch(terms v1alpha1.PolicyMatch) field.ErrorList {
	errs := metavalidation.ValidateLabelSelector(terms.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, matchPath.Child("namespaceSelector"))
	errs = append(errs, emptySelector(matchPath.Child("namespaceSelector"), terms.NamespaceSelector)...)
	refuseEmpty := func(name string, empty bool) {
		if empty {
			const advice = "is empty, so it would match everything; add an item, or remove the field"
			errs = append(errs, field.Required(matchPath.Child(name), advice))
		}
	}
	refuseEmpty("actions", isEmptyList(terms.Actions))
	refuseEmpty("impacts", isEmptyList(terms.Impacts))
	refuseEmpty("targetKinds", isEmptyList(terms.TargetKinds))
	for i, name := range terms.Actions {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			errs = append(errs, field.Invalid(matchPath.Child("actions").Index(i), name,
				"can't be an action's name, which has only lower-case letters, digits, - and ."))
		}
	}
	return errs.WithOrigin(originFailsClosed)
}

// emptySelector refuses a selector whose terms have all gone missing. `{}` says "every tenant" on purpose.
func emptySelector(path *field.Path, selector *metav1.LabelSelector) field.ErrorList {
	if selector == nil || selector.Size() > 0 || selector.MatchLabels == nil && selector.MatchExpressions == nil {
		return nil
	}
	return field.ErrorList{field.Required(path,
		"has no terms, so it would select every tenant; add one, or remove the field")}
}

// checkMatch finds the names that match nothing, and so leave what they were meant for unguarded.
func (p *Problems) checkMatch(policy *v1alpha1.ActionPolicy, around Surroundings) {
	terms := policy.Spec.Match
	var actions []string
	for _, definition := range around.Definitions {
		actions = append(actions, definition.Name)
	}
	listed := func(name string) bool { return slices.Contains(terms.Actions, name) }
	unlisted := slices.DeleteFunc(slices.Clone(actions), listed)
	for i, name := range terms.Actions {
		if slices.Contains(actions, name) {
			continue
		}
		err := field.Invalid(matchPath.Child("actions").Index(i), name, "no ActionDefinition is named "+name)
		if meant := spelling.Mistyped(name, unlisted); meant != "" {
			err.Detail += fmt.Sprintf("; did you mean %q?", meant)
			// An evaluation finds this typo by itself, and makes the request wait.
			p.conflict(policy, failsClosed(err), "it is created")
		} else {
			p.Misfits = append(p.Misfits, err)
		}
	}
	for i, kind := range terms.TargetKinds {
		p.checkKind(policy, matchPath.Child("targetKinds").Index(i), kind, around)
	}
	p.Misfits = append(p.Misfits, around.Tenants.mistyped(matchPath.Child("namespaceSelector"),
		terms.NamespaceSelector, metav1.LabelSelectorOpIn, metav1.LabelSelectorOpExists)...)
	if len(p.All()) > 0 {
		return
	}
	for _, definition := range around.Definitions {
		if at := slices.Index(terms.Actions, definition.Name); at >= 0 && !match.Covers(policy, &definition) {
			p.Misfits = append(p.Misfits, field.Invalid(matchPath.Child("actions").Index(at), definition.Name,
				"matches nothing: this action has none of the policy's impacts or target kinds, "+
					"and every field of match must fit"))
		}
	}
}

func (p *Problems) checkKind(policy *v1alpha1.ActionPolicy, path *field.Path, kind string, around Surroundings) {
	var meant string
	for _, definition := range around.Definitions {
		if match.TargetsKind(&definition, kind) {
			return
		}
		if meant == "" && !match.Covers(policy, &definition) {
			meant = match.KindMeant(&definition, kind)
		}
	}
	const unless = "such an action is created"
	switch err := field.Invalid(path, kind, "no action has a target of this kind"); {
	case meant != "":
		err.Detail += fmt.Sprintf("; did you mean %q?", meant)
		p.conflict(policy, err, unless)
	// It may be a short name such as svc, which would never match.
	case kind == strings.ToLower(kind), strings.Contains(kind, "/"):
		err.Detail += "; write the kind in full, as in Deployment or Deployment.apps"
		p.conflict(policy, failsClosed(err), unless)
	default:
		p.Misfits = append(p.Misfits, err)
	}
}
