package workload

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"actiongate.dev/actiongate/test/faults/check"
)

// Scene is a fault that makes a request of its own, so that even a short run is sure to have it.
type Scene struct {
	Name string
	// Play calls hit when the fault really happens, and returns when it has passed.
	Play func(w *Workload, ctx context.Context, rng *rand.Rand, hit func())
}

// The scenes.
var (
	QuoteKeepsFailing   = Scene{"a target's change gets 500 after its dry run, for good", breakForGood(QuotePatchFails)}
	RecordKeepsDropping = Scene{"an http change loses its reply, for good", breakForGood(RecordReplyIsLost)}
	RecordKeepsRefusing = Scene{"an http change is refused, for good", breakForGood(RecordChangeGets429)}

	LaterPartFails       = Scene{"a later part fails for a while", breakForAWhile(Twist{})}
	LaterPartIsCancelled = Scene{"a later part fails, and its agent gives up", breakForAWhile(cancel, remove)}
	LaterPartIsAbandoned = Scene{"a later part fails, and a resolver abandons it", breakForAWhile(abandon)}

	LostMailReply = Scene{"relay loses the reply, and the agent insists", (*Workload).loseMailReply}
)

// Breakage is a way in which one part of a story's effect fails.
type Breakage int

// The breakages.
const (
	// QuotePatchFails gives a 500 to every patch of the story's quote, but not to a dry run.
	QuotePatchFails Breakage = iota
	// RecordReplyIsLost and RecordChangeGets429 hit the change of the outside record that has the quote's name.
	RecordReplyIsLost
	RecordChangeGets429
	// MailReplyIsLost hits the mail that has the story's message, and KeyedCallGets503 the keyed call that has it.
	MailReplyIsLost
	KeyedCallGets503
)

// newScene is a story that needs no approval, and that nobody else disturbs.
func (w *Workload) newScene(rng *rand.Rand, quotePrefix, action string) *Story {
	tenant, name := OneOf(rng, Tenants...), fmt.Sprint("scene", w.scenes.Add(1), "x")
	return &Story{
		workload: w, rng: rng, request: check.Name{Namespace: tenant, Name: name},
		action: action, Quote: quotePrefix + name, customer: steadyCustomer, cents: 1000,
	}
}

// breakScene returns a story that has just been hit by a breakage, or nil if ctx ends.
// Another fault may end a request before it gets that far, and then there is a next one.
func (w *Workload) breakScene(
	ctx context.Context, rng *rand.Rand, quotePrefix, action string, how Breakage,
) (s *Story, repair func()) {
	for ctx.Err() == nil {
		var hit atomic.Bool
		s = w.newScene(rng, quotePrefix, action)
		repair = w.Cluster.Break(how, s, func() { hit.Store(true) })
		s.open(ctx)
		s.awaitLong(ctx, func(request check.Version[check.Request], _ check.Version[check.Operation]) bool {
			return hit.Load() || check.Final(request.Object.Status.Phase)
		})
		if hit.Load() {
			return s, repair
		}
		repair()
	}
	return nil, nil
}

func breakForGood(how Breakage) func(*Workload, context.Context, *rand.Rand, func()) {
	return func(w *Workload, ctx context.Context, rng *rand.Rand, hit func()) {
		if s, _ := w.breakScene(ctx, rng, check.BrokenPrefix, check.ActionRecord, how); s != nil {
			hit()
		}
	}
}

// breakForAWhile has one of the twists happen between two tries.
func breakForAWhile(twists ...Twist) func(*Workload, context.Context, *rand.Rand, func()) {
	return func(w *Workload, ctx context.Context, rng *rand.Rand, hit func()) {
		how := OneOf(rng, QuotePatchFails, RecordReplyIsLost, RecordChangeGets429)
		s, repair := w.breakScene(ctx, rng, "quote-", check.ActionRecord, how)
		if s == nil {
			return
		}
		defer repair()
		hit()
		w.Cluster.Sleep(ctx, Between(rng, 0, 2*time.Second))
		s.take(ctx, OneOf(rng, twists...))
		w.Cluster.Sleep(ctx, Between(rng, time.Second, 3*time.Second))
	}
}

// loseMailReply leaves a mail's outcome unknown, and has its agent ask again in the same words and in others.
func (w *Workload) loseMailReply(ctx context.Context, rng *rand.Rand, hit func()) {
	s, repair := w.breakScene(ctx, rng, "quote-", check.ActionMail, MailReplyIsLost)
	if s == nil {
		return
	}
	repair()
	hit()
	s.awaitLong(ctx, answered)
	s.take(ctx, insist)
}

// CancelWhileFailing makes a request while no Operation can be created. It returns once that request has shown
// why it waits, and has ended on its agent's cancel.
func (w *Workload) CancelWhileFailing(ctx context.Context, rng *rand.Rand) {
	s := w.newScene(rng, "quote-", check.ActionBlind)
	s.open(ctx)
	s.awaitLong(ctx, func(request check.Version[check.Request], _ check.Version[check.Operation]) bool {
		return request.Object.Status.Reason == check.StepFailed
	})
	s.take(ctx, cancel)
	s.awaitLong(ctx, answered)
}
