package redact_test

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/internal/integrity/redact"
)

func TestSensitiveKeysAreWholeWords(t *testing.T) {
	for want, keys := range map[bool][]string{
		true:  {"password", "db_password", "apiKey", "API_KEY", "X-Api-Key", "APIKey", "accessToken", "clientSecret", "Authorization", "privateKeyPEM", "token2"},
		false: {"", "max_tokens", "maxTokens", "secretary", "tokenizer", "secretName", "token_count", "key", "keyboard", "message"},
	} {
		for _, key := range keys {
			if redact.SensitiveKey(key) != want {
				t.Errorf("%q: want %t", key, want)
			}
		}
	}
}

func TestCredentialShapes(t *testing.T) {
	filler := strings.Repeat("A1", 12)
	for want, texts := range map[bool][]string{
		true:  {"use sk_live_" + filler, "ghp_" + filler, "AKIA" + filler[:16], "Bearer " + filler, "postgres://app:pw@db.example/x", "-----BEGIN RSA PRIVATE KEY-----"},
		false: {"", "task-" + filler, "the bearer of this letter", "https://shop.example:8443/a@b", "-----BEGIN PUBLIC KEY-----", "ch_" + filler},
	} {
		for _, text := range texts {
			if redact.CredentialShape(text) != want {
				t.Errorf("%q: want %t", text, want)
			}
		}
	}
}

// FuzzScrub compares with marking, byte by byte, all that any occurrence of a secret covers.
func FuzzScrub(f *testing.F) {
	f.Add("token=hunter2&again=hunter2", "hunter2", "")
	f.Add("a long secret, and a secret", "secret", "a long secret")
	f.Add("overlapping: abcdef", "abcd", "cdef")
	f.Add("ababab", "abab", "")
	f.Add("hunter2 is in the RED", "hunter2", "RED")
	f.Fuzz(func(t *testing.T, text, first, second string) {
		if len(text) > 4096 || strings.Contains(text, redact.Redacted) {
			t.Skip()
		}
		var want strings.Builder
		covered := 0
		for i := range len(text) {
			for _, secret := range []string{first, second} {
				if strings.HasPrefix(text[i:], secret) {
					covered = max(covered, i+len(secret))
				}
			}
			if i >= covered {
				want.WriteByte(text[i])
			}
		}
		got := redact.Scrub(text, []string{first, second})
		if strings.ReplaceAll(got, redact.Redacted, "") != want.String() || (want.String() != text) != strings.Contains(got, redact.Redacted) {
			t.Fatalf("got %q, want only %q left", got, want.String())
		}
	})
}
