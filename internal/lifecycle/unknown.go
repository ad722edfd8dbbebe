package lifecycle

import (
	"context"
	"slices"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

// noteUnknown records that the Operation's outcome is or was unknown, where every check of the action reads it.
// That must be stored before the requester hears of it, and before the Operation's holds are free.
func (p *pass) noteUnknown(ctx context.Context) error {
	operation := p.operation
	if !p.trusted || !ledger.WasUnknown(&operation.Status.Ledger) || policy.TwinKeyOf(operation) == nil {
		return nil
	}
	if !operation.Status.Phase.Final() || ledger.AppliedBy(operation) != nil {
		entry := policy.NewUnknown(operation, p.personUID(operation.Spec.Origin.Principal))
		if err := p.Unknowns.Note(ctx, p.key.Namespace, entry); err != nil {
			return err
		}
	}
	if operation.Status.Phase.Final() {
		return p.settleUnknown(ctx, unknowns.Name(p.key.Namespace, operation.Spec.Origin.UID))
	}
	return nil
}

// settleLeftUnknowns settles the entries that an operator left open when it stopped.
func (p *pass) settleLeftUnknowns(ctx context.Context) error {
	names, err := p.Unknowns.Open(ctx, p.key)
	if err != nil || len(names) == 0 || p.operation != nil && !p.operation.Status.Phase.Final() {
		return err
	}
	if p.operation == nil {
		// The cache may only be behind.
		if operation, err := p.liveOperation(ctx); err != nil || operation != nil {
			return err
		}
	}
	for _, name := range names {
		if err := p.settleUnknown(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) settleUnknown(ctx context.Context, entry string) error {
	var appliedAt time.Time
	if p.operation == nil {
		// With no Operation to say otherwise, it may have been applied.
		appliedAt = time.Now()
	} else if applied := ledger.AppliedBy(p.operation); applied != nil {
		appliedAt = applied.At
	}
	return p.Unknowns.Settle(ctx, entry, appliedAt)
}

// unknownCauses names the requests whose unknown outcomes were the only cause of every revision of the review.
func (a *assessment) unknownCauses() (requests []string) {
	for _, revision := range a.request.Status.Revisions {
		approval := a.approvalOf(revision)
		if approval == nil || len(policy.UnknownCauses(*approval.Spec.Authority)) == 0 {
			return nil
		}
		requests = append(requests, policy.UnknownCauses(*approval.Spec.Authority)...)
	}
	slices.Sort(requests)
	return slices.Compact(requests)
}

// reviewIsUnneeded reports whether only other requests' unknown outcomes called for the review, and none of them was applied.
func (p *pass) reviewIsUnneeded(ctx context.Context, a *assessment) (bool, error) {
	// A stale Approval may have a successor that this pass has not seen. A cancelled one is a withdrawal that was cut short.
	undecided := a.phaseIs(v1alpha1.ApprovalPending) && !a.tally.Approved() || a.phaseIs(v1alpha1.ApprovalCancelled)
	if p.operation != nil || !undecided || !a.verdict.Automatic() {
		return false, nil
	}
	causes := a.unknownCauses()
	if !a.live() {
		return len(causes) > 0, nil
	}
	for _, name := range causes {
		other, err := reader.Find[v1alpha1.Operation](ctx, p.Live, p.key.Namespace, name)
		if err != nil || other == nil || !other.Status.Phase.Final() || ledger.Applied(&other.Status.Ledger) {
			return false, err
		}
	}
	return len(causes) > 0, nil
}

// withdrawReview ends the Approval in a write that fails if someone has just refused, and only then lets the request start over.
func (p *pass) withdrawReview(ctx context.Context, a *assessment) error {
	message := "No review is needed, since nothing was applied by request " + strings.Join(a.unknownCauses(), " or ") + "."
	if a.phaseIs(v1alpha1.ApprovalPending) {
		if err := p.endApproval(ctx, a.current, v1alpha1.ApprovalCancelled, v1alpha1.ReasonNotApplied, message, nil); err != nil {
			return err
		}
	}
	if err := p.releaseHoldsBefore(ctx, a.revision()+1); err != nil {
		return err
	}
	p.backOff()
	return p.updateRequest(ctx, func(current *v1alpha1.ActionRequestStatus) {
		current.State = status.New(v1alpha1.PhasePending, v1alpha1.ReasonNotApplied, message, "Wait: the request goes on by itself.")
		current.ReviewRequired, current.Approval, current.Revisions, current.Authority = false, "", nil, a.verdict.Authority
	})
}
