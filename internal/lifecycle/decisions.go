package lifecycle

import (
	"context"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

func newJudge(p *pass, live bool) access.Judge {
	judge := access.Judge{Reviewer: p.Access, Keys: p.Keys, Approvers: p.Live}
	judge.BeforeKeyRead = func(username string) {
		p.dependOn(snapshot.Dependency{Subject: snapshot.Approvers, Name: username})
	}
	if !live {
		judge.Approvers, judge.AssumeRights = p.Cache, true
	}
	return judge
}

func (e *Engine) personUID(principal v1alpha1.Principal) string {
	return e.Access.PersonUID(access.User(principal))
}

// endApproval gives an Approval a final phase, or adds the status of late decisions to one that has it.
func endApproval(ctx context.Context, p *pass, approval *v1alpha1.Approval, ending decide.ApprovalState) error {
	var tally binding.Tally
	for _, decision := range approval.Spec.Decisions {
		known := ending.Known(approval, decision)
		if known == nil {
			judged, err := newJudge(p, true).Decision(ctx, approval, decision)
			if status.IsKeyUnavailable(err) {
				judged.Reason, judged.Message = v1alpha1.ReasonKeyUnavailable, "The key that would check it is gone."
			} else if err != nil {
				return err
			}
			known = ending.Late(judged)
		}
		tally.Statuses = append(tally.Statuses, *known)
	}
	return p.updateApproval(ctx, approval, ending.Status(approval, tally, p.now()))
}

// noteLateDecisions says of each entry that came after its Approval ended that it doesn't count.
func noteLateDecisions(ctx context.Context, p *pass) error {
	for _, approval := range p.Approvals {
		ended := approval.Status
		if !ended.Phase.Final() || !decide.Unobserved(approval) {
			continue
		}
		// A refusal there may still end the request, so it must stay unobserved until a live evaluation has looked.
		if p.Operation == nil && p.RequestOpen() && !slices.Contains(p.cleared, approval) {
			p.backoff = true
			continue
		}
		ending := decide.ApprovalState{Phase: ended.Phase, Reason: ended.Reason, Message: ended.Message}
		if p.Operation != nil {
			ending.Decisive = p.Operation.Spec.Decisions
		}
		if err := endApproval(ctx, p, approval, ending); err != nil {
			return err
		}
	}
	return nil
}

// retire ends those of some Approvals that are still open, though their request has no more use for them.
func retire(ctx context.Context, p *pass, approvals []*v1alpha1.Approval, state decide.ApprovalState) error {
	for _, approval := range approvals {
		if approval.Status.Phase.Final() {
			continue
		}
		// Ending it needs no key.
		authentic, err := p.isAuthentic(ctx, approval)
		if ignoreMissingKey(err) != nil {
			return err
		} else if !authentic && err == nil {
			continue
		}
		// A Reject that arrived along with the ending is still a Reject.
		refusal, err := rememberRefusalOn(ctx, p, approval)
		if ignoreMissingKey(err) != nil {
			return err
		}
		ending := state
		if refusal != nil {
			ending = decide.EndingWith(decide.RefusedBy(*refusal).State, append(slices.Clip(state.Decisive), *refusal))
		}
		if err := endApproval(ctx, p, approval, ending); err != nil {
			return err
		}
	}
	return nil
}

// rememberRefusalOn returns the refusal that counts on an Approval, if there is one, once it is stored.
func rememberRefusalOn(ctx context.Context, p *pass, approval *v1alpha1.Approval) (*v1alpha1.CountedDecision, error) {
	if !decide.HasRefusal(approval) {
		return nil, nil
	}
	judged, err := newJudge(p, true).All(ctx, approval)
	refusal := binding.Count(*approval.Spec.Authority, judged).Refusal
	if err != nil || refusal == nil {
		return nil, err
	}
	return refusal, rememberRefusal(ctx, p, approval, *refusal)
}

// rememberRefusal stores a Reject. A Decline means only "not now", so only its suggestion is stored.
func rememberRefusal(ctx context.Context, p *pass, approval *v1alpha1.Approval, by v1alpha1.CountedDecision) error {
	if by.Verdict != v1alpha1.VerdictReject {
		return rememberSuggestion(ctx, p, approval, by)
	}
	spec, until := approval.Spec, by.Time.Add(p.RefusalMemory)
	refusal := policy.NewRefusal(spec.Subject, p.personUID(spec.Origin.Principal), *spec.Likeness, until)
	refusal.Person, refusal.Comment = by.Approver, by.Comment
	return p.Refusals.Remember(ctx, p.key.Namespace, refusal)
}

func rememberDenial(ctx context.Context, p *pass) error {
	verdict, until := p.Evaluation.Verdict, p.Evaluation.Began.Add(p.RefusalMemory)
	refusal := policy.NewRefusal(verdict.Subject, p.personUID(p.Request.Spec.Principal), *verdict.Likeness, until)
	return p.Refusals.Remember(ctx, p.key.Namespace, refusal)
}
