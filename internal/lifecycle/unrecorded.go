package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/store/holds"
)

// Normally the write to the Operation decides between sending and ending. Where that write keeps failing, time does:
// a worker that takes longer than quickRecord from its check to its recorded attempt reads the request again before it sends.
// So if the Operation has no such attempt that long after a cancellation or an expiry, none will ever leave.
const quickRecord = 2 * time.Second

// stillWanted reports whether an attempt that has just been recorded may leave.
func (p *pass) stillWanted(ctx context.Context, checked time.Time) bool {
	// The wall clock counts the time that a machine was suspended.
	if max(time.Since(checked), time.Since(checked.Round(0))) < quickRecord {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	request, err := p.liveRequest(ctx)
	return err == nil && p.ownsOperation(request) && !request.Spec.Cancel && !request.Status.Phase.Final()
}

// endUnrecorded ends a cancelled or expired request whose steps keep failing, if nothing has left. It reports whether it did.
func (p *pass) endUnrecorded(ctx context.Context) (bool, error) {
	ending, err := p.cancelledOrExpired(ctx, p.Live, p.request)
	if !p.outlastedSenders(ending != nil) {
		return false, err
	}
	operation, err := p.liveOperation(ctx)
	unsent := operation == nil && !p.suspect(p.request) || p.nothingLeft(operation) && operation.Spec.Origin.UID == p.request.UID
	if err != nil || !unsent {
		return false, err
	}
	p.wakeAt(time.Now())
	return true, p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) {
		status.State, status.WaitingFor, status.Unrecorded = ending.State, nil, true
	})
}

// freeDeleted frees the holds of a deleted request whose Operation can't be closed, if nothing has left.
func (p *pass) freeDeleted(ctx context.Context) error {
	leases, err := p.Holds.Of(ctx, p.key)
	// A Reject must be remembered before the holds let the same effect be asked for again.
	if err != nil || len(leases) == 0 || slices.ContainsFunc(p.approvals, hasRefusal) {
		return err
	}
	request, err := p.liveRequest(ctx)
	if !p.outlastedSenders(request == nil && err == nil) {
		return err
	}
	operation, err := p.liveOperation(ctx)
	if err != nil || operation != nil && !p.nothingLeft(operation) {
		return err
	}
	return p.Holds.Release(ctx, leases...)
}

// outlastedSenders reports whether the request has been seen withdrawn for quickRecord.
func (p *pass) outlastedSenders(withdrawn bool) bool {
	if !withdrawn {
		p.schedule.withdrawnSince = time.Time{}
		return false
	}
	p.schedule.withdrawnSince = cmp.Or(p.schedule.withdrawnSince, time.Now())
	safeAt := p.schedule.withdrawnSince.Add(quickRecord)
	if time.Now().Before(safeAt) {
		p.wakeAt(safeAt)
		return false
	}
	return true
}

// nothingLeft reports whether an Operation is open, and proves that it has had no effect.
func (p *pass) nothingLeft(operation *v1alpha1.Operation) bool {
	open := operation != nil && operation.Spec.Closed == nil && !operation.Status.Phase.Final()
	return open && !p.mayLackAttempts(operation) && ledger.Untouched(&operation.Status.Ledger)
}

// recordEnding frees what such a request had, and gives it its Operation once that can be written.
func (p *pass) recordEnding(ctx context.Context) error {
	request, err := p.liveRequest(ctx)
	if err != nil || request == nil || !request.Status.Unrecorded {
		return cmp.Or(err, errMoved)
	}
	p.request = request
	if err := cmp.Or(p.clearUnrecorded(ctx), p.closeUnrecorded(ctx)); err != nil || !p.operation.Status.Phase.Final() {
		return err
	}
	return p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) { status.Unrecorded = false })
}

func (p *pass) closeUnrecorded(ctx context.Context) error {
	if err := p.awaitStore(); err != nil {
		return err
	}
	if p.operation == nil {
		a := &assessment{request: p.request, snapshot: p.LiveSnapshot(ctx, p.request, p.note, nil)}
		_, err := p.vaultOf(ctx, p.request)
		a.sealed = err == nil
		if err := ignoreMissingKey(p.readDecisions(ctx, a)); err != nil {
			return err
		}
		if err := p.reserveClosed(ctx, p.record(a), p.request.Status.State); err != nil {
			return err
		}
	}
	return p.follow(ctx)
}

func (p *pass) clearUnrecorded(ctx context.Context) error {
	own := p.request.UID
	// A Reject must be remembered before the holds let the same effect be asked for again.
	for _, approval := range p.approvals {
		if !approval.Status.Phase.Final() && approval.Spec.Subject.RequestUID == own {
			if err := p.retire(ctx, approval, p.request.Status.State, nil); err != nil {
				return err
			}
		}
	}
	leases, err := p.Holds.Of(ctx, p.key)
	if err != nil {
		return err
	}
	leases = slices.DeleteFunc(leases, func(lease *coordinationv1.Lease) bool { return holds.OwnerOf(lease).Origin.UID != own })
	if err := p.Holds.Release(ctx, leases...); err != nil {
		return err
	}
	owed, err := p.Budgets.OwedBy(ctx, p.key)
	for _, debit := range owed {
		if debit.UID == own {
			err = cmp.Or(p.Budgets.Settle(ctx, debit.Budget, own, false), err)
		}
	}
	return err
}
