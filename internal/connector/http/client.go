// Package http makes one HTTP call to a Provider, and knows when it is certain that nothing left.
package http

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// Client calls one Provider with the credential that it had when the Client was made.
type Client struct {
	spec *v1alpha1.HTTPProvider
	base *url.URL
	web  *http.Client

	authHeader, authValue string
	secrets               []string
	// onUnauthorized drops a token that the Provider no longer takes.
	onUnauthorized func()
}

// New reads a Provider's credentials, and gets an OAuth2 token if it needs one and has none.
func New(ctx context.Context, provider *v1alpha1.Provider, credentials connector.Credentials) (*Client, error) {
	spec := provider.Spec.HTTP
	if spec == nil {
		return nil, fmt.Errorf("the Provider %s has no http endpoint", provider.Name)
	}
	return NewFor(ctx, provider, spec, credentials)
}

// NewFor is New for any Provider whose protocol runs over HTTP with these settings.
func NewFor(
	ctx context.Context, provider *v1alpha1.Provider, spec *v1alpha1.HTTPProvider, credentials connector.Credentials,
) (*Client, error) {
	identity, err := credentials.Resolve(ctx, provider)
	if err != nil {
		return nil, err
	}
	base, err := url.Parse(spec.URL)
	if err != nil {
		return nil, err
	}
	c := &Client{spec: spec, base: base, web: singleShot(identity.TLS), onUnauthorized: func() {}}
	c.web.Timeout = spec.Timeout.Or(v1alpha1.DefaultTimeout)
	if spec.Auth == nil {
		return c, nil
	}

	c.authHeader, c.secrets = "Authorization", []string{identity.Secret}
	switch {
	case spec.Auth.Bearer != nil:
		c.authValue = "Bearer " + identity.Secret
	case spec.Auth.Header != nil:
		c.authHeader, c.authValue = spec.Auth.Header.Name, identity.Secret
		// In a value such as "Token abc", a reply may repeat the last word alone.
		c.secrets = append(c.secrets, identity.Secret[strings.LastIndexByte(identity.Secret, ' ')+1:])
	case spec.Auth.Basic != nil:
		encoded := base64.StdEncoding.EncodeToString([]byte(identity.Username + ":" + identity.Secret))
		c.authValue, c.secrets = "Basic "+encoded, append(c.secrets, encoded)
		if identity.Secret == "" { // An API key sent as the user name.
			c.secrets = []string{identity.Username, encoded}
		}
	case spec.Auth.OAuth2 != nil:
		token, err := GetToken(ctx, provider, spec.Auth.OAuth2, identity)
		if err != nil {
			return nil, err
		}
		c.authValue, c.secrets = "Bearer "+token.Value, append(c.secrets, token.Value)
		c.onUnauthorized = token.Forget
	}
	return c, nil
}

// singleShot returns a client that never sends a request twice. net/http resends on its own when a
// reused HTTP/1 connection breaks, after several HTTP/2 errors, and to follow a redirect.
func singleShot(config *tls.Config) *http.Client {
	protocols := &http.Protocols{}
	protocols.SetHTTP1(true)
	return &http.Client{
		Transport: &http.Transport{
			Proxy:                  http.ProxyFromEnvironment,
			TLSClientConfig:        config,
			Protocols:              protocols,
			DisableKeepAlives:      true,
			DisableCompression:     true,
			MaxResponseHeaderBytes: 64 << 10,
			// A connection attempt outlives the request that began it, so it needs bounds of its own.
			DialContext:         (&net.Dialer{Timeout: v1alpha1.DefaultTimeout}).DialContext,
			TLSHandshakeTimeout: v1alpha1.DefaultTimeout,
		},
		CheckRedirect: NoRedirects,
	}
}

// NoRedirects is an http.Client's CheckRedirect.
func NoRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Secrets returns the values to scrub from whatever is kept of a reply.
func (c *Client) Secrets() []string {
	return slices.Compact(slices.DeleteFunc(slices.Clone(c.secrets), func(secret string) bool { return secret == "" }))
}

// Do makes a call once. An error proves that nothing left only if it is connector.ErrNotSent.
func (c *Client) Do(ctx context.Context, call *v1alpha1.RenderedHTTP) (*effect.Reply, error) {
	return c.send(ctx, call, "", time.Time{})
}

// send is Do for an attempt. The idempotency key goes only to a Provider that declares a header for it.
func (c *Client) send(
	ctx context.Context, call *v1alpha1.RenderedHTTP, idempotencyKey string, leaveBy time.Time,
) (*effect.Reply, error) {
	request, err := c.request(ctx, call, idempotencyKey)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", connector.ErrNotSent, withoutURL(err))
	}
	response, err := c.RoundTrip(request, leaveBy)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return ReadReply(response), nil
}

// RoundTrip adds the Provider's headers and credential to a request, and makes it once.
// An error proves that nothing left only if it is connector.ErrNotSent.
func (c *Client) RoundTrip(request *http.Request, leaveBy time.Time) (*http.Response, error) {
	var connected, late atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		if connector.TooLate(leaveBy) {
			late.Store(true)
			_ = got.Conn.Close() // Nothing has been written to it yet.
		}
		connected.Store(true)
	}}
	request = request.WithContext(httptrace.WithClientTrace(request.Context(), trace))
	if err := c.complete(request); err != nil {
		return nil, fmt.Errorf("%w: %w", connector.ErrNotSent, err)
	}
	response, err := c.web.Do(request)
	if err != nil {
		if late.Load() {
			err = connector.ErrTooLate
		}
		if late.Load() || !connected.Load() || certificateRefused(err) {
			return nil, fmt.Errorf("%w: %w", connector.ErrNotSent, withoutURL(err))
		}
		return nil, withoutURL(err)
	}
	if response.StatusCode == http.StatusUnauthorized {
		c.onUnauthorized()
	}
	return response, nil
}

func (c *Client) request(ctx context.Context, call *v1alpha1.RenderedHTTP, key string) (*http.Request, error) {
	body, contentType := encodeBody(call)
	request, err := http.NewRequestWithContext(ctx, call.Method, call.URL, body)
	if err != nil {
		return nil, errors.New("the call's method or URL is malformed")
	}
	header := request.Header
	header.Set("Accept", "application/json, */*;q=0.5")
	if contentType != "" {
		header.Set("Content-Type", contentType)
	}
	if err := setHeaders(header, call.Headers); err != nil {
		return nil, err
	}
	if promise := c.spec.Idempotency; promise != nil && key != "" {
		if promise.Quoted {
			key = `"` + key + `"`
		}
		header.Set(promise.Header, key)
	}
	return request, nil
}

// complete gives a request what every one to the Provider has.
func (c *Client) complete(request *http.Request) error {
	if !isBelow(c.base, request.URL) {
		return errors.New("the call's URL is not below the Provider's")
	}
	request.GetBody = nil

	header := request.Header
	header.Set("User-Agent", cmp.Or(header.Get("User-Agent"), "actiongate"))
	// A proxy that compresses a reply weakens or changes its ETag, which If-Match then fails on.
	header.Set("Accept-Encoding", cmp.Or(header.Get("Accept-Encoding"), "identity"))
	err := setHeaders(header, c.spec.Headers)
	if c.authHeader != "" {
		header.Set(c.authHeader, c.authValue)
	}
	return err
}

func setHeaders(header http.Header, values map[string]string) error {
	for name, value := range values {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return fmt.Errorf("header %q is malformed", name)
		}
		header.Set(name, value)
	}
	return nil
}

func encodeBody(call *v1alpha1.RenderedHTTP) (body io.Reader, contentType string) {
	switch {
	case call.JSON != nil:
		return bytes.NewReader(call.JSON.Raw), "application/json"
	case len(call.Form) > 0:
		form := url.Values{}
		for name, value := range call.Form {
			form.Set(name, value)
		}
		return strings.NewReader(form.Encode()), "application/x-www-form-urlencoded"
	}
	return nil, ""
}

func isBelow(base, target *url.URL) bool {
	sameServer := target.Scheme == base.Scheme && target.Host == base.Host && target.User == nil
	return sameServer && !effect.HasDotSegment(target.Path) &&
		strings.HasPrefix(target.EscapedPath()+"/", strings.TrimRight(base.EscapedPath(), "/")+"/")
}

// certificateRefused recognises a handshake that the server failed. Under TLS 1.3 the client hears of that only
// after it has begun to write, but the server has read none of it.
func certificateRefused(err error) bool {
	alert, ok := errors.AsType[*net.OpError](err)
	return ok && alert.Op == "remote error" && strings.Contains(alert.Err.Error(), "certificate")
}

// withoutURL drops the URL that net/http puts in its errors: a path or query may hold a withheld value.
func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
