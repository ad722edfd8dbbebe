package mcp

import "testing"

func TestOnlyPatternsThatClientsReadAlikeAreKept(t *testing.T) {
	for _, pattern := range []string{
		``, `^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$`, `^(?:ch|py)_\w{3,}?$`, `^(a|b)*\.\d{2,4}\b`, `[^\s\]\-é]`, `^\x41/\/$`,
	} {
		if !portablePattern.MatchString(pattern) {
			t.Errorf("%s is left out", pattern)
		}
	}
	for _, pattern := range []string{
		`(?i)^abc$`, `(?s:.)`, `(?P<n>a)`, `\Aa\z`, `[[:alpha:]]`, `\pL`, `\Qa.b\E`, `a\-b`, `a\_b`, `a{`, `a{,2}`, `a]`,
		`[]a]`, `[^][a]`, `[\w-.]`, `^*`, `\b+`, `\x{41}`, `\101`, `[😀-😎]`,
	} {
		if portablePattern.MatchString(pattern) {
			t.Errorf("%s is kept", pattern)
		}
	}
}
