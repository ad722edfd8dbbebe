package lifecycle

import (
	"context"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/holds"
)

// debitPatience is longer than any worker takes from a debit to its Operation.
const debitPatience = 15 * time.Minute

// traces are what requests of this name have left that nobody open owns.
type traces struct {
	approvals []*v1alpha1.Approval
	leases    []*coordinationv1.Lease
	owed      []budgets.Owed
	deleted   *v1alpha1.ActionRequest
}

func (p *pass) traces(ctx context.Context) (left traces, err error) {
	owned := func(uid types.UID) bool { return p.requestOpen() && p.request.UID == uid }
	left.approvals = slices.DeleteFunc(slices.Clone(p.approvals), func(approval *v1alpha1.Approval) bool {
		return approval.Status.Phase.Final() || owned(approval.Spec.Subject.RequestUID)
	})
	if left.leases, err = p.Holds.Of(ctx, p.key); err != nil {
		return left, err
	}
	left.leases = slices.DeleteFunc(left.leases, func(lease *coordinationv1.Lease) bool { return owned(holds.OwnerOf(lease).Origin.UID) })
	if seen, found := p.deleted.Load(p.key); found && !owned(seen.(*v1alpha1.ActionRequest).UID) {
		left.deleted = seen.(*v1alpha1.ActionRequest)
	}
	left.owed, err = p.Budgets.OwedBy(ctx, p.key)
	left.owed = slices.DeleteFunc(left.owed, func(debit budgets.Owed) bool { return owned(debit.UID) })
	return left, err
}

// closeAbandoned closes the Operation of a request that was deleted without one, so that no slow worker can still send it.
func (p *pass) closeAbandoned(ctx context.Context) error {
	left, err := p.traces(ctx)
	if err != nil || len(left.approvals)+len(left.leases)+len(left.owed) == 0 && left.deleted == nil {
		return err
	}
	request, err := p.liveRequest(ctx)
	if err != nil {
		return err
	}
	if (request == nil) != (p.request == nil) || request != nil && request.UID != p.request.UID {
		return errMoved
	}
	if p.operation, err = p.liveOperation(ctx); err != nil || p.operation != nil {
		return err
	}
	tenant, err := reader.Find[corev1.Namespace](ctx, p.Live, "", p.key.Namespace)
	if err != nil {
		return err
	}
	// Nobody can create an Operation in a namespace that is going; and after an ending or a restore, "nothing was applied" isn't known.
	if tenant != nil && tenant.DeletionTimestamp == nil && (request == nil || p.requestOpen() && !p.suspect(request)) {
		operation, state, err := p.epitaph(ctx, left, tenant)
		if err != nil {
			return err
		}
		if operation != nil {
			return p.reserveClosed(ctx, operation, state)
		}
	}
	return p.sweep(ctx, left)
}

// epitaph is the record of a deleted request, from the fullest trace that can be believed.
func (p *pass) epitaph(ctx context.Context, left traces, tenant *corev1.Namespace) (*v1alpha1.Operation, v1alpha1.State, error) {
	state := deletedRequest().State
	believable := func(origin v1alpha1.Origin) bool {
		return !origin.CreatedAt.Time.Before(p.QuarantineBefore) && !origin.CreatedAt.Add(time.Minute).Before(tenant.CreationTimestamp.Time)
	}
	for _, approval := range left.approvals {
		if authentic, err := p.authentic(ctx, approval); ignoreMissingKey(err) != nil {
			return nil, state, err
		} else if !authentic || !believable(*approval.Spec.Origin) {
			continue
		}
		operation, spec := p.blankOperation(*approval.Spec.Origin), approval.Spec
		operation.Spec.Subject, operation.Spec.View, operation.Spec.Authority, operation.Spec.Likeness = spec.Subject, spec.View, spec.Authority, spec.Likeness
		operation.Spec.Revisions = []v1alpha1.Revision{{Number: spec.Subject.Revision, Approval: approval.Name, UID: approval.UID, OpenedAt: approval.CreationTimestamp}}
		refusal, err := p.rememberRefusalOn(ctx, approval)
		if refusal != nil {
			operation.Spec.Decisions, state = []v1alpha1.CountedDecision{*refusal}, refusedBy(*refusal).State
		}
		return operation, state, err
	}
	if request := left.deleted; request != nil && !p.suspect(request) {
		if _, err := p.Keys.Verify(ctx, seal.Request(request), request.Spec.Seal); err == nil {
			return p.record(&assessment{request: request, sealed: true}), state, nil
		}
	}
	for _, lease := range left.leases {
		acquired := lease.Spec.AcquireTime
		if origin := holds.OwnerOf(lease).Origin; believable(origin) && acquired != nil && !acquired.Time.Before(tenant.CreationTimestamp.Time) &&
			!seal.Restored(lease, &v1alpha1.Seal{Time: *acquired}) {
			return p.blankOperation(origin), state, nil
		}
	}
	return nil, state, nil
}

// sweep clears traces that lead to no Operation.
func (p *pass) sweep(ctx context.Context, left traces) error {
	for _, approval := range left.approvals {
		if err := p.retire(ctx, approval, status.New(v1alpha1.PhaseCancelled, v1alpha1.ReasonDeleted, "The request is gone.", ""), nil); err != nil {
			return err
		}
	}
	for _, debit := range left.owed {
		if due := debit.At.Add(debitPatience); time.Now().Before(due) {
			p.wakeAt(due)
			continue
		}
		// With no Operation to say otherwise, the amount may have been spent.
		if err := p.Budgets.Settle(ctx, debit.Budget, debit.UID, true); err != nil {
			return err
		}
	}
	p.deleted.Delete(p.key)
	return p.Holds.Release(ctx, left.leases...)
}
