// Package binding pins down what was authorised and by whom: canonical hashes, signatures and counted decisions.
package binding

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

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
	canonical := jsontext.Value(raw)
	if err := canonical.Canonicalize(); err != nil {
		return nil, err
	}
	return canonical, nil
}

// checkNumbers scans valid JSON for numbers too large to stay exact. It skips their signs.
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
			if size, err := number.Float64(); err != nil || size > MaxExactInteger {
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

// HashOf hashes a list of strings under a purpose, so that hashes made for different uses never collide.
func HashOf(purpose string, parts ...string) v1alpha1.Hash {
	return hashPrefix + hex.EncodeToString(Sum(sha256.New(), append([]string{"actiongate v1", purpose}, parts...)))
}

// Sum digests a list of strings. Each is preceded by its length, so that no two lists give the same input.
func Sum(digest hash.Hash, parts []string) []byte {
	var input []byte
	for _, part := range parts {
		input = append(strconv.AppendInt(input[:0], int64(len(part)), 10), ':')
		input = append(input, part...)
		digest.Write(input)
	}
	return digest.Sum(nil)
}

// Short returns the first digits of a hash's hex.
func Short(hash v1alpha1.Hash, digits int) string {
	return fmt.Sprintf("%.*s", digits, strings.TrimPrefix(hash, hashPrefix))
}
