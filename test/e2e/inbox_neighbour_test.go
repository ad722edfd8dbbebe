package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/test/fixture"
)

func inboxNeighbourSpecs(s *inboxStage) {
	It("gives another port nothing that opens the inbox, and keeps plain links working", func() {
		t, tab := fixture.NewTenant(s.env), s.browser.newTab()
		t.Request("r")
		path, link := inboxReviewPath(t.Review("r")), inboxUI(t.Founder)
		home, _, _ := strings.Cut(link, "/?")
		heard := make(chan http.Header, 100)
		preview := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			heard <- r.Header
			fmt.Fprintf(w, `<!doctype html><h1>Preview</h1><a href="%s">The review</a>`, home+path)
		}))
		DeferCleanup(preview.Close)

		tab.open(link)
		tab.shows(".rows", "Send quote-17")
		Expect(tab.value(fmt.Sprintf("location.assign(%q)", preview.URL+path))()).To(Equal("undefined"))
		tab.shows("h1", "Preview")
		Expect(heard).To(Receive(And(Not(HaveKey("Cookie")), Not(HaveKey("Referer")))))
		Expect(tab.value("document.cookie + localStorage.length")()).To(Equal("0"))

		By("following a notification's link")
		tab.click("a")
		tab.shows("h1", "Send quote-17")

		By("keeping the random path out of what people copy")
		Expect(tab.value("location.href")()).To(Equal(home + path))
		at := tab.middle(".brand")
		tab.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ButtonRight))
		Expect(tab.value(`document.querySelector(".brand").href`)()).To(Equal(home + "/"))
	})

	It("opens with neither the cookie alone nor the random path alone", func() {
		t := fixture.NewTenant(s.env)
		link := inboxUI(t.Founder)
		owner := s.visitor(link)
		owner.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		admitted := owner.get(strings.TrimPrefix(link, owner.base)).Header
		cookie, _, _ := strings.Cut(admitted.Get("Set-Cookie"), ";")
		_, value, _ := strings.Cut(cookie, "=")
		under := admitted.Get("Location")

		for _, path := range []string{"/", "/history", "/s/" + strings.Repeat("A", 26) + "/", "/?token=" + value} {
			Expect(s.visitor(link).get(path, "Cookie", cookie).Status).To(Equal(401), path)
		}
		Expect(s.visitor(link).get(under).Status).To(Equal(401))
		Expect(s.visitor(link).get(under, "Cookie", cookie).Status).To(Equal(200))
	})
}
