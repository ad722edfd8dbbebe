// Package ledger reads an Operation's attempts, their evidence and the time, and says what may happen next.
package ledger

import (
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// RestoredToken marks the attempt that stands for whatever a backup or a rollback may have lost.
const RestoredToken = "restored"

const (
	// Resending stops here, and leaves the rest to a lookup or a person.
	maxUnresolved           = 10
	maxUnresolvedRepeatable = 40
	// conditionalWait is how long an unanswered write that is conditional or can be fenced is left to its sender.
	conditionalWait = 3 * time.Second
)

// Rules are what the part at hand allows.
type Rules struct {
	SettleAfter time.Duration
	// Repeatable is true where making the part twice is harmless.
	Repeatable bool
	// Conditional is true for a write that can land only once, so that another try need not wait for its deadline.
	Conditional bool
	// CanFence is true where a lookup stops the attempts so far, and so settles them without waiting for SettleAfter.
	CanFence bool
	// ResendBefore is the last deadline at which the provider would still know the key, with time left to settle.
	ResendBefore time.Time
	// Window is how long after its start a new attempt's deadline would fall.
	Window time.Duration
}

// Kind is what to do about a part.
type Kind int

// The kinds of step. The zero one sends nothing.
const (
	// Investigate: an attempt may have been applied, and only evidence will tell.
	Investigate Kind = iota
	// Await: a worker may still be sending.
	Await
	// Send: nothing has been applied, so an attempt may be made.
	Send
	// Done: every part has its result, or a person has abandoned the rest.
	Done
)

// Step is what may happen next.
type Step struct {
	Kind Kind
	Part int
	// At is when to Send, when an Await ends, or when to resend while investigating; there, zero means never.
	At time.Time
	// Unresolved are the part's attempts that may have been applied.
	Unresolved []v1alpha1.Attempt
	// SettledAt is when the last of those can no longer be applied, so that absence becomes proof.
	SettledAt time.Time
}

// Current is the first part with no final result, or -1. If the first part is refused, there is no other.
func Current(ledger *v1alpha1.Ledger) int {
	if len(ledger.Parts) > 0 && ledger.Parts[0].Result == v1alpha1.ResultRejected {
		return -1
	}
	return slices.IndexFunc(ledger.Parts, func(part v1alpha1.Part) bool {
		return part.Result != v1alpha1.ResultApplied && part.Result != v1alpha1.ResultRejected
	})
}

// AttemptsOf lists a part's attempts, oldest first.
func AttemptsOf(ledger *v1alpha1.Ledger, part int) []v1alpha1.Attempt {
	return slices.DeleteFunc(slices.Clone(ledger.Attempts), func(a v1alpha1.Attempt) bool { return int(a.Part) != part })
}

// Restored reports whether a ledger may be missing attempts. Such an Operation never sends.
func Restored(ledger *v1alpha1.Ledger) bool {
	return slices.ContainsFunc(ledger.Attempts, func(a v1alpha1.Attempt) bool { return a.Token == RestoredToken })
}

// Applied reports whether the first part, and so the effect, has been applied.
func Applied(ledger *v1alpha1.Ledger) bool {
	return len(ledger.Parts) > 0 && ledger.Parts[0].Result == v1alpha1.ResultApplied
}

// WasUnknown reports whether the outcome is unknown, or has been.
func WasUnknown(ledger *v1alpha1.Ledger) bool {
	inDoubt := func(attempt v1alpha1.Attempt) bool {
		unanswered := attempt.Result == v1alpha1.ResultUnknown && (attempt.AnsweredAt != nil || ledger.Phase.Final())
		overwritten := attempt.Witness == v1alpha1.WitnessLookup || attempt.Witness == v1alpha1.WitnessPerson
		return attempt.Part == 0 && (unanswered || attempt.AfterUnknown) || overwritten
	}
	settled := func(finding v1alpha1.Finding) bool {
		return finding.Part == 0 || finding.Witness == v1alpha1.WitnessPerson
	}
	return ledger.Phase == v1alpha1.PhaseOutcomeUnknown ||
		slices.ContainsFunc(ledger.Attempts, inDoubt) || slices.ContainsFunc(ledger.Findings, settled)
}

// Unanswered counts the attempts at a part whose senders got no definite answer, whatever was found later.
func Unanswered(ledger *v1alpha1.Ledger, part int) (count int) {
	for _, attempt := range ledger.Attempts {
		if int(attempt.Part) == part && attempt.Result == v1alpha1.ResultUnknown {
			count++
		}
	}
	return count
}

// Unresolved lists the current part's attempts that may have been applied.
func Unresolved(ledger *v1alpha1.Ledger) []v1alpha1.Attempt {
	return slices.DeleteFunc(AttemptsOf(ledger, Current(ledger)), func(attempt v1alpha1.Attempt) bool {
		return ResultOf(ledger, attempt) != v1alpha1.ResultUnknown
	})
}

// SettledAt is when the last unresolved attempt can no longer be applied, or zero if there is none.
func SettledAt(ledger *v1alpha1.Ledger, settleAfter time.Duration) (at time.Time) {
	for _, attempt := range Unresolved(ledger) {
		at = latest(at, attempt.Deadline.Add(settleAfter))
	}
	return at
}

// ReadySince is when the part before the current one got its result.
func ReadySince(ledger *v1alpha1.Ledger) (since time.Time) {
	current := int32(Current(ledger))
	for _, attempt := range ledger.Attempts {
		if attempt.Part < current && attempt.AnsweredAt != nil {
			since = latest(since, attempt.AnsweredAt.Time)
		}
	}
	for _, finding := range ledger.Findings {
		if finding.Part < current {
			since = latest(since, finding.Time.Time)
		}
	}
	return since
}

// Next says what may happen to the current part.
func Next(ledger *v1alpha1.Ledger, rules Rules, now time.Time) Step {
	if Current(ledger) < 0 || ledger.Phase.Final() {
		return Step{Kind: Done}
	}
	step := Step{Part: Current(ledger), Unresolved: Unresolved(ledger), SettledAt: SettledAt(ledger, rules.SettleAfter)}
	var sending, retryAt time.Time
	for _, attempt := range step.Unresolved {
		if attempt.AnsweredAt == nil {
			sending = latest(sending, senderDue(attempt, rules))
		}
	}
	var last v1alpha1.Attempt
	if attempts := AttemptsOf(ledger, step.Part); len(attempts) > 0 {
		last = attempts[len(attempts)-1]
	}
	switch {
	case last.Result != ResultOf(ledger, last) && !rules.CanFence:
		// A finding ruled it out. That comes only after settleAfter, so no further backoff is needed.
	case last.RetryAt != nil:
		retryAt = last.RetryAt.Time
	case last.Number > 0:
		retryAt = senderDue(last, rules)
	}
	repeatable := rules.Repeatable && len(step.Unresolved) < maxUnresolvedRepeatable
	keyStillKnown := !latest(now, retryAt).Add(rules.Window).After(rules.ResendBefore)
	switch {
	case now.Before(sending):
		step.Kind, step.At = Await, sending
	case Abandoned(ledger) != nil:
		return Step{Kind: Done}
	case len(step.Unresolved) == 0:
		step.Kind, step.At = Send, retryAt
	case last.Result == v1alpha1.ResultRejected || Restored(ledger):
		// A later refusal says nothing of the earlier attempt, and asking again would get the same.
	case last.Result == v1alpha1.ResultUnknown && last.AnsweredAt != nil && last.RetryAt == nil:
		// The answer was deliberate, as a tool's error is.
	case repeatable, keyStillKnown && len(step.Unresolved) < maxUnresolved:
		step.At = retryAt
	}
	return step
}

// senderDue is until when an attempt with no answer is left to its sender.
func senderDue(attempt v1alpha1.Attempt, rules Rules) time.Time {
	if rules.Conditional || rules.CanFence {
		return attempt.StartedAt.Add(conditionalWait)
	}
	return attempt.Deadline.Time
}

// ResendBefore works out Rules.ResendBefore. It is zero unless every unresolved attempt went to this very Provider,
// with its idempotency key in the same header.
func ResendBefore(
	ledger *v1alpha1.Ledger, provider *v1alpha1.ProviderIdentity, reserved time.Time, settleAfter time.Duration,
) time.Time {
	if provider == nil || provider.Idempotency == nil || len(ledger.Attempts) == 0 {
		return time.Time{}
	}
	promise := provider.Idempotency
	retention := promise.Retention.Or(0)
	for _, attempt := range ledger.Attempts {
		if ResultOf(ledger, attempt) != v1alpha1.ResultUnknown {
			continue
		}
		then := attempt.Provider
		if !SameProvider(then, provider) || !sameKeyHeader(then.Idempotency, promise) {
			return time.Time{}
		}
		retention = min(retention, then.Idempotency.Retention.Or(0))
	}
	// The first release may have dropped a ledger's first attempt. The Operation's creation stands in for it.
	first := ledger.Attempts[0].StartedAt.Time
	if ledger.Attempts[0].Number != 1 {
		first = reserved
	}
	return first.Add(retention - settleAfter)
}

func sameKeyHeader(then, now *v1alpha1.Idempotency) bool {
	return then != nil && then.Header == now.Header && then.Quoted == now.Quoted
}

// SameProvider reports whether evidence from one says anything about a call to the other.
func SameProvider(a, b *v1alpha1.ProviderIdentity) bool {
	return a != nil && b != nil && a.Name == b.Name && a.Hash == b.Hash && (a.UID == b.UID || a.UID == "")
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
