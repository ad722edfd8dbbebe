package e2e

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

func inboxFreezeSpecs(s *inboxStage) {
	const name = "everything"

	It("freezes an agent by keyboard, says so on its review, and lifts the freeze on a phone", func() {
		t := fixture.NewTenant(s.env)
		t.Grant("freezer", fixture.Freezer, t.Founder)
		t.Request("r")
		review := t.Review("r")
		tab, link := s.browser.newTab(), inboxUI(t.Founder)
		visit := func(path string) { tab.open(strings.Replace(link, "/?", path+"?", 1)) }

		visit("/controls")
		tab.shows("#new-freeze", t.Name+"/sales-agent")
		tab.do(chromedp.Focus(chromedp.CSS("[name=what]")),
			chromedp.KeyEvent(kb.ArrowDown+kb.Enter+kb.Tab+kb.Tab+"Wrong <b>prices</b>."+kb.Tab))
		tab.settled()
		Expect(tab.count(".freeze")).To(Equal("0"))
		tab.leadsOn(chromedp.KeyEvent(kb.Enter))
		tab.shows(".freeze", "Everything from "+t.Name+"/sales-agent in "+t.Name)
		tab.shows(".freeze", "Wrong <b>prices</b>.")
		tab.shows(".freeze", "1 request is waiting")

		t.AwaitReason("r", v1alpha1.ReasonFrozen)
		visit(inboxReviewPath(review))
		tab.shows("#frozen", "People can still decide")
		t.Approve("r")

		tab.do(chromedp.EmulateViewport(360, 740))
		visit("/requests/" + t.Name + "/r")
		tab.follow("#frozen a")
		Expect(tab.value("document.documentElement.scrollWidth <= innerWidth")()).To(Equal("true"))
		tab.settled()
		tab.click(".lift")
		t.Stays("r", t.Status("r").Phase)
		Expect(t.Outbox.Sends()).To(BeEmpty())
		tab.click("[name=seen]")
		tab.confirm()
		tab.shows("#freezes", "No freeze to show")
		t.AwaitSentOnce("r")
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("takes a form that is sent twice, and lifts no freeze that changed since it was shown", func() {
		t := fixture.NewTenant(s.env)
		t.Grant("freezer", fixture.Freezer, t.Founder)
		v := s.enter(t.Founder)
		Expect(v.post("/controls", v.form("/controls")).Status).To(Equal(422))
		form := v.form("/controls", "what", name)
		for range 2 {
			Expect(v.post("/controls", form).Status).To(Equal(200))
		}
		freeze := fixture.Get[v1alpha1.ActionFreeze](t, name)
		Expect(freeze.Generation).To(BeEquivalentTo(1))

		Expect(v.post("/controls", v.form("/controls")).Status).To(Equal(422))
		outdated := v.form("/controls", "seen", string(freeze.UID)+"-1")
		Expect(fixture.PatchSpec(s.env.Admin, freeze, "message: It is worse than we thought.")).To(Succeed())
		Expect(v.post("/controls", outdated)).
			To(And(HaveField("Status", 409), HaveField("Body", ContainSubstring("worse than we thought"))))
		current := v.form("/controls", "seen", string(freeze.UID)+"-2")
		for range 2 {
			Expect(v.post("/controls", current).Body).To(ContainSubstring("No freeze to show"))
		}
	})
}
