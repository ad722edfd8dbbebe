package webhook

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

// stampResolution admits a person's finding on an Operation.
func (w *Webhooks) stampResolution(ctx context.Context, write *operationWrite) error {
	old, resolution := write.old, write.object.Spec.Resolution
	if err := w.checkPerson(ctx, write, v1alpha1.VerbResolve, "resolve"); err != nil {
		return err
	}
	if err := checkFinding(resolution); err != nil {
		return err
	}
	phase := old.Status.Phase
	ended := phase.Final() && phase != v1alpha1.PhasePartial
	if ended || w.mustKeepResolution(ctx, old) {
		return status.Conflict(v1alpha1.ReasonTooLate,
			fmt.Sprintf("Operation %s is %s, and has ended or been resolved already.", old.Name, phase),
			"Read the Operation again.")
	}
	if err := checkResolution(old, resolution, time.Now()); err != nil {
		return err
	}
	if err := checkAttempt(&old.Status.Ledger, resolution); err != nil {
		return err
	}
	resolution.Attempt = old.Status.AttemptCount
	resolution.Stamp = &v1alpha1.Stamp{By: access.Principal(write.UserInfo)}
	return w.sealStamp(ctx, resolution.Stamp, seal.Resolution(old, *resolution))
}

// sameFinding reports whether a write only repeats the stored resolution.
func sameFinding(written, stored *v1alpha1.Resolution) bool {
	return written.Outcome == stored.Outcome && written.Evidence == stored.Evidence &&
		written.Retry == stored.Retry && written.Abandon == stored.Abandon &&
		(written.Attempt == 0 || written.Attempt == stored.Attempt)
}

// mustKeepResolution reports whether the stored resolution is final, or has yet to be copied to the ledger.
// One whose seal the operator can't verify may be replaced, or the Operation could never be resolved.
func (w *Webhooks) mustKeepResolution(ctx context.Context, operation *v1alpha1.Operation) bool {
	stored := operation.Spec.Resolution
	if stored == nil || stored.Stamp == nil {
		return false
	}
	_, err := w.Keys.Verify(ctx, seal.Resolution(operation, *stored), &stored.Stamp.Seal)
	switch book := &operation.Status.Ledger; {
	case errors.Is(err, seal.ErrInvalid):
		return false
	case book.Phase.Final() || ledger.Abandoned(book) != nil:
		return true
	default:
		return !status.IsKeyUnavailable(err) && ledger.FindingOf(book, stored) == nil
	}
}

// checkPerson refuses all but a person who holds a verb on the action, and is not the requester.
func (w *Webhooks) checkPerson(ctx context.Context, write *operationWrite, verb, deed string) error {
	origin, caller := write.old.Spec.Origin, write.UserInfo
	remedy := "Ask another person who holds `" + verb + "`."
	if !w.Access.Human(caller) {
		return status.Deny(v1alpha1.ReasonNotAPerson,
			fmt.Sprintf("%s is not a person: agents and system users can't %s a request.", caller.Username, deed),
			remedy)
	}
	if same, why := w.Access.SamePerson(caller, access.User(origin.Principal)); same {
		return status.Deny(v1alpha1.ReasonOwnRequest,
			strings.TrimSpace(origin.Principal.Username+" made the request, so can't "+deed+" it. "+why), remedy)
	}
	allowed, err := w.Access.Can(ctx, caller, verb, write.Namespace, origin.Action)
	if err != nil || allowed {
		return err
	}
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("%s may not %s %s in %s.", caller.Username, deed, origin.Action, write.Namespace), remedy)
}

// checkFinding refuses a resolution that makes no sense for any Operation.
func checkFinding(resolution *v1alpha1.Resolution) error {
	switch {
	case strings.TrimSpace(resolution.Evidence) == "":
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"A resolution needs evidence.", "Say what you checked, and what you found.")
	case resolution.Outcome == "" && !resolution.Abandon:
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"A resolution needs an outcome, or abandon.", "Set outcome to Applied or NotApplied.")
	case resolution.Retry && resolution.Abandon:
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"A resolution can't both retry and abandon.", "Leave one of them out.")
	}
	return nil
}

// checkResolution refuses a resolution that doesn't fit the Operation's state.
func checkResolution(operation *v1alpha1.Operation, resolution *v1alpha1.Resolution, now time.Time) error {
	book, phase := &operation.Status.Ledger, operation.Status.Phase
	begun, partial := ledger.Applied(book), phase == v1alpha1.PhasePartial
	applied, notApplied := resolution.Outcome == v1alpha1.ResultApplied, resolution.Outcome == v1alpha1.ResultNotApplied
	needsUnknownOutcome := !begun || applied || resolution.Retry
	stopTries := "To stop further attempts, cancel the request."
	if begun {
		stopTries = "To give up the remaining parts, use --abandon, or spec.resolution.abandon."
	}
	switch {
	case resolution.Retry && (!notApplied || partial || ledger.Restored(book)):
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"Only an unknown outcome that was not applied, and not restored from a backup, can be retried.",
			"Leave retry out.")
	case partial, begun && resolution.Outcome == "":
		return nil
	case resolution.Abandon && !begun && !applied:
		return status.Conflict(v1alpha1.ReasonTooEarly,
			fmt.Sprintf("No part of Operation %s is known to be applied, so there are no remaining parts to abandon.",
				operation.Name),
			"If the outcome is unknown, say whether it was applied. "+stopTries)
	case needsUnknownOutcome && phase != v1alpha1.PhaseOutcomeUnknown:
		return status.Conflict(v1alpha1.ReasonTooEarly,
			fmt.Sprintf("Operation %s is %s, and its outcome is not in doubt.", operation.Name, phase),
			"Wait for it. "+stopTries)
	}
	if settledAt := ledger.SettledAt(book, operation.SettleAfter()); notApplied && now.Before(settledAt) {
		return status.Conflict(v1alpha1.ReasonTooEarly,
			fmt.Sprintf("An attempt could still be applied until %s, settleAfter past its deadline.",
				settledAt.UTC().Add(time.Second).Format(time.RFC3339)),
			"Check at the provider again after that time. "+stopTries)
	}
	return nil
}

// checkAttempt keeps a finding from covering an attempt that was made after its author looked.
func checkAttempt(book *v1alpha1.Ledger, resolution *v1alpha1.Resolution) error {
	last := book.AttemptCount
	remedy := fmt.Sprintf(
		"Check attempt %d at the provider, then name it: --attempt %[1]d, or spec.resolution.attempt.", last)
	switch {
	case resolution.Outcome == "":
		// Giving up claims nothing about any attempt.
	case resolution.Attempt == 0 && isAmbiguous(book, resolution.Outcome):
		return status.Conflict(v1alpha1.ReasonTooLate,
			fmt.Sprintf("There have been %d attempts, and the finding doesn't say which were checked.", last), remedy)
	case resolution.Attempt != 0 && resolution.Attempt != last:
		return status.Conflict(v1alpha1.ReasonTooLate,
			fmt.Sprintf("The finding goes up to attempt %d, and the last is %d.", resolution.Attempt, last), remedy)
	}
	return nil
}

// isAmbiguous reports whether a finding that names no attempt could be meant for an earlier one than the last.
func isAmbiguous(book *v1alpha1.Ledger, found v1alpha1.Result) bool {
	if ledger.Current(book) == 0 {
		// Once the first part is found applied, further attempts at it can't make that untrue.
		return book.AttemptCount > 1 && found != v1alpha1.ResultApplied
	}
	doubted := 0
	for _, attempt := range book.Attempts {
		if attempt.Result == v1alpha1.ResultUnknown || attempt.Witness != v1alpha1.WitnessSender {
			doubted++
		}
	}
	if book.Phase == v1alpha1.PhasePartial {
		// It might be meant for an unknown outcome that other evidence has settled.
		return doubted > 1
	}
	return doubted > 1 || doubted == 1 && len(ledger.Unresolved(book)) == 0
}
