package authority

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/binding"
	"actiongate.dev/actiongate/internal/view"
)

// maxStoredBytes keeps a record, with its JSON escapes, well inside what the API server stores.
const maxStoredBytes = 768 << 10

// render makes the view, from the same values that are hashed, and what follows from it.
func (e *evaluation) render(ctx context.Context) (err error) {
	switch effect := e.definition.Spec.Effect; {
	case effect.HTTP != nil:
		e.callProvider, err = e.provider(ctx, e.scope, effect.HTTP.Provider, false)
	case effect.SMTP != nil:
		e.callProvider, err = e.provider(ctx, e.scope, effect.SMTP.Provider, true)
	}
	if err != nil {
		return err
	}
	effect, err := e.shownEffect()
	if err != nil {
		return err
	}
	shown, err := e.newView(effect)
	if err != nil {
		return err
	}
	if err := e.compare(effect); err != nil {
		return err
	}
	e.view = shown
	return nil
}

func (e *evaluation) shownEffect() (v1alpha1.RenderedEffect, error) {
	effect, err := e.renderEffect(e.renderer(binding.KeyPlaceholder, false))
	if err != nil {
		return effect, err
	}
	canonical, err := binding.Canonical(effect)
	switch {
	case err != nil:
		return effect, invalidEffect(errors.New(scrub(err.Error(), e.arguments.secrets)))
	case len(canonical) > v1alpha1.MaxEffectBytes:
		return effect, tooLarge("The rendered effect is %d bytes; the limit is 256 KiB.", len(canonical))
	case len(e.arguments.withheld) == 0:
		return effect, nil
	}
	effect, err = e.renderEffect(e.renderer(binding.KeyPlaceholder, true))
	effect.WithheldMAC = e.vault.MAC(canonical)
	return effect, err
}

func (e *evaluation) newView(effect v1alpha1.RenderedEffect) (*v1alpha1.View, error) {
	summary, err := e.scope.Redacting().Text(e.definition.Spec.Summary)
	if err != nil {
		return nil, failed("the summary", err)
	}
	carried, err := view.Decode(e.request.Spec.Arguments)
	if err != nil {
		return nil, err
	}
	arguments, digests := view.Truncate(e.arguments.shown, func(name string) bool { return carried[name] != nil })
	shown := &v1alpha1.View{
		Summary: view.Inert(cmp.Or(strings.TrimSpace(summary), e.defaultSummary())), ArgumentDigests: digests,
		Withheld: e.arguments.withheld, Amendable: e.definition.Spec.Amendable, Effect: effect,
	}
	if shown.Arguments, err = rawObject(arguments); err != nil {
		return nil, err
	}
	stored, err := json.Marshal(shown)
	if err != nil {
		return nil, err
	}
	if len(stored) > maxStoredBytes || len(shown.Summary) > v1alpha1.MaxEffectBytes {
		return nil, tooLarge("The view is %d bytes once escaped; the limit is 768 KiB, and 256 KiB for its summary.", len(stored))
	}
	return shown, nil
}

func (e *evaluation) defaultSummary() string {
	switch len(e.targets) {
	case 0:
		return e.definition.Name
	case 1:
		return fmt.Sprintf("%s: %s %s", e.definition.Name, e.targets[0].Kind, e.targets[0].Name)
	default:
		return fmt.Sprintf("%s: %s %s and %d more", e.definition.Name, e.targets[0].Kind, e.targets[0].Name, len(e.targets)-1)
	}
}

// compare works out what this request has in common with others: its likeness and its holds.
func (e *evaluation) compare(shown v1alpha1.RenderedEffect) error {
	effect, err := binding.Hash(anonymous(shown))
	if err != nil {
		return invalidEffect(err)
	}
	arguments, err := binding.Hash(e.arguments.shown)
	if err != nil {
		return invalidArguments("%v", err)
	}
	e.likeness = v1alpha1.Likeness{Effect: effect, Arguments: binding.HashOf("arguments", e.definition.Name, arguments)}
	holdKey, err := e.scope.Redacting().Text(e.definition.Spec.Effect.HoldKey)
	if err != nil {
		return failed("the holdKey", err)
	}
	tenant := e.request.Namespace
	keyed := binding.HashOf("hold key", tenant, holdKey)
	switch {
	case holdKey != "":
		e.likeness.Place = keyed
		e.hold(keyed, fmt.Sprintf("the key %.200q", holdKey))
	case len(e.targets) == 0:
		e.likeness.Place = binding.HashOf("provider place", ptr.Deref(e.callProvider, v1alpha1.Provider{}).Name)
		e.hold(binding.HashOf("hold effect", tenant, effect), "the same effect")
	}
	for _, target := range e.targets {
		if ptr.Deref(target.role.Exclusive, true) {
			e.hold(target.place, target.Kind+" "+target.Name)
		}
	}
	slices.SortFunc(e.holds, func(a, b Hold) int { return cmp.Compare(a.Name, b.Name) })
	e.holds = slices.CompactFunc(e.holds, func(a, b Hold) bool { return a.Name == b.Name })
	return nil
}

func (e *evaluation) hold(place v1alpha1.Hash, what string) {
	if !e.repeatable() || len(e.definition.Spec.Effect.Changes) > 0 {
		e.holds = append(e.holds, Hold{Name: "hold-" + binding.Short(place, 40), What: what})
	}
}

func (e *evaluation) repeatable() bool {
	call := e.definition.Spec.Effect.HTTP
	return call != nil && ptr.Deref(call.Repeatable, e.definition.Spec.Impact == v1alpha1.ImpactRead)
}

// anonymous drops what tells equal effects apart: the name of the Provider, and the MAC of one request's secrets.
func anonymous(shown v1alpha1.RenderedEffect) *v1alpha1.RenderedEffect {
	effect := shown.DeepCopy()
	effect.WithheldMAC = ""
	if effect.HTTP != nil {
		effect.HTTP.Provider = ""
	}
	if effect.SMTP != nil {
		effect.SMTP.Provider = ""
	}
	return effect
}

// destinations is an effect less its prose: who and what it reaches.
func destinations(shown v1alpha1.RenderedEffect) *v1alpha1.RenderedEffect {
	effect := shown.DeepCopy()
	effect.WithheldMAC = ""
	calls := []*v1alpha1.RenderedHTTP{effect.HTTP}
	for i := range effect.Changes {
		effect.Changes[i].Body, calls = nil, append(calls, effect.Changes[i].HTTP)
	}
	for _, call := range calls {
		if call != nil {
			call.JSON, call.Form = nil, nil
			call.URL, _, _ = strings.Cut(call.URL, "?")
		}
	}
	if mail := effect.SMTP; mail != nil {
		mail.Subject, mail.Text, mail.HTML = "", "", ""
	}
	return effect
}
