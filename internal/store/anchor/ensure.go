package anchor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// ErrNoKey means that the signing key is lost, unreadable, or not the one that signed the checkpoint.
var ErrNoKey = errors.New("the archive's signing key is unavailable")

// Ensure returns the key and the ConfigMap. It makes a key only where there is no sign of an earlier one.
// last is what this process last saw in the ConfigMap, if anything. A deleted ConfigMap is made again from it.
func Ensure(
	ctx context.Context, live client.Client, namespace string, last *State,
) (*proof.Key, *corev1.ConfigMap, error) {
	// The ConfigMap is read before the Secret: a replica that starts alongside writes them in the other order.
	stored, err := reader.Find[corev1.ConfigMap](ctx, live, namespace, ConfigMapName)
	if err == nil && stored == nil && last != nil {
		stored, err = create(ctx, live, namespace, *last)
	}
	if err != nil {
		return nil, nil, err
	}
	key, err := ReadKey(ctx, live, namespace)
	switch {
	case err != nil || key != nil:
	case stored != nil:
		err = fmt.Errorf("%w: Secret %s/%s is missing", ErrNoKey, namespace, SecretName)
	default:
		key, err = createKey(ctx, live, namespace)
	}
	if err == nil && stored == nil {
		stored, err = create(ctx, live, namespace, State{PublicKey: key.PublicKey})
	}
	if err != nil || strings.TrimSpace(stored.Data[PublicKeyEntry]) == key.String() {
		return key, stored, err
	}
	if stored.Data[CheckpointEntry] != "" {
		return nil, nil, fmt.Errorf("%w: Secret %s/%s has another key than ConfigMap %s names",
			ErrNoKey, namespace, SecretName, ConfigMapName)
	}
	// Nothing rests on the key that the ConfigMap names, so a restored Secret can take its place.
	Set(stored, PublicKeyEntry, key.String())
	return key, stored, live.Update(ctx, stored)
}

// Set writes one entry of the ConfigMap, or removes it if the value is empty.
func Set(stored *corev1.ConfigMap, entry, value string) {
	if stored.Data == nil {
		stored.Data = map[string]string{}
	}
	stored.Data[entry] = value
	if value == "" {
		delete(stored.Data, entry)
	}
}

// create returns the ConfigMap that is stored, which may be another replica's.
func create(ctx context.Context, live client.Client, namespace string, state State) (*corev1.ConfigMap, error) {
	stored := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, Name: ConfigMapName, Labels: map[string]string{v1alpha1.LabelRecord: Label},
	}}
	Set(stored, PublicKeyEntry, state.PublicKey.String())
	Set(stored, CheckpointEntry, state.Checkpoint.Note)
	if err := client.IgnoreAlreadyExists(live.Create(ctx, stored)); err != nil {
		return nil, err
	}
	found := &corev1.ConfigMap{}
	return found, live.Get(ctx, client.ObjectKeyFromObject(stored), found)
}

// createKey returns the key that is stored, which may be another replica's.
func createKey(ctx context.Context, live client.Client, namespace string) (*proof.Key, error) {
	private, public, err := proof.NewKey(rand.Reader, v1alpha1.Group+"/archive/"+strings.ToLower(rand.Text()[:16]))
	if err != nil {
		return nil, err
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: SecretName},
		Data:       map[string][]byte{PrivateEntry: []byte(private), PublicEntry: []byte(public)},
	}
	if err := client.IgnoreAlreadyExists(live.Create(ctx, secret)); err != nil {
		return nil, err
	}
	key, err := ReadKey(ctx, live, namespace)
	if key == nil && err == nil {
		err = fmt.Errorf("%w: Secret %s/%s was deleted as it was made", ErrNoKey, namespace, SecretName)
	}
	return key, err
}
