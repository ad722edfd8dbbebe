package audit_test

import (
	"bytes"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
)

// underGrant puts a grant in the place of a record's decisions.
func underGrant(made time.Time, edit func(*audit.Record)) func(*audit.Record) {
	return func(r *audit.Record) {
		r.Decisions = nil
		r.Authority = &v1alpha1.Authority{Level: v1alpha1.LevelReview, Approvals: 1}
		r.Grant = &v1alpha1.SpentGrant{
			Name: "quotes", UID: "g-1", By: "founder", Use: 1, MaxUses: 2,
			MadeAt: metav1.NewMicroTime(made), ExpiresAt: metav1.NewTime(made.Add(2 * time.Hour)),
		}
		edit(r)
	}
}

func TestAGrantIsCheckedAsAnApprovalIs(t *testing.T) {
	g := NewWithT(t)
	confirmed := storedOperations(g)["confirmed"]
	made := confirmed.Spec.Origin.CreatedAt.Add(-time.Hour)
	good := lineOf(g, confirmed, underGrant(made, unchanged))
	g.Expect(audit.Verifier{}.Verify(bytes.NewReader(good))).
		To(And(HaveField("Problems", BeEmpty()), HaveField("Granted", 1), HaveField("Direct", 0)))
	g.Expect(audit.Verifier{RequireSignatures: true}.Verify(bytes.NewReader(good))).
		To(HaveField("Problems", ConsistOf(HaveField("Message", ContainSubstring("no signature")))))

	rule := func(source v1alpha1.RuleSource, level v1alpha1.Level) func(*audit.Record) {
		return func(r *audit.Record) { r.Authority.Rules = []v1alpha1.MatchedRule{{Source: source, Level: level}} }
	}
	finance := []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}}
	g.Expect(problemsIn(g, lineOf(g, confirmed, underGrant(made, func(r *audit.Record) {
		r.Authority.Approvers, r.Grant.Groups = finance, []string{"finance"}
	})))).To(BeEmpty())
	for complaint, edit := range map[string]func(*audit.Record){
		"decisions lack":       func(r *audit.Record) { r.Grant = nil },
		"no UID":               func(r *audit.Record) { r.Grant.UID = "" },
		"requester's own":      func(r *audit.Record) { r.Grant.By = r.Subject.Requester },
		"not a person's":       func(r *audit.Record) { r.Grant.By = "system:serviceaccount:a:b" },
		"no use 3":             func(r *audit.Record) { r.Grant.Use = 3 },
		"no use 0":             func(r *audit.Record) { r.Grant.Use = 0 },
		"after it had expired": func(r *audit.Record) { r.Grant.ExpiresAt.Time = made.Add(time.Minute) },
		"before it was made":   func(r *audit.Record) { r.Grant.MadeAt.Time = made.Add(90 * time.Minute) },
		"level Quorum":         rule(v1alpha1.SourcePolicy, v1alpha1.LevelQuorum),
		"level HumanOnly":      rule(v1alpha1.SourcePolicy, v1alpha1.LevelHumanOnly),
		`"Budget"`:             rule(v1alpha1.SourceBudget, v1alpha1.LevelReview),
		`"Refusal"`:            rule(v1alpha1.SourceRefusal, v1alpha1.LevelReview),
		`"Repeat"`:             rule(v1alpha1.SourceRepeat, v1alpha1.LevelReview),
		"finance":              func(r *audit.Record) { r.Authority.Approvers = finance },
		"lacks 1 approver":     func(r *audit.Record) { r.Authority.Approvals = 2 },
		`"cfo" refused`: func(r *audit.Record) {
			r.Decisions = []v1alpha1.CountedDecision{
				{Approver: "cfo", Verdict: v1alpha1.VerdictReject, Digest: r.Subject.Digest, Time: r.Origin.CreatedAt},
			}
		},
	} {
		g.Expect(problemsIn(g, lineOf(g, confirmed, underGrant(made, edit)))).
			To(ConsistOf(HaveField("Message", ContainSubstring(complaint))), complaint)
	}
}

func TestNoUseOfAGrantIsSpentTwice(t *testing.T) {
	g := NewWithT(t)
	operations := storedOperations(g)
	made := operations["confirmed"].Spec.Origin.CreatedAt.Add(-time.Hour)
	line := func(name string, use, maxUses int32) []byte {
		return lineOf(g, operations[name], underGrant(made, func(r *audit.Record) {
			r.Grant.Use, r.Grant.MaxUses = use, maxUses
		}))
	}
	first := line("failed", 1, 2)
	g.Expect(problemsIn(g, first, first, line("partial", 2, 2))).To(BeEmpty())
	for complaint, second := range map[string][]byte{
		"on another request": line("partial", 1, 2), "or limit": line("partial", 3, 3),
		"different record": line("failed", 2, 2),
	} {
		g.Expect(problemsIn(g, first, second)).To(ConsistOf(HaveField("Message", ContainSubstring(complaint))))
	}
}

func TestARecordHasItsFreezesShadowResultsAndEarlierValues(t *testing.T) {
	g := NewWithT(t)
	operation := storedOperations(g)["confirmed"]
	for _, field := range []string{"grant", "freezes", "shadow", "background"} {
		g.Expect(string(lineOf(g, operation, unchanged))).NotTo(ContainSubstring(`"` + field + `"`))
	}
	before, later := v1alpha1.FreezeReference{Name: "before"}, v1alpha1.FreezeReference{Name: "later"}
	operation.Spec.Freezes = []v1alpha1.FreezeReference{before}
	operation.Status.Freezes = []v1alpha1.FreezeReference{before, later}
	operation.Spec.Shadow = []v1alpha1.ShadowResult{{Policy: "stricter", Change: v1alpha1.ShadowDeny}}
	operation.Spec.Background = &v1alpha1.Background{Values: []v1alpha1.EarlierValue{{Path: "spec.state"}}}
	g.Expect(audit.FromOperation(operation)).To(And(HaveField("Freezes", ConsistOf(before, later)),
		HaveField("Shadow", operation.Spec.Shadow), HaveField("Background", operation.Spec.Background)))
	g.Expect(problemsIn(g, lineOf(g, operation, unchanged))).To(BeEmpty())
}
