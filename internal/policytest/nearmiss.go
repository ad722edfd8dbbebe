package policytest

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// shortestWord keeps names such as team-a and team-b, or eu and us, from counting as typos of each other.
const shortestWord = 3

var withoutSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// nearMiss reports whether two names differ, but only in case and separators, or by one typo within a word.
// A typo adds, drops or replaces a letter, or swaps two. Names that differ in a digit are taken to differ on purpose.
func nearMiss(a, b string) bool {
	if strings.EqualFold(withoutSeparators.Replace(a), withoutSeparators.Replace(b)) {
		return a != b
	}
	long, short := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	if len(long) < len(short) {
		long, short = short, long
	}
	start, tail := 0, 0
	for start < len(short) && long[start] == short[start] {
		start++
	}
	for start+tail < len(short) && long[len(long)-1-tail] == short[len(short)-1-tail] {
		tail++
	}
	was, is := long[start:len(long)-tail], short[start:len(short)-tail]
	swapped := len(was) == 2 && len(is) == 2 && was[0] == is[1] && was[1] == is[0]
	if len(was) > 1 && !swapped || slices.ContainsFunc(slices.Concat(was, is), unicode.IsDigit) {
		return false
	}
	end := start + len(was)
	for start > 0 && unicode.IsLetter(long[start-1]) {
		start--
	}
	for end < len(long) && unicode.IsLetter(long[end]) {
		end++
	}
	return end-start >= shortestWord
}

// resembles is nearMiss or equality.
func resembles(a, b string) bool { return a == b || nearMiss(a, b) }

// meantBy returns the first, in sorted order, of the known names that a name nearly is, or "".
func meantBy(name string, known iter.Seq[string]) string {
	for _, other := range slices.Sorted(known) {
		if nearMiss(name, other) {
			return other
		}
	}
	return ""
}
