package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	web "actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/safetext"
)

const maxErrorRunes = 400

const checkURL = "its url must be the server's Streamable HTTP endpoint, which often ends in /mcp"

// advice explains the usual ways for a handshake to fail.
var advice = map[int]string{
	http.StatusUnauthorized: "check its auth", http.StatusForbidden: "check its auth",
	http.StatusNotFound: checkURL, http.StatusMethodNotAllowed: checkURL,
	http.StatusTemporaryRedirect: "the gate follows no redirect, so check the end of its url for a slash",
}

// versions holds the protocol version that each Provider's server spoke when it last listed its tools, by UID and URL.
// It saves a call the round trip of asking. A wrong one fails the listing, which forgets it.
var versions = lru.New(1024)

func versionKey(provider *v1alpha1.Provider) string {
	return string(provider.UID) + effect.Endpoint(provider)
}

// skipDiscovery answers server/discover from memory. For an older version the SDK then begins with its handshake.
func skipDiscovery(version string) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if method == "server/discover" {
				return &sdk.DiscoverResult{SupportedVersions: []string{version}}, nil
			}
			return next(ctx, method, request)
		}
	}
}

// session is one conversation with a server. It makes one call at a time.
type session struct {
	client *sdk.ClientSession
	wire   *wire
	// secrets are the credentials that the server is shown.
	secrets []string
	// tools are the wanted ones of those that the server listed when the session began.
	tools     effect.Tools
	offersAny bool
}

// open begins a session and lists the tools. It hashes only the one that is wanted, or with no name all.
func open(
	ctx context.Context, provider *v1alpha1.Provider, credentials connector.Credentials, wanted string,
) (*session, error) {
	s, err := connect(ctx, provider, credentials)
	if err == nil {
		if err = s.list(ctx, wanted); err != nil {
			s.Close()
		}
	}
	if err != nil {
		versions.Remove(versionKey(provider))
		return nil, err
	}
	versions.Add(versionKey(provider), s.client.InitializeResult().ProtocolVersion)
	return s, nil
}

func connect(ctx context.Context, provider *v1alpha1.Provider, credentials connector.Credentials) (*session, error) {
	spec := effect.AsHTTP(provider.Spec.MCP)
	if spec == nil {
		return nil, fmt.Errorf("the Provider %s has no mcp endpoint", provider.Name)
	}
	authenticated, err := web.NewFor(ctx, provider, spec, credentials)
	if err != nil {
		return nil, err
	}
	s := &session{secrets: authenticated.Secrets(), tools: effect.Tools{}}
	s.wire = &wire{web: authenticated, size: allowance{limit: maxListingBytes}}
	s.wire.transport = newTransport(spec.URL, s.wire)
	client := newClient()
	client.AddSendingMiddleware(s.wire.noteVersion)
	if version, known := versions.Get(versionKey(provider)); known {
		client.AddSendingMiddleware(skipDiscovery(version.(string)))
	}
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
func (s *session) list(ctx context.Context, wanted string) error {
	err := eachPage(ctx, s.client, func(tools []*sdk.Tool) error {
		for _, tool := range tools {
			s.offersAny = true
			if tool == nil || wanted != "" && tool.Name != wanted {
				continue
			}
			if err := s.tools.Add(tool.Name, tool.Description, tool.InputSchema); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case s.wire.size.exceeded():
		return errLongListing
	case err != nil:
		return s.scrubbed("listing its tools", err)
	}
	return nil
}

// call makes one tools/call. An error proves that nothing left only if it is connector.ErrNotSent.
func (s *session) call(ctx context.Context, call *v1alpha1.RenderedToolCall, leaveBy time.Time) (*effect.Reply, error) {
	current := &exchange{leaveBy: leaveBy, size: allowance{limit: v1alpha1.MaxReplyBytes}}
	s.wire.current.Store(current)
	params := &sdk.CallToolParams{Name: call.Tool, Arguments: json.RawMessage(call.Arguments.Raw)}
	// The SDK's result has been through float64, and lacks whatever the SDK doesn't know. The wire has the server's.
	_, err := s.client.CallTool(ctx, params)
	return current.outcome(cause(err))
}
