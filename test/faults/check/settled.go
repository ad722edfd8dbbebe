package check

import (
	"errors"
	"fmt"
	"slices"
)

// Unsettled lists what has neither ended nor waits for a person, so that a run knows when to stop.
func (h *History) Unsettled() []Violation {
	h.mu.Lock()
	defer h.mu.Unlock()
	j := &judge{History: h}
	for name := range h.requests {
		j.checkSettled(name)
	}
	return j.sorted()
}

func (j *judge) checkSettled(name Name) {
	operation, recorded := j.operations[name].latest()
	if recorded && !Final(operation.Object.Status.Phase) && !j.needsPerson(name) {
		j.report(Settles, name, "its Operation is still %s", operation.Object.Status.Status)
	}
	request, exists := j.requests[name].latest()
	open := exists && !Final(request.Object.Status.Phase)
	if exists && !open && !recorded && !j.archived(name) {
		j.report(Settles, name, "it has no Operation, though it is %s", request.Object.Status.Status)
	}
	if exists && (recorded || j.archived(name)) && request.Object.Status.Unrecorded {
		j.report(Settles, name, "it is still marked unrecorded, so its holds and debits may not be free")
	}
	// A run leaves no freeze in force.
	if open && request.Object.Status.Reason == reasonFrozen {
		j.report(Settles, name, "it is still %s", request.Object.Status.Status)
	} else if open {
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

// needsPerson reports whether the gate has done all that it can for an Operation that still has its holds.
func (h *History) needsPerson(name Name) bool {
	latest, _ := h.operations[name].latest()
	operation := latest.Object
	switch phase := operation.Status.Phase; {
	case Final(phase):
		return operation.holds()
	case operation.awaitsItsResolution():
		return false
	case !operation.Begun():
		return phase == Unknown && !HasLookup(operation.Spec.Origin.Action)
	case h.mayNotGoOn(name, operation):
		return phase == Unknown
	default:
		tried := slices.ContainsFunc(operation.Status.Attempts, func(attempt Attempt) bool { return attempt.Part > 0 })
		return tried && operation.broken()
	}
}

// mayNotGoOn reports whether something keeps the gate from trying a later part again.
func (h *History) mayNotGoOn(name Name, operation Operation) bool {
	request, exists := h.requests[name].latest()
	quote, quoteExists := h.quoteOf(name, operation).latest()
	policy, _ := h.policy().latest()
	withdrawn := !exists || request.UID != operation.Spec.Origin.UID || request.Object.Spec.Cancel
	moved := !quoteExists || !operation.Spec.Subject.binds(quote) && quote.Object.Spec.State != Sent
	return withdrawn || moved || operation.Spec.Origin.Action == ActionHurried ||
		policy.Object.approvalsFor(quote.Object.Spec.AmountCents) == forbidden
}

func (h *History) waitsForPerson(name Name, request Request) error {
	if request.Status.Phase == Unknown || request.Status.Phase == Dispatched && request.Status.WaitingFor.Name == "" {
		if !h.needsPerson(name) {
			return errors.New("its Operation needs no person")
		}
		return nil
	}
	if request.Spec.Cancel || request.Spec.Action == ActionHurried {
		return errors.New("it should have been cancelled or have expired")
	}
	if holder := request.Status.WaitingFor.Name; holder != "" {
		other := Name{name.Namespace, holder}
		if h.needsPerson(other) {
			return nil
		}
		// A twin may be under review, or itself wait for a request that needs a person.
		twin, exists := h.requests[other].latest()
		isOpenTwin := exists && request.Status.WaitingFor.SameEffect && !Final(twin.Object.Status.Phase)
		if !isOpenTwin || twin.Object.Status.WaitingFor.SameEffect || h.waitsForPerson(other, twin.Object) != nil {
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
	case approval.Spec.View.payload().To != customer.Object.Spec.Email:
		return errors.New("its Approval shows an outdated address")
	case approval.policyVersion() != policy.Object.Spec.Version:
		return errors.New("its Approval is under an outdated policy")
	}
	if grant := h.idleGrant(name.Namespace, request, quote.Object.Spec.AmountCents); grant != "" {
		return fmt.Errorf("the grant %s should have served it", grant)
	}
	return nil
}
