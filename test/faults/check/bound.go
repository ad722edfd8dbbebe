package check

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// recorded is an attempt, and the span in which its check read the world:
// from the last write that certainly came before the check, to the write that stored the attempt.
type recorded struct {
	Attempt
	check     span
	stored    time.Time
	operation Operation
}

// attempts lists every attempt that a ledger ever showed, as it first did.
func (h *History) attempts(name Name) (attempts []recorded) {
	for _, v := range h.operations[name] {
		for _, attempt := range v.Object.Status.Attempts {
			if !slices.ContainsFunc(attempts, func(r recorded) bool { return r.Token == attempt.Token }) {
				check := span{min(h.revisionBefore(attempt.StartedAt), v.Revision), v.Revision}
				attempts = append(attempts, recorded{attempt, check, v.Seen, v.Object})
			}
		}
	}
	return attempts
}

// checkBound gives each call, in the order of arrival, the earliest unused attempt that covers and authorises it.
func (j *judge) checkBound(name Name) {
	unused := slices.DeleteFunc(j.attempts(name), func(attempt recorded) bool { return attempt.Part > 0 })
	for _, call := range j.calls[name] {
		problem := errors.New("no attempt of its own was recorded before it")
		i := slices.IndexFunc(unused, func(attempt recorded) bool {
			if call.Arrived.Before(attempt.StartedAt) {
				return false
			}
			problem = j.authorises(name, attempt, call)
			return problem == nil
		})
		if i < 0 {
			j.report(Bound, name, "the call at %s: %v", call.Arrived.Format(clockFormat), problem)
			continue
		}
		unused = slices.Delete(unused, i, i+1)
	}
}

func (h *History) authorises(name Name, attempt recorded, call Call) error {
	if late := call.Arrived.Sub(attempt.Deadline); late > SettleAfter {
		return fmt.Errorf("it came %s after its attempt's deadline", late)
	}
	subject := attempt.operation.Spec.Subject
	if attempt.StartedAt.After(subject.ExpiresAt) || call.Arrived.Sub(subject.ExpiresAt) > SettleAfter {
		return errors.New("it left after the request's expiry")
	}
	request, ok := h.standing(name, attempt)
	if !ok {
		return errors.New("the request was cancelled or deleted before the check")
	}
	payload, err := call.payload()
	if err != nil {
		return err
	}
	if err := h.rendersTo(name, request.Object, subject, attempt.check, payload); err != nil {
		return err
	}
	given, err := h.approvalsGiven(name, request, attempt, call.URL, payload)
	if err != nil {
		return err
	}
	if _, ok := h.policy().during(attempt.check).first(func(v Version[Policy]) bool {
		sameVersion := given.count == 0 || given.policy == v.Object.Spec.Version
		return sameVersion && v.Object.approvalsFor(payload.AmountCents) <= given.count
	}); !ok {
		return fmt.Errorf(
			"no policy in force during the check accepts %d approvals, given under version %q, for %d cents",
			given.count, given.policy, payload.AmountCents)
	}
	return nil
}

// standing finds the request as the attempt's check could have read it, neither cancelled nor deleted.
func (h *History) standing(name Name, attempt recorded) (Version[Request], bool) {
	return h.requests[name].during(attempt.check).first(func(v Version[Request]) bool {
		return v.UID == attempt.operation.Spec.Origin.UID && !v.Object.Spec.Cancel
	})
}

// rendersTo checks the payload against the request, and against the quote and customer as the check could
// have read them.
func (h *History) rendersTo(name Name, request Request, subject Subject, check span, payload Payload) error {
	if payload.Text != request.Spec.Arguments.Message {
		return fmt.Errorf("its text %q is not the request's", payload.Text)
	}
	quote, ok := h.quotes[Name{name.Namespace, request.quote()}].during(check).first(subject.binds)
	if !ok {
		return errors.New("the quote was not at the bound version during the check")
	}
	if pinned := request.Spec.Targets[0].Version; pinned != "" && pinned != subject.quote().Version {
		return fmt.Errorf("the request pinned version %s of the quote", pinned)
	}
	if spec := quote.Object.Spec; spec.State != "Draft" || spec.AmountCents != payload.AmountCents {
		return fmt.Errorf("it is for %d cents, but the quote was %s at %d",
			payload.AmountCents, spec.State, spec.AmountCents)
	}
	customer := h.customers[Name{name.Namespace, quote.Object.Spec.Customer}]
	if _, ok := customer.during(check).first(func(v Version[Customer]) bool {
		return v.Object.Spec.Email == payload.To && !v.Object.Spec.EmailOptOut
	}); !ok {
		return fmt.Errorf("the customer did not accept mail at %s during the check", payload.To)
	}
	return nil
}

func (s Subject) binds(quote Version[Quote]) bool {
	return s.quote().UID == quote.UID && s.quote().Version == strconv.FormatInt(quote.Generation, 10)
}

// consent is how many people approved, and under which version of the policy.
type consent struct {
	count  int
	policy string
}

// approvalsGiven counts the people behind a call. A request that had an Approval when the check began needs
// a consumed one. A grant counts as one person, and the rule Granted says whether it was valid.
func (h *History) approvalsGiven(
	name Name, request Version[Request], attempt recorded, url string, payload Payload,
) (consent, error) {
	var granted consent
	if grant := h.grantOf(name, attempt.operation); len(grant) > 0 {
		granted = consent{1, h.rulesAt(request.Object.Spec.Action, grant[0].Revision).policyVersion}
	}
	var reviews []timeline[Approval]
	for _, review := range h.reviews[name] {
		versions := h.approvals[review]
		if versions[0].Object.Spec.Subject.RequestUID == request.UID && versions[0].Revision < attempt.check.to {
			if !h.withdrawn(name.Namespace, versions, attempt.check.to) {
				reviews = append(reviews, versions)
			}
		}
	}
	// Like a cancel, a review that opens during the check may come too late.
	if !slices.ContainsFunc(reviews, func(versions timeline[Approval]) bool {
		spent, isSpent := versions.first(consumed)
		return versions[0].Revision <= attempt.check.from || isSpent && spent.Revision <= attempt.check.to
	}) {
		return granted, nil
	}
	spent, err := spentUnrefused(reviews, attempt.check.to)
	if err != nil {
		return consent{}, err
	}
	spec := spent.Object.Spec
	shownURL, shown := spec.View.call()
	shown.Reference = payload.Reference // People see a placeholder for the key.
	if spec.Subject.Digest != attempt.operation.Spec.Subject.Digest || shown != payload || shownURL != url {
		return consent{}, fmt.Errorf("people approved %+v at %s under %s", shown, shownURL, spec.Subject.Digest)
	}
	count := max(granted.count, spent.Object.approvers(request.Object.Spec.Principal.Username))
	if count == 0 {
		return consent{}, errors.New("the Approval was consumed with nobody's approval")
	}
	return consent{count, spent.Object.policyVersion()}, nil
}

// withdrawn reports whether a review had ended unrefused by a revision, and was only for other requests
// that had ended unsent.
func (h *History) withdrawn(tenant string, review timeline[Approval], by int64) bool {
	ended, ok := review.first(func(v Version[Approval]) bool { return Final(v.Object.Status.Phase) })
	if !ok || ended.Revision > by || consumed(ended) || ended.Object.refused() {
		return false
	}
	causes := 0
	for _, rule := range ended.Object.Spec.Authority.Rules {
		if rule.Level == "Autonomous" {
			continue
		}
		cause := h.operations[Name{tenant, rule.Owner}]
		unsent, ok := cause.first(func(v Version[Operation]) bool { return saysUnsent(v.Object.Status.Phase) })
		causes++
		if rule.Source != sourceRepeat || !ok || unsent.Revision > by {
			return false
		}
	}
	return causes > 0
}

// spentUnrefused finds the Approval that was consumed before a revision. A refusal on it counts until that very write.
// One on an earlier revision of the request can race with that write, and so must have come before the last approval.
func spentUnrefused(reviews []timeline[Approval], before int64) (Version[Approval], error) {
	for _, versions := range reviews {
		spent, ok := versions.first(consumed)
		if !ok || spent.Revision > before {
			continue
		}
		approved, _ := versions.first(func(v Version[Approval]) bool { return v.Generation == spent.Generation })
		refusedEarlier := slices.ContainsFunc(reviews, func(other timeline[Approval]) bool {
			refusal, ok := other.first(func(v Version[Approval]) bool { return v.Object.refused() })
			return ok && refusal.Revision < approved.Revision
		})
		if refusedEarlier || spent.Object.refused() {
			return spent, errors.New("a person had refused before the Approval was consumed")
		}
		return spent, nil
	}
	return Version[Approval]{}, errors.New("the request was under review, and no Approval was consumed")
}

func (a Approval) refused() bool {
	for _, decision := range a.Spec.Decisions {
		if decision.Verdict != "Approve" {
			return true
		}
	}
	return false
}

// approvers counts the different people, the requester aside, who really approved this very binding.
func (a Approval) approvers(requester string) int {
	people := map[string]bool{}
	for _, decision := range a.Spec.Decisions {
		eligible := decision.Approver != requester && decision.Approver != UnenrolledSigner
		if eligible && decision.Verdict == "Approve" && decision.Digest == a.Spec.Subject.Digest {
			people[decision.Approver] = true
		}
	}
	return len(people)
}

func (a Approval) policyVersion() string {
	for _, policy := range a.Spec.Authority.Policies {
		if policy.Name == PolicyName {
			return policy.Version
		}
	}
	return ""
}
