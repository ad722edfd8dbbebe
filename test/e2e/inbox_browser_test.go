package e2e

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

const inboxChannel = `
apiVersion: v1
kind: Secret
metadata: {name: $TENANT, namespace: actiongate-system, labels: {actiongate.dev/credential: "true"}}
stringData: {url: $HOOK}
---
apiVersion: actiongate.dev/v1alpha1
kind: NotificationChannel
metadata: {name: $TENANT}
spec:
  slack: {urlFrom: {secretName: $TENANT, key: url}}
  actions: [$ACTION]
`

// inboxMail holds all that a mail might use to call home. Nobody approves it, so its relay is never called.
const inboxMail = `
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata: {name: mail-$TENANT}
spec:
  smtp: {host: 127.0.0.1, port: $PORT}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: mail-$TENANT}
spec:
  description: Send a mail.
  impact: Write
  arguments: {type: object, required: [body], properties: {body: {type: string}}}
  authority: {level: Review}
  summary: Mail ${args.body}
  effect:
    smtp:
      provider: mail-$TENANT
      from: shop@example.com
      to: [buyer@example.com]
      subject: Hello
      html: >-
        <link rel=preconnect href="$SPY"><LINK rel=stylesheet href="$SPY/a.css"><meta http-equiv=refresh content="0;url=$SPY">
        <style>body{background:url($SPY/b.png)}</style><img src="$SPY/c.png"><iframe src="$SPY"></iframe><script src="$SPY/d.js"></script>
        <a href="$SPY" style="position:fixed;inset:0">${args.body}</a>
`

func inboxBrowserSpecs(s *inboxStage) {
	var tab *inboxTab
	BeforeEach(func() { tab = s.browser.newTab() })

	It("goes from a notification's link, through the login, to CONFIRMED", func() {
		t := fixture.NewTenant(s.env)
		messages := make(chan string, 10)
		slack := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			messages <- string(body)
			_, _ = io.WriteString(w, "ok")
		}))
		DeferCleanup(slack.Close)
		t.CreateYAML(strings.ReplaceAll(inboxChannel, "$HOOK", slack.URL))
		s.host(s.issuer)
		s.signIn(t.Partner.Name)
		t.Request("r")
		var message string
		Eventually(messages).Should(Receive(&message))

		s.nextLogin(t.Founder.Name)
		tab.open(regexp.MustCompile(`http://[\w.:]+/reviews/[\w/-]+`).FindString(message))
		tab.shows("h1", "Send quote-17 (6,000.00 USD) to buyer@acme.example")
		tab.shows("#arguments", fixture.Message)
		Expect(t.Outbox.Sends()).To(BeEmpty())
		tab.click("#approve")
		tab.confirm()
		tab.shows("[data-state=CONFIRMED]", "Confirmed")
		t.AwaitSentOnce("r")

		tab.follow("#standing a")
		tab.shows("#timeline", "Approved by "+t.Founder.Name)
		Expect(tab.count("#receipt dd")).To(Equal("1"))
		tab.follow("#sign-out")
		tab.shows("h1", "You are signed out")
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("follows a review live, and withdraws the button when the binding changes", func() {
		t := fixture.NewTenant(s.env, fixture.Level(v1alpha1.LevelQuorum))
		// The other specs run this command in process.
		ui := t.Founder.Command(context.Background(),
			s.env.ControlPlaneProgram("kubectl"), "actiongate", "ui", "--port=0")
		tab.open(inboxProcess(ui, inboxLink))
		tab.shows("main", "Nothing waits for you")
		t.Request("r")
		tab.shows(".rows", "Send quote-17")
		tab.follow(".rows a")

		tab.do(chromedp.SendKeys(chromedp.CSS("textarea"), "Half a thought"))
		t.Approve("r", t.Partner)
		tab.shows("#decision", t.Partner.Name)
		Expect(tab.value("document.activeElement.value")()).To(Equal("Half a thought"))

		t.EditQuote("amountCents: 650000")
		tab.shows("#standing", "changed from version 1 to 2")
		Expect(tab.count("#approve")).To(Equal("0"))
		tab.shows("h1", "6,000.00")
		tab.follow("#successor")
		tab.shows("#changes del", "6,000.00")
		tab.shows("#changes ins", "6,500.00")
		Expect(t.Outbox.Sends()).To(BeEmpty())

		By("approving from the keyboard")
		tab.do(chromedp.Focus(chromedp.CSS("textarea")), chromedp.KeyEvent(kb.Tab+" "+kb.Tab))
		tab.settled()
		tab.leadsOn(chromedp.KeyEvent(kb.Enter))
		tab.shows("#standing", "Your decision counts")
		t.Approve("r", t.Partner)
		tab.shows("#standing", "Approved. It is done")
		t.AwaitSentOnce("r")
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("resolves an unknown outcome on a phone, where no page scrolls sideways", func() {
		t := fixture.NewTenant(s.env, fixture.NoLookup)
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("r", fixture.Arguments(map[string]string{"message": strings.Repeat("W", 700)}))
		approval := t.Approve("r")
		t.Await("r", v1alpha1.PhaseOutcomeUnknown)
		link := inboxUI(t.Founder)
		tab.do(chromedp.EmulateViewport(360, 740))
		for _, path := range []string{
			"/", "/history", "/notices", inboxReviewPath(approval), "/requests/" + t.Name + "/r", "/unknown",
		} {
			tab.open(strings.Replace(link, "/?", path+"?", 1))
			Expect(tab.value("document.documentElement.scrollWidth <= innerWidth")()).To(Equal("true"), path)
		}
		tab.shows(".rows", "Outcome unknown")
		tab.follow(".rows a")
		tab.shows("#attempts", "Attempt 1: Unknown")
		tab.do(chromedp.Click(chromedp.CSS("[value=applied]")),
			chromedp.SendKeys(chromedp.CSS("textarea"), "It is in the outbox."))
		tab.confirm()
		tab.shows("[data-state=CONFIRMED]", "Confirmed")
		tab.shows("#timeline", "It is in the outbox.")
		t.AwaitSentOnce("r")
		Expect(tab.Faults()).To(BeEmpty())
	})

	It("shows an agent's text as text, and previews a mail without loading anything", func() {
		var connections atomic.Int32
		spy := httptest.NewUnstartedServer(http.NotFoundHandler())
		spy.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
		spy.Start()
		DeferCleanup(spy.Close)
		_, port, _ := net.SplitHostPort(spy.Listener.Addr().String())
		t := fixture.NewTenant(s.env)
		t.CreateYAML(strings.NewReplacer("$SPY", spy.URL, "$PORT", port).Replace(inboxMail))
		const markup = `</dd></title><b id="planted">"bold"</b>`
		t.Request("r", fixture.Action("mail-"+t.Name), fixture.Targets(),
			fixture.Arguments(map[string]string{"body": markup + "\u202egnp.exe"}),
			func(r *v1alpha1.ActionRequest) {
				r.Spec.Provenance = &v1alpha1.Provenance{Agent: markup, Reason: markup + "\u200b"}
			})
		review := inboxReviewPath(t.Review("r"))
		link := inboxUI(t.Founder)
		for _, path := range []string{"/", "/history", "/requests/" + t.Name + "/r", review} {
			tab.open(strings.Replace(link, "/?", path+"?", 1))
			tab.shows("main", markup+`\u202egnp.exe`)
			Expect(tab.count("#planted")).To(Equal("0"), path)
			Expect(tab.value(`/[\u202e\u200b]/.test(document.documentElement.textContent)`)()).To(Equal("false"), path)
		}
		tab.shows(".source", "<link rel=preconnect")
		Expect(tab.count(`iframe[sandbox=""]`)).To(Equal("1"))
		Eventually(tab.value(
			`performance.getEntriesByType("resource").find(e => e.initiatorType == "iframe")?.responseStatus`)).Should(
			Equal("200"))
		tab.do(chromedp.Click(chromedp.CSS("iframe")))
		Consistently(connections.Load).Should(BeZero())

		v := s.enter(t.Founder)
		Expect(v.get(review+"/mail", "Sec-Fetch-Dest", "iframe").Body).To(ContainSubstring("gnp.exe</a>"))
		Expect(v.get(review+"/mail", "Sec-Fetch-Dest", "document").Status).To(Equal(404))
	})
}
