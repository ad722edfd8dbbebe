package approver

import (
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// ledgerEvents has an event for each attempt, each answer and each finding.
func ledgerEvents(operation *v1alpha1.Operation) (events []Event) {
	book := &operation.Status.Ledger
	for _, attempt := range book.Attempts {
		sent := fmt.Sprintf("Attempt %d", attempt.Number)
		if int(attempt.Part) < len(book.Parts) {
			sent += ": " + book.Parts[attempt.Part].Name
		}
		events = append(events, Event{attempt.StartedAt.Time, EventAttempted, "", sent})
		if attempt.AnsweredAt != nil {
			answer := strings.TrimSpace(fmt.Sprintf("Attempt %d: %s. %s", attempt.Number, attempt.Result, attempt.Message))
			kind := EventAnswered
			if attempt.ResolvedBy != "" {
				kind = EventResolved
			}
			events = append(events, Event{attempt.AnsweredAt.Time, kind, attempt.ResolvedBy, answer})
		}
	}
	for _, finding := range book.Findings {
		events = append(events, findingEvent(book, finding))
	}
	if found := operation.Spec.Resolution; found != nil && found.Stamp != nil && ledger.FindingOf(book, found) == nil {
		events = append(events, resolutionEvent(book.Phase, found))
	}
	return events
}

func findingEvent(book *v1alpha1.Ledger, finding v1alpha1.Finding) Event {
	event := Event{finding.Time.Time, EventLookedUp, finding.By, ""}
	if finding.Witness == v1alpha1.WitnessPerson {
		event.Kind = EventResolved
	}
	var words []string
	if finding.Discarded != "" {
		event.Kind, words = EventIgnored, []string{finding.Discarded}
	}
	if finding.Result != "" && int(finding.Part) < len(book.Parts) {
		words = append(words, fmt.Sprintf("%s: %s, up to attempt %d.", finding.Result, book.Parts[finding.Part].Name, finding.Attempt))
	}
	if finding.Retry {
		words = append(words, "Asked for another try.")
	}
	if finding.Abandon {
		words = append(words, "Abandoned the remaining parts.")
	}
	event.Detail = strings.Join(append(words, finding.Message), " ")
	return event
}

// resolutionEvent is for a resolution that is not on the ledger: that of a PARTIAL Operation, or one that the gate has not taken.
func resolutionEvent(phase v1alpha1.Phase, found *v1alpha1.Resolution) Event {
	event := Event{found.Stamp.Seal.Time.Time, EventResolved, found.Stamp.By.Username, fmt.Sprintf("%s. %s", found.Outcome, found.Evidence)}
	switch {
	case found.Outcome == "":
		event.Detail = "Abandoned the remaining parts. " + found.Evidence
	case phase == v1alpha1.PhasePartial:
		event.Detail = "The remaining parts: " + event.Detail
	case phase.Final():
		event.Kind, event.Detail = EventIgnored, "Other evidence came first. "+event.Detail
	}
	return event
}
