package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/width"
	"k8s.io/apimachinery/pkg/util/duration"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	labelWidth = 11
	// Below this many columns for the text itself, wrapping would do more harm than good.
	narrowest = 20
)

// page lays out text that anyone may have written. All of it is made inert, and every further line of a value
// is indented, on a terminal also where it wraps, so that no value can pass for a heading or for another field.
type page struct {
	out   io.Writer
	style style
}

func (s *session) pageOn(out io.Writer) page { return page{out, s.styleFor(out)} }

func unpainted(text string) string { return text }

// hanging writes text after first, and its further lines after rest. The two must be inert.
func (p page) hanging(first, rest, text string, paint func(string) string) {
	room := p.style.width - max(columns(first), columns(rest))
	for _, line := range wrap(safetext.Inert(text), room) {
		fmt.Fprintln(p.out, first+paint(line))
		first = rest
	}
}

func (p page) blank() { fmt.Fprintln(p.out) }

func (p page) heading(title string) { fmt.Fprintf(p.out, "\n%s\n", p.style.bold(title)) }

// item writes a sentence under a heading.
func (p page) item(paint func(string) string, format string, args ...any) {
	p.hanging("  ", "    ", fmt.Sprintf(format, args...), paint)
}

// labelled writes one row of the facts at the top or bottom of a page, unless text is empty.
func (p page) labelled(label, text string, paint func(string) string) {
	if text != "" {
		p.hanging(fmt.Sprintf("%-*s", labelWidth, label), strings.Repeat(" ", labelWidth), text, paint)
	}
}

// field writes a value beside its path where it fits on the line, and else below it, behind a rule.
func (p page) field(indent string, field approver.Field) {
	path, lines := safetext.Inert(field.Path)+":", strings.Split(field.Text, "\n")
	if text := safetext.Inert(field.Text); len(lines) == 1 && (p.style.width == 0 || columns(indent+path+" "+text) <= p.style.width) {
		fmt.Fprintln(p.out, indent+p.style.cyan(path), text)
		return
	}
	p.hanging(indent, indent+"    ", path, p.style.cyan)
	const rule = "  │ "
	for _, line := range lines {
		for _, part := range wrap(safetext.Inert(line), p.style.width-columns(indent+rule)) {
			fmt.Fprintln(p.out, indent+p.style.dim(rule)+part)
		}
	}
}

// phaseColour paints any text as that phase is painted.
func (p page) phaseColour(phase string) func(string) string {
	return func(line string) string { return strings.Replace(line, phase, p.style.phase(phase), 1) }
}

// wrap breaks a line to fit room columns, after a space where there is one. It drops nothing.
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
		if used += runeColumns(r); r == ' ' {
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
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}
