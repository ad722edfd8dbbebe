package check

import (
	"errors"
	"fmt"
)

// Unsettled lists what has neither ended nor waits for a person, so that a run knows when to stop.
func (h *History) Unsettled() []Violation {
	h.mu.Lock()
	defer h.mu.Unlock()
	j := &judge{History: h}
	for name := range h.requests {
		j.checkSettled(name)
	}
	return j.violations
}

func (j *judge) checkSettled(name Name) {
	if operation, exists := j.operations[name].latest(); exists && !Final(operation.Object.Status.Phase) && !operation.Object.needsPerson() {
		j.report(Settles, name, "its Operation is still %s", operation.Object.Status.Status)
	}
	request, exists := j.requests[name].latest()
	open := exists && !Final(request.Object.Status.Phase)
	if open {
		if err := j.waitsForPerson(name, request.Object); err != nil {
			j.report(Settles, name, "%v; the request is %s", err, request.Object.Status.Status)
		}
	}
	for _, review := range j.reviews[name] {
		approval, exists := j.approvals[review].latest()
		if exists && !Final(approval.Object.Status.Phase) && (!open || request.Object.Status.Approval != review.Name) {
			j.report(Settles, name, "Approval %s is open, but no request waits for it", review.Name)
		}
	}
}

func (s Status) String() string { return fmt.Sprintf("%s (%s: %s)", s.Phase, s.Reason, s.Message) }

func (o Operation) needsPerson() bool {
	undecidable := o.Status.Phase == Unknown && !HasLookup(o.Spec.Origin.Action)
	return (undecidable || o.Status.Phase == Partial) && o.Spec.Resolution == nil
}

func (h *History) waitsForPerson(name Name, request Request) error {
	if request.Status.Phase == Unknown {
		if operation, _ := h.operations[name].latest(); !operation.Object.needsPerson() {
			return errors.New("its Operation needs no person")
		}
		return nil
	}
	if request.Spec.Cancel || request.Spec.Action == ActionHurried {
		return errors.New("it should have been cancelled or have expired")
	}
	if holder := request.Status.WaitingFor.Name; holder != "" {
		other := Name{name.Namespace, holder}
		if operation, _ := h.operations[other].latest(); operation.Object.needsPerson() {
			return nil
		}
		// A twin may be under review, or itself wait for a request that needs a person.
		twin, exists := h.requests[other].latest()
		if !exists || !request.Status.WaitingFor.SameEffect || twin.Object.Status.WaitingFor.SameEffect || Final(twin.Object.Status.Phase) ||
			h.waitsForPerson(other, twin.Object) != nil {
			return fmt.Errorf("it waits for %s, which needs no person", holder)
		}
		return nil
	}
	if request.Status.Phase != Awaiting {
		return errors.New("nothing holds it up")
	}
	return h.reviewIsCurrent(name, request)
}

// reviewIsCurrent requires an open Approval that lacks decisions and shows the world as it is now.
func (h *History) reviewIsCurrent(name Name, request Request) error {
	latest, exists := h.approvals[Name{name.Namespace, request.Status.Approval}].latest()
	approval := latest.Object
	quote, quoteExists := h.quotes[Name{name.Namespace, request.quote()}].latest()
	customer, _ := h.customers[Name{name.Namespace, quote.Object.Spec.Customer}].latest()
	policy, _ := h.policy().latest()
	switch {
	case !exists || Final(approval.Status.Phase):
		return errors.New("it has no open Approval")
	case approval.refused() || approval.approvers(request.Spec.Principal.Username) >= approval.Spec.Authority.Approvals:
		return errors.New("people have decided")
	case !quoteExists || !approval.Spec.Subject.binds(quote):
		return errors.New("its Approval shows an outdated quote")
	case approval.Spec.View.Effect.HTTP.JSON.To != customer.Object.Spec.Email:
		return errors.New("its Approval shows an outdated address")
	case approval.policyVersion() != policy.Object.Spec.Version:
		return errors.New("its Approval is under an outdated policy")
	default:
		return nil
	}
}
