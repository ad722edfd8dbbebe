// Package spelling finds the name that a mistyped one was meant to be.
package spelling

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// minLength is the shortest name in which a typo can be told from another word: eu is no misspelling of ru.
const minLength = 3

var separators = strings.NewReplacer("_", "-", " ", "-")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// Near reports whether two names differ only in case and separators, and by at most one
// letter that is added, dropped, replaced or swapped with the next.
func Near(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(a)-len(b) > 1 {
		return false
	}
	a, b = fold(a), fold(b)
	if a == b || len(a) < minLength {
		return a == b
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "":
		return false
	case len(a) != len(b):
		return a[1:] == b
	default:
		return a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	}
}

// Meant returns the first known name that is near, preferring one that differs only in case. It is empty if none is.
func Meant(name string, known []string) (meant string) {
	for _, candidate := range known {
		if strings.EqualFold(name, candidate) {
			return candidate
		}
		if meant == "" && Near(name, candidate) {
			meant = candidate
		}
	}
	return meant
}

// tags are the parts that tell one of a series from the next: numbers, and words too short to misspell.
var tags = regexp.MustCompile(`[0-9]+|\b[a-z][a-z]?(\b|[0-9]+)`)

// Typo reports whether a name that doesn't exist is more likely a misspelling of one that does than a new one.
// team-b is no typo of team-a, nor pay-v2 of pay-v1.
func Typo(name, existing string) bool {
	if name == existing || !Near(name, existing) {
		return false
	}
	name, existing = fold(name), fold(existing)
	return slices.Equal(letters(name), letters(existing)) ||
		tags.ReplaceAllString(name, "") != tags.ReplaceAllString(existing, "")
}

func letters(name string) []string { return slices.Sorted(strings.SplitSeq(name, "")) }

// Mistyped returns the existing name of which a missing one is a Typo. It is empty if there is none.
func Mistyped(name string, existing []string) string {
	at := slices.IndexFunc(existing, func(other string) bool { return Typo(name, other) })
	if at < 0 || slices.Contains(existing, name) {
		return ""
	}
	return existing[at]
}

const maxListed = 32

// Hint suggests the name that was meant, or else lists the known ones.
func Hint(name string, known []string) string {
	switch meant := Meant(name, known); {
	case meant != "":
		return fmt.Sprintf("did you mean %q?", meant)
	case len(known) == 0:
		return "there is nothing to choose from"
	case len(known) > maxListed:
		return fmt.Sprintf("choose from %s and %d more", strings.Join(known[:maxListed], ", "), len(known)-maxListed)
	default:
		return "choose from " + strings.Join(known, ", ")
	}
}
