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
	// PolicyName is the policy over all actions. Each of its rules has the condition
	// PolicyCondition, and the level Review, Quorum or Forbidden.
	PolicyName      = "limits"
	PolicyCondition = "targets.quote.spec.amountCents > %d"
	// SettleAfter is every action's. The run keeps a process pause plus the provider's delay below it.
	SettleAfter = 5 * time.Second
	// ProviderTimeout is every Provider's.
	ProviderTimeout = time.Second
	// BudgetLimit bounds the cents that ActionBudgeted sends for all quotes with one value of BudgetLabel.
	// Its window outlasts the run, and past it a request is Forbidden.
	BudgetLimit = 40000
	BudgetLabel = "budget"
	// OverBudget is a value of BudgetLabel. ActionMail for such a quote passes a budget whose level is Review.
	OverBudget = "over"
	// GrantCondition is the condition of each grant that has one.
	GrantCondition = "targets.quote.spec.amountCents <= %d"
	// OperatorNamespace has the freezes that cover every tenant.
	OperatorNamespace = "actiongate-system"
	// BrokenPrefix begins the name of a quote whose request has a later part that never stops failing.
	BrokenPrefix = "broken-"
	// UnenrolledSigner may approve, but signs with a key that their Approver doesn't list.
	UnenrolledSigner = "approver-with-a-new-key"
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
	// ActionRecord is like ActionLookup, but changes an outside record before it marks its quote.
	ActionRecord = "with-record"
	// ActionMail and ActionBudgeted are like ActionBlind. One goes to a relay, and the other has a budget.
	ActionMail     = "mail"
	ActionBudgeted = "budgeted"
)

// HasLookup reports whether an action finds its own outcome, and marks its quote.
func HasLookup(action string) bool { return len(laterParts[action]) > 0 }

// Role is the target that a later part changes.
type Role string

// The roles.
const (
	RoleQuote  Role = "quote"
	RoleRecord Role = "record"
)

// laterParts are the changes that follow each action's call, in order.
var laterParts = map[string][]Role{
	ActionLookup: {RoleQuote}, ActionHurried: {RoleQuote}, ActionRecord: {RoleRecord, RoleQuote},
}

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
