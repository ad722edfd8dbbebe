package e2e

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

func inboxBatchSpecs(s *inboxStage) {
	const ticked = "[name=row]:checked"
	var tab *inboxTab
	var t *fixture.Tenant
	propose := func(name string, cents int, options ...fixture.RequestOption) {
		GinkgoHelper()
		t.AddQuote(name, cents)
		t.Request(name, append(options, fixture.Targets(name))...)
		t.Review(name)
	}
	BeforeEach(func() { tab, t = s.browser.newTab(), fixture.NewTenant(s.env) })

	It("decides the chosen rows as they were shown, by keyboard", func() {
		for i, cents := range []int{60001, 60002, 60003, 9000000} {
			propose(fmt.Sprint("a", i+1), cents)
		}
		tab.open(inboxUI(t.Founder))
		tab.shows(".together", "Review 4 together")
		tab.follow(".together a")
		tab.shows("#shared", fixture.Message)
		tab.shows("#row-4", "150 times the median")
		Expect(tab.count(":checked")).To(Equal("0"))
		Expect(tab.value(`document.getElementById("live").dataset.source`)()).To(BeEmpty(), "no row can move")

		before := t.Review("a2")
		Expect(fixture.PatchSpec(s.env.Admin, t.Record("Quote", "a2"), "amountCents: 70000")).To(Succeed())
		t.NextReview(before)
		propose("late", 60005)
		tab.do(chromedp.Focus(chromedp.CSS("#choose-all")), chromedp.KeyEvent(kb.Enter))
		Expect(tab.count(ticked)).To(Equal("4"))
		tab.do(chromedp.Focus(chromedp.CSS("textarea")), chromedp.KeyEvent("Checked."+kb.Tab+" "))
		By("pressing Enter in a checkbox, which decides nothing")
		tab.do(chromedp.Focus(chromedp.CSS("#row-4 [name=row]")), chromedp.KeyEvent(kb.Enter+" "))
		Expect(tab.count(ticked)).To(Equal("3"))
		tab.settled()
		tab.do(chromedp.Focus(chromedp.CSS("#approve")), chromedp.KeyEvent(kb.Tab))
		tab.leadsOn(chromedp.KeyEvent(kb.Enter))
		tab.shows("h1", "counts for 2 of 3")
		tab.shows("#results", "a2: Left out")
		tab.shows("#results blockquote", "Checked.")
		t.Await("a1", v1alpha1.PhaseConfirmed)
		t.Await("a3", v1alpha1.PhaseConfirmed)
		tab.follow("#results .alone")
		tab.shows("#changes", "70000")
		for _, name := range []string{"a2", "a4", "late"} {
			Expect(t.Review(name).Spec.Decisions).To(BeEmpty(), name)
		}
		Expect(t.Outbox.Effects()).To(HaveLen(2))
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("works on a phone with no script, and keeps what was typed", func() {
		note := func(text string) fixture.RequestOption { return fixture.Arguments(map[string]string{"message": text}) }
		propose("a1", 60001)
		propose("a2", 60002)
		propose("a3", 60003, note(`<b id="planted">`+strings.Repeat("W", 600)+"END"), func(r *v1alpha1.ActionRequest) {
			r.Spec.Provenance = &v1alpha1.Provenance{Reason: "It is urgent."}
		})
		propose("hidden", 60004, note("Use the key sk-"+strings.Repeat("a1B2", 10)+" to pay."))
		tab.withoutScript()
		tab.do(chromedp.EmulateViewport(360, 740))
		tab.open(strings.Replace(inboxUI(t.Founder), "/?", "/batches/"+t.Name+"/"+t.Definition.Name+"?", 1))
		tab.shows("#left-out", "hidden: Left out")
		tab.shows("#row-3", "WEND")
		tab.shows("#row-3", "It is urgent.")
		Expect(tab.count("#planted")).To(Equal("0"))
		Expect(tab.value("document.documentElement.scrollWidth <= innerWidth")()).To(Equal("true"))

		tab.do(chromedp.SendKeys(chromedp.CSS("textarea"), "Ask on Monday."))
		tab.click("#decline")
		Expect(chromedp.RunResponse(tab.ctx, chromedp.Click(chromedp.CSS(".confirm")))).
			To(HaveField("Status", BeEquivalentTo(400)))
		tab.shows("#alert", "Choose at least one row")
		propose("late", 60005)
		tab.follow("#choose-all")
		Expect(tab.count(ticked)).To(Equal("3"))
		tab.click("#decline")
		tab.confirm()
		tab.shows("h1", "counts for 3 of 3")
		By("sending the form again")
		tab.do(chromedp.Reload())
		tab.shows("h1", "counts for 3 of 3")
		Expect(t.AwaitReason("a3", v1alpha1.ReasonDeclined).Status.Message).To(ContainSubstring("Ask on Monday."))
		Expect(t.Review("late").Spec.Decisions).To(BeEmpty())
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})
}
