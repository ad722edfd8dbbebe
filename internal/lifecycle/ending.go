package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/holds"
)

// closeUnsent ends a request by creating its Operation closed. If another worker reserved it first, that Operation decides instead.
func (p *pass) closeUnsent(ctx context.Context, a *assessment) error {
	// A refusal is remembered before anyone can learn of it and try other words.
	if a.refused != nil {
		if err := p.remember(ctx, a.refused, *a.tally.Refusal); err != nil {
			return err
		}
	}
	if err := p.rememberDenial(ctx, a); err != nil {
		return err
	}
	duplicate, err := p.duplicate(ctx, a)
	if err != nil {
		return err
	}
	operation := p.record(a)
	operation.Spec.DuplicateOf = duplicate
	return p.reserveClosed(ctx, operation, a.stop.State)
}

func (p *pass) rememberDenial(ctx context.Context, a *assessment) error {
	if !a.verdict.Remember || a.stop.Phase != v1alpha1.PhaseDenied {
		return nil
	}
	refusal := policy.NewRefusal(a.verdict.Subject, p.personUID(a.request.Spec.Principal), *a.verdict.Likeness, a.began.Add(p.RefusalMemory))
	return p.Refusals.Remember(ctx, p.key.Namespace, refusal)
}

func (p *pass) reserveClosed(ctx context.Context, operation *v1alpha1.Operation, state v1alpha1.State) error {
	ring, err := p.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	operation.Spec.Closed = &state
	if operation.Spec.Seal, err = ring.Seal(seal.Operation(operation), time.Now()); err != nil {
		return err
	}
	return p.reserve(ctx, operation)
}

// clearUp ends the Approvals, settles the budgets and frees the holds that an Operation has no more use for.
// It comes before the request shows its ending, so that whoever sees that finds the rest done.
func (p *pass) clearUp(ctx context.Context) error {
	leases, err := p.Holds.Of(ctx, p.key)
	if err != nil {
		return err
	}
	owed, err := p.Budgets.OwedBy(ctx, p.key)
	if err != nil {
		return err
	}
	own := p.operation.Spec.Origin.UID
	// What belongs to another request of this name is useless only while this Operation really exists.
	if slices.ContainsFunc(leases, func(lease *coordinationv1.Lease) bool { return holds.OwnerOf(lease).Origin.UID != own }) ||
		slices.ContainsFunc(owed, func(debit budgets.Owed) bool { return debit.UID != own }) ||
		slices.ContainsFunc(p.approvals, func(a *v1alpha1.Approval) bool { return !a.Status.Phase.Final() && a.Spec.Subject.RequestUID != own }) {
		if err := p.rereadOperation(ctx); err != nil {
			return err
		}
	}
	if len(leases) > 0 && ledger.WasUnknown(&p.operation.Status.Ledger) {
		// Remembering it takes the whole Operation.
		if err := p.trust(ctx); err != nil && !isUnverifiable(err) {
			return err
		}
	}
	// One step's failure holds up another only where it must: the holds stay until a Reject or an unknown outcome is remembered.
	retired, settled := p.retireApprovals(ctx), p.settle(ctx, owed)
	if err := p.noteUnknown(ctx); err != nil {
		return err
	}
	if retired != nil && slices.ContainsFunc(p.approvals, hasRefusal) {
		return retired
	}
	return cmp.Or(p.releaseHolds(ctx, leases), retired, settled)
}

// releaseHolds frees the holds of other requests of this name, and the Operation's own once it has ended.
// A PARTIAL one keeps its targets until a person has looked.
func (p *pass) releaseHolds(ctx context.Context, cached []*coordinationv1.Lease) error {
	leases, phase := slices.Concat(p.held, cached), p.operation.Status.Phase
	if p.twinHold != nil {
		leases = slices.Insert(leases, 0, p.twinHold)
	}
	free := phase.Final()
	if phase == v1alpha1.PhasePartial && len(leases) > 0 {
		resolution, err := p.sealedResolution(ctx)
		if err := ignoreMissingKey(err); err != nil {
			return err
		}
		free = resolution != nil || status.IsKeyUnavailable(err)
	}
	p.recordApplied(leases)
	return p.Holds.Release(ctx, slices.DeleteFunc(leases, func(lease *coordinationv1.Lease) bool {
		owner := holds.OwnerOf(lease)
		endedTwin := phase.Final() && owner.Input != ""
		return !free && !endedTwin && owner.Origin.UID == p.operation.Spec.Origin.UID
	})...)
}

func (p *pass) retireApprovals(ctx context.Context) error {
	spec := p.operation.Spec
	state := status.New(v1alpha1.PhaseCancelled, v1alpha1.ReasonTooLate, "Operation "+p.key.Name+" exists, so this Approval can't be spent.", "")
	if spec.Closed != nil {
		state = *spec.Closed
	}
	for _, approval := range p.approvals {
		if !approval.Status.Phase.Final() {
			if err := p.retire(ctx, approval, state, spec.Decisions); err != nil {
				return err
			}
		}
	}
	return p.noteLateDecisions(ctx)
}

// settle keeps a debit open while the outcome is, and releases it if nothing was applied.
func (p *pass) settle(ctx context.Context, owed []budgets.Owed) error {
	own := p.operation.Spec.Origin.UID
	for _, charge := range p.charged {
		if name := budgets.Name(charge); !slices.ContainsFunc(owed, func(debit budgets.Owed) bool { return debit.Budget == name && debit.UID == own }) {
			owed = append(owed, budgets.Owed{Budget: name, Debit: budgets.Debit{UID: own}})
		}
	}
	for _, debit := range owed {
		if debit.UID == own && !p.operation.Status.Phase.Final() {
			continue
		}
		if err := p.Budgets.Settle(ctx, debit.Budget, debit.UID, debit.UID == own && ledger.Applied(&p.operation.Status.Ledger)); err != nil {
			return err
		}
	}
	return nil
}
