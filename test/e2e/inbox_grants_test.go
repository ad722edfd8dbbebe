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

func inboxGrantSpecs(s *inboxStage) {
	It("makes a grant from a review and revokes it, on a phone and by keyboard", func() {
		t := fixture.NewTenant(s.env, fixture.AllowGrants)
		t.Request("send")
		review := t.Review("send")
		tab := s.browser.newTab()
		tab.do(chromedp.EmulateViewport(360, 740))
		fits := func(name string) {
			GinkgoHelper()
			Expect(tab.value("document.documentElement.scrollWidth <= innerWidth")()).To(Equal("true"), name)
		}
		// tickAndConfirm goes from a form's box to its button.
		tickAndConfirm := func(box string) {
			GinkgoHelper()
			tab.do(chromedp.Focus(chromedp.CSS(box)), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(" "),
				chromedp.KeyEvent(kb.Tab))
			tab.settled()
			tab.leadsOn(chromedp.KeyEvent(kb.Enter))
		}
		tab.open(inboxUI(t.Founder))
		tab.follow(`a[href$="/` + review.Name + `"]`)
		tab.follow("#offer-grant")
		Expect(tab.value("document.querySelector('[name=requester]').value")()).To(Equal(t.Name + "/sales-agent"))
		tab.do(chromedp.SendKeys(chromedp.CSS("[name=comment]"), `<b>"Month's end"</b>`),
			chromedp.Focus(chromedp.CSS("[name=uses]")))
		fits("form")
		tab.leadsOn(chromedp.KeyEvent(kb.Enter))
		tab.shows("#at-once", "Send quote-17")
		fits("check")
		Expect(t.Outbox.Sends()).To(BeEmpty())

		tickAndConfirm("#sure")
		Expect(t.AwaitSentOnce("send").Grant).
			To(And(HaveField("By", t.Founder.Name), HaveField("Comment", `<b>"Month's end"</b>`)))
		tab.shows(".grant", "4 of 5 left")
		fits("list")
		tickAndConfirm(".grant [name=seen]")
		tab.shows("#grants", "No grant stands")
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("keeps what was typed when a grant is refused, and makes one grant of a form sent twice", func() {
		t := fixture.NewTenant(s.env)
		t.Request("send")
		v := s.enter(t.Founder)
		Expect(v.get("/reviews/" + t.Name + "/" + t.Review("send").Name).Body).NotTo(ContainSubstring("offer-grant"))
		form := v.form("/grants/new", "team", t.Name, "action", t.Definition.Name, "requester", t.Agent.Name,
			"uses", "2", "length", "1", "unit", "h", "when", "false", "comment", "Typed with care")
		Expect(v.post("/grants/new", form)).To(And(HaveField("Status", http.StatusForbidden),
			HaveField("Body", And(ContainSubstring("allows no grants"), ContainSubstring("Typed with care")))))

		fixture.Update(t, t.Definition, func(*v1alpha1.ActionDefinition) { fixture.AllowGrants(t) })
		checked := v.post("/grants/new", form).Body
		for _, field := range []string{"name", "until"} {
			_, rest, _ := strings.Cut(checked, `name="`+field+`" value="`)
			value, _, _ := strings.Cut(rest, `"`)
			form.Set(field, value)
		}
		form.Set("step", "confirm")
		Expect(v.post("/grants/new", form).Status).To(Equal(http.StatusUnprocessableEntity))
		form.Set("sure", "yes")
		for range 2 {
			Expect(strings.Count(v.post("/grants/new", form).Body, "Revoke this grant")).To(Equal(1))
		}
		form.Del("step")
		Expect(v.post("/grants/new", form).Body).To(ContainSubstring("on top of the same grant"))
	})
}
