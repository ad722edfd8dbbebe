package approver

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"actiongate.dev/actiongate/internal/safetext"
)

// farFactor is how many times its column's median a number must be to stand out.
const farFactor = 10

// noteOutliers says of each cell of a column what a tired reader could miss. Notes only add to what is shown.
func noteOutliers(cells []Cell) {
	var texts, kinds []string
	var sizes []float64
	plain, forms := 0, make([]string, len(cells))
	spellings := map[string][]int{}
	for i, cell := range cells {
		if cell.Absent {
			continue
		}
		texts, kinds = append(texts, cell.Text), append(kinds, kindOf(cell.Text))
		if number, isNumber := numberIn(cell.Text); isNumber {
			sizes = append(sizes, math.Abs(number))
		}
		if !strings.ContainsFunc(cell.Text, unusual) {
			plain++
		}
		// Two spellings of a form are enough to give every other one a look-alike.
		forms[i] = skeleton(cell.Text)
		if known := spellings[forms[i]]; len(known) == 0 || len(known) == 1 && cells[known[0]].Text != cell.Text {
			spellings[forms[i]] = append(known, i)
		}
	}
	usualText, hasUsualText := usual(texts)
	usualKind, hasUsualKind := usual(kinds)
	slices.Sort(sizes)
	for i, cell := range cells {
		if cell.Absent {
			cells[i].Note = "absent"
			continue
		}
		if hasUsualText && cell.Text == usualText {
			continue
		}
		var notes []string
		if kind := kindOf(cell.Text); hasUsualKind && kind != usualKind {
			notes = append(notes, kind+", where most have "+usualKind)
		} else if hasUsualText {
			notes = append(notes, unlike(cell.Text, usualText))
		}
		if number, isNumber := numberIn(cell.Text); isNumber {
			if median := sizes[(len(sizes)-1)/2]; median > 0 && math.Abs(number) >= farFactor*median {
				notes = append(notes, fmt.Sprintf("%.0f times the median", math.Abs(number)/median))
			}
		}
		if at := strings.IndexFunc(cell.Text, unusual); at >= 0 && 2*plain >= len(texts) {
			notes = append(notes, fmt.Sprintf("has the character %U", []rune(cell.Text[at:])[0]))
		}
		alike := spellings[forms[i]]
		if at := slices.IndexFunc(alike, func(j int) bool { return cells[j].Text != cell.Text }); at >= 0 {
			notes = append(notes, fmt.Sprintf("looks like row %d's, but isn't the same", alike[at]+1))
		}
		cells[i].Note = strings.Join(notes, "; ")
	}
}

// usual finds the value that at least two in three have.
func usual(values []string) (string, bool) {
	counts := map[string]int{}
	for _, value := range values {
		if counts[value]++; 3*counts[value] >= 2*len(values) {
			return value, true
		}
	}
	return "", false
}

// unlike quotes where a long text parts from the usual one, since a changed word is lost in a paragraph.
func unlike(text, usualText string) string {
	const long, excerpt = 60, 24
	ours, theirs := []rune(text), []rune(usualText)
	if len(ours) < long {
		return "unlike most"
	}
	at := 0
	for at < min(len(ours), len(theirs)) && ours[at] == theirs[at] {
		at++
	}
	if at == len(ours) {
		return "ends earlier than most"
	}
	return fmt.Sprintf("unlike most from character %d: %q", at+1, safetext.Clip(string(ours[at:]), excerpt))
}

var (
	urlHost    = regexp.MustCompile(`\w+://([^/?#\s]+)`)
	mailDomain = regexp.MustCompile(`@([^\s@<>,]+)`)
)

// kindOf names a value's type or, for text, the places that it leads to.
func kindOf(text string) string {
	if _, isNumber := numberIn(text); isNumber {
		return "a number"
	}
	switch text {
	case "true", "false":
		return "true or false"
	case "null", "{}", "[]":
		return text
	}
	var places []string
	for _, pattern := range []*regexp.Regexp{urlHost, mailDomain} {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			places = append(places, match[1])
		}
	}
	if len(places) == 0 {
		return "text"
	}
	slices.Sort(places)
	return "an address at " + strings.Join(slices.Compact(places), " and ")
}

// numberIn relies on a field's quotes: a string of digits has them, and a number has none.
func numberIn(text string) (float64, bool) {
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && json.Valid([]byte(text))
}

func unusual(r rune) bool { return r > '~' || r < ' ' && r != '\n' }

// confusable maps the commonest look-alikes in ASCII, Cyrillic and Greek to one letter.
var confusable = strings.NewReplacer("rn", "m", "vv", "w", "1", "l", "i", "l", "|", "l", "0", "o",
	"а", "a", "е", "e", "о", "o", "р", "p", "с", "c", "х", "x", "у", "y", "і", "l", "ο", "o", "ν", "v")

// skeleton is the same for texts that are easily taken for each other.
func skeleton(text string) string {
	if _, isNumber := numberIn(text); isNumber {
		return text
	}
	visible := func(r rune) rune {
		if unicode.IsSpace(r) || safetext.Hidden(r) || unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	if unquoted := strings.Trim(text, `"`); json.Valid([]byte(unquoted)) {
		return unquoted
	}
	return confusable.Replace(strings.Trim(strings.Map(visible, norm.NFKD.String(text)), `"`))
}
