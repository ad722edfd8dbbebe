package approver

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
)

func TestAnAccountPairsEarlierValuesWithTheirOwnStep(t *testing.T) {
	patch := v1alpha1.RenderedChange{Kind: "Box", Body: &v1alpha1.JSON{Raw: []byte(`{"size":1,"sizes":[2,3]}`)}}
	account := Describe(v1alpha1.RenderedEffect{Changes: []v1alpha1.RenderedChange{patch, patch}},
		&v1alpha1.Background{Values: []v1alpha1.EarlierValue{
			{Part: 1, Path: "size", Before: new("5")}, {Part: 1, Path: "sizes", Before: new("[9]")},
		}}, "")
	g := NewWithT(t)
	g.Expect(account.Steps[0].Values).To(HaveEach(HaveField("Compared", false)))
	g.Expect(account.Steps[1].Values).To(Equal([]Value{
		{Field: effect.Field{Path: "size", Text: "1"}, Compared: true, Before: "5"},
		{Field: effect.Field{Path: "sizes"}, Compared: true, Before: "[9]", Whole: true},
		{Field: effect.Field{Path: "sizes[0]", Text: "2"}}, {Field: effect.Field{Path: "sizes[1]", Text: "3"}},
	}))
}

func TestATypedPlaceholderIsNotShownAsTheKey(t *testing.T) {
	view := &v1alpha1.View{Effect: v1alpha1.RenderedEffect{SMTP: &v1alpha1.RenderedMail{Text: binding.KeyPlaceholder}}}
	g := NewWithT(t)
	g.Expect(WithKey(view, "ag-1", nil).SMTP.Text).To(Equal("ag-1"))
	g.Expect(WithKey(view, "ag-1", map[string]any{"a": binding.KeyPlaceholder}).SMTP.Text).
		To(Equal(binding.KeyPlaceholder))
}

func TestAHistoryTellsWhatElseBoreOnIt(t *testing.T) {
	h := &History{Operation: &v1alpha1.Operation{Spec: v1alpha1.OperationSpec{
		Authority: &v1alpha1.Authority{Level: v1alpha1.LevelReview},
		Grant:     &v1alpha1.SpentGrant{Name: "restarts", By: "ann", Use: 3, MaxUses: 20},
		Freezes:   []v1alpha1.FreezeReference{{Namespace: "ops", Name: "incident", By: "bob"}},
		Shadow:    []v1alpha1.ShadowResult{{Policy: "strict", Change: v1alpha1.ShadowDeny}},
		Lift:      &v1alpha1.Lift{Comment: "A slip.", Stamp: &v1alpha1.Stamp{By: v1alpha1.Principal{Username: "cy"}}},
		Decisions: []v1alpha1.CountedDecision{{
			Verdict: v1alpha1.VerdictDecline, Suggestion: &runtime.RawExtension{Raw: []byte(`{"cents":500}`)},
		}},
	}}}
	g := NewWithT(t)
	g.Expect(fmt.Sprint(h.notes())).To(And(
		ContainSubstring("Nobody reviewed this request."),
		ContainSubstring("ann allowed such requests ahead, with grant restarts (use 3 of 20)"),
		ContainSubstring("freeze ops/incident, which bob set"), ContainSubstring("would have refused this request"),
		ContainSubstring("cents: 500")))
	g.Expect(h.timeline()).To(And(
		ContainElement(HaveField("Detail", HavePrefix("Under grant restarts of ann, with no review."))),
		ContainElement(And(HaveField("Kind", EventLifted), HaveField("Actor", "cy"))),
		Not(ContainElement(HaveField("Kind", EventApproved)))))
}

func TestAReviewSaysWhatElseItWaitsFor(t *testing.T) {
	r := &Review{Approval: &v1alpha1.Approval{}, Request: &v1alpha1.ActionRequest{}}
	r.Request.Status.Message = "Needs 1 approver."
	NewWithT(t).Expect(r.HeldBack()).To(BeEmpty())
	r.Request.Status.Message += policy.AlsoWaits + "It is night."
	NewWithT(t).Expect(r.HeldBack()).To(Equal("It is night."))
}
