package policy

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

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
	keyed := binding.HashOf("hold key", e.request.Namespace, holdKey)
	switch {
	case holdKey != "":
		e.likeness.Place = keyed
		e.hold(keyed, fmt.Sprintf("the key %.200q", holdKey))
	case len(e.targets) == 0:
		e.likeness.Place = binding.HashOf("provider place", ptr.Deref(e.callProvider, v1alpha1.Provider{}).Name)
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
	if !e.harmless() {
		e.holds = append(e.holds, Hold{Name: holdName(place), What: what})
	}
}

func holdName(place v1alpha1.Hash) string { return "hold-" + binding.Short(place, 40) }

// harmless reports whether the whole effect is one call that may be made twice.
func (e *evaluation) harmless() bool {
	return e.repeatable() && len(e.definition.Spec.Effect.Changes) == 0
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
