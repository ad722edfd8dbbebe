package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/test/testenv"
)

// inboxTab is a page in a real Chromium.
type inboxTab struct {
	ctx context.Context

	mu     sync.Mutex
	faults []string
}

// inboxBrowser is one Chromium for many specs, since starting it costs more than most of them.
type inboxBrowser struct {
	ctx  context.Context
	stop context.CancelFunc
}

func (b *inboxBrowser) start() {
	GinkgoHelper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.NeedProgram("chromium")), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		// Even with no head, each window would start renderers for its toolbar and a spare one.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,"+
			"WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"),
		// The browser reaches nothing but loopback, where the issuer has a test certificate.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-proxy-server", true),
		chromedp.IgnoreCertErrors)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeFirstTab := chromedp.NewContext(allocator)
	b.ctx, b.stop = ctx, func() {
		closeFirstTab()
		stop()
	}
	Expect(chromedp.Do(ctx)).To(Succeed())
}

func (b *inboxBrowser) close() {
	if b.stop != nil {
		b.stop()
	}
}

// newTab opens a tab that shares no cookies, storage or cache with any other, until the spec ends.
// It skips the spec where there is no browser, or under CI fails it.
func (b *inboxBrowser) newTab() *inboxTab {
	GinkgoHelper()
	if b.ctx == nil {
		b.start()
	}
	ctx, cancel := context.WithTimeout(b.ctx, 3*time.Minute)
	DeferCleanup(cancel)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	DeferCleanup(closeTab)

	tab := &inboxTab{ctx: ctx}
	messages := chromedp.Console(ctx)
	go func() {
		for message := range messages {
			if message.Type == "error" || message.Type == chromedp.ConsoleException {
				tab.mu.Lock()
				tab.faults = append(tab.faults, message.Text)
				tab.mu.Unlock()
			}
		}
	}()
	return tab
}

// Faults are the script's exceptions and what the content policy blocked.
func (t *inboxTab) Faults() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(t.faults, "\n")
}

func (t *inboxTab) do(steps ...chromedp.Action[chromedp.Void]) {
	GinkgoHelper()
	Expect(chromedp.Do(t.ctx, steps...)).To(Succeed())
}

func (t *inboxTab) open(link string) {
	GinkgoHelper()
	t.do(chromedp.Navigate(link))
}

// follow clicks something that leads to another page.
func (t *inboxTab) follow(selector string) {
	GinkgoHelper()
	t.leadsOn(chromedp.Click(chromedp.CSS(selector)))
}

// confirm presses a form's button, once it takes a press.
func (t *inboxTab) confirm() {
	GinkgoHelper()
	t.settled()
	t.follow(".confirm")
}

func (t *inboxTab) settled() {
	GinkgoHelper()
	Eventually(t.count).WithArguments(".settling").Should(Equal("0"))
}

func (t *inboxTab) click(selector string) {
	GinkgoHelper()
	t.do(chromedp.Click(chromedp.CSS(selector)))
}

func (t *inboxTab) leadsOn(step chromedp.Action[chromedp.Void]) {
	GinkgoHelper()
	Expect(chromedp.RunResponse(t.ctx, step)).To(HaveField("Status", BeEquivalentTo(200)))
}

// value returns a function for Eventually that evaluates an expression in the page.
func (t *inboxTab) value(expression string) func() (string, error) {
	return func() (string, error) {
		return chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	}
}

// shows waits, with no reload, for an element's visible text to hold a phrase.
func (t *inboxTab) shows(selector, phrase string) {
	GinkgoHelper()
	Eventually(t.value(fmt.Sprintf("document.querySelector(%q)?.innerText", selector))).Should(ContainSubstring(phrase))
}

func (t *inboxTab) count(selector string) (string, error) {
	return t.value(fmt.Sprintf("document.querySelectorAll(%q).length", selector))()
}
