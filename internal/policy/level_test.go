package policy_test

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/property"
)

func TestTheStrictestMatchingRuleWinsAndPoliciesOnlyRaise(t *testing.T) {
	levels := []v1alpha1.Level{"Autonomous", "Notify", "Review", "Quorum", "HumanOnly", "Forbidden"}
	approvals := []int32{0, 0, 1, 2, 1, 0}
	property.Check(t, func(t *rapid.T) {
		someRank := rapid.IntRange(0, len(levels)-1)
		var matched []int
		drawRules := func() (rules []v1alpha1.Rule) {
			for i, rank := range rapid.SliceOfN(someRank, 0, 3).Draw(t, "rules") {
				matches := rapid.Bool().Draw(t, "matches")
				rules = append(rules, v1alpha1.Rule{Name: fmt.Sprint(i), When: fmt.Sprint(matches),
					Level: levels[rank]})
				if matches {
					matched = append(matched, rank)
				}
			}
			return rules
		}
		w, fallback := newWorld(t, `http: {provider: api, path: /items}`), someRank.Draw(t, "default")
		w.definition.Spec.Authority = v1alpha1.AuthorityRules{Level: levels[fallback], Rules: drawRules()}
		if len(matched) == 0 {
			matched = []int{fallback}
		}
		w.policies = []v1alpha1.ActionPolicy{{ObjectMeta: metav1.ObjectMeta{Name: "policy"},
			Spec: v1alpha1.ActionPolicySpec{Rules: drawRules()}}}

		rank, needed := 0, int32(0)
		for _, other := range matched {
			rank, needed = max(rank, other), max(needed, approvals[other])
		}
		_, verdict, err := w.evaluate(t, nil)
		if err != nil || verdict.Authority.Level != levels[rank] || verdict.Authority.Approvals != needed {
			t.Fatalf("got %+v, %v; want %s with %d approvals", verdict.Authority, err, levels[rank], needed)
		}
		if verdict.Automatic() != (rank <= 1) || (verdict.Stop != nil) != (levels[rank] == v1alpha1.LevelForbidden) {
			t.Fatalf("at %s: automatic=%t, stop=%v", levels[rank], verdict.Automatic(), verdict.Stop)
		}
	})
}

func TestARuleThatFailsDenies(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items}`)
	w.policies = []v1alpha1.ActionPolicy{{Spec: v1alpha1.ActionPolicySpec{Rules: []v1alpha1.Rule{{Name: "large",
		When: "args.amount > 5", Level: v1alpha1.LevelReview}}}}}
	if _, verdict, _ := w.evaluate(t, nil); verdict.Stop == nil || verdict.Stop.Phase != v1alpha1.PhaseDenied ||
		verdict.Stop.Reason != v1alpha1.ReasonExpressionFailed {
		t.Errorf("got %v", verdict.Stop)
	}
}

func TestABudgetsSumIsNamedByAnyExpression(t *testing.T) {
	w := newWorld(t, `http: {provider: api, path: /items}`)
	for per, want := range map[string]string{"": "studio", "args.customer": "42", "'all' // every tenant's": "all"} {
		budget := v1alpha1.Budget{Name: "daily", Per: per, Limit: 1, Window: "24h", Level: v1alpha1.LevelReview}
		w.policies = []v1alpha1.ActionPolicy{{Spec: v1alpha1.ActionPolicySpec{Budgets: []v1alpha1.Budget{budget}}}}
		if verdict, _ := w.allow(t, map[string]any{"customer": 42}); verdict.Charges[0].Per != want {
			t.Errorf("per %q: got %q, want %q", per, verdict.Charges[0].Per, want)
		}
	}
}
