package lifecycle

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/status"
)

// lookUp asks the provider whether the current part was applied.
func lookUp(ctx context.Context, p *pass, step decide.Step) error {
	p.LookedUp = true
	// A lookup may hang as long as the call did, and the request must not look healthy meanwhile.
	if p.Operation.Status.Phase != v1alpha1.PhaseOutcomeUnknown {
		if err := storeState(ctx, p, p.Ledger(), nil); err != nil {
			return err
		}
	}
	if err := mirror(ctx, p); err != nil {
		return err
	}
	book := p.Ledger()
	answer, err := p.Connectors.LookUp(ctx, connector.Call{
		Plan: p.Plan, Part: step.Part, Provider: p.Provider, Tenant: p.key.Namespace, Key: p.Operation.Spec.Key,
		Attempt: book.AttemptCount, Restored: ledger.Restored(book),
	})
	if err == nil {
		p.Lookups.Fault = nil
	} else if p.Lookups.Fault == nil {
		message := "The lookup fails: " + p.Plan.Scrub(status.Plain(err), nil) + "."
		p.Lookups.Fault = status.Wait(v1alpha1.ReasonReadFailed, message, "")
		log.FromContext(ctx).Info("A lookup failed", "cause", p.Lookups.Fault.Message)
	}
	attempts, answered := book.AttemptCount, p.now()
	add := func(book *v1alpha1.Ledger, answer effect.Answer) bool {
		return ledger.NoteLookup(book, step.Part, attempts, answer, answered)
	}
	switch {
	case answer.Result == v1alpha1.ResultApplied:
		if p.Provider != nil {
			p.Limiter.Observe(p.Provider, answer.Result, 0)
		}
		// It outweighs a person's finding that came meanwhile, which might otherwise send the effect again.
		return storeAnswer(ctx, p, pendingAnswer{Answer: answer, add: add})
	case p.ProvesAbsence(step, answer):
		add(book, answer)
		return storeEntry(ctx, p, book)
	}
	p.Lookups.Inconclusive(step, attempts, answered)
	return nil
}

func noteHarmlessRead(ctx context.Context, p *pass, step decide.Step) error {
	book, answer := p.Ledger(), effect.NotSent("Its sender never reported back, and a read changes nothing.")
	ledger.NoteLookup(book, step.Part, book.AttemptCount, answer, p.now())
	return storeEntry(ctx, p, book)
}
