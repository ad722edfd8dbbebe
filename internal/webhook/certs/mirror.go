package certs

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-logr/logr"
	"github.com/open-policy-agent/cert-controller/pkg/rotator"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
)

const retryInterval = 5 * time.Second

// mirror copies the Secret to disk. A Secret volume would lag by a minute, and needs a kubelet.
type mirror struct {
	core     corev1client.CoreV1Interface
	rotation *rotator.CertRotator
	log      logr.Logger
}

// NeedLeaderElection is false because every replica serves the webhooks.
func (*mirror) NeedLeaderElection() bool { return false }

// Start follows the Secret until ctx ends.
func (m *mirror) Start(ctx context.Context) error {
	changed := func(any) {
		// It fails only when ctx ends.
		_ = wait.PollUntilContextCancel(ctx, retryInterval, true, func(ctx context.Context) (bool, error) {
			err := m.sync(ctx)
			if err != nil {
				m.log.Error(err, "Could not load the webhook certificate")
			}
			return err == nil, nil
		})
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(m.core.RESTClient(), "secrets", m.rotation.SecretKey.Namespace,
			fields.OneTermEqualSelector(metav1.ObjectNameField, SecretName)),
		ObjectType: &corev1.Secret{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    changed,
			UpdateFunc: func(_, secret any) { changed(secret) },
			DeleteFunc: changed,
		},
	})
	informer.RunWithContext(ctx)
	return nil
}

func (m *mirror) sync(ctx context.Context) error {
	secret, err := m.core.Secrets(m.rotation.SecretKey.Namespace).Get(ctx, SecretName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		secret, err = m.create(ctx)
	}
	if err != nil {
		return err
	}
	certificate, key := secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey]
	if _, err := tls.X509KeyPair(certificate, key); err != nil {
		return fmt.Errorf("it holds no usable certificate; delete it to get a new one: %w", err)
	}
	if err := os.MkdirAll(m.rotation.CertDir, 0o700); err != nil {
		return err
	}
	return errors.Join(m.write(corev1.TLSPrivateKeyKey, key), m.write(corev1.TLSCertKey, certificate))
}

// create makes the first certificate, which the rotator leaves to others. Of racing replicas, one wins.
func (m *mirror) create(ctx context.Context) (*corev1.Secret, error) {
	now := time.Now()
	allowingSkew := now.Add(-time.Hour)
	authority, err := m.rotation.CreateCACert(allowingSkew, now.Add(authorityLifetime))
	if err != nil {
		return nil, err
	}
	certificate, key, err := m.rotation.CreateCertPEM(authority, allowingSkew, now.Add(servingLifetime))
	if err != nil {
		return nil, err
	}
	secrets := m.core.Secrets(m.rotation.SecretKey.Namespace)
	secret, err := secrets.Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: SecretName},
		Data: map[string][]byte{
			"ca.crt": authority.CertPEM, "ca.key": authority.KeyPEM,
			corev1.TLSCertKey: certificate, corev1.TLSPrivateKeyKey: key,
		},
	}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return secrets.Get(ctx, SecretName, metav1.GetOptions{})
	}
	return secret, err
}

// write replaces a file in one step, so that the server never reads half of it.
func (m *mirror) write(name string, content []byte) error {
	draft, err := os.CreateTemp(m.rotation.CertDir, "."+name)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), filepath.Join(m.rotation.CertDir, name))
}
