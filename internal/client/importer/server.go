// Package importer turns the tools of an MCP server into ActionDefinitions.
package importer

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector/mcp"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// exitGrace is how long a command gets to end by itself, and then again after SIGTERM.
	exitGrace      = 500 * time.Millisecond
	maxStderrBytes = 2000
	maxErrorRunes  = 400
)

// Server is an MCP server at a URL, or one that a Command starts on stdio.
type Server struct {
	Command []string

	URL           string
	AllowInsecure bool
	Headers       map[string]string
	// Token is sent in TokenHeader or, if that is empty, as a bearer token.
	Token, TokenHeader string
	// CAs replace the system's, if set.
	CAs *x509.CertPool
}

// Tool is a tool as its server lists it.
type Tool = mcp.ListedTool

// List returns all of a server's tools. It calls none.
func (s Server) List(ctx context.Context, timeout time.Duration) ([]Tool, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var clue clue
	tools, err := s.list(ctx, &clue)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	case err != nil && ctx.Err() != nil:
		err = fmt.Errorf("no whole answer came within %s; check that it is an MCP server, or raise --timeout", timeout)
	case s.URL == "" && errors.Is(err, sdk.ErrConnectionClosed):
		err = fmt.Errorf("it ended, or wrote something else than MCP; check that it starts a server on stdio (%w)", err)
	case err == nil && len(tools) == 0:
		return nil, fmt.Errorf("%s offers no tools, so there is nothing to import", s)
	case err == nil:
		return tools, nil
	}
	cause := safetext.Clip(s.scrub(err.Error()), maxErrorRunes)
	if text := strings.TrimSpace(s.scrub(clue.String())); text != "" && s.URL != "" && ctx.Err() == nil {
		cause = text
	} else if text != "" {
		cause += "\n" + text
	}
	return nil, fmt.Errorf("listing the tools of %s: %s", s, cause)
}

// String leaves out a command's arguments, which may hold a credential.
func (s Server) String() string {
	if s.URL == "" {
		return "the command " + s.Command[0]
	}
	return s.URL
}

func (s Server) scrub(text string) string { return effect.Scrub(text, []string{s.Token}) }

func (s Server) list(ctx context.Context, clue *clue) ([]Tool, error) {
	if s.URL == "" {
		command := exec.CommandContext(ctx, s.Command[0], s.Command[1:]...)
		command.Stderr, command.WaitDelay = clue, exitGrace
		return mcp.List(ctx, &sdk.CommandTransport{Command: command, TerminateDuration: exitGrace})
	}
	base := &http.Transport{
		Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true,
		TLSClientConfig: &tls.Config{RootCAs: s.CAs, MinVersion: tls.VersionTLS12},
	}
	return mcp.ListAt(ctx, s.URL, roundTripper{s, base, clue})
}

// clue holds what explains a failure better than the SDK's error: the end of a command's standard error, or what was
// wrong with the latest HTTP exchange.
type clue struct {
	mutex sync.Mutex
	text  []byte
}

func (c *clue) Write(more []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.text = append(c.text, more...)
	c.text = c.text[max(0, len(c.text)-maxStderrBytes):]
	return len(more), nil
}

func (c *clue) set(text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.text = []byte(text)
}

func (c *clue) String() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return string(c.text)
}

type roundTripper struct {
	server Server
	base   http.RoundTripper
	clue   *clue
}

func (r roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range r.server.Headers {
		request.Header.Set(name, value)
	}
	if r.server.TokenHeader != "" {
		request.Header.Set(r.server.TokenHeader, r.server.Token)
	} else if r.server.Token != "" {
		request.Header.Set("Authorization", "Bearer "+r.server.Token)
	}
	response, err := r.base.RoundTrip(request)
	if request.Method == http.MethodPost {
		r.clue.set(diagnose(response, err))
	}
	return response, err
}

func diagnose(response *http.Response, err error) string {
	if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
		return err.Error() + "; give its CA with --ca-file"
	}
	if err != nil {
		return err.Error() + "; check the URL, and that the server is running"
	}
	answered := fmt.Sprintf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return answered + "; give a token that it accepts, with --token-file or --token-env"
	case status/100 == 3:
		return fmt.Sprintf("%s, and no redirect is followed; it points to %.200q",
			answered, response.Header.Get("Location"))
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed,
		status == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		return answered + ", and not as an MCP server; give its Streamable HTTP endpoint, which often ends in /mcp"
	default:
		return ""
	}
}

// The entries of the Secret that Provider names.
const (
	TokenKey = "token"
	CAKey    = "ca.crt"
)

// Provider declares the server at its URL. Any token and CA are in a Secret of the same name.
func (s Server) Provider(name string) *v1alpha1.Provider {
	spec := &v1alpha1.MCPProvider{URL: s.URL, AllowInsecure: s.AllowInsecure, Headers: s.Headers}
	token := v1alpha1.SecretKey{SecretName: name, Key: TokenKey}
	if s.TokenHeader != "" {
		spec.Auth = &v1alpha1.HTTPAuth{Header: &v1alpha1.HeaderAuth{Name: s.TokenHeader, SecretKey: token}}
	} else if s.Token != "" {
		spec.Auth = &v1alpha1.HTTPAuth{Bearer: &token}
	}
	if s.CAs != nil {
		spec.TLS = &v1alpha1.TLS{CA: &v1alpha1.SecretKey{SecretName: name, Key: CAKey}}
	}
	provider := &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{MCP: spec}}
	provider.Name = name
	return provider
}
