package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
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
	// DefaultWidth is assumed of a terminal that reports no size.
	DefaultWidth = 80
	defaultRows  = 24
	// The heading, the count of what is left out, and the questions need these.
	reservedRows = 7
	// essentialRows bounds a summary, so that it leaves room for the recipients.
	essentialRows = 3
	briefIndent   = "    "
)

// brief writes facts so that all of it fits on the screen with the question below it, however long any text is.
func (p Page) brief(title string, facts []fact) {
	width := max(cmp.Or(p.Width, DefaultWidth), 2*narrowest) - len(briefIndent)
	spare := max(cmp.Or(p.Height, defaultRows)-reservedRows, essentialRows)
	lines, byRank := make([][]string, len(facts)), make([]int, len(facts))
	for i, f := range facts {
		text := safetext.Readable(approver.OneLine(f.text))
		if f.label != "" {
			text = shorten(safetext.Readable(f.label), width/2) + ": " + text
		}
		lines[i], byRank[i] = wrap(text, width), i
	}
	slices.SortStableFunc(byRank, func(a, b int) int { return cmp.Compare(facts[a].rank, facts[b].rank) })
	rows := make([]int, len(facts))
	// grant gives each fact of the ranks from highest to lowest up to most rows, while any are spare.
	grant := func(highest, lowest rank, most int) {
		for _, i := range byRank {
			more := min(min(len(lines[i]), most)-rows[i], spare)
			if highest <= facts[i].rank && facts[i].rank <= lowest && more > 0 {
				rows[i], spare = rows[i]+more, spare-more
			}
		}
	}
	grant(essential, destination, 1)
	grant(essential, destination, essentialRows)
	grant(essential, detail, 1)
	grant(essential, important, essentialRows)
	grant(destination, destination, math.MaxInt)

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
			fmt.Fprintln(p, indent+f.paint(line))
			indent = briefIndent
		}
	}
	if omitted > 0 {
		fmt.Fprintln(p, p.Yellow(fmt.Sprintf("%d more did not fit on the screen.", omitted)))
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

// ReviewBrief repeats the facts that matter most to a decision.
func (p Page) ReviewBrief(r *approver.Review) {
	subject, shown := r.Approval.Spec.Subject, r.Approval.Spec.View
	if subject == nil || shown == nil {
		return
	}
	request := fmt.Sprintf("%s in %s, by %s", subject.Request, subject.Tenant, subject.Requester)
	summary := safetext.Rejoined(shown.Summary)
	facts := []fact{{essential, "", summary, p.Bold}, {essential, "Request", request, unpainted}}
	var targets []string
	for _, target := range subject.Targets {
		targets = append(targets, target.Kind+" "+target.Name)
	}
	if len(targets) > 0 {
		facts = append(facts, fact{important, "Targets", strings.Join(targets, ", "), unpainted})
	}
	for _, point := range approver.Points(r.Effect()) {
		f := fact{detail, "- " + point.Label, point.Text, unpainted}
		if point.Label == "" {
			f.rank, f.label = important, "Effect"
		}
		if point.Destination {
			f.rank = destination
		}
		facts = append(facts, f)
	}
	for _, step := range r.Account().Steps {
		for _, value := range step.Values {
			if value.Before != "" && !value.Unchanged() {
				facts = append(facts, fact{detail, "Before", value.Path + " was " + value.Before, unpainted})
			}
		}
	}
	if wait := r.HeldBack(); wait != "" {
		facts = append(facts, fact{important, "Held back", wait, p.Yellow})
	}
	for _, difference := range r.Approval.Spec.Differences {
		facts = append(facts, fact{important, "Changed", difference, p.Yellow})
	}
	if len(r.Undeclared) > 0 {
		facts = append(facts, fact{essential, "Withheld", r.UndeclaredPaths(), p.Yellow})
	}
	for _, message := range r.Repeats() {
		facts = append(facts, fact{essential, "Repeat", message, p.Red})
	}
	p.brief("In short", facts)
}

func (p Page) FindingBrief(operation *v1alpha1.Operation, finding v1alpha1.Resolution) {
	const latest = 5
	spec, status := operation.Spec, operation.Status
	var facts []fact
	if spec.View != nil {
		facts = append(facts, fact{essential, "", safetext.Rejoined(spec.View.Summary), p.Bold})
	}
	request := fmt.Sprintf("%s in %s, with operation key %s", operation.Name, operation.Namespace, spec.Key)
	facts = append(facts, fact{essential, "Request", request, unpainted},
		fact{essential, string(status.Phase), status.Message, p.phaseColour(string(status.Phase))})
	for _, attempt := range status.Attempts[max(0, len(status.Attempts)-latest):] {
		f := fact{important, fmt.Sprint("Attempt ", attempt.Number), "", unpainted}
		f.text = fmt.Sprintf("%s ago, at %s. %s. %s", ago(attempt.StartedAt.Time),
			attempt.StartedAt.UTC().Format(time.RFC3339), approver.Words(ledger.ResultOf(&status.Ledger, attempt)),
			attempt.Message)
		if attempt.Number == status.AttemptCount {
			f.rank = essential
		}
		facts = append(facts, f)
	}
	p.brief("What your finding covers", append(facts, fact{important, "Your evidence", finding.Evidence, unpainted}))
}
