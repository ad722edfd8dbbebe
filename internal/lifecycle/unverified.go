package lifecycle

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

func isUnverifiable(err error) bool {
	return err != nil && (status.IsKeyUnavailable(err) || status.Of(err).Reason == v1alpha1.ReasonUnsealed)
}

// finishUnverified is finish for an Operation whose seal is wrong, or whose key is gone. Nothing is sent or looked up
// for it. But closing needs no authority, so a cancellation, an expiry or a person still ends it.
func finishUnverified(ctx context.Context, p *pass) (err error) {
	why := p.Unverifiable
	keyIsGone := why.Reason != v1alpha1.ReasonUnsealed
	if !p.Finished() {
		p.noteTrouble(why)
		p.backoff = p.backoff || keyIsGone
	}
	request, err := p.findRequest(ctx, p.Live)
	if err != nil {
		return err
	}
	p.Request = request
	var withdrawn *status.Stop
	if request != nil {
		if withdrawn, err = cancelledOrExpired(ctx, p, p.Live); err != nil {
			return err
		}
	}
	own, believed := p.OwnsOperation(request), false
	if !p.OperationOpen() {
		believed, err = observeUnverifiedEnding(ctx, p)
		// Without the key nothing else could end a withdrawn request, so the ending is taken on trust.
		believed = believed || keyIsGone && own && withdrawn != nil
	} else if obstacle := p.UnverifiedObstacle(withdrawn); obstacle != nil {
		believed, err = true, storeUnverifiedState(ctx, p, obstacle)
	}
	if err == nil && (believed || keyIsGone || p.Finished()) {
		p.Verified = true
		err = cleanUp(ctx, p)
	}
	switch {
	case err != nil || !p.RequestOpen():
		return err
	case own && believed:
		return mirror(ctx, p)
	case withdrawn != nil:
		return p.showState(ctx, status.New(v1alpha1.PhaseConflict, v1alpha1.ReasonKeyReused,
			"The name "+p.key.Name+" was used before, and that record can't be checked.",
			"Find out what the earlier request did before you ask under a new name."))
	default:
		// The phase stays, since what may have been sent stays so.
		return p.showState(ctx, status.New(request.Status.Phase, why.Reason, why.Message, why.Remedy))
	}
}

// observeUnverifiedEnding notes an edit of an Operation that has ended, and reports whether its ending's seal is right.
func observeUnverifiedEnding(ctx context.Context, p *pass) (sealed bool, err error) {
	ending := &p.Operation.Status.Ledger
	if ending.Seal == nil {
		// A write would seal it.
		return false, nil
	}
	// One that can't be checked isn't believed.
	sealed, _ = p.isSealed(ctx, seal.Ledger(p.Operation, *ending), ending.Seal)
	return sealed, p.updateOperation(ctx, ending)
}

// storeUnverifiedState takes in a person's finding, and ends the ledger if the obstacle is final and nothing in doubt.
func storeUnverifiedState(ctx context.Context, p *pass, obstacle *status.Stop) error {
	p.Plan, p.Round = effect.NamesOnly(p.Operation), decide.Round{}
	if p.LacksRestoredMark() {
		if err := storeEntry(ctx, p, p.WithRestoredMark(p.now())); err != nil {
			return err
		}
	} else if p.MayLackAttempts(p.Operation) && p.CurrentPart() >= 0 {
		if err := retakeHolds(ctx, p); err != nil {
			return err
		}
	}
	if err := storeState(ctx, p, p.Ledger(), obstacle); err != nil {
		return err
	}
	if next := ledger.Next(p.Ledger(), p.Rules(p.Plan, nil), p.now()); next.Kind == ledger.Await {
		p.wakeAt(next.At)
	}
	return nil
}
