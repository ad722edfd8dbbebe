package view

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
	sensitiveWords = []string{"password", "passwords", "passwd", "passphrase", "secret", "secrets", "token", "credential", "credentials", "authorization", "apikey", "cookie", "cvc", "cvv"}
	sensitivePairs = []string{"api key", "access key", "private key", "signing key", "encryption key"}
	// These last words make a key a fact about a secret, as in secretName or token_count.
	describingWords = []string{"name", "id", "ref", "type", "count", "limit", "url", "length"}

	credentialShapes = regexp.MustCompile(strings.Join([]string{
		`-----BEGIN [A-Z ]*PRIVATE KEY`,
		`\b[sr]k_(live|test)_[0-9A-Za-z]{10}`, // Stripe
		`\bwhsec_[0-9A-Za-z+/]{20}`,
		`\bsk-([a-z0-9]+-){0,2}[0-9A-Za-z_]{20}`, // model providers
		`\b(AKIA|ASIA)[0-9A-Z]{16}\b`,            // AWS
		`\bAIza[0-9A-Za-z_-]{35}`,                // Google
		`\bgh[pousr]_[0-9A-Za-z]{20}`, `\bgithub_pat_[0-9A-Za-z_]{20}`, `\bglpat-[0-9A-Za-z_-]{20}`,
		`\bxox[abeprs]-[0-9A-Za-z-]{10}`, `hooks\.slack\.com/services/[0-9A-Za-z/]{20}`,
		`\beyJ[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]{8}`, // JWT
		`\bBearer [0-9A-Za-z._~+/-]{20}`,
		`://[^\s/:@]+:[^\s/@]+@`, // a password in a URL
	}, "|"))
)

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
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// CredentialShape reports whether text holds something shaped like a well-known credential.
func CredentialShape(text string) bool { return credentialShapes.MatchString(text) }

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

// covered returns spans that cover every occurrence of secret. Of those that overlap one it takes the last, to stay linear.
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
