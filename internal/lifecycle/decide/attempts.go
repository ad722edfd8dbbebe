package decide

import (
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// evaluationAllowance is the part of an attempt's time that is meant for its live evaluation and its records.
const evaluationAllowance = 5 * time.Second

// Window is the time from the start of an attempt's live evaluation to its deadline.
func Window(provider *v1alpha1.Provider) time.Duration {
	return effect.Timeout(provider) + evaluationAllowance
}

// Elapsed is the time between two readings of a clock. It goes by the wall clock too, which is what other
// processes judge deadlines by, and which doesn't stop while a machine is suspended.
func Elapsed(since, now time.Time) time.Duration { return max(now.Sub(since), now.Sub(since.Round(0))) }

// HasTime reports whether an attempt may still leave. It wants half the Provider's timeout left,
// since a call that the gate cuts short has an unknown outcome.
func HasTime(provider *v1alpha1.Provider, began, leaveBy, now time.Time) bool {
	return Window(provider)-Elapsed(began, now) > effect.Timeout(provider)/2 && now.Before(leaveBy)
}

// readLedger is the Operation's ledger with the plan's parts. It must not be changed.
func (s *State) readLedger() *v1alpha1.Ledger {
	if len(s.Operation.Status.Parts) > 0 {
		return &s.Operation.Status.Ledger
	}
	return s.Ledger()
}

// Ledger is a copy of the Operation's ledger to write in.
func (s *State) Ledger() *v1alpha1.Ledger {
	book := s.Operation.Status.Ledger.DeepCopy()
	if len(book.Parts) == 0 {
		for _, part := range s.Plan.Parts {
			book.Parts = append(book.Parts, v1alpha1.Part{Name: part.Name})
		}
	}
	return book
}

// CurrentPart is the first part with no final result, or -1.
func (s *State) CurrentPart() int { return ledger.Current(s.readLedger()) }

// IsRetry reports whether a part has had an attempt.
func (s *State) IsRetry(part int) bool { return len(ledger.AttemptsOf(s.readLedger(), part)) > 0 }

// InDoubt reports whether an earlier attempt at a part may have been applied.
func (s *State) InDoubt(part int) bool {
	return s.Operation != nil && (len(ledger.Unresolved(s.readLedger())) > 0 || s.mayHaveUnrecordedTry(part))
}

// mayHaveUnrecordedTry is for Operations stored by the first release, which recorded no later patch or delete.
func (s *State) mayHaveUnrecordedTry(part int) bool {
	return part > 0 && seal.SchemaVersion(s.Operation.Spec.Seal) == 0 && s.Plan.Parts[part].IsConditionalWrite()
}

// Rules are those of the stored ledger's current part.
func (s *State) Rules(plan *effect.Plan, provider *v1alpha1.Provider) ledger.Rules {
	book := &s.Operation.Status.Ledger
	index := max(0, ledger.Current(book))
	part := plan.Parts[index]
	rules := ledger.Rules{
		SettleAfter: s.Operation.SettleAfter(), Window: Window(provider), CanFence: part.CanFence(),
		Conditional: part.IsConditionalWrite(), Repeatable: part.Repeatable || part.IsConditionalWrite(),
	}
	if index == 0 {
		reserved := s.Operation.CreationTimestamp.Time
		rules.ResendBefore = ledger.ResendBefore(book, effect.Identity(provider), reserved, rules.SettleAfter)
	}
	return rules
}

// Restated is a copy of a ledger with its phase worked out. A final obstacle ends it, unless a part is in doubt.
func (s *State) Restated(was *v1alpha1.Ledger, obstacle *status.Stop, now time.Time) *v1alpha1.Ledger {
	book := was.DeepCopy()
	var state *v1alpha1.State
	if obstacle != nil {
		state, book.Freezes = &obstacle.State, policy.WithFreezes(book.Freezes, s.Freezes...)
	}
	ledger.Restate(book, s.Rules(s.Plan, s.Provider), state, now)
	if state != nil && state.Phase.Final() {
		ledger.Close(book, *state, now)
	}
	if !was.Phase.Final() && s.hidesLostAttempt(book) {
		return s.Restated(s.addRestoredMark(was.DeepCopy(), 0, now), obstacle, now)
	}
	return book
}

// MaySendAgain reports whether the ledger allows another attempt, with the Provider as the live evaluation read it.
func (s *State) MaySendAgain(plan *effect.Plan) bool {
	next := ledger.Next(&s.Operation.Status.Ledger, s.Rules(plan, s.Evaluation.Verdict.Provider), s.Evaluation.Began)
	return len(next.Unresolved) == 0 || next.Kind == ledger.Investigate && !next.At.IsZero()
}

// ProvesAbsence reports whether a lookup's answer rules the unresolved attempts out. That takes one that fenced
// them, or began once none could still land. It never holds after a restore, when the provider may have forgotten.
func (s *State) ProvesAbsence(lookup Step, answer effect.Answer) bool {
	settled := answer.Fenced || !lookup.Began.Before(lookup.SettledAt)
	return answer.Result == v1alpha1.ResultNotApplied && settled && !ledger.Restored(s.readLedger())
}

// LookupSchedule spaces out the lookups of one Operation. Losing it costs only an early one.
type LookupSchedule struct {
	// Fault says why the lookups have been failing, if they have.
	Fault *status.Stop
	// attempts is the count that the schedule is for. Another attempt starts it again.
	attempts int32
	nextAt   time.Time
	pause    wait.Backoff
}

func (l *LookupSchedule) due(attempts int32, now time.Time) bool {
	return l.attempts != attempts || !now.Before(l.nextAt)
}

// Inconclusive schedules the lookup after one that proved nothing. One always comes as soon as absence is proof.
func (l *LookupSchedule) Inconclusive(lookup Step, attempts int32, now time.Time) {
	first := wait.Backoff{Duration: time.Second, Factor: 2, Steps: math.MaxInt32, Cap: 5 * time.Minute}
	if l.attempts != attempts {
		l.attempts, l.pause = attempts, first
	}
	l.nextAt = now.Add(l.pause.Step())
	if lookup.Began.Before(lookup.SettledAt) && lookup.SettledAt.Before(l.nextAt) {
		l.nextAt, l.pause = lookup.SettledAt, first
	}
}
