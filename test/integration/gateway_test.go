package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/oauth2/clientcredentials"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("The gateway", Ordered, ContinueOnFailure, func() {
	// The public address of a gateway behind a proxy. Nothing calls it.
	const public = "https://gate.example.com/ai"
	var (
		gateway          *localcluster.Gateway
		meter            *apiMeter
		t, other         *fixture.Tenant
		token, issuer    string
		endpoint, action string
	)
	list := func(endpoint, token string, headers ...string) httpAnswer {
		GinkgoHelper()
		return askGateway(http.MethodPost, endpoint, token, listToolsMessage, headers...)
	}

	BeforeAll(func() {
		address, err := localcluster.FreeAddress()
		Expect(err).NotTo(HaveOccurred())
		meter, issuer = startAPIMeter(), "http://"+address
		// The issuer is down until its own spec.
		gateway = startGateway(localcluster.GatewayOptions{URL: public, Flags: []string{
			"--kubeconfig=" + meter.kubeconfig, "--oidc-issuer-url=" + issuer,
			"--allowed-origins=https://app.example.com",
		}})
		t, other = fixture.NewTenant(env, fixture.NoChanges), fixture.NewTenant(env)
		t.AddQuote("small", 100)
		token, endpoint, action = enrolled(gateway, t, "one"), gateway.Endpoint(t.Name), t.Definition.Name
	})

	It("gives 401 for a token that is missing, forged or for another audience, and says how to get one", func() {
		forged := token[:strings.LastIndex(token, ".")+1] + strings.Repeat("A", 342)
		for name, bad := range map[string]string{
			"none": "", "junk": "junk", "forged": forged, "the API server's": t.Agent.Config.BearerToken,
			"another endpoint's": tokenFor(t, "one", public+"/mcp/"+other.Name),
		} {
			answer := list(endpoint, bad)
			Expect(answer).To(answersWith(401, "--audience "+public), name)
			Expect(answer.Header.Get("WWW-Authenticate")).To(HavePrefix(
				`Bearer resource_metadata="` + public + "/.well-known/oauth-protected-resource/mcp/" + t.Name + `"`))
		}
		Expect(list(endpoint, tokenFor(t, "one", public+"/mcp/"+t.Name)).Code).To(Equal(200))

		By("taking a token that is worthless at the API server")
		Expect(t.Agent.Kubectl("get", "actionrequests", "--token", token).Fails()).To(ContainSubstring("logged in"))
	})

	It("publishes its metadata, and works behind a proxy that keeps the host and the path", func() {
		root := "http://" + gateway.Address
		for _, path := range []string{
			"/.well-known/oauth-protected-resource/ai", "/ai/.well-known/oauth-protected-resource",
			"/.well-known/oauth-protected-resource",
		} {
			Expect(askGateway(http.MethodGet, root+path+"/mcp/any", "", "").Body).To(MatchJSON(fmt.Sprintf(`{
				"resource": %q, "authorization_servers": [%q], "bearer_methods_supported": ["header"],
				"resource_name": "ActionGate"}`, public+"/mcp/any", issuer)))
		}
		Eventually(list).WithArguments(root+"/ai/mcp/"+t.Name, token, "Host", "gate.example.com").
			Should(answersWith(200, action))
		Expect(list(endpoint+"/", token).Code).To(Equal(200))
		Expect(list(root+"/mcp", token)).To(answersWith(404, public+"/mcp/TENANT"))
		Expect(askGateway(http.MethodGet, endpoint, token, "").Code).To(Equal(405))
	})

	It("checks the origin and the size", func() {
		Expect(list(endpoint, token, "Origin", "https://evil.example.com")).To(answersWith(403, "--allowed-origins"))
		Expect(list(endpoint, token, "Origin", "https://gate.example.com").Code).To(Equal(200))
		preflight := askGateway(http.MethodOptions, endpoint, "", "",
			"Origin", "https://app.example.com", "Access-Control-Request-Headers", "authorization")
		Expect(preflight.Header.Get("Access-Control-Allow-Origin")).To(Equal("https://app.example.com"))
		Expect(preflight.Header.Get("Access-Control-Allow-Headers")).To(Equal("authorization"))

		Expect(askGateway(http.MethodPost, endpoint, token, strings.Repeat(" ", 513<<10))).
			To(answersWith(413, "128 KiB"))
		Expect(gatewayConnect(endpoint, token, 1).call(action, mcpQuoteInput, "large",
			`{"message": "`+strings.Repeat("x", 129<<10)+`"}`)).To(HaveField("Reason", v1alpha1.ReasonLimitExceeded))
	})

	It("opens nothing in another tenant, and doesn't tell whether that exists", func() {
		enrolled(gateway, other, "one")
		there, nowhere := list(gateway.Endpoint(other.Name), token), list(gateway.Endpoint("nowhere"), token)
		Expect(there).To(answersWith(403, "another tenant"))
		Expect(nowhere).To(And(HaveField("Code", there.Code), HaveField("Body", there.Body)))
	})

	It("names the command that enrols a ServiceAccount, and serves it once that has run", func() {
		own := tokenFor(t, "sales-agent", public)
		Expect(list(endpoint, own)).To(answersWith(403, "kubectl actiongate enrol sales-agent -n "+t.Name))
		enrolled(gateway, t, "sales-agent")
		Eventually(list).WithArguments(endpoint, own).Should(answersWith(200, action))
	})

	It("shows an agent only its own actions, without their rules", func(ctx context.Context) {
		c := gatewayConnect(endpoint, token, 1)
		Expect(c.tools()).To(And(HaveLen(3), HaveKey(action)))
		Expect(json.Marshal(c.tools())).NotTo(ContainSubstring("amountCents"))
		for _, name := range []string{other.Definition.Name, "no-such-action"} {
			Expect(c.CallTool(ctx, &sdk.CallToolParams{Name: name})).Error().
				To(MatchError(ContainSubstring("unknown tool %q", name)))
		}
	})

	It("gives each agent its own keys and requests", func() {
		one, two := gatewayConnect(endpoint, token, 1), gatewayConnect(endpoint, enrolled(gateway, t, "two"), 1)
		first := one.call(action, mcpQuoteInput, "k", `{"message": "From one"}`)
		second := two.call(action, mcpQuoteInput, "k", `{"message": "From two"}`)
		Expect([]mcpResult{first, second}).To(HaveEach(HaveField("IsError", false)))
		Expect(first.Request).NotTo(Equal(second.Request))
		Expect(t.Await(first.Request, v1alpha1.PhaseAwaitingApproval).Spec.Principal.Username).
			To(Equal("system:serviceaccount:" + t.Name + ":one"))
		for _, keyOrName := range []string{"k", first.Request} {
			Expect(one.call("wait_for_request", `{"request": %q, "seconds": 0}`, keyOrName).Request).
				To(Equal(first.Request))
			Expect(one.call(action, mcpQuoteInput, keyOrName, `{"message": "From one"}`).Request).
				To(Equal(first.Request))
		}

		By("taking another's request for one that doesn't exist")
		for _, tool := range []string{"wait_for_request", "cancel_request"} {
			theirs, none := two.call(tool, `{"request": %q}`, first.Request), two.call(tool, `{"request": "none"}`)
			Expect(theirs.IsError).To(BeTrue())
			Expect(strings.ReplaceAll(theirs.Text, first.Request, "none")).To(Equal(none.Text))
		}
		Expect(two.call("cancel_request", `{"request": "k"}`)).To(mcpOutcome(v1alpha1.OutcomeCancelled, false))

		By("naming another's twin, without its receipt")
		t.Approve(first.Request)
		t.Await(first.Request, v1alpha1.PhaseConfirmed)
		Eventually(two.call).WithArguments(action, mcpQuoteInput, "twin", `{"message": "From one"}`).
			Should(And(HaveField("DuplicateOf", first.Request), HaveField("Receipt", BeNil())))

		By("taking a key or a name as repeatOf")
		const again = `{"key": "again", "repeatOf": %q,
			"targets": {"quote": "quote-17"}, "arguments": {"message": "From one"}}`
		for agent, keyOrName := range map[*mcpClient]string{one: "k", two: first.Request} {
			repeat := agent.call(action, again, keyOrName)
			Expect(fixture.Get[v1alpha1.ActionRequest](t, repeat.Request).Spec.RepeatOf).To(Equal(first.Request))
			t.DeleteRequest(repeat.Request)
		}
	})

	It("costs the API server nothing for idle clients, and a create and a watch for a call", func() {
		c := gatewayConnect(endpoint, token, 1)
		for range 50 {
			gatewayConnect(endpoint, token, 0)
		}
		meter.take()
		Consistently(meter.take).Should(BeEmpty())

		Expect(c.call(action, `{"key": "quick", "targets": {"quote": "small"}, "arguments": {"message": "Hi"}}`).
			IsError).
			To(BeFalse())
		// The token and the rights are checked again if that happens to be due.
		isReview := func(call string) bool { return strings.HasSuffix(call, "reviews") }
		Expect(slices.DeleteFunc(meter.take(), isReview)).
			To(Equal([]string{"POST actionrequests", "WATCH actionrequests"}))
	})

	It("answers 503 while the API server is away", func() {
		fresh := tokenFor(t, "one", public, "another")
		meter.down.Store(true)
		DeferCleanup(meter.down.Store, false)
		Expect(list(endpoint, fresh)).To(answersWith(503, "Try again"))
		meter.down.Store(false)
		Expect(list(endpoint, fresh).Code).To(Equal(200))
	})

	It("takes a real OIDC issuer's token for the one ServiceAccount that names its subject", func(ctx context.Context) {
		provider := exec.Command(newNode(), gatewayClientFile("issuer.mjs"), issuer, "helpdesk", "stranger", "shared")
		provider.Stdout, provider.Stderr = GinkgoWriter, GinkgoWriter
		Expect(provider.Start()).To(Succeed())
		DeferCleanup(func() {
			_ = provider.Process.Kill()
			_ = provider.Wait()
		})
		issued := func(client, resource string) (token string) {
			GinkgoHelper()
			credentials := clientcredentials.Config{
				ClientID: client, ClientSecret: "secret", TokenURL: issuer + "/token",
				EndpointParams: map[string][]string{"resource": {resource}},
			}
			Eventually(func() error {
				got, err := credentials.Token(ctx)
				if err == nil {
					token = got.AccessToken
				}
				return err
			}).Should(Succeed())
			return token
		}
		Expect(env.Enrol(ctx, enrol.Agent{Tenant: t.Name, Name: "desk", OIDCSubject: "helpdesk"})).To(Succeed())
		for _, name := range []string{"left", "right"} {
			t.Create(&corev1.ServiceAccount{
				ObjectMeta: metav1.ObjectMeta{Name: name,
					Annotations: map[string]string{enrol.SubjectAnnotation: "shared"}},
			})
		}

		made := gatewayConnect(endpoint, issued("helpdesk", public+"/mcp/"+t.Name), 1).
			call(action, mcpQuoteInput, "k", `{"message": "From the desk"}`)
		Expect(fixture.Get[v1alpha1.ActionRequest](t, made.Request).Spec.Principal.Username).To(HaveSuffix(":desk"))
		good := issued("helpdesk", public)
		Expect(list(endpoint, good).Code).To(Equal(200))
		Expect(list(gateway.Endpoint(other.Name), good)).To(answersWith(403, "kubectl actiongate enrol"))
		Expect(list(endpoint, issued("stranger", public))).To(answersWith(403, "kubectl actiongate enrol"))
		Expect(list(endpoint, issued("shared", public))).To(answersWith(403, "More than one"))
		Expect(list(endpoint, issued("helpdesk", "https://other.example.com")).Code).To(Equal(401))
		stranger := issued("stranger", public)
		spliced := good[:strings.LastIndex(good, ".")] + stranger[strings.LastIndex(stranger, "."):]
		Expect(list(endpoint, spliced).Code).To(Equal(401))
	})

	It("counts calls under no name that a stranger chose, and logs no token", func() {
		gatewayConnect(endpoint, token, 1).call("wait_for_request", `{"request": "none"}`)
		list(gateway.Endpoint("made-up"), "junk")
		Expect(askGateway(http.MethodGet, "http://"+gateway.MetricsAddress+"/metrics", "", "").Body).To(And(
			MatchRegexp(`actiongate_gateway_requests_total\{code="401"\} [1-9]`),
			MatchRegexp(`actiongate_gateway_tool_call_duration_seconds_count [1-9]`),
			ContainSubstring(`tool_calls_total{action=%q,outcome="requires_review",tenant=%q}`, action, t.Name),
			ContainSubstring(`tool_calls_total{action="wait_for_request",outcome="error",tenant=%q}`, t.Name),
			Not(ContainSubstring("made-up")), Not(ContainSubstring("no-such-action")),
		))
		Expect(os.ReadFile(gateway.LogFile)).To(And(ContainSubstring("could not check"), Not(ContainSubstring("eyJ"))))
	})

	It("answers a waiting call before it stops", func() {
		c := gatewayConnect(endpoint, token, 1)
		t.Await(c.call(action, mcpQuoteInput, "last", `{"message": "Last"}`).Request, v1alpha1.PhaseAwaitingApproval)
		meter.take()
		answered := make(chan mcpResult, 1)
		go func() {
			defer GinkgoRecover()
			answered <- c.call("wait_for_request", `{"request": "last"}`)
		}()
		Eventually(meter.take).Should(ContainElement("WATCH actionrequests"))
		Expect(gateway.Stop()).To(Succeed())
		Eventually(answered).Should(Receive(mcpOutcome(v1alpha1.OutcomeRequiresReview, false)))
	})
})
