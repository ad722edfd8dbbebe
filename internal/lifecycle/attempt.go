package lifecycle

import (
	"context"
	"crypto/rand"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/ledger"
)

const (
	// slowSend is how long a call may take before the request is told that it is under way. A quick one saves that write.
	slowSend     = time.Second
	storeTimeout = 20 * time.Second
	storeRetry   = 2 * time.Second
)

// attempt records, sends and stores. From the record on it ignores shutdown: stopping there would make an unknown outcome.
func (p *pass) attempt(ctx context.Context, sender *sender, began, deadline time.Time) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	rules := p.rules(p.plan, sender.provider)
	attempt := v1alpha1.Attempt{
		Part: int32(sender.part), Token: rand.Text(), StartedAt: ledger.Micro(began), Deadline: ledger.Micro(deadline), Provider: authority.Identity(sender.provider),
	}
	book, readAt := p.book(), p.operation.ResourceVersion
	ledger.Record(book, attempt)
	ledger.Restate(book, rules, nil, time.Now())
	// This write is never retried: a conflict proves that the check saw old records.
	if err := p.updateOperation(ctx, book); err != nil {
		// It may have landed all the same, or may yet. Nothing was sent, and the ledger should say so.
		p.store(ctx, sender, attempt.Token, notSent("The attempt could not be recorded, so it was not made."), &unsure{readAt, book})
		return err
	}
	answer := p.await(ctx, sender, deadline)
	if answer.Result == v1alpha1.ResultUnknown && p.plan.Parts[sender.part].ReadOnly {
		answer.Result = v1alpha1.ResultNotApplied
	}
	if sender.provider != nil {
		p.Gate.Observe(sender.provider, answer.Result, answer.RetryAfter)
	}
	p.freeSlot()
	p.store(ctx, sender, attempt.Token, answer, nil)
	p.attempted = true
	return nil
}

// await sends, and shows on the request that it is under way if the answer is slow to come.
func (p *pass) await(ctx context.Context, sender *sender, deadline time.Time) ledger.Answer {
	sending, done := context.WithCancel(ctx)
	var answer ledger.Answer
	go func() {
		defer done()
		answer = sender.send(ctx, deadline)
	}()
	for {
		select {
		case <-sending.Done():
			return answer
		case <-time.After(slowSend):
		}
		// A write that fails is made again on the next round, or after the result is safe.
		if request, err := fresh.Find[v1alpha1.ActionRequest](sending, p.Client, p.key.Namespace, p.key.Name); err == nil {
			p.request = request
			_ = p.mirror(sending)
		}
	}
}

// unsure is a record whose write returned an error.
type unsure struct {
	resourceVersion string
	book            *v1alpha1.Ledger
}

// store writes an attempt's answer, and keeps trying until it lands or can no longer matter.
func (p *pass) store(ctx context.Context, sender *sender, token string, answer ledger.Answer, record *unsure) {
	uid, reread := p.operation.UID, record != nil
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, storeRetry) {
		err := p.storeOnce(ctx, sender, token, answer, record, uid, reread)
		if err == nil {
			return
		}
		log.FromContext(ctx).V(1).Info("Storing an attempt's result again", "cause", err.Error())
		reread = true
		time.Sleep(pause)
	}
}

func (p *pass) storeOnce(ctx context.Context, sender *sender, token string, answer ledger.Answer, record *unsure, uid types.UID, reread bool) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if reread {
		operation, err := fresh.Find[v1alpha1.Operation](ctx, p.Live, p.key.Namespace, p.key.Name)
		if err != nil || operation == nil || operation.UID != uid {
			return err
		}
		p.operation, p.progress = operation, nil
	}
	book := p.book()
	if record != nil && p.operation.ResourceVersion == record.resourceVersion {
		// Writing over the same version makes sure that the first write can't land later.
		book = record.book.DeepCopy()
	}
	rules := p.rules(p.plan, sender.provider)
	if !ledger.Store(book, token, answer, rules, time.Now()) {
		if phase := book.Phase; answer.Result == v1alpha1.ResultApplied && phase.Final() && !ledger.Applied(book) {
			p.warn(ctx, "AppliedAfterSettling", "A reply says that the effect was applied, after the Operation ended "+string(phase)+". Raise settleAfter.")
		}
		return nil
	}
	return p.restate(ctx, book, sender.provider, nil)
}
