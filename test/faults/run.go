package main

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// run is one seeded run.
type run struct {
	options
	*rig.Rig
	// fail ends the run for a reason that is no violation, such as an operator that won't start.
	fail context.CancelCauseFunc

	history         *check.History
	recorder        *recorder
	replicas        []*replica
	stopSupervising context.CancelFunc
	// restarting is held while the API server is down or frozen.
	restarting sync.Mutex
	outboxes   *outboxes
	agents     map[string]client.Client // by tenant
	people     *people
	witness    *witness
	refusals   refusals
	// scenes counts the stories that faults have told for themselves.
	scenes atomic.Int64
	// unsettled is what had not settled by itself when the resolver began, and quiet is when the resolver was done.
	unsettled []check.Violation
	quiet     time.Time

	// injected and disturbed count what really happened, by kind.
	injected, disturbed counter
	// faulting counts the faults that are due or under way, and acting the agents and people with something left to do.
	faulting, acting crew
}

// execute runs to the end and prints the result.
func execute(ctx context.Context, o options) (_ []check.Violation, err error) {
	started := time.Now()
	ctx, fail := context.WithCancelCause(ctx)
	r := &run{options: o, fail: fail, history: check.NewHistory(), witness: newWitness()}
	// The checker reads Leases from the store, and has no protobuf.
	if r.Rig, err = rig.Start(ctx, o.dir, "--storage-media-type=application/json"); err != nil {
		fail(err)
		return nil, err
	}
	defer func() {
		fail(nil)
		err = errors.Join(err, r.tearDown())
	}()
	steps := []func(context.Context) error{r.setUp, r.load, r.awaitCalm, r.endEverything, r.useUpBudgets, r.closeRecords}
	for _, step := range steps {
		if err := step(ctx); err != nil || ctx.Err() != nil {
			return nil, errors.Join(err, context.Cause(ctx))
		}
	}
	seen := r.log()
	violations := slices.Concat(r.unsettled, r.history.Check(seen), r.history.Unended())
	err = r.report(seen, violations, time.Since(started))
	if missed := r.missedSights(); len(missed) > 0 {
		err = errors.Join(err,
			fmt.Errorf("too little is proved, as this never happened: %s", strings.Join(missed, "; ")))
	}
	return violations, errors.Join(err, r.operatorsWereSound())
}

func (r *run) log() check.Log {
	seen := r.witness.log()
	seen.Quiet = r.quiet
	r.outboxes.addTo(&seen)
	return seen
}

func (r *run) missedSights() []string {
	seen := r.history.Sights()
	return slices.DeleteFunc(slices.Clone(r.mix.needs), func(sight string) bool {
		return seen[sight] > 0 || r.disturbed.count(sight) > 0
	})
}

// load tells the stories. Faults fall due as they advance, and stories go on until every fault has happened.
func (r *run) load(ctx context.Context) error {
	changing, stopChanging := context.WithCancel(ctx)
	defer stopChanging()
	r.acting.start(func() { r.changeTheRules(changing) })

	// Two sights come only after the stories. The others may need a few more, but not for ever.
	lacksSights := func(told int) bool {
		lacking := func(sight string) bool { return sight != check.SawAbandoned && sight != lostLease }
		return told < r.requests+200 && slices.ContainsFunc(r.missedSights(), lacking)
	}
	deck := r.mix.deal(r.dice("faults"), r.faults)
	slots := make(chan struct{}, r.clients)
	for i, due := 0, 0; i < r.requests || r.injected.total() < len(deck) || lacksSights(i); i++ {
		if i > 2*r.requests+1000 {
			return fmt.Errorf("only %d of %d faults found an occasion: %s", r.injected.total(), len(deck), &r.injected)
		}
		// The last tenth of the requests leaves time for the last faults.
		for ; due < min(len(deck), (i+1)*len(deck)*10/(9*r.requests)); due++ {
			fault, dice := deck[due], r.dice("fault", due)
			struck := sync.OnceFunc(func() { r.injected.add(fault.name) })
			r.faulting.start(func() { fault.inject(r, ctx, dice, struck) })
		}
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return nil
		}
		r.acting.start(func() { r.newStory(i).tell(ctx, func() { <-slots }) })
		if (i+1)%500 == 0 {
			log.Printf("%d requests, %d faults", i+1, r.injected.total())
		}
	}
	return nil
}

// awaitCalm waits for the last fault to pass, and then for the gate to settle. What doesn't is the checker's to report.
func (r *run) awaitCalm(ctx context.Context) error {
	if err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(context.Context) (bool, error) { return r.faulting.idle(), nil }); err != nil {
		return err
	}
	log.Print("the faults have stopped")
	calmPolls := 0
	_ = wait.PollUntilContextTimeout(ctx, time.Second, r.settle, true, func(context.Context) (bool, error) {
		if calmPolls++; !r.acting.idle() || len(r.history.Unsettled()) > 0 {
			calmPolls = 0
		}
		return calmPolls > 2, nil
	})
	r.unsettled = r.history.Unsettled()
	log.Print("a resolver ends what is still open")
	return nil
}

// closeRecords stops the operators, so that the history and the provider's log end at the same point.
func (r *run) closeRecords(ctx context.Context) error {
	r.stopSupervising()
	for _, replica := range r.replicas {
		replica.Lock()
		// This is no fault, so it excuses no missing answer.
		if !r.noticeExit(replica) {
			replica.Kill()
		}
		replica.Unlock()
	}
	pause(ctx, longestDelay)
	return r.recorder.catchUp(ctx)
}

// dice gives each actor numbers that depend only on the seed and on who it is, not on the order in which actors run.
func (r *run) dice(who ...any) *rand.Rand {
	name := fnv.New64a()
	fmt.Fprintln(name, who...)
	return rand.New(rand.NewPCG(r.seed, name.Sum64()))
}

func between(dice *rand.Rand, shortest, longest time.Duration) time.Duration {
	return shortest + time.Duration(dice.Int64N(int64(longest-shortest)))
}

func oneOf[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

// crew counts goroutines. Unlike a WaitGroup it can be asked at any time.
type crew struct{ busy atomic.Int64 }

func (c *crew) start(do func()) {
	c.busy.Add(1)
	go func() {
		defer c.busy.Add(-1)
		do()
	}()
}

func (c *crew) idle() bool { return c.busy.Load() == 0 }
