package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

// Untouched reports whether no part is applied, or may be.
func Untouched(ledger *v1alpha1.Ledger) bool { return !Applied(ledger) && !inDoubt(ledger) }

func inDoubt(ledger *v1alpha1.Ledger) bool {
	return slices.ContainsFunc(ledger.Parts, func(p v1alpha1.Part) bool { return p.Result == v1alpha1.ResultUnknown })
}

// Close ends a ledger whose remaining parts may not be tried: in the given state if nothing was applied,
// and else PARTIAL. It does nothing while a part may have been applied.
func Close(ledger *v1alpha1.Ledger, state v1alpha1.State, now time.Time) {
	if ledger.Phase.Final() || inDoubt(ledger) {
		return
	}
	if Applied(ledger) {
		giveUp(ledger, cause(state))
		state = ending(ledger)
	}
	end(ledger, state, now)
}

// cause words an ending for a request of which something is, or may be, applied.
func cause(state v1alpha1.State) string {
	switch state.Reason {
	case v1alpha1.ReasonCancelled:
		return "The request was cancelled."
	case v1alpha1.ReasonDeleted:
		return "The request was deleted."
	case v1alpha1.ReasonExpired:
		return "The request has expired."
	}
	return strings.TrimPrefix(state.Message, status.NothingApplied)
}

// giveUp says on each part that remains why it is tried no more.
func giveUp(ledger *v1alpha1.Ledger, why string) {
	untried, next := v1alpha1.ResultNotApplied, "It was not tried."
	if Restored(ledger) {
		untried, next = v1alpha1.ResultUnknown, "The restored record may lack a try."
	}
	for i, part := range ledger.Parts {
		if part.Result != v1alpha1.ResultApplied && part.Result != v1alpha1.ResultRejected {
			setPart(ledger, i, cmp.Or(part.Result, untried), strings.TrimSpace(part.Message+" "+why))
			why = next
		}
	}
}

func end(ledger *v1alpha1.Ledger, state v1alpha1.State, now time.Time) {
	ledger.State, ledger.EndedAt = state, new(Micro(now))
	for i := range ledger.Parts {
		if ledger.Parts[i].Result == "" {
			ledger.Parts[i].Result = v1alpha1.ResultNotApplied
		}
	}
}

func ending(ledger *v1alpha1.Ledger) v1alpha1.State {
	first := ledger.Parts[0]
	isApplied := func(part v1alpha1.Part) bool { return part.Result == v1alpha1.ResultApplied }
	refused := slices.DeleteFunc(slices.Clone(ledger.Parts), isApplied)
	switch {
	case len(refused) == 0:
		message := cmp.Or(first.Message, "Applied: "+first.Name+".")
		if changes := ledger.Parts[1:]; len(changes) == 1 {
			message += " " + changes[0].Message
		} else if len(changes) > 1 {
			message += fmt.Sprintf(" The %d changes that follow were made.", len(changes))
		}
		return status.New(v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied, message, "")
	case first.Result == v1alpha1.ResultApplied:
		return partial(ledger, refused)
	}
	reason := v1alpha1.ReasonProviderRejected
	switch attempts := AttemptsOf(ledger, 0); {
	case len(attempts) == 0 || attempts[len(attempts)-1].Result != v1alpha1.ResultRejected:
		reason = v1alpha1.ReasonNotApplied
	case attempts[len(attempts)-1].Provider == nil:
		reason = v1alpha1.ReasonChangeRefused
	}
	return status.Fail(reason, first.Message).State
}

func partial(ledger *v1alpha1.Ledger, undone []v1alpha1.Part) v1alpha1.State {
	first, all := undone[0], len(ledger.Parts)
	missing := "but not " + first.Name
	if first.Result == v1alpha1.ResultUnknown {
		missing = "and it is not known whether " + first.Name + " was"
	}
	message := fmt.Sprintf("%d of %d parts were applied, %s: %s", all-len(undone), all, missing, first.Message)
	// An ending never changes, so this must still be true after a resolution.
	remedy := "Don't repeat the action. Unless they have since done so, " +
		"a person must finish what status.parts lists, then run `kubectl actiongate resolve` to free the targets."
	if Abandoned(ledger) != nil {
		remedy = "Don't repeat the action. A person has abandoned the rest, which status.parts lists."
	}
	return status.New(v1alpha1.PhasePartial, v1alpha1.ReasonPartlyApplied, message, remedy)
}
