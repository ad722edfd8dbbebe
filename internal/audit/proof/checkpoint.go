// Package proof has the formats of the archive's Merkle log: its key, its leaves and its signed checkpoints.
package proof

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/transparency-dev/formats/log"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Leaf is the hash of an entry in the tree. It covers only the entry's digest, so the contents can be erased.
func Leaf(digest v1alpha1.Hash) tlog.Hash { return tlog.RecordHash([]byte(digest)) }

// Checkpoint is the log's size and root hash at one moment. The zero one is that of an empty log.
type Checkpoint struct {
	tlog.Tree
	// Note is the signed text, in the C2SP tlog-checkpoint format.
	Note string
}

// PublicKey verifies checkpoints. Its name is the log's origin.
type PublicKey struct {
	verifier note.Verifier
	text     string
}

// ParsePublicKey reads a verifier key in the signed-note format.
func ParsePublicKey(text string) (PublicKey, error) {
	text = strings.TrimSpace(text)
	verifier, err := note.NewVerifier(text)
	if err != nil {
		return PublicKey{}, fmt.Errorf("not an archive's public key: %w", err)
	}
	return PublicKey{verifier, text}, nil
}

func (k PublicKey) String() string { return k.text }

// Open verifies a checkpoint's signature. An empty text is the checkpoint of an empty log.
func (k PublicKey) Open(text string) (Checkpoint, error) {
	if text == "" {
		return Checkpoint{}, nil
	}
	parsed, _, _, err := log.ParseCheckpoint([]byte(text), k.verifier.Name(), k.verifier)
	if err != nil {
		return Checkpoint{}, err
	}
	return checkpointOf(parsed, text)
}

// Unverified reads a checkpoint whoever signed it, if anyone did.
func Unverified(text string) (Checkpoint, error) {
	if text == "" {
		return Checkpoint{}, nil
	}
	var parsed log.Checkpoint
	if _, err := parsed.Unmarshal([]byte(text)); err != nil {
		return Checkpoint{}, err
	}
	return checkpointOf(&parsed, text)
}

// maxSize keeps tlog's arithmetic from overflowing.
const maxSize = 1 << 60

func checkpointOf(parsed *log.Checkpoint, text string) (Checkpoint, error) {
	if len(parsed.Hash) != tlog.HashSize || parsed.Size > maxSize {
		return Checkpoint{}, errors.New("the checkpoint's size or hash is malformed")
	}
	return Checkpoint{tlog.Tree{N: int64(parsed.Size), Hash: tlog.Hash(parsed.Hash)}, text}, nil
}

// Key signs checkpoints.
type Key struct {
	PublicKey
	signer note.Signer
}

// NewKey makes the two halves of an Ed25519 key for a log. The origin must have no space and no plus sign.
func NewKey(random io.Reader, origin string) (private, public string, err error) {
	return note.GenerateKey(random, origin)
}

// ParseKey reads what NewKey made.
func ParseKey(private, public string) (key Key, err error) {
	if key.PublicKey, err = ParsePublicKey(public); err != nil {
		return Key{}, err
	}
	if key.signer, err = note.NewSigner(strings.TrimSpace(private)); err != nil {
		return Key{}, fmt.Errorf("not an archive's private key: %w", err)
	}
	if key.signer.Name() != key.verifier.Name() || key.signer.KeyHash() != key.verifier.KeyHash() {
		return Key{}, errors.New("the archive's private key and public key are not a pair")
	}
	return key, nil
}

// Sign makes the checkpoint of a tree.
func (k Key) Sign(tree tlog.Tree) (Checkpoint, error) {
	body := log.Checkpoint{Origin: k.signer.Name(), Size: uint64(tree.N), Hash: tree.Hash[:]}.Marshal()
	signed, err := note.Sign(&note.Note{Text: string(body)}, k.signer)
	return Checkpoint{tree, string(signed)}, err
}
