package check

import "slices"

// The situations that a run must have come across, or some rules have had nothing to judge.
const (
	SawMail         = "a mail is confirmed"
	SawSigned       = "a signed approval is spent"
	SawBudgetDenial = "a budget denies a request"
	SawDuplicate    = "a retry under a new name is refused as a duplicate"
	SawRewording    = "a retry in new words goes to review"
	SawStepFailed   = "a request shows a lasting error"
	SawUnrecorded   = "a request ends while its Operation can't be created"
	SawAbandoned    = "a later part that still fails is abandoned"
)

// Situations lists them all.
var Situations = slices.Concat(controlSituations, []string{
	SawMail, SawSigned, SawBudgetDenial, SawDuplicate, SawRewording, SawStepFailed, SawUnrecorded, SawAbandoned,
})

// Coverage counts the requests that were in each situation.
func (h *History) Coverage() map[string]int {
	h.mu.Lock()
	defer h.mu.Unlock()
	counts := map[string]int{}
	for name := range h.requests {
		for situation, seen := range h.situationsOf(name) {
			if seen {
				counts[situation]++
			}
		}
	}
	return counts
}

func (h *History) situationsOf(name Name) map[string]bool {
	seen := map[string]bool{}
	note := func(situation string, is bool) { seen[situation] = seen[situation] || is }
	for _, v := range h.requests[name] {
		action, status := v.Object.Spec.Action, v.Object.Status
		note(SawMail, action == ActionMail && status.Phase == Confirmed)
		note(SawBudgetDenial, status.Phase == Denied && status.Reason == "BudgetExceeded")
		note(SawDuplicate, status.DuplicateOf != "")
		note(SawStepFailed, status.Reason == StepFailed)
		note(SawUnrecorded, status.Unrecorded)
	}
	for _, review := range h.reviews[name] {
		for _, v := range h.approvals[review] {
			for _, decision := range v.Object.Spec.Decisions {
				note(SawSigned, consumed(v) && decision.Signature != "" && decision.Approver != UnenrolledSigner)
			}
			for _, rule := range v.Object.Spec.Authority.Rules {
				note(SawRewording, rule.Source == sourceRepeat)
			}
		}
	}
	operation, _ := h.operations[name].latest()
	note(SawAbandoned, operation.Object.broken() && operation.Object.abandoned())
	h.noteFreezes(name, note)
	h.noteGrants(name, note)
	h.noteArchive(name, note)
	return seen
}
