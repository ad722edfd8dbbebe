package integration

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// interop marks the specs that `make test` leaves to `make interop`, for their time.
var interop = Label("interop")

// importTools applies what `import mcp` prints, with no edit, and returns the actions' names.
func importTools(t *fixture.Tenant, url string, flags ...string) (actions []string) {
	GinkgoHelper()
	// These servers keep no list of effects. The specs look at what they return, and at the files.
	t.EffectsMayRepeat = true
	command := []string{"import", "mcp", "--provider", t.Unique("tools"), "--url", url, "--with-provider",
		"--trust-read-only"}
	manifests := t.Founder.Plugin(append(command, flags...)...).Succeeds()
	for _, object := range testenv.Objects(manifests) {
		if object.GetKind() == "ActionDefinition" {
			actions = append(actions, object.GetName())
		}
	}
	t.CreateYAML(manifests)
	return actions
}

// approveEverything has the founder approve each review of the tenant, until the spec ends.
func approveEverything(t *fixture.Tenant) {
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	DeferCleanup(func() {
		stop()
		<-stopped
	})
	go func() {
		defer GinkgoRecover()
		defer close(stopped)
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			var approvals v1alpha1.ApprovalList
			// The next round makes up for a failure.
			_ = env.Admin.List(ctx, &approvals, t.InNamespace())
			for _, approval := range approvals.Items {
				if len(approval.Spec.Decisions) == 0 {
					_ = fixture.Decide(t.Founder, &approval, v1alpha1.VerdictApprove, "")
				}
			}
		}, 50*time.Millisecond)
	}()
}

type toolCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	// varies is true where no two results are alike.
	varies bool
}

func steady(name, arguments string) toolCall  { return toolCall{name, []byte(arguments), false} }
func varying(name, arguments string) toolCall { return toolCall{name, []byte(arguments), true} }

type clientView struct {
	Schemas map[string]json.RawMessage
	Results map[string]struct {
		Content           []any
		StructuredContent any
		IsError           bool
		Outcome, Thrown   string
	}
}

func callWithTypeScript(ctx context.Context, token string, calls []toolCall, server ...string) (view clientView) {
	GinkgoHelper()
	input, err := json.Marshal(calls)
	Expect(err).NotTo(HaveOccurred())
	client := exec.CommandContext(ctx, newNode(), append([]string{gatewayClientFile("call.mjs")}, server...)...)
	client.Env, client.Stdin = []string{"TOKEN=" + token}, strings.NewReader(string(input))
	Expect(json.Unmarshal([]byte(testenv.Run(client).Succeeds()), &view)).To(Succeed())
	return view
}

var _ = Describe("The official TypeScript client, through the gateway", interop, Ordered, ContinueOnFailure, func() {
	var gateway *localcluster.Gateway
	BeforeAll(func() { gateway = startGateway(localcluster.GatewayOptions{}) })

	// compare calls every tool directly and then through the gateway, with reset before each.
	compare := func(ctx context.Context, server fixture.MCPServer, reset func(), calls ...toolCall) (gated clientView) {
		GinkgoHelper()
		t := fixture.NewTenant(env)
		actions := importTools(t, server.URL)
		token, endpoint := enrolled(gateway, t, "agent", actions...), gateway.Endpoint(t.Name)
		gatewayConnect(endpoint, token, len(actions))
		approveEverything(t)
		reset()
		direct := callWithTypeScript(ctx, "", calls, server.Command...)
		reset()
		gated = callWithTypeScript(ctx, token, calls, endpoint)

		Expect(slices.Collect(maps.Keys(gated.Results))).To(ConsistOf(slices.Collect(maps.Keys(direct.Schemas))))
		for _, call := range calls {
			own, got := direct.Results[call.Name], gated.Results[call.Name]
			Expect(gated.Schemas[call.Name]).To(MatchJSON(direct.Schemas[call.Name]), call.Name)
			Expect(got.IsError).To(Equal(own.IsError), "%s: %+v, and directly %+v", call.Name, got, own)
			if own.IsError {
				Expect(call.Name).To(Equal("simulate-research-query"), "%+v", own)
				continue
			}
			Expect(got.Outcome).To(Equal("confirmed"), call.Name)
			// The call that follows an approval has a note after the tool's own content.
			content := slices.DeleteFunc(got.Content, func(block any) bool {
				text, _ := block.(map[string]any)["text"].(string)
				return strings.HasPrefix(text, "ActionGate: that is the result of your earlier call")
			})
			Expect(content).To(HaveLen(len(own.Content)), call.Name)
			if !call.varies {
				Expect(content).To(Equal(own.Content), call.Name)
				Expect([]any{got.StructuredContent}).To(Equal([]any{own.StructuredContent}), call.Name)
			}
		}
		return gated
	}

	It("calls every tool of server-filesystem", func(ctx context.Context) {
		root := GinkgoT().TempDir()
		dir := filepath.Join(root, "work")
		reset := func() {
			Expect(os.RemoveAll(dir)).To(Succeed())
			Expect(os.Mkdir(dir, 0o700)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(dir, "a.txt"), []byte("één\n<two> & three\n"), 0o600)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(dir, "dot.png"), []byte("\x89PNG\r\n"), 0o600)).To(Succeed())
		}
		in := strings.NewReplacer("$DIR", dir).Replace
		compare(ctx, fixture.StartFilesystem(root), reset,
			steady("read_file", in(`{"path": "$DIR/a.txt"}`)),
			steady("read_text_file", in(`{"path": "$DIR/a.txt", "head": 1}`)),
			steady("read_media_file", in(`{"path": "$DIR/dot.png"}`)),
			steady("read_multiple_files", in(`{"paths": ["$DIR/a.txt", "$DIR/none.txt"]}`)),
			steady("write_file", in(`{"path": "$DIR/b.txt", "content": "old ${text}\n"}`)),
			steady("edit_file", in(`{"path": "$DIR/b.txt", "edits": [{"oldText": "old", "newText": "old, new"}]}`)),
			steady("create_directory", in(`{"path": "$DIR/sub"}`)),
			steady("move_file", in(`{"source": "$DIR/b.txt", "destination": "$DIR/sub/b.txt"}`)),
			steady("list_directory", in(`{"path": "$DIR"}`)),
			steady("list_directory_with_sizes", in(`{"path": "$DIR/sub", "sortBy": "size"}`)),
			steady("directory_tree", in(`{"path": "$DIR"}`)),
			steady("search_files", in(`{"path": "$DIR", "pattern": "**/b.txt"}`)),
			varying("get_file_info", in(`{"path": "$DIR/a.txt"}`)),
			steady("list_allowed_directories", `{}`))
		Expect(os.ReadFile(filepath.Join(dir, "sub", "b.txt"))).To(BeEquivalentTo("old, new ${text}\n"))
	}, SpecTimeout(3*time.Minute))

	It("calls every tool of server-everything", func(ctx context.Context) {
		gated := compare(ctx, fixture.StartEverything(), func() {},
			steady("echo", `{"message": "Hello, \"wörld\""}`),
			steady("get-annotated-message", `{"messageType": "error", "includeImage": true}`),
			steady("get-env", `{}`),
			steady("get-resource-links", `{"count": 2}`),
			varying("get-resource-reference", `{"resourceType": "Blob", "resourceId": 2}`),
			steady("get-structured-content", `{"location": "Chicago"}`),
			steady("get-sum", `{"a": 0.1, "b": 2}`),
			steady("get-tiny-image", `{}`),
			steady("gzip-file-as-resource",
				`{"name": "a.gz", "data": "data:text/plain,Hello", "outputType": "resource"}`),
			steady("trigger-long-running-operation", `{"duration": 0.1, "steps": 1}`),
			varying("toggle-simulated-logging", `{}`),
			varying("toggle-subscriber-updates", `{}`),
			// It runs only as an MCP task, so a plain call fails directly too.
			varying("simulate-research-query", `{"topic": "gates"}`))
		Expect(gated.Results["simulate-research-query"].Content).To(ContainElement(
			HaveKeyWithValue("text", ContainSubstring("task"))))
	}, SpecTimeout(3*time.Minute))
})
