package fairshare

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/internal/policy/expr"
)

const (
	// The passes that may be under way at once. Those that wait for a provider are bounded by its maxInFlight instead.
	passesPerRequester = 2
	passesPerTenant    = 16

	// A request whose evaluation keeps passing its deadline gets no time for a while, which doubles.
	freeTimeouts                = 2
	firstCooldown, lastCooldown = 10 * time.Second, 10 * time.Minute
)

// Scheduler shares the workers among tenants and requesters. A request that waits for its turn holds no worker.
type Scheduler struct {
	shares *Shares
	wake   func(types.NamespacedName)

	// queued has a *queuedPass for each request that waits, and cooldowns a cooldown for each whose last pass timed out.
	queued, cooldowns sync.Map
}

type queuedPass struct {
	turn *Turn
	// settled is set by the first of two: the turn getting its place, or its worker leaving without one.
	settled atomic.Bool
	ready   atomic.Bool
}

type cooldown struct {
	timeouts int
	until    time.Time
}

// NewScheduler returns a Scheduler that calls wake when a request's turn has come. wake must not block.
func NewScheduler(wake func(types.NamespacedName)) *Scheduler {
	return &Scheduler{shares: NewShares(passesPerRequester, passesPerTenant), wake: wake}
}

// Run makes a pass over a request if it is its turn, and otherwise wakes it when it is.
// It must not run twice at once for one request.
func (s *Scheduler) Run(
	ctx context.Context, request types.NamespacedName, requester string, urgent bool, pass func(context.Context),
) {
	turn := s.take(request, Owner{Tenant: request.Namespace, Requester: requester}, urgent)
	if turn == nil {
		return
	}
	defer turn.End()
	stored, _ := s.cooldowns.LoadAndDelete(request)
	last, _ := stored.(cooldown)
	cooling := time.Now().Before(last.until)
	timedOut := false
	pass(expr.WithTimer(turn.Begin(ctx), func(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
		// The pass itself still runs, so that a cancellation, a refusal or the expiry takes effect.
		if cooling {
			limit = 0
		}
		return turn.Timed(ctx, limit, func(ctx context.Context) {
			work(ctx)
			timedOut = timedOut || ctx.Err() != nil
		})
	}))
	switch {
	case timedOut && cooling:
		s.cooldowns.Store(request, last)
	case timedOut:
		s.cooldowns.Store(request, last.next())
	}
}

func (c cooldown) next() cooldown {
	if c.timeouts++; c.timeouts > freeTimeouts {
		c.until = time.Now().Add(min(firstCooldown<<min(c.timeouts-freeTimeouts-1, 10), lastCooldown))
	}
	return c
}

// take returns nil while the request must wait.
func (s *Scheduler) take(request types.NamespacedName, owner Owner, urgent bool) *Turn {
	if stored, found := s.queued.Load(request); found {
		waiting := stored.(*queuedPass)
		if !waiting.ready.Load() {
			return nil
		}
		s.queued.Delete(request)
		return waiting.turn
	}
	waiting := &queuedPass{}
	waiting.turn = s.shares.Queue(owner, urgent, func() {
		waiting.ready.Store(true)
		if waiting.settled.Swap(true) {
			s.wake(request)
		}
	})
	if waiting.settled.Swap(true) {
		return waiting.turn
	}
	s.queued.Store(request, waiting)
	return nil
}
