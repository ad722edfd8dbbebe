package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

func approvalStatus(approval *v1alpha1.Approval, phase v1alpha1.ApprovalPhase, reason v1alpha1.Reason, message string, tally binding.Tally) v1alpha1.ApprovalStatus {
	current := *approval.Status.DeepCopy()
	current.Phase, current.Reason, current.Message, current.Decisions = phase, reason, status.Text(message), tally.Statuses
	if tally.Needed > 0 {
		current.Progress = fmt.Sprintf("%d/%d", tally.Approvals, tally.Needed)
	}
	health := status.Stalled
	switch phase {
	case v1alpha1.ApprovalPending:
		health = status.Reconciling
	case v1alpha1.ApprovalConsumed, v1alpha1.ApprovalRejected:
		health = status.Ready
	}
	if phase.Final() && current.EndedAt == nil {
		current.EndedAt = new(ledger.Micro(time.Now()))
	}
	status.Observe(&current.Observed, approval.Generation, health, reason, message)
	return current
}

// OrphanStatus is the status of an Approval that the operator did not open.
func OrphanStatus(approval *v1alpha1.Approval) v1alpha1.ApprovalStatus {
	const message = "The operator did not open this Approval, or it was re-created, so it gives no authority."
	var tally binding.Tally
	for _, decision := range approval.Spec.Decisions {
		tally.Statuses = append(tally.Statuses, v1alpha1.DecisionStatus{Approver: decision.Approver, Verdict: decision.Verdict, Reason: v1alpha1.ReasonOrphaned, Message: message})
	}
	return approvalStatus(approval, v1alpha1.ApprovalOrphaned, v1alpha1.ReasonOrphaned, message, tally)
}

// updateApproval carries the resourceVersion that was read, so it fails if a decision has come or gone since.
func (p *pass) updateApproval(ctx context.Context, approval *v1alpha1.Approval, status v1alpha1.ApprovalStatus) error {
	if equality.Semantic.DeepEqual(approval.Status, status) {
		return nil
	}
	updated := &v1alpha1.Approval{ObjectMeta: identity(approval), Status: status}
	if err := p.Client.Status().Update(ctx, updated); err != nil {
		return err
	}
	*approval = *updated
	return nil
}

// endApproval gives an Approval a final phase, or adds to one that has it. Of its decisions those count that did before,
// and those that ended the request; any other came too late, if nothing worse is wrong with it.
func (p *pass) endApproval(ctx context.Context, approval *v1alpha1.Approval, phase v1alpha1.ApprovalPhase, reason v1alpha1.Reason, message string, decisive []v1alpha1.CountedDecision) error {
	tally := binding.Tally{}
	for _, decision := range approval.Spec.Decisions {
		entry := v1alpha1.DecisionStatus{Approver: decision.Approver, Verdict: decision.Verdict, Counted: true, Reason: v1alpha1.ReasonCounted}
		known := statusOf(approval, decision)
		switch {
		case slices.ContainsFunc(decisive, func(counted v1alpha1.CountedDecision) bool {
			return counted.Approver == decision.Approver && counted.Verdict == decision.Verdict && counted.Digest == approval.Spec.Subject.Digest
		}):
		case known != nil:
			entry = *known
		default:
			judged, err := p.judge(true).Decision(ctx, approval, decision)
			if status.IsKeyUnavailable(err) {
				judged.Reason, judged.Message = v1alpha1.ReasonKeyUnavailable, "The key that would check it is gone."
			} else if err != nil {
				return err
			}
			entry.Counted, entry.Reason, entry.Message = false, judged.Reason, judged.Message
			if judged.Counts() {
				entry.Reason, entry.Message = v1alpha1.ReasonTooLate, fmt.Sprintf("The Approval was %s before the decision could count.", phase)
			}
		}
		tally.Statuses = append(tally.Statuses, entry)
	}
	return p.updateApproval(ctx, approval, approvalStatus(approval, phase, reason, message, tally))
}

// noteLateDecisions says of each entry that came after its Approval ended that it doesn't count.
func (p *pass) noteLateDecisions(ctx context.Context) error {
	for _, approval := range p.approvals {
		if !approval.Status.Phase.Final() || !unobserved(approval) {
			continue
		}
		// A refusal there may still end the request, so until a check has looked, it must stay unobserved.
		if p.operation == nil && p.requestOpen() && !slices.Contains(p.cleared, approval) {
			p.backOff()
			continue
		}
		var decisive []v1alpha1.CountedDecision
		if p.operation != nil {
			decisive = p.operation.Spec.Decisions
		}
		if err := p.endApproval(ctx, approval, approval.Status.Phase, approval.Status.Reason, approval.Status.Message, decisive); err != nil {
			return err
		}
	}
	return nil
}

// retire ends an Approval that is still open though its request can no longer use it.
func (p *pass) retire(ctx context.Context, approval *v1alpha1.Approval, state v1alpha1.State, decisive []v1alpha1.CountedDecision) error {
	// Ending it needs no key.
	if authentic, err := p.authentic(ctx, approval); !authentic && !status.IsKeyUnavailable(err) {
		return err
	}
	// A Reject that arrived along with the ending is still a Reject.
	refusal, err := p.rememberRefusalOn(ctx, approval)
	if err := ignoreMissingKey(err); err != nil {
		return err
	}
	if refusal != nil {
		state, decisive = refusedBy(*refusal).State, append(slices.Clip(decisive), *refusal)
	}
	phase := v1alpha1.ApprovalCancelled
	switch {
	case state.Reason == v1alpha1.ReasonRejected, state.Reason == v1alpha1.ReasonDeclined:
		phase = v1alpha1.ApprovalRejected
	case state.Phase == v1alpha1.PhaseExpired:
		phase = v1alpha1.ApprovalExpired
	case state.Phase == v1alpha1.PhaseStale, state.Phase == v1alpha1.PhaseDenied:
		phase = v1alpha1.ApprovalStale
	}
	return p.endApproval(ctx, approval, phase, state.Reason, state.Message, decisive)
}

func hasRefusal(approval *v1alpha1.Approval) bool {
	return slices.ContainsFunc(approval.Spec.Decisions, func(decision v1alpha1.Decision) bool { return decision.Verdict.Refuses() })
}

// rememberRefusalOn returns the refusal that counts on an Approval, if there is one, once it is safely remembered.
func (p *pass) rememberRefusalOn(ctx context.Context, approval *v1alpha1.Approval) (*v1alpha1.CountedDecision, error) {
	if !hasRefusal(approval) {
		return nil, nil
	}
	judged, err := p.judge(true).All(ctx, approval)
	refusal := binding.Count(*approval.Spec.Authority, judged).Refusal
	if err != nil || refusal == nil {
		return nil, err
	}
	return refusal, p.remember(ctx, approval, *refusal)
}

func (p *pass) remember(ctx context.Context, approval *v1alpha1.Approval, refusal v1alpha1.CountedDecision) error {
	if refusal.Verdict != v1alpha1.VerdictReject {
		return nil
	}
	memory := policy.NewRefusal(approval.Spec.Subject, p.personUID(approval.Spec.Origin.Principal), *approval.Spec.Likeness, refusal.Time.Add(p.RefusalMemory))
	memory.Person, memory.Comment = refusal.Approver, refusal.Comment
	return p.Refusals.Remember(ctx, p.key.Namespace, memory)
}
