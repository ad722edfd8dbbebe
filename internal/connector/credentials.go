package connector

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/net/http/httpguts"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// Credentials returns the data of a Secret in the operator's namespace that is labelled as a credential.
type Credentials func(ctx context.Context, secretName string) (map[string][]byte, error)

// ErrBadCredential marks a credential that stays unusable until someone changes it.
var ErrBadCredential = errors.New("bad credential")

func badCredential(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrBadCredential, fmt.Sprintf(format, args...))
}

// NewCredentials reads credentials from a namespace. A Secret without the label counts as missing,
// so that a Provider can't be used to send out any other Secret, or to learn that it exists.
func NewCredentials(reader client.Reader, namespace string) Credentials {
	return func(ctx context.Context, name string) (map[string][]byte, error) {
		var secret corev1.Secret
		err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &secret)
		if err != nil && !apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("reading Secret %s: %w", name, err)
		}
		if secret.Labels[v1alpha1.LabelCredential] != "true" {
			return nil, badCredential("namespace %s has no Secret %s with the label %s=true",
				namespace, name, v1alpha1.LabelCredential)
		}
		return secret.Data, nil
	}
}

// Entries returns some entries of one version of a Secret, without the byte order mark and the
// final line break that come with a value read from a file.
func (c Credentials) Entries(ctx context.Context, secretName string, keys ...string) ([]string, error) {
	data, err := c(ctx, secretName)
	if err != nil {
		return nil, err
	}
	values := make([]string, len(keys))
	for i, key := range keys {
		value, found := data[key]
		if !found {
			return nil, badCredential("Secret %s has no entry %q", secretName, key)
		}
		values[i] = strings.TrimRight(strings.TrimPrefix(string(value), "\ufeff"), "\r\n")
	}
	return values, nil
}

// Identity is how the operator authenticates to a Provider, and which certificates it trusts.
type Identity struct {
	// Username is a login name or an OAuth2 client ID.
	Username string
	// Secret is a token, a password or an OAuth2 client secret.
	Secret string
	TLS    *tls.Config
}

// Resolve validates a Provider, and reads every credential that it names. It makes no call to the Provider.
func (c Credentials) Resolve(ctx context.Context, provider *v1alpha1.Provider) (Identity, error) {
	// The Provider may have been stored while the webhooks were down.
	if errs := effect.ValidateProvider(provider); len(errs) > 0 {
		return Identity{}, errs.ToAggregate()
	}
	connection := effect.ConnectionOf(provider)
	auth := connection.Auth
	var identity Identity
	var err error
	switch {
	case auth.Bearer != nil:
		identity.Secret, err = c.token(ctx, *auth.Bearer)
	case auth.Header != nil:
		identity.Secret, err = c.token(ctx, auth.Header.SecretKey)
	case auth.Basic != nil:
		identity.Username, identity.Secret, err = c.pair(ctx, auth.Basic.SecretName, "username", "password")
	case auth.OAuth2 != nil:
		identity.Username, identity.Secret, err = c.pair(ctx, auth.OAuth2.SecretName, "clientID", "clientSecret")
	}
	if err != nil {
		return Identity{}, err
	}
	identity.TLS, err = c.tlsConfig(ctx, connection.TLS)
	return identity, err
}

func (c Credentials) token(ctx context.Context, ref v1alpha1.SecretKey) (string, error) {
	values, err := c.Entries(ctx, ref.SecretName, ref.Key)
	if err != nil {
		return "", err
	}
	token := strings.TrimSpace(values[0])
	if token == "" || !httpguts.ValidHeaderFieldValue(token) {
		return "", badCredential("entry %q of Secret %s must be one line of text", ref.Key, ref.SecretName)
	}
	return token, nil
}

func (c Credentials) pair(ctx context.Context, secretName, firstKey, secondKey string) (string, string, error) {
	values, err := c.Entries(ctx, secretName, firstKey, secondKey)
	if err != nil {
		return "", "", err
	}
	return values[0], values[1], nil
}

func (c Credentials) tlsConfig(ctx context.Context, spec v1alpha1.TLS) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if ca := spec.CA; ca != nil {
		values, err := c.Entries(ctx, ca.SecretName, ca.Key)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM([]byte(values[0])) {
			return nil, badCredential("entry %q of Secret %s holds no PEM certificate", ca.Key, ca.SecretName)
		}
	}
	if own := spec.ClientCertificate; own != nil {
		certificatePEM, keyPEM, err := c.pair(ctx, own.SecretName, corev1.TLSCertKey, corev1.TLSPrivateKeyKey)
		if err != nil {
			return nil, err
		}
		certificate, err := tls.X509KeyPair([]byte(certificatePEM), []byte(keyPEM))
		if err != nil {
			return nil, badCredential("Secret %s holds no certificate with its key: %v", own.SecretName, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}
