package safetext

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner  = '\u200c'
	joiner     = '\u200d'
	textStyle  = '\ufe0e'
	emojiStyle = '\ufe0f'
	keycap     = '\u20e3'
	blackFlag  = '\U0001f3f4'
)

var (
	// joiningScripts need the joiner and the non-joiner to spell ordinary words.
	joiningScripts = []*unicode.RangeTable{
		unicode.Arabic, unicode.Bengali, unicode.Devanagari, unicode.Gujarati, unicode.Gurmukhi, unicode.Kannada,
		unicode.Malayalam, unicode.Oriya, unicode.Sinhala, unicode.Tamil, unicode.Telugu,
	}
	// flagTags follow a black flag to make England's, Scotland's and Wales's. Any other tags could spell a hidden text.
	flagTags = []string{
		"\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
		"\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
		"\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
	}
	storedJoiner = regexp.MustCompile(`\\u(200[cd]|fe0[ef])`)
)

// Pieces splits text for a person to read. Each piece is ordinary text, and the character after it that could mislead,
// or -1 at the end. Line feeds, tabs, CRLF, and the joiners that emoji and some scripts need are ordinary.
func Pieces(text string) iter.Seq2[string, rune] {
	return func(yield func(string, rune) bool) {
		start, ordinaryUntil, previous := 0, 0, rune(0)
		for at, r := range text {
			if at >= ordinaryUntil && Hidden(r) {
				ordinaryUntil = at + ordinaryBytes(previous, text[at:])
				if ordinaryUntil == at {
					if !yield(text[start:at], r) {
						return
					}
					start = at + utf8.RuneLen(r)
				}
			}
			previous = r
		}
		yield(text[start:], -1)
	}
}

// ordinaryBytes is the length of the hidden characters at the start of rest that belong where they are.
func ordinaryBytes(previous rune, rest string) int {
	r, size := utf8.DecodeRuneInString(rest)
	next, _ := utf8.DecodeRuneInString(rest[size:])
	ordinary := false
	switch r {
	case '\n', '\t':
		ordinary = true
	case '\r':
		ordinary = next == '\n'
	case textStyle, emojiStyle:
		ordinary = isPicture(previous) || next == keycap && strings.ContainsRune("0123456789#*", previous)
	case joiner, nonJoiner:
		inWord := func(script *unicode.RangeTable) bool {
			return unicode.Is(script, previous) && !unicode.IsDigit(previous) && !Hidden(previous) && !Hidden(next)
		}
		inEmoji := r == joiner && (isPicture(previous) || previous == emojiStyle) && isPicture(next)
		ordinary = inEmoji || slices.ContainsFunc(joiningScripts, inWord)
	}
	for _, tags := range flagTags {
		if previous == blackFlag && strings.HasPrefix(rest, tags) {
			return len(tags)
		}
	}
	if !ordinary {
		return 0
	}
	return size
}

func isPicture(r rune) bool {
	symbol := unicode.In(r, unicode.So, unicode.Sk, unicode.Sm) || strings.ContainsRune("‼⁉ℹ〰〽", r)
	return symbol && r > unicode.MaxASCII && r != utf8.RuneError
}

// Readable is Inert for a person to read: what Pieces finds ordinary stays as it is, but for line breaks and tabs.
// A hashed text must use Inert, which never changes.
func Readable(text string) string {
	var out strings.Builder
	for piece, hidden := range Pieces(text) {
		out.WriteString(breaks.Replace(piece))
		if hidden >= 0 {
			out.WriteString(Inert(string(hidden)))
		}
	}
	return out.String()
}

var breaks = strings.NewReplacer("\r", `\r`, "\n", `\n`, "\t", `\t`)

// Rejoined takes a stored summary, which went through Inert, and puts back the joiners that Readable would have kept.
func Rejoined(inert string) string {
	if !storedJoiner.MatchString(inert) {
		return inert
	}
	return Readable(storedJoiner.ReplaceAllStringFunc(inert, func(escape string) string {
		joiner, _ := strconv.Unquote(`"` + escape + `"`) // The pattern matches only valid escapes.
		return joiner
	}))
}

// Explain says what a hidden character does, to follow "it".
func Explain(r rune) string {
	switch {
	case unicode.Is(unicode.Bidi_Control, r):
		return "changes the direction of the text around it"
	case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp):
		return "controls a screen or a printer"
	}
	return "takes no space, so it can't be seen"
}

// ClipMiddle shortens a text to limit code points. It keeps the end, which often says where something goes.
func ClipMiddle(text string, limit int) string {
	const gap = " […] "
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	runes, half := []rune(text), (limit-utf8.RuneCountInString(gap))/2
	return string(runes[:half]) + gap + string(runes[len(runes)-half:])
}
