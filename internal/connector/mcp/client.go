package mcp

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	web "actiongate.dev/actiongate/internal/connector/http"
)

// These two bound a listing, since a server's cursors may never end.
const (
	maxPages        = 100
	maxListingBytes = 8 << 20
)

var errLongListing = fmt.Errorf("its list of tools is past the limit of %d MiB", maxListingBytes>>20)

// newClient offers the server no capability, and doesn't repeat a call that wants input.
func newClient() *sdk.Client {
	return sdk.NewClient(&sdk.Implementation{Name: "actiongate", Version: "1"}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{}, MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: true},
	})
}

// newTransport turns off everything that would send unasked: reconnects, the standalone stream and redirects.
func newTransport(url string, through http.RoundTripper) sdk.Transport {
	return &sdk.StreamableClientTransport{
		Endpoint: url, MaxRetries: -1, DisableStandaloneSSE: true,
		HTTPClient: &http.Client{Transport: through, CheckRedirect: web.NoRedirects},
	}
}

func eachPage(ctx context.Context, session *sdk.ClientSession, visit func([]*sdk.Tool) error) error {
	cursor := ""
	for range maxPages {
		page, err := session.ListTools(ctx, &sdk.ListToolsParams{Cursor: cursor})
		if err != nil {
			return err
		}
		if err := visit(page.Tools); err != nil || page.NextCursor == "" {
			return err
		}
		cursor = page.NextCursor
	}
	return fmt.Errorf("its list of tools is past the limit of %d pages", maxPages)
}

// ListedTool is a tool as its server lists it.
type ListedTool struct {
	*sdk.Tool
	// Dropped is true if the SDK finds the tool's x-mcp-header wrong, so that the operator would never see the tool.
	Dropped bool
}

// List returns the tools that the operator would be offered, from outside a cluster. It calls none.
func List(ctx context.Context, transport sdk.Transport) (tools []ListedTool, err error) {
	client := newClient()
	// This sees a page before the SDK drops any tool from it.
	var sent []*sdk.Tool
	client.AddSendingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, request)
			if page, isPage := result.(*sdk.ListToolsResult); isPage && err == nil {
				sent = page.Tools
			}
			return result, err
		}
	})
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if offered := session.InitializeResult().Capabilities; offered != nil && offered.Tools == nil {
		return nil, nil
	}
	err = eachPage(ctx, session, func(kept []*sdk.Tool) error {
		if len(tools)+len(sent) > maxListedTools {
			return fmt.Errorf("it has more tools than the limit of %d", maxListedTools)
		}
		for _, tool := range sent {
			if tool != nil {
				tools = append(tools, ListedTool{Tool: tool, Dropped: !slices.Contains(kept, tool)})
			}
		}
		sent = nil
		return nil
	})
	return tools, err
}

const maxListedTools = 1000

// ListAt is List for a Streamable HTTP endpoint, of which it reads no more than the operator would.
func ListAt(ctx context.Context, url string, through http.RoundTripper) ([]ListedTool, error) {
	bounded := &boundedTransport{base: through, size: allowance{limit: maxListingBytes}}
	tools, err := List(ctx, newTransport(url, bounded))
	if bounded.size.exceeded() {
		return nil, errLongListing
	}
	return tools, err
}

type boundedTransport struct {
	base http.RoundTripper
	size allowance
}

func (t *boundedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.base.RoundTrip(request)
	if err == nil {
		response.Body = boundedBody{response.Body, &t.size}
	}
	return response, err
}
