package e2e

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

type inboxPoint struct{ X, Y float64 }

// inboxPointer presses a point. count is 2 for the second press of a pair.
type inboxPointer func(at inboxPoint, count int) chromedp.Action[chromedp.Void]

func inboxMouse(at inboxPoint, count int) chromedp.Action[chromedp.Void] {
	return chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(count))
}

func inboxFinger(at inboxPoint, _ int) chromedp.Action[chromedp.Void] {
	return chromedp.TapXY(at.X, at.Y)
}

// middle is where an element is in the window.
func (t *inboxTab) middle(selector string) inboxPoint {
	GinkgoHelper()
	at, err := chromedp.Run(t.ctx, chromedp.Evaluate[inboxPoint](fmt.Sprintf(
		`(r => ({X: r.x + r.width/2, Y: r.y + r.height/2}))(document.querySelector(%q).getBoundingClientRect())`,
		selector)))
	Expect(err).NotTo(HaveOccurred())
	return at
}

func (t *inboxTab) withoutScript() {
	GinkgoHelper()
	t.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled,
			emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	}))
}

func inboxSlipSpecs(s *inboxStage) {
	var tab *inboxTab
	var t *fixture.Tenant
	var link string
	BeforeEach(func() { tab = s.browser.newTab() })
	start := func(options ...fixture.Option) {
		t = fixture.NewTenant(s.env, options...)
		link = inboxUI(t.Founder)
	}
	visit := func(path string) { tab.open(strings.Replace(link, "/?", path+"?", 1)) }
	undecided := func(approval *v1alpha1.Approval) {
		GinkgoHelper()
		Consistently(func() []v1alpha1.Decision {
			return fixture.Get[v1alpha1.Approval](t, approval.Name).Spec.Decisions
		}, 300*time.Millisecond).Should(BeEmpty())
	}

	DescribeTable("decides nothing on a double press, wherever its second half lands", func(press inboxPointer, prepare func()) {
		start()
		t.Request("r")
		approval := t.Review("r")
		prepare()
		visit(inboxReviewPath(approval))
		controls := []string{"#approve", "#decline", "#reject", ".answer button:not(.unseen, [hidden])"}
		gaps := []int{200, 350, 80, 700}
		var places []inboxPoint
		for _, control := range controls {
			places = append(places, tab.middle(control))
		}
		for i, at := range places {
			gap := chromedp.Sleep(time.Duration(gaps[i]) * time.Millisecond)
			visit("/")
			tab.do(press(tab.middle(".rows a"), 1), gap, press(at, 2))
			tab.shows("#decision", "Decision")
			tab.do(press(at, 1), gap, press(at, 2))
			undecided(approval)
		}

		By("deciding on a choice and the button, also when that is pressed twice")
		visit(inboxReviewPath(approval))
		tab.do(press(places[0], 1))
		tab.shows("#decide", "Confirm: approve")
		tab.settled()
		tab.do(press(places[3], 1), chromedp.Sleep(80*time.Millisecond), press(places[3], 2))
		t.AwaitSentOnce("r")
		tab.shows("#decision", "This review is closed")
		Expect(tab.count("#alert")).To(Equal("0"))
	},
		Entry("with a mouse", inboxMouse, func() { tab.do(chromedp.EmulateViewport(1280, 1100)) }),
		Entry("with no script", inboxMouse, func() {
			tab.do(chromedp.EmulateViewport(1280, 1100))
			tab.withoutScript()
		}),
		Entry("with a finger", inboxFinger, func() {
			tab.do(chromedp.EmulateViewport(1024, 1366, chromedp.EmulateMobile, chromedp.EmulateTouch))
		}),
	)

	It("decides and resolves nothing on Enter in a checkbox or a choice", func() {
		start(fixture.NoLookup)
		t.Request("r", fixture.Arguments(map[string]string{"message": "ghp_" + strings.Repeat("a1B2", 9)}))
		approval := t.Review("r")
		tab.withoutScript()
		visit(inboxReviewPath(approval))
		held := chromedp.KeyEvent(strings.Repeat(kb.Enter, 3))
		tab.do(chromedp.Click(chromedp.CSS("[name=acknowledge]")), held)
		undecided(approval)
		tab.do(chromedp.Click(chromedp.CSS("#approve")), held, chromedp.Focus(chromedp.CSS("[name=acknowledge]")), held)
		undecided(approval)

		t.Outbox.NextSends(provider.LoseReply())
		tab.confirm()
		t.Await("r", v1alpha1.PhaseOutcomeUnknown)
		visit("/requests/" + t.Name + "/r")
		tab.do(chromedp.SendKeys(chromedp.CSS("textarea"), "Seen"),
			chromedp.Click(chromedp.CSS("[value=applied]")), held)
		Consistently(t.Operation, 300*time.Millisecond).WithArguments("r").Should(HaveField("Spec.Resolution", BeNil()))
		tab.confirm()
		t.AwaitSentOnce("r")
	})

	It("forgets a choice on Back or when the text changes, and takes no press as the page moves or gains focus", func() {
		start(fixture.Level(v1alpha1.LevelQuorum), func(t *fixture.Tenant) {
			t.Definition.Spec.Amendable = []v1alpha1.Amendable{{Argument: "message", MaxEdits: 2}}
		})
		t.Request("r", fixture.Arguments("message: Helo"))
		approval := t.Review("r")
		visit(inboxReviewPath(approval))
		tab.click("#approve")
		tab.follow(`nav a[href$="/history"]`)
		Expect(tab.value("history.back()")()).To(Equal("undefined"))
		tab.shows("#decide", "Choose, then confirm")

		tab.click("#approve")
		Expect(fixture.PatchSpec(t.Agent, t.NewRequest("r"), "amendments: {message: Hello}")).To(Succeed())
		tab.shows("#decide", "Choose, then confirm")

		// The page presses the button itself, so that the press comes at once however busy the machine is.
		tab.click("#approve")
		const press = `() => { document.getElementById("decide").click(); window.presses = (window.presses ?? 0) + 1 }`
		Expect(tab.value(`["focus", "form-moved"].forEach(name => addEventListener(name, ` + press + `))`)()).
			To(Equal("undefined"))
		tab.settled()
		t.Approve("r", t.Partner)
		Eventually(tab.value("window.presses")).Should(Equal("1"))
		tab.settled()
		Expect(tab.value(`dispatchEvent(new Event("focus")) && window.presses`)()).To(Equal("2"))
		Consistently(t.Outbox.Sends).Should(BeEmpty())
		tab.confirm()
		t.AwaitSentOnce("r")
	})

	It("warns of a repeat, under the summary and with the button", func() {
		start(fixture.NoChanges)
		t.Request("first")
		t.Approve("first")
		t.AwaitSentOnce("first")
		t.Request("again", fixture.RepeatOf("first"))
		visit(inboxReviewPath(t.Review("again")))
		tab.shows("#repeat", "first")
		tab.shows("#brief .repeat", "first")
		tab.follow("#reasons a")
		tab.shows("[data-state=CONFIRMED]", "Confirmed")
	})

	It("shows the recipient and the amount with the button, whatever the text", func() {
		start(func(t *fixture.Tenant) { t.Definition.Spec.Summary = "Send a quote" })
		t.Request("r", fixture.Arguments(map[string]string{"message": "Hello" + strings.Repeat("\n", 2000) + "Bye"}))
		tab.do(chromedp.EmulateViewport(360, 740))
		visit(inboxReviewPath(t.Review("r")))
		Expect(tab.value(`document.getElementById("brief")?.innerText`)()).To(And(
			ContainSubstring("to buyer@acme.example"), ContainSubstring("amountCents 600000")))
		Expect(tab.middle("#decide").Y - tab.middle("#brief").Y).To(BeNumerically("~", 370, 370))
	})
}
