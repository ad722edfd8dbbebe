package policy

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// object is a target or fact as it was read.
type object struct {
	// value is what expressions see.
	value map[string]any
	// scope has it as `target`, and an outside record's reply as `response`.
	scope expr.Scope
	uid   string
	// place is the same for every request that names this object, even after a restore.
	place    string
	provider *v1alpha1.Provider
}

// boundTarget is an object in a role.
type boundTarget struct {
	v1alpha1.BoundTarget
	object
	role v1alpha1.TargetRole
}

func (e *evaluation) readTargets(ctx context.Context) error {
	assigned, err := assignTargets(e.definition, e.request)
	if err != nil {
		return err
	}
	values := map[string]any{}
	for _, role := range e.definition.Spec.Targets {
		var items []any
		for _, reference := range assigned[role.Role] {
			target, err := e.bindTarget(ctx, role, reference)
			if err != nil {
				return err
			}
			e.targets, items = append(e.targets, target), append(items, target.value)
		}
		values[role.Role] = items
		if !role.Many {
			values[role.Role] = items[0]
		}
	}
	e.scope = e.scope.With(expr.Targets, values)
	return nil
}

func (e *evaluation) bindTarget(ctx context.Context, role v1alpha1.TargetRole, reference v1alpha1.TargetReference) (boundTarget, error) {
	kind := KindOf(role.Source)
	found, err := e.read(ctx, role.Source, reference.Name)
	if err != nil {
		return boundTarget{}, err
	}
	if found == nil {
		return boundTarget{}, status.Conflict(v1alpha1.ReasonTargetMissing,
			fmt.Sprintf("%s %s does not exist.", kind, reference.Name),
			"Check the name, and make a new request for a target that exists.")
	}
	version, err := effects.VersionOf(found.scope, role.Version, found.value)
	if err != nil {
		return boundTarget{}, failed("the version of target "+role.Role, err)
	}
	if reference.Version != "" && reference.Version != version {
		return boundTarget{}, status.Conflict(v1alpha1.ReasonVersionOutdated,
			fmt.Sprintf("%s %s changed from version %s to %s.", kind, reference.Name, reference.Version, version),
			"Read the target again, and make a new request if the action still makes sense.")
	}
	if role.HTTP != nil {
		found.value["version"] = version
	}
	bound := v1alpha1.BoundTarget{Role: role.Role, Kind: kind, Name: reference.Name, UID: found.uid, Version: version}
	return boundTarget{BoundTarget: bound, object: *found, role: role}, nil
}

func (e *evaluation) readFacts(ctx context.Context) error {
	values := map[string]any{}
	e.scope = e.scope.With(expr.Facts, values)
	for _, role := range e.definition.Spec.Facts {
		name, err := e.scope.Secretless().Text(role.Name)
		if err != nil {
			return failed("the name of fact "+role.Role, err)
		}
		found, err := e.read(ctx, role.Source, name)
		switch {
		case err != nil:
			return err
		case found != nil:
			values[role.Role] = found.value
		case !role.Optional:
			return status.Conflict(v1alpha1.ReasonFactMissing,
				fmt.Sprintf("The fact %s is missing: %s %.253s does not exist.", role.Role, KindOf(role.Source), name),
				"Create it, and make a new request.")
		}
	}
	return nil
}

// read returns an object of this tenant, or nil if there is none.
func (e *evaluation) read(ctx context.Context, source v1alpha1.Source, name string) (*object, error) {
	read := e.readKubernetes
	if source.HTTP != nil {
		read = e.readRecord
	}
	found, owned, err := read(ctx, source, name)
	if err != nil || found == nil {
		return nil, err
	}
	if source.Tenant != "" {
		owner, err := found.scope.Eval(source.Tenant)
		if err != nil {
			return nil, failed(fmt.Sprintf("the tenant of %s %.253s", KindOf(source), name), err)
		}
		owned = owner == e.request.Namespace || owner == true
	} else if !owned {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("Nothing says which tenant owns %s %.253s.", KindOf(source), name),
			"Ask the platform team to add a `tenant` expression to the ActionDefinition.")
	}
	if !owned {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("%s %.253s does not belong to tenant %s.", KindOf(source), name, e.request.Namespace),
			"Name only this tenant's objects.")
	}
	return found, nil
}

func (e *evaluation) readKubernetes(ctx context.Context, source v1alpha1.Source, name string) (found *object, owned bool, err error) {
	if source.Kubernetes == nil {
		return nil, false, brokenDefinition(e.definition, errors.New("a target or fact has no source"))
	}
	kind := schema.FromAPIVersionAndKind(source.Kubernetes.APIVersion, source.Kubernetes.Kind)
	if problem := offLimits(kind); problem != "" {
		return nil, false, brokenDefinition(e.definition, errors.New(problem))
	}
	if name == "" || len(content.IsPathSegmentName(name)) > 0 {
		return nil, false, nil
	}
	stored, err := e.world.Object(ctx, kind, e.request.Namespace, name)
	if err != nil || stored == nil {
		return nil, false, err
	}
	return &object{
		value: stored.Object, scope: e.scope.With(expr.Target, stored.Object), uid: string(stored.GetUID()),
		place: binding.HashOf("object", kind.Group, kind.Kind, stored.GetNamespace(), name),
	}, stored.GetNamespace() == e.request.Namespace, nil
}

// offLimits keeps actions away from credentials, and from the gate's own records, whose webhooks trust the operator.
func offLimits(kind schema.GroupVersionKind) string {
	switch {
	case kind.Group == v1alpha1.Group:
		return "an action can't read or change ActionGate's own kinds"
	case kind.Group == "" && kind.Kind == "Secret":
		return "an action can't read or change Secrets"
	default:
		return ""
	}
}

func (e *evaluation) readRecord(ctx context.Context, source v1alpha1.Source, name string) (found *object, owned bool, err error) {
	scope := e.scope.With(expr.Target, map[string]any{"name": name}).Secretless()
	provider, err := e.provider(ctx, scope, source.HTTP.Provider, false)
	if err == nil {
		err = trustProvider(provider)
	}
	if err != nil {
		return nil, false, err
	}
	request, err := renderer{scope: scope}.http(provider, v1alpha1.HTTPRequest{Path: source.HTTP.Path}, "GET")
	if err != nil {
		return nil, false, failed("the path of "+KindOf(source), err)
	}
	interval := source.HTTP.PollInterval.Or(v1alpha1.DefaultPollInterval)
	if e.pollEvery == 0 || interval < e.pollEvery {
		e.pollEvery = interval
	}
	reply, err := e.world.Record(ctx, provider, request, interval)
	switch {
	case err != nil:
		return nil, false, fmt.Errorf("reading %s %.253s: %w", KindOf(source), name, err)
	case reply == nil || reply.Status == 404:
		return nil, false, nil
	case reply.Incomplete:
		return nil, false, fmt.Errorf("reading %s %.253s: the reply was cut off, or is past the limit of 1 MiB", KindOf(source), name)
	case reply.Status/100 != 2:
		return nil, false, fmt.Errorf("reading %s %.253s: Provider %s answered %d", KindOf(source), name, provider.Name, reply.Status)
	}
	response := reply.Value()
	value := map[string]any{"name": name, "headers": response["headers"], "body": response["body"]}
	// The headers can choose the account that a URL means.
	place := binding.HashOf("record", request.URL, fmt.Sprint(request.Headers))
	return &object{
		value: value, scope: e.scope.With(expr.Target, value).With(expr.Response, response), uid: place, place: place, provider: provider,
	}, servesOnly(provider.Spec.NamespaceSelector, e.request.Namespace), nil
}

// servesOnly reports whether a selector can match no other tenant, which only the namespace's name can promise.
func servesOnly(selector *metav1.LabelSelector, tenant string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil || selector == nil {
		return false
	}
	name, exact := parsed.RequiresExactMatch(namespaceNameLabel)
	return exact && name == tenant
}

const namespaceNameLabel = "kubernetes.io/metadata.name"
