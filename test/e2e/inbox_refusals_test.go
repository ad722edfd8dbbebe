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

func inboxRefusalSpecs(s *inboxStage) {
	It("suggests other values and lifts a Reject, on a phone, by keyboard and with no script", func() {
		t := fixture.NewTenant(s.env, func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(`{type: object, required: [message], properties: {
				message: {type: string}, subject: {type: string, default: Your quote},
				days: {type: integer, maximum: 30}, urgent: {type: boolean}, pin: {type: string, format: password}}}`)
		})
		ask := func(name string, days int) string {
			t.Request(name, fixture.Arguments(map[string]any{
				"message": "\nDear <b>Ann</b>,\nhere it is. ", "days": days, "urgent": false, "pin": "1234",
			}))
			return inboxReviewPath(t.Review(name))
		}
		link, tab := inboxUI(t.Founder), s.browser.newTab()
		open := func(path string) { tab.open(strings.Replace(link, "/?", path+"?", 1)) }
		fitsAPhone := func() {
			GinkgoHelper()
			Expect(tab.value("document.documentElement.scrollWidth <= innerWidth")()).To(Equal("true"))
		}
		turnedDown := func(press chromedp.Action[chromedp.Void], status int, cause, days string) {
			GinkgoHelper()
			Expect(chromedp.RunResponse(tab.ctx, press)).To(HaveField("Status", BeEquivalentTo(status)))
			tab.shows("#alert", cause)
			Expect(tab.value("document.querySelector('#suggest[open] input').value")()).To(Equal(days))
			Expect(tab.value("document.querySelector('[name=comment]').value")()).To(Equal("Sooner."))
		}
		typeDays := func(days string) {
			tab.do(chromedp.Focus(chromedp.CSS("#suggest input")),
				chromedp.KeyEvent(kb.End+strings.Repeat(kb.Backspace, 8)+days))
		}
		send := chromedp.SendKeys(chromedp.CSS("#send-suggestion"), kb.Enter)
		tab.withoutScript()
		tab.do(chromedp.EmulateViewport(360, 740))
		open(ask("first", 30))
		tab.do(chromedp.SendKeys(chromedp.CSS("[name=comment]"), "Sooner."),
			chromedp.SendKeys(chromedp.CSS("#suggest summary"), kb.Enter))
		Expect(tab.count("#suggest label")).To(Equal("4"), "the secret has no field")

		typeDays("14 days")
		tab.click("#approve")
		turnedDown(chromedp.Click(chromedp.CSS("#decide")), http.StatusUnprocessableEntity, "only a Decline", "14 days")
		turnedDown(send, http.StatusUnprocessableEntity, "days must be a number", "14 days")
		typeDays("140")
		turnedDown(send, http.StatusConflict, "less than or equal to 30", "140")
		typeDays("14")
		fitsAPhone()
		tab.leadsOn(send)
		Expect(t.AwaitUnsent("first", v1alpha1.PhaseDenied, v1alpha1.ReasonDeclined).Suggestion.Raw).
			To(MatchJSON(`{"message": "\nDear <b>Ann</b>,\nhere it is. ", "subject": "Your quote",
				"days": 14, "urgent": false}`))
		tab.shows("#decision", "Suggested instead")

		open(ask("second", 14))
		tab.shows("#suggested", "Exactly as suggested")
		fitsAPhone()
		tab.click("#reject")
		tab.follow("#decide")
		t.AwaitReason("second", v1alpha1.ReasonRejected)
		open("/requests/" + t.Name + "/second")
		fitsAPhone()
		tab.leadsOn(chromedp.SendKeys(chromedp.CSS("[name=lift]"), "Wrong button."+kb.Tab+kb.Enter))
		tab.shows("#lifted", "The agent may ask again.")
		tab.shows("#timeline", "Wrong button.")
		open(ask("third", 14))
		tab.click("#approve")
		tab.follow("#decide")
		t.AwaitSentOnce("third")
	})
}
