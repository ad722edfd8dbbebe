package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
	"actiongate.dev/actiongate/test/rig"
)

// run is one seeded run.
type run struct {
	options
	*rig.Rig
	// fail ends the run for a reason that is no violation, such as an operator that won't start.
	fail context.CancelCauseFunc

	workload        *workload.Workload
	ending          workload.Ending
	history         *check.History
	recorder        *recorder
	replicas        []*replica
	stopSupervising context.CancelFunc
	// restarting is held while the API server is down or frozen.
	restarting sync.Mutex
	outboxes   *outboxes
	witness    *witness
	refusals   refusals
	// database is nil without -archive.
	database *database

	// injected counts the faults that really hit something, by kind, and faulting those that are due or under way.
	injected workload.Counter
	faulting atomic.Int64
}

// execute runs to the end and prints the result.
func execute(ctx context.Context, o options) (_ []check.Violation, err error) {
	started := time.Now()
	ctx, fail := context.WithCancelCause(ctx)
	r := &run{options: o, fail: fail, history: check.NewHistory(), witness: newWitness()}
	r.workload = &workload.Workload{Cluster: realCluster{r}, Seed: o.seed, Mix: o.mix.Mix, History: r.history}
	// The checker reads Leases from the store, and has no protobuf.
	cluster := localcluster.Options{Dir: o.dir, APIServerFlags: []string{"--storage-media-type=application/json"}}
	if r.Rig, err = rig.Start(ctx, cluster); err != nil {
		fail(err)
		return nil, err
	}
	defer func() {
		fail(nil)
		err = errors.Join(err, r.tearDown())
	}()
	for _, step := range []func(context.Context) error{
		r.setUp, r.load, r.finish, r.awaitArchive, r.stopRecording, r.verifyArchive,
	} {
		if err := step(ctx); err != nil || ctx.Err() != nil {
			return nil, errors.Join(err, context.Cause(ctx))
		}
	}
	seen := r.log()
	violations := slices.Concat(r.ending.Unsettled, r.history.Check(seen), r.history.Unended())
	err = r.report(seen, violations, time.Since(started))
	if missed := r.missedSituations(); len(missed) > 0 {
		err = errors.Join(err,
			fmt.Errorf("too little is proved, as this never happened: %s", strings.Join(missed, "; ")))
	}
	return violations, errors.Join(err, r.operatorsWereSound())
}

func (r *run) log() check.Log {
	seen := r.witness.log()
	seen.Quiet = r.ending.Quiet
	r.outboxes.addTo(&seen)
	if r.database != nil {
		seen.Archive = r.database.log(r.witness.removed())
	}
	return seen
}

func (r *run) missedSituations() []string {
	seen, events := r.history.Coverage(), r.workload.Events.Counts()
	return slices.DeleteFunc(slices.Clone(r.mix.needs), func(situation string) bool {
		return seen[situation] > 0 || events[situation] > 0
	})
}

// load tells the stories. Faults fall due as they advance, and stories go on until every fault has happened.
func (r *run) load(ctx context.Context) error {
	w := r.workload
	editing, stopEditing := context.WithCancel(ctx)
	defer stopEditing()
	w.Go(func() { w.EditPolicyAndCustomers(editing) })

	// Two situations come only after the stories. The others may need a few more, but not for ever.
	lacksCoverage := func(told int) bool {
		lacking := func(situation string) bool { return situation != check.SawAbandoned && situation != lostLease }
		return told < r.requests+400 && slices.ContainsFunc(r.missedSituations(), lacking)
	}
	faults := r.mix.faults.shuffle(w.Rand("faults"), r.faults)
	slots := make(chan struct{}, r.clients)
	for i, due := 0, 0; i < r.requests || r.injected.Counts().Total() < len(faults) || lacksCoverage(i); i++ {
		if injected := r.injected.Counts(); i > 2*r.requests+1000 {
			return fmt.Errorf("only %d of %d faults found an occasion: %s", injected.Total(), len(faults), injected)
		}
		// The last tenth of the requests leaves time for the last faults.
		for ; due < min(len(faults), (i+1)*len(faults)*10/(9*r.requests)); due++ {
			r.inject(ctx, faults[due], due)
		}
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return nil
		}
		w.Go(func() {
			defer func() { <-slots }()
			w.Tell(ctx, i)
		})
		if r.archive && i >= r.requests {
			// The database's faults come one at a time and mostly wait, so they need only a few more requests.
			pause(ctx, 300*time.Millisecond)
		}
		if extra := i + 1 - r.requests; extra > 0 && extra%50 == 0 {
			log.Printf("going on, with %d of %d faults and without: %s",
				r.injected.Counts().Total(), len(faults), strings.Join(r.missedSituations(), "; "))
		}
		if (i+1)%500 == 0 {
			log.Printf("%d requests, %d faults", i+1, r.injected.Counts().Total())
		}
	}
	return nil
}

func (r *run) inject(ctx context.Context, f fault, number int) {
	r.faulting.Add(1)
	go func() {
		defer r.faulting.Add(-1)
		f.inject(r, ctx, r.workload.Rand("fault", number), sync.OnceFunc(func() { r.injected.Add(f.name, 1) }))
	}()
}

// finish waits for the last fault to pass, and then has the workload end everything.
func (r *run) finish(ctx context.Context) error {
	passed := func(context.Context) (bool, error) { return r.faulting.Load() == 0, nil }
	if err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, passed); err != nil {
		return err
	}
	log.Print("the faults have stopped")
	r.ending = r.workload.Finish(ctx, r.settle, r.log)
	for _, err := range r.ending.Refused {
		log.Print(err)
	}
	return nil
}

// stopRecording stops the operators, so that the history and the provider's log end at the same point.
func (r *run) stopRecording(ctx context.Context) error {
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
