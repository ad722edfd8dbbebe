package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/safetext"
)

// rank says which facts a brief keeps when the screen can't hold them all.
type rank int

const (
	essential rank = iota
	destination
	important
	detail
)

// fact is one line of a brief, or several where there is room.
type fact struct {
	rank        rank
	label, text string
	paint       func(string) string
}

const (
	defaultColumns, defaultRows = 80, 24
	// The heading, the count of what is left out, and the questions need these.
	reservedRows = 7
	// essentialRows bounds a summary, so that it leaves room for the recipients.
	essentialRows = 3
	briefIndent   = "    "
)

// brief writes facts so that all of it fits on the screen with the question below it, however long any text is.
func (p page) brief(title string, facts []fact) {
	width := max(cmp.Or(p.style.width, defaultColumns), 2*narrowest) - len(briefIndent)
	spare := max(cmp.Or(p.style.height, defaultRows)-reservedRows, essentialRows)
	lines, byRank := make([][]string, len(facts)), make([]int, len(facts))
	for i, f := range facts {
		text := safetext.Inert(approver.OneLine(f.text))
		if f.label != "" {
			text = shorten(safetext.Inert(f.label), width/2) + ": " + text
		}
		lines[i], byRank[i] = wrap(text, width), i
	}
	slices.SortStableFunc(byRank, func(a, b int) int { return cmp.Compare(facts[a].rank, facts[b].rank) })
	rows := make([]int, len(facts))
	grant := func(upTo rank, most int) {
		for _, i := range byRank {
			if more := min(min(len(lines[i]), most)-rows[i], spare); facts[i].rank <= upTo && more > 0 {
				rows[i], spare = rows[i]+more, spare-more
			}
		}
	}
	grant(destination, 1)
	grant(destination, essentialRows)
	grant(detail, 1)
	grant(important, essentialRows)
	for _, i := range byRank {
		if facts[i].rank == destination {
			more := min(len(lines[i])-rows[i], spare)
			rows[i], spare = rows[i]+more, spare-more
		}
	}

	p.heading(title)
	omitted := 0
	for i, f := range facts {
		if rows[i] == 0 {
			omitted++
			continue
		}
		last := rows[i] - 1
		indent := "  "
		for _, line := range append(lines[i][:last:last], shorten(strings.Join(lines[i][last:], ""), width)) {
			fmt.Fprintln(p.out, indent+f.paint(line))
			indent = briefIndent
		}
	}
	if omitted > 0 {
		fmt.Fprintln(p.out, p.style.yellow(fmt.Sprintf("%d more did not fit on the screen.", omitted)))
	}
}

// shorten cuts the middle out, since the end of an address says where it leads.
func shorten(line string, room int) string {
	const gap = " […] "
	if columns(line) <= room {
		return line
	}
	runes, half := []rune(line), (room-columns(gap))/2
	head, tail := 0, len(runes)
	for used := runeColumns(runes[head]); used <= half; used += runeColumns(runes[head]) {
		head++
	}
	for used := runeColumns(runes[tail-1]); used <= half; used += runeColumns(runes[tail-1]) {
		tail--
	}
	return string(runes[:head]) + gap + string(runes[tail:])
}

// reviewBrief repeats what a decision turns on.
func (p page) reviewBrief(r *approver.Review) {
	subject, shown := r.Approval.Spec.Subject, r.Approval.Spec.View
	if subject == nil || shown == nil {
		return
	}
	facts := []fact{
		{essential, "", shown.Summary, p.style.bold},
		{essential, "Request", fmt.Sprintf("%s in %s, by %s", subject.Request, subject.Tenant, subject.Requester), unpainted},
	}
	var targets []string
	for _, target := range subject.Targets {
		targets = append(targets, target.Kind+" "+target.Name)
	}
	if len(targets) > 0 {
		facts = append(facts, fact{important, "Targets", strings.Join(targets, ", "), unpainted})
	}
	for _, point := range approver.Points(shown.Effect) {
		f := fact{detail, "- " + point.Label, point.Text, unpainted}
		if point.Label == "" {
			f.rank, f.label = important, "Effect"
		}
		if point.Destination {
			f.rank = destination
		}
		facts = append(facts, f)
	}
	for _, difference := range r.Approval.Spec.Differences {
		facts = append(facts, fact{important, "Changed", difference, p.style.yellow})
	}
	var unseen []string
	for _, withheld := range r.Undeclared {
		unseen = append(unseen, withheld.Path)
	}
	if len(unseen) > 0 {
		facts = append(facts, fact{essential, "Withheld", strings.Join(unseen, ", "), p.style.yellow})
	}
	for _, message := range r.Repeats() {
		facts = append(facts, fact{essential, "Repeat", message, p.style.red})
	}
	p.brief("In short", facts)
}
