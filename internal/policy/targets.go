package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// object is a target or fact as it was read. Of its BoundTarget, only the UID is set.
type object struct {
	effect.Target
	// scope has it as `target`, and an outside record's reply as `response`.
	scope expr.Scope
	// owned is true where the object's namespace, or its Provider's selector, shows that it is this tenant's.
	owned bool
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
	found, err := e.read(ctx, role.Source, reference.Name)
	if err != nil {
		return effect.Target{}, err
	}
	if found == nil {
		return effect.Target{}, status.Conflict(v1alpha1.ReasonTargetMissing,
			fmt.Sprintf("%s %s does not exist.", kind, reference.Name),
			"Check the name, and make a new request for a target that exists.")
	}
	version, err := effect.VersionOf(found.scope, role.Version, found.Value)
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

func (e *evaluation) readFacts(ctx context.Context) error {
	values := map[string]any{}
	e.scope = e.scope.With(expr.Facts, values)
	for _, role := range e.definition.Spec.Facts {
		name, err := e.scope.Secretless().Text(role.Name)
		if err != nil {
			return deny.Failed("the name of fact "+role.Role, err)
		}
		found, err := e.read(ctx, role.Source, name)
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

// read returns an object of this tenant, or nil if there is none.
func (e *evaluation) read(ctx context.Context, source v1alpha1.Source, name string) (*object, error) {
	read := e.readKubernetes
	if effect.RecordOf(source) != nil {
		read = e.readRecord
	}
	found, err := read(ctx, source, name)
	if err != nil || found == nil {
		return nil, err
	}
	described := fmt.Sprintf("%s %.253s", effect.ObjectKind(source), name)
	if source.Tenant != "" {
		owner, err := found.scope.Eval(source.Tenant)
		if err != nil {
			return nil, deny.Failed("the tenant of "+described, err)
		}
		found.owned = owner == e.request.Namespace || owner == true
	} else if !found.owned {
		return nil, status.Deny(v1alpha1.ReasonWrongTenant,
			fmt.Sprintf("Nothing says which tenant owns %s.", described),
			"Ask the platform team to add a `tenant` expression to the ActionDefinition.")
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

func (e *evaluation) readRecord(ctx context.Context, source v1alpha1.Source, name string) (*object, error) {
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
	if seen == nil {
		return nil, nil
	}
	seen.Fields["name"] = name
	found := &object{scope: e.scope.With(expr.Target, seen.Fields).With(expr.Response, seen.Response)}
	found.Value, found.UID, found.Place = seen.Fields, query.Place, query.Place
	found.Provider, found.Query = provider, &query
	found.owned = servesOnly(provider.Spec.NamespaceSelector, e.request.Namespace)
	return found, nil
}

// servesOnly reports whether a selector can match no other tenant, which only the namespace's name can promise.
func servesOnly(selector *metav1.LabelSelector, tenant string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil || selector == nil {
		return false
	}
	name, exact := parsed.RequiresExactMatch(corev1.LabelMetadataName)
	return exact && name == tenant
}

// assignTargets gives each of a request's targets its role, and checks their kinds and numbers.
func assignTargets(
	definition *v1alpha1.ActionDefinition, request *v1alpha1.ActionRequest,
) (map[string][]v1alpha1.TargetReference, error) {
	roles := definition.Spec.Targets
	if count := len(request.Spec.Targets); count > v1alpha1.MaxTargets {
		return nil, deny.TooLarge("The request has %d targets; the limit is %d.", count, v1alpha1.MaxTargets)
	}
	assigned := map[string][]v1alpha1.TargetReference{}
	for i, target := range request.Spec.Targets {
		if target.Namespace != "" && target.Namespace != request.Namespace {
			return nil, status.Deny(v1alpha1.ReasonWrongTenant,
				fmt.Sprintf("targets[%d] is in namespace %.63q, and the request is in %q.",
					i, target.Namespace, request.Namespace),
				"Name only this tenant's objects.")
		}
		fitting := slices.DeleteFunc(slices.Clone(roles), func(role v1alpha1.TargetRole) bool {
			return target.Role != "" && target.Role != role.Role ||
				target.Kind != "" && target.Kind != effect.ObjectKind(role.Source)
		})
		switch {
		case len(fitting) == 0:
			return nil, invalidTarget(roles,
				"targets[%d], with role %.63q and kind %.63q, fits none of the action's roles.",
				i, target.Role, target.Kind)
		case len(fitting) > 1:
			return nil, invalidTarget(roles, "targets[%d] fits several roles, so it must name one.", i)
		case target.Name == "" || fitting[0].Kubernetes != nil && len(content.IsPathSegmentName(target.Name)) > 0:
			return nil, invalidTarget(roles,
				"targets[%d] has the name %.253q, which no object can have.", i, target.Name)
		}
		role := fitting[0].Role
		sameName := func(other v1alpha1.TargetReference) bool { return other.Name == target.Name }
		if slices.ContainsFunc(assigned[role], sameName) {
			return nil, invalidTarget(roles, "targets[%d] names %.253q a second time.", i, target.Name)
		}
		assigned[role] = append(assigned[role], target)
	}
	for _, role := range roles {
		if count := len(assigned[role.Role]); count == 0 || count > 1 && !role.Many {
			return nil, invalidTarget(roles, "The request has %d targets in the role %s.", count, role.Role)
		}
	}
	return assigned, nil
}

func invalidTarget(roles []v1alpha1.TargetRole, format string, args ...any) *status.Stop {
	var wanted []string
	for _, role := range roles {
		number := "one"
		if role.Many {
			number = "one or more"
		}
		wanted = append(wanted, fmt.Sprintf("%s %s in the role %s", number, effect.ObjectKind(role.Source), role.Role))
	}
	return status.Deny(v1alpha1.ReasonInvalidTarget, fmt.Sprintf(format, args...),
		"Name "+cmp.Or(strings.Join(wanted, " and "), "no target")+".")
}
