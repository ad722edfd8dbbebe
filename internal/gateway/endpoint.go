package gateway

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/mcp"
)

// maxBodyBytes leaves room for \u escapes, which make text up to three times as long, and for the rest of a call.
const maxBodyBytes = 4 * v1alpha1.MaxArgumentBytes

// refusal is an HTTP error whose text is fit for the caller. Any other error is a 503, and is only logged.
type refusal struct {
	code int
	text string
}

func (r *refusal) Error() string { return r.text }

func refusef(code int, format string, args ...any) error {
	return &refusal{code, fmt.Sprintf(format, args...)}
}

var (
	errNoToken  = refusef(http.StatusUnauthorized, "There is no bearer token in the Authorization header.")
	errTooLarge = refusef(http.StatusRequestEntityTooLarge,
		"The body is over the limit of %d KiB. A tool's arguments may take %d KiB.",
		maxBodyBytes>>10, v1alpha1.MaxArgumentBytes>>10)
)

func (g *Gateway) noEndpoint() error {
	return refusef(http.StatusNotFound, "Nothing is here. MCP is served at %s, where TENANT is a namespace.",
		g.address.endpoint("TENANT"))
}

func (g *Gateway) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refused, isRefusal := errors.AsType[*refusal](err)
	if !isRefusal {
		if r.Context().Err() == nil {
			g.options.Log.Warn("could not check a caller", "error", err)
		}
		refused = &refusal{http.StatusServiceUnavailable, "The gateway can't check who is calling, " +
			"because the API server or the issuer doesn't answer it. Nothing was done. Try again."}
	}
	text := refused.text
	switch refused.code {
	case http.StatusUnauthorized:
		tenant := r.PathValue("tenant")
		challenge := fmt.Sprintf("Bearer resource_metadata=%q", g.address.metadataURL(tenant))
		if !errors.Is(err, errNoToken) {
			challenge += `, error="invalid_token"`
		}
		w.Header().Set("WWW-Authenticate", challenge)
		text += fmt.Sprintf(" Get a token with: kubectl create token AGENT -n %s --audience %s", tenant, g.address.url)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	if r.ContentLength != 0 && r.ProtoMajor == 1 {
		// To keep the connection, the server would read the body before it answered.
		w.Header().Set("Connection", "close")
	}
	http.Error(w, text, refused.code)
}

// checkOrigin refuses the web pages that are not allowed, and gives the others what CORS asks for.
func (g *Gateway) checkOrigin(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		origin, header := r.Header.Get("Origin"), w.Header()
		header.Set("Cache-Control", "no-store")
		if origin == "" {
			next(w, r)
			return
		}
		if !g.origins[origin] {
			g.refuse(w, r, refusef(http.StatusForbidden,
				"Pages of this origin may not call. The platform team can add it to --allowed-origins."))
			return
		}
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Expose-Headers", "WWW-Authenticate, Retry-After")
		if r.Method != http.MethodOptions {
			next(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
		w.WriteHeader(http.StatusNoContent)
	}
}

// serveMetadata answers alike for every name, so that it doesn't tell which tenants exist.
func (g *Gateway) serveMetadata(w http.ResponseWriter, r *http.Request) {
	metadata := &oauthex.ProtectedResourceMetadata{
		Resource: g.address.url, ResourceName: "ActionGate", BearerMethodsSupported: []string{"header"},
	}
	if tenant := r.PathValue("tenant"); tenant != "" {
		metadata.Resource = g.address.endpoint(tenant)
	}
	if g.options.IssuerURL != "" {
		metadata.AuthorizationServers = []string{g.options.IssuerURL}
	}
	auth.ProtectedResourceMetadataHandler(metadata).ServeHTTP(w, r)
}

type agentKey struct{}

func agentIn(ctx context.Context) *mcp.Agent { return ctx.Value(agentKey{}).(*mcp.Agent) }

// serveMCP has written nothing if it returns an error.
func (g *Gateway) serveMCP(waits context.Context, w http.ResponseWriter, r *http.Request) error {
	if len(validation.IsDNS1123Label(r.PathValue("tenant"))) > 0 {
		return g.noEndpoint()
	}
	if r.ContentLength > maxBodyBytes {
		return errTooLarge
	}
	who, err := g.authenticate(r)
	if err != nil {
		return err
	}
	// This comes before the slots, since any Pod in the cluster can get a token.
	agent, err := g.cluster.agent(r.Context(), who)
	if err != nil {
		return err
	}
	release, err := g.slots.take(who, r.ContentLength)
	if err != nil {
		return err
	}
	defer release()
	if err := readBody(w, r); err != nil {
		return err
	}
	waits, endWaits := context.WithCancel(waits)
	defer endWaits()
	defer context.AfterFunc(r.Context(), endWaits)()
	r = r.Clone(context.WithValue(r.Context(), agentKey{}, &mcp.Agent{
		Requests: agent.requests, Actions: agent.actions, Known: &agent.toolNames, Waits: waits,
		Log: g.options.Log.With("agent", agent.requests.Agent),
		Observe: func(call mcp.Observation) {
			g.options.Metrics.Called(who.tenant, call.Action, string(call.Outcome))
			if !call.OnlyWaited {
				g.options.Metrics.CallTook(call.Took)
			}
		},
	}))
	r.Header.Del("Authorization")
	g.mcp.ServeHTTP(w, r)
	return nil
}

func (g *Gateway) authenticate(r *http.Request) (account, error) {
	credentials := strings.Fields(r.Header.Get("Authorization"))
	if len(credentials) != 2 || !strings.EqualFold(credentials[0], "Bearer") {
		return account{}, errNoToken
	}
	return g.tokens.authenticate(r.Context(), r.PathValue("tenant"), credentials[1])
}

// readBody replaces a request's body with a copy, having checked it.
func readBody(w http.ResponseWriter, r *http.Request) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errTooLarge
	}
	if err != nil {
		return refusef(http.StatusRequestTimeout, "The body did not arrive whole in time. Nothing was done.")
	}
	// A batch would run any number of calls in one slot. MCP has had none since 2025-06-18.
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		return refusef(http.StatusBadRequest, "JSON-RPC batches are not served. Send one message at a time.")
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}
