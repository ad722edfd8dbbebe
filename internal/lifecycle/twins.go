package lifecycle

import (
	"context"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/holds"
)

// lacksTwinHold reports whether the request is about to be reviewed or sent without having shown that it has no twin.
func (a *assessment) lacksTwinHold() bool {
	return a.twins.Unheld && a.course != halt
}

// takeTwinHold succeeds only if the hold is as the assessment saw it. Otherwise a check finds out who has it, or what it records.
func (p *pass) takeTwinHold(ctx context.Context, a *assessment) (*assessment, error) {
	key := a.verdict.Twin
	owner := holds.Owner{Namespace: p.key.Namespace, Name: p.key.Name, Origin: policy.Origin(a.request), Input: key.Input}
	lease, err := p.Holds.TakeTwin(ctx, owner, key.Hold, a.twins.Vacant)
	if apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) {
		return p.check(ctx, a)
	}
	if err != nil {
		return nil, err
	}
	p.twinHold, a.twins.Unheld = lease, false
	return a, nil
}

// recordApplied marks the twin hold of an Operation that applied its effect, so that releasing it leaves a record.
func (p *pass) recordApplied(leases []*coordinationv1.Lease) {
	key, applied := policy.TwinKeyOf(p.operation), ledger.AppliedBy(p.operation)
	if key == nil || applied == nil || key.RepeatWindow.Or(0) == 0 {
		return
	}
	for i, lease := range leases {
		if lease.Name == key.Hold {
			leases[i] = holds.WithApplied(lease, *applied, key.RepeatWindow.Or(0))
		}
	}
}

// duplicate names the twin that a request is refused for. Only that twin's own requester gets its receipt.
func (p *pass) duplicate(ctx context.Context, a *assessment) (*v1alpha1.Duplicate, error) {
	twin := a.verdict.DuplicateOf
	if twin == nil {
		return nil, nil
	}
	duplicate := &v1alpha1.Duplicate{Request: twin.Request}
	other, err := reader.Find[v1alpha1.Operation](ctx, p.Live, p.key.Namespace, twin.Request)
	if other != nil && other.Spec.Origin.UID == twin.UID && other.Spec.Origin.Principal.Username == a.request.Spec.Principal.Username {
		duplicate.Receipt = other.Status.Receipt
	}
	return duplicate, err
}
