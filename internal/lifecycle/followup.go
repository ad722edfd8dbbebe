package lifecycle

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/ledger"
	"actiongate.dev/actiongate/internal/outcome"
)

// followUpGrace is how long after the part before it a change may have its first try, even past the request's expiry.
const followUpGrace = time.Minute

// tryFollowUp makes a change that follows an applied part. The binding is not checked again, since that part has moved it.
func (p *pass) tryFollowUp(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (tried bool, obstacle *outcome.Stop, err error) {
	book, began := &p.operation.Status.Ledger, time.Now()
	retry := len(ledger.AttemptsOf(book, next.Part)) > 0
	expiresAt := p.operation.Spec.Subject.ExpiresAt.Time
	leaveBy := expiresAt
	if graceEnds := ledger.ReadySince(book).Add(followUpGrace); !retry && graceEnds.After(leaveBy) {
		leaveBy = graceEnds
	}
	if !began.Before(leaveBy) {
		return false, authority.Expired(expiresAt), nil
	}
	p.wakeAt(leaveBy)
	due, wanted := !began.Before(next.At), p.ownsOperation(p.request) && !p.request.Spec.Cancel
	// A Kubernetes change after an outside call notes in the cluster what has happened, which no withdrawal makes untrue.
	notesCall := p.plan.Parts[0].Change == nil && p.plan.Parts[next.Part].Provider == nil
	if (due || !wanted) && (retry || !notesCall) {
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

// checkFollowUp says from live reads why a later part may not be tried. Only a retry is held to the rules:
// they were written for the state before the effect, and might stop every effect halfway.
func (p *pass) checkFollowUp(ctx context.Context, retry bool) (*outcome.Stop, error) {
	request, err := fresh.Find[v1alpha1.ActionRequest](ctx, p.Live, p.key.Namespace, p.key.Name)
	switch {
	case err != nil:
		return nil, err
	case !p.ownsOperation(request):
		return deletedRequest(), nil
	case request.Spec.Cancel:
		return cancelledRequest(), nil
	case !retry:
		return nil, nil
	}
	vault, err := p.vaultOf(ctx, request)
	if err == nil {
		err = authority.CheckStillAllowed(ctx, p.Check(ctx, request, p.note, nil), request, vault, time.Now())
	}
	if err == nil {
		return nil, nil
	}
	stop := &outcome.Stop{State: outcome.Of(err)}
	if !stop.Phase.Final() {
		p.backOff()
	}
	return stop, nil
}

// ownsOperation is false for nil, and for a later request of the same name.
func (p *pass) ownsOperation(request *v1alpha1.ActionRequest) bool {
	return request != nil && request.UID == p.operation.Spec.Origin.UID
}

func (p *pass) attemptFollowUp(ctx context.Context, index int, provider *v1alpha1.Provider, began, leaveBy time.Time) (tried bool, obstacle *outcome.Stop, err error) {
	if planned := p.plan.Parts[index].Provider; planned != nil {
		if provider == nil || authority.Identity(provider).Hash != planned.Hash {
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
		return false, &outcome.Stop{State: outcome.Of(err)}, nil
	}
	sender.began, sender.leaveBy = began, leaveBy
	return true, nil, p.attempt(ctx, sender)
}

func providerChanged(then *v1alpha1.ProviderIdentity) *outcome.Stop {
	return outcome.Wait(v1alpha1.ReasonProviderUnavailable, "Ask the platform team.", "Provider %s is gone, or its URL or identity has changed.", then.Name)
}
