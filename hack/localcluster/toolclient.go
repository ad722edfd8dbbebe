package localcluster

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/client-go/transport"
)

// ToolClient is the MCP SDK's client, on connections of its own.
type ToolClient struct{ *mcp.ClientSession }

// ToolAnswer is what a tool call gave. Request and Outcome are empty unless the gate answered.
type ToolAnswer struct {
	Text             string
	IsError          bool
	Request, Outcome string
}

// ConnectTools connects to a gateway's endpoint with a token, or to any other MCP server with none.
func ConnectTools(ctx context.Context, endpoint, token string) (*ToolClient, error) {
	var web http.RoundTripper = &http.Transport{}
	if token != "" {
		web = transport.NewBearerAuthRoundTripper(token, web)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "local-agent", Version: "1"}, nil).
		Connect(ctx, &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &http.Client{Transport: web}}, nil)
	if err != nil {
		return nil, fmt.Errorf("connecting to %s: %w", endpoint, err)
	}
	return &ToolClient{session}, nil
}

// Call calls a tool with a JSON object.
func (c *ToolClient) Call(ctx context.Context, tool, arguments string) (ToolAnswer, error) {
	result, err := c.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return ToolAnswer{}, fmt.Errorf("calling %s: %w", tool, err)
	}
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	answer := ToolAnswer{Text: strings.Join(texts, "\n"), IsError: result.IsError}
	if meta, ok := result.Meta["actiongate.dev/request"].(map[string]any); ok {
		answer.Request, _ = meta["request"].(string)
		answer.Outcome, _ = meta["outcome"].(string)
	}
	return answer, nil
}
