package inbox

import (
	"fmt"
	"html/template"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"actiongate.dev/actiongate/internal/safetext"
)

// markup finds tags, and the elements that can hold none. No one's text can match, since its brackets are escaped.
var markup = regexp.MustCompile(`(?s)<title>.*?</title>|<textarea.*?</textarea>|<option.*?</option>|<[^>]*>`)

// markHidden writes each character that could mislead as an escape, in the whole page at once, so that no template can
// forget to. In running text it also marks the escape, which one that was typed out never is.
func markHidden(page string) string {
	var out strings.Builder
	write := func(text string, marked bool) {
		for piece, hidden := range safetext.Pieces(text) {
			out.WriteString(piece)
			switch {
			case hidden < 0:
			case marked:
				fmt.Fprintf(&out, `<mark title="A hidden character: it %s">%s</mark>`,
					safetext.Explain(hidden), safetext.Inert(string(hidden)))
			default:
				out.WriteString(safetext.Inert(string(hidden)))
			}
		}
	}
	done := 0
	for _, tag := range markup.FindAllStringIndex(page, -1) {
		write(page[done:tag[0]], true)
		write(page[tag[0]:tag[1]], false)
		done = tag[1]
	}
	write(page[done:], true)
	return out.String()
}

var timestamp = regexp.MustCompile(`\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

// prose is a message of the gate's, with its times written as all others on the page are.
func prose(message string) template.HTML {
	escaped := template.HTMLEscapeString(message)
	return template.HTML(timestamp.ReplaceAllStringFunc(escaped, func(stamp string) string {
		at, err := time.Parse(time.RFC3339, stamp)
		if err != nil {
			return stamp
		}
		return `<time class="absolute" datetime="` + stamp + `">` + clock(at) + `</time>`
	}))
}

// maxTypedRunes is the API's bound on a comment, and on a finding's evidence. draft.js knows it too.
const maxTypedRunes = 1024

// tooLong is nil for a text that fits.
func tooLong(what, text string) *problem {
	length := utf8.RuneCountInString(text)
	if length <= maxTypedRunes {
		return nil
	}
	return &problem{
		Status: http.StatusUnprocessableEntity, Title: "Nothing was recorded", Remedy: "Shorten it, and answer again.",
		Message: fmt.Sprintf("Your %s has %d characters, and the limit is %d.", what, length, maxTypedRunes),
	}
}

// recorded ends the address that follows a stored answer. It tells draft.js that the person's text is safe.
const recorded = "#recorded"
