package effect

import (
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// toolRecord is what a tool that changes nothing returns.
type toolRecord struct{ *v1alpha1.MCPSource }

func (mcpKind) record(source v1alpha1.Source) *Record {
	tool := source.MCP
	if tool == nil {
		return nil
	}
	return &Record{Call{Protocol: MCP, Provider: tool.Provider}, tool.Kind, tool.PollInterval, toolRecord{tool}}
}

func (t toolRecord) validate(l Linter, path *field.Path, variables []string) {
	validateToolCall(l, path, t.ToolCall, variables)
	l.Condition(path.Child("missingWhen"), t.MissingWhen, With(variables, expr.Response))
}

func (t toolRecord) query(r renderer, provider *v1alpha1.Provider) (Query, error) {
	call, err := r.toolCall(provider, t.ToolCall, noArguments)
	if err != nil {
		return Query{}, err
	}
	// The headers can choose the account that a URL means.
	place := binding.HashOf("tool record", call.URL, fmt.Sprint(call.Headers), call.Tool, string(call.Arguments.Raw))
	return Query{MCP: call, Place: place}, nil
}

// found ends the request on a tool's error. Waiting would keep an agent with a wrong name from learning so, and taking
// the record for missing would let any failure of the tool skip an optional one.
func (t toolRecord) found(scope expr.Scope, provider string, reply *Reply) (*Found, error) {
	said := readToolReply(reply)
	switch {
	case said.refusesCall():
		return nil, t.failed(provider, said.failure.Message)
	case said.response == nil:
		return nil, fmt.Errorf("tool %s of Provider %s %s", t.Tool, provider, said.problem())
	}
	if t.MissingWhen != "" {
		missing, err := scope.With(expr.Response, said.response).Condition(t.MissingWhen)
		if err != nil {
			return nil, deny.Failed("missingWhen", err)
		}
		if missing && said.isError && (replyScopes{plain: scope}).holdsFor(t.MissingWhen, wordlessError) {
			return nil, t.failed(provider, "(missingWhen must test what an error says) "+said.text)
		}
		if missing {
			return nil, nil
		}
	}
	if said.isError {
		return nil, t.failed(provider, said.text)
	}
	body, isStructured := said.response["structuredContent"]
	if !isStructured {
		body = said.text
		// Many tools answer with JSON in their text.
		if start := strings.TrimSpace(said.text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
			if parsed, err := decodeExactly([]byte(start)); err == nil {
				body = parsed
			}
		}
	}
	return &Found{map[string]any{"body": body, "text": said.text}, said.response}, nil
}

func (t toolRecord) failed(provider, text string) error {
	return status.Fail(v1alpha1.ReasonProviderRejected,
		fmt.Sprintf("A target or fact could not be read: tool %s of Provider %s reported an error%s.",
			t.Tool, provider, quoteTool(text)))
}

func (toolRecord) replyWith(body []byte) *Reply {
	result, text := map[string]any{}, string(body)
	if json.Unmarshal(body, &text) != nil {
		result["structuredContent"] = json.RawMessage(body)
	}
	result["content"] = []any{map[string]any{"type": "text", "text": text}}
	message, _ := json.Marshal(map[string]any{"result": result}) // The body is JSON.
	return &Reply{Status: 200, Body: message}
}

func (toolRecord) shapes() (map[string]*expr.Shape, *expr.Shape) {
	return map[string]*expr.Shape{"body": expr.AnyJSON, "text": textShape}, toolResponseShape
}

// TargetVersion works out the version of a target as it was read, which the scope has as `target`.
//
// Requesters see a version, and may have no right to read the record. So where it is all that a tool returned, such as
// a short file, it is a digest. The size beside it tells an approver something of how the record changed.
func TargetVersion(scope expr.Scope, role v1alpha1.TargetRole, value map[string]any) (string, error) {
	if role.MCP == nil || role.Version == "" {
		return VersionOf(scope, role.Version, value)
	}
	result, err := scope.Eval(role.Version)
	if err != nil {
		return "", err
	}
	text, _ := value["text"].(string)
	version, err := expr.Text(result)
	body, _ := expr.Text(value["body"])
	if err != nil || version != text && version != body {
		return VersionOf(scope, role.Version, value)
	}
	lines := 0
	for range strings.Lines(text) {
		lines++
	}
	digest := binding.Short(binding.HashOf("version", version), 32)
	return fmt.Sprintf("%s (%s, %s)", digest, countOf(len(text), "byte"), countOf(lines, "line")), nil
}

func countOf(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
