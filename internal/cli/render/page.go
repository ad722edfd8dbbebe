// Package render writes the plugin's output: pages and tables for people, and JSON and YAML for programs.
package render

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"
	"golang.org/x/text/width"
	"k8s.io/apimachinery/pkg/util/duration"

	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	labelWidth = 11
	// Below this many columns for the text itself, wrapping would do more harm than good.
	narrowest = 20
)

// Page lays out text that anyone may have written. All of it is made inert, and every further line of a value
// is indented, on a terminal also where it wraps, so that no value can pass for a heading or for another field.
type Page struct {
	io.Writer
	// Width and Height are the terminal's, or 0 for any other stream.
	Width, Height int
	colour        bool
}

// On returns a page for a stream. Only a terminal gets colour and wrapping.
func On(stream io.Writer, getenv func(string) string) Page {
	p := Page{Writer: stream}
	if IsTerminal(stream) {
		p.Width, p.Height, _ = term.GetSize(int(stream.(*os.File).Fd())) // Without a size, nothing is wrapped.
		p.colour = getenv("NO_COLOR") == "" && getenv("TERM") != "dumb"
	}
	return p
}

func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func unpainted(text string) string { return text }

// hanging writes text after first, and its further lines after rest. The two must be inert.
func (p Page) hanging(first, rest, text string, paint func(string) string) {
	room := p.Width - max(columns(first), columns(rest))
	for _, line := range wrap(safetext.Readable(text), room) {
		fmt.Fprintln(p, first+paint(line))
		first = rest
	}
}

func (p Page) Headline(text string, paint func(string) string) { p.hanging("", "  ", text, paint) }

// Detail writes sentences under a headline.
func (p Page) Detail(parts ...string) { p.item(unpainted, "%s", sentences(parts...)) }

func (p Page) heading(title string) { fmt.Fprintf(p, "\n%s\n", p.Bold(title)) }

// item writes a sentence under a heading.
func (p Page) item(paint func(string) string, format string, args ...any) {
	p.hanging("  ", "    ", fmt.Sprintf(format, args...), paint)
}

// Row writes one labelled fact at the top or bottom of a page, unless text is empty.
func (p Page) Row(label, text string) { p.paintedRow(label, text, unpainted) }

func (p Page) paintedRow(label, text string, paint func(string) string) {
	if text != "" {
		p.hanging(fmt.Sprintf("%-*s", labelWidth, label), strings.Repeat(" ", labelWidth), text, paint)
	}
}

// field writes a value beside its path where it fits on the line, and else below it, behind a rule.
func (p Page) field(indent string, field effect.Field) {
	defer p.explainHidden(indent, field.Text)
	path := safetext.Readable(field.Path) + ":"
	lines := strings.Split(strings.ReplaceAll(field.Text, "\r\n", "\n"), "\n")
	text := safetext.Readable(field.Text)
	if len(lines) == 1 && (p.Width == 0 || columns(indent+path+" "+text) <= p.Width) {
		fmt.Fprintln(p, indent+p.cyan(path), text)
		return
	}
	p.hanging(indent, indent+"    ", path, p.cyan)
	const rule = "  │ "
	for _, line := range lines {
		for _, part := range wrap(safetext.Readable(line), p.Width-columns(indent+rule)) {
			fmt.Fprintln(p, indent+p.Dim(rule)+part)
		}
	}
}

// explainHidden tells a character that is shown as an escape from the same escape typed out, which gets no such line.
func (p Page) explainHidden(indent, text string) {
	const most = 5
	counts := map[rune]int{}
	for _, hidden := range safetext.Pieces(text) {
		if hidden >= 0 {
			counts[hidden]++
		}
	}
	for i, hidden := range slices.Sorted(maps.Keys(counts)) {
		if i == most {
			p.hanging(indent+"  ! ", indent+"    ", fmt.Sprintf("And %d other kinds.", len(counts)-most), p.Yellow)
			return
		}
		note := fmt.Sprintf("%s (%d×) is a hidden character: it %s.",
			safetext.Inert(string(hidden)), counts[hidden], safetext.Explain(hidden))
		p.hanging(indent+"  ! ", indent+"    ", note, p.Yellow)
	}
}

// wrap breaks a line to fit room columns, after a space where there is one. Unlike ansi.Wrap it drops no spaces, since
// an approver must see the exact text.
func wrap(line string, room int) []string {
	if room < narrowest {
		return []string{line}
	}
	var lines []string
	start, afterSpace, used := 0, 0, 0
	for at, r := range line {
		if used+runeColumns(r) > room {
			end := at
			if afterSpace > start {
				end = afterSpace
			}
			lines, start, used = append(lines, line[start:end]), end, columns(line[end:at])
		}
		used += runeColumns(r)
		if r == ' ' {
			afterSpace = at + 1
		}
	}
	return append(lines, line[start:])
}

func columns(text string) (total int) {
	for _, r := range text {
		total += runeColumns(r)
	}
	return total
}

func runeColumns(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func ago(moment time.Time) string { return duration.HumanDuration(max(0, time.Since(moment))) }

// fromNow says "in 5m" or "5m ago".
func fromNow(moment time.Time) string {
	if left := time.Until(moment); left > 0 {
		return "in " + duration.HumanDuration(left)
	}
	return ago(moment) + " ago"
}

// sentences joins those that aren't empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// paint colours text, and makes nothing inert.
func (p Page) paint(code, text string) string {
	if !p.colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (p Page) Bold(text string) string   { return p.paint("1", text) }
func (p Page) Dim(text string) string    { return p.paint("2", text) }
func (p Page) Red(text string) string    { return p.paint("31", text) }
func (p Page) Green(text string) string  { return p.paint("32", text) }
func (p Page) Yellow(text string) string { return p.paint("33", text) }
func (p Page) cyan(text string) string   { return p.paint("36", text) }

// Phase colours the phase of a request or an Approval.
func (p Page) Phase(phase string) string {
	switch phase {
	case "CONFIRMED", "CONSUMED":
		return p.Green(phase)
	case "PENDING", "AWAITING_APPROVAL", "DISPATCHED":
		return p.cyan(phase)
	case "STALE", "EXPIRED", "CANCELLED", "ORPHANED":
		return p.Yellow(phase)
	default:
		return p.Red(phase)
	}
}

// phaseColour colours the phase where it stands in a line.
func (p Page) phaseColour(phase string) func(string) string {
	return func(line string) string { return strings.Replace(line, phase, p.Phase(phase), 1) }
}
