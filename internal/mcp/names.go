package mcp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"actiongate.dev/actiongate/internal/client/requester"
)

// Strict clients drop every tool if one name doesn't match ^[a-zA-Z0-9_-]{1,64}$.
const (
	maxToolName    = 64
	nameHashLength = 16
)

// toolName is the action's name with underscores for dots. One that is too long, or is a built-in tool's, ends in a
// hash. No two actions share a tool: an action's name has no underscore, and never two dots in a row.
func toolName(action string) string {
	name := strings.ReplaceAll(action, ".", "_")
	taken := name != action && (name == waitTool.Name || name == cancelTool.Name)
	if len(name) <= maxToolName && !taken {
		return name
	}
	hash := sha256.Sum256([]byte(action))
	return fmt.Sprintf("%.*s__%x", maxToolName-nameHashLength-len("__"), name, hash[:nameHashLength/2])
}

// addAction lists an action's tool under its tool name.
func (s *server) addAction(action string, tool *sdk.Tool) {
	tool.Name = toolName(action)
	if tool.Name != action {
		tool.Title = action
	}
	s.mcp.AddTool(tool, handler(func(ctx context.Context, call *sdk.CallToolRequest) (requester.Report, error) {
		call.Params.Name = action
		return s.submit(ctx, call)
	}))
}

// acceptActionNames lets a caller name a tool as its action, which is the name that reports and other clients use.
func acceptActionNames(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil {
			call.Params.Name = toolName(call.Params.Name)
		}
		return next(ctx, method, request)
	}
}
