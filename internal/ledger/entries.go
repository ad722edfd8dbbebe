package ledger

import (
	"math"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/outcome"
)

const keptAttempts = 50

// Answer is evidence about attempts.
type Answer struct {
	Result  v1alpha1.Result
	Witness v1alpha1.Witness
	Message string
	// By is the person, for their evidence.
	By       string
	Evidence v1alpha1.Evidence
	// RetryAfter is the least time before the next attempt.
	RetryAfter time.Duration
}

// Micro is a time as it will read once stored.
func Micro(t time.Time) metav1.MicroTime { return metav1.NewMicroTime(t.Truncate(time.Microsecond)) }

// Record appends an attempt as Unknown, and drops old ones that no longer matter.
func Record(ledger *v1alpha1.Ledger, attempt v1alpha1.Attempt) {
	ledger.AttemptCount++
	attempt.Number, attempt.Result = ledger.AttemptCount, v1alpha1.ResultUnknown
	ledger.Attempts = slices.DeleteFunc(append(ledger.Attempts, attempt), func(old v1alpha1.Attempt) bool {
		unresolved := old.Result == v1alpha1.ResultUnknown && old.Part == attempt.Part
		return old.Number <= attempt.Number-keptAttempts && !unresolved
	})
	ledger.Parts[attempt.Part].Result = v1alpha1.ResultUnknown
}

// Store gives the attempt with a token its writer's answer. It reports false where there is nothing to change.
func Store(ledger *v1alpha1.Ledger, token string, answer Answer, rules Rules, now time.Time) bool {
	at := slices.IndexFunc(ledger.Attempts, func(attempt v1alpha1.Attempt) bool { return attempt.Token == token })
	if at < 0 || ledger.Phase.Final() {
		return false
	}
	attempt := &ledger.Attempts[at]
	// A late "applied" outweighs what a lookup or a person concluded meanwhile. Nothing else replaces an answer.
	if attempt.Result == v1alpha1.ResultApplied || attempt.AnsweredAt != nil && answer.Result != v1alpha1.ResultApplied {
		return false
	}
	enter(ledger, attempt, answer, now)
	if answer.Result == v1alpha1.ResultNotApplied || answer.Result == v1alpha1.ResultUnknown {
		attempt.RetryAt = new(Micro(now.Add(max(answer.RetryAfter, backoff(AttemptsOf(ledger, int(attempt.Part)), answer.Result, rules)))))
	}
	sumUp(ledger, int(attempt.Part))
	return true
}

// backoff grows faster after an unknown outcome, since only a few resends are allowed and they must span an outage.
func backoff(attempts []v1alpha1.Attempt, result v1alpha1.Result, rules Rules) time.Duration {
	before := float64(len(attempts) - 1)
	if result == v1alpha1.ResultUnknown && !rules.Repeatable {
		return time.Duration(min(math.Pow(3, before), 3600) * float64(time.Second))
	}
	return time.Duration(min(math.Pow(2, before-1), 300) * float64(time.Second))
}

// Resolve applies a lookup's or a person's evidence to a part's unresolved attempts.
// Applied goes to the last of them, though any one of them may be the cause.
func Resolve(ledger *v1alpha1.Ledger, part int, answer Answer, now time.Time) {
	for i := range slices.Backward(ledger.Attempts) {
		attempt := &ledger.Attempts[i]
		if int(attempt.Part) != part || attempt.Result != v1alpha1.ResultUnknown {
			continue
		}
		enter(ledger, attempt, answer, now)
		if answer.Result == v1alpha1.ResultApplied {
			break
		}
		attempt.RetryAt = new(Micro(now))
	}
	sumUp(ledger, part)
}

func enter(ledger *v1alpha1.Ledger, attempt *v1alpha1.Attempt, answer Answer, now time.Time) {
	attempt.Result, attempt.Witness, attempt.ResolvedBy = answer.Result, answer.Witness, answer.By
	attempt.Message, attempt.AnsweredAt, attempt.RetryAt = outcome.Text(answer.Message), new(Micro(now)), nil
	if answer.Result == v1alpha1.ResultApplied && attempt.Part == 0 {
		ledger.Receipt, ledger.Result = answer.Evidence.Receipt, answer.Evidence.Result
	}
}

// sumUp gives a part the result of its attempts: one applied is enough, and one unknown outweighs any refusal.
func sumUp(ledger *v1alpha1.Ledger, part int) {
	attempts := AttemptsOf(ledger, part)
	if len(attempts) == 0 {
		return
	}
	decisive := attempts[len(attempts)-1]
	for _, attempt := range attempts {
		if decisive.Result != v1alpha1.ResultApplied && (attempt.Result == v1alpha1.ResultApplied || attempt.Result == v1alpha1.ResultUnknown) {
			decisive = attempt
		}
	}
	SetPart(ledger, part, decisive.Result, decisive.Message)
}

// SetPart gives a part its result.
func SetPart(ledger *v1alpha1.Ledger, part int, result v1alpha1.Result, message string) {
	ledger.Parts[part].Result, ledger.Parts[part].Message = result, outcome.Text(message)
}

// Close ends a ledger in which nothing was applied. It refuses while any attempt is or may be, and reports whether it closed.
func Close(ledger *v1alpha1.Ledger, state v1alpha1.State, now time.Time) bool {
	if ledger.Phase.Final() || slices.ContainsFunc(ledger.Parts, func(part v1alpha1.Part) bool {
		return part.Result == v1alpha1.ResultApplied || part.Result == v1alpha1.ResultUnknown
	}) {
		return false
	}
	end(ledger, state, now)
	return true
}

func end(ledger *v1alpha1.Ledger, state v1alpha1.State, now time.Time) {
	ledger.State, ledger.EndedAt = state, new(Micro(now))
	for i := range ledger.Parts {
		if ledger.Parts[i].Result == "" {
			ledger.Parts[i].Result = v1alpha1.ResultNotApplied
		}
	}
}
