package check

import (
	"errors"
	"slices"
	"time"
)

// expiryGrace is how soon the first try of a later part must follow the part before it, once the request has expired.
const expiryGrace = time.Minute

// checkLaterTries applies the rule Bound to every attempt at a later part.
func (j *judge) checkLaterTries(name Name) {
	for _, attempt := range j.attempts(name) {
		if attempt.Part == 0 {
			continue
		}
		if err := j.allowsLaterTry(name, attempt); err != nil {
			j.report(Bound, name, "attempt %d, at part %d: %v", attempt.Number, attempt.Part, err)
		}
	}
}

func (h *History) allowsLaterTry(name Name, attempt recorded) error {
	operation := attempt.operation
	if !operation.Begun() {
		return errors.New("the first part was not applied")
	}
	// The first try of a change in the cluster only notes there what the call has done.
	notes := attempt.first() && slices.Index(laterParts[operation.Spec.Origin.Action], RoleQuote)+1 == attempt.Part
	if _, ok := h.standing(name, attempt); !ok && !notes {
		return errors.New("the request was cancelled or deleted before it")
	}
	if operation.abandoned() {
		return errors.New("a resolver had abandoned it")
	}
	if attempt.StartedAt.After(operation.Spec.Subject.ExpiresAt) && !attempt.followsAtOnce() {
		return errors.New("the request had expired")
	}
	if attempt.first() {
		return nil
	}
	// The level follows the quote, which may have changed since the call.
	cents := operation.Spec.View.payload().AmountCents
	for _, quote := range h.quoteOf(name, operation).during(attempt.check) {
		cents = min(cents, quote.Object.Spec.AmountCents)
	}
	allows := func(v Version[Policy]) bool { return v.Object.approvalsFor(cents) != forbidden }
	if _, ok := h.policy().during(attempt.check).first(allows); !ok {
		return errors.New("the policy forbade a retry")
	}
	return nil
}

// first reports whether this is its part's first try.
func (r recorded) first() bool {
	earlier := func(a Attempt) bool { return a.Part == r.Part && a.Number < r.Number }
	return !slices.ContainsFunc(r.operation.Status.Attempts, earlier)
}

// followsAtOnce reports whether this is a first try that comes soon after the last news of an earlier part.
func (r recorded) followsAtOnce() bool {
	var news time.Time
	for _, earlier := range r.operation.Status.Attempts {
		if earlier.Part < r.Part && earlier.AnsweredAt.After(news) {
			news = earlier.AnsweredAt
		}
	}
	for _, finding := range r.operation.Status.Findings {
		if finding.Part < r.Part && finding.Time.After(news) {
			news = finding.Time
		}
	}
	return r.first() && r.StartedAt.Sub(news) <= expiryGrace
}

// checkLaterParts applies the rule Honest to what a ledger says of each later part.
func (j *judge) checkLaterParts(name Name) {
	for _, v := range j.operations[name] {
		for i, role := range laterParts[v.Object.Spec.Origin.Action] {
			already, ever := j.changed(name, v, role)
			phase, result := v.Object.Status.Phase, v.Object.result(i+1)
			if (result == Applied || phase == Confirmed) && !already {
				j.report(Honest, name, "it says that its %s was changed before that was so", role)
			}
			if Final(phase) && result != Applied && result != ResultUnknown && ever {
				j.report(Honest, name, "it ended %s with its %s as %q, but that was changed", phase, role, result)
			}
		}
	}
}

// changed reports whether a later part had been applied by the time of a version, and whether it ever was.
func (j *judge) changed(name Name, v Version[Operation], role Role) (already, ever bool) {
	if role == RoleRecord {
		for _, change := range j.changes[name] {
			if change.Role == role && change.Applied {
				already, ever = already || change.Arrived.Before(v.Seen), true
			}
		}
		return already, ever
	}
	marked, ever := j.quoteOf(name, v.Object).first(func(quote Version[Quote]) bool {
		return quote.Object.Spec.State == Sent && quote.Object.Metadata.Annotations[MarkAnnotation] == v.Object.Spec.Key
	})
	return ever && marked.Revision < v.Revision, ever
}
