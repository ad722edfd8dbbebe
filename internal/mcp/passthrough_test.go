package mcp

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/policy"
)

func TestOnlyATwinThatWasAppliedInFullIsNoError(t *testing.T) {
	g := NewWithT(t)
	for partly, outcome := range map[bool]v1alpha1.Outcome{false: outcomeDuplicate, true: v1alpha1.OutcomePartial} {
		// The gate's own message is what tells the two apart.
		verdict := policy.Verdict{Request: &v1alpha1.ActionRequest{}, Twin: &v1alpha1.TwinKey{RepeatWindow: "1h"}}
		verdict.AfterTwin(policy.Applied{Request: "first", At: time.Now(), Partly: partly}, time.Now())
		report := requester.Report{Request: "second", State: verdict.Stop.State, Final: true, DuplicateOf: "first"}

		answered := duplicateAnswer(report, report.Message, nil)
		g.Expect(answered.outcome).To(Equal(outcome))
		g.Expect(answered.result.IsError).To(Equal(partly))
		if partly {
			g.Expect(nextWithoutKey(report)).To(ContainSubstring("Tell a person"))
		}
	}
}

func TestAReadDoesNotTakeTheFailureOfOneThatBeganBeforeIt(t *testing.T) {
	g := NewWithT(t)
	read := &v1alpha1.ActionDefinition{Spec: v1alpha1.ActionDefinitionSpec{Impact: v1alpha1.ImpactRead}}
	name, match := "earlier", requester.Joined
	submit := func() (requester.Report, requester.Match, error) {
		defer func() { name, match = "own", requester.Created }()
		failed := v1alpha1.State{Phase: v1alpha1.PhaseFailed}
		return requester.Report{Request: name, State: failed, Final: true}, match, nil
	}
	answered, err := (&Agent{Waits: context.Background()}).runKeyless(t.Context(), read, submit)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(answered.result.Meta[metaKey]).To(HaveField("Request", "own"))
}
