package policy

import (
	"cmp"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// renderer fills in an effect's templates.
type renderer struct {
	scope expr.Scope
	key   string
	// redacted is true for the copy that people read. The plain one has been checked by then, and [REDACTED] fits no format.
	redacted bool
}

func (e *evaluation) renderer(key string, redacted bool) renderer {
	scope := e.scope.With(expr.Operation, map[string]any{"key": key})
	if redacted {
		scope = scope.Redacting()
	}
	return renderer{scope: scope, key: key, redacted: redacted}
}

func (r renderer) at(target boundTarget) renderer {
	r.scope = r.scope.With(expr.Target, target.value)
	return r
}

// body gives the very bytes that are hashed and sent.
func body(value any) (*v1alpha1.JSON, error) {
	if value == nil || value == (expr.Absent{}) {
		return nil, nil
	}
	canonical, err := binding.Canonical(value)
	if errors.Is(err, binding.ErrInexactNumber) {
		return nil, invalidEffect(fmt.Errorf("a number in it is %w", binding.ErrInexactNumber))
	}
	return &v1alpha1.JSON{Raw: canonical}, err
}

func (e *evaluation) renderEffect(r renderer) (effect v1alpha1.RenderedEffect, err error) {
	spec := e.definition.Spec.Effect
	switch {
	case spec.HTTP != nil:
		method := "POST"
		if e.definition.Spec.Impact == v1alpha1.ImpactRead {
			method = "GET"
		}
		effect.HTTP, err = r.http(e.callProvider, spec.HTTP.HTTPRequest, method)
		if err == nil && spec.HTTP.Lookup != nil {
			// A lookup that can't be rendered must show now, and not when an outcome hangs on it.
			_, err = r.http(e.callProvider, spec.HTTP.Lookup.HTTPRequest, "GET")
		}
	case spec.SMTP != nil:
		effect.SMTP, err = r.mail(e.callProvider, spec.SMTP)
	}
	if err != nil {
		return effect, failed("the effect", err)
	}
	changed, steps := map[string]bool{}, e.steps()
	if len(steps) > maxChanges {
		return effect, effects.TooLarge("The effect makes %d changes; the limit is %d.", len(steps), maxChanges)
	}
	for _, step := range steps {
		rendered, err := e.renderChange(r, step)
		if err != nil {
			return effect, failed(fmt.Sprintf("changes[%d]", step.index), err)
		}
		// An object carries one mark for each operation, so a second change to it would pass for applied.
		object := rendered.APIVersion + "/" + rendered.Kind + "/" + rendered.Name
		if changed[object] && rendered.Type != v1alpha1.ChangeHTTP {
			return effect, invalidEffect(fmt.Errorf("it would change %s %s twice", rendered.Kind, rendered.Name))
		}
		changed[object], effect.Changes = true, append(effect.Changes, rendered)
	}
	if effect.HTTP == nil && effect.SMTP == nil && len(effect.Changes) == 0 {
		return effect, brokenDefinition(e.definition, errors.New("its effect does nothing"))
	}
	return effect, nil
}

// maxChanges is the API's bound on the changes of a rendered effect.
const maxChanges = 116

// step is one change to one object.
type step struct {
	index  int
	change v1alpha1.Change
	target boundTarget
}

func (e *evaluation) steps() []step {
	var steps []step
	for i, change := range e.definition.Spec.Effect.Changes {
		if change.Create != nil {
			steps = append(steps, step{index: i, change: change})
		}
		for _, target := range e.targets {
			if change.Create == nil && target.Role == change.Target {
				steps = append(steps, step{i, change, target})
			}
		}
	}
	return steps
}

func (e *evaluation) renderChange(r renderer, step step) (rendered v1alpha1.RenderedChange, err error) {
	change, target := step.change, step.target
	if change.Create != nil {
		return r.create(change.Create.Raw, e.request.Namespace)
	}
	rendered = v1alpha1.RenderedChange{Kind: target.Kind, Name: target.Name}
	if (change.HTTP != nil) != (target.provider != nil) {
		return rendered, errors.New("an http change needs an http target, and any other a Kubernetes target")
	}
	if change.HTTP != nil {
		rendered.Type = v1alpha1.ChangeHTTP
		rendered.HTTP, err = r.at(target).http(target.provider, change.HTTP.HTTPRequest, "POST")
		return rendered, err
	}
	rendered.APIVersion = target.role.Kubernetes.APIVersion
	patch := cmp.Or(change.Merge, change.Strategic)
	switch {
	case change.Delete:
		rendered.Type = v1alpha1.ChangeDelete
		return rendered, nil
	case patch == nil:
		return rendered, errors.New("it does nothing")
	case change.Merge != nil:
		rendered.Type = v1alpha1.ChangeMerge
	default:
		rendered.Type = v1alpha1.ChangeStrategic
	}
	value, err := r.at(target).tree(patch.Raw)
	if err == nil {
		rendered.Body, err = body(value)
	}
	return rendered, err
}

// create gives the object a name that is the same at every attempt, and puts it in the tenant.
func (r renderer) create(template []byte, tenant string) (rendered v1alpha1.RenderedChange, err error) {
	value, err := r.tree(template)
	if err != nil {
		return rendered, err
	}
	fields, _ := value.(map[string]any)
	object := unstructured.Unstructured{Object: fields}
	if problem := offLimits(object.GroupVersionKind()); problem != "" {
		return rendered, invalidEffect(errors.New(problem))
	}
	if namespace := object.GetNamespace(); namespace != "" && namespace != tenant && !r.redacted {
		return rendered, invalidEffect(errors.New("an object can be created only in the tenant's own namespace"))
	}
	if object.GetName() == "" {
		object.SetName(fmt.Sprintf("%.17s%s", object.GetGenerateName(), r.key))
	}
	object.SetGenerateName("")
	object.SetNamespace(tenant)
	rendered = v1alpha1.RenderedChange{Type: v1alpha1.ChangeCreate, APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Name: object.GetName()}
	rendered.Body, err = body(object.Object)
	return rendered, err
}

func (r renderer) tree(raw []byte) (any, error) { return effects.Tree(r.scope, raw) }
