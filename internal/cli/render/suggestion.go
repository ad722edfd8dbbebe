package render

import "actiongate.dev/actiongate/internal/client/approver"

// suggested says whether a request is what a person suggested.
func (p Page) suggested(r *approver.Review) {
	paint := p.Yellow
	if suggested := r.Approval.Spec.Suggested; suggested != nil && suggested.Exact {
		paint = unpainted
	}
	p.paintedRow("Suggested", r.SuggestedNote(), paint)
}

// Suggestion writes the arguments that a decision suggests.
func (p Page) Suggestion(decision approver.JudgedDecision) {
	if decision.SuggestionDropped() {
		p.item(p.Yellow, "Its suggestion did not fit the action, and was not passed on.")
	}
	fields := decision.Suggested()
	if len(fields) > 0 {
		p.item(unpainted, "Suggested instead:")
	}
	for _, field := range fields {
		p.field("    ", field)
	}
}
