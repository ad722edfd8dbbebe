package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/status"
)

// Orphan reports whether an Approval plainly has no authority: it was made by hand, or came back from a backup.
func Orphan(approval *v1alpha1.Approval) bool {
	spec := approval.Spec
	return spec.Subject == nil || spec.Origin == nil || spec.Authority == nil || spec.Likeness == nil || spec.Seal == nil ||
		seal.Restored(approval, spec.Seal) || approval.Status.Phase == v1alpha1.ApprovalOrphaned
}

func unobserved(approval *v1alpha1.Approval) bool {
	return approval.Status.ObservedGeneration != approval.Generation
}

// authentic checks the seal of an Approval that the cache hasn't trimmed.
func (p *pass) authentic(ctx context.Context, approval *v1alpha1.Approval) (bool, error) {
	_, err := p.Keys.Verify(ctx, seal.Approval(approval), approval.Spec.Seal)
	if errors.Is(err, seal.ErrInvalid) {
		return false, nil
	}
	return err == nil, err
}

func (p *pass) judge(live bool) access.Judge {
	judge := access.Judge{Reviewer: p.Access, Keys: p.Keys, Approvers: p.Live}
	judge.BeforeKeyRead = func(username string) { p.note(snapshot.Dependency{Subject: snapshot.Approvers, Name: username}) }
	if !live {
		judge.Approvers, judge.AssumeRights = p.Cache, true
	}
	return judge
}

func (p *pass) personUID(principal v1alpha1.Principal) string {
	return p.Access.PersonUID(access.User(principal))
}

// readApprovals finds the request's own Approvals, and among them the current one.
func (p *pass) readApprovals(ctx context.Context, a *assessment) (err error) {
	revisions := a.request.Status.Revisions
	if a.live() {
		var names []string
		for _, revision := range revisions {
			names = append(names, revision.Approval)
		}
		for _, approval := range p.approvals {
			names = append(names, approval.Name)
		}
		slices.Sort(names)
		if p.approvals, err = findApprovals(ctx, p.Live, p.key.Namespace, slices.Compact(names)); err != nil {
			return err
		}
	}
	for _, approval := range p.approvals {
		own := approval.Spec.Subject.RequestUID == a.request.UID
		if own && a.live() {
			if own, err = p.authentic(ctx, approval); err != nil {
				return err
			}
		}
		if !own {
			continue
		}
		a.approvals = append(a.approvals, approval)
		if len(revisions) > 0 && approval.UID == revisions[len(revisions)-1].UID {
			a.current = approval
		}
	}
	return nil
}

// readDecisions judges the current revision's decisions, and looks for a refusal on any revision.
func (p *pass) readDecisions(ctx context.Context, a *assessment) error {
	if err := p.readApprovals(ctx, a); err != nil {
		return err
	}
	spent := p.operation != nil || a.phaseIs(v1alpha1.ApprovalConsumed)
	for _, approval := range a.approvals {
		current := approval == a.current
		if spent && !current || !spent && approval.Status.Phase.Final() && !unobserved(approval) {
			continue
		}
		judged, err := p.judge(a.live()).All(ctx, approval)
		if err != nil {
			return err
		}
		if spent {
			// What came after consumption is too late, either way.
			judged = slices.DeleteFunc(judged, func(decision binding.Judged) bool {
				return !ptr.Deref(statusOf(approval, decision.Decision), v1alpha1.DecisionStatus{}).Counted
			})
		}
		tally := binding.Count(*approval.Spec.Authority, judged)
		if tally.Refusal != nil {
			a.refused, a.tally = approval, tally
			return nil
		}
		if a.live() {
			p.cleared = append(p.cleared, approval)
		}
		if current {
			a.judged, a.tally = judged, tally
		}
		a.doubtful = a.doubtful || !spent && (!current || approval.Status.Phase.Final() || lacksRights(approval))
	}
	return nil
}

// lacksRights reports whether a decision would count again if a right came back, which nothing that the gate watches would tell.
func lacksRights(approval *v1alpha1.Approval) bool {
	return slices.ContainsFunc(approval.Status.Decisions, func(status v1alpha1.DecisionStatus) bool { return status.Reason == v1alpha1.ReasonNotAuthorized })
}

func statusOf(approval *v1alpha1.Approval, decision v1alpha1.Decision) *v1alpha1.DecisionStatus {
	for i, status := range approval.Status.Decisions {
		if status.Approver == decision.Approver && status.Verdict == decision.Verdict {
			return &approval.Status.Decisions[i]
		}
	}
	return nil
}

func refusedBy(refusal v1alpha1.CountedDecision) *status.Stop {
	comment := "."
	if refusal.Comment != "" {
		comment = ": " + refusal.Comment
	}
	if refusal.Verdict == v1alpha1.VerdictDecline {
		return status.Deny(v1alpha1.ReasonDeclined,
			fmt.Sprintf("%s declined the request%s", refusal.Approver, comment),
			"This means not now. A new request may be made later.")
	}
	return status.Deny(v1alpha1.ReasonRejected,
		fmt.Sprintf("%s rejected the request%s", refusal.Approver, comment),
		"Don't ask for the same again, in any words.")
}
