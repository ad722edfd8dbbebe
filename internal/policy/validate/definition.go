package validate

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
)

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// quotedPath is an expression with one pair of quotes too many.
var quotedPath = regexp.MustCompile(`^['"](target|response)\.[\w.]+['"]$`)

func Definition(definition *v1alpha1.ActionDefinition, around Surroundings) Problems {
	mistakes, doubts := lintDefinition(definition, around)
	problems := Problems{Misfits: doubts}
	if len(mistakes) == 0 {
		return problems
	}
	// What is wrong even without the kinds' schemas is a mistake. The rest may come from the order of applying.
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
	l.errs = append(l.errs, effect.ValidateCredentials(spec)...)
	l.roleList(path, spec)
	l.tool(path, spec)
	l.preconditions(path.Child("preconditions"), spec.Preconditions)
	l.level(path.Child("authority"), spec.Authority.Level, spec.Authority.Approvers)
	l.rules(path.Child("authority", "rules"), spec.Authority.Rules)
	for i, rule := range spec.Authority.Rules {
		if AlwaysLowers(rule, spec.Authority) {
			l.Add(failsClosed(field.Required(path.Child("authority", "rules").Index(i).Child("when"),
				"a rule that asks for less than the default needs a condition. "+unquotedNegation)))
		}
	}
	if grants := spec.Authority.Grants; grants != nil {
		l.Duration(path.Child("authority", "grants", "maxDuration"), grants.MaxDuration)
	}
	l.Prose(path.Child("summary"), spec.Summary, effect.InRequests)
	if spec.ExpiresAfter != "" && spec.ExpiresAfter.Or(0) < time.Second {
		l.Invalid(path.Child("expiresAfter"), string(spec.ExpiresAfter), "must be 1s or more")
	}
	for i, amendable := range spec.Amendable {
		if l.schema != nil && !l.schema.IsPlainText(amendable.Argument) {
			l.Invalid(path.Child("amendable").Index(i).Child("argument"), amendable.Argument,
				"must be a top-level string argument that is no secret")
		}
		if arguments.NamesTarget(spec, amendable.Argument) {
			l.Invalid(path.Child("amendable").Index(i).Child("argument"), amendable.Argument,
				"can't be amended, since a target's name comes from it")
		}
	}
	effect.Validate(l, path.Child("effect"), spec)
	if _, err := binding.Hash(spec.Effect); err != nil {
		l.Add(field.Invalid(path.Child("effect"), field.OmitValueType{}, err.Error()))
	}
	mistakes, doubts = l.problems()
	return append(l.errs, mistakes...), doubts
}

const unquotedNegation = "Put one that begins with ! in quotes, or YAML takes it for a tag"

// AlwaysLowers reports whether a rule has no condition, and would replace the default with something laxer.
func AlwaysLowers(rule v1alpha1.Rule, defaults v1alpha1.AuthorityRules) bool {
	if rule.When != "" || rule.Level == v1alpha1.LevelForbidden {
		return false
	}
	dropsApprovers := slices.ContainsFunc(defaults.Approvers, func(wanted v1alpha1.ApproverRequirement) bool {
		return !slices.ContainsFunc(rule.Approvers, func(kept v1alpha1.ApproverRequirement) bool {
			return reflect.DeepEqual(kept, wanted)
		})
	})
	fewerApprovals := levels.Approvals[rule.Level] < levels.Approvals[defaults.Level]
	return levels.Below(rule.Level, defaults.Level) || fewerApprovals || dropsApprovers
}

func (l *linter) roleList(path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	names := map[string]bool{}
	for i, role := range spec.Targets {
		at := path.Child("targets").Index(i)
		l.roleName(at.Child("role"), names, role.Role)
		l.source(at, role.Source, effect.InSources)
		l.targetName(at.Child("name"), role)
		if role.Optional && role.Kubernetes != nil {
			l.Add(field.Forbidden(at.Child("optional"),
				"is only for a target at a Provider; read an object that may be missing as an optional fact"))
		}
		l.expression(at.Child("version"), role.Version, aboutObject(role.Source))
		if quotedPath.MatchString(role.Version) {
			l.Invalid(at.Child("version"), role.Version,
				"is a constant text, so it would never change; remove the inner quotes")
		}
		if effect.RecordOf(role.Source) != nil && role.Version == "" {
			l.Add(field.Required(at.Child("version"),
				"a target at a Provider needs a version, such as response.headers.etag or target.body"))
		}
	}
	// A fact may read only the facts before it.
	names = map[string]bool{}
	for i, role := range spec.Facts {
		at := path.Child("facts").Index(i)
		l.facts = spec.Facts[:i]
		l.roleName(at.Child("role"), names, role.Role)
		l.source(at, role.Source, effect.InRequests)
		l.Template(at.Child("name"), role.Name, effect.InRequests)
		if role.Kubernetes != nil && role.Name == "" {
			l.Add(field.Required(at.Child("name"), "a Kubernetes fact needs a name"))
		}
	}
	l.facts = spec.Facts
}

func (l *linter) targetName(path *field.Path, role v1alpha1.TargetRole) {
	segments, _ := expr.Parse(role.Name) // Template reports the error.
	switch whole := len(segments) == 1 && segments[0].IsExpression; {
	case role.Name == "":
		return
	case whole && role.Many:
		l.expression(path, segments[0].Text, effect.InSources, expr.TypeArray)
	case whole:
		l.expression(path, segments[0].Text, effect.InSources, expr.TypeString, expr.TypeInteger, expr.TypeNumber)
	case role.Many:
		l.Invalid(path, role.Name, "must be one ${…} that gives a list, since the role has `many`")
	default:
		l.Template(path, role.Name, effect.InSources)
	}
	l.noSecrets(path, role.Name, expr.ReadsOf(role.Name), "a target's name is shown to everyone")
}

func (l *linter) noSecrets(path *field.Path, source string, reads []expr.Read, why string) {
	for _, read := range reads {
		if read.Path[0] == expr.Args && !read.PresenceOnly && l.schema != nil && l.schema.IsSecret(read.Path[1:]) {
			l.Invalid(path, source, "reads %s, which is a secret, and %s", read.Path, why)
		}
	}
}

// OwnTools are the tools that the gate offers beside the actions.
var OwnTools = []string{"wait_for_request", "cancel_request", "repeat_request"}

func (l *linter) tool(path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	if spec.Tool == nil {
		return
	}
	if slices.Contains(OwnTools, spec.Tool.Name) {
		l.Invalid(path.Child("tool", "name"), spec.Tool.Name, "is one of the gate's own tools; choose another name")
	}
	for i, role := range spec.Targets {
		if spec.Tool.Passthrough && role.Name == "" {
			l.Add(field.Required(path.Child("targets").Index(i).Child("name"),
				"a passthrough tool takes only arguments, so each target needs a name, such as ${args.path}"))
		}
	}
}

func (l *linter) roleName(path *field.Path, seen map[string]bool, role string) {
	l.unique(path, seen, role)
	if _, err := expr.Compile("targets." + role); err != nil || !identifier.MatchString(role) {
		l.Invalid(path, role, "must be a name that expressions can use: letters, digits and _, and no reserved word")
	}
}

// aboutObject is what a version or tenant may read: the object alone, so that no argument can choose either.
func aboutObject(source v1alpha1.Source) []string {
	if effect.RecordOf(source) != nil {
		return []string{expr.Target, expr.Response}
	}
	return []string{expr.Target}
}

// source checks a target or fact, and gives the variable `target` its type.
func (l *linter) source(path *field.Path, source v1alpha1.Source, variables []string) {
	record := effect.RecordOf(source)
	if record != nil {
		l.target = nameOnly
		record.Validate(l, path, effect.With(variables, expr.Target))
	}
	l.target = l.sourceShape(source)
	l.expression(path.Child("tenant"), source.Tenant, effect.With(aboutObject(source), expr.Tenant))
	if strings.TrimSpace(source.Tenant) == "tenant.name" {
		l.Invalid(path.Child("tenant"), source.Tenant,
			"is whoever asks, so every tenant would own it; read the owner from `target`")
	}
	effect.ValidateSource(l, path, source)
}

func (l *linter) UseTarget(role v1alpha1.TargetRole) { l.target = l.targetShape(role) }

func (l *linter) UseResponse(shape *expr.Shape) { l.response = shape }

func (l *linter) ObjectKind(path *field.Path, kind v1alpha1.KubernetesSource) {
	version, err := schema.ParseGroupVersion(kind.APIVersion)
	switch problem := effect.OffLimits(version.WithKind(kind.Kind)); {
	case err != nil || version.Version == "" || strings.Contains(kind.APIVersion, "${"):
		l.Invalid(path.Child("apiVersion"), kind.APIVersion, "must be a group and version, such as apps/v1")
	case !identifier.MatchString(kind.Kind):
		l.Invalid(path.Child("kind"), kind.Kind, "must be the name of a kind, such as Deployment")
	case problem != "":
		l.Invalid(path.Child("kind"), kind.Kind, "%s", problem)
	}
}
