package policy

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/match"
	"actiongate.dev/actiongate/internal/status"
)

// object is a target or fact as it was read. Of its BoundTarget, only the UID is set.
type object struct {
	effect.Target
	// scope has it as `target`, and an outside record's reply as `response`.
	scope expr.Scope
	// owned is true where the object's namespace, or its Provider's selector, shows that it is this tenant's.
	owned bool
	// absent is true of a record that does not exist, and so has only its name.
	absent bool
}

func (e *evaluation) readTargets(ctx context.Context) error {
	assigned, err := assignTargets(e.definition, e.request)
	if err == nil {
		err = assigned.name(e.scope, e.definition.Spec.Targets)
	}
	if err != nil {
		return err
	}
	e.assigned = assigned
	values := map[string]any{}
	for _, role := range e.definition.Spec.Targets {
		var items []any
		for _, reference := range assigned[role.Role] {
			target, err := e.bindTarget(ctx, role, reference)
			if err != nil {
				return err
			}
			e.targets, items = append(e.targets, target), append(items, target.Value)
		}
		values[role.Role] = items
		if !role.Many {
			values[role.Role] = items[0]
		}
	}
	e.scope = e.scope.With(expr.Targets, values)
	return nil
}

func (e *evaluation) bindTarget(
	ctx context.Context, role v1alpha1.TargetRole, reference v1alpha1.TargetReference,
) (effect.Target, error) {
	kind := effect.ObjectKind(role.Source)
	found, err := e.read(ctx, role.Source, reference.Name, &role)
	if err != nil {
		return effect.Target{}, err
	}
	if found == nil {
		return effect.Target{}, status.Conflict(v1alpha1.ReasonTargetMissing,
			fmt.Sprintf("%s %s does not exist.", kind, reference.Name),
			"Check the name, and make a new request for a target that exists.")
	}
	version, err := found.version(role)
	if err != nil {
		return effect.Target{}, deny.Failed("the version of target "+role.Role, err)
	}
	if reference.Version != "" && reference.Version != version {
		return effect.Target{}, status.Conflict(v1alpha1.ReasonVersionOutdated,
			fmt.Sprintf("%s %s changed from version %s to %s.", kind, reference.Name, reference.Version, version),
			"Read the target again, and make a new request if the action still makes sense.")
	}
	if found.Provider != nil {
		found.Value["version"] = version
	}
	found.Spec, found.Role, found.Kind, found.Name, found.Version = role, role.Role, kind, reference.Name, version
	return found.Target, nil
}

func (o *object) version(role v1alpha1.TargetRole) (string, error) {
	if o.absent {
		return effect.AbsentVersion, nil
	}
	version, err := effect.TargetVersion(o.scope, role, o.Value)
	if role.Optional && version == effect.AbsentVersion {
		// Or a file that appears with this very word in it would leave an approval valid.
		version = binding.Short(binding.HashOf("version", version), 32)
	}
	return version, err
}

func (e *evaluation) readFacts(ctx context.Context) error {
	values := map[string]any{}
	e.scope = e.scope.With(expr.Facts, values)
	for _, role := range e.definition.Spec.Facts {
		name, err := e.scope.Secretless().Text(role.Name)
		if err != nil {
			return deny.Failed("the name of fact "+role.Role, err)
		}
		found, err := e.read(ctx, role.Source, name, nil)
		switch {
		case err != nil:
			return err
		case found != nil:
			values[role.Role] = found.Value
		case !role.Optional:
			return status.Conflict(v1alpha1.ReasonFactMissing,
				fmt.Sprintf("The fact %s is missing: %s %.253s does not exist.",
					role.Role, effect.ObjectKind(role.Source), name),
				"Create it, and make a new request.")
		}
	}
	return nil
}

// read returns an object of this tenant. If there is none it returns nil or, for an optional target, an absent record.
// A fact has no role.
func (e *evaluation) read(
	ctx context.Context, source v1alpha1.Source, name string, role *v1alpha1.TargetRole,
) (found *object, err error) {
	if effect.RecordOf(source) != nil {
		found, err = e.readRecord(ctx, source, name, role != nil)
	} else {
		found, err = e.readKubernetes(ctx, source, name)
	}
	keepAbsent := role != nil && role.Optional
	if err != nil || found == nil || found.absent && !keepAbsent {
		return nil, err
	}
	described := fmt.Sprintf("%s %.253s", effect.ObjectKind(source), name)
	if source.Tenant != "" {
		owner, err := found.scope.Eval(source.Tenant)
		if err != nil && found.absent {
			return nil, status.Deny(v1alpha1.ReasonWrongTenant,
				fmt.Sprintf("%s does not exist, and its name alone doesn't say which tenant may use it.", described),
				"Name one that exists, or ask the platform team for a `tenant` expression that reads target.name.")
		}
		if err != nil {
			return nil, deny.Failed("the tenant of "+described, err)
		}
		found.owned = owner == e.request.Namespace || owner == true
	} else if !found.owned {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("Nothing says which tenant owns %s.", described),
			"Ask the platform team to add a `tenant` expression to the ActionDefinition, "+
				"or to limit its Provider to this tenant.")
	}
	if !found.owned {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("%s does not belong to tenant %s.", described, e.request.Namespace),
			"Name only this tenant's objects.")
	}
	return found, nil
}

func (e *evaluation) readKubernetes(ctx context.Context, source v1alpha1.Source, name string) (*object, error) {
	if source.Kubernetes == nil {
		return nil, deny.BrokenDefinition(e.definition, "a target or fact has no source")
	}
	kind := schema.FromAPIVersionAndKind(source.Kubernetes.APIVersion, source.Kubernetes.Kind)
	if problem := effect.OffLimits(kind); problem != "" {
		return nil, deny.BrokenDefinition(e.definition, problem)
	}
	if name == "" || len(content.IsPathSegmentName(name)) > 0 {
		return nil, nil
	}
	stored, err := e.world.Object(ctx, kind, e.request.Namespace, name)
	if err != nil || stored == nil {
		return nil, err
	}
	found := &object{scope: e.scope.With(expr.Target, stored.Object)}
	found.Value, found.UID = stored.Object, string(stored.GetUID())
	found.Place = binding.HashOf("object", kind.Group, kind.Kind, stored.GetNamespace(), name)
	found.owned = stored.GetNamespace() == e.request.Namespace
	return found, nil
}

func (e *evaluation) readRecord(
	ctx context.Context, source v1alpha1.Source, name string, isTarget bool,
) (*object, error) {
	record, kind := effect.RecordOf(source), effect.ObjectKind(source)
	scope := e.scope.With(expr.Target, map[string]any{"name": name}).Secretless()
	provider, err := e.provider(ctx, scope, record.Call)
	if err == nil {
		err = requireSafe("Provider", provider)
	}
	if err != nil {
		return nil, err
	}
	query, err := record.Query(scope, provider, name)
	if err != nil {
		return nil, deny.Failed("the read of "+kind, err)
	}
	query.OfTarget, query.WillBeLocked = isTarget, isTarget && effect.LocksRows(e.definition.Spec, source)
	if e.pollEvery == 0 || record.PollInterval() < e.pollEvery {
		e.pollEvery = record.PollInterval()
	}
	reply, err := e.world.Record(ctx, provider, query)
	var seen *effect.Found
	if err == nil {
		seen, err = record.Found(scope, provider.Name, reply)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s %.253s: %w", kind, name, err)
	}
	absent := seen == nil
	if absent {
		seen = &effect.Found{Fields: map[string]any{}, Response: map[string]any{}}
	}
	seen.Fields["name"] = name
	found := &object{scope: e.scope.With(expr.Target, seen.Fields).With(expr.Response, seen.Response)}
	found.Value, found.UID, found.Place = seen.Fields, query.Place, query.Place
	found.Provider, found.Query, found.absent = provider, &query, absent
	found.owned = match.OnlyTenant(provider.Spec.NamespaceSelector) == e.request.Namespace
	return found, nil
}
