// Package hook posts to a URL that is kept in a Secret, for Slack and webhook channels.
package hook

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	httpconnector "actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/notify"
)

const (
	timeout v1alpha1.Duration = "15s"
	// gonePause is how long a receiver that answered 410 is left alone, unless the channel or its Secret changes.
	gonePause = 24 * time.Hour
)

// errorWord matches the only replies that are quoted, such as Slack's channel_not_found. Others may echo the URL.
var errorWord = regexp.MustCompile(`^[a-z]{2,16}(_[a-z]{2,16}){1,5}$`)

// Hook is an endpoint whose URL must never appear in an error.
type Hook struct {
	url    string
	client *httpconnector.Client
}

// New reads the URL and the TLS settings.
func New(ctx context.Context, endpoint v1alpha1.HookEndpoint, credentials connector.Credentials) (*Hook, error) {
	from := endpoint.URLFrom
	values, err := credentials.Entries(ctx, from.SecretName, from.Key)
	if err != nil {
		return nil, err
	}
	address := strings.TrimSpace(values[0])
	if errs := effect.ValidateURL(address, endpoint.AllowInsecure, field.NewPath("url")); len(errs) > 0 {
		return nil, notify.Failuref(v1alpha1.ReasonBadCredential,
			"Entry %q of Secret %s: %s.", from.Key, from.SecretName, errs[0].Detail)
	}
	base, _, _ := strings.Cut(address, "?")
	client, err := httpconnector.New(ctx, &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{
		URL: base, AllowInsecure: endpoint.AllowInsecure, TLS: endpoint.TLS, Timeout: timeout,
	}}}, credentials)
	return &Hook{url: address, client: client}, err
}

// Post succeeds only on a 2xx. It follows no redirect.
func (h *Hook) Post(ctx context.Context, headers map[string]string, body []byte) error {
	reply, err := h.client.Do(ctx, &v1alpha1.RenderedHTTP{
		Method: http.MethodPost, URL: h.url, Headers: headers, JSON: &v1alpha1.JSON{Raw: body},
	})
	if err != nil {
		return notify.Failuref(v1alpha1.ReasonDeliveryFailed, "No answer from the receiver: %s.", describe(err))
	}
	if reply.Status/100 == 2 {
		return nil
	}
	message := strings.TrimSpace(fmt.Sprint("The receiver answered ", reply.Status, " ", http.StatusText(reply.Status)))
	if word := strings.TrimSpace(string(reply.Body)); errorWord.MatchString(word) && !strings.Contains(h.url, word) {
		message += " (" + word + ")"
	}
	if reply.Status == http.StatusGone {
		message += ". It is tried once a day, and when the channel or its Secret changes."
		return &notify.Failure{Reason: v1alpha1.ReasonEndpointGone, Message: message, Pause: gonePause}
	}
	return &notify.Failure{Reason: v1alpha1.ReasonDeliveryFailed, Message: message + ".", Pause: reply.RetryAfter}
}

// describe never quotes err: network errors name the host, which for some services is the whole secret.
func describe(err error) string {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case unresolved:
		return "its name did not resolve"
	case untrusted:
		return "its certificate is not trusted, or is for another name"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the connection was refused"
	case isNetwork && network.Timeout():
		return "it took longer than " + string(timeout)
	case errors.Is(err, connector.ErrNotSent):
		return "no connection could be made"
	default:
		return "the connection broke"
	}
}
