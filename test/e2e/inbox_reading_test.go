package e2e

import (
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

func saysAll(phrases ...string) OmegaMatcher {
	var all []OmegaMatcher
	for _, phrase := range phrases {
		all = append(all, ContainSubstring(phrase))
	}
	return And(all...)
}

func saysNone(phrases ...string) OmegaMatcher {
	var none []OmegaMatcher
	for _, phrase := range phrases {
		none = append(none, Not(ContainSubstring(phrase)))
	}
	return And(none...)
}

func inboxReadingSpecs(s *inboxStage) {
	requestPath := func(t *fixture.Tenant, name string) string { return "/requests/" + t.Name + "/" + name }

	It("says what will happen in plain words, and later what came of it", func() {
		t := fixture.NewTenant(s.env, fixture.NoLookup)
		t.Request("r", fixture.Arguments(map[string]string{"message": "\u2764\ufe0f\r\ntyped \\u202e, real \u200b"}),
			func(r *v1alpha1.ActionRequest) {
				r.Spec.Provenance = &v1alpha1.Provenance{Agent: "hermes", RunID: "run-9"}
			})
		approval, v := t.Review("r"), s.enter(t.Founder)
		key := binding.OperationKey(approval.Spec.Subject.RequestUID)
		Expect(v.get(inboxReviewPath(approval)).Body).To(And(
			MatchRegexp(`(?s)6,000\.00 USD.*Send a customer.*Send to .*buyer@acme.*Exact call.*POST http.*Draft.*Sent`),
			saysAll(key, "when the review opened", "\u2764\ufe0f\r\ntyped \\u202e, real <mark",
				"a reworded one comes back"),
			saysNone(binding.KeyPlaceholder)))
		Expect(t.Founder.Plugin("show", "r").Succeeds()).To(And(
			MatchRegexp(`(?s)^Send quote-17 \(6,000\.00 USD\).*\nSend a customer.*before: Draft\s+after: Sent`),
			saysAll(key, "│ \u2764\ufe0f\n", `\u200b (1×) is a hidden character`),
			saysNone(binding.KeyPlaceholder, `\u202e (`)))

		By("offering no new try of a cancelled request, in ordinary words")
		t.Outbox.NextSends(provider.LoseReply())
		t.Approve("r")
		t.Await("r", v1alpha1.PhaseOutcomeUnknown)
		Expect(t.Operation("r").Spec.Background).
			To(Equal(&v1alpha1.Background{Values: approval.Spec.Background.Values}))
		path := requestPath(t, "r")
		Expect(v.get(path).Body).To(And(
			saysAll(`value="retry"`, "Not known", "Not sent yet", "the connection closed too early",
				"the update of Quote"),
			saysNone(": EOF", "merge Quote", binding.KeyPlaceholder)))
		Expect(t.Cancel(t.Agent, "r")).To(Succeed())
		Expect(v.get(path).Body).To(And(saysAll("was cancelled, so it can"), saysNone(`value="retry"`)))
		Expect(v.post(path, v.form(path, "finding", "applied", "evidence", strings.Repeat("é", 1025)))).To(And(
			HaveField("Status", http.StatusUnprocessableEntity), HaveField("Body", saysAll("has 1025 characters"))))
		Expect(t.Partner.Plugin("resolve", "r", "--outcome", "Applied", "--evidence", "Seen.").Succeeds()).
			NotTo(BeEmpty())
		t.AwaitSentOnce("r")

		By("showing and finding what was refused before it had an effect")
		t.Request("early", fixture.Targets("no-such-quote"), fixture.Arguments("{message: Hello there, subject: "+
			"sk_live_"+strings.Repeat("a1B2", 8)+"}"))
		t.Await("early", v1alpha1.PhaseConflict)
		asked := And(saysAll("no-such-quote", "Hello there", "[REDACTED]"), saysNone("sk_live"))
		Expect(v.get(requestPath(t, "early")).Body).To(And(asked, saysAll("Not sent")))
		Expect(t.Founder.Plugin("history", "early").Succeeds()).To(asked)
		for query, name := range map[string]string{
			t.Partner.Name: "r", "hermes+run-9": "r", t.Name + "/early": "early", "no-such-quote": "early",
			strings.Replace(strings.TrimPrefix(t.Agent.Name, "system:serviceaccount:"), ":", "/", 1) + "+hermes": "r",
		} {
			Eventually(v.page("/history?q="+query)).Should(saysAll("1–1 of 1", requestPath(t, name)+`"`), query)
		}
		t.ReuseKey("r")
		Eventually(v.page("/history")).Should(saysAll("1–3 of 3", "Name in use"))
		Expect(v.get(path).Body).To(saysAll("A later request of this name was refused"))

		By("saying what is missing for lack of rights")
		partial := t.User("partial")
		t.Grant("partial", fixture.Rights{fixture.Approver[1], fixture.Allow("approvals", "get", "list",
			"watch")}, partial)
		limited := s.enter(partial, "-n", t.Name)
		Expect(limited.get("/history").Body).
			To(And(saysAll("may not list operations in "+t.Name), saysNone("Add a namespace")))
		Expect(limited.get("/").Body).To(saysNone("incomplete"))
		Expect(limited.get("/?namespace=other").Body).To(saysAll("Start it again without -n"))
		Expect(limited.get(requestPath(t, "early")).Body).To(saysAll("may not read Operations"))
		Expect(partial.Plugin("history", "early", "-n", t.Name).Succeeds()).To(saysAll("may not read Operations"))
	})

	It("counts truly, and tells the ways in which a review ends apart", func() {
		t := fixture.NewTenant(s.env)
		t.AddPolicy("finance", v1alpha1.Rule{
			Name: "two", Level: v1alpha1.LevelQuorum,
			Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}},
		})
		t.Request("r")
		approval, v := t.Approve("r", t.Founder, t.Partner), s.enter(t.Founder)
		path := inboxReviewPath(approval)
		Eventually(v.page(path)).Should(saysAll("2 of 3 approved"))
		Expect(fixture.Decide(t.Partner, approval, v1alpha1.VerdictDecline, "Not\ntoday")).To(Succeed())
		Expect(t.AwaitApproval(approval.Name, v1alpha1.ApprovalRejected).Status.Progress).To(Equal("1/3"))
		Expect(v.get(path).Body).To(And(
			saysAll(`data-state="Declined"`, "Not today", "Not sent", "Back to the list"),
			saysNone(`Not\ntoday`, " of 3")))
		Expect(t.Founder.Plugin("show", "r").Succeeds()).To(saysAll("DECLINED"))

		By("not calling a request stale once a Reject of an earlier revision has ended it")
		t.Request("raced")
		first := t.Review("raced")
		form := v.form(inboxReviewPath(first), "verdict", "Reject")
		t.EditQuote("amountCents: 650000")
		t.NextReview(first)
		Expect(v.post(inboxReviewPath(first), form).Body).To(And(
			saysAll(`data-state="Rejected"`, "nothing left to review"), saysNone("review it again", "latest revision")))
		Expect(t.Partner.Plugin("approve", first.Name, "--digest", first.Spec.Subject.Digest).Fails()).
			To(And(saysAll("The request is denied"), saysNone("stale")))
		Expect(t.Partner.Plugin("show", first.Name).Succeeds()).To(And(saysAll("DENIED"), saysNone("review it again")))
	})

	It("keeps a comment and the rows in place, and leads on to the next review", func() {
		t, tab := fixture.NewTenant(s.env), s.browser.newTab()
		const address = "accounts-payable.department@a-rather-long-subsidiary.acme.example"
		t.EditCustomer("email: " + address)
		t.AddQuote("other", fixture.QuoteCents+1)
		t.Request("a-first", fixture.Targets("other"))
		t.Request("b-second", fixture.Arguments(map[string]string{"message": strings.Repeat("A long letter. ", 200)}))
		t.Review("a-first")
		first := t.Review("b-second")
		link := inboxUI(t.Founder)
		tab.do(chromedp.EmulateViewport(320, 640))
		tab.open(link)
		tab.shows(".rows li + li", address)
		Expect(tab.value(`[...document.querySelectorAll(".rows strong, .top, html")].
			every(e => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth || e.matches("html") &&
				e.scrollWidth <= innerWidth)`)()).To(Equal("true"))

		for _, width := range []int64{800, 1040, 320} {
			tab.do(chromedp.EmulateViewport(width, 640))
			Expect(tab.value(`[...document.querySelectorAll(".top a")].every(a =>
				a.scrollWidth <= a.clientWidth && a.getBoundingClientRect().right <= innerWidth)`)()).To(Equal("true"))
		}

		By("holding the rows while one is under the pointer or has the focus")
		const second = `[data-key*="b-second"] a`
		tab.do(chromedp.Focus(chromedp.CSS(second)))
		at := tab.middle(second)
		tab.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
		Expect(t.Cancel(t.Agent, "a-first")).To(Succeed())
		tab.shows("[data-gone]", "a-first")
		Expect(tab.middle(second)).To(Equal(at))
		Expect(tab.value("document.activeElement.href")()).To(HaveSuffix(first.Name))

		By("carrying a comment over to the next revision")
		tab.follow(second)
		const box = `document.querySelector("[name=comment]")`
		tab.do(chromedp.SendKeys(chromedp.CSS("[name=comment]"), "Half a thought"))
		t.EditQuote("amountCents: 650000")
		tab.shows("#standing", "changed from version 1 to 2")
		tab.follow("#successor")
		Eventually(tab.value(box + ".value")).Should(Equal("Half a thought"))
		Expect(tab.value(`document.body.innerText.split("A long letter. ".repeat(150)).length - 1`)()).To(Equal("1"))
		tab.click("#jump")
		Expect(tab.middle("#decision h2").Y).To(BeNumerically("~", 320, 320))
		Expect(tab.value(`document.querySelector("time.absolute").textContent`)()).
			To(MatchRegexp(`UTC|GMT|[A-Z]{2,4}T$`))
		typeLong := `(b => { b.value = "x".repeat(1025); b.dispatchEvent(new Event("input", {bubbles: true}));
			const message = b.validationMessage; b.value = "No"; b.dispatchEvent(new Event("input", {bubbles: true}));
			return message })(` + box + ")"
		Expect(tab.value(typeLong)()).To(ContainSubstring("the limit is 1024"))

		t.Request("c-third", fixture.Targets("other"))
		third := t.Review("c-third")
		tab.click("#decline")
		tab.confirm()
		tab.shows("#next", "Next review")
		Expect(tab.value(`Object.keys(localStorage).filter(key => key.startsWith("draft/"))`)()).To(BeEmpty())
		tab.follow("#next")
		Expect(tab.value("location.pathname")()).To(Equal(inboxReviewPath(third)))
		Expect(tab.Faults()).To(BeEmpty())

		By("saying how to get back in, once the page's address is no longer that of a running inbox")
		Expect(tab.value(`document.getElementById("live").dataset.source = "/s/earlier/"`)()).NotTo(BeEmpty())
		tab.shows("#connection", "Open the latest link")
	})
}
