package check

import (
	"slices"
	"time"
)

// Freeze is an ActionFreeze.
type Freeze struct {
	Spec struct {
		Match struct{ Requesters, Actions []string }
		Until time.Time
	}
}

// reasonFrozen is the reason of a request that waits for a freeze.
const reasonFrozen = "Frozen"

// stops reports whether a freeze matches a request, and has not run out by a time.
func (f Freeze) stops(request Request, at time.Time) bool {
	selects := func(list []string, value string) bool { return len(list) == 0 || slices.Contains(list, value) }
	return selects(f.Spec.Match.Requesters, request.Spec.Principal.Username) &&
		selects(f.Spec.Match.Actions, request.Spec.Action) && (f.Spec.Until.IsZero() || at.Before(f.Spec.Until))
}

func covers(freeze Name, tenant string) bool {
	return freeze.Namespace == tenant || freeze.Namespace == OperatorNamespace
}

// freezesOver lists the freezes that stopped a tenant's request at a revision and a time.
func (h *History) freezesOver(tenant string, request Request, revision int64, at time.Time) (names []Name) {
	for name, versions := range h.freezes {
		if freeze, exists := versions.at(revision); covers(name, tenant) && exists && freeze.Object.stops(request, at) {
			names = append(names, name)
		}
	}
	return names
}

// checkFrozen objects to an attempt, at any part, if one freeze stood from before its check until it was stored.
// The check may have read at any moment in between.
func (j *judge) checkFrozen(name Name) {
	for _, attempt := range j.attempts(name) {
		request, _ := j.origin(name, attempt.operation)
		for _, freeze := range j.freezesOver(name.Namespace, request.Object, attempt.check.from, attempt.stored) {
			_, eased := j.freezes[freeze].within(attempt.check).first(func(v Version[Freeze]) bool {
				return v.Deleted || !v.Object.stops(request.Object, attempt.stored)
			})
			if !eased {
				j.report(Frozen, name, "attempt %d, at part %d, was made under the freeze %s",
					attempt.Number, attempt.Part, freeze)
			}
		}
	}
}

// checkUnharmed objects to a denial, or to the end of an unspent Approval, for which only a freeze can account.
func (j *judge) checkUnharmed(name Name) {
	end, _ := j.requests[name].first(func(v Version[Request]) bool { return Final(v.Object.Status.Phase) })
	status := end.Object.Status.Status
	if status.Reason == reasonFrozen || status.Phase == Denied && j.onlyFrozen(name, end.Revision) {
		j.report(Frozen, name, "a freeze left it %s", status)
	}
	for _, review := range j.reviews[name] {
		ended, ok := j.approvals[review].first(func(v Version[Approval]) bool { return Final(v.Object.Status.Phase) })
		if ok && !consumed(ended) && j.onlyFrozen(name, ended.Revision) {
			j.report(Frozen, name, "a freeze left Approval %s %s", review.Name, ended.Object.Status)
		}
	}
}

// onlyFrozen reports whether a request had met a freeze by a revision, and nothing else that could end it or a review.
func (j *judge) onlyFrozen(name Name, by int64) bool {
	made := j.requests[name][0]
	request, life := made.Object, span{made.Revision, by}
	mayEndByItself := request.Spec.Action == ActionHurried || request.Spec.Action == ActionBudgeted
	quoteName := Name{name.Namespace, request.quote()}
	if mayEndByItself || j.askedFor[quoteName] > 1 || j.calledOff(name, life) {
		return false
	}
	quote, quoteStood := j.quotes[quoteName].throughout(life)
	customer, customerStood := j.customers[Name{name.Namespace, quote.Spec.Customer}].throughout(life)
	policy, policyStood := j.policy().throughout(life)
	allowed := !customer.Spec.EmailOptOut && policy.approvalsFor(quote.Spec.AmountCents) != forbidden
	return quoteStood && customerStood && policyStood && allowed && len(j.freezesMet(name.Namespace, made, life)) > 0
}

// calledOff reports whether a request was cancelled or deleted within a span, or a review of it refused or deleted.
func (h *History) calledOff(name Name, life span) bool {
	_, withdrawn := h.requests[name].within(life).first(func(v Version[Request]) bool {
		return v.Deleted || v.Object.Spec.Cancel
	})
	return withdrawn || slices.ContainsFunc(h.reviews[name], func(review Name) bool {
		_, ended := h.approvals[review].within(life).first(func(v Version[Approval]) bool {
			return v.Deleted || v.Object.refused()
		})
		return ended
	})
}

// freezesMet lists the freezes that stopped a request at some time in a span that begins when it was made.
func (h *History) freezesMet(tenant string, made Version[Request], life span) (names []Name) {
	stops := func(v Version[Freeze]) bool { return v.Object.stops(made.Object, made.Seen) }
	for name, versions := range h.freezes {
		if covers(name, tenant) && slices.ContainsFunc(versions.during(life), stops) {
			names = append(names, name)
		}
	}
	return names
}
