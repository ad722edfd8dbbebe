package fairshare

import (
	"context"
	"sync"
	"time"

	"actiongate.dev/actiongate/internal/policy/expr"
)

// stallTimeout frees the slot of a task that is waiting for the API server. Time spent on expressions doesn't count.
const stallTimeout = time.Second

// Task is one reconcile or one admission. It needs a slot to compute, and gives that up while it waits for a provider.
type Task struct {
	limiter *Limiter
	owner   Owner

	mutex sync.Mutex
	// claim is nil while the task neither has a slot nor waits for one.
	claim *claim
	stall *time.Timer
}

// Queue asks for a slot without waiting. ready is called once the task has one, perhaps at once, and must not block.
// The caller must End the task.
func (l *Limiter) Queue(owner Owner, urgent bool, ready func()) *Task {
	task := &Task{limiter: l, owner: owner, claim: &claim{owner: owner, urgent: urgent, granted: ready}}
	l.acquire(task.claim)
	return task
}

// Wait returns a task that has a slot, unless the context ends first. The caller must End it.
func (l *Limiter) Wait(ctx context.Context, owner Owner) (*Task, error) {
	task := &Task{limiter: l, owner: owner}
	return task, task.ensureSlot(ctx, false)
}

// Begin returns the context for the task's work, once it has a slot. Evaluations under it have a deadline.
func (t *Task) Begin(ctx context.Context) context.Context {
	t.watchForStall()
	return expr.WithTimer(OnYield(ctx, t.End), t.Timed)
}

type yieldKey struct{}

// OnYield returns a context under which Yield also calls release.
func OnYield(ctx context.Context, release func()) context.Context {
	return context.WithValue(ctx, yieldKey{}, func() {
		release()
		Yield(ctx)
	})
}

// Yield frees the caller's slots before it waits for a provider, so that one that hangs holds up nobody else.
func Yield(ctx context.Context) {
	if release, found := ctx.Value(yieldKey{}).(func()); found {
		release()
	}
}

// End frees the task's slot, if it has one.
func (t *Task) End() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.release()
}

func (t *Task) release() {
	t.stopWatching()
	if t.claim != nil {
		t.limiter.release(t.claim)
		t.claim = nil
	}
}

// Timed is an expr.Timer that runs work only while the task has a slot. The wait for one is not counted.
func (t *Task) Timed(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
	// A task that has begun goes first, since what it has read is going stale. If ctx ends, the work sees that.
	_ = t.ensureSlot(ctx, true)
	defer t.watchForStall()
	return Timed(ctx, limit, work)
}

// Timed is an expr.Timer that uses the real clock.
func Timed(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	work(ctx)
	return time.Since(began)
}

func (t *Task) ensureSlot(ctx context.Context, urgent bool) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stopWatching()
	if t.claim != nil {
		return nil
	}
	ready := make(chan struct{})
	t.claim = &claim{owner: t.owner, urgent: urgent, granted: func() { close(ready) }}
	t.limiter.acquire(t.claim)
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		t.release()
		return ctx.Err()
	}
}

func (t *Task) watchForStall() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var stall *time.Timer
	stall = time.AfterFunc(stallTimeout, func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if t.stall == stall {
			t.release()
		}
	})
	t.stall = stall
}

func (t *Task) stopWatching() {
	if t.stall != nil {
		t.stall.Stop()
		t.stall = nil
	}
}
