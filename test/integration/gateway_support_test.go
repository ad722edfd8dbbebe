package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/oauth2"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/gateway/enrol"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

func startGateway(options localcluster.GatewayOptions) *localcluster.Gateway {
	GinkgoHelper()
	gateway, err := env.StartGateway(context.Background(), options)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(gateway.Stop)
	return gateway
}

// enrolled returns the token of a new agent, which may request those actions or else the tenant's own.
func enrolled(gateway *localcluster.Gateway, t *fixture.Tenant, name string, actions ...string) string {
	GinkgoHelper()
	if len(actions) == 0 {
		actions = []string{t.Definition.Name}
	}
	Expect(env.Enrol(context.Background(), enrol.Agent{Tenant: t.Name, Name: name, Actions: actions})).To(Succeed())
	return tokenFor(t, name, gateway.URL)
}

func tokenFor(t *fixture.Tenant, name string, audiences ...string) string {
	GinkgoHelper()
	token, err := env.Token(context.Background(), t.Name, name, audiences...)
	Expect(err).NotTo(HaveOccurred())
	return token
}

func bearer(token string) http.RoundTripper {
	return &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token})}
}

// gatewayConnect returns once the gateway offers at least that many tools of actions.
func gatewayConnect(endpoint, token string, actions int) *mcpClient {
	GinkgoHelper()
	transport := &sdk.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &http.Client{Transport: bearer(token)}}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "go-client", Version: "1"}, nil).
		Connect(context.Background(), transport, nil)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(session.Close)
	c := &mcpClient{ClientSession: session}
	if actions > 0 {
		Eventually(func() int {
			tools := c.tools()
			delete(tools, "repeat_request")
			return len(tools) - 2
		}).Should(BeNumerically(">=", actions))
	}
	return c
}

// toolAnswer is a passthrough tool's result.
type toolAnswer struct {
	Request, Outcome string
	IsError          bool
	Texts            []string
	Structured       any
}

func (c *mcpClient) pass(tool, input string, args ...any) (answer toolAnswer) {
	GinkgoHelper()
	reply, err := c.CallTool(context.Background(),
		&sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(fmt.Sprintf(input, args...))})
	Expect(err).NotTo(HaveOccurred())
	meta, err := json.Marshal(reply.Meta["actiongate.dev/request"])
	Expect(err).NotTo(HaveOccurred())
	Expect(json.Unmarshal(meta, &answer)).To(Succeed())
	answer.IsError, answer.Structured = reply.IsError, reply.StructuredContent
	for _, block := range reply.Content {
		answer.Texts = append(answer.Texts, block.(*sdk.TextContent).Text)
	}
	return answer
}

type httpAnswer struct {
	Code   int
	Header http.Header
	Body   string
}

const listToolsMessage = `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`

// askGateway takes further headers as names and values in turn.
func askGateway(method, url, token, body string, headers ...string) httpAnswer {
	GinkgoHelper()
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	Expect(err).NotTo(HaveOccurred())
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	Expect(err).NotTo(HaveOccurred())
	return httpAnswer{response.StatusCode, response.Header, string(text)}
}

func answersWith(code int, phrase string) OmegaMatcher {
	return And(HaveField("Code", code), HaveField("Body", ContainSubstring(phrase)))
}

// apiMeter is the API server's door for one gateway. Other specs share the server, so its own counts would not do.
type apiMeter struct {
	kubeconfig string
	down       atomic.Bool

	mu    sync.Mutex
	calls []string
}

func startAPIMeter() *apiMeter {
	GinkgoHelper()
	config, err := env.ServiceAccountConfig(context.Background(), localcluster.Namespace, enrol.GatewayAccount)
	Expect(err).NotTo(HaveOccurred())
	upstream, err := url.Parse(config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy := httputil.NewSingleHostReverseProxy(upstream)
	proxy.Transport, err = rest.TransportFor(config)
	Expect(err).NotTo(HaveOccurred())
	m := &apiMeter{kubeconfig: filepath.Join(GinkgoT().TempDir(), "kubeconfig")}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if m.down.Load() {
			panic(http.ErrAbortHandler)
		}
		verb := r.Method
		if r.URL.Query().Has("watch") {
			verb = "WATCH"
		}
		m.mu.Lock()
		m.calls = append(m.calls, verb+" "+filepath.Base(r.URL.Path))
		m.mu.Unlock()
		proxy.ServeHTTP(w, r)
	}))
	DeferCleanup(server.Close)
	Expect(localcluster.WriteKubeconfig(m.kubeconfig, &rest.Config{Host: server.URL}, "")).To(Succeed())
	return m
}

// take returns the calls since it was last called.
func (m *apiMeter) take() (calls []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	calls, m.calls = m.calls, nil
	return calls
}

// gatewayClientFile is a file in test/gatewayclients, whose packages must be installed.
func gatewayClientFile(name string) string {
	GinkgoHelper()
	folder := filepath.Join(testenv.Root(), "test", "gatewayclients")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil && os.Getenv("CI") == "" {
		Skip("the gateway's outside clients are not installed: run make gateway-clients")
	}
	return filepath.Join(folder, name)
}

// newNode is Node.js 22 or later.
func newNode() string {
	GinkgoHelper()
	return testenv.NeedProgram(env.Program("node-22-or-later"))
}
