// Package binding says exactly what was authorised and by whom: canonical hashes, signatures, and counting decisions.
package binding

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gowebpki/jcs"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// MaxExactInteger is the largest integer that RFC 8785 keeps apart from its neighbours.
const MaxExactInteger = 1<<53 - 1

// ErrInexactNumber marks a number that would share its hash with another.
var ErrInexactNumber = errors.New("beyond ±(2^53−1), where JSON numbers lose digits; use a string")

const hashPrefix = "sha256:"

// Canonical returns value as RFC 8785 JSON.
func Canonical(value any) ([]byte, error) {
	raw, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if err := checkNumbers(raw); err != nil {
		return nil, err
	}
	// The library takes only an object or an array at the top.
	wrapped, err := jcs.Transform(append(append([]byte{'['}, raw...), ']'))
	if err != nil {
		return nil, err
	}
	return wrapped[1 : len(wrapped)-1], nil
}

// checkNumbers scans valid JSON for numbers too large to stay exact.
func checkNumbers(raw []byte) error {
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '"':
			for i++; raw[i] != '"'; i++ {
				if raw[i] == '\\' {
					i++
				}
			}
		case c >= '0' && c <= '9':
			length := bytes.IndexAny(raw[i:], ",]}")
			if length < 0 {
				length = len(raw) - i
			}
			number := json.Number(raw[i : i+length])
			if size, err := number.Float64(); err != nil || math.Abs(size) > MaxExactInteger {
				return fmt.Errorf("%.40s is %w", number, ErrInexactNumber)
			}
			i += length
		}
	}
	return nil
}

// Hash returns "sha256:" and the hex digest of value's canonical JSON.
func Hash(value any) (v1alpha1.Hash, error) {
	canonical, err := Canonical(value)
	if err != nil {
		return "", err
	}
	return HashBytes(canonical), nil
}

// HashBytes hashes JSON that is canonical already.
func HashBytes(canonical []byte) v1alpha1.Hash {
	sum := sha256.Sum256(canonical)
	return hashPrefix + hex.EncodeToString(sum[:])
}

// HashOf hashes a list of strings under a purpose, so that hashes made for different uses never meet.
func HashOf(purpose string, parts ...string) v1alpha1.Hash {
	digest := sha256.New()
	for _, part := range append([]string{"actiongate v1", purpose}, parts...) {
		fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hashPrefix + hex.EncodeToString(digest.Sum(nil))
}

// Short returns the first digits of a hash's hex.
func Short(hash v1alpha1.Hash, digits int) string {
	return fmt.Sprintf("%.*s", digits, strings.TrimPrefix(hash, hashPrefix))
}
