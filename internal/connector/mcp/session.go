package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	web "actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// maxPages bounds a listing, since a server's cursors may never end.
	maxPages      = 100
	maxErrorRunes = 400
)

const checkURL = "its url must be the server's Streamable HTTP endpoint, which often ends in /mcp"

// advice explains the usual ways for a handshake to fail.
var advice = map[int]string{
	http.StatusUnauthorized: "check its auth", http.StatusForbidden: "check its auth",
	http.StatusNotFound: checkURL, http.StatusMethodNotAllowed: checkURL,
	http.StatusTemporaryRedirect: "the gate follows no redirect, so check the end of its url for a slash",
}

// session is one conversation with a server. It makes one call at a time.
type session struct {
	client *sdk.ClientSession
	wire   *wire
	// secrets are the credentials that the server is shown.
	secrets []string
}

// open connects with everything turned off that would send unasked: reconnects, the standalone stream, pings, and the
// repeat of a call that wants input. It offers the server no capability.
func open(ctx context.Context, provider *v1alpha1.Provider, credentials connector.Credentials) (*session, error) {
	spec := effect.AsHTTP(provider.Spec.MCP)
	if spec == nil {
		return nil, fmt.Errorf("the Provider %s has no mcp endpoint", provider.Name)
	}
	authenticated, err := web.NewFor(ctx, provider, spec, credentials)
	if err != nil {
		return nil, err
	}
	s := &session{wire: &wire{web: authenticated}, secrets: authenticated.Secrets()}
	s.wire.transport = &sdk.StreamableClientTransport{
		Endpoint: spec.URL, MaxRetries: -1, DisableStandaloneSSE: true,
		HTTPClient: &http.Client{Transport: s.wire, CheckRedirect: web.NoRedirects},
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "actiongate", Version: "1"}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{}, MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: true},
	})
	client.AddSendingMiddleware(s.wire.noteVersion)
	if s.client, err = client.Connect(ctx, s.wire, nil); err != nil {
		if status := int(s.wire.status.Load()); advice[status] != "" {
			return nil, fmt.Errorf("its server answered %d %s; %s", status, http.StatusText(status), advice[status])
		}
		return nil, s.scrubbed("connecting", err)
	}
	return s, nil
}

// Close ends the session in the background, so that no attempt waits for the server to agree.
func (s *session) Close() {
	go func() { _ = s.client.Close() }()
}

// scrubbed is an error that may be stored. The SDK's quote what the server sent.
func (s *session) scrubbed(doing string, err error) error {
	return errors.New(doing + ": " + safetext.Clip(effect.Scrub(cause(err).Error(), s.secrets), maxErrorRunes))
}

// list reads every page, since a later one may list the same name again.
func (s *session) list(ctx context.Context, wanted func(name string) bool) (effect.Tools, error) {
	tools, cursor := effect.Tools{}, ""
	for range maxPages {
		page, err := s.client.ListTools(ctx, &sdk.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, s.scrubbed("listing its tools", err)
		}
		for _, tool := range page.Tools {
			if tool == nil || !wanted(tool.Name) {
				continue
			}
			if err := tools.Add(tool.Name, tool.Description, tool.InputSchema); err != nil {
				return nil, s.scrubbed("hashing a tool", err)
			}
		}
		cursor = page.NextCursor
		if cursor == "" {
			return tools, nil
		}
	}
	return nil, fmt.Errorf("its list of tools is past the limit of %d pages", maxPages)
}

// call makes one tools/call. An error proves that nothing left only if it is connector.ErrNotSent.
func (s *session) call(ctx context.Context, call *v1alpha1.RenderedToolCall, leaveBy time.Time) (*effect.Reply, error) {
	current := &exchange{leaveBy: leaveBy}
	s.wire.current.Store(current)
	params := &sdk.CallToolParams{Name: call.Tool, Arguments: json.RawMessage(call.Arguments.Raw)}
	// The SDK's result has been through float64, and lacks whatever the SDK doesn't know. The wire has the server's.
	_, err := s.client.CallTool(ctx, params)
	return current.outcome(cause(err))
}
