package render

import (
	"strings"
	"testing"

	"actiongate.dev/actiongate/internal/client/approver"
)

func TestBatchFitsAndCutsNothing(t *testing.T) {
	values := []string{"600", "buyer@acme.example", strings.Repeat("long", 40) + "END", "one\ntwo\x1b[2J"}
	batch := &approver.Batch{Namespace: "studio", Action: "send"}
	row := approver.Row{Number: 1, Request: "send-1"}
	for _, value := range values {
		batch.Columns = append(batch.Columns, approver.Column{Label: "Argument"})
		row.Cells = append(row.Cells, approver.Cell{Text: value})
	}
	batch.Rows = []approver.Row{row}
	for _, width := range []int{32, 40, 80, 200} {
		var out strings.Builder
		Page{Writer: &out, Width: width}.Batch(batch, "show")
		for line := range strings.SplitSeq(out.String(), "\n") {
			if columns(line) > width {
				t.Errorf("at %d columns the terminal would wrap %q", width, line)
			}
		}
		joined := strings.NewReplacer("\n", "", " ", "", "│", "").Replace(out.String())
		for _, value := range append(values[:3:3], `onetwo\u001b[2J`) {
			if !strings.Contains(joined, value) {
				t.Errorf("at %d columns %q is not whole in:\n%s", width, value, &out)
			}
		}
	}
}

func TestChosenRowsAreNumberedAsRanges(t *testing.T) {
	var rows []approver.Row
	for _, number := range []int{1, 2, 3, 5, 7, 8} {
		rows = append(rows, approver.Row{Number: number})
	}
	if got := ranges(rows); got != "1-3, 5, 7-8" {
		t.Errorf("got %q", got)
	}
}
