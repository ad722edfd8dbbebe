package main

import (
	"context"
	"errors"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/test/faults/workload"
)

var (
	errForbidden   error = apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("a policy denied the write"))
	errInternal    error = apierrors.NewInternalError(errors.New("the call could not be served"))
	errTimeout     error = apierrors.NewTimeoutError("the API server did not answer", 0)
	errUnavailable error = apierrors.NewServiceUnavailable("the API server is down")
)

// trip is the fate of one call, which is drawn before it leaves. Both times count from then.
type trip struct {
	// A dropped call is never served.
	dropped           bool
	served, responded time.Duration
	// err takes the place of the response.
	err error
}

// latency is the time that a message takes one way. A few are slow enough for several other calls to overtake them.
func (c *cluster) latency() time.Duration {
	if c.rng.IntN(32) == 0 {
		return workload.Between(c.rng, 3*time.Millisecond, 50*time.Millisecond)
	}
	return workload.Between(c.rng, 200*time.Microsecond, 3*time.Millisecond)
}

func (c *cluster) ordinaryTrip() trip {
	out := c.latency()
	return trip{served: out, responded: out + c.latency()}
}

// roundTrip blocks the running task for one call. Once the call has left, it is served whatever becomes of its caller.
// p is nil for the workload's users.
func (c *cluster) roundTrip(ctx context.Context, p *process, t trip, serve func()) error {
	if p != nil {
		c.interrupt(p, t.responded)
	}
	return c.send(ctx, t, serve)
}

// send is roundTrip with no chance of an interruption.
func (c *cluster) send(ctx context.Context, t trip, serve func()) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Canceled
	}
	if !t.dropped {
		c.after(nil, t.served, serve)
	}
	if left, limited := c.timeLeft(ctx); limited && left < t.responded {
		c.sleep(left)
		return context.DeadlineExceeded
	}
	c.sleep(t.responded)
	if errors.Is(ctx.Err(), context.Canceled) {
		return context.Canceled
	}
	return t.err
}

// timeLeft heeds only a deadline that comes from the virtual clock, since a run must not depend on the machine's speed.
func (c *cluster) timeLeft(ctx context.Context) (left time.Duration, limited bool) {
	deadline, limited := ctx.Deadline()
	return deadline.Sub(c.now()), limited && deadline.After(epoch)
}

type verb int

const (
	verbCreate verb = iota + 1
	verbUpdate
	verbUpdateStatus
	verbPatch
	verbDelete
)

// write describes a write. As a pattern, its zero fields match anything.
type write struct {
	verb       verb
	kind, name string
}

func (w write) matches(actual write) bool {
	return (w.verb == 0 || w.verb == actual.verb) && (w.kind == "" || w.kind == actual.kind) &&
		(w.name == "" || w.name == actual.name)
}

// lastingRefusal fails the operators' writes that match a pattern, and perhaps all their reads.
type lastingRefusal struct {
	writes write
	reads  bool
	err    error
	hit    func()
}

func (c *cluster) refuseCalls(r lastingRefusal) (end func()) {
	c.refusals = append(c.refusals, &r)
	return func() {
		c.refusals = slices.DeleteFunc(c.refusals, func(other *lastingRefusal) bool { return other == &r })
	}
}

// refuseIf fails a trip if a lasting refusal applies to it.
func (c *cluster) refuseIf(t *trip, applies func(*lastingRefusal) bool) bool {
	at := slices.IndexFunc(c.refusals, applies)
	if at >= 0 {
		c.refusals[at].hit()
		t.dropped, t.err = true, c.refusals[at].err
	}
	return at >= 0
}

func (c *cluster) planRead(p *process) trip {
	t := c.ordinaryTrip()
	if p != nil && !c.refuseIf(&t, func(r *lastingRefusal) bool { return r.reads }) && c.inject(readFaults) != nil {
		t.dropped, t.err = true, errInternal
	}
	return t
}

func (c *cluster) planWrite(p *process, w write) trip {
	t := c.ordinaryTrip()
	if p == nil || c.refuseIf(&t, func(r *lastingRefusal) bool { return r.writes.matches(w) }) {
		return t
	}
	delay := func(longest time.Duration) time.Duration {
		return workload.Between(c.rng, 100*time.Millisecond, longest)
	}
	switch c.inject(writeFaults) {
	case nil:
		return t
	case writeFails:
		t.dropped, t.err = true, errInternal
	case responseIsLost:
		t.err = errInternal
	case writeIsLate:
		late := delay(3 * time.Second)
		t.served, t.responded = t.served+late, t.responded+late
	case writeOutlivesCall:
		longest := 20 * time.Second
		if w.kind == "Quote" {
			// For a change to a target the API server is the provider, whose delay the gate assumes to be
			// below settleAfter.
			longest = 3 * time.Second
		}
		t.served, t.err = t.responded+delay(longest), errTimeout
	case responseIsLate:
		t.responded += delay(3 * time.Second)
	case responseStalls:
		t.responded += c.outage(workload.Between(c.rng, 12*time.Second, 16*time.Second))
	}
	c.disturbedFor(max(t.served, t.responded))
	return t
}
