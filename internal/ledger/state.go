package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/outcome"
)

// Restate works out the phase from the parts and attempts, and ends the ledger once every part has its result.
// obstacle says why nothing can be sent or looked up just now, if that is so.
func Restate(ledger *v1alpha1.Ledger, rules Rules, obstacle *v1alpha1.State, now time.Time) {
	if ledger.Phase.Final() {
		return
	}
	step := Next(ledger, rules, now)
	if step.Kind == Done {
		end(ledger, ending(ledger), now)
		return
	}
	part := ledger.Parts[step.Part]
	// Trying again is all that a repeatable part needs, for as long as that is possible.
	retrying := rules.Repeatable && !step.At.IsZero() && (obstacle == nil || !obstacle.Phase.Final())
	switch {
	case step.Kind == Await && (len(step.Unresolved) == 1 || retrying):
		ledger.State = dispatched(v1alpha1.ReasonSending, "Under way: "+part.Name+".")
	case step.Kind != Send && !retrying:
		ledger.State = unknown(ledger, step, obstacle)
	case obstacle != nil:
		ledger.State = outcome.New(v1alpha1.PhaseDispatched, obstacle.Reason, obstacle.Message, obstacle.Remedy)
	case part.Result == "":
		ledger.State = dispatched(v1alpha1.ReasonSending, "Under way: "+part.Name+".")
	default:
		ledger.State = dispatched(v1alpha1.ReasonRetrying, strings.TrimSpace(part.Message+" The gate will try again."))
	}
}

func dispatched(reason v1alpha1.Reason, message string) v1alpha1.State {
	return outcome.New(v1alpha1.PhaseDispatched, reason, message, "Wait. Don't make the request again under another name.")
}

// UnknownRemedy is what an agent must know about an unknown outcome.
const UnknownRemedy = "Don't repeat the action, and don't report it as done or as failed. " +
	"Wait for evidence; a person can check at the provider and run `kubectl actiongate resolve`."

func unknown(ledger *v1alpha1.Ledger, step Step, obstacle *v1alpha1.State) v1alpha1.State {
	reason, evidence := v1alpha1.ReasonNoEvidence, "Its sender never reported back."
	for _, attempt := range step.Unresolved {
		if attempt.Message != "" {
			evidence = attempt.Message
		}
		if attempt.Token == RestoredToken {
			reason = v1alpha1.ReasonRestored
		}
	}
	message := fmt.Sprintf("It is not known whether %s was applied. %s", ledger.Parts[step.Part].Name, evidence)
	if obstacle != nil {
		message += " The gate can't go on by itself: " + obstacle.Message
	}
	return outcome.New(v1alpha1.PhaseOutcomeUnknown, reason, message, UnknownRemedy)
}

func ending(ledger *v1alpha1.Ledger) v1alpha1.State {
	first := ledger.Parts[0]
	refused := slices.DeleteFunc(slices.Clone(ledger.Parts), func(part v1alpha1.Part) bool { return part.Result == v1alpha1.ResultApplied })
	switch {
	case len(refused) == 0:
		message := cmp.Or(first.Message, "Applied: "+first.Name+".")
		if changes := ledger.Parts[1:]; len(changes) == 1 {
			message += " " + changes[0].Message
		} else if len(changes) > 1 {
			message += fmt.Sprintf(" The %d changes that follow were made.", len(changes))
		}
		return outcome.New(v1alpha1.PhaseConfirmed, v1alpha1.ReasonApplied, message, "")
	case first.Result == v1alpha1.ResultApplied:
		return outcome.New(v1alpha1.PhasePartial, v1alpha1.ReasonPartlyApplied,
			fmt.Sprintf("%d of %d parts were applied, but not %s: %s", len(ledger.Parts)-len(refused), len(ledger.Parts), refused[0].Name, refused[0].Message),
			"Don't repeat the action. A person must finish what status.parts lists, then run `kubectl actiongate resolve` to free the targets.")
	}
	reason := v1alpha1.ReasonProviderRejected
	switch attempts := AttemptsOf(ledger, 0); {
	case len(attempts) == 0 || attempts[len(attempts)-1].Result != v1alpha1.ResultRejected:
		reason = v1alpha1.ReasonNotApplied
	case attempts[len(attempts)-1].Provider == nil:
		reason = v1alpha1.ReasonChangeRefused
	}
	return Failed(reason, first.Message)
}

// Failed is the ending of a request that was certainly not applied.
func Failed(reason v1alpha1.Reason, cause string) v1alpha1.State {
	return outcome.New(v1alpha1.PhaseFailed, reason, "Nothing was applied. "+cause, "Remove the cause, then make a new request under a new name.")
}
