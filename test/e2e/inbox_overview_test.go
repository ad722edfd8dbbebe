package e2e

import (
	"net/http"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

func inboxOverviewSpecs(s *inboxStage) {
	It("shows what ran without a person and what is spent, on a phone and by keyboard", func() {
		t := fixture.NewTenant(s.env, fixture.AllowGrants)
		t.AddBudget(v1alpha1.Budget{
			Amount: "targets.quote.spec.amountCents", Limit: 100000, Currency: "USD", Window: "24h",
			Level: v1alpha1.LevelReview, Counts: v1alpha1.CountsUnreviewed,
		})
		t.Approve(t.RequestQuote("approved", 70000))
		t.Await("approved", v1alpha1.PhaseConfirmed)
		t.MakeGrant("launch-day", 1)
		for name, cents := range map[string]int{"granted": 60000, "small-1": 10000, "small-2": 15000} {
			t.Await(t.RequestQuote(name, cents), v1alpha1.PhaseConfirmed)
		}
		t.Review(t.RequestQuote("waiting", 80000))

		By("saying what a person may not see")
		partner := s.enter(t.Partner)
		Expect(partner.get("/overview").Body).To(ContainSubstring("You may not see the budgets of " + t.Name))
		Expect(partner.get("/overview?period=year").Status).To(Equal(http.StatusBadRequest))
		reviewer := t.User("reviewer")
		t.Grant("reviewer", fixture.Rights{fixture.Allow("approvals", "list", "watch")}, reviewer)
		Expect(s.enter(reviewer).get("/overview").Body).
			To(And(ContainSubstring("You may not see what ran in "+t.Name), Not(ContainSubstring("Nothing ran"))))

		t.Grant("budgets", fixture.Rights{fixture.Allow("budgetusages", "list", "watch")}, t.Founder)
		tab := s.browser.newTab()
		tab.open(strings.Replace(inboxUI(t.Founder), "/?", "/overview?", 1))
		tab.shows("#total", "3 of 4 ran without a person")
		tab.shows("#total", "2 allowed by a rule")
		tab.shows("#by-grant", "under grant launch-day from "+t.Founder.Name)
		tab.shows("#budgets", "850.00 USD of 1,000.00 USD")
		tab.shows("#budgets", "Nearly used up")
		const drawn = `(r => Math.round(100 * r.getBBox().width / r.parentNode.clientWidth))(document.querySelector(".gauge rect"))`
		Expect(tab.value(drawn)()).To(Equal("85"))
		tab.do(chromedp.EmulateViewport(360, 740))
		Expect(tab.value("document.documentElement.scrollWidth <= innerWidth")()).To(Equal("true"))

		tab.follow(".tabs a:last-child")
		tab.do(chromedp.Focus(chromedp.CSS(".tabs a:last-child")), chromedp.KeyEvent(kb.Tab))
		tab.leadsOn(chromedp.KeyEvent(kb.Enter))
		tab.shows("#chosen h2", "by the rule small-quote, in the last 7 days")
		Expect(tab.count(".rows li")).To(Equal("2"))
		tab.follow(".rows a")
		tab.shows("h1", "Send small-")
		Expect(tab.Faults()).To(BeEmpty())
	})
}
