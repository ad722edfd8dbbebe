package policy

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
)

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
