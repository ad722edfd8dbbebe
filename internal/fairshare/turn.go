package fairshare

import (
	"context"
	"sync"
	"time"

	"actiongate.dev/actiongate/internal/policy/expr"
)

// stalledAfter frees the place of work that is waiting for the API server. Time spent on expressions doesn't count.
const stalledAfter = time.Second

// Turn is one piece of work's use of its owner's share. The work has no place while it waits for a provider.
type Turn struct {
	shares *Shares
	owner  Owner

	mutex sync.Mutex
	// claim is nil while the turn neither has a place nor waits for one.
	claim *claim
	stall *time.Timer
}

// Queue asks for a turn without waiting. ready is called once it has a place, perhaps at once, and must not block.
// The caller must End the turn.
func (s *Shares) Queue(owner Owner, urgent bool, ready func()) *Turn {
	turn := &Turn{shares: s, owner: owner, claim: &claim{owner: owner, urgent: urgent, granted: ready}}
	s.ask(turn.claim)
	return turn
}

// Wait returns a turn that has a place, unless the context ends first. The caller must End it.
func (s *Shares) Wait(ctx context.Context, owner Owner) (*Turn, error) {
	turn := &Turn{shares: s, owner: owner}
	return turn, turn.hold(ctx, false)
}

type turnKey struct{}

// Begin returns the context for the work, once the turn has a place. Evaluations under it have a deadline.
func (t *Turn) Begin(ctx context.Context) context.Context {
	t.watchForStall()
	return expr.WithTimer(context.WithValue(ctx, turnKey{}, t), t.Timed)
}

// Yield gives up the place of the context's turn, if any, before a wait on something outside the cluster.
func Yield(ctx context.Context) {
	if turn, found := ctx.Value(turnKey{}).(*Turn); found {
		turn.End()
	}
}

// End gives up the turn's place, if it has one.
func (t *Turn) End() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.release()
}

func (t *Turn) release() {
	t.stopWatching()
	if t.claim != nil {
		t.shares.drop(t.claim)
		t.claim = nil
	}
}

// Timed is an expr.Timer that runs work only while the turn has a place. Waiting for one is not counted.
func (t *Turn) Timed(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
	// Work that has begun goes first, since what it has read is growing old. If ctx ends, the work sees that.
	_ = t.hold(ctx, true)
	defer t.watchForStall()
	return Timed(ctx, limit, work)
}

// Timed is an expr.Timer that goes by the clock.
func Timed(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	work(ctx)
	return time.Since(began)
}

// hold makes sure that the turn has a place.
func (t *Turn) hold(ctx context.Context, urgent bool) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stopWatching()
	if t.claim != nil {
		return nil
	}
	ready := make(chan struct{})
	t.claim = &claim{owner: t.owner, urgent: urgent, granted: func() { close(ready) }}
	t.shares.ask(t.claim)
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		t.release()
		return ctx.Err()
	}
}

func (t *Turn) watchForStall() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var stall *time.Timer
	stall = time.AfterFunc(stalledAfter, func() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if t.stall == stall {
			t.release()
		}
	})
	t.stall = stall
}

func (t *Turn) stopWatching() {
	if t.stall != nil {
		t.stall.Stop()
		t.stall = nil
	}
}
