package index

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestOnlyWhatMayHaveRunHasABasis(t *testing.T) {
	g := NewWithT(t)
	for phase, want := range map[v1alpha1.Phase]string{
		v1alpha1.PhaseConfirmed: ByGrant, v1alpha1.PhasePartial: ByGrant, v1alpha1.PhaseOutcomeUnknown: ByGrant,
		v1alpha1.PhaseFailed: "", v1alpha1.PhaseCancelled: "",
	} {
		operation := &v1alpha1.Operation{Spec: v1alpha1.OperationSpec{Grant: &v1alpha1.SpentGrant{Name: "hour"}}}
		operation.Status.Phase, operation.Status.Attempts = phase, make([]v1alpha1.Attempt, 1)
		found, _ := BasisOf(operation)
		g.Expect(found.Kind).To(Equal(want), "%s", phase)
	}
}

func TestARequestThatEndedUnsentIsNoNotice(t *testing.T) {
	g := NewWithT(t)
	operation := &v1alpha1.Operation{}
	operation.Spec.Authority = &v1alpha1.Authority{Level: v1alpha1.LevelNotify}
	operation.Status.Phase = v1alpha1.PhaseDispatched
	g.Expect(Notice(operation)).To(BeTrue())
	operation.Status.Phase = v1alpha1.PhaseCancelled
	g.Expect(Notice(operation)).To(BeFalse())
	operation.Status.Phase, operation.Status.Attempts = v1alpha1.PhaseFailed, make([]v1alpha1.Attempt, 1)
	g.Expect(Notice(operation)).To(BeTrue())
}

func TestWordsCanBeSentToADatabase(t *testing.T) {
	NewWithT(t).Expect(Words(" B\x00 a\xff  b\x00")).To(Equal([]string{"a\ufffd", "b\ufffd"}))
}
