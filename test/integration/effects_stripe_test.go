package integration

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("The stripe-refund sample", func() {
	refund := func(s *sampleRun, name, charge string, cents int) string {
		GinkgoHelper()
		return s.ask(name, "refund-charge", map[string]int{"amountCents": cents}, charge)
	}

	It("sends what stripe-mock accepts, and fails on what it doesn't", func() {
		mock := startStripeMock()
		s := mock.install()
		Expect(s.receipt(s.example("refund-order-1042"))).To(MatchRegexp(`^\{"id":"re_\w+","status":"succeeded"\}$`))

		lookup := s.Operation("refund-order-1042").Spec.Dispatch.Lookup
		call, err := http.NewRequest(lookup.Method, lookup.URL, nil)
		Expect(err).NotTo(HaveOccurred())
		call.Header.Set("Authorization", "Bearer "+stripeTestKey)
		listed, err := http.DefaultClient.Do(call)
		Expect(err).NotTo(HaveOccurred())
		defer listed.Body.Close()
		Expect(listed).To(And(HaveHTTPStatus(http.StatusOK), HaveHTTPBody(ContainSubstring(`"has_more"`))))

		misspelt := mock.install("        amount: ", "        amont: ")
		Expect(misspelt.Await(misspelt.example("refund-order-1042"), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("additional properties"))
	})

	It("refunds once, under one key, whatever goes wrong", func() {
		faults := map[string][]stripeFault{
			"lost-reply": {stripeLosesReply}, "lost-request": {stripeLosesRequest},
			"saved-500": {stripeFailsAfterRefund}, "locked": {stripeLockTimeout},
		}
		charges := slices.Collect(maps.Keys(faults))
		stripe := &statefulStripe{faults: faults}
		s := stripe.start().install()
		for _, charge := range charges {
			refund(s, charge, charge, 100)
		}
		for _, charge := range charges {
			receipt, key := s.receipt(charge), s.Operation(charge).Spec.Key
			var made stripeRefund
			Expect(stripe.seen().refunds).To(ContainElement(HaveField("Charge", charge), &made))
			Expect(made).To(And(HaveField("Amount", 100), HaveField("Metadata", HaveKeyWithValue("operation", key))))
			Expect(receipt).To(ContainSubstring(`"id":%q`, made.ID))
			Expect(stripe.seen().keys[charge]).To(HaveEach(key))
		}
		Expect(stripe.seen().refunds).To(HaveLen(len(charges)))
	})

	It("goes by the refund's status, in the reply and in the lookup", func() {
		stripe := &statefulStripe{
			statuses: map[string]string{
				"failed": "failed", "canceled": "canceled", "pending": "pending",
				"lost-failed": "failed", "lost-pending": "pending",
			},
			faults: map[string][]stripeFault{
				"lost-failed": {stripeLosesReply}, "lost-pending": {stripeFailsAfterRefund},
			},
		}
		s := stripe.start().install("timeout: 80s", "timeout: 1s", "settleAfter: 1h", "settleAfter: 100ms")
		for charge := range stripe.statuses {
			refund(s, charge, charge, 100)
		}
		Expect(s.Await("failed", v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("the status failed"))
		Expect(s.Await("canceled", v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("the status canceled"))
		Expect(s.receipt("pending")).To(ContainSubstring(`"status":"pending"`))
		Expect(s.receipt("lost-pending")).To(ContainSubstring(`"status":"pending"`))
		s.Await("lost-failed", v1alpha1.PhaseFailed)
		Expect(stripe.seen().refunds).To(HaveLen(len(stripe.statuses)))
	})

	It("past the key's retention resends only on proof of absence, which a further page is not", func() {
		stripe := &statefulStripe{
			crowded: "crowded",
			faults:  map[string][]stripeFault{"crowded": {stripeLosesRequest}, "quiet": {stripeLosesRequest}},
		}
		s := stripe.start().install("retention: 24h", "retention: 1s",
			"timeout: 80s", "timeout: 1s", "settleAfter: 1h", "settleAfter: 100ms")
		refund(s, "crowded", "crowded", 100)
		refund(s, "quiet", "quiet", 100)

		s.Await("quiet", v1alpha1.PhaseConfirmed)
		Expect(s.Operation("quiet").Status.Findings).To(HaveExactElements(HaveField("Witness", v1alpha1.WitnessLookup)))
		settled := s.Operation("crowded").Status.Attempts[0].Deadline.Add(100 * time.Millisecond)
		Eventually(func() time.Time { return stripe.seen().listed["crowded"] }).Should(BeTemporally(">", settled))
		s.Stays("crowded", v1alpha1.PhaseOutcomeUnknown)
		Expect(stripe.seen().keys["crowded"]).To(HaveLen(1))
	})

	It("refunds small amounts by itself up to the daily total, not counting one that Stripe refused", func() {
		stripe := &statefulStripe{faults: map[string][]stripeFault{"disputed": {stripeDisputed}}}
		s := stripe.start().install()
		s.Await(refund(s, "large", "ch_large", 5001), v1alpha1.PhaseAwaitingApproval)
		Expect(s.Await(refund(s, "too-much", "ch_1", 100001), v1alpha1.PhaseConflict).Status.Message).
			To(ContainSubstring("Only 1,000.00 USD"))
		Expect(s.Await(refund(s, "disputed", "disputed", 5000), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("has been disputed"))
		for i := range 4 {
			s.Await(refund(s, fmt.Sprint("small-", i), fmt.Sprint("ch_small_", i), 5000), v1alpha1.PhaseConfirmed)
		}

		over := s.Await(refund(s, "one-cent-more", "ch_2", 1), v1alpha1.PhaseAwaitingApproval)
		Expect(over.Status.Authority.Rules).
			To(ContainElement(And(HaveField("Source", v1alpha1.SourceBudget), HaveField("Name", "daily-total"))))
		Expect(stripe.seen().refunds).To(HaveLen(4))
		s.Approve("one-cent-more")
		s.Await("one-cent-more", v1alpha1.PhaseConfirmed)
		Expect(stripe.seen().refunds).To(HaveLen(5))
	})

	It("keeps a tenant from another's account, even through a definition that names it", func() {
		stripe := &statefulStripe{}
		s := stripe.start().install("stripe-${tenant.name}", "stripe-$TENANT")
		other := fixture.NewTenant(env)
		other.Request("theirs", fixture.Action(s.renamed("refund-charge")),
			fixture.Arguments("amountCents: 1"), fixture.Targets("ch_1"))
		Expect(other.Await("theirs", v1alpha1.PhaseDenied).Status.Reason).To(Equal(v1alpha1.ReasonWrongTenant))
		Expect(stripe.seen().keys).To(BeEmpty())
	})
})
