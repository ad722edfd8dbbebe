package notify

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
)

const (
	hookTimeout v1alpha1.Duration = "15s"
	// gonePause is how long a receiver that answered 410 is left alone, unless the channel or its Secret changes.
	gonePause = 24 * time.Hour
)

// errorWord is the only kind of reply body that is repeated, such as Slack's channel_not_found. Others may echo the URL.
var errorWord = regexp.MustCompile(`^[a-z]{2,16}(_[a-z]{2,16}){1,5}$`)

// hook posts to a URL that is a secret.
type hook struct {
	url    string
	client *httpconnector.Client
}

func newHook(ctx context.Context, endpoint v1alpha1.HookEndpoint, credentials connector.Credentials) (*hook, error) {
	from := endpoint.URLFrom
	values, err := credentials.Entries(ctx, from.SecretName, from.Key)
	if err != nil {
		return nil, err
	}
	address := strings.TrimSpace(values[0])
	if errs := connector.ValidateURL(address, endpoint.AllowInsecure, field.NewPath("url")); len(errs) > 0 {
		return nil, failuref(v1alpha1.ReasonBadCredential, "Entry %q of Secret %s: %s.", from.Key, from.SecretName, errs[0].Detail)
	}
	base, _, _ := strings.Cut(address, "?")
	client, err := httpconnector.New(ctx, &v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{
		URL: base, AllowInsecure: endpoint.AllowInsecure, TLS: endpoint.TLS, Timeout: hookTimeout,
	}}}, credentials)
	return &hook{url: address, client: client}, err
}

// post succeeds only on a 2xx. It follows no redirect.
func (h *hook) post(ctx context.Context, headers map[string]string, body []byte) error {
	reply, err := h.client.Do(ctx, &v1alpha1.RenderedHTTP{Method: http.MethodPost, URL: h.url, Headers: headers, JSON: &v1alpha1.JSON{Raw: body}})
	if err != nil {
		return failuref(v1alpha1.ReasonDeliveryFailed, "No answer from the receiver: %s.", describe(err))
	}
	if reply.Status/100 == 2 {
		return nil
	}
	answer := strings.TrimSpace(fmt.Sprint(reply.Status, " ", http.StatusText(reply.Status)))
	if word := strings.TrimSpace(string(reply.Body)); errorWord.MatchString(word) && !strings.Contains(h.url, word) {
		answer += " (" + word + ")"
	}
	if reply.Status == http.StatusGone {
		message := "The receiver answered " + answer + ". It is tried once a day, and when the channel or its Secret changes."
		return &Failure{Reason: v1alpha1.ReasonEndpointGone, Message: message, Pause: gonePause}
	}
	return &Failure{Reason: v1alpha1.ReasonDeliveryFailed, Message: "The receiver answered " + answer + ".", Pause: reply.RetryAfter}
}

// describe uses only words of its own. The network's errors name the host, which for some services is the whole secret.
func describe(err error) string {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	timeout, isNetwork := errors.AsType[net.Error](err)
	switch {
	case unresolved:
		return "its name did not resolve"
	case untrusted:
		return "its certificate is not trusted, or is for another name"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the connection was refused"
	case isNetwork && timeout.Timeout():
		return "it took longer than " + string(hookTimeout)
	case errors.Is(err, connector.ErrNotSent):
		return "no connection could be made"
	default:
		return "the connection broke"
	}
}
