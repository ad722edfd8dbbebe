package effect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
	"actiongate.dev/actiongate/internal/status"
)

// kubernetesKind is an effect's list of changes. A change to a target that is kept at a Provider is an HTTP request:
// it is validated and rendered here, in its place in the list, but HTTP sends and classifies it.
type kubernetesKind struct{}

// maxChanges is the API's bound on the changes of a rendered effect.
const maxChanges = 116

const mismatchedTarget = "an http change needs an http target, and any other a Kubernetes target"

func (kubernetesKind) Name() string { return "kubernetes" }

// OffLimits says why an action may not use a kind, or returns "". It keeps actions away from credentials, and from
// ActionGate's own objects, whose webhooks trust the operator.
func OffLimits(kind schema.GroupVersionKind) string {
	switch {
	case kind.Group == v1alpha1.Group:
		return "an action can't read or change ActionGate's own kinds"
	case kind.Group == "" && kind.Kind == "Secret":
		return "an action can't read or change Secrets"
	default:
		return ""
	}
}

// ClusterWrite is a kind of object that an effect writes, with the RBAC verb: create, patch or delete.
type ClusterWrite struct {
	Kind v1alpha1.KubernetesSource
	Verb string
}

// ClusterWrites lists what a definition's changes write in the cluster.
func ClusterWrites(spec v1alpha1.ActionDefinitionSpec) (writes []ClusterWrite) {
	for _, change := range spec.Effect.Changes {
		var created v1alpha1.KubernetesSource
		if change.Create != nil && json.Unmarshal(change.Create.Raw, &created) == nil {
			writes = append(writes, ClusterWrite{created, "create"})
		}
		verb := "patch"
		if change.Delete {
			verb = "delete"
		}
		for _, role := range spec.Targets {
			if role.Role == change.Target && role.Kubernetes != nil {
				writes = append(writes, ClusterWrite{*role.Kubernetes, verb})
			}
		}
	}
	return writes
}

func (kubernetesKind) validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	changed := map[string]bool{}
	for i, change := range spec.Effect.Changes {
		at := path.Child("changes").Index(i)
		creates := change.Create != nil
		switch {
		case !exactlyOne(change.Merge != nil, change.Strategic != nil, change.Delete, creates, change.HTTP != nil):
			l.Add(field.Required(at, "exactly one of merge, strategic, delete, create and http"))
		case creates:
			var created v1alpha1.KubernetesSource
			_ = json.Unmarshal(change.Create.Raw, &created) // What doesn't decode is refused as an empty kind.
			l.ObjectKind(at.Child("create"), created)
			validateTree(l, at.Child("create"), &v1alpha1.JSON{Raw: change.Create.Raw}, inEffects)
			if change.Target != "" {
				l.Add(field.Forbidden(at.Child("target"), "create has no target"))
			}
		default:
			validateChange(l, at, change, spec.Targets, changed[change.Target])
			changed[change.Target] = true
		}
	}
}

// validateChange checks a change to a target. changedBefore is true if an earlier change has the same target.
func validateChange(
	l Linter, path *field.Path, change v1alpha1.Change, roles []v1alpha1.TargetRole, changedBefore bool,
) {
	var names []string
	for _, role := range roles {
		names = append(names, role.Role)
	}
	index, at := slices.Index(names, change.Target), path.Child("target")
	if index < 0 {
		l.Invalid(at, change.Target, "is not a target's role; %s", spelling.Hint(change.Target, names))
		return
	}
	l.UseTarget(roles[index])
	variables := With(inEffects, expr.Target)
	switch {
	case change.HTTP != nil && roles[index].HTTP == nil, change.HTTP == nil && RecordOf(roles[index].Source) != nil:
		l.Invalid(at, change.Target, mismatchedTarget)
	case changedBefore && change.HTTP == nil:
		l.Invalid(at, change.Target, "an effect changes an object once; put both patches in one change")
	case change.HTTP != nil:
		l.UseResponse(httpResponseShape)
		validateRequest(l, path.Child("http"), change.HTTP.HTTPRequest, variables)
		validateReplyRules(l, path.Child("http"), change.HTTP.ReplyRules, With(variables, expr.Response))
	case change.Merge != nil:
		validateTree(l, path.Child("merge"), &v1alpha1.JSON{Raw: change.Merge.Raw}, variables)
	case change.Strategic != nil:
		validateTree(l, path.Child("strategic"), &v1alpha1.JSON{Raw: change.Strategic.Raw}, variables)
	}
}

// objectChange is one of a definition's changes, for one object. A role may have many objects.
type objectChange struct {
	v1alpha1.Change
	// index is the change's place in the definition.
	index int
	// object is empty for a create.
	object Target
}

func (in Input) objectChanges() (changes []objectChange) {
	for i, change := range in.Definition.Spec.Effect.Changes {
		if change.Create != nil {
			changes = append(changes, objectChange{Change: change, index: i})
			continue
		}
		for _, target := range in.Targets {
			if target.Role == change.Target {
				changes = append(changes, objectChange{change, i, target})
			}
		}
	}
	return changes
}

// FirstProvider returns the Provider that takes the first part of an effect that renders. It is nil for the cluster.
func (in Input) FirstProvider() *v1alpha1.Provider {
	if in.Provider != nil {
		return in.Provider
	}
	return in.objectChanges()[0].object.Provider
}

func (kubernetesKind) render(r renderer, into *v1alpha1.RenderedEffect) error {
	changes, changed := r.objectChanges(), map[string]bool{}
	if len(changes) > maxChanges {
		return deny.TooLarge("The effect makes %d changes; the limit is %d.", len(changes), maxChanges)
	}
	for _, change := range changes {
		rendered, err := r.change(change)
		if err != nil {
			return deny.Failed(fmt.Sprintf("changes[%d]", change.index), err)
		}
		// An object carries one mark for each operation, so a second change to it would look as if it had been applied.
		object := rendered.APIVersion + "/" + rendered.Kind + "/" + rendered.Name
		if changed[object] && rendered.Type != v1alpha1.ChangeHTTP {
			return deny.InvalidEffect("it would change %s %s twice", rendered.Kind, rendered.Name)
		}
		changed[object] = true
		into.Changes = append(into.Changes, rendered)
	}
	return nil
}

func (r renderer) change(change objectChange) (rendered v1alpha1.RenderedChange, err error) {
	if change.Create != nil {
		return r.create(change.Create.Raw)
	}
	target := change.object
	r.Scope = r.Scope.With(expr.Target, target.Value)
	rendered = v1alpha1.RenderedChange{Kind: target.Kind, Name: target.Name}
	if (change.HTTP != nil) != (target.Provider != nil) {
		return rendered, errors.New(mismatchedTarget)
	}
	if change.HTTP != nil {
		rendered.Type = v1alpha1.ChangeHTTP
		rendered.HTTP, err = r.request(target.Provider, change.HTTP.HTTPRequest, "POST")
		return rendered, err
	}
	rendered.APIVersion = target.Spec.Kubernetes.APIVersion
	switch {
	case change.Delete:
		rendered.Type = v1alpha1.ChangeDelete
	case change.Merge != nil:
		rendered.Type = v1alpha1.ChangeMerge
		rendered.Body, err = r.body(change.Merge.Raw)
	case change.Strategic != nil:
		rendered.Type = v1alpha1.ChangeStrategic
		rendered.Body, err = r.body(change.Strategic.Raw)
	default:
		err = errors.New("it does nothing")
	}
	return rendered, err
}

// create gives the object a name that is the same at every attempt, and puts it in the tenant.
func (r renderer) create(template []byte) (rendered v1alpha1.RenderedChange, err error) {
	value, err := renderTree(r.Scope, template)
	if err != nil {
		return rendered, err
	}
	fields, _ := value.(map[string]any)
	object := unstructured.Unstructured{Object: fields}
	if problem := OffLimits(object.GroupVersionKind()); problem != "" {
		return rendered, deny.InvalidEffect("%s", problem)
	}
	if namespace := object.GetNamespace(); namespace != "" && namespace != r.Tenant && !r.redacted {
		return rendered, deny.InvalidEffect("an object can be created only in the tenant's own namespace")
	}
	if object.GetName() == "" {
		object.SetName(fmt.Sprintf("%.17s%s", object.GetGenerateName(), r.key))
	}
	object.SetGenerateName("")
	object.SetNamespace(r.Tenant)
	rendered = v1alpha1.RenderedChange{
		Type: v1alpha1.ChangeCreate, APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Name: object.GetName(),
	}
	rendered.Body, err = canonicalBody(object.Object)
	return rendered, err
}

func (kubernetesKind) plan(r renderer, plain, shown v1alpha1.RenderedEffect, into *Plan) error {
	for i, change := range r.objectChanges() {
		target, seen := change.object, shown.Changes[i]
		name := strings.ReplaceAll(seen.Name, binding.KeyPlaceholder, r.key)
		part := Part{
			Name:   partName(seen.Type, seen.Kind, name),
			Change: &plain.Changes[i], Bound: target.BoundTarget, VersionExpression: target.Spec.Version,
		}
		if change.HTTP != nil {
			part.Provider, part.Repeatable, part.Rules = Identity(target.Provider), true, change.HTTP.ReplyRules
			read := expr.Prune(map[string]any{expr.Target: target.Value}, part.reads())
			part.Target = read.(map[string]any)[expr.Target]
		}
		into.Parts = append(into.Parts, part)
	}
	return nil
}

func partName(change v1alpha1.ChangeType, kind, name string) string {
	nouns := map[v1alpha1.ChangeType]string{v1alpha1.ChangeCreate: "creation", v1alpha1.ChangeDelete: "deletion"}
	return fmt.Sprintf("the %s of %s %s", cmp.Or(nouns[change], "update"), kind, name)
}

func (kubernetesKind) applies(part Part) bool { return part.isClusterChange() }

// Verb is the RBAC verb of a change to a Kubernetes object.
func Verb(change v1alpha1.ChangeType) string {
	switch change {
	case v1alpha1.ChangeCreate:
		return "create"
	case v1alpha1.ChangeDelete:
		return "delete"
	default:
		return "patch"
	}
}

// Classify takes the error of the write, which holds the API server's reply if there was one.
// A dry run counts as NotSent.
func (kubernetesKind) Classify(x Exchange) Answer {
	verb, object := Verb(x.Part.Change.Type), x.Part.Change.Kind+" "+x.Part.Change.Name
	var code int32
	if refusal, ok := errors.AsType[*apierrors.StatusError](x.Err); ok {
		code = refusal.ErrStatus.Code
	}
	refused := code/100 == 4 && code != 408
	switch {
	case x.Err == nil:
		done := map[string]string{"create": "created", "delete": "deleted", "patch": "changed"}
		return x.answer(v1alpha1.ResultApplied, "%s was %s.", object, done[verb])
	case refused && !apierrors.IsUnauthorized(x.Err) && !apierrors.IsTooManyRequests(x.Err):
		why := status.WhyRefused(x.Err)
		return x.answer(v1alpha1.ResultRejected, "The API server refused to %s %s: %s", verb, object, why)
	case refused, x.NotSent:
		return x.answer(v1alpha1.ResultNotApplied, "The API server can't %s %s for now: %v", verb, object, x.Err)
	default:
		const unanswered = "The API server did not say whether it would %s %s: %v"
		return x.answer(v1alpha1.ResultUnknown, unanswered, verb, object, x.Err)
	}
}

func (kubernetesKind) describe(rendered v1alpha1.RenderedEffect) (steps []Step) {
	verbs := map[v1alpha1.ChangeType]string{v1alpha1.ChangeCreate: "Create", v1alpha1.ChangeDelete: "Delete"}
	for _, change := range rendered.Changes {
		object := change.Kind + " " + change.Name
		step := Step{Title: cmp.Or(verbs[change.Type], "Update") + " " + object}
		if change.HTTP != nil {
			step = describeRequest(object+": ", change.HTTP)
			step.Plain = "Change " + object + " at " + step.Provider
		}
		if change.Body != nil {
			step.Fields = append(step.Fields, FieldsOfJSON(change.Body.Raw)...)
		}
		steps = append(steps, step)
	}
	return steps
}

func (kubernetesKind) omit(rendered *v1alpha1.RenderedEffect, detail Detail) {
	for i := range rendered.Changes {
		change := &rendered.Changes[i]
		omitFromRequest(change.HTTP, detail)
		if detail == Content {
			change.Body = nil
		}
	}
	if detail == Order {
		slices.SortStableFunc(rendered.Changes, func(a, b v1alpha1.RenderedChange) int {
			return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
		})
	}
}
