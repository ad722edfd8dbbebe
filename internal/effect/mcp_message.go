package effect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
)

var toolResponseShape = expr.Object(map[string]*expr.Shape{
	"isError": {Type: expr.TypeBoolean}, "text": textShape,
	"content": expr.AnyJSON, "structuredContent": expr.AnyJSON,
})

// maxToolTextRunes leaves room in a status's message for what follows a tool's words.
const maxToolTextRunes = 600

// refusedCalls are the JSON-RPC errors of a call that never reached a tool: no such method, and invalid parameters.
var refusedCalls = []int{-32601, -32602}

// aboutOutput matches "invalid parameters" from the servers that also say so of a tool's result, after it has run.
var aboutOutput = regexp.MustCompile(`(?i)output (validation|schema)|structured ?content`)

// serverLost matches the SDKs' words for a server that has gone, which a bridge passes on as an error of either kind.
var serverLost = regexp.MustCompile(
	`(?i)^(MCP error -?\d+: )?(connection closed|not connected|request timed out|server is closing)$`)

// sessionLost matches what the official servers say of a session from before they restarted.
var sessionLost = regexp.MustCompile(
	`(?i)"(Bad Request: (No valid session ID provided|Server not initialized)|Session not found)"`)

// wordlessError is a response to try a rule on. One that holds for it would take any failure for proof.
var wordlessError = map[string]any{"isError": true, "content": []any{}, "text": ""}

// toolReply is what a server said to a call. It has a response, a failure, or neither.
type toolReply struct {
	*Reply
	// response is the variable of that name. It is set only for a tool's finished result.
	response map[string]any
	isError  bool
	text     string
	failure  *rpcError
	// asked names what the server wanted of the gate, which gives nothing.
	asked string
	// lost is true where a bridge says that its server has gone, maybe in the middle of the call.
	lost bool
}

type rpcError struct {
	Code    int
	Message string
}

// readToolReply reads a Reply whose body is a JSON-RPC response, or an error page.
func readToolReply(reply *Reply) toolReply {
	said := toolReply{Reply: reply, asked: reply.Asked}
	var message struct {
		ID     any
		Result json.RawMessage
		Error  *rpcError
	}
	if reply.Incomplete || json.Unmarshal(reply.Body, &message) != nil {
		return said
	}
	succeeded := reply.Status/100 == 2
	// An error page with no ID comes from the transport, and only its status says anything.
	if message.Error != nil && (succeeded || message.ID != nil) {
		said.failure, said.lost = message.Error, serverLost.MatchString(message.Error.Message)
		return said
	}
	decoded, _ := decodeExactly(message.Result)
	if result, isObject := decoded.(map[string]any); isObject && succeeded {
		said.readResult(result)
	}
	return said
}

func (r *toolReply) readResult(result map[string]any) {
	if result["resultType"] == "input_required" || result["inputRequests"] != nil {
		r.asked = "input"
		return
	}
	isError, isBool := result["isError"].(bool)
	content, isList := result["content"].([]any)
	wellFormed := (isBool || result["isError"] == nil) && (isList || result["content"] == nil)
	finished := result["task"] == nil && (result["resultType"] == nil || result["resultType"] == "complete")
	if !wellFormed || !finished {
		return
	}
	var texts []string
	for _, item := range content {
		block, _ := item.(map[string]any)
		if text, isText := block["text"].(string); isText && block["type"] == "text" {
			texts = append(texts, text)
		}
	}
	r.isError, r.text = isError, strings.Join(texts, "\n")
	r.lost = isError && serverLost.MatchString(r.text)
	if r.lost {
		return // The tool didn't say this, so no rule may read it.
	}
	r.response = map[string]any{"isError": isError, "content": append([]any{}, content...), "text": r.text}
	if structured := result["structuredContent"]; structured != nil {
		r.response["structuredContent"] = structured
	}
}

// refusesCall reports whether it is certain that no tool ran. A tool that asked for something has run, and may pass
// on the gate's own refusal as its error.
func (r toolReply) refusesCall() bool {
	return r.failure != nil && slices.Contains(refusedCalls, r.failure.Code) && r.Status < 500 &&
		r.asked == "" && !aboutOutput.MatchString(r.failure.Message)
}

// missedServer reports whether a call found no session or no route where its tool had just been listed.
// A 404 with another error for this very call may be the tool's own.
func (r toolReply) missedServer() bool {
	return r.Status == 404 && r.failure == nil || (r.Status == 400 || r.Status == 404) && sessionLost.Match(r.Body)
}

// problem says what came in place of a result. It may hold a secret, and has any length.
func (r toolReply) problem() string {
	switch {
	case r.failure != nil:
		return fmt.Sprintf("answered with the error %d%s: %s", r.failure.Code, r.askedNote(), r.failure.Message)
	case r.lost:
		return "lost its server: " + r.text
	case r.Status/100 != 2:
		return fmt.Sprintf("answered %d%s", r.Status, hint(Part{}, r.Status))
	case r.Incomplete:
		return "sent a reply that is past the limit of 1 MiB"
	default:
		return "gave no result" + r.askedNote()
	}
}

func (r toolReply) askedNote() string {
	if r.asked == "" {
		return ""
	}
	return fmt.Sprintf(" (it asked for %s, and the gate answers no sampling or elicitation)", r.asked)
}

// quoteTool ends a sentence with a tool's words, which must have been scrubbed.
func quoteTool(text string) string {
	text = strings.TrimSuffix(strings.TrimSpace(text), ".")
	if text == "" {
		return ""
	}
	return ": " + safetext.Clip(text, maxToolTextRunes)
}

// ScrubToolError removes credentials from a reply that is no record, since messages quote it.
func ScrubToolError(reply *Reply, credentials []string) {
	if said := readToolReply(reply); said.response != nil && !said.isError {
		return
	}
	// What is not JSON is never quoted.
	if message, err := decodeExactly(reply.Body); err == nil {
		reply.Body, _ = json.Marshal(NewScrubber(credentials).tree(message)) // It was decoded from JSON.
	}
}

// decodeExactly decodes JSON for expressions. A number that neither an int64 nor a float64 can stand for becomes text.
func decodeExactly(raw []byte) (value any, err error) {
	if !json.Valid(raw) {
		return nil, errors.New("it is not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	return expr.MapLeaves(value, nil, func(_ expr.Path, leaf any) any {
		number, isNumber := leaf.(json.Number)
		if !isNumber {
			return leaf
		}
		if whole, err := number.Int64(); err == nil {
			return whole
		}
		if double, err := number.Float64(); err == nil && strings.ContainsAny(number.String(), ".eE") {
			return double
		}
		return number.String()
	}), nil
}
