package policy

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// maxStoredBytes keeps a record, with its JSON escapes, well inside what the API server stores.
const maxStoredBytes = 768 << 10

func (e *evaluation) effectInput() effect.Input {
	return effect.Input{
		Definition: e.definition, Tenant: e.request.Namespace, Scope: e.scope,
		Targets: e.targets, Provider: e.callProvider,
	}
}

// render makes the view, from the same values that are hashed, and then the likeness and the holds.
func (e *evaluation) render(ctx context.Context) (err error) {
	if call, makesCall := effect.CallOf(e.definition.Spec); makesCall {
		if e.callProvider, err = e.provider(ctx, e.scope, call); err != nil {
			return err
		}
	}
	shown, err := e.shownEffect()
	if err != nil {
		return err
	}
	view, err := e.newView(shown)
	if err != nil {
		return err
	}
	if err := e.findLikenessAndHolds(shown); err != nil {
		return err
	}
	e.view = view
	return nil
}

// shownEffect renders the effect as people see it. If that withholds anything, it has a MAC of the whole.
func (e *evaluation) shownEffect() (v1alpha1.RenderedEffect, error) {
	plain, err := e.effectInput().Render()
	if err != nil {
		return plain, err
	}
	canonical, err := binding.Canonical(plain)
	switch {
	case err != nil:
		return plain, deny.InvalidEffect("%s", effect.Scrub(err.Error(), e.arguments.Secrets))
	case len(canonical) > v1alpha1.MaxEffectBytes:
		return plain, deny.TooLarge("The rendered effect is %d bytes; the limit is 256 KiB.", len(canonical))
	case len(e.arguments.Withheld) == 0:
		return plain, nil
	}
	if err := e.checkDestinations(plain); err != nil {
		return plain, err
	}
	shown, err := e.effectInput().RenderRedacted()
	shown.WithheldMAC = e.vault.MAC(canonical)
	return shown, err
}

// checkDestinations refuses an effect whose recipient or path comes from a value that only looks like a secret.
// Nobody could see where it goes, and an agent can make any text look like one.
func (e *evaluation) checkDestinations(plain v1alpha1.RenderedEffect) error {
	var undeclared []expr.Path
	for i, withheld := range e.arguments.Withheld {
		if withheld.Cause != v1alpha1.WithheldBySchema {
			undeclared = append(undeclared, e.arguments.SecretPaths[i])
		}
	}
	if len(undeclared) == 0 {
		return nil
	}
	input := e.effectInput()
	input.Scope = expr.NewScope(e.scope.Variables(), undeclared).Within(e.budget)
	shown, err := input.RenderRedacted()
	if err != nil || effect.SameWithout(plain, shown, effect.Content, effect.Headers) {
		return err
	}
	return status.Deny(v1alpha1.ReasonInvalidEffect,
		fmt.Sprintf("A recipient or path of the effect comes from a value that is withheld as a possible secret, "+
			"so nobody could see where it goes. Withheld are: %.500s.", undeclared),
		"Use a value that doesn't look like a credential. "+
			"If it is one, the platform team must mark the argument `format: password`.")
}

func (e *evaluation) newView(rendered v1alpha1.RenderedEffect) (*v1alpha1.View, error) {
	summary, err := e.scope.Redacting().Text(e.definition.Spec.Summary)
	if err != nil {
		return nil, deny.Failed("the summary", err)
	}
	carried, err := redact.Decode(e.request.Spec.Arguments)
	if err != nil {
		return nil, err
	}
	truncated, digests := redact.Truncate(e.arguments.Shown, func(name string) bool { return carried[name] != nil })
	shown := &v1alpha1.View{
		Summary: safetext.Inert(cmp.Or(strings.TrimSpace(summary), e.defaultSummary())), ArgumentDigests: digests,
		Withheld: e.arguments.Withheld, Amendable: e.definition.Spec.Amendable, Effect: rendered,
	}
	if shown.Arguments, err = arguments.Encode(truncated); err != nil {
		return nil, err
	}
	stored, err := json.Marshal(shown)
	if err != nil {
		return nil, err
	}
	if len(stored) > maxStoredBytes || len(shown.Summary) > v1alpha1.MaxEffectBytes {
		return nil, deny.TooLarge(
			"The view is %d bytes once escaped; the limit is 768 KiB, and 256 KiB for its summary.", len(stored))
	}
	return shown, nil
}

func (e *evaluation) defaultSummary() string {
	summary := e.definition.Name
	if len(e.targets) > 0 {
		summary += ": " + e.targets[0].Kind + " " + e.targets[0].Name
	}
	if len(e.targets) > 1 {
		summary += fmt.Sprintf(" and %d more", len(e.targets)-1)
	}
	return summary
}

// findLikenessAndHolds works out the hashes by which other requests are compared with this one, and what it must hold.
func (e *evaluation) findLikenessAndHolds(shown v1alpha1.RenderedEffect) error {
	effectHash, err := binding.Hash(effect.Without(shown, effect.ProviderName))
	if err != nil {
		return deny.InvalidEffect("%v", err)
	}
	argumentHash, err := binding.Hash(e.arguments.Shown)
	if err != nil {
		return deny.InvalidArguments("%v", err)
	}
	e.likeness = v1alpha1.Likeness{
		Effect: effectHash, Arguments: binding.HashOf("arguments", e.definition.Name, argumentHash),
	}
	holdKey, err := e.scope.Redacting().Text(e.definition.Spec.Effect.HoldKey)
	if err != nil {
		return deny.Failed("the holdKey", err)
	}
	keyed := binding.HashOf("hold key", e.request.Namespace, holdKey)
	switch {
	case holdKey != "":
		e.likeness.Place = keyed
		e.hold(keyed, fmt.Sprintf("the key %.200q", holdKey))
	case len(e.targets) == 0:
		e.likeness.Place = binding.HashOf("provider place", ptr.Deref(e.callProvider, v1alpha1.Provider{}).Name)
	}
	for _, target := range e.targets {
		if ptr.Deref(target.Spec.Exclusive, true) {
			e.hold(target.Place, target.Kind+" "+target.Name)
		}
	}
	slices.SortFunc(e.holds, func(a, b Hold) int { return cmp.Compare(a.Name, b.Name) })
	e.holds = slices.CompactFunc(e.holds, func(a, b Hold) bool { return a.Name == b.Name })
	return nil
}

func (e *evaluation) hold(place v1alpha1.Hash, what string) {
	if !effect.Harmless(e.definition.Spec) {
		e.holds = append(e.holds, Hold{Name: holdName(place), What: what})
	}
}

func holdName(place v1alpha1.Hash) string { return "hold-" + binding.Short(place, 40) }
