package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

var _ = Describe("The refund-currencies sample", func() {
	It("keeps each currency to its own limits, and counts only what nobody reviewed", func() {
		stripe := &statefulStripe{currencies: map[string]string{"ch_2077": "jpy", "ch_eur": "eur"}}
		server := stripe.start()
		s := installSample("refund-currencies", map[string]string{"key": stripeTestKey},
			"https://api.stripe.com", server.url, "limit: 30000", "limit: 8000")
		s.CountEffects(server.url, server.effects)
		refund := func(name, charge, currency string, amount int) string {
			return s.ask(name, "refund-payment", map[string]any{"amount": amount, "currency": currency}, charge)
		}

		Expect(s.Approve(refund("large", "ch_2077", "jpy", 50000)).Spec.View.Summary).
			To(Equal("Refund 50,000 JPY of the 100,000 JPY of ch_2077"))
		s.Await("large", v1alpha1.PhaseConfirmed)
		s.Await(s.example("refund-order-2077"), v1alpha1.PhaseConfirmed)
		Expect(s.Await(refund("past-the-limit", "ch_2077", "jpy", 1001), v1alpha1.PhaseAwaitingApproval).Status.Message).
			To(ContainSubstring("Another 1,001 JPY would pass the limit of 8,000 JPY"))
		s.Await(refund("euros", "ch_eur", "eur", 5000), v1alpha1.PhaseConfirmed)
		s.Await(refund("mixed-up", "ch_eur", "jpy", 7000), v1alpha1.PhaseDenied)
		Expect(stripe.seen().refunds).
			To(HaveExactElements(HaveField("Amount", 50000), HaveField("Amount", 7000), HaveField("Amount", 5000)))
	})
})
