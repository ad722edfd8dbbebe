package main

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
)

// keys is a keyring.Source with one fixed key. Nobody forges a seal here, so with shortcuts none is verified.
type keys struct {
	ring      *seal.Keyring
	shortcuts bool
}

func newKeys(shortcuts bool) keys {
	data := map[string][]byte{}
	seal.AddKey(data, [seal.KeySize]byte{})
	ring, _ := seal.Parse(data) // It has the key that was just added.
	return keys{ring, shortcuts}
}

func (k keys) Ring(context.Context, ...*v1alpha1.Seal) (*seal.Keyring, error) { return k.ring, nil }

func (k keys) Verify(_ context.Context, content seal.Content, made *v1alpha1.Seal) (*seal.Keyring, error) {
	if k.shortcuts && made != nil {
		return k.ring, nil
	}
	return k.ring, k.ring.Verify(content, made)
}

// seal makes one of admission's seals.
func (k keys) seal(content seal.Content, now time.Time) *v1alpha1.Seal {
	if k.shortcuts {
		return new(k.ring.Blank(now, false))
	}
	made, _ := k.ring.Seal(content, now) // The workload writes nothing that can't be sealed.
	return made
}
