package integration

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/importer"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// awkwardSchema has what kubectl or the API server could drop, round or misread.
const awkwardSchema = `{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object", "properties": {
	"none": {"const": null}, "owner": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null},
	"choice": {"enum": [null, "", "no", "007", "${null}", {"a": null}]}, "<<": {}, "y": true,
	"big": {"type": "integer", "minimum": -9223372036854775808, "maximum": 18446744073709551615},
	"note": {"type": "string", "default": "", "description": "a: b\n---\n${args.x} \u001b[2J"}}}`

var _ = Describe("Importing an MCP server's tools", func() {
	var t *fixture.Tenant
	BeforeEach(func() { t = fixture.NewTenant(env) })

	imported := func(provider string) []v1alpha1.ActionDefinition {
		var list v1alpha1.ActionDefinitionList
		label := client.MatchingLabels{importer.LabelImportedFrom: provider}
		Expect(env.Admin.List(context.Background(), &list, label)).To(Succeed())
		return list.Items
	}
	importTools := func(provider string, args ...string) testenv.Result {
		DeferCleanup(func(ctx context.Context) {
			Expect(env.Admin.DeleteAllOf(ctx, &v1alpha1.ActionDefinition{},
				client.MatchingLabels{importer.LabelImportedFrom: provider})).To(Succeed())
			declared := &v1alpha1.Provider{}
			declared.Name = provider
			Expect(client.IgnoreNotFound(env.Admin.Delete(ctx, declared))).To(Succeed())
		})
		result := env.Admin.Plugin(append([]string{"import", "mcp", "--provider", provider}, args...)...)
		result.Succeeds()
		return result
	}
	apply := func(manifests string, flags ...string) string {
		GinkgoHelper()
		return env.Admin.KubectlWithInput(manifests, append([]string{"apply", "-f", "-"}, flags...)...).Succeeds()
	}
	awaitReady := func(provider string) (tools []string) {
		GinkgoHelper()
		Eventually(func(g Gomega) {
			tools = nil
			for _, definition := range imported(provider) {
				ready := meta.FindStatusCondition(definition.Status.Conditions, v1alpha1.ConditionReady)
				g.Expect(ready).To(HaveField("Status", BeEquivalentTo("True")), "%s: %v", definition.Name, ready)
				tools = append(tools, definition.Spec.Tool.Name)
			}
		}).Should(Succeed())
		return tools
	}
	// toolsAt asks the server itself.
	toolsAt := func(ctx context.Context, url string) (names []string) {
		session, err := sdk.NewClient(&sdk.Implementation{Name: "spec"}, &sdk.ClientOptions{
			Capabilities: &sdk.ClientCapabilities{},
		}).Connect(ctx, &sdk.StreamableClientTransport{Endpoint: url, DisableStandaloneSSE: true}, nil)
		Expect(err).NotTo(HaveOccurred())
		defer session.Close()
		for tool, err := range session.Tools(ctx, nil) {
			Expect(err).NotTo(HaveOccurred())
			names = append(names, tool.Name)
		}
		Expect(len(names)).To(BeNumerically(">", 10))
		return names
	}

	It("makes every tool of server-everything Ready, from its URL", interop, func(ctx context.Context) {
		server, provider := fixture.StartEverything(), t.Unique("all")
		manifests := importTools(provider, "--url", server.URL, "--with-provider").Succeeds()
		apply(manifests)
		Expect(awaitReady(provider)).To(ConsistOf(toolsAt(ctx, server.URL)))
		Expect(apply(importTools(provider, "--url", server.URL).Succeeds())).NotTo(ContainSubstring("configured"))
	})

	It("makes every tool of server-filesystem Ready, from its command", interop, func(ctx context.Context) {
		folder, provider := GinkgoT().TempDir(), t.Unique("files")
		server := fixture.StartFilesystem(folder)
		apply(importTools(provider, append([]string{"--"}, server.Command...)...).Succeeds())
		t.CreateYAML(`{apiVersion: actiongate.dev/v1alpha1, kind: Provider, metadata: {name: ` + provider + `}, spec: {
			mcp: {url: "` + server.URL + `"},
			namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $TENANT}}}}`)
		Expect(awaitReady(provider)).To(ConsistOf(toolsAt(ctx, server.URL)))

		By("adding the guide's target to write_file")
		action, path := provider+"-write-file", filepath.Join(folder, "new.txt")
		patch := testenv.FindInDocs("importing.md", "(?s)```yaml\n(spec:\n  targets:.*?)```")[0][1]
		env.Admin.Kubectl("patch", "actiondefinition", action, "--type", "merge",
			"-p", slip(patch, "provider: files", "provider: "+provider)).Succeeds()
		Expect(t.Agent.Plugin("request", action, "--arg", "path="+path, "--arg", "content=x", "--dry-run")).
			To(exitSaying(cli.ExitReview, path, "absent"))
		Expect(t.Agent.Plugin("request", action, "--key", "k", "--arg", "path="+path, "--arg", "content=x",
			"--target", "file=other.txt")).To(exitSaying(cli.ExitDenied, "but its arguments name"))
		Expect(env.Admin.Plugin("actions", action).Succeeds()).
			To(MatchRegexp(`(?s)--target file= +File +\$\{args.path}.*--arg content= +string +<required>`))
	})

	It("keeps a schema whole through kubectl apply, client- and server-side", func() {
		tools := sdk.NewServer(&sdk.Implementation{Name: "awkward"}, nil)
		handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
		server := httptest.NewServer(handler)
		DeferCleanup(server.Close)
		ways := map[string][]string{t.Unique("client"): nil, t.Unique("server"): {"--server-side"}}
		for provider, flags := range ways {
			// The tool is created whole, loses its properties, and gets them back.
			bare := `{"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object", "properties": {}}`
			for _, schema := range []string{awkwardSchema, bare, awkwardSchema} {
				tools.AddTool(&sdk.Tool{Name: "odd", InputSchema: json.RawMessage(schema)}, nil)
				apply(importTools(provider, "--url", server.URL, "--with-provider").Succeeds(), flags...)
				stored, _ := arguments.JSONSchema(imported(provider)[0].Spec.Arguments)
				Expect(string(stored)).To(MatchJSON(schema))
			}
			request := t.NewRequest("odd", fixture.Action(provider+"-odd"), fixture.Targets(),
				fixture.Arguments(`{none: 1}`))
			Expect(t.Agent.Create(context.Background(), request)).
				To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments, "arguments.none: must be null"))
		}

		By("writing null by hand")
		byHand := slip(importTools(t.Unique("hand"), "--url", server.URL).Succeeds(), `- "${null}"`, "- null")
		apply(byHand)
		Expect(string(imported(t.Unique("hand"))[0].Spec.Arguments.Raw)).To(ContainSubstring(`"enum":[null,`))
		Expect(env.Admin.KubectlWithInput(slip(byHand, `const: "${null}"`, "const: null"), "apply", "-f", "-").Fails()).
			To(ContainSubstring(`none.const: Required value: is blank; give it a value, or write "${null}"`))
	})
})
