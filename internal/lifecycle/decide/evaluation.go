package decide

import (
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// Evaluation is a request as it was judged at one moment: its seal, people's decisions, and the policies' verdict.
type Evaluation struct {
	Began time.Time
	// Live is true where every read began after Began. Otherwise they came from the caches, and rights were assumed.
	Live bool
	// Unread is an Approval that a live evaluation takes from the cache, as it is.
	Unread  *v1alpha1.Approval
	Request *v1alpha1.ActionRequest
	Sealed  bool

	// Approvals are the request's own, and Current is that of its last revision, unless that was deleted.
	Approvals []*v1alpha1.Approval
	Current   *v1alpha1.Approval
	// Judged are the decisions on Current. Counted is true once those on every Approval have been judged.
	Judged  []binding.Judged
	Counted bool
	Tally   binding.Tally
	// Refused is the Approval on which a person refused.
	Refused *v1alpha1.Approval
	// Doubtful is true where a cached evaluation can't tell whether a decision counts.
	Doubtful bool

	Verdict policy.Verdict
	// TwinUnheld is true until the request has the hold on its effect.
	TwinUnheld bool
	// Need is the authority that the request needs, and Differences how its binding differs from the reviewed one.
	Need        v1alpha1.Authority
	Differences []string
	// Grant stands for the approval, where the course is Send. SpentGrant is set once the request has a use of it.
	Grant      *v1alpha1.ActionGrant
	SpentGrant *v1alpha1.SpentGrant

	Course Course
	// Stop says why the course is Halt. Holder has a hold that the request needs.
	Stop   *status.Stop
	Holder *v1alpha1.Holder
	// QuietUntil is when a wait becomes worth showing.
	QuietUntil time.Time
}

// Halt sets the course to Halt.
func (e *Evaluation) Halt(stop *status.Stop) { e.Course, e.Stop = Halt, stop }

// LastRevision is the last review that a request opened, or the zero one.
func LastRevision(request *v1alpha1.ActionRequest) (last v1alpha1.Revision) {
	if revisions := request.Status.Revisions; len(revisions) > 0 {
		return revisions[len(revisions)-1]
	}
	return last
}

// Revision is the number of the last review, or 0.
func (e *Evaluation) Revision() int32 { return LastRevision(e.Request).Number }

// ApprovalIs reports whether there is a current Approval in a phase.
func (e *Evaluation) ApprovalIs(phase v1alpha1.ApprovalPhase) bool {
	return e.Current != nil && e.Current.Status.Phase == phase
}

// UnderReview reports whether an Approval is open, and its decisions have been counted.
func (e *Evaluation) UnderReview() bool { return e.ApprovalIs(v1alpha1.ApprovalPending) && e.Counted }

// ApprovalOf is nil for a revision whose Approval has been deleted.
func (e *Evaluation) ApprovalOf(revision v1alpha1.Revision) *v1alpha1.Approval {
	for _, approval := range e.Approvals {
		if approval.UID == revision.UID {
			return approval
		}
	}
	return nil
}

// Charges are what sending adds to budgets. What people approved adds nothing to one that counts unreviewed requests.
func (e *Evaluation) Charges() []policy.Charge { return e.due(e.Verdict.Charges) }

// ShadowCharges are the same for the budgets of shadow policies.
func (e *Evaluation) ShadowCharges() []policy.Charge { return e.due(e.Verdict.ShadowCharges) }

func (e *Evaluation) due(charges []policy.Charge) []policy.Charge {
	reviewed := e.Grant == nil && e.Tally.Approved()
	return slices.DeleteFunc(slices.Clone(charges), func(c policy.Charge) bool { return c.Unreviewed && reviewed })
}

// shadow is what shadow policies would have changed: by this evaluation if it tried them, and else as last shown.
func (e *Evaluation) shadow() []v1alpha1.ShadowResult {
	if e.Live && e.Verdict.Stop == nil && e.Verdict.Subject != nil {
		return e.Verdict.Shadow
	}
	return e.Request.Status.Shadow
}

// LeaveBy is when the authority to send runs out.
func (e *Evaluation) LeaveBy() time.Time {
	if e.Grant == nil {
		return e.Verdict.ExpiresAt
	}
	return Earliest(e.Verdict.ExpiresAt, e.Grant.Spec.ExpiresAt.Time)
}

func (e *Evaluation) isPolicyDenial() bool {
	return e.Verdict.Remember && e.Stop != nil && e.Stop.Phase == v1alpha1.PhaseDenied
}

// spent reports whether authority has been used, so that no decision can give or take it any more.
func (s *State) spent(e *Evaluation) bool {
	return s.Operation != nil || e.ApprovalIs(v1alpha1.ApprovalConsumed)
}

// ToJudge lists the Approvals whose decisions matter. A refusal counts on any revision, until authority is spent.
func (s *State) ToJudge(e *Evaluation) []*v1alpha1.Approval {
	return slices.DeleteFunc(slices.Clone(e.Approvals), func(approval *v1alpha1.Approval) bool {
		if s.spent(e) {
			return approval != e.Current
		}
		return approval.Status.Phase.Final() && !Unobserved(approval)
	})
}

// Count adds the judged decisions on one Approval to an evaluation.
func (s *State) Count(e *Evaluation, approval *v1alpha1.Approval, judged []binding.Judged) {
	spent := s.spent(e)
	if spent {
		// What came after consumption is too late, whether it approves or refuses.
		judged = AlreadyCounted(approval, judged)
	}
	tally := binding.Count(*approval.Spec.Authority, judged)
	if tally.Refusal != nil {
		e.Refused, e.Tally = approval, tally
		return
	}
	current := approval == e.Current
	if current {
		e.Judged, e.Tally = judged, tally
	}
	if !spent && (!current || approval.Status.Phase.Final() || LacksRights(approval)) {
		e.Doubtful = true
	}
}

// UnknownCauses names the requests whose unknown outcomes are all that the review is for, if people haven't approved.
// Once none of them turns out applied, the course is Withdraw.
func (e *Evaluation) UnknownCauses() (requests []string) {
	// A stale Approval may have a successor that this pass has not seen. A cancelled one is a withdrawal cut short.
	undecided := e.UnderReview() && !e.Tally.Approved() || e.ApprovalIs(v1alpha1.ApprovalCancelled)
	if !undecided || !e.Verdict.Automatic() || e.Request.Spec.ReviewRequired {
		return nil
	}
	for _, revision := range e.Request.Status.Revisions {
		approval := e.ApprovalOf(revision)
		if approval == nil {
			return nil
		}
		causes := policy.UnknownCauses(*approval.Spec.Authority)
		if len(causes) == 0 {
			return nil
		}
		requests = append(requests, causes...)
	}
	slices.Sort(requests)
	return slices.Compact(requests)
}
