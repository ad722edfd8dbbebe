package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Redacted stands for a withheld value.
const Redacted = "[REDACTED]"

var (
	// A key is sensitive when it has one of these words, or pairs of words. "tokens" is another word than "token".
	sensitiveWords = []string{
		"password", "passwords", "passwd", "passphrase", "secret", "secrets", "token", "credential", "credentials",
		"authorization", "apikey", "cookie", "cvc", "cvv",
	}
	sensitivePairs = []string{"api key", "access key", "private key", "signing key", "encryption key"}
	// These last words make a key a fact about a secret, as in secretName or token_count.
	describingWords = []string{"name", "id", "ref", "type", "count", "limit", "url", "length"}

	credentialShapes = []shape{
		newShape("PRIVATE KEY", `-----BEGIN [A-Z ]*PRIVATE KEY`),
		newShape("k_", `\b[sr]k_(live|test)_[0-9A-Za-z]{10}`), // Stripe
		newShape("whsec_", `\bwhsec_[0-9A-Za-z+/]{20}`),
		newShape("sk-", `\bsk-([a-z0-9]+-){0,2}[0-9A-Za-z_]{20}`), // model providers
		newShape("IA", `\b(AKIA|ASIA)[0-9A-Z]{16}\b`),             // AWS
		newShape("AIza", `\bAIza[0-9A-Za-z_-]{35}`),               // Google
		newShape("_", `\b(gh[pousr]|github_pat)_[0-9A-Za-z_]{20}`),
		newShape("glpat-", `\bglpat-[0-9A-Za-z_-]{20}`),
		newShape("xox", `\bxox[abeprs]-[0-9A-Za-z-]{10}`), // Slack
		newShape("hooks.slack.com", `hooks\.slack\.com/services/[0-9A-Za-z/]{20}`),
		newShape("eyJ", `\beyJ[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]{8}`), // JWT
		newShape("Bearer ", `\bBearer [0-9A-Za-z._~+/-]{20}`),
		newShape("://", `://[^\s/:@]+:[^\s/@]+@`), // a password in a URL
	}
)

// shape is a pattern, with a hint that every match contains. Searching for the hint first is much faster on long text.
type shape struct {
	hint    string
	pattern *regexp.Regexp
}

func newShape(hint, pattern string) shape { return shape{hint, regexp.MustCompile(pattern)} }

// SensitiveKey reports whether a key names a secret. It compares whole words, in any case style.
func SensitiveKey(key string) bool {
	words := splitWords(key)
	if len(words) == 0 || slices.Contains(describingWords, words[len(words)-1]) {
		return false
	}
	for i, word := range words {
		if slices.Contains(sensitiveWords, word) || i > 0 && slices.Contains(sensitivePairs, words[i-1]+" "+word) {
			return true
		}
	}
	return false
}

// splitWords breaks at anything but a letter and at changes of case: XAPIKey gives xapi, key.
func splitWords(key string) []string {
	var spaced strings.Builder
	runes := []rune(key)
	for i, r := range runes {
		beforeLower := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || beforeLower) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// CredentialShape reports whether text holds something shaped like a well-known credential.
func CredentialShape(text string) bool {
	return slices.ContainsFunc(credentialShapes, func(s shape) bool {
		return strings.Contains(text, s.hint) && s.pattern.MatchString(text)
	})
}

// Scrub replaces each secret in text, for replies that echo what they were sent.
// All are found before any is replaced, or one that overlaps another would be left in part.
func Scrub(text string, secrets []string) string {
	var found []span
	for _, secret := range secrets {
		found = append(found, covered(text, secret)...)
	}
	slices.SortFunc(found, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for _, next := range found {
		if next.start >= done {
			out.WriteString(text[done:next.start])
			out.WriteString(Redacted)
		}
		done = max(done, next.end)
	}
	return out.String() + text[done:]
}

type span struct{ start, end int }

// covered returns spans that cover every occurrence of secret. It merges overlapping ones, to run in linear time.
func covered(text, secret string) (spans []span) {
	for from := 0; secret != ""; {
		at := strings.Index(text[from:], secret)
		if at < 0 {
			break
		}
		start := from + at
		from = start + strings.LastIndex(text[start:min(len(text), start+2*len(secret)-1)], secret)
		spans = append(spans, span{start, from + len(secret)})
		from++
	}
	return spans
}
