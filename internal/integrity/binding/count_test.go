package binding_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/test/property"
)

var (
	someGroups = rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"finance", "legal", "sales"}), 0, 2, rapid.ID)
	someNeed   = rapid.Custom(func(t *rapid.T) v1alpha1.Authority {
		return v1alpha1.Authority{
			Approvals: rapid.Int32Range(0, 3).Draw(t, "approvals"),
			Approvers: rapid.SliceOfN(rapid.Custom(func(t *rapid.T) v1alpha1.ApproverRequirement {
				return v1alpha1.ApproverRequirement{Count: rapid.Int32Range(1, 2).Draw(t, "count"), Groups: someGroups.Draw(t, "groups")}
			}), 0, 2).Draw(t, "requirements"),
		}
	})
	someDecisions = rapid.SliceOfNDistinct(rapid.Custom(func(t *rapid.T) binding.Judged {
		const yes, counted = v1alpha1.VerdictApprove, v1alpha1.ReasonCounted
		return binding.Judged{
			Decision: v1alpha1.Decision{
				Approver: rapid.StringMatching(`[a-h]`).Draw(t, "approver"),
				Verdict:  rapid.SampledFrom([]v1alpha1.Verdict{yes, yes, yes, yes, yes, v1alpha1.VerdictReject, v1alpha1.VerdictDecline}).Draw(t, "verdict"),
			},
			Reason: rapid.SampledFrom([]v1alpha1.Reason{counted, counted, counted, v1alpha1.ReasonBadSignature, ""}).Draw(t, "reason"),
			Groups: someGroups.Draw(t, "groups"),
		}
	}), 0, 6, func(j binding.Judged) string { return j.Approver })
)

func saying(decisions []binding.Judged, verdict v1alpha1.Verdict, groups []string) (people int32) {
	for _, decision := range decisions {
		member := len(groups) == 0 || slices.ContainsFunc(decision.Groups, func(group string) bool { return slices.Contains(groups, group) })
		if decision.Reason == v1alpha1.ReasonCounted && decision.Verdict == verdict && member {
			people++
		}
	}
	return people
}

func TestCountAgreesWithTheRulesInAnyOrder(t *testing.T) {
	outcomes := map[bool]int{}
	property.Check(t, func(t *rapid.T) {
		need, decisions := someNeed.Draw(t, "need"), someDecisions.Draw(t, "decisions")
		var refusal v1alpha1.Verdict
		for _, verdict := range []v1alpha1.Verdict{v1alpha1.VerdictDecline, v1alpha1.VerdictReject} {
			if saying(decisions, verdict, nil) > 0 {
				refusal = verdict
			}
		}
		approvals := saying(decisions, v1alpha1.VerdictApprove, nil)
		approved := refusal == "" && approvals >= max(1, need.Approvals)
		for _, requirement := range need.Approvers {
			approved = approved && saying(decisions, v1alpha1.VerdictApprove, requirement.Groups) >= requirement.Count
		}
		outcomes[approved]++

		tally := binding.Count(need, rapid.Permutation(decisions).Draw(t, "order"))
		if tally.Approved() != approved || tally.Approvals != approvals || len(tally.Statuses) != len(decisions) {
			t.Fatalf("got %+v, want %d approvals and approved=%t", tally, approvals, approved)
		}
		if (tally.Refusal == nil) != (refusal == "") || tally.Refusal != nil && tally.Refusal.Verdict != refusal {
			t.Fatalf("the refusal is %+v, want %q", tally.Refusal, refusal)
		}
		if !approved && refusal == "" && tally.Wanted() == "" {
			t.Fatal("it doesn't say who is still needed")
		}
	})
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("the cases were one-sided: %v", outcomes)
	}
}

func TestOnePersonOrKeyCountsOnce(t *testing.T) {
	signed := func(approver, key string, verdict v1alpha1.Verdict) binding.Judged {
		return binding.Judged{Decision: v1alpha1.Decision{Approver: approver, Verdict: verdict}, Reason: v1alpha1.ReasonCounted, Key: key}
	}
	first, quorum := signed("a", "key", v1alpha1.VerdictApprove), v1alpha1.Authority{Approvals: 2}
	for name, c := range map[string]struct {
		second            binding.Judged
		approved, refused bool
	}{
		"another person and key":    {second: signed("b", "other", v1alpha1.VerdictApprove), approved: true},
		"the same person":           {second: signed("a", "other", v1alpha1.VerdictApprove)},
		"the same key":              {second: signed("b", "key", v1alpha1.VerdictApprove)},
		"a refusal by the same key": {second: signed("b", "key", v1alpha1.VerdictReject), refused: true},
	} {
		if tally := binding.Count(quorum, []binding.Judged{first, c.second}); tally.Approved() != c.approved || (tally.Refusal != nil) != c.refused {
			t.Errorf("%s: %+v", name, tally)
		}
	}
	if (binding.Tally{}).Approved() {
		t.Error("the zero Tally approves")
	}
}

func TestASharedUIDNamesTheFlagThatAllowsIt(t *testing.T) {
	approves := func(approver string) binding.Judged {
		decision := v1alpha1.Decision{Approver: approver, Verdict: v1alpha1.VerdictApprove}
		return binding.Judged{Decision: decision, Reason: v1alpha1.ReasonCounted, PersonUID: "uid"}
	}
	second := binding.Count(v1alpha1.Authority{}, []binding.Judged{approves("a"), approves("b")}).Statuses[1]
	if second.Reason != v1alpha1.ReasonSamePerson || !strings.Contains(second.Message, "--shared-uids") {
		t.Errorf("got %+v", second)
	}
}

func TestProgressIsFullOnlyOnceApproved(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		tally := binding.Count(someNeed.Draw(t, "need"), someDecisions.Draw(t, "decisions"))
		have, need, _ := strings.Cut(tally.Progress(), "/")
		if have > need || tally.Refusal == nil && (have == need) != tally.Approved() {
			t.Fatalf("the progress is %s, and still missing are %v", tally.Progress(), tally.Missing)
		}
	})
}
