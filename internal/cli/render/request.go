package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/safetext"
)

// Report writes where a request stands, for its requester.
func (p Page) Report(report requester.Report) {
	p.Row("Request", report.Request)
	p.paintedRow("Phase", string(report.Phase), p.phaseColour(string(report.Phase)))
	p.verdict(report.State)
	p.Row("Approval", report.Approval)
	p.evidence(report.Phase, report.Evidence)
	if report.Result != nil {
		p.Row("Result", string(report.Result.Raw))
	}
	if report.Suggestion != nil {
		p.Row("Suggestion", string(report.Suggestion.Raw))
	}
	p.Row("Next", report.Next)
}

func (p Page) verdict(state v1alpha1.State) {
	outcome := string(state.Outcome)
	if state.Reason != "" {
		outcome += " (" + string(state.Reason) + ")"
	}
	p.Row("Outcome", outcome)
	p.Row("Message", state.Message)
	p.Row("Remedy", state.Remedy)
}

func (p Page) Outcome(state v1alpha1.State, evidence v1alpha1.Evidence) {
	p.paintedRow("Outcome", sentences(string(state.Phase)+".", state.Message), p.phaseColour(string(state.Phase)))
	p.evidence(state.Phase, evidence)
}

func (p Page) evidence(phase v1alpha1.Phase, evidence v1alpha1.Evidence) {
	if phase == v1alpha1.PhasePartial {
		for _, part := range evidence.Parts {
			result := approver.Words(cmp.Or(part.Result, "not tried"))
			p.Row("Part", sentences(fmt.Sprintf("%s: %s.", part.Name, result), part.Message))
		}
	}
	if evidence.Receipt != nil {
		p.Row("Receipt", string(evidence.Receipt.Raw))
	}
}

// Preview writes the result of a dry run. arguments are those of its view, decoded.
func (p Page) Preview(preview v1alpha1.Preview, arguments map[string]any) {
	p.hanging("", "", "Dry run: nothing was created.", p.Bold)
	fmt.Fprintln(p)
	p.verdict(preview.State)
	if preview.Precondition != "" {
		p.Row("Failed", "precondition "+preview.Precondition)
	}
	p.targets(preview.Targets)
	if need := preview.Authority; need != nil {
		p.Row("Level", string(need.Level))
		for _, rule := range need.Rules {
			p.Row("Rule", explainRule(rule))
		}
	}
	if preview.ViewOmitted {
		p.Row("View", "It is too large for a dry run.")
	}
	if preview.View == nil {
		return
	}
	p.Row("Summary", safetext.Rejoined(preview.View.Summary))
	// The same layout that an approver would get.
	account := approver.Describe(preview.View.Effect, nil, "")
	p.account("What would happen", account, "")
	p.arguments(account.Arguments(arguments))
	p.allowances(preview.View, nil)
}

func (p Page) History(h *approver.History) {
	if h.Summary != "" {
		p.Headline(safetext.Rejoined(h.Summary), p.Bold)
		fmt.Fprintln(p)
	}
	p.Row("Request", fmt.Sprintf("%s in %s, for %s", h.Name, h.Namespace, h.Action))
	p.Row("Targets", strings.Join(h.Targets, ", "))
	p.Outcome(h.State, h.Evidence)
	p.Row("Remedy", h.Remedy)
	for _, note := range h.Notes {
		p.Row(note.Label, approver.OneLine(note.Text))
	}
	if h.Archived {
		p.Row("Archived", "It has left the cluster. Its record has the decisions that counted, and no read's result.")
	}
	p.paintedRow("Incomplete", sentences(h.Gaps...), p.Yellow)
	account := h.Account()
	p.account("The effect", account, h.EarlierSince())
	p.arguments(account.Arguments(h.Arguments))
	day := ""
	for _, event := range h.Events {
		if date := event.Time.Format(time.DateOnly); date != day {
			day = date
			p.heading(date + ", UTC")
		}
		lead := fmt.Sprintf("  %s  %-14s", event.Time.Format(time.TimeOnly), approver.Words(event.Kind))
		text := approver.OneLine(event.Detail)
		if event.Actor != "" {
			text = "By " + event.Actor + ". " + text
		}
		p.hanging(lead, strings.Repeat(" ", len(lead)), text, unpainted)
	}
}
