package e2e

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/oauth2-proxy/mockoidc"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

func (s *inboxStage) startIssuer() *mockoidc.MockOIDC {
	issuer := startOIDCIssuer()
	DeferCleanup(issuer.Server.Close)
	return issuer.MockOIDC
}

// hostedCommand has the administrator's kubeconfig in its environment, which it must not use. Later flags win.
func (s *inboxStage) hostedCommand(issuer *mockoidc.MockOIDC, flags ...string) *exec.Cmd {
	dir := GinkgoT().TempDir()
	ca, secret := filepath.Join(dir, "ca.crt"), filepath.Join(dir, "secret")
	Expect(os.WriteFile(ca, s.env.Config.CAData, 0o600)).To(Succeed())
	Expect(os.WriteFile(secret, []byte("\ufeff"+issuer.ClientSecret+"\r\n"), 0o600)).To(Succeed())
	return s.env.Admin.Command(context.Background(), s.env.Program("actiongate"), append([]string{
		"inbox", "--url", s.hostedURL, "--listen", strings.TrimPrefix(s.hostedURL, "http://"),
		"--api-server", s.env.Config.Host, "--api-server-ca-file", ca,
		"--oidc-issuer-url", issuer.Issuer(), "--oidc-ca-file", s.issuerCA,
		"--oidc-client-id", issuer.ClientID, "--oidc-client-secret-file", secret, "--oidc-scopes", "profile,groups",
	}, flags...)...)
}

func (s *inboxStage) host(issuer *mockoidc.MockOIDC, flags ...string) {
	GinkgoHelper()
	inboxProcess(s.hostedCommand(issuer, flags...), "Serving the inbox")
}

// nextLogin says who the issuer takes its next visitor for.
func (s *inboxStage) nextLogin(name string, groups ...string) {
	s.issuer.QueueUser(&mockoidc.MockUser{Subject: name, PreferredUsername: name, Groups: groups})
}

func (s *inboxStage) signIn(name string, groups ...string) *inboxVisitor {
	GinkgoHelper()
	v := s.visitor(s.hostedURL)
	// The API server may not have fetched the issuer's keys yet.
	Eventually(func() inboxReply {
		s.nextLogin(name, groups...)
		return v.get("/")
	}).Should(And(HaveField("Status", 200), HaveField("Body", ContainSubstring(name))))
	return v
}

func inboxHostedSpecs(s *inboxStage) {
	It("acts with each person's own token and groups, and has no rights itself", func() {
		t := fixture.NewTenant(s.env)
		t.AddPolicy("finance",
			v1alpha1.Rule{
				Name: "two", Level: v1alpha1.LevelQuorum,
				Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}},
			})
		t.Request("r")
		path := inboxReviewPath(t.Review("r"))
		s.host(s.issuer, "--namespaces", t.Name+",kube-system")
		founder, accountant, stranger := s.signIn(t.Founder.Name),
			s.signIn(t.Accountant.Name, "finance"), s.signIn(t.Unique("stranger"))

		Eventually(founder.page("/")).Should(ContainSubstring(path))
		Expect(stranger.get("/").Body).To(And(ContainSubstring("Say where to look"), Not(ContainSubstring(path))))
		Expect(stranger.get(path).Status).To(Equal(403))
		form := founder.form(path, "verdict", "Approve")
		Expect(accountant.post(path, form).Status).To(Equal(403), "a form of another session")
		Expect(stranger.post(path, stranger.form("/", "verdict", "Approve", "digest", form.Get("digest"))).Status).
			To(Equal(403))

		Expect(founder.post(path, form).Status).To(Equal(200))
		Expect(accountant.post(path, accountant.form(path, "verdict", "Approve")).Status).To(Equal(200))
		t.AwaitSentOnce("r")
		Expect(t.Operation("r").Spec.Decisions).
			To(ConsistOf(HaveField("Approver", t.Founder.Name), HaveField("Approver", t.Accountant.Name)))

		By("ending the session on the server at sign-out")
		home, _ := url.Parse(s.hostedURL)
		cookies := founder.Jar.Cookies(home)
		Expect(founder.post("/auth/sign-out", form).Body).To(ContainSubstring("You are signed out"))
		founder.Jar.SetCookies(home, cookies)
		Expect(founder.get("/", "Inbox-Poll", "1").Status).To(Equal(401))
	})

	It("shares a list between people, and shows each only what they may list", func() {
		t := fixture.NewTenant(s.env)
		first, second, listOnly := t.User("first"), t.User("second"), t.User("list-only")
		reads := fixture.Rights{fixture.Allow("approvals", "list", "watch")}
		t.Grant("first", append(reads, fixture.Allow("budgetusages", "list")), first)
		t.Grant("second", append(reads, fixture.Allow("budgetusages", "list")), second)
		t.Grant("list-only", fixture.Rights{fixture.Allow("approvals", "list")}, listOnly)
		const list = "/?for=others"
		open := func(name string) string {
			t.Request(name, fixture.Arguments(map[string]string{"message": name}))
			return inboxReviewPath(t.Review(name))
		}
		s.host(s.issuer, "--namespaces", t.Name)

		By("telling nobody else why one person's watch was refused")
		one := open("one")
		limited := s.signIn(listOnly.Name)
		Eventually(limited.page(list)).Should(saysAll(one, "may be out of date"))
		a := s.signIn(first.Name)
		Expect(a.get(list).Body).NotTo(ContainSubstring(listOnly.Name))
		Eventually(a.page(list)).Should(And(saysAll(one), saysNone("may be out of date")))
		b, stranger := s.signIn(second.Name), s.signIn(t.Unique("stranger"))
		Expect(b.get(list).Body).To(ContainSubstring(one))
		Expect(stranger.get(list).Body).NotTo(ContainSubstring(one))

		By("going on when the person whose watch it was signs out")
		Expect(a.post("/auth/sign-out", a.form("/")).Body).To(ContainSubstring("You are signed out"))
		two := open("two")
		Eventually(b.page(list)).Should(saysAll(one, two))

		By("closing it to the person whose watch it is, once they lose the right")
		t.Revoke("second")
		Eventually(b.page(list), 30*time.Second, time.Second).Should(saysNone(one, two))
		Expect(limited.get(list).Body).To(saysAll(one, two))
	})

	It("finishes a login only in the browser that began it, and once", func() {
		s.host(s.issuer)
		s.signIn("first")
		v, other := s.visitor(s.hostedURL), s.visitor(s.hostedURL)
		v.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
			if next.URL.Path == "/auth/callback" {
				return http.ErrUseLastResponse
			}
			Expect(next.URL.Host).To(HavePrefix("127.0.0.1:"))
			return nil
		}
		s.nextLogin("second")
		callback := strings.TrimPrefix(v.get("/history?q=a").Header.Get("Location"), s.hostedURL)
		Expect(callback).To(HavePrefix("/auth/callback?"))

		Expect(other.get(callback)).
			To(And(HaveField("Status", 401), HaveField("Body", ContainSubstring("not started in this browser"))))
		Expect(v.get(callback)).To(And(HaveField("Status", 200), HaveField("URL", s.hostedURL+"/history?q=a")))
		Expect(v.get(callback).Status).To(Equal(401))
		Expect(v.get("/", "Host", "other.example").Status).To(Equal(http.StatusMisdirectedRequest))
		Expect(other.get("/healthz", "Host", "pod.example").Status).To(Equal(200))
	})

	It("renews an ID token that runs out, and signs the person out when it can't", func() {
		// A token counts as run out ten seconds early, so each of these is renewed at its next use.
		lifetime := s.issuer.AccessTTL
		s.issuer.AccessTTL = 10 * time.Second
		DeferCleanup(func() { s.issuer.AccessTTL = lifetime })
		s.host(s.issuer)
		v := s.signIn("renewed")
		Expect(v.get("/history", "Inbox-Poll", "1").Status).To(Equal(200))

		s.issuer.QueueError(&mockoidc.ServerError{Code: http.StatusBadRequest, Error: mockoidc.InvalidGrant})
		Expect(v.get("/history", "Inbox-Poll", "1").Status).To(Equal(401))
	})

	It("says so when the API server doesn't trust the issuer", func() {
		s.host(s.startIssuer())
		Expect(s.visitor(s.hostedURL).get("/")).
			To(And(HaveField("Status", 401), HaveField("Body", ContainSubstring("The API server must trust issuer"))))
	})

	It("refuses settings that would expose a token or can't work", func() {
		for flag, complaint := range map[string]string{
			"--url=http://inbox.example":                "must begin with https://",
			"--url=https://inbox.example/path":          "no path",
			"--api-server=http://127.0.0.1:1":           "must begin with https://",
			"--oidc-client-secret-file=" + os.DevNull:   "is empty",
			"--api-server-ca-file=" + s.issuerCA + ".x": "API server's CA",
			"--archive-url=":                            "must look like postgres://",
			"--archive-url=postgres://a:b@127.0.0.1/c":  "PGPASSWORD",
			"--oidc-ca-file=":                           "certificate",
		} {
			Expect(testenv.Run(s.hostedCommand(s.issuer, flag)).Fails()).To(ContainSubstring(complaint), flag)
		}
	})
}
