package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/policy"
)

func TestAShortRunKeepsEveryPromise(t *testing.T) {
	totals := run(1, defaultSettings, func(totals *totals) bool { return totals.reached(2000, 200) })
	for _, failed := range totals.failed {
		report(t, failed)
	}
	if missing := totals.missing(); len(missing) > 0 {
		t.Errorf("in %d requests, this never happened: %s", totals.requests(), strings.Join(missing, "; "))
	}
}

func report(t *testing.T, failed outcome) {
	t.Helper()
	var explanation strings.Builder
	failed.explain(&explanation, 1)
	t.Error(explanation.String())
}

func digestOf(seed uint64, s settings) string {
	result := newCluster(seed, s).simulate()
	return result.history.Digest(result.log)
}

// Seed 0 has the real policy. Without shortcuts every seal is verified, every read is a deep copy, and the checker
// decodes every write itself.
func TestASeedReplaysExactlyWithOrWithoutShortcuts(t *testing.T) {
	noShortcuts := defaultSettings
	noShortcuts.shortcuts = false
	seeds := map[string]uint64{}
	for seed := range uint64(3) {
		first := digestOf(seed, defaultSettings)
		if again := digestOf(seed, defaultSettings); again != first {
			t.Errorf("seed %d gave the digest %s, and then %s", seed, first, again)
		}
		if without := digestOf(seed, noShortcuts); without != first {
			t.Errorf("seed %d gave the digest %s with shortcuts, and %s without", seed, first, without)
		}
		if other, seen := seeds[first]; seen {
			t.Errorf("seeds %d and %d gave the same run", other, seed)
		}
		seeds[first] = seed
	}
}

// The cluster runs on the real policy. The model is given the same facts, and must come to the same verdict.
func TestTheModelPolicyAgreesWithTheRealOne(t *testing.T) {
	c, compared, frozen, granted := newCluster(4, defaultSettings), 0, 0, 0
	c.policy = lifecycle.RealPolicy
	c.policy.Evaluate = func(
		ctx context.Context, world policy.World, request *v1alpha1.ActionRequest, vault *seal.Vault, now time.Time,
	) policy.Verdict {
		want := policy.Evaluate(ctx, world, request, vault, now)
		if !isModelled(want) {
			return want
		}
		got := modelPolicy{c}.evaluate(ctx, world, request, vault, now)
		if isModelled(got) && outline(got) != outline(want) {
			t.Errorf("request %s:\nthe model gives  %s\nthe policy gives %s", request.Name, outline(got), outline(want))
		}
		compared, frozen, granted = compared+1, frozen+len(want.Freezes), granted+len(want.Grants)
		return want
	}
	if result := c.simulate(); result.err != nil || len(result.violations) > 0 {
		report(t, result)
	}
	if compared < storiesPerCluster || frozen == 0 || granted == 0 {
		t.Errorf("only %d verdicts were compared, with %d freezes and %d grants", compared, frozen, granted)
	}
}

// isModelled is false where an earlier refusal had a say, and where a read failed: the two make different reads.
func isModelled(v policy.Verdict) bool {
	byRefusal := func(rule v1alpha1.MatchedRule) bool { return rule.Source == v1alpha1.SourceRefusal }
	if v.Authority != nil && slices.ContainsFunc(v.Authority.Rules, byRefusal) {
		return false
	}
	return v.Stop == nil || v.Stop.Phase.Final() && v.Stop.Reason != v1alpha1.ReasonPreviouslyRefused
}

func outline(v policy.Verdict) string {
	text := fmt.Sprint(v.ExpiresAt, v.PollEvery, len(v.Targets), len(v.Holds), v.Charges, v.Remember, v.Twin != nil)
	if v.Stop != nil {
		text += fmt.Sprint(" ", v.Stop.Phase, " ", v.Stop.Reason)
	}
	if v.Wait != nil {
		text += fmt.Sprint(" ", v.Wait.State, v.RecheckAt, v.Freezes)
	}
	for _, grant := range v.Grants {
		text += " " + grant.Name
	}
	if v.Subject != nil {
		view := decodedView(v.View).Effect
		text += fmt.Sprint(" ", v.Authority.Level, v.Authority.Approvals, v.Provider.Name, v.Targets[0],
			view.HTTP, view.SMTP)
	}
	return text
}

func TestAnArchiveThatForgetsANameIsNoticed(t *testing.T) {
	for seed := uint64(1); seed < 20; seed++ {
		c := newCluster(seed, defaultSettings)
		if c.archive == nil || c.disabled[archivedFaults[0]] {
			continue
		}
		c.archive.denyAll = true
		result := c.simulate()
		if result.faults[archivedFaults[0].name] == 0 {
			continue
		}
		if err := result.err; err == nil || !strings.Contains(err.Error(), "is archived") {
			t.Errorf("seed %d: the operators were told that every name is free, and the run gave %v", seed, err)
		}
		return
	}
	t.Error("in no cluster was an archived name used again")
}
