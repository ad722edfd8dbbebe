package lifecycle

import (
	"context"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

func isUnverifiable(err error) bool {
	return err != nil && (status.IsKeyUnavailable(err) || status.Of(err).Reason == v1alpha1.ReasonUnsealed)
}

// followUnverified handles an Operation whose seal is wrong, or whose key is gone. Nothing is sent or looked up for it.
// But closing needs no authority, so a cancellation, an expiry or a person still ends it.
func (p *pass) followUnverified(ctx context.Context, why *status.Stop) error {
	keyIsGone := why.Reason != v1alpha1.ReasonUnsealed
	if !p.finished() {
		if p.noteTrouble(why.State); keyIsGone {
			p.backOff()
		}
	}
	request, err := p.liveRequest(ctx)
	if err != nil {
		return err
	}
	p.request = request
	var withdrawn *status.Stop
	if request != nil {
		if withdrawn, err = p.cancelledOrExpired(ctx, p.Live, request); err != nil {
			return err
		}
	}
	own, believed := p.ownsOperation(request), p.operation.Status.ObservedGeneration >= 0
	switch {
	case p.operation.Status.Phase.Final():
		believed, err = p.observeUnverified(ctx, keyIsGone && own && withdrawn != nil)
	case own && (believed || withdrawn != nil):
		believed, err = true, p.closeUnverified(ctx, why, withdrawn)
	case !own && (believed || keyIsGone):
		believed, err = true, p.closeUnverified(ctx, why, deletedRequest())
	}
	if err == nil && (believed || keyIsGone || !p.requestOpen() && p.operation.Status.Phase.Final()) {
		p.trusted = true
		err = p.clearUp(ctx)
	}
	switch {
	case err != nil || !p.requestOpen():
		return err
	case own && believed:
		return p.mirror(ctx)
	}
	return p.updateRequest(ctx, func(current *v1alpha1.ActionRequestStatus) {
		// What may have been sent stays so.
		current.State = status.New(current.Phase, why.Reason, why.Message, why.Remedy)
		if withdrawn != nil {
			current.State = status.Conflict(v1alpha1.ReasonKeyReused,
				fmt.Sprintf("The name %s was used before, and that record can't be checked.", p.key.Name),
				"Find out what the earlier request did before you ask under a new name.").State
		}
	})
}

// observeUnverified notes an edit of an Operation that has ended, and reports whether its ending can be believed.
// Without the key it is taken on trust once the request is withdrawn, since nothing else could end that.
func (p *pass) observeUnverified(ctx context.Context, onTrust bool) (bool, error) {
	ending := &p.operation.Status.Ledger
	if ending.Seal == nil {
		// A write would seal it.
		return onTrust, nil
	}
	_, unproven := p.Keys.Verify(ctx, seal.Ledger(p.operation, *ending), ending.Seal)
	return unproven == nil || onTrust, p.updateOperation(ctx, ending)
}

// closeUnverified takes a person's finding, and ends the ledger if the request is withdrawn and nothing is in doubt.
func (p *pass) closeUnverified(ctx context.Context, why, withdrawn *status.Stop) error {
	p.plan = effect.NamesOnly(p.operation)
	if book := p.book(); ledger.Current(book) >= 0 {
		if _, err := p.markRestored(ctx, book, ledger.Current(book)); err != nil {
			return err
		}
	}
	if withdrawn != nil {
		why = withdrawn
	}
	if err := p.restate(ctx, p.book(), nil, why); err != nil {
		return err
	}
	if next := ledger.Next(p.book(), p.rules(p.plan, nil), time.Now()); next.Kind == ledger.Await {
		p.wakeAt(next.At)
	}
	return nil
}
