package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

const (
	firstLookupPause = time.Second
	lastLookupPause  = 5 * time.Minute
)

// investigate looks for evidence about attempts that may have been applied, and resends where that is safe.
func (p *pass) investigate(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (again bool, obstacle *status.Stop, err error) {
	part, book := p.plan.Parts[next.Part], p.book()
	if part.ReadOnly && !ledger.Restored(book) {
		ledger.NoteLookup(book, next.Part, book.AttemptCount, effect.NotSent("Its sender never reported back, and a read changes nothing."), time.Now())
		return true, nil, p.restate(ctx, book, provider, nil)
	}
	current := effect.Identity(provider)
	if part.Provider != nil && slices.ContainsFunc(next.Unresolved, func(attempt v1alpha1.Attempt) bool { return !ledger.SameProvider(attempt.Provider, current) }) {
		if !part.Repeatable {
			return false, providerChanged(part.Provider), nil
		}
	} else if part.CanLookUp() {
		if found, err := p.lookUp(ctx, next, provider); found || err != nil {
			return true, nil, err
		}
	}
	if next.At.IsZero() {
		return false, p.schedule.lookupFault, nil
	}
	return p.try(ctx, next, provider)
}

// lookUp asks whether the part was applied, if it is time to.
func (p *pass) lookUp(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (found bool, err error) {
	due, began := p.schedule, time.Now()
	if count := p.operation.Status.AttemptCount; due.lookedUpAfter != count {
		due.lookedUpAfter, due.lookups, due.nextLookup = count, 0, began
	}
	if began.Before(due.nextLookup) {
		p.wakeAt(due.nextLookup)
		return false, nil
	}
	// A lookup may hang as long as the call did, and the request must not look healthy meanwhile.
	if p.operation.Status.Phase != v1alpha1.PhaseOutcomeUnknown {
		if err := p.restate(ctx, p.book(), provider, nil); err != nil {
			return false, err
		}
	}
	if err := p.mirror(ctx); err != nil {
		return false, err
	}
	answer, err := p.Connectors.LookUp(ctx, connector.Call{
		Plan: p.plan, Part: next.Part, Provider: provider, Tenant: p.key.Namespace, Key: p.operation.Spec.Key,
		Restored: ledger.Restored(&p.operation.Status.Ledger),
	})
	if err == nil {
		due.lookupFault = nil
	} else if due.lookupFault == nil {
		due.lookupFault = status.Wait(v1alpha1.ReasonReadFailed,
			fmt.Sprintf("The lookup fails: %s.", p.plan.Scrub(err.Error(), nil)),
			"")
		log.FromContext(ctx).Info("A lookup failed", "cause", due.lookupFault.Message)
	}
	book, answered := p.book(), time.Now()
	upTo := book.AttemptCount
	note := func(book *v1alpha1.Ledger, answer effect.Answer) bool {
		return ledger.NoteLookup(book, next.Part, upTo, answer, answered)
	}
	switch {
	case answer.Result == v1alpha1.ResultApplied:
		if provider != nil {
			p.Limiter.Observe(provider, answer.Result, 0)
		}
		// It outweighs a person's finding that came meanwhile, which might otherwise send the effect again.
		return true, p.store(ctx, reply{answer: answer, add: note, provider: provider})
	// Absence is proof only once no attempt can still land; and never after a restore, when the provider may have forgotten.
	case answer.Result == v1alpha1.ResultNotApplied && !began.Before(next.SettledAt) && !ledger.Restored(book):
		note(book, answer)
		return true, p.restate(ctx, book, provider, nil)
	}
	due.nextLookup = time.Now().Add(min(firstLookupPause<<min(due.lookups, 16), lastLookupPause))
	if due.lookups++; began.Before(next.SettledAt) && next.SettledAt.Before(due.nextLookup) {
		due.nextLookup, due.lookups = next.SettledAt, 0
	}
	p.wakeAt(due.nextLookup)
	return false, nil
}
