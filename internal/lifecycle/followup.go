package lifecycle

import (
	"context"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// followUpGrace is how long after the part before it a change may have its first try, even past the request's expiry.
const followUpGrace = time.Minute

// tryFollowUp makes a change that follows an applied part. The binding is not checked again, since that part has moved it.
func (p *pass) tryFollowUp(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (tried bool, obstacle *status.Stop, err error) {
	book, began := &p.operation.Status.Ledger, time.Now()
	retry := len(ledger.AttemptsOf(book, next.Part)) > 0
	if !retry && p.mayHaveUnrecordedTry(next.Part) {
		// Only trying it shows, by the object's mark, whether it was made.
		return p.attemptFollowUp(ctx, next.Part, provider, began, began.Add(window(provider)))
	}
	expiresAt := p.operation.Spec.Subject.ExpiresAt.Time
	leaveBy := expiresAt
	if graceEnds := ledger.ReadySince(book).Add(followUpGrace); !retry && graceEnds.After(leaveBy) {
		leaveBy = graceEnds
	}
	if !began.Before(leaveBy) {
		return false, policy.Expired(expiresAt), nil
	}
	p.wakeAt(leaveBy)
	due, wanted := !began.Before(next.At), p.ownsOperation(p.request) && !p.request.Spec.Cancel
	if (due || !wanted) && (retry || !p.plan.RecordsCall(next.Part)) {
		if stop, err := p.checkFollowUp(ctx, retry); stop != nil || err != nil {
			return false, stop, err
		}
	}
	if !due {
		p.wakeAt(next.At)
		return false, nil, nil
	}
	return p.attemptFollowUp(ctx, next.Part, provider, began, leaveBy)
}

// mayHaveUnrecordedTry is true for a later patch or delete of an Operation that the first release stored, which kept no attempts at those.
func (p *pass) mayHaveUnrecordedTry(index int) bool {
	return index > 0 && seal.SchemaVersion(p.operation.Spec.Seal) == 0 && p.plan.Parts[index].IsConditionalWrite()
}

// checkFollowUp says why a later part may not be tried, if there is a reason.
func (p *pass) checkFollowUp(ctx context.Context, retry bool) (*status.Stop, error) {
	request, err := p.liveRequest(ctx)
	switch {
	case err != nil:
		return nil, err
	case !p.ownsOperation(request):
		return deletedRequest(), nil
	case request.Spec.Cancel:
		return cancelledRequest(), nil
	}
	vault, err := p.vaultOf(ctx, request)
	switch {
	case err != nil:
	case !retry:
		// The caches are asked first, since an effect may have a hundred parts.
		if policy.ForbiddenOutright(ctx, p.CachedSnapshot(request, p.note), request, vault, time.Now()) == nil {
			return nil, nil
		}
		return policy.ForbiddenOutright(ctx, p.LiveSnapshot(ctx, request, p.note, nil), request, vault, time.Now()), nil
	default:
		err = policy.CheckStillAllowed(ctx, p.LiveSnapshot(ctx, request, p.note, nil), request, vault, time.Now())
	}
	if err == nil {
		return nil, nil
	}
	stop := status.StopOf(err)
	if !stop.Phase.Final() {
		p.backOff()
	}
	return stop, nil
}

// ownsOperation is false for nil, and for a later request of the same name.
func (p *pass) ownsOperation(request *v1alpha1.ActionRequest) bool {
	return request != nil && request.UID == p.operation.Spec.Origin.UID
}

func (p *pass) attemptFollowUp(ctx context.Context, index int, provider *v1alpha1.Provider, began, leaveBy time.Time) (tried bool, obstacle *status.Stop, err error) {
	if planned := p.plan.Parts[index].Provider; planned != nil {
		if provider == nil || effect.Identity(provider).Hash != planned.Hash {
			p.backOff()
			return false, providerChanged(planned), nil
		}
		if closed := p.takeSlot(provider); closed != nil {
			return false, p.pacedStop(closed), nil
		}
		defer p.freeSlot()
	}
	sender, err := p.newSender(ctx, p.plan, index, provider, p.operation.Spec.Key)
	if err != nil {
		p.backOff()
		return false, status.StopOf(err), nil
	}
	sender.began, sender.leaveBy = began, leaveBy
	return true, nil, p.attempt(ctx, sender)
}

func providerChanged(then *v1alpha1.ProviderIdentity) *status.Stop {
	return status.Wait(v1alpha1.ReasonProviderUnavailable,
		fmt.Sprintf("Provider %s is gone, or its URL or identity has changed.", then.Name),
		"Ask the platform team.")
}
