// Package seal makes and checks seals and withheld values under the installation's key.
package seal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// The layout of the installation's Secret: one entry for each key, and one that names the key in use.
const (
	SecretName   = "actiongate-key"
	CurrentEntry = "current"
	keyPrefix    = "key-"
	// KeySize is the length of a key in bytes.
	KeySize = 32
)

// ErrUnknownKey means that something was made under a key that the keyring lacks.
var ErrUnknownKey = errors.New("the installation's Secret " + SecretName + " lacks the key")

// Keyring holds the key in use and all earlier ones.
type Keyring struct {
	current string
	keys    map[string][]byte
}

// AddKey puts a key into a Secret's data and makes it the one in use. It returns the key's ID.
func AddKey(data map[string][]byte, key [KeySize]byte) string {
	// An ID that comes from the key can't clash with another installation's.
	id := hex.EncodeToString(mac(key[:], "key id")[:6])
	data[keyPrefix+id], data[CurrentEntry] = key[:], []byte(id)
	return id
}

// Parse reads a Secret's data.
func Parse(data map[string][]byte) (*Keyring, error) {
	ring := &Keyring{current: strings.TrimSpace(string(data[CurrentEntry])), keys: map[string][]byte{}}
	for entry, key := range data {
		id, isKey := strings.CutPrefix(entry, keyPrefix)
		if !isKey {
			continue
		}
		if len(key) < KeySize || id == "" || strings.Contains(id, ":") {
			return nil, fmt.Errorf("entry %s of Secret %s must have an ID and at least %d bytes",
				entry, SecretName, KeySize)
		}
		ring.keys[id] = key
	}
	_, err := ring.key(ring.current)
	return ring, err
}

// Current is the ID of the key in use.
func (k *Keyring) Current() string { return k.current }

// Has reports whether the keyring holds a key.
func (k *Keyring) Has(id string) bool { return k.keys[KeyOf(id)] != nil }

func (k *Keyring) key(id string) ([]byte, error) {
	if !k.Has(id) {
		return nil, fmt.Errorf("%w %q", ErrUnknownKey, KeyOf(id))
	}
	return k.keys[KeyOf(id)], nil
}

func mac(key []byte, parts ...string) []byte {
	return binding.Sum(hmac.New(sha256.New, key), append([]string{"actiongate " + Format}, parts...))
}

// versionMark joins a key's ID and the operator's schema version in a seal's keyID. In that field the MAC covers the
// version and no older CRD prunes it. The first release reads the whole as a key that it lacks, and so waits.
const versionMark = ":schema-"

// KeyOf is the ID of the key that a seal's keyID names.
func KeyOf(keyID string) string {
	id, _, _ := strings.Cut(keyID, versionMark)
	return id
}

// SchemaVersion is that of the operator that made a seal, or 0 if it names none.
func SchemaVersion(seal *v1alpha1.Seal) int {
	if seal == nil {
		return 0
	}
	_, number, _ := strings.Cut(seal.KeyID, versionMark)
	version, _ := strconv.Atoi(number)
	return version
}
