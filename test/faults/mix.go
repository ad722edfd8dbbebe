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
	// needs are the sights without which a run fails, since it would have proved too little.
	needs []string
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

// everything is the mix of a run with no leader election. The faults' weights add up to 1000.
var everything = mix{
	faults: odds[fault]{
		{30, sigkill}, {50, sigstop}, {5, apiRestart}, {60, watchLag},
		{180, writeErrs}, {55, writeFails}, {45, writeIsLate}, {45, answerIsLate},
		{30, slowConsume}, {30, slowAttempt}, {20, stalledSend},
		{4, noOperations}, {4, noOperationStatus}, {4, noRequestStatus}, {4, noApprovalStatus},
		{4, noLeases}, {4, noConfigMaps},
		{105, lostReply}, {70, lostRequest}, {60, lateEffect}, {45, rateLimit}, {20, rejection},
		{30, forgottenKey}, {20, brokenLookup}, {20, lostMailReply},
		{4, quoteKeepsFailing}, {4, recordKeepsDropping}, {4, recordKeepsRefusing},
		{14, laterPartFails}, {15, laterPartIsCancelled}, {15, laterPartIsAbandoned},
	},
	actions: odds[string]{
		{24, check.ActionLookup}, {8, check.ActionHurried}, {10, check.ActionRecord},
		{20, check.ActionKeyed}, {14, check.ActionBlind}, {10, check.ActionMail}, {14, check.ActionBudgeted},
	},
	amounts: odds[int64]{{70, check.AutonomousUpTo}, {22, 600000}, {5, 870000}, {3, 980000}},
	twists: odds[twist]{
		{55, twist{}}, {5, retry}, {8, rename}, {3, rival}, {3, insist}, {6, cancel}, {4, remove}, {4, recreate},
		{2, reuseName}, {6, editQuote}, {2, replaceQuote}, {2, removeApproval},
	},
	moods: odds[mood]{{67, approves}, {19, changesMind}, {5, rejects}, {5, declines}, {3, usesNewKey}, {1, ignores}},
	needs: []string{
		check.SawMail, check.SawSigned, check.SawBudgetDenial, check.SawDuplicate, check.SawRewording,
		check.SawStepFailed, check.SawUnrecorded, check.SawAbandoned,
	},
}

// elected is the mix of a run with leader election. A change of leader takes many seconds, so there are few.
func elected() mix {
	m := everything
	m.faults = odds[fault]{
		{20, apiServerFrozen}, {20, etcdFrozen}, {20, sigkill}, {60, sigstop}, {80, watchLag},
		{240, writeErrs}, {80, writeFails}, {80, writeIsLate}, {20, noOperationStatus},
		{140, lostReply}, {80, lostRequest}, {60, rateLimit}, {40, lostMailReply},
		{20, quoteKeepsFailing}, {40, laterPartFails},
	}
	m.needs = []string{lostLease, check.SawAbandoned}
	return m
}
