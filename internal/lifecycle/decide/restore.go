package decide

import (
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

const (
	restoredMessage = "The record was restored, rolled back or lost, so it may be missing an attempt."
	// restoreFaults is about five minutes of backing off.
	restoreFaults = 18
)

// RestoreRules are the operator's settings for records that may have come back from a backup.
type RestoreRules struct {
	// Grace is how long a restored request waits for its Operation to be restored too.
	Grace time.Duration
	// QuarantineBefore marks unfinished requests older than it as possibly sent.
	QuarantineBefore time.Time
	// LostBefore is when the heartbeat last showed a gap. See gap.go.
	LostBefore time.Time
}

// WasReserved reports whether a request has shown an Operation's phase.
func WasReserved(request *v1alpha1.ActionRequest) bool {
	return request.Status.Phase == v1alpha1.PhaseDispatched || request.Status.Phase == v1alpha1.PhaseOutcomeUnknown
}

// MayHaveBeenSent reports whether a request with no Operation may have had one that the cluster has lost.
func (r RestoreRules) MayHaveBeenSent(request *v1alpha1.ActionRequest) bool {
	made := request.Spec.Seal
	quarantined := made != nil && made.Time.Time.Before(r.QuarantineBefore)
	return quarantined || seal.Restored(request, made) || WasReserved(request)
}

// MayLackAttempts reports whether an Operation was restored, is quarantined, or is older than a gap.
func (r RestoreRules) MayLackAttempts(operation *v1alpha1.Operation) bool {
	quarantined := operation.Spec.Origin.CreatedAt.Time.Before(r.QuarantineBefore)
	restored := seal.Restored(operation, operation.Spec.Seal) || ledger.Restored(&operation.Status.Ledger)
	return quarantined || restored || r.PrecedesGap(operation.Spec.Seal)
}

// countsAsRestored is false where only a forged seal says so. Such a request is denied in the ordinary way.
func (s *State) countsAsRestored() bool {
	e := s.RestoredEvaluation
	forged := e != nil && !e.Sealed && e.Stop.Reason == v1alpha1.ReasonUnsealed
	return WasReserved(s.Request) || s.MayHaveBeenSent(s.Request) && !forged
}

// nextForRestored leads to an Operation that never sends, for a lookup or a person to resolve.
func (s *State) nextForRestored(now time.Time) Step {
	graceEnds := s.Request.CreationTimestamp.Add(s.Grace)
	switch e := s.RestoredEvaluation; {
	case e == nil:
		return Step{Kind: VerifyRestored}
	case seal.Restored(s.Request, s.Request.Spec.Seal) && now.Before(graceEnds):
		// A restore brings requests back before Operations, and one made here would take the real one's name.
		at := graceEnds.UTC().Format(time.RFC3339)
		next := "If its Operation is not restored by " + at + ", it gets one for a person to resolve."
		return Step{Kind: ShowRestored, Obstacle: neverSent(next), WakeAt: graceEnds}
	case e.Stop != nil && !e.Stop.Phase.Final() && s.Faults < restoreFaults:
		// Without a verdict there would be nothing to hold, so a passing fault is waited out, though not for ever.
		next := "It gets its Operation shortly. " + e.Stop.Message
		return Step{Kind: ShowRestored, Obstacle: neverSent(next), Backoff: true}
	case e.Sealed && !e.Live:
		return Step{Kind: EvaluateRestored}
	default:
		return Step{Kind: ReserveRestored}
	}
}

func neverSent(next string) *status.Stop {
	message := restoredMessage + " It is never sent. " + next
	return status.NewStop(v1alpha1.PhaseOutcomeUnknown, v1alpha1.ReasonRestored, message, ledger.UnknownRemedy)
}

// LacksRestoredMark reports whether the current part needs an unknown attempt, for any that a restore may have lost.
func (s *State) LacksRestoredMark() bool {
	if !s.MayLackAttempts(s.Operation) || s.CurrentPart() < 0 {
		return false
	}
	attempts := ledger.AttemptsOf(s.readLedger(), s.CurrentPart())
	return !slices.ContainsFunc(attempts, func(a v1alpha1.Attempt) bool { return a.Token == ledger.RestoredToken })
}

// WithRestoredMark is the ledger with that attempt.
func (s *State) WithRestoredMark(now time.Time) *v1alpha1.Ledger {
	return s.addRestoredMark(s.Ledger(), s.CurrentPart(), now)
}

func (s *State) addRestoredMark(book *v1alpha1.Ledger, part int, now time.Time) *v1alpha1.Ledger {
	at := ledger.Micro(now)
	attempt := v1alpha1.Attempt{
		Part: int32(part), Token: ledger.RestoredToken, StartedAt: at, Deadline: at, AnsweredAt: &at,
		Message: restoredMessage, Provider: s.Plan.Parts[part].Provider.DeepCopy(),
	}
	if attempt.Provider != nil {
		// The Provider has a new UID too.
		attempt.Provider.UID = ""
	}
	ledger.Record(book, attempt)
	return book
}
