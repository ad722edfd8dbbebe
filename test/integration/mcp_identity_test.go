package integration

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// answeringRulesReviews is a loopback way to the API server, as an identity, on which rules reviews get a fixed answer.
func answeringRulesReviews(who *testenv.Identity, status int, body string) string {
	GinkgoHelper()
	server, err := url.Parse(who.Config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport, err = rest.TransportFor(who.Config)
	Expect(err).NotTo(HaveOccurred())
	proxy.ModifyResponse = func(response *http.Response) error {
		if strings.HasSuffix(response.Request.URL.Path, "/selfsubjectrulesreviews") {
			defer response.Body.Close()
			response.StatusCode, response.Body = status, io.NopCloser(strings.NewReader(body))
			response.Header = http.Header{"Content-Type": {"application/json"}}
		}
		return nil
	}
	front := httptest.NewServer(proxy)
	DeferCleanup(front.Close)
	return front.URL
}

var _ = Describe("The MCP server's identity", func() {
	onlyOn := func(verb, action string) fixture.Rights {
		rule := fixture.Allow("actiondefinitions", verb)
		rule.ResourceNames = []string{action}
		return fixture.Rights{rule}
	}

	It("is refused if it may approve or resolve anything, with steps that lead to one that may not", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		resolver := t.User("resolver")
		t.Grant("resolver", onlyOn(v1alpha1.VerbResolve, "not-defined-yet"), resolver)
		agentGrantCatalog(t, resolver)
		Expect(resolver.Plugin("mcp")).To(exitSaying(cli.ExitDenied, "may resolve the action not-defined-yet"))
		Expect(t.Founder.Plugin("mcp")).To(exitSaying(cli.ExitDenied, "may approve every action in namespace "+t.Name))

		var steps string
		for line := range strings.Lines(env.Admin.Plugin("mcp", "-n", t.Name).Fails()) {
			if strings.HasPrefix(line, "  ") {
				steps += line
			}
		}
		script := env.Admin.Command(ctx, "sh", "-ec", steps)
		script.Dir = GinkgoT().TempDir()
		testenv.Run(script).Succeeds()
		kubeconfig := filepath.Join(script.Dir, "assistant.kubeconfig")
		Expect(textOfFile(kubeconfig)).NotTo(ContainSubstring("client-key"))
		Eventually(func() testenv.Result {
			return env.Admin.Plugin("mcp", "--kubeconfig", kubeconfig, "-n", t.Name)
		}).Should(exitSaying(cli.ExitOK))
	})

	It("makes no request once it is granted such a right, and still waits", func() {
		t := fixture.NewTenant(env)
		person := agentLimitedTo(t, t.Definition.Name)
		c := mcpConnect(t, person)
		Expect(c.call(t.Definition.Name, mcpQuoteInput, "before", `{"message": "One."}`).Outcome).
			To(Equal(v1alpha1.OutcomeRequiresReview))

		t.Grant("promoted", onlyOn(v1alpha1.VerbApprove, t.Definition.Name), person)
		Expect(c.call(t.Definition.Name, mcpQuoteInput, "after", `{"message": "Two."}`)).To(And(
			HaveField("IsError", true),
			HaveField("Text", ContainSubstring("may approve the action "+t.Definition.Name))))
		Expect(t.Founder.Kubectl("get", "actionrequests", "-o", "name").Succeeds()).
			To(Equal("actionrequest.actiongate.dev/before\n"))
		t.Approve("before")
		Expect(c.call("wait_for_request", `{"request": "before"}`).Outcome).To(Equal(v1alpha1.OutcomeConfirmed))
	})

	It("is checked action by action where rules can't be listed, and refused where it can't be checked", func() {
		t := fixture.NewTenant(env)
		person := t.User("person")
		t.Grant("person", onlyOn(v1alpha1.VerbApprove, t.Definition.Name), person)
		agentGrantCatalog(t, person)
		unlisted := answeringRulesReviews(person, http.StatusCreated,
			`{"apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectRulesReview", "status": {"incomplete": true}}`)
		Expect(person.Plugin("mcp", "--server", unlisted)).
			To(exitSaying(cli.ExitDenied, "may approve the action "+t.Definition.Name))
		broken := answeringRulesReviews(person, http.StatusInternalServerError, "{}")
		Expect(person.Plugin("mcp", "--server", broken)).To(exitSaying(cli.ExitError, "can't tell whether"))
	})
})
