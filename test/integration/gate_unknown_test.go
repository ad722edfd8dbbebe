package integration

import (
	"context"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

// settlingSoon lets absence count about nine seconds after an attempt begins.
var settlingSoon = fixture.Timing("2s", "2s")

// sendIntoUnknown makes the request "send", whose first attempt gets a reply that proves nothing.
func sendIntoUnknown(t *fixture.Tenant, reply provider.Reply) {
	GinkgoHelper()
	t.Outbox.NextSends(reply)
	t.Request("send")
	t.Await("send", v1alpha1.PhaseOutcomeUnknown)
}

func finding(outcome v1alpha1.Result) v1alpha1.Resolution {
	return v1alpha1.Resolution{Outcome: outcome, Evidence: "I checked the provider's dashboard."}
}

var _ = Describe("An unknown outcome", func() {
	lookupsFail := func(t *fixture.Tenant) {
		t.Outbox.OnLookup(provider.Always(provider.Refuse(http.StatusServiceUnavailable)))
	}

	It("takes no finding that leaves out the last attempt", func() {
		t := sendingTenant(fixture.NoLookup)
		t.Outbox.NextSends(provider.Refuse(http.StatusTooManyRequests))
		sendIntoUnknown(t, provider.LoseReply())
		found := finding(v1alpha1.ResultApplied)
		found.Attempt = 1
		Expect(t.Resolve(t.Founder, "send", found)).To(fixture.BeRefused(v1alpha1.ReasonTooLate, "the last is 2"))
		found.Attempt = 2
		Expect(t.Resolve(t.Founder, "send", found)).To(Succeed())
		t.AwaitSentOnce("send")
	})

	It("is CONFIRMED by a lookup, with nothing sent again", func() {
		t := sendingTenant(lookupsFail)
		sendIntoUnknown(t, provider.LoseReply())
		t.Outbox.OnLookup(nil)
		Expect(t.AwaitSentOnce("send").Receipt.Raw).To(MatchJSON(`{"id":"msg-1"}`))
		Expect(t.Operation("send").Status.Findings).To(HaveExactElements(HaveField("Witness", v1alpha1.WitnessLookup)))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
		Expect(t.QuoteState()).To(Equal("Sent"))
	})

	It("is not ended by absence while the provider might still apply it", func() {
		t, late := sendingTenant(fixture.Timing("2s", "5m")), provider.NewGate()
		sendIntoUnknown(t, provider.Reply{Before: late})
		Eventually(func() int { return len(t.Outbox.Lookups()) }).Should(BeNumerically(">=", 2))
		late.Open()
		t.AwaitSentOnce("send")
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("is retried once a lookup that began after settleAfter proves absence", func() {
		t := sendingTenant(settlingSoon)
		sendIntoUnknown(t, provider.LoseRequest())
		t.AwaitSentOnce("send")
		settled := t.Operation("send").Status.Attempts[0].Deadline.Add(2 * time.Second)
		Expect(t.Outbox.Lookups()).
			To(ContainElement(
				HaveField("Time", And(BeTemporally(">=", settled), BeTemporally("<", t.Outbox.Sends()[1].Time)))))
	})

	Describe("under the provider's idempotency", func() {
		It("is sent again with the same key", func() {
			t := sendingTenant(fixture.NoLookup, fixture.Idempotent("24h"))
			t.Outbox.NextSends(provider.LoseReply())
			t.Request("send")
			Expect(t.AwaitSentOnce("send").Receipt.Raw).To(MatchJSON(`{"id":"msg-1"}`))
			key := t.Operation("send").Spec.Key
			Expect(t.Outbox.Sends()).
				To(And(HaveLen(2), HaveEach(HaveField("Header", HaveKeyWithValue(provider.KeyHeader, []string{key})))))
		})

		It("takes a 409 for no answer", func() {
			t := sendingTenant(fixture.NoLookup, fixture.Idempotent("24h"))
			t.Outbox.NextSends(provider.Reply{Status: http.StatusConflict})
			t.Request("send")
			t.AwaitSentOnce("send")
		})

		It("is not ended by a later attempt's refusal", func() {
			t := sendingTenant(fixture.NoLookup, fixture.Idempotent("24h"))
			t.Outbox.OnSend(provider.Always(provider.Refuse(http.StatusBadRequest)))
			sendIntoUnknown(t, provider.LoseReply())
			Eventually(t.Results).WithArguments("send").Should(ContainElement(v1alpha1.ResultRejected))
			Consistently(func() v1alpha1.Phase {
				return t.Status("send").Phase
			}).Should(BeElementOf(v1alpha1.PhaseOutcomeUnknown, v1alpha1.PhaseDispatched))
		})

		It("is neither ended nor sent again when the check now fails", func() {
			t := sendingTenant(fixture.NoLookup, fixture.Idempotent("24h"))
			gate := sendAndHold(t, provider.LoseReply())
			t.EditCustomer("emailOptOut: true")
			gate.Open()
			t.Await("send", v1alpha1.PhaseOutcomeUnknown)
			Consistently(t.Outbox.Sends, 3*time.Second).Should(HaveLen(1))
			Expect(t.Status("send").Phase).To(Equal(v1alpha1.PhaseOutcomeUnknown))
		})
	})

	It("outlasts cancellation, expiry and deletion, and a lookup still settles it", func(ctx context.Context) {
		t := sendingTenant(lookupsFail, fixture.ExpiresAfter("8s"))
		sendIntoUnknown(t, provider.LoseReply())
		Expect(t.Cancel(t.Agent, "send")).To(Succeed())
		operation := t.Operation("send")
		t.Stays("send", v1alpha1.PhaseOutcomeUnknown)
		Eventually(time.Now).Should(BeTemporally(">", operation.Spec.Subject.ExpiresAt.Time))
		t.Stays("send", v1alpha1.PhaseOutcomeUnknown)

		t.DeleteRequest("send")
		Expect(env.Admin.Delete(ctx, operation)).To(fixture.BeRefused(v1alpha1.ReasonUnresolved))
		t.Outbox.OnLookup(nil)
		Eventually(func() v1alpha1.Phase {
			return t.Operation("send").Status.Phase
		}).Should(Equal(v1alpha1.PhaseConfirmed))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("is left to a person once the Provider points elsewhere", func() {
		t, elsewhere := sendingTenant(fixture.Idempotent("24h")), provider.Start()
		DeferCleanup(elsewhere.Close)
		t.CountEffects(elsewhere.URL, fixture.EffectsOf(elsewhere))
		lookupsFail(t)
		gate := sendAndHold(t, provider.LoseReply())
		fixture.Update(t, t.Provider, func(p *v1alpha1.Provider) { p.Spec.HTTP.URL = elsewhere.URL })
		gate.Open()
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		Consistently(func() []provider.Call {
			return append(elsewhere.Sends(), elsewhere.Lookups()...)
		}, 2*time.Second).Should(BeEmpty())

		Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultApplied))).To(Succeed())
		t.AwaitSentOnce("send")
	})

	Describe("resolved by a person", func() {
		It("is CONFIRMED on their word, and the changes follow", func(ctx context.Context) {
			t := sendingTenant(fixture.NoLookup)
			clerk := t.User("clerk")
			t.Grant("clerk", fixture.Rights{fixture.Allow("operations", "patch")}, clerk)
			t.Grant("machines", fixture.Approver, t.GitOps)
			t.Grant("partner-requests", fixture.Requester, t.Partner)
			t.Outbox.NextSends(provider.LoseReply())
			Expect(t.Partner.Create(ctx, t.NewRequest("send"))).To(Succeed())
			t.Await("send", v1alpha1.PhaseOutcomeUnknown)

			applied := finding(v1alpha1.ResultApplied)
			Expect(t.Resolve(clerk, "send", applied)).To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
			Expect(t.Resolve(t.GitOps, "send", applied)).To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
			Expect(t.Resolve(t.Partner, "send", applied)).To(fixture.BeRefused(v1alpha1.ReasonOwnRequest))
			Expect(t.Resolve(t.Founder, "send", finding(v1alpha1.ResultNotApplied))).
				To(fixture.BeRefused(v1alpha1.ReasonTooEarly))
			Expect(fixture.PatchSpec(t.Founder, t.Operation("send"), "key: another")).
				To(fixture.BeRefused(v1alpha1.ReasonImmutable))

			Expect(t.Resolve(t.Founder, "send", applied)).To(Succeed())
			t.AwaitSentOnce("send")
			Expect(t.Operation("send").Status.Findings).To(HaveExactElements(HaveField("By", t.Founder.Name)))
			Expect(t.QuoteState()).To(Equal("Sent"))
		})

		It("as not applied is FAILED, or with retry is checked and sent again", func() {
			failed, retried := sendingTenant(fixture.NoLookup, settlingSoon),
				sendingTenant(fixture.NoLookup, settlingSoon)
			sendIntoUnknown(failed, provider.LoseRequest())
			sendIntoUnknown(retried, provider.LoseRequest())
			failed.Request("waiter")
			failed.AwaitReason("waiter", v1alpha1.ReasonTargetHeld)

			resolution := finding(v1alpha1.ResultNotApplied)
			Eventually(failed.Resolve).WithArguments(failed.Founder, "send",
				resolution).WithPolling(time.Second).Should(Succeed())
			Expect(failed.Await("send", v1alpha1.PhaseFailed).Status.Reason).To(Equal(v1alpha1.ReasonNotApplied))
			failed.AwaitSentOnce("waiter")

			resolution.Retry = true
			Eventually(retried.Resolve).WithArguments(retried.Founder,
				"send", resolution).WithPolling(time.Second).Should(Succeed())
			retried.AwaitSentOnce("send")
			Expect(retried.Results("send")).To(HaveExactElements(v1alpha1.ResultNotApplied, v1alpha1.ResultApplied))
		})
	})
})
