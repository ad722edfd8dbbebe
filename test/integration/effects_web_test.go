package integration

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("The slack-message sample", func() {
	var s *sampleRun
	slackError := func(name string) provider.Reply {
		return provider.Reply{
			Ignore: true, Status: http.StatusOK, Body: fmt.Sprintf(`{"ok": false, "error": %q}`, name),
		}
	}
	post := func(name, text string) string {
		GinkgoHelper()
		return s.ask(name, "post-to-slack", map[string]string{"channel": "agent-log", "text": text})
	}
	BeforeEach(func() {
		s = installSample("slack-message", map[string]string{"token": "bot-token"}, "https://slack.com", "$URL")
		s.Outbox.OnSend(
			provider.Always(provider.Reply{Status: http.StatusOK, Body: `{"ok": true, "channel": "C1", "ts": "1.2"}`}))
	})

	It("reads the body of a 200 to tell a post, a refusal and a passing fault apart", func() {
		s.Outbox.NextSends(slackError("ratelimited"))
		Expect(s.receipt(s.example("import-finished"))).To(MatchJSON(`{"channel": "C1", "ts": "1.2"}`))
		Expect(s.Outbox.Sends()).To(HaveLen(2))

		s.Outbox.NextSends(slackError("is_archived"))
		Expect(s.Await(post("refused", "Hello"), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("is_archived"))

		s.Await(post("markup", "<!channel> Q&A"), v1alpha1.PhaseConfirmed)
		Expect(s.Outbox.Effects()).To(HaveExactElements(
			HaveField("Path", "/api/chat.postMessage"),
			HaveField("Body",
				MatchJSON(`{"channel": "agent-log", "text": "&lt;!channel&gt; Q&amp;A", "unfurl_links": false, "unfurl_media": false}`)),
		))
	})

	It("fails on each of Slack's definite refusals, and frees the channel", func() {
		for i, refusal := range []string{
			"account_inactive", "access_denied", "ekm_access_denied", "invalid_arguments",
		} {
			s.Outbox.NextSends(slackError(refusal))
			failed := s.Await(post(fmt.Sprint("refused-", i), refusal), v1alpha1.PhaseFailed)
			Expect(failed.Status.Message).To(ContainSubstring(refusal))
		}
		Expect(s.Outbox.Sends()).To(HaveLen(4))
	})

	It("holds the channel against a reworded post while a 200 that matches no rule is unresolved", func() {
		s.Outbox.NextSends(slackError("internal_error"))
		s.Await(post("first", "The import finished."), v1alpha1.PhaseOutcomeUnknown)
		s.Approve(post("reworded", "The import is done."))
		Expect(s.AwaitReason("reworded", v1alpha1.ReasonTargetHeld).Status.WaitingFor.Name).To(Equal("first"))

		s.Approve(s.ask("elsewhere", "post-to-slack", `{channel: announcements, text: Hello}`))
		s.Await("elsewhere", v1alpha1.PhaseConfirmed)
		Expect(s.Outbox.Sends()).To(HaveLen(2))
	})
})

var _ = Describe("The github-issue sample", func() {
	var s *sampleRun
	forbidden := func(message string, header http.Header) provider.Reply {
		return provider.Reply{
			Ignore: true, Status: http.StatusForbidden, Header: header, Body: fmt.Sprintf(`{"message": %q}`, message),
		}
	}
	github := func() *v1alpha1.Provider { return fixture.Get[v1alpha1.Provider](s.Tenant, s.renamed("github")) }
	BeforeEach(func() {
		s = installSample("github-issue", map[string]string{"token": "github-token"}, "https://api.github.com", "$URL")
		s.Outbox.OnSend(provider.Always(provider.Reply{Body: `{"number": 7, "html_url": "https://github.example/7"}`}))
	})

	It("retries a 403 that is a rate limit, and fails on one that is not", func() {
		s.Outbox.NextSends(
			forbidden("API rate limit exceeded", http.Header{"X-Ratelimit-Remaining": {"0"}}),
			forbidden("You have exceeded a secondary rate limit", http.Header{"Retry-After": {"1"}}),
		)
		Expect(s.receipt(s.example("report-broken-link"))).
			To(MatchJSON(`{"number": 7, "url": "https://github.example/7"}`))
		Expect(s.Outbox.Sends()).To(HaveLen(3))

		s.Outbox.NextSends(forbidden("Resource not accessible", http.Header{"X-Ratelimit-Remaining": {"4999"}}))
		s.ask("private", "open-issue", `{repository: payroll, title: Hello}`)
		Expect(s.Await("private", v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("Resource not accessible"))
		Expect(s.Outbox.Effects()).To(ConsistOf(And(
			HaveField("Path", "/repos/your-organization/website/issues"),
			HaveField("Header", HaveKeyWithValue("Accept", []string{"application/vnd.github+json"})),
		)))
	})

	DescribeTable("leaves GitHub alone for as long as a rate limit lasts",
		func(message, remaining string, pause time.Duration) {
			began := time.Now()
			s.Outbox.NextSends(forbidden(message, http.Header{
				"X-Ratelimit-Remaining": {remaining},
				"X-Ratelimit-Reset":     {fmt.Sprint(began.Add(30 * time.Minute).Unix())},
			}))
			s.example("report-broken-link")
			Eventually(func() *metav1.Time { return github().Status.PausedUntil }).
				Should(HaveValue(HaveField("Time", BeTemporally("~", began.Add(pause), 20*time.Second))))
			Expect(s.Status("report-broken-link").Phase.Final()).To(BeFalse())
			Expect(s.Outbox.Sends()).To(HaveLen(1))
		},
		Entry("the primary one, until its reset", "API rate limit exceeded", "0", 30*time.Minute),
		Entry("a secondary one, for a minute", "You have exceeded a secondary rate limit.", "4999", time.Minute),
	)

	It("fails for a repository that was renamed, and goes on with the others", func() {
		for i := range v1alpha1.DefaultPauseAfterUnknown {
			s.Outbox.NextSends(provider.Reply{
				Ignore: true, Status: http.StatusTemporaryRedirect,
				Header: http.Header{"Location": {"/repositories/7/issues"}},
			})
			name := s.ask(fmt.Sprint("moved-", i), "open-issue",
				map[string]string{"repository": "old", "title": fmt.Sprint(i)})
			Expect(s.Await(name, v1alpha1.PhaseFailed).Status.Message).To(ContainSubstring("307, a redirect"))
		}
		s.Await(s.example("report-broken-link"), v1alpha1.PhaseConfirmed)
		Expect(s.Outbox.Sends()).To(HaveLen(v1alpha1.DefaultPauseAfterUnknown + 1))
	})

	It("finds an issue whose reply was lost by the key in its body", func() {
		s.Outbox.NextSends(provider.LoseReply())
		s.Outbox.OnLookup(func(provider.Call) provider.Reply {
			opened := strings.Replace(string(s.Outbox.Effects()[0].Body),
				"{", `{"html_url": "https://github.example/8",`, 1)
			return provider.Reply{Body: `[{"body": null, "html_url": "https://github.example/9"}, ` + opened + `]`}
		})
		Expect(s.receipt(s.example("report-broken-link"))).To(MatchJSON(`{"url": "https://github.example/8"}`))
		Expect(s.Outbox.Sends()).To(HaveLen(1))
	})

	It("lets no argument change the host or climb the path", func() {
		for i, repository := range []string{"..", ".", "", "../other-organization/secrets", `..\secrets`, "..;x"} {
			name := s.ask(fmt.Sprint("climb-", i), "open-issue",
				map[string]string{"repository": repository, "title": "Hello"})
			Expect(s.Await(name, v1alpha1.PhaseDenied).Status.Reason).
				To(Equal(v1alpha1.ReasonInvalidEffect), "repository %q", repository)
		}
		Expect(s.Outbox.Sends()).To(BeEmpty())

		elsewhere := provider.Start()
		DeferCleanup(elsewhere.Close)
		host := strings.TrimPrefix(elsewhere.URL, "http://")
		for i, repository := range []string{
			elsewhere.URL, "/" + host, "@" + host, "a/b", "a?admin=1", "a#b", "%2e%2e", "${tenant.name}",
		} {
			s.Await(s.ask(fmt.Sprint("escaped-", i), "open-issue",
				map[string]string{"repository": repository, "title": "Hello"}), v1alpha1.PhaseConfirmed)
			sent := s.Outbox.Sends()[i]
			Expect(sent.Query).To(BeEmpty())
			Expect(strings.Split(sent.Path, "/")).To(HaveExactElements(
				"", "repos", "your-organization", WithTransform(url.PathUnescape, Equal(repository)), "issues"))
		}

		s.Outbox.NextSends(provider.Reply{
			Ignore: true, Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.URL}},
		})
		s.Await(s.example("report-broken-link"), v1alpha1.PhaseFailed)
		Expect(append(elsewhere.Sends(), elsewhere.Lookups()...)).To(BeEmpty())
	})
})

var _ = Describe("The customer-lookup sample", func() {
	const found = `{"items": [{"id": 41, "name": "Acme", "plan": "team", "taxNumber": "not for agents"}]}`
	install := func(replacements ...string) *sampleRun {
		GinkgoHelper()
		s := installSample("customer-lookup", map[string]string{"key": "directory-key"},
			append(replacements, "https://directory.example", "$URL")...)
		s.Outbox.OnLookup(provider.Always(provider.Reply{Body: found}))
		return s
	}

	It("simply retries, and answers with the chosen fields", func() {
		s := install()
		s.Outbox.NextLookups(provider.LoseReply(), provider.Refuse(http.StatusServiceUnavailable))
		result := s.Await(s.example("who-is-the-buyer"), v1alpha1.PhaseConfirmed).Status.Result
		Expect(result.Raw).To(MatchJSON(`{"customers": [{"id": 41, "name": "Acme", "plan": "team"}]}`))
		Expect(s.Phases("who-is-the-buyer")).NotTo(ContainElement(v1alpha1.PhaseOutcomeUnknown))
		Expect(s.Outbox.Lookups()).To(And(HaveLen(3), HaveEach(And(
			HaveField("Path", "/v2/accounts/"+s.Name+"/customers"),
			HaveField("Query", Equal(url.Values{"email": {"buyer@acme.example"}})),
			HaveField("Header", HaveKeyWithValue("X-Api-Key", []string{"directory-key"})),
		))))
	})

	It("takes no hold, and denies reads past the budget", func() {
		s := install("limit: 100", "limit: 2")
		slow := provider.NewGate()
		s.Outbox.NextLookups(provider.Reply{After: slow, Body: found})
		s.ask("slow", "look-up-customer", "email: a&b=c@acme.example")
		Eventually(slow.Reached()).Should(BeClosed())
		s.Await(s.ask("same", "look-up-customer", "email: a&b=c@acme.example"), v1alpha1.PhaseConfirmed)
		slow.Open()
		s.Await("slow", v1alpha1.PhaseConfirmed)

		Expect(s.Await(s.example("who-is-the-buyer"), v1alpha1.PhaseDenied).Status.Reason).
			To(Equal(v1alpha1.ReasonBudgetExceeded))
		Expect(s.Outbox.Lookups()).
			To(And(HaveLen(2), HaveEach(HaveField("Query", Equal(url.Values{"email": {"a&b=c@acme.example"}})))))
	})
})
