package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// pipeWidth is how wide a table may be where there is no terminal.
	pipeWidth = 160
	absent    = "(absent)"
	// gutter comes before each cell. Its last place but one holds the mark of an outlier.
	gutter, markedGutter = " │  ", " │! "
)

// Batch writes reviews as one table. No value is cut or wrapped inside a cell: columns that don't fit side by side
// follow one another, and one that is too wide by itself gives each value lines of its own.
// verb is the command to offer for a review that is left out.
func (p Page) Batch(b *approver.Batch, verb string) {
	p.Headline(fmt.Sprintf("%s of %s in %s", Reviews(len(b.Rows)), b.Action, b.Namespace), p.Bold)
	if len(b.Rows) > 0 {
		p.item(unpainted, "Each matches its digest; what the agent claims is not checked. The first expires %s.",
			fromNow(b.FirstExpiry()))
		p.heading("The same in all")
		for _, fact := range b.Shared {
			p.field("  ", effect.Field{Path: fact.Label, Text: fact.Text})
		}
		p.heading("What differs")
		p.batchColumns(b.Table)
		p.batchOutliers(b.Table)
	}
	if len(b.LeftOut) > 0 {
		p.heading("Left out")
		p.batchResults(b.Namespace, verb, b.LeftOut)
	}
	if b.More > 0 {
		fmt.Fprintln(p)
		p.item(p.Yellow, "%d more match. A batch holds %d, the soonest to expire.", b.More, approver.MaxBatch)
	}
}

// Reviews counts them in words.
func Reviews(count int) string {
	if count == 1 {
		return "1 review"
	}
	return fmt.Sprintf("%d reviews", count)
}

// gridColumn is a column with its inert texts, the heading first.
type gridColumn struct {
	approver.Column
	cells []approver.Cell
	texts []string
	width int
}

func newGridColumn(column approver.Column, cells []approver.Cell) gridColumn {
	c := gridColumn{Column: column, cells: cells, texts: []string{safetext.Readable(column.Label)}}
	for _, cell := range cells {
		if cell.Absent {
			cell.Text = absent
		}
		c.texts = append(c.texts, safetext.Readable(cell.Text))
	}
	for _, text := range c.texts {
		c.width = max(c.width, columns(text))
	}
	return c
}

func (p Page) batchColumns(t approver.Table) {
	cellsOf := func(cell func(approver.Row) approver.Cell) (cells []approver.Cell) {
		for _, row := range t.Rows {
			cells = append(cells, cell(row))
		}
		return cells
	}
	all := []gridColumn{newGridColumn(approver.Column{Label: "Request"},
		cellsOf(func(row approver.Row) approver.Cell { return approver.Cell{Text: row.Request} }))}
	for i, column := range t.Columns {
		all = append(all, newGridColumn(column, cellsOf(func(row approver.Row) approver.Cell { return row.Cells[i] })))
	}
	room := cmp.Or(p.Width, pipeWidth) - len("100")
	var panels [][]gridColumn
	var wide []gridColumn
	used := room
	for _, column := range all {
		width := columns(gutter) + column.width
		// A line break needs lines of its own, and a hidden character its explanation.
		needsLines := func(cell approver.Cell) bool { return strings.ContainsFunc(cell.Text, safetext.Hidden) }
		switch {
		case width > room || slices.ContainsFunc(column.cells, needsLines):
			wide = append(wide, column)
		case used+width > room:
			panels, used = append(panels, []gridColumn{column}), width
		default:
			panels[len(panels)-1], used = append(panels[len(panels)-1], column), used+width
		}
	}
	for i, panel := range panels {
		if i > 0 {
			fmt.Fprintln(p)
		}
		p.grid(panel)
	}
	for _, column := range wide {
		fmt.Fprintln(p)
		p.stacked(column)
	}
}

func (p Page) grid(panel []gridColumn) {
	for line := range panel[0].texts {
		text := fmt.Sprintf("%3d", line)
		if line == 0 {
			text = "  #"
		}
		for i, column := range panel {
			before, paint := p.Dim(gutter), unpainted
			if line == 0 {
				paint = p.cyan
			} else if column.cells[line-1].Note != "" {
				before, paint = p.Yellow(markedGutter), p.Yellow
			}
			text += before + paint(column.texts[line])
			if i < len(panel)-1 {
				text += strings.Repeat(" ", column.width-columns(column.texts[line]))
			}
		}
		fmt.Fprintln(p, text)
	}
	for _, column := range panel {
		p.also(column.Column)
	}
}

func (p Page) stacked(column gridColumn) {
	p.item(p.cyan, "%s", column.Label)
	for i, cell := range column.cells {
		indent := "    "
		if cell.Note != "" {
			indent = "  ! "
		}
		if cell.Absent {
			cell.Text = absent
		}
		p.field(indent, effect.Field{Path: fmt.Sprint(i + 1), Text: cell.Text})
	}
	p.also(column.Column)
}

func (p Page) also(column approver.Column) {
	if len(column.Also) > 0 {
		p.item(p.Dim, "%s is also %s.", column.Label, strings.Join(column.Also, ", "))
	}
}

func (p Page) batchOutliers(t approver.Table) {
	outliers := t.Outliers()
	if len(outliers) > 0 {
		p.heading("Stands out (!)")
	}
	for _, row := range outliers {
		p.item(p.Yellow, "Row %d, %s", row.Number, row.Request)
		for _, note := range row.Notes {
			p.hanging("    ", "      ", note, unpainted)
		}
		for _, extra := range row.Extras {
			p.field("    ", effect.Field{Path: extra.Label, Text: extra.Text})
		}
	}
}

// BatchDigests writes each row's digest unwrapped, so that it can be copied.
func (p Page) BatchDigests(b *approver.Batch) {
	if len(b.Rows) > 0 {
		p.heading("Digests")
	}
	for _, row := range b.Rows {
		fmt.Fprintf(p, "%3d %s %s\n", row.Number, safetext.Inert(row.Digest), safetext.Inert(row.Request))
	}
}

// BatchBrief repeats, on one screen, what matters most about the chosen rows.
func (p Page) BatchBrief(b *approver.Batch, chosen []approver.Row) {
	var marked []string
	var notes []fact
	for _, row := range chosen {
		if len(row.Notes) > 0 {
			marked = append(marked, fmt.Sprint(row.Number))
			label := fmt.Sprintf("Row %d, %s", row.Number, row.Request)
			notes = append(notes, fact{important, label, strings.Join(row.Notes, ". "), p.Yellow})
		}
	}
	title := fmt.Sprintf("%d of %s of %s in %s", len(chosen), Reviews(len(b.Rows)), b.Action, b.Namespace)
	facts := []fact{{essential, "", title, p.Bold}, {important, "Rows", ranges(chosen), unpainted}}
	if len(marked) > 0 {
		facts = append(facts, fact{essential, "Chosen rows that stand out", strings.Join(marked, ", "), p.Yellow})
	}
	facts = append(facts, notes...)
	for _, shared := range b.Shared {
		facts = append(facts, fact{detail, "- " + shared.Label, shared.Text, unpainted})
	}
	p.brief("In short", facts)
}

// ranges numbers the rows as "1-13, 15-30", in which a gap is easy to see.
func ranges(rows []approver.Row) string {
	var parts []string
	for first := 0; first < len(rows); {
		last := first
		for last+1 < len(rows) && rows[last+1].Number == rows[last].Number+1 {
			last++
		}
		part := fmt.Sprint(rows[first].Number)
		if last > first {
			part += fmt.Sprint("-", rows[last].Number)
		}
		parts, first = append(parts, part), last+1
	}
	return strings.Join(parts, ", ")
}

// BatchResults writes what became of each row, and then how many are done. verb decides a review alone.
func (p Page) BatchResults(namespace, verb string, results []approver.Result) {
	p.batchResults(namespace, verb, results)
	done, what := 0, "Your decision counts for %d of %s."
	for _, result := range results {
		if result.Done() {
			done++
		}
		if result.Standing == approver.Signed {
			what = "Signed %d of %s. Each counts once it is committed and delivered."
		}
	}
	paint := p.Green
	if done < len(results) {
		paint = p.Red
	}
	p.Headline(fmt.Sprintf(what, done, Reviews(len(results))), paint)
}

func (p Page) batchResults(namespace, verb string, results []approver.Result) {
	for _, result := range results {
		text, paint := result.Words(), p.Yellow
		if result.Done() {
			paint = p.Green
		}
		if result.Outcome != nil {
			text = sentences(text, string(result.Outcome.Phase)+".", result.Outcome.Message)
		}
		p.item(paint, "%s: %s", result.Request, sentences(text, result.File))
		if result.Alone != "" {
			// Unwrapped, so that it can be copied.
			command := fmt.Sprintf("kubectl actiongate %s approval/%s -n %s", verb, result.Alone, namespace)
			fmt.Fprintln(p, "    Alone:", safetext.Inert(command))
		}
	}
}
