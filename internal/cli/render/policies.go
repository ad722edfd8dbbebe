package render

import (
	"cmp"
	"fmt"
	"strconv"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/auditor"
	"actiongate.dev/actiongate/internal/safetext"
)

// Budgets writes a row for each sum, and then what the table lacks.
func (p Page) Budgets(found approver.Budgets) {
	rows := [][]string{{"NAMESPACE", "BUDGET", "PER", "SPENT", "LEFT", "LIMIT", "WINDOW", "COUNTS", "PAST THE LIMIT"}}
	var notes []string
	undrawn := false
	for _, b := range found.Items {
		name, level := b.Policy+"/"+b.Budget, string(b.Level)
		if b.Mode == v1alpha1.ModeShadow {
			level += " (shadow)"
		}
		add := func(per string, spent, left int64) {
			rows = append(rows, []string{
				cmp.Or(b.Namespace, "-"), name, per, b.Amount(spent), b.Amount(left), b.Amount(b.Limit),
				string(b.Window), string(cmp.Or(b.Counts, v1alpha1.CountsAll)), level,
			})
		}
		if len(b.Sums) == 0 {
			add("-", 0, b.Limit)
			undrawn = undrawn || b.Namespace != ""
		}
		for _, sum := range b.Sums {
			add(cmp.Or(sum.Per, `""`), sum.Spent, sum.Left)
		}
		if b.Omitted > 0 {
			notes = append(notes, fmt.Sprintf("%s has %d more sums in %s, none fuller.", name, b.Omitted, b.Namespace))
		}
	}
	if len(found.Items) > 0 {
		p.table(rows)
	} else {
		p.Headline("No budgets were found.", unpainted)
	}
	if undrawn {
		notes = append(notes,
			"Where PER is -, the namespace has spent nothing. Others may have, of a sum that they share.")
	}
	if found.OnlyDrawnOn {
		notes = append(notes, "Budgets that were never drawn on are missing, since you may not list policies.")
	}
	for _, note := range notes {
		p.Headline(note, p.Dim)
	}
}

// Shadow writes the totals, the latest examples, and what may be missing.
func (p Page) Shadow(report *auditor.ShadowReport) {
	name := report.Policy
	if report.Generation != 0 {
		name += fmt.Sprintf(" (generation %d)", report.Generation)
	}
	if report.Applied == 0 {
		p.Headline(fmt.Sprintf("No request was found that policy %s was tried on.", name), p.Bold)
	} else {
		p.Headline(fmt.Sprintf("Policy %s would have changed %d of the %d requests that it applied to in the last %s.",
			name, report.Changed, report.Applied, ago(report.Since)), p.Bold)
	}
	if len(report.Totals) > 0 {
		rows := [][]string{{"CHANGE", "CAUSE", "REQUESTS", "SHARE"}}
		for _, total := range report.Totals {
			share := fmt.Sprintf("%.1f%%", 100*float64(total.Requests)/float64(report.Applied))
			rows = append(rows, []string{string(total.Change), total.Cause, strconv.Itoa(total.Requests), share})
		}
		fmt.Fprintln(p)
		p.table(rows)
	}
	if len(report.Examples) > 0 {
		rows := [][]string{{"NAMESPACE", "REQUEST", "AGE", "CHANGE", "LEVEL", "CAUSE", "MESSAGE"}}
		for _, e := range report.Examples {
			rows = append(rows, []string{
				e.Namespace, e.Request, ago(e.MadeAt), string(e.Change), string(cmp.Or(e.Level, "-")), e.Cause,
				safetext.Clip(e.Message, summaryRunes),
			})
		}
		p.heading("The latest")
		p.table(rows)
	}
	if len(report.Incomplete) > 0 {
		p.heading("This is incomplete")
	}
	for _, lack := range report.Incomplete {
		p.item(p.Yellow, "%s", lack)
	}
}
