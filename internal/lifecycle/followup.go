package lifecycle

import (
	"context"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/ledger"
	"actiongate.dev/actiongate/internal/outcome"
)

// followUpPatience is how long past expiry a change that follows the call is retried.
const followUpPatience = 24 * time.Hour

// tryFollowUp makes a change that follows an applied part. No check runs: stopping now would only leave the effect half done.
func (p *pass) tryFollowUp(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (tried bool, obstacle *outcome.Stop, err error) {
	part, key := p.plan.Parts[next.Part], p.operation.Spec.Key
	overdue := time.Since(p.operation.Spec.Subject.ExpiresAt.Time) > followUpPatience
	if guardsItself(part) {
		answer := answerOf(p.Kube.Apply(ctx, p.change(part, key)), p.plan, nil)
		if answer.Result == v1alpha1.ResultNotApplied && overdue {
			answer.Result = v1alpha1.ResultRejected
		}
		if answer.Result == v1alpha1.ResultRejected && !p.attempted {
			// An earlier pass may have made the change, and only the object could have told.
			if there, _ := p.stillThere(ctx, part); !there {
				answer.Message += " Whether it was changed before that can't be told."
			}
		}
		if answer.Result == v1alpha1.ResultApplied || answer.Result == v1alpha1.ResultRejected {
			p.noteProgress(next.Part, answer)
			return true, nil, nil
		}
		p.backOff()
		return false, outcome.Wait(v1alpha1.ReasonRetrying, "Wait. Don't make the request again under another name.", "%s", answer.Message), nil
	}
	if overdue && len(next.Unresolved) == 0 {
		p.noteProgress(next.Part, ledger.Answer{Result: v1alpha1.ResultRejected, Message: fmt.Sprintf("It could not be made within %s of the request's expiry.", followUpPatience)})
		return true, nil, nil
	}
	if time.Now().Before(next.At) {
		p.wakeAt(next.At)
		return false, nil, nil
	}
	if len(p.progress) > 0 {
		// An attempt's rules are those of the stored ledger.
		return true, nil, p.restate(ctx, p.book(), provider, nil)
	}
	return p.attemptFollowUp(ctx, next.Part, provider)
}

func (p *pass) attemptFollowUp(ctx context.Context, index int, provider *v1alpha1.Provider) (tried bool, obstacle *outcome.Stop, err error) {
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
	began := time.Now()
	sender, err := p.newSender(ctx, p.plan, index, provider, p.operation.Spec.Key)
	if err != nil {
		p.backOff()
		return false, &outcome.Stop{State: outcome.Of(err)}, nil
	}
	return true, nil, p.attempt(ctx, sender, began, began.Add(window(provider)))
}

// noteProgress keeps a change's result for the next write. If that never comes, the object's mark tells the same.
func (p *pass) noteProgress(index int, answer ledger.Answer) {
	if p.progress == nil {
		p.progress = map[int]ledger.Answer{}
	}
	p.progress[index] = answer
}

func providerChanged(then *v1alpha1.ProviderIdentity) *outcome.Stop {
	return outcome.Wait(v1alpha1.ReasonProviderUnavailable, "Ask the platform team.", "Provider %s is gone, or its URL or identity has changed.", then.Name)
}
