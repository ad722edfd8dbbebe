package check

import (
	"fmt"
	"math"
	"time"
)

// The terms of a run. The run declares them to the gate, and the checker applies them on its own.
const (
	// AutonomousUpTo is the largest amount that needs no approval, unless the policy says otherwise.
	AutonomousUpTo = 50000
	// PolicyName is the one policy. Each of its rules has the condition PolicyCondition, and the level Review, Quorum or Forbidden.
	PolicyName      = "limits"
	PolicyCondition = "targets.quote.spec.amountCents > %d"
	// SettleAfter is every action's. The run keeps a process pause plus the provider's delay below it.
	SettleAfter = 5 * time.Second
)

// The actions, which differ in how an unknown outcome ends.
const (
	// ActionLookup has a lookup, and marks its quote Sent.
	ActionLookup = "with-lookup"
	// ActionHurried is like ActionLookup, but expires within seconds.
	ActionHurried = "hurried"
	// ActionKeyed may be resent under an idempotency key. Once the key is too old, it needs a person.
	ActionKeyed = "with-key"
	// ActionBlind always needs a person.
	ActionBlind = "blind"
)

// HasLookup reports whether an action finds its own outcome, and marks its quote.
func HasLookup(action string) bool { return action == ActionLookup || action == ActionHurried }

const forbidden = math.MaxInt

// approvalsFor is how many people must approve an amount.
func (p Policy) approvalsFor(cents int64) (needed int) {
	if cents > AutonomousUpTo {
		needed = 1
	}
	for _, rule := range p.Spec.Rules {
		var limit int64
		count, known := map[string]int{"Review": 1, "Quorum": 2, "Forbidden": forbidden}[rule.Level]
		if _, err := fmt.Sscanf(rule.When, PolicyCondition, &limit); err != nil || !known {
			return forbidden
		}
		if cents > limit {
			needed = max(needed, count)
		}
	}
	return needed
}
