package lifecycle

import (
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	storeTimeout = 20 * time.Second
	// lateWriteLimit is longer than the API server works on a write. An attempt that has not been recorded by then never will be.
	lateWriteLimit = 2 * time.Minute
	// wholeTries is how often a reply must be refused for its content before it is stored without its receipt and result.
	wholeTries       = 5
	bareMessageRunes = 200
)

// reply is evidence that exists only in this process until it is stored.
type reply struct {
	answer effect.Answer
	// add puts an answer on a ledger, and reports whether that changed it.
	add      func(*v1alpha1.Ledger, effect.Answer) bool
	provider *v1alpha1.Provider
	// reread is true where the Operation in hand may be out of date.
	reread bool
	// recorded is a ledger whose write over the version recordedAt may yet land.
	recorded   *v1alpha1.Ledger
	recordedAt string
}

func replyTo(attempt v1alpha1.Attempt, answer effect.Answer, rules ledger.Rules, provider *v1alpha1.Provider) reply {
	received := time.Now()
	return reply{answer: answer, provider: provider, add: func(book *v1alpha1.Ledger, answer effect.Answer) bool {
		return ledger.Store(book, attempt.Token, answer, rules, received)
	}}
}

// store writes a reply. If that fails, it goes on in the background for as long as it takes, and the worker is free for others.
func (p *pass) store(ctx context.Context, r reply) error {
	ctx = context.WithoutCancel(ctx)
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		defer func() { r.reread = true }()
		return p.storeOnce(ctx, r)
	})
	if err == nil {
		return nil
	}
	err = fmt.Errorf("storing the result of an attempt: %w", err)
	p.unstored.Add(1)
	p.storing.Store(p.key, err)
	background := &pass{Engine: p.Engine, key: p.key, schedule: &schedule{}, operation: p.operation, plan: p.plan}
	go background.keepStoring(ctx, r)
	return err
}

// awaitStore fails while this process has a reply that the ledger lacks, since nothing may be concluded without it.
func (p *pass) awaitStore() error {
	if err, waiting := p.storing.Load(p.key); waiting {
		return err.(error)
	}
	return nil
}

func (p *pass) keepStoring(ctx context.Context, r reply) {
	defer p.unstored.Add(-1)
	defer p.Wake(p.key)
	defer p.storing.Delete(p.key)
	pause := wait.Backoff{Duration: 10 * time.Millisecond, Factor: 2, Steps: 10, Cap: 2 * time.Second}
	for refusals, began := 0, time.Now(); ; {
		time.Sleep(pause.Step())
		if time.Since(began) > lateWriteLimit {
			r.recorded = nil
		}
		err := p.storeOnce(ctx, r)
		if refusedContent(err) {
			if refusals++; refusals >= wholeTries {
				err = p.storeOnce(ctx, r.bare())
			}
		}
		if err == nil {
			return
		}
		log.FromContext(ctx).V(1).Info("Storing an attempt's result again", "cause", err.Error())
		p.storing.Store(p.key, fmt.Errorf("storing the result of an attempt: %w", err))
	}
}

// refusedContent reports whether a write may have been refused for what is in it. etcd's limit comes as a plain server error.
func refusedContent(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsForbidden(err) ||
		apierrors.IsRequestEntityTooLargeError(err) || err != nil && strings.Contains(err.Error(), "request is too large")
}

// bare is the reply with only what the outcome needs.
func (r reply) bare() reply {
	r.answer.Message = safetext.Clip(r.answer.Message, bareMessageRunes) + " The API server refused to store the rest of the reply."
	r.answer.Evidence = v1alpha1.Evidence{}
	return r
}

func (p *pass) storeOnce(ctx context.Context, r reply) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if r.reread {
		operation, err := p.liveOperation(ctx)
		if err != nil || operation == nil || operation.UID != p.operation.UID {
			return err
		}
		p.operation = operation
	}
	book := p.book()
	if r.recorded != nil && p.operation.ResourceVersion == r.recordedAt {
		// Writing over the same version makes sure that the first write can't land later.
		book = r.recorded.DeepCopy()
	}
	if !r.add(book, r.answer) {
		return nil
	}
	if !book.Phase.Final() {
		return p.restate(ctx, book, r.provider, nil)
	}
	// The ending stands, and its seal must cover the new entry.
	book.Seal = nil
	err := p.updateOperation(ctx, book)
	if err == nil && r.answer.Result == v1alpha1.ResultApplied && !ledger.Applied(book) {
		p.warn(ctx, "AppliedAfterSettling",
			"A reply says that the effect was applied, after the Operation ended "+string(book.Phase)+". Raise settleAfter.")
	}
	return err
}

// Drain waits until every attempt under way has its result stored, or ctx ends. No new attempt must be able to begin.
func (e *Engine) Drain(ctx context.Context) error {
	stored := func(context.Context) (bool, error) { return e.unstored.Load() == 0, nil }
	if wait.PollUntilContextCancel(ctx, 50*time.Millisecond, true, stored) != nil {
		return fmt.Errorf("the results of %d attempts were not stored", e.unstored.Load())
	}
	return nil
}
