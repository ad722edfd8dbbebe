package integration

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var conformanceScenarios = []string{
	"server-initialize", "ping", "tools-list", "tools-call-simple-text", "tools-call-image", "tools-call-audio",
	"tools-call-embedded-resource", "tools-call-mixed-content", "tools-call-error", "json-schema-2020-12",
	"dns-rebinding-protection",
}

// inapplicableScenarios maps a pattern for the suite's other scenarios to the reason.
var inapplicableScenarios = map[string]string{
	"^(resources|prompts|completion)-": "the gateway offers only tools",
	"logging":                          "it offers no logging, and relays none of a provider's",
	"^tools-call-with-progress$":       "progress is optional, and the call is the operator's, which relays none",
	"sampling|elicitation":             "the gate answers neither, and a stateless server can't ask its client",
	"^server-sse-":                     "they need a session, and the gateway is stateless",
}

// conformanceTools has the tools that the scenarios call.
func conformanceTools() http.Handler {
	server := sdk.NewServer(&sdk.Implementation{Name: "conformance", Version: "1"}, nil)
	add := func(name, schema string, result sdk.CallToolResult) {
		server.AddTool(&sdk.Tool{
			Name: name, Description: "For the suite.", InputSchema: json.RawMessage(schema),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
		}, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) { return new(result), nil })
	}
	text := &sdk.TextContent{Text: "Some text."}
	image := &sdk.ImageContent{MIMEType: "image/png", Data: []byte("\x89PNG")}
	resource := &sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "test://r", MIMEType: "text/plain",
		Text: "R"}}
	for name, content := range map[string][]sdk.Content{
		"test_simple_text": {text}, "test_image_content": {image}, "test_embedded_resource": {resource},
		"test_audio_content":          {&sdk.AudioContent{MIMEType: "audio/wav", Data: []byte("RIFF")}},
		"test_multiple_content_types": {text, image, resource},
	} {
		add(name, `{"type": "object"}`, sdk.CallToolResult{Content: content})
	}
	add("test_error_handling", `{"type": "object"}`, sdk.CallToolResult{IsError: true, Content: []sdk.Content{text}})
	add("json_schema_2020_12_tool", `{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
		"$defs": {"address": {"type": "object",
			"properties": {"street": {"type": "string"}, "city": {"type": "string"}}}},
		"properties": {"name": {"type": "string"}, "address": {"$ref": "#/$defs/address"}},
		"additionalProperties": false}`, sdk.CallToolResult{Content: []sdk.Content{text}})
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
}

var _ = Describe("The official conformance suite", interop, func() {
	It("passes at the gateway, in each scenario that applies to a server of tools", func(ctx context.Context) {
		node, suite := newNode(), gatewayClientFile("node_modules/.bin/conformance")
		// The suite can send no token, so a proxy adds it. The Host and the Origin pass unchanged.
		front, tools := httptest.NewUnstartedServer(nil), httptest.NewServer(conformanceTools())
		DeferCleanup(tools.Close)
		DeferCleanup(tools.CloseClientConnections)
		DeferCleanup(front.Close)
		gateway := startGateway(localcluster.GatewayOptions{URL: "http://" + front.Listener.Addr().String()})
		t := fixture.NewTenant(env)
		actions := importTools(t, tools.URL)
		token := enrolled(gateway, t, "agent", actions...)
		gatewayConnect(gateway.Endpoint(t.Name), token, len(actions))
		proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: gateway.Address})
		proxy.Transport, front.Config.Handler = bearer(token), proxy
		front.Start()

		// One run of all is quicker than a run of each. It fails, for the scenarios that don't apply.
		results := GinkgoT().TempDir()
		testenv.Run(exec.CommandContext(ctx, node, suite,
			"server", "--url", front.URL+"/mcp/"+t.Name, "--suite", "all", "--output-dir", results))
		folders, err := os.ReadDir(results)
		Expect(err).NotTo(HaveOccurred())
		var passed []string
		for _, folder := range folders {
			scenario := regexp.MustCompile(`^server-(.*)-\d{4}-\d\d-\d\dT`).FindStringSubmatch(folder.Name())[1]
			if !slices.Contains(conformanceScenarios, scenario) {
				Expect(inapplicableScenarios).To(HaveKey(Satisfy(func(pattern string) bool {
					return regexp.MustCompile(pattern).MatchString(scenario)
				})), scenario)
				continue
			}
			text, err := os.ReadFile(filepath.Join(results, folder.Name(), "checks.json"))
			Expect(err).NotTo(HaveOccurred())
			var checks []struct{ Status, ErrorMessage string }
			Expect(json.Unmarshal(text, &checks)).To(Succeed())
			Expect(checks).To(HaveEach(HaveField("Status", "SUCCESS")), scenario)
			passed = append(passed, scenario)
		}
		Expect(passed).To(ConsistOf(conformanceScenarios))
	})
})
