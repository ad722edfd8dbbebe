// Package safetext makes untrusted text inert, so that it stays text in a terminal, a page or a message.
package safetext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inert returns text as one line in which nothing can act on a terminal, reorder its neighbours or hide.
// Such characters are written as escapes. Applying it twice changes nothing more.
func Inert(text string) string { return escape(text, "") }

// InertLines is Inert for text that keeps its line feeds and tabs.
func InertLines(text string) string { return escape(text, "\n\t") }

// Hidden reports whether a character acts, reorders or takes no space.
func Hidden(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Control finds a character that acts on a terminal or reorders the text around it.
// If lines is set, line breaks and tabs are allowed.
func Control(text string, lines bool) (found rune, ok bool) {
	if lines {
		text = strings.NewReplacer("\r\n", "", "\n", "", "\t", "").Replace(text)
	}
	for _, r := range text {
		// The marks that only give a direction to neutral characters are part of ordinary Arabic and Hebrew.
		reorders := r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
		if reorders || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return r, true
		}
	}
	return 0, false
}

func escape(text, kept string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case !Hidden(r) || strings.ContainsRune(kept, r):
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// Clip shortens a message to limit code points, the last of them an ellipsis.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return fmt.Sprintf("%.*s…", limit-1, text)
}
