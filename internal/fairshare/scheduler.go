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
	// The passes that may run at once. Those that wait for a provider are bounded by its maxInFlight instead.
	passesPerRequester = 2
	passesPerTenant    = 16

	// After this many timeouts in a row, a request's expressions are not run during a cooldown, which doubles.
	freeTimeouts             = 2
	minCooldown, maxCooldown = 10 * time.Second, 10 * time.Minute
)

// Scheduler shares the workers among tenants and requesters. A request that waits for a slot blocks no worker.
type Scheduler struct {
	limiter *Limiter
	wake    func(types.NamespacedName)

	// queued has a *queuedPass for each request that waits for a slot.
	queued sync.Map
	// cooldowns has a cooldown for each request whose last pass timed out.
	cooldowns sync.Map
}

type queuedPass struct {
	task  *Task
	state atomic.Int32
}

// The states of a queuedPass.
const (
	asking int32 = iota
	// parked means that the worker has left without a slot, so the request must be woken.
	parked
	granted
)

type cooldown struct {
	timeouts int
	length   time.Duration
	until    time.Time
}

// NewScheduler returns a Scheduler that calls wake when a waiting request gets its slot. wake must not block.
func NewScheduler(wake func(types.NamespacedName)) *Scheduler {
	return &Scheduler{limiter: NewLimiter(passesPerRequester, passesPerTenant), wake: wake}
}

// Run makes a pass over a request if it can have a slot. Otherwise it returns, and wakes the request when it has one.
// It must not run twice at once for one request.
func (s *Scheduler) Run(
	ctx context.Context, request types.NamespacedName, requester string, urgent bool, pass func(context.Context),
) {
	task := s.tryAcquire(request, Owner{Tenant: request.Namespace, Requester: requester}, urgent)
	if task == nil {
		return
	}
	defer task.End()
	stored, _ := s.cooldowns.LoadAndDelete(request)
	last, _ := stored.(cooldown)
	cooling := time.Now().Before(last.until)
	timedOut := false
	timer := func(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
		// The pass itself still runs, so that a cancellation, a refusal or the expiry takes effect.
		if cooling {
			limit = 0
		}
		return task.Timed(ctx, limit, func(ctx context.Context) {
			work(ctx)
			timedOut = timedOut || ctx.Err() != nil && !expr.IsTrial(ctx)
		})
	}
	pass(expr.WithTimer(task.Begin(ctx), timer))
	switch {
	case timedOut && cooling:
		s.cooldowns.Store(request, last)
	case timedOut:
		s.cooldowns.Store(request, last.next())
	}
}

func (c cooldown) next() cooldown {
	c.timeouts++
	if c.timeouts > freeTimeouts {
		c.length = min(max(2*c.length, minCooldown), maxCooldown)
		c.until = time.Now().Add(c.length)
	}
	return c
}

// tryAcquire returns nil while the request must wait.
func (s *Scheduler) tryAcquire(request types.NamespacedName, owner Owner, urgent bool) *Task {
	if stored, found := s.queued.Load(request); found {
		pass := stored.(*queuedPass)
		if pass.state.Load() != granted {
			return nil
		}
		s.queued.Delete(request)
		return pass.task
	}
	pass := &queuedPass{}
	pass.task = s.limiter.Queue(owner, urgent, func() {
		if pass.state.Swap(granted) == parked {
			s.wake(request)
		}
	})
	if !pass.state.CompareAndSwap(asking, parked) {
		return pass.task
	}
	s.queued.Store(request, pass)
	return nil
}
