package audit

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

const (
	// keptAttempts is how many of the latest attempts every record has. The first release dropped older ones.
	keptAttempts = 50
	// clockSkew is allowed between times that different replicas wrote.
	clockSkew = 5 * time.Minute
)

// Phases are those that a record can have. A request under review has no record yet.
var Phases = []v1alpha1.Phase{
	v1alpha1.PhaseConfirmed, v1alpha1.PhasePartial, v1alpha1.PhaseFailed, v1alpha1.PhaseDenied, v1alpha1.PhaseConflict,
	v1alpha1.PhaseStale, v1alpha1.PhaseExpired, v1alpha1.PhaseCancelled,
	v1alpha1.PhaseOutcomeUnknown, v1alpha1.PhaseDispatched, v1alpha1.PhasePending,
}

// checkHistory finds a record whose phase, attempts and times contradict each other.
func checkHistory(record *Record) error {
	checks := []func(*Record) error{checkState, checkAttempts, checkFindings, checkParts, checkEvidence, checkTimes}
	for _, check := range checks {
		if err := check(record); err != nil {
			return err
		}
	}
	return nil
}

func checkState(record *Record) error {
	phase, reason := record.Phase, record.Reason
	refusal, byPerson := map[v1alpha1.Reason]v1alpha1.Verdict{
		v1alpha1.ReasonRejected: v1alpha1.VerdictReject, v1alpha1.ReasonDeclined: v1alpha1.VerdictDecline,
	}[reason]
	refuses := func(decision v1alpha1.CountedDecision) bool { return decision.Verdict == refusal }
	switch {
	case !slices.Contains(Phases, phase):
		return fmt.Errorf("no record has the phase %.64q", phase)
	case record.Outcome != phase.Outcome():
		return fmt.Errorf("the outcome %.64q does not go with the phase %s", record.Outcome, phase)
	case phase.Final() != (record.EndedAt != nil):
		return fmt.Errorf("its endedAt does not go with the phase %s", phase)
	case phase.Final() && reason == "",
		(phase == v1alpha1.PhaseConfirmed) != (reason == v1alpha1.ReasonApplied),
		(phase == v1alpha1.PhasePartial) != (reason == v1alpha1.ReasonPartlyApplied):
		return fmt.Errorf("the reason %.64q does not go with the phase %s", reason, phase)
	case byPerson && !record.OperationLost && !slices.ContainsFunc(record.Decisions, refuses):
		return fmt.Errorf("it was %s, but no decision says so", reason)
	}
	return nil
}

func checkAttempts(record *Record) error {
	attempts, count := record.Attempts, int(record.AttemptCount)
	if len(attempts) > count || len(attempts) < min(count, keptAttempts) {
		return fmt.Errorf("attemptCount is %d, but %d attempts are listed", count, len(attempts))
	}
	previous := int32(0)
	for _, attempt := range attempts {
		if attempt.Number <= previous || attempt.Number > record.AttemptCount {
			return fmt.Errorf("attempt %d is out of sequence", attempt.Number)
		}
		if err := checkAttempt(record, attempt); err != nil {
			return fmt.Errorf("attempt %d: %w", attempt.Number, err)
		}
		previous = attempt.Number
	}
	switch resolution := record.Resolution; {
	case resolution == nil:
	case count == 0:
		return errors.New("there is a resolution, but no attempt")
	case resolution.By == "" || resolution.By == record.Origin.Principal.Username:
		return errors.New("the resolution is nobody's, or the requester's own")
	}
	return nil
}

func checkAttempt(record *Record, attempt v1alpha1.Attempt) error {
	settled := []v1alpha1.Result{v1alpha1.ResultApplied, v1alpha1.ResultNotApplied, v1alpha1.ResultRejected}
	witnessed := slices.Contains(settled, attempt.Result) && attempt.Witness != "" && attempt.AnsweredAt != nil
	standIn := attempt.Token == ledger.RestoredToken
	switch {
	case attempt.Part < 0 || int(attempt.Part) >= len(record.Parts):
		return errors.New("it is at a part that the record doesn't have")
	case attempt.Result != v1alpha1.ResultUnknown && !witnessed:
		return fmt.Errorf("there is no evidence for the result %.64q", attempt.Result)
	case (attempt.Witness == v1alpha1.WitnessPerson) != (attempt.ResolvedBy != ""):
		return errors.New("its witness and its resolvedBy disagree")
	case attempt.ResolvedBy != "" && attempt.ResolvedBy == record.Origin.Principal.Username:
		return errors.New("the requester resolved it")
	case standIn && (!record.Restored || attempt.Witness == v1alpha1.WitnessSender):
		return errors.New("it stands for lost attempts, but the record was not restored or a sender answered for it")
	}
	return nil
}

func checkFindings(record *Record) error {
	for i, finding := range record.Findings {
		byPerson := finding.Witness == v1alpha1.WitnessPerson
		definite := finding.Result == v1alpha1.ResultApplied || finding.Result == v1alpha1.ResultNotApplied
		knownAttempt := finding.Attempt >= 1 && finding.Attempt <= record.AttemptCount
		var problem string
		switch {
		case finding.Part < 0 || int(finding.Part) >= len(record.Parts):
			problem = "is about a part that the record doesn't have"
		case finding.Discarded == "" && finding.Result != "" && !knownAttempt:
			problem = "is about an attempt that the record doesn't have"
		case !definite && (finding.Result != "" || !finding.Abandon):
			problem = "has no result"
		case !byPerson && (finding.Witness != v1alpha1.WitnessLookup || finding.By != "" || finding.Abandon):
			problem = "is neither a lookup's nor a person's"
		case byPerson && (finding.By == "" || finding.By == record.Origin.Principal.Username):
			problem = "is nobody's, or the requester's own"
		case cameTooEarly(record, i):
			problem = "rules out an attempt that could still have been applied"
		default:
			continue
		}
		return fmt.Errorf("finding %d %s", i+1, problem)
	}
	return nil
}

// cameTooEarly reports whether a finding of absence is from before the deadline of an attempt that it is the first to
// rule out. Only a lookup that fences may be. Its writer compared the same two times, so clock skew plays no part.
func cameTooEarly(record *Record, index int) bool {
	finding := record.Findings[index]
	fenced := finding.Witness == v1alpha1.WitnessLookup && finding.Part == 0 &&
		record.View != nil && effect.CanFence(record.View.Effect)
	before := &v1alpha1.Ledger{Findings: record.Findings[:index]}
	after := &v1alpha1.Ledger{Findings: record.Findings[:index+1]}
	return !fenced && slices.ContainsFunc(record.Attempts, func(attempt v1alpha1.Attempt) bool {
		ruledOut := ledger.ResultOf(before, attempt) != ledger.ResultOf(after, attempt)
		return ruledOut && finding.Time.Before(&attempt.Deadline)
	})
}

// checkParts compares the parts with the bound effect. A restored record may have one part for the whole effect.
func checkParts(record *Record) error {
	if record.View == nil || len(record.Parts) == 0 || record.Restored {
		return nil
	}
	bound := effect.CountParts(record.View.Effect)
	if len(record.Parts) != bound {
		return fmt.Errorf("it lists %d parts, but its effect has %d", len(record.Parts), bound)
	}
	return nil
}

// checkEvidence finds a phase that the attempts and parts don't support.
func checkEvidence(record *Record) error {
	if record.OperationLost {
		return checkLost(record)
	}
	inParts := func(result v1alpha1.Result) bool {
		return slices.ContainsFunc(record.Parts, func(part v1alpha1.Part) bool { return part.Result == result })
	}
	inAttempts := func(result v1alpha1.Result) bool {
		return slices.ContainsFunc(record.Attempts, func(attempt v1alpha1.Attempt) bool {
			return ledger.ResultOf(record.ledger(), attempt) == result
		})
	}
	whole := !slices.ContainsFunc(record.Parts, func(p v1alpha1.Part) bool {
		return p.Result != v1alpha1.ResultApplied
	})
	applied := inParts(v1alpha1.ResultApplied) || inAttempts(v1alpha1.ResultApplied) || foundApplied(record) ||
		record.Receipt != nil
	unknown := inParts(v1alpha1.ResultUnknown) || inAttempts(v1alpha1.ResultUnknown)

	switch phase := record.Phase; {
	case phase == v1alpha1.PhaseConfirmed || phase == v1alpha1.PhasePartial:
		if !firstPartApplied(record) {
			return fmt.Errorf("it is %s, but no attempt was applied", phase)
		}
		if whole != (phase == v1alpha1.PhaseConfirmed) {
			return fmt.Errorf("it is %s, but its parts say otherwise", phase)
		}
	case phase.Final() && (applied || unknown):
		return fmt.Errorf("it is %s, but something was or may have been applied", phase)
	case phase == v1alpha1.PhaseOutcomeUnknown && !unknown && (!record.Restored || len(record.Attempts) > 0):
		return fmt.Errorf("it is %s, but no attempt is in doubt", phase)
	case phase == v1alpha1.PhasePending && len(record.Attempts) > 0:
		return fmt.Errorf("it is %s, but there are attempts", phase)
	}
	return nil
}

func firstPartApplied(record *Record) bool {
	if len(record.Attempts) == 0 || record.Parts[0].Result != v1alpha1.ResultApplied {
		return false
	}
	// Many attempts at a later part push those at the first out of the list.
	pushedOut := len(record.Attempts) < int(record.AttemptCount) && record.Attempts[0].Part > 0
	return pushedOut || foundApplied(record) || slices.ContainsFunc(record.Attempts, func(a v1alpha1.Attempt) bool {
		return a.Part == 0 && a.Result == v1alpha1.ResultApplied
	})
}

// foundApplied reports whether a finding that counted has the first part applied.
func foundApplied(record *Record) bool {
	return slices.ContainsFunc(record.Findings, func(finding v1alpha1.Finding) bool {
		return finding.Part == 0 && finding.Result == v1alpha1.ResultApplied && finding.Discarded == ""
	})
}

// checkTimes checks that the request, its approvals, its attempts and its end came in that order.
func checkTimes(record *Record) error {
	later := func(a, b time.Time) bool { return a.Sub(b) > clockSkew }
	created := record.Origin.CreatedAt.Time
	if record.EndedAt != nil && later(created, record.EndedAt.Time) {
		return errors.New("it ended before it was requested")
	}
	approved := created
	for _, decision := range record.Decisions {
		if later(created, decision.Time.Time) {
			return fmt.Errorf("the decision of %q is older than the request", decision.Approver)
		}
		approved = Latest(approved, decision.Time.Time)
	}
	for _, attempt := range record.Attempts {
		started := attempt.StartedAt.Time
		// A later part may follow an applied one past the expiry, and a restore's stand-in was never sent.
		checked := attempt.Part == 0 && attempt.Token != ledger.RestoredToken && record.Subject != nil
		switch {
		case later(approved, started):
			return fmt.Errorf("attempt %d began before the request was made and approved", attempt.Number)
		case checked && !started.Before(record.Subject.ExpiresAt.Time):
			return fmt.Errorf("attempt %d began after the binding had expired", attempt.Number)
		case record.EndedAt != nil && later(started, record.EndedAt.Time):
			return fmt.Errorf("attempt %d began after the ending", attempt.Number)
		}
	}
	return nil
}
