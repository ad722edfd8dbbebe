package policy

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// TwinKeyOf is what an Operation's twins know it by, or nil if it can have none.
func TwinKeyOf(operation *v1alpha1.Operation) *v1alpha1.TwinKey {
	spec := operation.Spec
	switch {
	case spec.Dispatch == nil:
		return nil
	case spec.Dispatch.Twin != nil || len(spec.Dispatch.Holds) == 0 || spec.Likeness == nil || spec.Subject == nil:
		return spec.Dispatch.Twin
	default:
		// An Operation that was stored without a key still records its effect and targets.
		hold := twinHold(operation.Namespace, spec.Likeness.Effect, spec.Subject.Targets)
		return &v1alpha1.TwinKey{Hold: hold, RepeatWindow: v1alpha1.DefaultRepeatWindow}
	}
}

// ShownTwinHold is the hold that TwinKeyOf would give this request's Operation, had that been stored without a key.
// It goes by the effect as it is shown, so it can't tell withheld values or accounts apart.
func (v Verdict) ShownTwinHold() string {
	return twinHold(v.Subject.Tenant, v.Likeness.Effect, v.Subject.Targets)
}

func twinHold(tenant string, effect v1alpha1.Hash, targets []v1alpha1.BoundTarget) string {
	return holdName(binding.HashOf("hold effect", append([]string{tenant, effect}, targetNames(targets)...)...))
}

func targetNames(targets []v1alpha1.BoundTarget) (names []string) {
	for _, target := range targets {
		names = append(names, target.Kind+"/"+target.Name)
	}
	slices.Sort(names)
	return names
}

// twinKey has no Hold where the evaluation stopped before the effect was rendered, and is nil before the arguments were read.
func (e *evaluation) twinKey() (*v1alpha1.TwinKey, error) {
	if e.arguments.plain == nil {
		return nil, nil
	}
	key := &v1alpha1.TwinKey{RepeatWindow: e.repeatWindow()}
	names := map[string][]string{}
	// Targets that fit no role have stopped the evaluation already.
	assigned, _ := assignTargets(e.definition, e.request)
	for role, references := range assigned {
		for _, reference := range references {
			names[role] = append(names[role], reference.Name)
		}
		slices.Sort(names[role])
	}
	input := []any{e.request.Namespace, e.definition.Name, names, e.arguments.plain}
	var err error
	if key.Input, err = e.comparable(input, len(e.arguments.withheld) > 0); err != nil || e.view == nil {
		return key, err
	}
	effect, err := e.effectForTwins()
	if e.callProvider != nil {
		// Two credentials for one URL are two accounts.
		effect = binding.HashOf("effect at account", effect, effects.Identity(e.callProvider).Hash)
	}
	key.Hold = twinHold(e.request.Namespace, effect, e.boundTargets())
	return key, err
}

// repeatWindow is zero for an effect whose repetition adds nothing, or sets again what it set before.
func (e *evaluation) repeatWindow() v1alpha1.Duration {
	effect := e.definition.Spec.Effect
	creates := slices.ContainsFunc(effect.Changes, func(change v1alpha1.Change) bool { return change.Create != nil })
	if creates || effect.SMTP != nil || effect.HTTP != nil && !e.repeatable() {
		return cmp.Or(effect.RepeatWindow, v1alpha1.DefaultRepeatWindow)
	}
	return "0s"
}

// comparable hashes a value for comparison across the tenant's requests. With a secret in it the hash is keyed.
func (e *evaluation) comparable(value any, secret bool) (v1alpha1.Hash, error) {
	canonical, err := binding.Canonical(value)
	if secret {
		canonical = e.vault.TenantMAC(canonical)
	}
	return binding.HashBytes(canonical), err
}

// effectForTwins hashes the effect, less the targets' versions and the order of its recipients and changes.
func (e *evaluation) effectForTwins() (v1alpha1.Hash, error) {
	effect, secret := e.view.Effect, false
	if len(e.arguments.withheld) > 0 {
		plain, err := e.renderEffect(e.renderer(binding.KeyPlaceholder, false))
		if err != nil {
			return "", err
		}
		effect, secret = plain, !reflect.DeepEqual(anonymous(plain), anonymous(effect))
	}
	if len(e.targets) > 0 {
		// An effect that needs the real versions to render is compared with them.
		blanked := e.withoutVersions()
		if rendered, err := blanked.renderEffect(blanked.renderer(binding.KeyPlaceholder, false)); err == nil {
			effect = rendered
		}
	}
	ordered := anonymous(effect)
	if mail := ordered.SMTP; mail != nil {
		slices.Sort(mail.To)
		slices.Sort(mail.CC)
		slices.Sort(mail.BCC)
	}
	slices.SortStableFunc(ordered.Changes, func(a, b v1alpha1.RenderedChange) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return e.comparable(ordered, secret)
}

// withoutVersions is the evaluation with each target's version at zero, since an effect may quote it, as If-Match does.
func (e *evaluation) withoutVersions() *evaluation {
	blanked, values := *e, map[string]any{}
	blanked.targets = slices.Clone(e.targets)
	// A list of targets is put in order, as the same ones in another order are the same request.
	slices.SortStableFunc(blanked.targets, func(a, b boundTarget) int { return cmp.Compare(a.Name, b.Name) })
	for i := range blanked.targets {
		target := &blanked.targets[i]
		for _, path := range versionPaths(target.role) {
			target.value = zeroed(target.value, path)
		}
		if items, _ := values[target.Role].([]any); target.role.Many {
			values[target.Role] = append(items, target.value)
		} else {
			values[target.Role] = target.value
		}
	}
	// Steps of its own, so that this rendering doesn't count against the request's cost limit.
	blanked.scope = expr.NewScope(e.scope.Variables(), e.arguments.secretPaths).
		Within(e.budget.Fork()).With(expr.Targets, values)
	return &blanked
}

// versionField tells a counter from a business value, such as a balance, that a definition also uses as the version.
var versionField = regexp.MustCompile(`(?i)version|revision|^_?rev$|etag|generation|updated|modified`)

func versionPaths(role v1alpha1.TargetRole) []expr.Path {
	paths := []expr.Path{{"metadata", "generation"}, {"metadata", "resourceVersion"}}
	if role.HTTP != nil {
		paths = []expr.Path{{"version"}, {"headers", "etag"}, {"headers", "last-modified"}}
	}
	if role.Version == "" {
		return paths
	}
	if expression, err := expr.Compile(role.Version); err == nil {
		for _, read := range expression.Reads {
			if len(read.Path) > 1 && versionField.MatchString(read.Path[len(read.Path)-1]) {
				paths = append(paths, read.Path[1:])
			}
		}
	}
	return paths
}

// zeroed returns an object with the text or number at a path replaced. It copies only the objects on the way there.
func zeroed(object map[string]any, path expr.Path) map[string]any {
	var zero any
	switch value := object[path[0]].(type) {
	case string:
		zero = "0"
	case int64:
		zero = int64(0)
	case map[string]any:
		if len(path) == 1 {
			return object
		}
		zero = zeroed(value, path[1:])
	default:
		return object
	}
	object = maps.Clone(object)
	object[path[0]] = zero
	return object
}
