package inbox

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestTheOverviewCountsOnlyWhatMayHaveRun(t *testing.T) {
	g := NewWithT(t)
	for phase, want := range map[v1alpha1.Phase]string{
		v1alpha1.PhaseConfirmed: byGrant, v1alpha1.PhasePartial: byGrant, v1alpha1.PhaseOutcomeUnknown: byGrant,
		v1alpha1.PhaseFailed: "", v1alpha1.PhaseCancelled: "",
	} {
		operation := &v1alpha1.Operation{Spec: v1alpha1.OperationSpec{Grant: &v1alpha1.SpentGrant{Name: "hour"}}}
		operation.Status.Phase, operation.Status.Attempts = phase, make([]v1alpha1.Attempt, 1)
		found, _ := basisOf(operation)
		g.Expect(found.Kind).To(Equal(want), "%s", phase)
	}
}

func TestAChartCountsWhatItHasNoRoomFor(t *testing.T) {
	rows := []*row{{basis: basis{Kind: byPeople}}}
	for i := range maxBars + 3 {
		rows = append(rows, &row{basis: basis{Kind: byRule, Name: string(rune('a' + i))}})
	}
	var p overviewPage
	p.count(rows)
	NewWithT(t).Expect([]int{p.Ran, p.Unreviewed, len(p.Rules.Bars), p.Rules.Omitted}).
		To(Equal([]int{maxBars + 4, maxBars + 3, maxBars, 3}))
}
