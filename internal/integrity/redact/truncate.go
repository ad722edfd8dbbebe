// Package redact hides secrets and shortens long values in a view, and lets an approver verify what was shortened.
package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"
)

const (
	// Limit is how many code points of a top-level string argument a view keeps.
	Limit = 512
	// Truncated follows the kept part of a longer string.
	Truncated = "…[TRUNCATED]"
)

// Digest is the hex SHA-256 of a full value.
func Digest(value string) string {
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:])
}

// Truncate shortens the long top-level strings of redacted arguments and digests them.
// It leaves alone those that the request doesn't carry, the schema's defaults, since no approver has a copy of them.
func Truncate(
	arguments map[string]any, carried func(name string) bool,
) (shown map[string]any, digests map[string]string) {
	shown = maps.Clone(arguments)
	for name, value := range arguments {
		text, isText := value.(string)
		// Short text that ends like a cut one gets a digest too, or it would read as unverifiable.
		if !isText || !carried(name) || cut(text) == text && !strings.HasSuffix(text, Truncated) {
			continue
		}
		if digests == nil {
			digests = map[string]string{}
		}
		shown[name], digests[name] = cut(text), Digest(text)
	}
	return shown, digests
}

func cut(text string) string {
	if utf8.RuneCountInString(text) <= Limit {
		return text
	}
	return fmt.Sprintf("%.*s%s", Limit, text, Truncated)
}
