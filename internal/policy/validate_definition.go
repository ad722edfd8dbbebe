package policy

import (
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

var rolePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// quotedPath is an expression with one pair of quotes too many.
var quotedPath = regexp.MustCompile(`^['"](target|response)\.[\w.]+['"]$`)

// ValidateDefinition finds what is wrong with a definition.
func ValidateDefinition(definition *v1alpha1.ActionDefinition, around Surroundings) Problems {
	mistakes, doubts := lintDefinition(definition, around)
	problems := Problems{Misfits: doubts}
	if len(mistakes) == 0 {
		return problems
	}
	// What is wrong without the kinds' schemas is wrong in any order of applying.
	problems.Mistakes, _ = lintDefinition(definition, Surroundings{})
	for _, mistake := range Without(mistakes, problems.Mistakes) {
		problems.conflict(definition, mistake, "the kind gains it")
	}
	return problems
}

func lintDefinition(definition *v1alpha1.ActionDefinition, around Surroundings) (mistakes, doubts field.ErrorList) {
	path, spec := field.NewPath("spec"), definition.Spec
	l, err := newLinter(definition, around)
	if err != nil {
		return field.ErrorList{field.InternalError(path, err)}, nil
	}
	l.errs = validateSchema(path.Child("arguments"), definition)
	l.errs = append(l.errs, ValidateCredentials(spec)...)
	l.roleList(path, spec)
	names := map[string]bool{}
	for i, precondition := range spec.Preconditions {
		at := path.Child("preconditions").Index(i)
		l.unique(at.Child("name"), names, precondition.Name)
		l.condition(at.Child("require"), precondition.Require, inConditions)
		l.prose(at.Child("message"), precondition.Message, inConditions)
		l.prose(at.Child("remedy"), precondition.Remedy, inConditions)
	}
	l.level(path.Child("authority"), spec.Authority.Level, spec.Authority.Approvers)
	l.rules(path.Child("authority", "rules"), spec.Authority.Rules)
	for i, rule := range spec.Authority.Rules {
		if alwaysLowers(rule, spec.Authority) {
			l.errs = append(l.errs, contained(field.Required(path.Child("authority", "rules").Index(i).Child("when"),
				"a rule that asks for less than the default needs a condition. "+unquotedNegation)))
		}
	}
	l.prose(path.Child("summary"), spec.Summary, inRequests)
	if spec.ExpiresAfter != "" && spec.ExpiresAfter.Or(0) < time.Second {
		l.refuse(path.Child("expiresAfter"), string(spec.ExpiresAfter), "must be 1s or more")
	}
	for i, amendable := range spec.Amendable {
		if l.schema == nil {
			break
		}
		argument := level{schema: l.schema.shape}.below(amendable.Argument)
		if argument.schema == nil || argument.schema.Type != "string" || argument.cause != "" {
			l.refuse(path.Child("amendable").Index(i).Child("argument"), amendable.Argument, "must be a top-level string argument that is no secret")
		}
	}
	l.effect(path.Child("effect"), spec)
	if _, err := binding.Hash(spec.Effect); err != nil {
		l.errs = append(l.errs, field.Invalid(path.Child("effect"), field.OmitValueType{}, err.Error()))
	}
	mistakes, doubts = l.problems()
	return append(l.errs, mistakes...), doubts
}

const unquotedNegation = "Put one that begins with ! in quotes, or YAML takes it for a tag"

// alwaysLowers reports whether a rule has no condition, and would replace the default with something less.
func alwaysLowers(rule v1alpha1.Rule, rules v1alpha1.AuthorityRules) bool {
	if rule.When != "" || rule.Level == v1alpha1.LevelForbidden {
		return false
	}
	dropsApprovers := len(union(rule.Approvers, rules.Approvers)) > len(rule.Approvers)
	return rank(rule.Level) < rank(rules.Level) || approvalsAt[rule.Level] < approvalsAt[rules.Level] || dropsApprovers
}

func (l *linter) roleList(path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	names := map[string]bool{}
	for i, role := range spec.Targets {
		at := path.Child("targets").Index(i)
		l.roleName(at.Child("role"), names, role.Role)
		l.source(at, role.Source, inSources)
		l.expression(at.Child("version"), role.Version, aboutObject(role.Source))
		if quotedPath.MatchString(role.Version) {
			l.refuse(at.Child("version"), role.Version, "is a constant text, so it would never change; remove the inner quotes")
		}
		if role.HTTP != nil && role.Version == "" {
			l.errs = append(l.errs, field.Required(at.Child("version"), "an http target needs a version, such as response.headers.etag"))
		}
	}
	// A fact may read only the facts before it.
	names = map[string]bool{}
	for i, role := range spec.Facts {
		at := path.Child("facts").Index(i)
		l.facts = spec.Facts[:i]
		l.roleName(at.Child("role"), names, role.Role)
		l.source(at, role.Source, inRequests)
		l.template(at.Child("name"), role.Name, inRequests)
		if role.Kubernetes != nil && role.Name == "" {
			l.errs = append(l.errs, field.Required(at.Child("name"), "a Kubernetes fact needs a name"))
		}
	}
	l.facts = spec.Facts
}

func (l *linter) roleName(path *field.Path, seen map[string]bool, role string) {
	l.unique(path, seen, role)
	if _, err := expr.Compile("targets." + role); err != nil || !rolePattern.MatchString(role) {
		l.refuse(path, role, "must be a name that expressions can use: letters, digits and _, and no reserved word")
	}
}

// aboutObject is what a version or tenant may read: the object alone, so that no argument can choose either.
func aboutObject(source v1alpha1.Source) []string {
	if source.HTTP != nil {
		return []string{expr.Target, expr.Response}
	}
	return []string{expr.Target}
}

// source checks a target or fact, and makes it the object at hand.
func (l *linter) source(path *field.Path, source v1alpha1.Source, variables []string) {
	if source.HTTP != nil {
		l.target = nameOnly
		at, variables := path.Child("http"), with(variables, expr.Target)
		l.template(at.Child("provider"), source.HTTP.Provider, variables)
		l.path(at.Child("path"), source.HTTP.Path, variables)
		l.positive(at.Child("pollInterval"), source.HTTP.PollInterval)
	}
	l.target = l.sourceShape(source)
	l.expression(path.Child("tenant"), source.Tenant, with(aboutObject(source), expr.Tenant))
	if strings.TrimSpace(source.Tenant) == "tenant.name" {
		l.refuse(path.Child("tenant"), source.Tenant, "is whoever asks, so every tenant would own it; read the owner from `target`")
	}
	switch {
	case (source.Kubernetes == nil) == (source.HTTP == nil):
		l.errs = append(l.errs, field.Required(path, "exactly one of kubernetes and http"))
	case source.Kubernetes != nil:
		l.kind(path.Child("kubernetes"), source.Kubernetes.APIVersion, source.Kubernetes.Kind)
	}
}

func (l *linter) kind(path *field.Path, apiVersion, kind string) {
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil || version.Version == "" || strings.Contains(apiVersion, "${") {
		l.refuse(path.Child("apiVersion"), apiVersion, "must be a group and version, such as apps/v1")
	} else if !rolePattern.MatchString(kind) {
		l.refuse(path.Child("kind"), kind, "must be the name of a kind, such as Deployment")
	} else if problem := offLimits(version.WithKind(kind)); problem != "" {
		l.refuse(path.Child("kind"), kind, "%s", problem)
	}
}
