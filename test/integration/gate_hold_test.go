package integration

import (
	"fmt"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("A hold", func() {
	It("keeps an unknown effect from being repeated under a new name", func() {
		t := sendingTenant(fixture.NoLookup, fixture.NoChanges)
		sendIntoUnknown(t, provider.LoseReply())
		t.Request("send-again")
		waiting := t.AwaitReason("send-again", v1alpha1.ReasonTargetHeld).Status
		Expect(waiting.Phase).To(Equal(v1alpha1.PhasePending))
		Expect(waiting.WaitingFor).To(Equal(&v1alpha1.Holder{Name: "send", SameEffect: true}))

		Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultApplied))).To(Succeed())
		Expect(t.Await("send-again", v1alpha1.PhaseConflict).Status.Reason).To(Equal(v1alpha1.ReasonDuplicateEffect))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("outlives its request while the outcome is unknown", func() {
		t := sendingTenant(fixture.NoLookup, fixture.NoChanges)
		sendIntoUnknown(t, provider.LoseReply())
		t.DeleteRequest("send")
		t.Request("follow-up", fixture.Arguments("message: A different note"))
		t.Approve("follow-up")
		t.AwaitReason("follow-up", v1alpha1.ReasonTargetHeld)
		t.Stays("follow-up", v1alpha1.PhasePending)
		Expect(t.Outbox.Sends()).To(HaveLen(1))

		Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultApplied))).To(Succeed())
		t.Await("follow-up", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	It("is freed by closing the Operation of an owner that is gone", func() {
		t := sendingTenant()
		gate := sendAndHold(t, provider.Refuse(http.StatusTooManyRequests))
		t.Request("successor")
		t.AwaitReason("successor", v1alpha1.ReasonTargetHeld)
		t.DeleteRequest("send")
		gate.Open()
		t.AwaitSentOnce("successor")
		Expect(t.Operation("send").Status.Phase).To(Equal(v1alpha1.PhaseCancelled))
	})

	It("stays with a PARTIAL operation until a person has looked", func() {
		t := sendingTenant()
		gate := sendAndHold(t, provider.Reply{})
		t.EditQuote("amountCents: 650000")
		gate.Open()
		Expect(t.Await("send", v1alpha1.PhasePartial).Status.Parts).To(HaveExactElements(
			HaveField("Result", v1alpha1.ResultApplied),
			And(HaveField("Result", v1alpha1.ResultRejected), HaveField("Message", ContainSubstring("version"))),
		))
		Expect(t.QuoteState()).To(Equal("Draft"))

		t.Request("send-revised")
		t.AwaitReason("send-revised", v1alpha1.ReasonTargetHeld)
		Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultApplied))).To(Succeed())
		t.Await("send-revised", v1alpha1.PhaseConfirmed)
	})

	It("lets one of many requests for the same draft through", func() {
		t := sendingTenant()
		t.Suspend(true)
		const requests = 8
		for i := range requests {
			t.Request(fmt.Sprint("send-", i), fixture.Arguments(fmt.Sprint("message: Wording ", i)))
		}
		t.Suspend(false)
		Eventually(func() (phases []v1alpha1.Phase) {
			for i := range requests {
				phases = append(phases, t.Status(fmt.Sprint("send-", i)).Phase)
			}
			return phases
		}).Should(And(HaveEach(Satisfy(v1alpha1.Phase.Final)), ContainElement(v1alpha1.PhaseConfirmed)))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("is on the effect where there is no target", func() {
		t := sendingTenant(fixture.NoLookup, fixture.NoTarget)
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("send", fixture.Targets())
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)

		t.Request("same", fixture.Targets())
		t.Request("different", fixture.Targets(), fixture.Arguments("message: A different note"))
		t.AwaitReason("same", v1alpha1.ReasonTargetHeld)
		t.Approve("different")
		t.Await("different", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Sends()).To(HaveLen(2))
	})

	It("is not taken on a target that is not exclusive", func() {
		t := sendingTenant(fixture.NoLookup, fixture.NoChanges, func(t *fixture.Tenant) {
			t.Definition.Spec.Targets[0].Exclusive = ptr.To(false)
		})
		sendIntoUnknown(t, provider.LoseReply())
		t.Request("follow-up", fixture.Arguments("message: A different note"))
		t.Approve("follow-up")
		t.Await("follow-up", v1alpha1.PhaseConfirmed)
	})
})
