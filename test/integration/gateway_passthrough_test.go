package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/toolserver"
)

const noteSchema = `{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object",
	"properties": {"text": {"type": "string"}, "name": {"type": "string"}, "password": {"type": "string"}}}`

// passthroughAction is a definition that offers a tool of the Provider tools-$TENANT under a name.
func passthroughAction(action, name, tool, impact, level, moreEffect string) string {
	return fmt.Sprintf(`
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: %s-$TENANT}
spec:
  description: As the definition says.
  tool: {name: %s, passthrough: true}
  impact: %s
  arguments: %s
  authority: {level: %s}
  effect: {mcp: {provider: tools-$TENANT, tool: %s}, %s}
`, action, name, impact, fixture.JSON(json.RawMessage(noteSchema)).Raw, level, tool, moreEffect)
}

func toolProvider(name, url string) string {
	return fmt.Sprintf(`
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata: {name: %s}
spec: {mcp: {url: %q}}
`, name, url)
}

var _ = Describe("A passthrough tool", Ordered, ContinueOnFailure, func() {
	var (
		gateway     *localcluster.Gateway
		t           *fixture.Tenant
		server      *toolserver.Server
		meter       *apiMeter
		c, replica  *mcpClient
		token       string
		actions     []string
		sentBefore  int
		madeBefore  int
		allRequests = func() []v1alpha1.ActionRequest {
			var list v1alpha1.ActionRequestList
			Expect(env.Admin.List(context.Background(), &list, t.InNamespace())).To(Succeed())
			return list.Items
		}
	)
	sent := func() int { return len(server.Calls(toolserver.AddNote)) - sentBefore }
	made := func() int { return len(allRequests()) - madeBefore }
	is := func(outcome string, isError bool, texts ...any) OmegaMatcher {
		return And(HaveField("Outcome", outcome), HaveField("IsError", isError),
			HaveField("Texts", HaveExactElements(texts...)))
	}
	added, duplicate := is("confirmed", false, "Added."), is("duplicate", false,
		MatchRegexp(`applied the same \w+ at \d{4}-.* sent nothing.*repeat_request`), "Added.")
	awaitsReview := is("requires_review", true,
		And(ContainSubstring("a person must"), ContainSubstring("wait_for_request")))
	approve := func(request string) {
		GinkgoHelper()
		t.Approve(request)
		t.Await(request, v1alpha1.PhaseConfirmed)
	}

	BeforeAll(func() {
		gateway, t = startGateway(localcluster.GatewayOptions{}), fixture.NewTenant(env)
		meter = startAPIMeter()
		second := startGateway(localcluster.GatewayOptions{
			URL: gateway.URL, Flags: []string{"--kubeconfig=" + meter.kubeconfig},
		})
		// Each spec counts the calls itself, and the reads repeat.
		t.EffectsMayRepeat = true
		server = t.StartTools(toolserver.Options{Stateless: true, JSON: true})
		t.CreateYAML(toolProvider("tools-$TENANT", server.URL) +
			passthroughAction("add", "add_note", toolserver.AddNote, "Write", "Autonomous", "") +
			passthroughAction("reviewed", "add_reviewed", toolserver.AddNote, "Write", "Review", "repeatWindow: 0s") +
			passthroughAction("brief", "add_brief", toolserver.AddNote, "Write", "Autonomous", "repeatWindow: 1s") +
			passthroughAction("get", "get_record", toolserver.GetRecord, "Read", "Autonomous", "") +
			passthroughAction("private", "get_private", toolserver.GetRecord, "Read", "Review", "") +
			passthroughAction("rival", "get_record", toolserver.FindNote, "Read", "Autonomous", ""))
		for _, action := range []string{"add", "reviewed", "brief", "get", "private"} {
			actions = append(actions, t.Unique(action))
		}
		token = enrolled(gateway, t, "one", actions...)
		c = gatewayConnect(gateway.Endpoint(t.Name), token, len(actions))
		replica = gatewayConnect(second.Endpoint(t.Name), token, len(actions))
	})
	BeforeEach(func() { sentBefore, madeBefore = len(server.Calls(toolserver.AddNote)), len(allRequests()) })

	It("is listed as its server offered it", func() {
		tools := c.tools()
		Expect(tools).To(HaveKey("repeat_request"))
		Expect(tools["add_note"]).
			To(And(HaveField("Description", "As the definition says."), HaveField("OutputSchema", BeNil())))
		Expect(json.Marshal(tools["add_note"].InputSchema)).To(MatchJSON(noteSchema))
		Expect(c.pass("add_note", `{"text": 5}`)).To(is("denied", true, ContainSubstring("text")))
		Expect(c.pass("add_note", `{"text": "a", "text": "b"}`)).To(is("", true, ContainSubstring("duplicate field")))
		Expect(made()).To(BeZero())
	})

	It("applies a call once, and again only through repeat_request", func() {
		first := c.pass("add_note", `{"text": "once", "name": "n"}`)
		Expect(first).To(added)
		Expect(replica.pass("add_note", `{"name": "n", "text": "once"}`)).
			To(And(duplicate, HaveField("Request", first.Request)))
		Expect([]int{made(), sent()}).To(Equal([]int{1, 1}))

		second := c.pass("repeat_request", `{"request": %q}`, first.Request)
		Expect(second).To(added)
		latest := And(duplicate, HaveField("Request", second.Request))
		Expect(replica.pass("repeat_request", `{"request": %q}`, first.Request)).To(latest)
		Expect(c.pass("add_note", `{"text": "once", "name": "n"}`)).To(latest)
		Expect([]int{made(), sent()}).To(Equal([]int{2, 2}))

		By("telling another agent of the twin, and not what it returned")
		two := gatewayConnect(gateway.Endpoint(t.Name), enrolled(gateway, t, "two", actions...), len(actions))
		twin := two.pass("add_note", `{"text": "once", "name": "n"}`)
		Expect(twin).To(is("duplicate", false, ContainSubstring(second.Request)))
		Expect(two.pass("repeat_request", `{"request": %q}`, second.Request)).
			To(is("", true, ContainSubstring("no such request")))
		Expect(two.pass("repeat_request", `{"request": %q}`, twin.Request)).To(added)
		Expect(sent()).To(Equal(3))
	})

	It("passes on what a person suggests, and speaks of no key", func() {
		first := c.pass("add_reviewed", `{"text": "rude"}`)
		t.Founder.Plugin("decline", first.Request, "--suggest", "--arg", "text=polite").Succeeds()
		Expect(c.pass("add_reviewed", `{"text": "rude"}`)).To(is("denied", true, And(
			ContainSubstring(`Suggestion: {"text":"polite"}`), ContainSubstring("request it again with exactly"),
			Not(ContainSubstring("new key")))))
		second := c.pass("add_reviewed", `{"text": "polite"}`)
		Expect(t.Review(second.Request).Spec.Suggested).To(HaveField("Exact", true))
		Expect(sent()).To(BeZero())
	})

	It("makes one request of calls that race, and gives the result to the call after the approval", func() {
		answers := make([]toolAnswer, 6)
		var calls sync.WaitGroup
		for i := range answers {
			calls.Go(func() {
				defer GinkgoRecover()
				answers[i] = []*mcpClient{c, replica}[i%2].pass("add_reviewed", `{"text": "race"}`)
			})
		}
		calls.Wait()
		name := answers[0].Request
		Expect(answers).To(HaveEach(And(awaitsReview, HaveField("Request", name))))
		Expect(c.pass("repeat_request", `{"request": %q}`, name)).
			To(is("", true, ContainSubstring("only an applied one")))

		// This action has no repeat window to fall back on.
		approve(name)
		Expect(replica.pass("add_reviewed", `{"text": "race"}`)).
			To(is("confirmed", false, "Added.", ContainSubstring("This one sent nothing")))
		Expect([]int{made(), sent()}).To(Equal([]int{1, 1}))

		By("making a new request after that, and after a denial once the agent has heard of it")
		next := c.pass("add_reviewed", `{"text": "race"}`)
		Expect(next).To(And(awaitsReview, HaveField("Request", Not(Equal(name)))))
		Expect(fixture.Decide(t.Founder, t.Review(next.Request), v1alpha1.VerdictDecline, "Not now.")).To(Succeed())
		t.Await(next.Request, v1alpha1.PhaseDenied)
		Expect(replica.pass("add_reviewed", `{"text": "race"}`)).To(And(HaveField("Request", next.Request),
			is("denied", true, And(ContainSubstring("Not now."), ContainSubstring("made no request")))))
		last := c.pass("add_reviewed", `{"text": "race"}`)
		Expect(last).To(awaitsReview)
		Expect(made()).To(Equal(3))

		By("giving the content to wait_for_request too")
		approve(last.Request)
		Expect(c.pass("wait_for_request", `{"request": %q}`, last.Request).Texts).
			To(HaveExactElements(ContainSubstring(`"outcome":"confirmed"`), "Added."))
	})

	It("makes a new request once the window has ended, even if the first was deleted", func() {
		first := c.pass("add_brief", `{"text": "brief"}`)
		Expect(first).To(added)
		Eventually(c.pass).WithArguments("add_brief", `{"text": "brief"}`).Should(added)
		Expect(sent()).To(Equal(2))

		server.SetRecord("deleted", `{"n":1}`)
		read := c.pass("get_record", `{"name": "deleted"}`)
		t.DeleteRequest(read.Request)
		server.SetRecord("deleted", `{"n":2}`)
		Expect(c.pass("get_record", `{"name": "deleted"}`)).To(is("confirmed", false, `{"n":2}`))
	})

	It("doesn't apply a call again because its request was deleted", func() {
		t.DeleteRequest(c.pass("add_note", `{"text": "deleted"}`).Request)
		twin := replica.pass("add_note", `{"text": "deleted"}`)
		Expect(twin).To(is("duplicate", false, ContainSubstring("sent nothing")))
		Expect(sent()).To(Equal(1))
		Expect(c.pass("repeat_request", `{"request": %q}`, twin.Request)).To(added)
	})

	It("reads afresh each time, but keeps a reviewed read for the call that comes back", func() {
		for n := range 4 {
			record := fmt.Sprintf(`{"n":%d}`, n)
			server.SetRecord("r", record)
			Expect([]*mcpClient{c, replica}[n%2].pass("get_record", `{"name": "r"}`)).
				To(And(is("confirmed", false, record), HaveField("Structured", HaveKeyWithValue("n", float64(n)))))
		}
		labelled := 0
		newest := c.pass("get_record", `{"name": "r"}`).Request
		call := fixture.Get[v1alpha1.ActionRequest](t, newest).Labels
		for _, request := range allRequests() {
			if request.Labels[v1alpha1.LabelCall] == call[v1alpha1.LabelCall] {
				labelled++
			}
		}
		Expect(labelled).To(Equal(1), "a repeat lists only the requests that it may need")

		By("not going through the earlier reads when the newest has been deleted")
		t.DeleteRequest(newest)
		meter.take()
		Expect(replica.pass("get_record", `{"name": "r"}`)).To(is("confirmed", false, `{"n":3}`))
		isOther := func(call string) bool { return call != "POST actionrequests" }
		Expect(slices.DeleteFunc(meter.take(), isOther)).To(HaveLen(2))

		approve(c.pass("get_private", `{"name": "r"}`).Request)
		Expect(c.pass("get_private", `{"name": "r"}`)).
			To(is("confirmed", false, `{"n":3}`, ContainSubstring("a new read")))
		Expect(c.pass("get_private", `{"name": "r"}`)).To(awaitsReview)
	})

	It("tells calls apart by a secret, of which no name or label is a digest", func() {
		withA := c.pass("add_note", `{"text": "s", "password": "aaaa-1111"}`)
		withB := c.pass("add_note", `{"text": "s", "password": "bbbb-2222"}`)
		Expect([]toolAnswer{withA, withB}).To(HaveEach(added))
		stored := fixture.Get[v1alpha1.ActionRequest](t, withA.Request)
		Expect(fixture.Get[v1alpha1.ActionRequest](t, withB.Request).Labels).To(Equal(stored.Labels))
		Expect(withA.Request).To(HaveSuffix(stored.Labels[v1alpha1.LabelCall]))
		Expect(c.pass("add_note", `{"text": "s", "password": "aaaa-1111"}`)).
			To(And(duplicate, HaveField("Request", withA.Request)))

		const repeat = `{"request": %q, "arguments": {"text": "s", "password": %q}}`
		Expect(c.pass("repeat_request", `{"request": %q}`, withA.Request)).
			To(is("", true, ContainSubstring("holds a secret")))
		Expect(c.pass("repeat_request", repeat, withA.Request, "bbbb-2222")).
			To(is("", true, ContainSubstring("other arguments")))
		Expect(c.pass("repeat_request", repeat, withA.Request, "aaaa-1111")).To(added)
		Expect(c.pass("repeat_request", repeat, withA.Request, "aaaa-1111")).To(duplicate)
		Expect(sent()).To(Equal(3))
	})

	It("gives a name that two actions share to neither", func(ctx context.Context) {
		both := gatewayConnect(gateway.Endpoint(t.Name),
			enrolled(gateway, t, "both", t.Unique("get"), t.Unique("rival")), 2)
		Expect(both.tools()).To(And(HaveKey(t.Unique("get")), HaveKey(t.Unique("rival")), Not(HaveKey("get_record"))))
		Expect(both.CallTool(ctx, &sdk.CallToolParams{Name: "get_record"})).Error().
			To(MatchError(ContainSubstring("share the tool name")))
		Expect(both.pass(t.Unique("rival"), `{}`)).To(is("confirmed", false, "Looked."))

		By("saying so when a name has passed to another action")
		t.CreateYAML(passthroughAction("old", "moving", toolserver.GetRecord, "Read", "Autonomous", ""))
		mover := gatewayConnect(gateway.Endpoint(t.Name),
			enrolled(gateway, t, "mover", t.Unique("old"), t.Unique("new")), 1)
		Expect(env.Admin.Delete(ctx, fixture.Get[v1alpha1.ActionDefinition](t, t.Unique("old")))).To(Succeed())
		t.CreateYAML(passthroughAction("new", "moving", toolserver.FindNote, "Read", "Autonomous", ""))
		Eventually(func() error {
			_, err := mover.CallTool(ctx, &sdk.CallToolParams{Name: t.Unique("new")})
			return err
		}).Should(Succeed())
		Expect(mover.CallTool(ctx, &sdk.CallToolParams{Name: "moving"})).Error().
			To(MatchError(ContainSubstring("is now " + t.Unique("new"))))
		Expect(mover.pass("moving", `{}`)).To(is("confirmed", false, "Looked."))
	})

	It("works on stdio, and gives another kind of effect's receipt as JSON", func() {
		mail := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), func(t *fixture.Tenant) {
			fixture.NoChanges(t)
			t.Definition.Spec.Tool = &v1alpha1.Tool{Name: "send_quote", Passthrough: true}
			t.Definition.Spec.Targets[0].Name = fixture.Quote
		})
		stdio := mcpConnect(mail, agentLimitedTo(mail, mail.Definition.Name))
		answer := stdio.pass("send_quote", `{"message": "Hi"}`)
		receipt := MatchJSON(fmt.Sprintf(`{"id": %q}`, mail.Outbox.Effects()[0].ID))
		Expect(answer).To(is("confirmed", false, receipt))
		Expect(stdio.pass("send_quote", `{"message": "Hi"}`)).
			To(is("duplicate", false, ContainSubstring("sent nothing"), receipt))
		Expect(mail.Outbox.Sends()).To(HaveLen(1))
	})

	// This is last, since an unknown outcome puts the agent's later calls under review.
	It("is an error, with the tool's text, where the call failed or may have", func() {
		missing := c.pass("get_record", `{"name": "missing"}`)
		Expect(missing).To(is("failed", true, ContainSubstring("no such record: missing")))
		server.Script(toolserver.IsError("The disk is full."))
		for range 2 {
			Expect(c.pass("add_note", `{"text": "unknown"}`)).To(is("unknown_effect", true,
				And(ContainSubstring("The disk is full."), ContainSubstring("may or may not"))))
		}
		Expect([]int{made(), sent()}).To(Equal([]int{2, 1}))
	})
})
