package lifecycle

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// slowSend is how long a call may take before the request is told that it is under way. A quick one saves that write.
const slowSend = time.Second

// attempt records, sends and stores. From the record on it ignores shutdown: stopping there would make an unknown outcome.
func (p *pass) attempt(ctx context.Context, sender *sender) error {
	p.unstored.Add(1)
	defer p.unstored.Add(-1)
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	attempt := v1alpha1.Attempt{
		Part: int32(sender.part), Token: rand.Text(), Provider: effect.Identity(sender.provider),
		StartedAt: ledger.Micro(sender.began), Deadline: ledger.Micro(sender.deadline()),
	}
	book, readAt := p.book(), p.operation.ResourceVersion
	unansweredBefore := ledger.Unanswered(book, sender.part)
	rules := p.rules(p.plan, sender.provider)
	ledger.Record(book, attempt)
	ledger.Restate(book, rules, nil, time.Now())
	// This write is never retried: a conflict proves that the check saw old records.
	if err := p.updateOperation(ctx, book); err != nil {
		// It may have landed all the same. Nothing was sent, and the ledger should say so.
		unmade := replyTo(attempt, effect.NotSent("The attempt could not be recorded, so it was not made."), rules, sender.provider)
		unmade.reread = true
		if !refusedOutright(err) {
			unmade.recorded, unmade.recordedAt = book, readAt
		}
		return errors.Join(err, p.store(ctx, unmade))
	}
	answer := effect.NotSent("The request was withdrawn, or could not be read, before the attempt left.")
	if sender.part > 0 || p.stillWanted(ctx, sender.began) {
		answer = p.await(ctx, sender)
	}
	if answer.Result == v1alpha1.ResultUnknown && p.plan.Parts[sender.part].ReadOnly {
		answer.Result = v1alpha1.ResultNotApplied
	}
	if sender.provider != nil {
		health := answer.Result
		// One call that keeps going unanswered may be the only one that does, so it must not pause the Provider for everyone.
		if health == v1alpha1.ResultUnknown && unansweredBefore > 0 {
			health = v1alpha1.ResultNotApplied
		}
		p.Limiter.Observe(sender.provider, health, answer.RetryAfter)
	}
	p.freeSlot()
	return p.store(ctx, replyTo(attempt, answer, rules, sender.provider))
}

// refusedOutright reports whether the API server turned a write down, so that it can't land later.
func refusedOutright(err error) bool {
	status, isStatus := errors.AsType[*apierrors.StatusError](err)
	return isStatus && status.ErrStatus.Code/100 == 4 && status.ErrStatus.Code != http.StatusRequestTimeout
}

// await sends, and shows on the request that it is under way if the answer is slow to come.
func (p *pass) await(ctx context.Context, sender *sender) effect.Answer {
	sending, done := context.WithCancel(ctx)
	var answer effect.Answer
	go func() {
		defer done()
		answer = sender.send(ctx)
	}()
	for {
		select {
		case <-sending.Done():
			return answer
		case <-time.After(slowSend):
		}
		// A write that fails is made again on the next round, or after the result is safe.
		if request, err := reader.Find[v1alpha1.ActionRequest](sending, p.Client, p.key.Namespace, p.key.Name); err == nil {
			p.request = request
			_ = p.mirror(sending)
		}
	}
}
