package safetext_test

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/test/property"
)

func TestInertTextCannotAct(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := property.Text().Draw(t, "text") +
			rapid.SampledFrom([]string{"", "\x7f", "\u009b", "\u200b", "\U000e0041", "\u2028"}).Draw(t, "hidden")
		inert := safetext.Inert(text)
		acts := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }
		if strings.ContainsFunc(inert, acts) || safetext.Inert(inert) != inert {
			t.Fatalf("got %q", inert)
		}
		lines := safetext.InertLines(text)
		if strings.Count(lines, "\n") != strings.Count(text, "\n") || safetext.Inert(lines) != inert {
			t.Fatalf("got the lines %q", lines)
		}
	})
	if plain := "Grüße, 世界 😀 <b>"; safetext.Inert(plain) != plain {
		t.Error("plain text was changed")
	}
}

func TestControlAllowsLineBreaksOnlyWhenAsked(t *testing.T) {
	for _, c := range []struct {
		text  string
		lines bool
		want  rune
	}{
		{"plain \u200f text", false, 0},
		{"a\nb", false, '\n'},
		{"a\r\n\tb\n", true, 0},
		{"a\rb", true, '\r'},
		{"a\n\u202eb", true, '\u202e'},
	} {
		if got, found := safetext.Control(c.text, c.lines); got != c.want || found != (c.want != 0) {
			t.Errorf("%q: got %q, %t", c.text, got, found)
		}
	}
}

func TestClipCountsCodePoints(t *testing.T) {
	for text, want := range map[string]string{"": "", "世界😀": "世界😀", "世界😀!": "世界…"} {
		if got := safetext.Clip(text, 3); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
