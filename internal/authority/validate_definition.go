package authority

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/binding"
	"actiongate.dev/actiongate/internal/expr"
)

var rolePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// ValidateDefinition finds a definition's mistakes. It looks at no other object, so that the order of an apply doesn't matter.
func ValidateDefinition(definition *v1alpha1.ActionDefinition) field.ErrorList {
	path, spec := field.NewPath("spec"), definition.Spec
	l, err := newLinter(definition)
	if err != nil {
		return field.ErrorList{field.InternalError(path, err)}
	}
	l.errs = validateSchema(path.Child("arguments"), definition)
	l.roleList(path, spec)
	names := map[string]bool{}
	for i, precondition := range spec.Preconditions {
		at := path.Child("preconditions").Index(i)
		l.unique(at.Child("name"), names, precondition.Name)
		l.condition(at.Child("require"), precondition.Require, inConditions)
		l.template(at.Child("message"), precondition.Message, inConditions)
		l.template(at.Child("remedy"), precondition.Remedy, inConditions)
	}
	l.level(path.Child("authority"), spec.Authority.Level, spec.Authority.Approvers)
	l.rules(path.Child("authority", "rules"), spec.Authority.Rules)
	l.template(path.Child("summary"), spec.Summary, inRequests)
	if spec.ExpiresAfter != "" && spec.ExpiresAfter.Or(0) < time.Second {
		l.refuse(path.Child("expiresAfter"), string(spec.ExpiresAfter), "must be 1s or more")
	}
	for i, amendable := range spec.Amendable {
		if l.schema == nil {
			break
		}
		if node, _ := l.schema.at(expr.Path{amendable.Argument}); node == nil || node.Type != "string" || l.schema.causeOf(expr.Path{amendable.Argument}, "text") != "" {
			l.refuse(path.Child("amendable").Index(i).Child("argument"), amendable.Argument, "must be a top-level string argument that is no secret")
		}
	}
	l.effect(path.Child("effect"), spec)
	if _, err := binding.Hash(spec.Effect); err != nil {
		l.errs = append(l.errs, field.Invalid(path.Child("effect"), field.OmitValueType{}, err.Error()))
	}
	return l.errs
}

// validateSchema holds a schema to the API server's own rules for a CRD, and refuses the keywords that those would ignore.
func validateSchema(path *field.Path, definition *v1alpha1.ActionDefinition) (errs field.ErrorList) {
	if definition.Spec.Arguments == nil {
		return nil
	}
	parsed, err := schemaOf(definition)
	if err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, err.Error())}
	}
	if parsed.props.Type != "object" {
		return field.ErrorList{field.NotSupported(path.Child("type"), parsed.props.Type, []string{"object"})}
	}
	var tree any
	_ = json.Unmarshal(definition.Spec.Arguments.Raw, &tree) // It has been parsed once.
	walkSchema(tree, path, func(node map[string]any, path *field.Path) {
		for _, keyword := range slices.Sorted(maps.Keys(node)) {
			if !slices.Contains(schemaKeywords, keyword) {
				errs = append(errs, field.Forbidden(path.Child(keyword), "is not a schema keyword"))
			}
		}
	})
	// One level down, an argument may be called metadata or kind.
	const wrapped = "spec.validation.openAPIV3Schema.properties[arguments]"
	crd := &apiextensions.CustomResourceDefinition{Spec: apiextensions.CustomResourceDefinitionSpec{
		PreserveUnknownFields: new(false),
		Validation: &apiextensions.CustomResourceValidation{OpenAPIV3Schema: &apiextensions.JSONSchemaProps{
			Type: "object", Properties: map[string]apiextensions.JSONSchemaProps{"arguments": *parsed.props},
		}},
	}}
	for _, err := range crdvalidation.ValidateCustomResourceDefinition(context.Background(), crd) {
		if below, inSchema := strings.CutPrefix(err.Field, wrapped); inSchema {
			err.Field = path.String() + below
			errs = append(errs, err)
		}
	}
	walkSchema(tree, path, func(node map[string]any, path *field.Path) {
		required, _ := node["required"].([]any)
		properties, closed := node["properties"].(map[string]any)
		for i, name := range required {
			if text, _ := name.(string); closed && node["type"] != nil && properties[text] == nil && node["x-kubernetes-preserve-unknown-fields"] != true {
				errs = append(errs, field.Invalid(path.Child("required").Index(i), name, "is not among the properties"))
			}
		}
	})
	return errs
}

var schemaKeywords = func() (keywords []string) {
	for property := range reflect.TypeFor[apiextensionsv1.JSONSchemaProps]().Fields() {
		name, _, _ := strings.Cut(property.Tag.Get("json"), ",")
		keywords = append(keywords, name)
	}
	return keywords
}()

func (l *linter) roleList(path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	names := map[string]bool{}
	for i, role := range spec.Targets {
		at := path.Child("targets").Index(i)
		l.roleName(at.Child("role"), names, role.Role)
		l.source(at, role.Source, inSources)
		l.expression(at.Child("version"), role.Version, aboutObject(role.Source))
		if role.HTTP != nil && role.Version == "" {
			l.errs = append(l.errs, field.Required(at.Child("version"), "an http target needs a version, such as response.headers.etag"))
		}
	}
	// A fact may read only the facts before it.
	all := l.roles[expr.Facts]
	names = map[string]bool{}
	for i, role := range spec.Facts {
		at := path.Child("facts").Index(i)
		l.roles[expr.Facts] = all[:i]
		l.roleName(at.Child("role"), names, role.Role)
		l.source(at, role.Source, inRequests)
		l.template(at.Child("name"), role.Name, inRequests)
		if role.Kubernetes != nil && role.Name == "" {
			l.errs = append(l.errs, field.Required(at.Child("name"), "a Kubernetes fact needs a name"))
		}
	}
	l.roles[expr.Facts] = all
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

func (l *linter) source(path *field.Path, source v1alpha1.Source, variables []string) {
	l.expression(path.Child("tenant"), source.Tenant, with(aboutObject(source), expr.Tenant))
	switch {
	case (source.Kubernetes == nil) == (source.HTTP == nil):
		l.errs = append(l.errs, field.Required(path, "exactly one of kubernetes and http"))
	case source.Kubernetes != nil:
		l.kind(path.Child("kubernetes"), source.Kubernetes.APIVersion, source.Kubernetes.Kind)
	default:
		at, variables := path.Child("http"), with(variables, expr.Target)
		l.template(at.Child("provider"), source.HTTP.Provider, variables)
		l.path(at.Child("path"), source.HTTP.Path, variables)
		l.positive(at.Child("pollInterval"), source.HTTP.PollInterval)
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
