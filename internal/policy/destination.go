package policy

import (
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// checkDestinations refuses an effect whose recipient or path comes from a value that only looks like a secret.
// Nobody could see where it goes, and an agent can give any text that look.
func (e *evaluation) checkDestinations(plain v1alpha1.RenderedEffect) error {
	var undeclared []expr.Path
	for i, withheld := range e.arguments.withheld {
		if withheld.Cause != v1alpha1.WithheldBySchema {
			undeclared = append(undeclared, e.arguments.secretPaths[i])
		}
	}
	if len(undeclared) == 0 {
		return nil
	}
	hiding := *e
	hiding.scope = expr.NewScope(e.scope.Variables(), undeclared).Within(e.budget)
	shown, err := hiding.renderEffect(hiding.renderer(binding.KeyPlaceholder, true))
	if err != nil || slices.Equal(addressesOf(plain), addressesOf(shown)) {
		return err
	}
	return status.Deny(v1alpha1.ReasonInvalidEffect,
		fmt.Sprintf("A recipient or path of the effect comes from a value that is withheld as a possible secret, so nobody could see where it goes. "+
			"Withheld are: %.500s.", undeclared),
		"Use a value that doesn't look like a credential. If it is one, the platform team must mark the argument `format: password`.")
}

// addressesOf lists where an effect goes: its recipients, its paths, and the objects that it changes.
func addressesOf(effect v1alpha1.RenderedEffect) (addresses []string) {
	calls := []*v1alpha1.RenderedHTTP{effect.HTTP}
	for _, change := range effect.Changes {
		addresses, calls = append(addresses, change.Name), append(calls, change.HTTP)
	}
	for _, call := range calls {
		if call != nil {
			path, _, _ := strings.Cut(call.URL, "?")
			addresses = append(addresses, path)
		}
	}
	if mail := effect.SMTP; mail != nil {
		addresses = slices.Concat(addresses, []string{mail.From, mail.ReplyTo}, mail.To, mail.CC, mail.BCC)
	}
	return addresses
}
