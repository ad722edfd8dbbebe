// Package keyring makes the installation's key once, and reads it from then on.
package keyring

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
)

// MarkerName is the ConfigMap that says a key was made, so that losing it can be told from a new installation.
const MarkerName = "actiongate-installation"

// Ensure makes the key of a new installation. It refuses to replace one that was lost, since nothing stored would open.
func Ensure(ctx context.Context, live client.Client, namespace string) error {
	// Look for signs of a key before the key itself: a replica that starts alongside writes them in the other order.
	sign, err := signOfKey(ctx, live, namespace)
	if err != nil {
		return err
	}
	secret, err := reader.Find[corev1.Secret](ctx, live, namespace, seal.SecretName)
	switch {
	case err != nil:
		return err
	case secret != nil:
		_, err = seal.Parse(secret.Data)
	case sign != "":
		return fmt.Errorf("the installation's key is lost: Secret %s/%s is missing, though %s. "+
			"Restore the Secret from a backup. "+
			"To start over with a new key instead, remove every ActionRequest and Operation, and ConfigMap %s",
			namespace, seal.SecretName, sign, MarkerName)
	default:
		var key [seal.KeySize]byte
		_, _ = rand.Read(key[:]) // It never fails.
		secret = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: seal.SecretName}}
		secret.Data = map[string][]byte{}
		seal.AddKey(secret.Data, key)
		err = client.IgnoreAlreadyExists(live.Create(ctx, secret))
	}
	if err != nil {
		return err
	}
	marker := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: MarkerName},
		Data: map[string]string{"note": "This installation has a key, in Secret " + seal.SecretName +
			". While this ConfigMap exists, the operator makes no other."},
	}
	return client.IgnoreAlreadyExists(live.Create(ctx, marker))
}

// signOfKey says what shows that this installation has had a key. It is empty if nothing does.
func signOfKey(ctx context.Context, live client.Reader, namespace string) (string, error) {
	marker, err := reader.Find[corev1.ConfigMap](ctx, live, namespace, MarkerName)
	if err != nil || marker != nil {
		return "ConfigMap " + MarkerName + " says that there was one", err
	}
	const sample = 50
	var sign string
	for _, list := range []client.ObjectList{&v1alpha1.OperationList{}, &v1alpha1.ActionRequestList{}} {
		if err := live.List(ctx, list, client.Limit(sample)); err != nil {
			return "", err
		}
		_ = meta.EachListItem(list, func(item runtime.Object) error {
			if request, isRequest := item.(*v1alpha1.ActionRequest); !isRequest || request.Spec.Seal != nil {
				sign = "sealed records exist"
			}
			return nil
		})
	}
	return sign, nil
}

type Source interface {
	// Ring returns the keyring. It has the keys of the given seals, if the installation does.
	Ring(ctx context.Context, seals ...*v1alpha1.Seal) (*seal.Keyring, error)
	// Verify checks a seal. It returns seal.ErrInvalid for a bad one; any other error means that it can't tell yet.
	Verify(ctx context.Context, content seal.Content, sealed *v1alpha1.Seal) (*seal.Keyring, error)
}

// Secret is the Source that reads the installation's Secret.
type Secret struct {
	Cache, Live client.Reader
	Namespace   string
}

// Ring reads live if the cache lacks a key: another replica may have seen a rotation first.
func (s Secret) Ring(ctx context.Context, seals ...*v1alpha1.Seal) (*seal.Keyring, error) {
	ring, err := s.read(ctx, s.Cache)
	for _, sealed := range seals {
		if err == nil && sealed != nil && !ring.Has(sealed.KeyID) {
			err = seal.ErrUnknownKey
		}
	}
	if err != nil {
		ring, err = s.read(ctx, s.Live)
	}
	return ring, err
}

func (s Secret) read(ctx context.Context, source client.Reader) (*seal.Keyring, error) {
	secret, err := reader.Find[corev1.Secret](ctx, source, s.Namespace, seal.SecretName)
	if err != nil {
		return nil, err
	}
	if secret == nil {
		return nil, Unavailable(errors.New("the installation's key is lost: Secret " + seal.SecretName + " is missing"))
	}
	ring, err := seal.Parse(secret.Data)
	if err != nil {
		return nil, Unavailable(err)
	}
	return ring, nil
}

func (s Secret) Verify(ctx context.Context, content seal.Content, sealed *v1alpha1.Seal) (*seal.Keyring, error) {
	if err := upgrade.CheckSealedBy(seal.SchemaVersion(sealed)); err != nil {
		return nil, err
	}
	ring, err := s.Ring(ctx, sealed)
	if err != nil {
		return nil, err
	}
	err = ring.Verify(content, sealed)
	if errors.Is(err, seal.ErrUnknownKey) {
		err = Unavailable(err)
	}
	return ring, err
}

// Unavailable makes a request wait for a key.
func Unavailable(err error) *status.Stop {
	return status.Wait(v1alpha1.ReasonKeyUnavailable, fmt.Sprintf("Nothing can be sealed or checked: %v.", err),
		"The platform team must restore the key from a backup.")
}
