package check

// The situations that give the rules Frozen and Granted something to judge.
const (
	sawThawed         = "a frozen request is sent after the lifting"
	sawRanOut         = "a frozen request is sent after the freeze runs out"
	sawAllFrozen      = "a freeze of all tenants holds a request back"
	sawApprovalKept   = "an approval outlasts a freeze"
	sawResendFrozen   = "a freeze holds a resend back"
	sawLaterFrozen    = "a freeze holds a later part back"
	sawGranted        = "a request is confirmed under a grant"
	sawReviewGranted  = "a grant serves a request under review"
	sawGrantRefused   = "a person refuses a request that a grant covers"
	sawGrantUsedUp    = "a grant is passed over, as it is used up"
	sawGrantUncovered = "a grant is passed over, as its condition is false"
	sawGrantRevoked   = "a grant is passed over, as it was revoked"
	sawGrantExpired   = "a grant is passed over, as it has expired"
	sawGrantOutdated  = "a grant is passed over, as it is outdated"
	sawGrantQuorum    = "a grant is passed over for a quorum"
	sawGrantBudget    = "a grant is passed over for a budget's review"
	sawGrantRepeat    = "a grant is passed over for a repeat's review"
)

var controlSituations = []string{
	sawThawed, sawRanOut, sawAllFrozen, sawApprovalKept, sawResendFrozen, sawLaterFrozen,
	sawGranted, sawReviewGranted, sawGrantRefused, sawGrantUsedUp, sawGrantUncovered, sawGrantRevoked, sawGrantExpired,
	sawGrantOutdated, sawGrantQuorum, sawGrantBudget, sawGrantRepeat,
}

func (h *History) noteFreezes(name Name, note func(string, bool)) {
	if held, ok := h.operations[name].first(func(v Version[Operation]) bool { return v.Object.MetFreeze() }); ok {
		note(sawLaterFrozen, held.Object.Begun())
		note(sawResendFrozen, !held.Object.Begun() && len(held.Object.Status.Attempts) > 0)
	}
	held, ok := h.requests[name].first(func(v Version[Request]) bool { return v.Object.Status.Reason == reasonFrozen })
	attempts := h.attempts(name)
	if !ok || len(attempts) == 0 || attempts[0].check.to < held.Revision {
		return
	}
	for _, freeze := range h.freezesOver(name.Namespace, held.Object, held.Revision, held.Seen) {
		_, stillThere := h.freezes[freeze].at(attempts[0].check.to)
		note(sawThawed, !stillThere)
		note(sawRanOut, stillThere)
		note(sawAllFrozen, freeze.Namespace == OperatorNamespace)
	}
	for _, review := range h.reviews[name] {
		_, spent := h.approvals[review].first(consumed)
		approved, ok := h.approvals[review].first(func(v Version[Approval]) bool { return v.Object.approvers("") > 0 })
		note(sawApprovalKept, spent && ok &&
			len(h.freezesOver(name.Namespace, held.Object, approved.Revision, approved.Seen)) > 0)
	}
}

func (h *History) noteGrants(name Name, note func(string, bool)) {
	operation, _ := h.operations[name].latest()
	granted := operation.Object.Spec.Grant != SpentGrant{}
	note(sawGranted, granted && operation.Object.Status.Phase == Confirmed)
	note(sawReviewGranted, granted && len(h.reviews[name]) > 0)
	for _, review := range h.reviews[name] {
		versions := h.approvals[review]
		h.eachGrant(name, versions[0], func(grant Grant, flaws []flaw) {
			need, open := versions[0].Object.Spec.Authority, len(flaws) == 0 && !grant.usedUp()
			note(sawGrantQuorum, open && need.Approvals > 1)
			note(sawGrantBudget, open && need.Approvals == 1 && need.personalCause() == sourceBudget)
			note(sawGrantRepeat, open && need.Approvals == 1 && need.personalCause() == sourceRepeat)
			// The rest count only where nothing else stood in the grant's way.
			if need.Approvals > 1 || need.personalCause() != "" {
				return
			}
			note(sawGrantUsedUp, len(flaws) == 0 && grant.usedUp())
			if len(flaws) == 1 && !grant.usedUp() {
				note(sawGrantUncovered, flaws[0] == uncovered)
				note(sawGrantRevoked, flaws[0] == revoked)
				note(sawGrantExpired, flaws[0] == expired)
				note(sawGrantOutdated, flaws[0] == outdated)
			}
		})
		if refusal, ok := versions.first(func(v Version[Approval]) bool { return v.Object.refused() }); ok {
			need := refusal.Object.Spec.Authority
			oneWouldDo := need.Approvals == 1 && need.personalCause() == ""
			h.eachGrant(name, refusal, func(grant Grant, flaws []flaw) {
				note(sawGrantRefused, oneWouldDo && len(flaws) == 0 && !grant.usedUp())
			})
		}
	}
}

// eachGrant visits the tenant's grants as they were at a write of a review, with their flaws for its request.
func (h *History) eachGrant(request Name, review Version[Approval], visit func(Grant, []flaw)) {
	asked, _ := h.requests[request].at(review.Revision)
	then := span{review.Revision, review.Revision}
	o := occasion{asked.Object, review.Object.Spec.View.payload().AmountCents, then, review.Seen}
	for name, versions := range h.grants {
		if grant, _ := versions.at(review.Revision); name.Namespace == request.Namespace && grant.Revision > 0 {
			visit(grant.Object, h.flaws(versions, o))
		}
	}
}
