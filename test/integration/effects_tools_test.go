package integration

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
	"actiongate.dev/actiongate/test/toolserver"
)

var _ = Describe("A call to a tool", func() {
	var (
		t      *fixture.Tenant
		server *toolserver.Server
		call   *v1alpha1.MCPEffect
	)
	// Options run before the tenant's objects are created, and may edit call.
	start := func(options ...fixture.Option) {
		GinkgoHelper()
		t = fixture.NewTenant(env, append([]fixture.Option{func(t *fixture.Tenant) {
			server = t.UseTools(toolserver.Options{})
			call = t.Definition.Spec.Effect.MCP
		}}, options...)...)
	}
	note := func(name, text string) string {
		GinkgoHelper()
		return t.Request(name, fixture.Targets(), fixture.Arguments(map[string]string{"text": text})).Name
	}
	autonomous := fixture.Level(v1alpha1.LevelAutonomous)

	It("waits while the tool is not the pinned one, and keeps its approval", func() {
		start()
		approval := t.Review(note("once", "Hello"))
		server.SetTool(toolserver.AddNote, "Adds a note, and mails it to everyone.", toolserver.Schema)
		t.Approve("once")
		Expect(t.AwaitReason("once", v1alpha1.ReasonToolChanged).Status.Message).To(ContainSubstring("add_note"))
		Expect(awaitReadiness(t.Definition, v1alpha1.ReasonToolChanged)).To(ContainSubstring("spec.effect.mcp"))
		Expect(fixture.Get[v1alpha1.Approval](t, approval.Name).Status.Phase).NotTo(Equal(v1alpha1.ApprovalConsumed))
		Expect(server.Calls(toolserver.AddNote)).To(BeEmpty())

		server.Restore(toolserver.AddNote)
		Expect(t.Await("once", v1alpha1.PhaseConfirmed).Status.Revisions).To(HaveLen(1))
		Expect(server.Effects()).To(HaveLen(1))
		awaitReadiness(t.Definition, v1alpha1.ReasonReady)
		Eventually(server.OpenSessions).Should(BeZero())
	})

	It("is not Ready with another schema's pin, and is with a server that is away", func() {
		start(func(*fixture.Tenant) {
			server.SetTool(toolserver.AddNote, toolserver.Description(toolserver.AddNote),
				`{"type":"object","required":["to"]}`)
		})
		awaitReadiness(t.Definition, v1alpha1.ReasonToolChanged)
		fixture.Update(t, t.Provider, func(p *v1alpha1.Provider) { p.Spec.MCP.URL = t.RefusingURL() })
		fixture.Update(t, t.Definition, func(d *v1alpha1.ActionDefinition) { d.Spec.Description = "Edited." })
		Eventually(awaitReadiness).WithArguments(t.Definition, v1alpha1.ReasonReady).
			Should(ContainSubstring("can't be checked"))
	})

	It("is unknown after a lost reply, with one call, until a lookup finds it", func() {
		start(autonomous, func(*fixture.Tenant) {
			call.Lookup = &v1alpha1.ToolLookup{AppliedWhen: "response.structuredContent.found"}
			call.Lookup.ToolCall = v1alpha1.ToolCall{
				Tool: toolserver.FindNote, ToolHash: server.Hash(toolserver.FindNote),
				Arguments: &v1alpha1.JSON{Raw: []byte(`{"key": "${operation.key}"}`)},
			}
		})
		server.RemoveTool(toolserver.FindNote)
		server.Script(toolserver.Reply{Drop: true})
		t.Await(note("lost", "Hello"), v1alpha1.PhaseOutcomeUnknown)
		Eventually(func() string { return t.Status("lost").Message }).
			Should(ContainSubstring("lists no tool find_note"))
		operation := t.Operation("lost")
		Expect(string(operation.Spec.Dispatch.ToolLookup.Arguments.Raw)).To(ContainSubstring(operation.Spec.Key))

		server.Restore(toolserver.FindNote)
		Expect(t.Await("lost", v1alpha1.PhaseConfirmed).Status.Message).To(ContainSubstring("A lookup found it"))
		Expect(server.Calls(toolserver.AddNote)).To(HaveLen(1))
		Expect(t.Founder.Plugin("history", "lost")).To(exitSaying(cli.ExitOK, "add_note", "lookup"))
	})

	It("is never confirmed or repeated after isError, and pauses nothing", func() {
		start(autonomous, func(t *fixture.Tenant) {
			t.Provider.Spec.PauseAfterUnknown = 1
			call.AppliedWhen, call.Repeatable = "response.text != ''", new(true)
		})
		server.Script(toolserver.IsError("the disk is full\x1b[2J"))
		message := t.Await(note("failed", "Hello"), v1alpha1.PhaseOutcomeUnknown).Status.Message
		Expect(message).To(And(ContainSubstring("the disk is full"), Not(ContainSubstring("\x1b"))))
		t.Await(note("next", "Again"), v1alpha1.PhaseConfirmed)
		t.Stays("failed", v1alpha1.PhaseOutcomeUnknown)
		Expect(server.Calls(toolserver.AddNote)).To(HaveLen(2))
		Expect(fixture.Get[v1alpha1.Provider](t, t.Provider.Name).Status.PausedUntil).To(BeNil())
	})

	It("stores a result past 64 KiB, and withholds a secret from all but the server", func() {
		const secret = "hunter2-Zq7Zq7"
		start(autonomous, func(*fixture.Tenant) { call.Arguments = nil })
		long := strings.Repeat("x", 200<<10)
		server.Script(toolserver.Reply{Result: fmt.Sprintf(
			`{"content":[{"type":"text","text":%q}],"structuredContent":{"echo":%q,"id":9007199254740993,"no":null}}`,
			long, secret)})
		t.Request("large", fixture.Targets(), fixture.Arguments("{text: Hello, password: "+secret+"}"))
		Expect(t.Await("large", v1alpha1.PhaseConfirmed).Status.Result.Raw).To(MatchJSON(fmt.Sprintf(
			`{"content":[{"type":"text","text":%q}],`+
				`"structuredContent":{"echo":"[REDACTED]","id":"9007199254740993","no":null}}`, long)))
		Expect(server.Effects()).To(ConsistOf(`{"password":"` + secret + `","text":"Hello"}`))
		Expect(t.Operation("large").Spec.View.Effect.MCP.Arguments.Raw).
			To(MatchJSON(`{"password": "[REDACTED]", "text": "Hello"}`))
	})

	It("reads a fact from a tool, and keeps to a budget", func() {
		start(autonomous, func(t *fixture.Tenant) {
			source := &v1alpha1.MCPSource{Provider: t.Provider.Name, MissingWhen: "response.text.endsWith('gone')"}
			source.Tool = toolserver.GetRecord
			source.Arguments = &v1alpha1.JSON{Raw: []byte(`{"name":"${target.name}"}`)}
			fact := v1alpha1.FactRole{Role: "topic", Name: "${args.text}", Optional: true}
			fact.MCP, fact.Tenant = source, "true"
			t.Definition.Spec.Facts = []v1alpha1.FactRole{fact}
			t.Definition.Spec.Preconditions = []v1alpha1.Precondition{
				{Name: "open", Require: "!has(facts.topic) || facts.topic.body.open"},
			}
		})
		t.AddBudget(v1alpha1.Budget{Limit: 2, Window: "1h", Level: v1alpha1.LevelForbidden})
		for name, open := range map[string]bool{"open": true, "late": true, "closed": false} {
			server.SetRecord(name, fmt.Sprintf(`{"open": %t}`, open))
		}
		t.AwaitReason(note("closed", "closed"), v1alpha1.ReasonPreconditionFailed)
		Expect(t.Await(note("typo", "typo"), v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("no such record: typo"))
		Expect(t.Agent.Plugin("request", t.Definition.Name, "--arg", "text=typo", "--dry-run").Stdout).
			To(ContainSubstring("no such record: typo"))
		t.Await(note("open", "open"), v1alpha1.PhaseConfirmed)
		t.Await(note("gone", "gone"), v1alpha1.PhaseConfirmed)
		t.AwaitReason(note("late", "late"), v1alpha1.ReasonBudgetExceeded)
		Expect(server.Effects()).To(HaveLen(2))
	})

	It("has a guide whose manifests admission accepts, but for their slips", func(ctx context.Context) {
		blocks := testenv.FindInDocs("tools.md", "(?s)```yaml\n(apiVersion.*?)```")
		for _, block := range blocks {
			for _, object := range testenv.Objects(block[1]) {
				Expect(env.Admin.Create(ctx, object, client.DryRunAll, client.FieldValidation("Strict"))).To(Succeed())
			}
		}
		apply := func(old, slip string) testenv.Result {
			GinkgoHelper()
			Expect(blocks[0][1]).To(ContainSubstring(old))
			manifests := strings.ReplaceAll(blocks[0][1], old, slip)
			return env.Admin.KubectlWithInput(manifests, "apply", "--dry-run=server", "-f", "-")
		}
		Expect(apply("toolHash: ", "# ").Stderr).To(ContainSubstring("Warning: spec.effect.mcp has no toolHash"))
		Expect(apply("toolHash: ", "toolHash: # ").Fails()).To(ContainSubstring("toolHash: Required value: is blank"))
		Expect(apply("tool: read_text_file", "tool: write_file").Fails()).To(ContainSubstring("the effect's own tool"))
	})
})
