package main

import (
	"strings"
	"testing"
)

func TestAShortRunKeepsEveryPromise(t *testing.T) {
	totals := run(1, true, func(totals *totals) bool { return totals.reached(2000, 200) })
	for _, failed := range totals.failed {
		var explanation strings.Builder
		failed.explain(&explanation, 1)
		t.Error(explanation.String())
	}
	if missing := totals.missing(); len(missing) > 0 {
		t.Errorf("in %d requests, this never happened: %s", totals.requests(), strings.Join(missing, "; "))
	}
}

func digestOf(seed uint64, shortcuts bool) string {
	result := simulate(seed, shortcuts)
	return result.history.Digest(result.log)
}

func TestASeedReplaysExactly(t *testing.T) {
	seeds := map[string]uint64{}
	for seed := range uint64(3) {
		first := digestOf(seed, true)
		if again := digestOf(seed, true); again != first {
			t.Errorf("seed %d gave the digest %s, and then %s", seed, first, again)
		}
		if other, seen := seeds[first]; seen {
			t.Errorf("seeds %d and %d gave the same run", other, seed)
		}
		seeds[first] = seed
	}
}

// Without shortcuts every verdict is evaluated, every seal is verified, and the checker decodes every write itself.
func TestTheShortcutsChangeNothing(t *testing.T) {
	for seed := range uint64(3) {
		if with, without := digestOf(seed, true), digestOf(seed, false); with != without {
			t.Errorf("seed %d gave the digest %s with shortcuts, and %s without", seed, with, without)
		}
	}
}
