package workload

import (
	"math/rand/v2"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
)

// Mix says how often each thing happens in a run.
type Mix struct {
	Actions Weighted[string]
	// Amounts are the top of a band of 50,000 cents.
	Amounts   Weighted[int64]
	Twists    Weighted[Twist]
	Reactions Weighted[Reaction]
	Controls  []Control
}

// Everything is the mix of an ordinary run.
var Everything = Mix{
	Actions: Weighted[string]{
		{24, check.ActionLookup}, {8, check.ActionHurried}, {10, check.ActionRecord},
		{20, check.ActionKeyed}, {14, check.ActionBlind}, {10, check.ActionMail}, {14, check.ActionBudgeted},
	},
	Amounts: Weighted[int64]{{70, check.AutonomousUpTo}, {22, 600000}, {5, 870000}, {3, 980000}},
	Twists: Weighted[Twist]{
		{55, Twist{}}, {5, resubmit}, {8, Rename}, {3, Rival}, {3, insist}, {6, cancel}, {4, remove}, {4, recreate},
		{2, reuseName}, {6, editQuote}, {2, replaceQuote}, {2, removeApproval},
	},
	Reactions: Weighted[Reaction]{
		{67, Approves}, {19, ChangesMind}, {5, rejects}, {5, declines}, {3, usesNewKey}, {1, ignores},
	},
	Controls: []Control{
		FreezeAndLift, RaceForGrant, FreezeLaterPart, revokeGrant, AskBeyondGrants, freezeAllUntil, grantDuringReviews,
		OutliveGrant, freezeResend, OutdateGrant, refuseUnderGrant,
	},
}

// Weighted lists choices, each with how often it is drawn relative to the others.
type Weighted[T any] []Choice[T]

// Choice is one entry of a Weighted.
type Choice[T any] struct {
	Weight int
	Value  T
}

// Weigh returns a Choice.
func Weigh[T any](weight int, value T) Choice[T] { return Choice[T]{weight, value} }

// Evenly gives each value the same weight.
func Evenly[T any](values ...T) (choices Weighted[T]) {
	for _, value := range values {
		choices = append(choices, Weigh(1, value))
	}
	return choices
}

// Total is the sum of the weights.
func (w Weighted[T]) Total() (sum int) {
	for _, choice := range w {
		sum += choice.Weight
	}
	return sum
}

// Draw picks one value.
func (w Weighted[T]) Draw(rng *rand.Rand) T {
	i, left := 0, rng.IntN(w.Total())
	for ; left >= w[i].Weight; i++ {
		left -= w[i].Weight
	}
	return w[i].Value
}

// Between draws a duration from shortest up to, but not including, longest.
func Between(rng *rand.Rand, shortest, longest time.Duration) time.Duration {
	return shortest + time.Duration(rng.Int64N(int64(longest-shortest)))
}

// OneOf draws one of the choices.
func OneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }
