package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/holds"
)

// rightsPoll is how often a decision whose approver lacks the right is judged again.
const rightsPoll = 30 * time.Second

// openRevision ends the outdated Approval, and only once that is stored opens the next.
func (p *pass) openRevision(ctx context.Context, a *assessment) error {
	if operation, err := p.liveOperation(ctx); err != nil || operation != nil {
		return cmp.Or(err, errMoved)
	}
	if a.phaseIs(v1alpha1.ApprovalPending) {
		message := strings.Join(slices.Concat([]string{a.differences[0] + "; review it again"}, a.differences[1:]), ". ") + "."
		if err := p.endApproval(ctx, a.current, v1alpha1.ApprovalStale, v1alpha1.ReasonBindingChanged, message, nil); err != nil {
			return err
		}
	}
	// Every check reads the request afresh, but finds an Approval that the request doesn't name yet only through a cache.
	if err := p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) { status.ReviewRequired = true }); err != nil {
		return err
	}
	approval, err := p.createApproval(ctx, a)
	if err != nil {
		return err
	}
	p.approvals = append(p.approvals, approval)
	a.current, a.judged, a.tally = approval, nil, binding.Count(a.need, nil)
	// Whoever follows the request to its Approval finds that complete, and their decision meets no write of ours.
	if err := p.showTally(ctx, a); err != nil {
		return err
	}
	if err := p.adopt(ctx, approval); err != nil {
		return err
	}
	return p.showReview(ctx, a)
}

func (p *pass) createApproval(ctx context.Context, a *assessment) (*v1alpha1.Approval, error) {
	ring, err := p.Keys.Ring(ctx)
	if err != nil {
		return nil, err
	}
	differences := a.describeChanges()
	// A name that something without authority has taken is skipped, with its number.
	for number := a.revision() + 1; number <= a.revision()+v1alpha1.MaxRevisions; number++ {
		subject := a.verdict.Bind(number)
		approval := &v1alpha1.Approval{
			ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: binding.ApprovalName(subject)},
			Spec: v1alpha1.ApprovalSpec{
				Subject: subject, View: a.verdict.View, Authority: &a.need, Previous: a.request.Status.Approval, Differences: differences,
				Origin: new(policy.Origin(a.request)), Likeness: a.verdict.Likeness,
			},
		}
		if approval.Spec.Seal, err = ring.Seal(seal.Approval(approval), time.Now()); err != nil {
			return nil, err
		}
		if err = p.Client.Create(ctx, approval); !apierrors.IsAlreadyExists(err) {
			return approval, err
		}
		existing, err := findApprovals(ctx, p.Live, approval.Namespace, []string{approval.Name})
		if err != nil {
			return nil, err
		}
		if len(existing) > 0 && !endedUnspent(existing[0]) {
			return nil, errMoved
		}
	}
	return nil, errMoved
}

func endedUnspent(approval *v1alpha1.Approval) bool {
	return approval.Status.Phase.Final() && approval.Status.Phase != v1alpha1.ApprovalConsumed
}

// adoptRevision finishes the opening of an Approval whose creator stopped short, so that it isn't overlooked.
func (p *pass) adoptRevision(ctx context.Context) error {
	revisions := p.request.Status.Revisions
	for _, approval := range p.approvals {
		subject := approval.Spec.Subject
		later := len(revisions) == 0 || subject.Revision > revisions[len(revisions)-1].Number
		if !later || subject.RequestUID != p.request.UID || approval.Status.Phase.Final() || len(revisions) >= v1alpha1.MaxRevisions {
			continue
		}
		if authentic, err := p.authentic(ctx, approval); err != nil {
			return err
		} else if !authentic {
			continue
		}
		// A slow worker may have made it from an old check. It must not displace one that is open or spent.
		if over, err := p.lastRevisionIsOver(ctx); err != nil || !over {
			return err
		}
		return p.adopt(ctx, approval)
	}
	return nil
}

// lastRevisionIsOver reports whether the request's current Approval, if it has one, can never be spent.
func (p *pass) lastRevisionIsOver(ctx context.Context) (bool, error) {
	revisions := p.request.Status.Revisions
	if len(revisions) == 0 {
		return true, nil
	}
	last := revisions[len(revisions)-1]
	found, err := findApprovals(ctx, p.Live, p.key.Namespace, []string{last.Approval})
	return len(found) == 0 || found[0].UID != last.UID || endedUnspent(found[0]), err
}

// adopt makes an Approval the request's current one. The write is version-checked, so of two that open at once only one counts.
func (p *pass) adopt(ctx context.Context, approval *v1alpha1.Approval) error {
	return p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) {
		status.Revisions = append(status.Revisions, v1alpha1.Revision{
			Number: approval.Spec.Subject.Revision, Approval: approval.Name, UID: approval.UID, OpenedAt: approval.CreationTimestamp,
		})
		awaiting(status, approval, *approval.Spec.Authority, binding.Count(*approval.Spec.Authority, nil))
	})
}

func awaiting(current *v1alpha1.ActionRequestStatus, approval *v1alpha1.Approval, need v1alpha1.Authority, tally binding.Tally) {
	current.State = policy.AwaitingApproval(need, tally, "Wait for people to decide on Approval "+approval.Name+". Don't ask again under another name.")
	// Only the first difference is sure to quote no value that the requester may not read.
	if differences := approval.Spec.Differences; len(differences) > 0 {
		current.Message = status.Text(differences[0] + ". " + current.Message)
	}
	current.Approval, current.Authority, current.WaitingFor = approval.Name, &need, nil
}

// showReview brings the open Approval's status and the request's up to date.
func (p *pass) showReview(ctx context.Context, a *assessment) error {
	if err := p.showTally(ctx, a); err != nil {
		return err
	}
	need := a.need
	if need.Level == "" {
		need = *a.current.Spec.Authority
	}
	err := p.updateRequest(ctx, func(current *v1alpha1.ActionRequestStatus) {
		awaiting(current, a.current, need, a.tally)
		if a.fault != "" {
			current.Message = status.Text(current.Message + " It can't be sent yet either. " + a.fault)
		}
	})
	if err != nil {
		return err
	}
	return p.clearEarlierRevisions(ctx, a)
}

// tallied is the open Approval's status as the assessment has it.
func (a *assessment) tallied() v1alpha1.ApprovalStatus {
	message := "Approved, and waiting to be sent."
	if !a.tally.Approved() {
		message = "Needs " + a.tally.Wanted() + "."
	}
	return approvalStatus(a.current, v1alpha1.ApprovalPending, v1alpha1.ReasonReviewRequired, message, a.tally)
}

func (a *assessment) outdatesStatus() bool {
	return !equality.Semantic.DeepEqual(a.tallied(), a.current.Status)
}

// showTally says which decisions count. Only a check may say so, since a guess assumes rights.
func (p *pass) showTally(ctx context.Context, a *assessment) error {
	if a.live() {
		if err := p.updateApproval(ctx, a.current, a.tallied()); err != nil {
			return err
		}
	}
	if lacksRights(a.current) {
		p.wakeAt(time.Now().Add(rightsPoll))
	}
	return nil
}

// clearEarlierRevisions ends an Approval that lost a race to open, and frees the holds of revisions that can no longer be spent.
func (p *pass) clearEarlierRevisions(ctx context.Context, a *assessment) error {
	for _, approval := range a.approvals {
		if approval != a.current && !approval.Status.Phase.Final() && a.live() {
			if err := p.endApproval(ctx, approval, v1alpha1.ApprovalStale, v1alpha1.ReasonBindingChanged, "Approval "+a.current.Name+" is the one to review.", nil); err != nil {
				return err
			}
		}
	}
	return p.releaseHoldsBefore(ctx, a.current.Spec.Subject.Revision)
}

// releaseHoldsBefore frees the holds that the request took for earlier revisions than one.
func (p *pass) releaseHoldsBefore(ctx context.Context, revision int32) error {
	leases, err := p.Holds.Of(ctx, p.key)
	if err != nil {
		return err
	}
	return p.Holds.Release(ctx, slices.DeleteFunc(leases, func(lease *coordinationv1.Lease) bool {
		owner := holds.OwnerOf(lease)
		return owner.Origin.UID != p.request.UID || owner.Revision == 0 || owner.Revision >= revision
	})...)
}
