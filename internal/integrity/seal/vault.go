package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"
)

// WithheldPrefix begins every encrypted value. The rest is "<label>:<key ID>:<base64 of nonce and ciphertext>".
const WithheldPrefix = "withheld:" + Format + ":"

var errDamaged = errors.New("an encrypted value is damaged, or belongs to another request")

// Vault encrypts for one request. It is deterministic, so that re-applying a manifest changes nothing,
// and its key differs for each request and principal, so that nobody can test a guess with a request of their own.
type Vault struct {
	keyID           string
	aead            cipher.AEAD
	nonceKey, idKey []byte
	tenantKey       []byte
}

// Vault returns the vault of a request under one key.
func (k *Keyring) Vault(keyID, namespace, name, username string) (*Vault, error) {
	key, err := k.key(keyID)
	if err != nil {
		return nil, err
	}
	derive := func(purpose string) []byte { return mac(key, purpose, namespace, name, username) }
	block, err := aes.NewCipher(derive("vault cipher"))
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	return &Vault{
		keyID: KeyOf(keyID), aead: aead,
		nonceKey: derive("vault nonce"), idKey: derive("vault mac"), tenantKey: mac(key, "tenant mac", namespace),
	}, nil
}

// ThrowawayVault has a key of zeros. It protects nothing, and is for checks that store nothing.
func ThrowawayVault(namespace, name, username string) (*Vault, error) {
	secret := map[string][]byte{}
	id := AddKey(secret, [KeySize]byte{})
	keys, err := Parse(secret)
	if err != nil {
		return nil, err
	}
	return keys.Vault(id, namespace, name, username)
}

// Encrypt hides a value for one place in the request. The label stays readable and is authenticated.
func (v *Vault) Encrypt(label, place string, plain []byte) string {
	nonce := mac(v.nonceKey, label, place, string(plain))[:v.aead.NonceSize()]
	sealed := v.aead.Seal(nonce, nonce, plain, []byte(label+":"+place))
	return WithheldPrefix + label + ":" + v.keyID + ":" + base64.RawStdEncoding.EncodeToString(sealed)
}

// Decrypt opens a value that Encrypt made for the same place.
func (v *Vault) Decrypt(place, encrypted string) (label string, plain []byte, err error) {
	fields := strings.Split(strings.TrimPrefix(encrypted, WithheldPrefix), ":")
	if len(fields) != 3 || fields[1] != v.keyID {
		return "", nil, errDamaged
	}
	sealed, err := base64.RawStdEncoding.DecodeString(fields[2])
	size := v.aead.NonceSize()
	if err != nil || len(sealed) < size {
		return "", nil, errDamaged
	}
	plain, err = v.aead.Open(nil, sealed[:size], sealed[size:], []byte(fields[0]+":"+place))
	if err != nil {
		return "", nil, errDamaged
	}
	return fields[0], plain, nil
}

// MAC binds text that holds secrets without giving a way to guess them.
func (v *Vault) MAC(text []byte) string {
	return "hmac-sha256:" + hex.EncodeToString(mac(v.idKey, string(text)))
}

// TenantMAC is the same in all of a tenant's requests, so that the gate can tell whether two hold the same secrets.
func (v *Vault) TenantMAC(text []byte) []byte { return mac(v.tenantKey, string(text)) }

// Label reads the label of an encrypted value without opening it.
func Label(encrypted string) string {
	label, _, _ := strings.Cut(strings.TrimPrefix(encrypted, WithheldPrefix), ":")
	return label
}
