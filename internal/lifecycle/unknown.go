package lifecycle

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

// noteUnknown lists an outcome that is or was unknown where every evaluation of the action reads it.
// That must be stored before the requester hears of it, and before the Operation's holds are free.
func noteUnknown(ctx context.Context, p *pass) error {
	operation := p.Operation
	if !p.Verified || !ledger.WasUnknown(&operation.Status.Ledger) || policy.TwinKeyOf(operation) == nil {
		return nil
	}
	// A loss that a fence settles is listed only if it shows as unknown. Until then no requester has cause to retry.
	view := operation.Spec.View
	unshown := view != nil && effect.CanFence(view.Effect) && operation.Status.Phase != v1alpha1.PhaseOutcomeUnknown
	if unshown && p.OperationOpen() {
		return nil
	}
	if !unshown && (p.OperationOpen() || ledger.AppliedBy(operation) != nil) {
		if err := p.listAsUnknown(ctx, operation); err != nil || p.OperationOpen() {
			return err
		}
	}
	return settleUnknown(ctx, p, unknowns.Name(p.key.Namespace, operation.Spec.Origin.UID))
}

func (e *Engine) listAsUnknown(ctx context.Context, operation *v1alpha1.Operation) error {
	entry := policy.NewUnknown(operation, e.personUID(operation.Spec.Origin.Principal))
	return e.Unknowns.Note(ctx, operation.Namespace, entry)
}

func settleOpenUnknowns(ctx context.Context, p *pass) error {
	p.HasOpenUnknowns = false
	if p.Operation == nil {
		// The cache may only be behind.
		if operation, err := p.findOperation(ctx, p.Live); err != nil || operation != nil {
			return err
		}
	}
	for _, entry := range p.openUnknowns {
		if err := settleUnknown(ctx, p, entry); err != nil {
			return err
		}
	}
	return nil
}

func settleUnknown(ctx context.Context, p *pass, entry string) error {
	var appliedAt time.Time
	if p.Operation == nil {
		// With no Operation to say otherwise, it may have been applied.
		appliedAt = p.now()
	} else if applied := ledger.AppliedBy(p.Operation); applied != nil {
		appliedAt = applied.At
	}
	return p.Unknowns.Settle(ctx, entry, appliedAt)
}
