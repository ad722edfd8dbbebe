// Package gateway serves the gate's MCP tools over Streamable HTTP, to agents that show a bearer token. It acts as
// each agent's ServiceAccount by impersonation, and keeps nothing that another replica would need.
package gateway

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/internal/mcp"
	"actiongate.dev/actiongate/internal/metrics"
)

const (
	maxHeaderBytes = 32 << 10
	// After a signal, calls wait this much longer for their requests, and then answer with where those stand.
	lastWait        = 2 * time.Second
	shutdownTimeout = 20 * time.Second
)

// Options describe a gateway.
type Options struct {
	// URL is the address that agents use, and the audience of their tokens.
	URL string
	// IssuerURL is an OIDC issuer whose tokens are accepted too. IssuerCAFile takes the place of the system's roots.
	IssuerURL, IssuerCAFile string
	// AllowedOrigins are the web pages that may call, besides those of the URL's own origin.
	AllowedOrigins []string

	// Cluster has the gateway's own credentials.
	Cluster *rest.Config
	Version string
	Metrics *metrics.Gateway
	Log     *slog.Logger
}

// Gateway is one replica.
type Gateway struct {
	options Options
	address address
	origins map[string]bool
	cluster *cluster
	tokens  *authenticator
	slots   *slots
	mcp     http.Handler
	// readTimeout bounds a request's headers and body together.
	readTimeout time.Duration
}

// New checks the options. It calls nobody, so a gateway starts while the API server or the issuer is down.
func New(options Options) (g *Gateway, err error) {
	g = &Gateway{options: options, slots: newSlots(), readTimeout: 10 * time.Second}
	if g.address, err = parseAddress(options.URL); err != nil {
		return nil, fmt.Errorf("--url: %w", err)
	}
	if g.origins, err = parseOrigins(append([]string{g.address.origin}, options.AllowedOrigins...)); err != nil {
		return nil, fmt.Errorf("--allowed-origins: %w", err)
	}
	issuer, err := newIssuer(options.IssuerURL, options.IssuerCAFile)
	if err != nil {
		return nil, err
	}
	if g.cluster, err = newCluster(options.Cluster); err != nil {
		return nil, err
	}
	g.tokens = newAuthenticator(g.address, g.cluster.own, issuer)
	server := mcp.NewServer(options.Version, false, agentIn)
	g.mcp = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true,
		// That guards servers with no authentication, and would refuse a sidecar proxy, which keeps the public Host.
		DisableLocalhostProtection: true,
	})
	return g, nil
}

// Serve answers on a listener until ctx ends, and then finishes the calls that are under way.
func (g *Gateway) Serve(ctx context.Context, listener net.Listener) error {
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	waits, endWaits := context.WithCancel(running)
	defer endWaits()
	go g.cluster.definitions.RunWithContext(running)
	server := &http.Server{
		Handler: g.routes(waits), MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: g.readTimeout, WriteTimeout: mcp.CallTimeout + 20*time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(g.options.Log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	g.options.Log.Info("serving the gateway", "url", g.address.url, "listen", listener.Addr().String())
	select {
	case err := <-stopped:
		return fmt.Errorf("serving the gateway: %w", err)
	case <-ctx.Done():
	}
	defer time.AfterFunc(lastWait, endWaits).Stop()
	grace, cancel := context.WithTimeout(running, shutdownTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

func (g *Gateway) routes(waits context.Context) http.Handler {
	public := http.NewServeMux()
	endpoint := g.checkOrigin(func(w http.ResponseWriter, r *http.Request) {
		if err := g.serveMCP(waits, w, r); err != nil {
			g.refuse(w, r, err)
		}
	})
	for _, path := range g.address.endpointPatterns() {
		public.Handle(path, endpoint)
	}
	for _, path := range g.address.metadataPatterns() {
		public.HandleFunc(path, g.serveMetadata)
	}
	public.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { g.refuse(w, r, g.noEndpoint()) })

	all := http.NewServeMux()
	all.Handle("/", g.options.Metrics.CountRequests(public))
	all.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	all.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !g.cluster.definitions.HasSynced() {
			http.Error(w, errNotSynced.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return all
}
