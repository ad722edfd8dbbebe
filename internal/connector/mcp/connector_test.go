package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/utils/clock"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/test/toolserver"
)

const credential = "credential-Zq7Zq7"

// rig is a scripted server, and a connector for it.
type rig struct {
	Gomega
	*toolserver.Server
	t         *testing.T
	connector Connector
	provider  *v1alpha1.Provider
	impact    v1alpha1.Impact
}

func newRig(t *testing.T, options toolserver.Options) *rig {
	server := toolserver.Start(options)
	t.Cleanup(server.Close)
	credentials := func(context.Context, string) (map[string][]byte, error) {
		return map[string][]byte{"token": []byte(credential)}, nil
	}
	provider := &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{MCP: &v1alpha1.MCPProvider{
		URL: server.URL, Headers: map[string]string{"X-Team": "a"},
		Auth: &v1alpha1.HTTPAuth{Bearer: &v1alpha1.SecretKey{SecretName: "s", Key: "token"}},
	}}}
	provider.Name = "p"
	limiter := throttle.NewProviderLimiter(nil, clock.RealClock{})
	return &rig{NewWithT(t), server, t, Connector{credentials, limiter}, provider, v1alpha1.ImpactWrite}
}

var scope = expr.NewScope(map[string]any{
	expr.Args:   map[string]any{"text": "<é>\u2028", "cents": int64(1)<<53 - 1},
	expr.Target: map[string]any{"name": "a"},
}, nil)

// plan renders a call to add_note, with further fields of effect.mcp.
func (r *rig) plan(fields string) connector.Call {
	input := effect.Input{Definition: &v1alpha1.ActionDefinition{}, Scope: scope, Provider: r.provider}
	input.Definition.Spec.Impact = r.impact
	spec := "mcp: {provider: p, tool: add_note, " + fields + "}"
	r.Expect(yaml.UnmarshalStrict([]byte(spec), &input.Definition.Spec.Effect)).To(Succeed())
	plan, err := input.Plan("the-key", v1alpha1.RenderedEffect{})
	r.Expect(err).NotTo(HaveOccurred())
	return connector.Call{Plan: plan, Provider: r.provider}
}

func (r *rig) prepare(fields string) connector.Sender {
	// As in the registry, the context ends before the attempt begins.
	ctx, cancel := context.WithCancel(r.t.Context())
	defer cancel()
	sender, err := r.connector.Prepare(ctx, r.plan(fields))
	r.Expect(err).NotTo(HaveOccurred())
	return sender
}

func (r *rig) send(fields string, replies ...toolserver.Reply) effect.Answer {
	r.Script(replies...)
	sender := r.prepare(fields)
	defer connector.Close(sender)
	return sender.Send(r.t.Context(), time.Time{})
}

func (r *rig) read(fields string) (*effect.Found, error) {
	var source v1alpha1.Source
	spec := `mcp: {provider: p, tool: get_record, arguments: {name: "${target.name}"}, ` + fields + "}"
	r.Expect(yaml.UnmarshalStrict([]byte(spec), &source)).To(Succeed())
	record := effect.RecordOf(source)
	query, err := record.Query(scope, r.provider, "a")
	r.Expect(err).NotTo(HaveOccurred())
	reply, err := r.connector.Read(r.t.Context(), r.provider, query)
	if err != nil {
		return nil, err
	}
	return record.Found(scope, "p", reply)
}

func TestEveryWayToSpeakGetsTheExactArgumentsOnce(t *testing.T) {
	for _, options := range []toolserver.Options{{}, {JSON: true}, {Stateless: true}, {Stateless: true, JSON: true}} {
		t.Run(fmt.Sprintf("%+v", options), func(t *testing.T) {
			r := newRig(t, options)
			answer := r.send("toolHash: " + r.Hash(toolserver.AddNote))
			r.Expect(answer.Result).To(Equal(v1alpha1.ResultApplied), answer.Message)
			r.Expect(answer.Evidence.Result.Raw).To(MatchJSON(`{"content": [{"type": "text", "text": "Added."}]}`))
			r.Expect(r.Effects()).To(Equal([]string{`{"cents":9007199254740991,"text":"<é>` + "\u2028" + `"}`}))
			header := r.Calls(toolserver.AddNote)[0].Header
			r.Expect(header.Get("Authorization")).To(Equal("Bearer " + credential))
			r.Expect(header.Get("X-Team")).To(Equal("a"))
			r.Expect(header.Get(versionHeader) >= "2026-07-28").To(Equal(options.Stateless))
			r.Eventually(r.OpenSessions).Should(BeZero())
		})
	}
}

func rpcError(code int, message string) string {
	return fmt.Sprintf(`{"code":%d,"message":%q}`, code, message)
}

func TestWhatAReplyProves(t *testing.T) {
	const (
		applied, notApplied = v1alpha1.ResultApplied, v1alpha1.ResultNotApplied
		rejected, unknown   = v1alpha1.ResultRejected, v1alpha1.ResultUnknown
		done                = `{"content":[{"type":"text","text":"done"}]}`
		noSession           = "Bad Request: No valid session ID provided"
	)
	type reply = toolserver.Reply
	sized := func(bytes int) reply {
		return reply{Result: `{"content":[{"type":"text","text":"` + strings.Repeat("x", bytes) + `"}]}`}
	}
	full, elsewhere := toolserver.IsError("disk full, "+credential), http.Header{"Location": {"/mcp"}}
	for name, c := range map[string]struct {
		fields      string
		reply       reply
		write, read v1alpha1.Result
		says        string
		isFault     bool
	}{
		"an error":             {"", full, unknown, rejected, "reported an error: disk full, [REDACTED].", false},
		"never applied":        {`appliedWhen: "true"`, full, unknown, rejected, "disk full", false},
		"rejected by a rule":   {"rejectedWhen: response.isError", full, rejected, rejected, "disk full", false},
		"retried by a rule":    {"notAppliedWhen: response.isError", full, notApplied, notApplied, "disk full", false},
		"the author's message": {"errorMessage: no room", full, unknown, rejected, "error: no room.", false},
		"a rule for successes": {`notAppliedWhen: "!response.isError"`, reply{},
			unknown, notApplied, "answered", false},
		"no rule matches":    {`appliedWhen: "response.text == 'ok'"`, reply{}, unknown, rejected, "none of", false},
		"invalid parameters": {"", reply{Error: rpcError(-32602, "no text")}, rejected, rejected, "no text", false},
		"no such method": {"", reply{Status: 404, Error: rpcError(-32601, "no")},
			rejected, rejected, "-32601", false},
		"invalid output": {"", reply{Error: rpcError(-32602, "Output validation error")},
			unknown, rejected, "", true},
		"an internal error": {"", reply{Error: rpcError(-32603, credential)},
			unknown, rejected, "[REDACTED]", true},
		"an error under 400": {"", reply{Status: 400, Error: rpcError(-32021, "no")},
			unknown, rejected, "-32021", true},
		"a bridge's server died": {"", reply{Error: rpcError(-32603, "Connection closed")},
			unknown, unknown, "Connection closed", true},
		"it says so as a tool": {"rejectedWhen: response.isError", toolserver.IsError("Connection closed"),
			unknown, unknown, "lost its server", true},
		"a restart, under 400": {"", reply{Status: 400, Error: rpcError(-32000, noSession)},
			notApplied, notApplied, "had gone", false},
		"a tool's own 404": {"", reply{Status: 404, Error: rpcError(-32603, "no such page")},
			unknown, rejected, "no such page", true},
		"a lost reply":          {"", reply{Drop: true}, unknown, unknown, "gave no answer", true},
		"an empty reply":        {"", reply{Status: 202}, unknown, unknown, "gave no answer", true},
		"unauthorized":          {"", reply{Status: 401}, notApplied, notApplied, "401", false},
		"forbidden":             {"", reply{Status: 403}, rejected, rejected, "403", false},
		"a bad gateway":         {"", reply{Status: 502}, unknown, unknown, "502", true},
		"a redirect":            {"", reply{Status: 307, Header: elsewhere}, unknown, rejected, "never follows", true},
		"a malformed flag":      {"", reply{Result: `{"isError":"true"}`}, unknown, unknown, "no result", true},
		"a task":                {"", reply{Result: `{"task":{"taskId":"1"}}`}, unknown, unknown, "no result", true},
		"content of a new type": {"", reply{Result: `{"content":[{"type":"smell"}]}`}, applied, applied, "", false},
		"a large result":        {"", sized(200 << 10), applied, applied, "answered.", false},
		"too large a result":    {"", sized(300 << 10), applied, rejected, "limit of 256 KiB", false},
		"too large a reply":     {"", sized(2 << 20), unknown, rejected, "limit of 1 MiB", false},
		"input is required": {"", reply{Result: `{"resultType":"input_required","inputRequests":{}}`},
			unknown, rejected, "answers no sampling or elicitation", false},
		"our refusal comes back": {"", reply{Ask: "sampling/createMessage", Error: rpcError(-32601, "no")},
			unknown, rejected, "asked for sampling", false},
		"it goes on unanswered": {"", reply{Ask: "elicitation/create", Result: done},
			applied, applied, "asked for elicitation", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, toolserver.Options{})
			write := r.send(c.fields, c.reply)
			r.Expect(write.Result).To(Equal(c.write), write.Message)
			r.Expect(write.Message).To(ContainSubstring(c.says))
			r.Expect(write.Result == unknown && !write.Deliberate).To(Equal(c.isFault))
			r.impact = v1alpha1.ImpactRead
			r.Expect(r.send(c.fields, c.reply).Result).To(Equal(c.read))
			r.Expect(r.Calls(toolserver.AddNote)).To(HaveLen(2))
		})
	}
}

func TestAResultKeepsItsNumbersAndLosesItsSecrets(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	answer := r.send("", toolserver.Reply{Result: `{"structuredContent":` +
		`{"small":7,"half":0.5,"id":9007199254740993,"huge":18446744073709551615,"echo":"` + credential + `"}}`})
	r.Expect(string(answer.Evidence.Result.Raw)).To(Equal(`{"content":[],"structuredContent":` +
		`{"echo":"[REDACTED]","half":0.5,"huge":"18446744073709551615","id":"9007199254740993","small":7}}`))
}

func TestASessionThatEndedTookNoCall(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	sender := r.prepare("")
	defer connector.Close(sender)
	r.ForgetSessions()
	r.Expect(sender.Send(t.Context(), time.Time{}).Result).To(Equal(v1alpha1.ResultNotApplied))
	r.Expect(r.Effects()).To(BeEmpty())
}

func TestARouteThatIsGoneTookNoCall(t *testing.T) {
	r := newRig(t, toolserver.Options{Stateless: true})
	r.Expect(r.send("", toolserver.Reply{Ignore: true, Status: 404}).Result).To(Equal(v1alpha1.ResultNotApplied))
}

func TestAFailedRequestBesideTheCallProvesNothingOfIt(t *testing.T) {
	var call exchange
	call.mayHaveLeft.Store(true)
	_, err := call.outcome(connector.ErrNotSent)
	NewWithT(t).Expect(err != nil && !errors.Is(err, connector.ErrNotSent)).To(BeTrue())
}

func TestALaterCallListsTheToolsAndSkipsDiscovery(t *testing.T) {
	listAndCall := []string{"tools/list", "tools/list", "tools/call"} // The list has two pages.
	for options, methods := range map[toolserver.Options][]string{
		{Stateless: true}: listAndCall,
		{}:                append([]string{"initialize", "notifications/initialized"}, listAndCall...),
	} {
		r := newRig(t, options)
		r.send("")
		r.TakeMethods()
		r.Expect(r.send("").Result).To(Equal(v1alpha1.ResultApplied))
		r.Expect(r.TakeMethods()).To(Equal(methods))
	}
}

func TestAVersionThatTheServerNoLongerSpeaksIsForgotten(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	versions.Add(versionKey(r.provider), "2026-07-28")
	r.Expect(r.connector.Prepare(t.Context(), r.plan(""))).Error().To(HaveOccurred())
	r.Expect(r.send("").Result).To(Equal(v1alpha1.ResultApplied))
}

func TestAListingIsBoundedAsAWhole(t *testing.T) {
	r := newRig(t, toolserver.Options{JSON: true})
	for i := range 22 {
		r.SetTool(fmt.Sprint("large", i), strings.Repeat("x", 400<<10), toolserver.Schema)
	}
	r.Expect(r.connector.Prepare(t.Context(), r.plan(""))).Error().To(MatchError(ContainSubstring("limit of 8 MiB")))
}

func TestAnAttemptThatIsNeverSentEndsItsSession(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	before := r.OpenSessions()
	sender := r.prepare("")
	r.Expect(r.OpenSessions()).To(BeNumerically(">", before))
	connector.Close(sender)
	r.Eventually(r.OpenSessions).Should(BeZero())
}

func TestAChangedToolGetsNoCall(t *testing.T) {
	for name, change := range map[string]func(s *toolserver.Server, tool string){
		"description": func(s *toolserver.Server, tool string) { s.SetTool(tool, "Other.", toolserver.Schema) },
		"schema": func(s *toolserver.Server, tool string) {
			s.SetTool(tool, toolserver.Description(tool), `{"type":"object","required":["to"]}`)
		},
		"gone": (*toolserver.Server).RemoveTool,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, toolserver.Options{})
			call := r.plan(fmt.Sprintf(`toolHash: %s, lookup: {tool: find_note, toolHash: %s, appliedWhen: "true"}`,
				r.Hash(toolserver.AddNote), r.Hash(toolserver.FindNote)))
			pin, tools := r.Hash(toolserver.GetRecord), []string{"add_note", "find_note", "get_record"}
			for _, tool := range tools {
				change(r.Server, tool)
			}
			_, prepareErr := r.connector.Prepare(t.Context(), call)
			_, lookupErr := r.connector.LookUp(t.Context(), call)
			_, readErr := r.read("toolHash: " + pin)
			for i, err := range []error{prepareErr, lookupErr, readErr} {
				r.Expect(status.Of(err).Reason).To(Equal(v1alpha1.ReasonToolChanged), tools[i])
				r.Expect(r.Calls(tools[i])).To(BeEmpty())
			}
			r.Eventually(r.OpenSessions).Should(BeZero())
		})
	}
}

func TestAToolWithNoPinMustBeListed(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	r.RemoveTool(toolserver.AddNote)
	r.Expect(r.send("").Result).To(Equal(v1alpha1.ResultRejected))
	r.Expect(r.Calls(toolserver.AddNote)).To(BeEmpty())

	r.RemoveTool(toolserver.FindNote)
	r.RemoveTool(toolserver.GetRecord)
	_, err := r.connector.Prepare(t.Context(), r.plan(""))
	r.Expect(status.Of(err).Reason).To(Equal(v1alpha1.ReasonToolChanged), "a server with no tools may be starting")
}

func TestAWrongURLIsExplained(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	r.provider.Spec.MCP.URL = site.URL
	r.Expect(r.connector.Prepare(t.Context(), r.plan(""))).Error().To(MatchError(ContainSubstring("ends in /mcp")))
	_, err := r.read(`missingWhen: "true"`)
	r.Expect(err).To(MatchError(ContainSubstring("404")), "the record must not count as missing")
}

func TestOnlyMissingWhenMakesARecordMissing(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	r.Expect(r.read(`missingWhen: "response.text.contains('no such record')"`)).To(BeNil())
	for _, fields := range []string{
		"", `missingWhen: "response.text.contains('ENOENT')"`, "missingWhen: response.isError",
	} {
		_, err := r.read(fields)
		r.Expect(status.Of(err).Phase).To(Equal(v1alpha1.PhaseFailed))
		r.Expect(err).To(MatchError(ContainSubstring("no such record: a")))
	}
	r.SetRecord("a", `{"id":9007199254740993}`)
	found, err := r.read(`missingWhen: response.isError`)
	r.Expect(err).NotTo(HaveOccurred())
	r.Expect(found.Fields["body"]).To(Equal(map[string]any{"id": int64(9007199254740993)}))

	r.Close()
	_, err = r.read(`missingWhen: "true"`)
	_, ends := errors.AsType[*status.Stop](err)
	r.Expect(err).To(MatchError(ContainSubstring("Provider p can't be used")))
	r.Expect(ends).To(BeFalse(), "a server that is away makes the request wait")
}

func TestARecordWaitsForAServerThatItsBridgeHasLost(t *testing.T) {
	record := effect.RecordOf(v1alpha1.Source{MCP: &v1alpha1.MCPSource{MissingWhen: "response.text != ''"}})
	body := `{"result":` + toolserver.IsError("Not connected").Result + `}`
	_, err := record.Found(scope, "p", &effect.Reply{Status: http.StatusOK, Body: []byte(body)})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("lost its server")))
	NewWithT(t).Expect(status.Of(err).Phase).To(Equal(v1alpha1.PhasePending))
}

func TestWhatALookupProves(t *testing.T) {
	r := newRig(t, toolserver.Options{})
	lookUp := func(lookup string) v1alpha1.Result {
		answer, _ := r.connector.LookUp(t.Context(), r.plan("lookup: {"+lookup+"}"))
		return answer.Result
	}
	const find = `tool: find_note, arguments: {key: "${operation.key}"}, appliedWhen: response.structuredContent.found`
	r.Expect(lookUp(find)).To(Equal(v1alpha1.ResultUnknown))
	r.Expect(lookUp(find + `, absentWhen: "!response.structuredContent.found"`)).To(Equal(v1alpha1.ResultNotApplied))
	r.send(`arguments: {key: "${operation.key}"}`)
	r.Expect(lookUp(find)).To(Equal(v1alpha1.ResultApplied))

	// This tool's error repeats the name, so a careless rule would find the key in it.
	const get = `tool: get_record, arguments: {name: "${operation.key}"}, appliedWhen: "response.text.contains('key')"`
	r.Expect(lookUp(get)).To(Equal(v1alpha1.ResultUnknown))
	r.Expect(lookUp(get + `, absentWhen: response.isError`)).To(Equal(v1alpha1.ResultUnknown))
	r.Expect(lookUp(get + `, absentWhen: "response.text.contains('no such')"`)).To(Equal(v1alpha1.ResultNotApplied))
}
