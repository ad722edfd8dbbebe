package effect

import (
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// ToolHash pins what a server says of a tool. Definitions store it, so what it covers can't change.
func ToolHash(name, description string, inputSchema any) (v1alpha1.Hash, error) {
	raw, err := json.Marshal(struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		InputSchema any    `json:"inputSchema"`
	}{name, description, inputSchema})
	if err != nil {
		return "", err
	}
	// Not binding.Canonical, which refuses the bounds of 64-bit integers that many schemas have.
	canonical := jsontext.Value(raw)
	err = canonical.Canonicalize()
	return binding.HashBytes(canonical), err
}

// PinnedCall is the effect that passes a request's arguments to a tool. With errorsApplyNothing, the tool's error is
// proof that it changed nothing.
func PinnedCall(provider, tool string, hash v1alpha1.Hash, errorsApplyNothing bool) v1alpha1.Effect {
	call := &v1alpha1.MCPEffect{Provider: provider, ToolCall: v1alpha1.ToolCall{Tool: tool, ToolHash: hash}}
	if errorsApplyNothing {
		call.RejectedWhen = "response.isError"
	}
	return v1alpha1.Effect{MCP: call}
}

// PinsTool reports whether an action's effect is a call to a tool that is pinned by its hash.
func PinsTool(spec v1alpha1.ActionDefinitionSpec) bool {
	return spec.Effect.MCP != nil && spec.Effect.MCP.ToolHash != ""
}

// ToolContent is the status.result of a call to a tool, unless the definition has a result of its own.
type ToolContent struct {
	Content           []json.RawMessage `json:"content"`
	StructuredContent json.RawMessage   `json:"structuredContent,omitempty"`
}

// ReturnsToolContent reports whether an action's result is a ToolContent.
func ReturnsToolContent(spec v1alpha1.ActionDefinitionSpec) bool {
	return spec.Effect.MCP != nil && spec.Effect.MCP.Result == nil
}
