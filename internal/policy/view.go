package policy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/safetext"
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
		return effect, invalidEffect(errors.New(effects.Scrub(err.Error(), e.arguments.secrets)))
	case len(canonical) > v1alpha1.MaxEffectBytes:
		return effect, effects.TooLarge("The rendered effect is %d bytes; the limit is 256 KiB.", len(canonical))
	case len(e.arguments.withheld) == 0:
		return effect, nil
	}
	if err := e.checkDestinations(effect); err != nil {
		return effect, err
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
	carried, err := redact.Decode(e.request.Spec.Arguments)
	if err != nil {
		return nil, err
	}
	arguments, digests := redact.Truncate(e.arguments.shown, func(name string) bool { return carried[name] != nil })
	shown := &v1alpha1.View{
		Summary: safetext.Inert(cmp.Or(strings.TrimSpace(summary), e.defaultSummary())), ArgumentDigests: digests,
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
		return nil, effects.TooLarge("The view is %d bytes once escaped; the limit is 768 KiB, and 256 KiB for its summary.", len(stored))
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
