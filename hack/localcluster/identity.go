package localcluster

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const (
	clientCACert = "client-ca.crt"
	clientCAKey  = "client-ca.key"

	credentialLifetime = 365 * 24 * time.Hour
)

// UserConfig authenticates as a user, by a client certificate.
func (a *Access) UserConfig(name string, groups ...string) (*rest.Config, error) {
	return certificateAuthn{a}.AddUser(envtest.User{Name: name, Groups: groups}, a.anonymousConfig())
}

// ServiceAccountConfig authenticates as an existing ServiceAccount, by a token.
func (a *Access) ServiceAccountConfig(ctx context.Context, namespace, name string) (*rest.Config, error) {
	config := a.anonymousConfig()
	var err error
	config.BearerToken, err = a.Token(ctx, namespace, name)
	return config, err
}

// Token is an existing ServiceAccount's, for the audiences or else for the API server.
func (a *Access) Token(ctx context.Context, namespace, name string, audiences ...string) (string, error) {
	core, err := corev1client.NewForConfig(a.Config)
	if err != nil {
		return "", err
	}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{Audiences: audiences}}
	request.Spec.ExpirationSeconds = ptr.To(int64(credentialLifetime.Seconds()))
	token, err := core.ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("getting a token for %s/%s: %w", namespace, name, err)
	}
	return token.Status.Token, nil
}

func (a *Access) anonymousConfig() *rest.Config {
	return &rest.Config{Host: a.Config.Host, TLSClientConfig: rest.TLSClientConfig{CAData: a.Config.CAData}, QPS: -1}
}

// WriteKubeconfig saves a config from this package as a kubeconfig with the given default namespace.
func WriteKubeconfig(path string, config *rest.Config, namespace string) error {
	const name = "actiongate-local"
	file := clientcmdapi.NewConfig()
	file.Clusters[name] = &clientcmdapi.Cluster{Server: config.Host, CertificateAuthorityData: config.CAData}
	file.AuthInfos[name] = &clientcmdapi.AuthInfo{
		ClientCertificateData: config.CertData, ClientKeyData: config.KeyData, Token: config.BearerToken,
	}
	file.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: name, Namespace: namespace}
	file.CurrentContext = name
	return clientcmd.WriteToFile(*file, path)
}

// createClientCA keeps the authority on disk, so that attached processes can add users too.
func (a *Access) createClientCA() error {
	key, keyPEM, err := newKey()
	if err != nil {
		return err
	}
	authority, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "actiongate-local"}, key)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(a.state(clientCACert), certificatePEM(authority.Raw), 0o600),
		os.WriteFile(a.state(clientCAKey), keyPEM, 0o600),
	)
}

// certificateAuthn is envtest's authentication under the authority on disk.
type certificateAuthn struct{ access *Access }

func (certificateAuthn) Start() error { return nil }
func (certificateAuthn) Stop() error  { return nil }

func (c certificateAuthn) Configure(_ string, flags *envtest.Arguments) error {
	flags.Set("client-ca-file", c.access.state(clientCACert))
	return nil
}

func (c certificateAuthn) AddUser(user envtest.User, base *rest.Config) (*rest.Config, error) {
	authority, err := tls.LoadX509KeyPair(c.access.state(clientCACert), c.access.state(clientCAKey))
	if err != nil {
		return nil, err
	}
	key, keyPEM, err := newKey()
	if err != nil {
		return nil, err
	}
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject:     pkix.Name{CommonName: user.Name, Organization: user.Groups},
		NotBefore:   authority.Leaf.NotBefore,
		NotAfter:    time.Now().Add(credentialLifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}, authority.Leaf, key.Public(), authority.PrivateKey)
	if err != nil {
		return nil, err
	}
	config := rest.CopyConfig(base)
	config.CertData, config.KeyData = certificatePEM(der), keyPEM
	return config, nil
}

func newKey() (*ecdsa.PrivateKey, []byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	encoded, err := keyutil.MarshalPrivateKeyToPEM(key)
	return key, encoded, err
}

func certificatePEM(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: der})
}
