package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

// LabelAllTenants is on the freezes in the operator's namespace, for clients that don't know which that is.
// Admission sets it, and refuses a new freeze that has it anywhere else.
const LabelAllTenants = "actiongate.dev/all-tenants"

// Frozen is how freezes hold a request back. The zero one doesn't.
type Frozen struct {
	Wait *status.Stop
	By   []v1alpha1.FreezeReference
	// FirstEnd is when the first of them ends by itself, if any does.
	FirstEnd time.Time
}

// FreezeMatches reports whether a freeze is about a requester's action, in the tenants that it covers.
func FreezeMatches(freeze *v1alpha1.ActionFreeze, requester, action string) bool {
	terms := freeze.Spec.Match
	return (len(terms.Requesters) == 0 || slices.Contains(terms.Requesters, requester)) &&
		(len(terms.Actions) == 0 || slices.Contains(terms.Actions, action))
}

// FreezeNarrows reports whether a change lets through anything that a freeze held back, or does so sooner.
func FreezeNarrows(was, now v1alpha1.ActionFreezeSpec) bool {
	narrows := func(was, now []string) bool {
		return len(now) > 0 && (len(was) == 0 || !sets.New(now...).HasAll(was...))
	}
	sooner := now.Until != nil && (was.Until == nil || now.Until.Before(was.Until))
	return sooner ||
		narrows(was.Match.Requesters, now.Match.Requesters) || narrows(was.Match.Actions, now.Match.Actions)
}

// FreezeScope says what a freeze covers, as in "send-quote by every requester in studio".
func FreezeScope(terms v1alpha1.FreezeMatch, where string) string {
	return fmt.Sprintf("%s by %s in %s", cmp.Or(strings.Join(terms.Actions, ", "), "every action"),
		cmp.Or(strings.Join(terms.Requesters, ", "), "every requester"), where)
}

// FrozenBy finds, among the freezes that cover a tenant, those that hold back a requester's action.
// A freeze needs no seal, since it can only make the gate stricter.
func FrozenBy(freezes []v1alpha1.ActionFreeze, requester, action string, now time.Time) (frozen Frozen) {
	holding := slices.DeleteFunc(slices.Clone(freezes), func(freeze v1alpha1.ActionFreeze) bool {
		return !freeze.InForce(now) || !FreezeMatches(&freeze, requester, action)
	})
	if len(holding) == 0 {
		return frozen
	}
	slices.SortFunc(holding, func(a, b v1alpha1.ActionFreeze) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	for _, freeze := range holding {
		frozen.By = WithFreezes(frozen.By, referenceTo(&freeze))
		until := freeze.Spec.Until
		if until != nil && (frozen.FirstEnd.IsZero() || until.Time.Before(frozen.FirstEnd)) {
			frozen.FirstEnd = until.Time
		}
	}
	frozen.Wait = status.Wait(v1alpha1.ReasonFrozen, describeFreeze(&holding[0], len(holding)-1),
		"Wait: the request goes on when the freeze is lifted, unless it expires first. "+
			"Don't ask again, or another way. Only a person can lift it.")
	return frozen
}

// WithFreezes adds freezes to those on a record, as far as there is room.
func WithFreezes(recorded []v1alpha1.FreezeReference, more ...v1alpha1.FreezeReference) []v1alpha1.FreezeReference {
	all := union(recorded, more)
	return all[:min(len(all), v1alpha1.MaxFreezesRecorded)]
}

func referenceTo(freeze *v1alpha1.ActionFreeze) v1alpha1.FreezeReference {
	reference := v1alpha1.FreezeReference{Namespace: freeze.Namespace, Name: freeze.Name}
	if stamp := freeze.Spec.Stamp; stamp != nil {
		reference.By = stamp.By.Username
	}
	return reference
}

func describeFreeze(freeze *v1alpha1.ActionFreeze, others int) string {
	message := "Frozen"
	if by := referenceTo(freeze).By; by != "" {
		message += " by " + by
	}
	if until := freeze.Spec.Until; until != nil {
		message += " until " + until.UTC().Format(time.RFC3339)
	}
	message += fmt.Sprintf(" (ActionFreeze %s/%s", freeze.Namespace, freeze.Name)
	if others > 0 {
		message += fmt.Sprintf(", and %d more", others)
	}
	return strings.TrimSpace(message + "). " + freeze.Spec.Message)
}

func (e *evaluation) applyFreezes(ctx context.Context) error {
	freezes, err := e.world.Freezes(ctx, e.request.Namespace)
	e.frozen = FrozenBy(freezes, e.request.Spec.Principal.Username, e.request.Spec.Action, e.now)
	return err
}
