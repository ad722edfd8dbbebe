package main

import (
	"math/rand/v2"

	"actiongate.dev/actiongate/test/faults/check"
)

// mix says how often each thing happens in a run.
type mix struct {
	faults  odds[fault]
	actions odds[string]
	// amounts are the top of a band of 50,000 cents.
	amounts odds[int64]
	twists  odds[twist]
	moods   odds[mood]
}

type odds[T any] []struct {
	weight int
	value  T
}

func (o odds[T]) total() (sum int) {
	for _, choice := range o {
		sum += choice.weight
	}
	return sum
}

func (o odds[T]) draw(dice *rand.Rand) T {
	i, left := 0, dice.IntN(o.total())
	for ; left >= o[i].weight; i++ {
		left -= o[i].weight
	}
	return o[i].value
}

// deal returns at least count faults in a seeded order. Shares are rounded up, so that a short run has every kind.
func (m mix) deal(dice *rand.Rand, count int) (deck []fault) {
	total := m.faults.total()
	for _, choice := range m.faults {
		for range (count*choice.weight + total - 1) / total {
			deck = append(deck, choice.value)
		}
	}
	dice.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// everything is the mix of an ordinary run. The faults' weights add up to 1000.
var everything = mix{
	faults: odds[fault]{
		{30, sigkill}, {50, sigstop}, {5, apiRestart}, {60, watchLag},
		{200, writeErrs}, {60, writeFails}, {50, writeIsLate}, {50, answerIsLate}, {30, slowConsume}, {30, slowAttempt}, {25, stalledSend},
		{130, lostReply}, {80, lostRequest}, {70, lateEffect}, {50, rateLimit}, {20, rejection}, {40, forgottenKey}, {20, brokenLookup},
	},
	actions: odds[string]{{40, check.ActionLookup}, {8, check.ActionHurried}, {26, check.ActionKeyed}, {26, check.ActionBlind}},
	amounts: odds[int64]{{70, check.AutonomousUpTo}, {22, 600000}, {5, 870000}, {3, 980000}},
	twists: odds[twist]{
		{58, twist{}}, {5, retry}, {8, rename}, {3, rival}, {6, cancel}, {4, remove}, {4, recreate}, {2, reuseName},
		{6, editQuote}, {2, replaceQuote}, {2, removeApproval},
	},
	moods: odds[mood]{{70, approves}, {19, changesMind}, {5, rejects}, {5, declines}, {1, ignores}},
}
