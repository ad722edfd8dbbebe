package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"actiongate.dev/actiongate/internal/safetext"
)

// style colours text for one stream: on a terminal only, and not under NO_COLOR. It makes nothing inert.
type style struct {
	colour bool
	// width and height are the terminal's, or 0 for any other stream.
	width, height int
}

func (s *session) styleFor(stream io.Writer) style {
	if !isTerminal(stream) {
		return style{}
	}
	width, height, _ := term.GetSize(int(stream.(*os.File).Fd())) // Without a size, nothing is wrapped.
	return style{colour: s.Getenv("NO_COLOR") == "" && s.Getenv("TERM") != "dumb", width: width, height: height}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (s style) paint(code, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (s style) bold(text string) string   { return s.paint("1", text) }
func (s style) dim(text string) string    { return s.paint("2", text) }
func (s style) red(text string) string    { return s.paint("31", text) }
func (s style) green(text string) string  { return s.paint("32", text) }
func (s style) yellow(text string) string { return s.paint("33", text) }
func (s style) cyan(text string) string   { return s.paint("36", text) }

// phase colours the phase of a request or an Approval.
func (s style) phase(phase string) string {
	switch phase {
	case "CONFIRMED", "CONSUMED":
		return s.green(phase)
	case "PENDING", "AWAITING_APPROVAL", "DISPATCHED":
		return s.cyan(phase)
	case "STALE", "EXPIRED", "CANCELLED", "ORPHANED":
		return s.yellow(phase)
	default:
		return s.red(phase)
	}
}

// printTable writes rows in columns as kubectl does, the first row being the headings. Every cell is made inert.
func printTable(out io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = safetext.Inert(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}
