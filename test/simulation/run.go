package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// totals adds up the outcomes of clusters.
type totals struct {
	clusters, calls, effects, passes  int
	writes                            int64
	faults, events, coverage, endings workload.Counts
	// failed has the first few clusters that had a violation or an error, and failures counts them all.
	failed   []outcome
	failures int
	broken   workload.Counts
}

// keptFailures bounds the memory of a run in which most clusters fail.
const keptFailures = 20

// run simulates the clusters with seeds from first on, side by side on all cores, until enough says that the totals
// will do. It adds them up in the order of their seeds, so the totals don't depend on the number of cores.
func run(first uint64, s settings, enough func(*totals) bool) *totals {
	t := &totals{
		faults: workload.Counts{}, events: workload.Counts{}, coverage: workload.Counts{}, endings: workload.Counts{},
		broken: workload.Counts{},
	}
	var (
		mutex   sync.Mutex
		waiting = map[uint64]outcome{}
		started atomic.Uint64
		done    atomic.Bool
		cores   sync.WaitGroup
	)
	add := func(o outcome) {
		mutex.Lock()
		defer mutex.Unlock()
		waiting[o.seed] = o
		for !done.Load() {
			next, ready := waiting[first+uint64(t.clusters)]
			if !ready {
				return
			}
			delete(waiting, next.seed)
			t.add(next)
			done.Store(enough(t))
		}
	}
	for range runtime.GOMAXPROCS(0) {
		cores.Go(func() {
			for !done.Load() {
				add(newCluster(first+started.Add(1)-1, s).simulate())
			}
		})
	}
	cores.Wait()
	return t
}

func (t *totals) add(o outcome) {
	t.clusters++
	t.calls, t.effects = t.calls+len(o.log.Calls), t.effects+len(o.log.Effects)
	t.writes, t.passes = t.writes+o.writes, t.passes+o.passes
	t.faults.Merge(o.faults)
	t.events.Merge(o.events)
	t.coverage.Merge(o.coverage)
	t.endings.Merge(o.endings)
	for _, violation := range o.violations {
		t.broken[string(violation.Rule)]++
	}
	if o.err != nil || len(o.violations) > 0 {
		t.failures++
		if len(t.failed) < keptFailures {
			t.failed = append(t.failed, o)
		}
	}
}

func (t *totals) requests() int { return t.endings.Total() }

// reached reports whether a run has had so many requests and faults. A short one goes on for a while until nothing
// is missing.
func (t *totals) reached(requests, faults int) bool {
	const giveUpAt = 30000
	return t.requests() >= requests && t.faults.Total() >= faults && (len(t.missing()) == 0 || t.requests() >= giveUpAt)
}

// endings are those that a run must have had.
var endings = []string{
	check.Confirmed, check.Partial, "FAILED", "DENIED", "CONFLICT", "STALE", "EXPIRED", "CANCELLED",
}

// missing lists the faults, situations and endings that never happened. Without them a run proves too little.
func (t *totals) missing() (missing []string) {
	for _, f := range allFaults {
		if t.faults[f.name] == 0 {
			missing = append(missing, f.name)
		}
	}
	for _, name := range slices.Concat(check.Situations, endings) {
		if t.coverage[name]+t.endings[name] == 0 {
			missing = append(missing, name)
		}
	}
	return missing
}

// explain prints a cluster's violations, the traces of the requests that they name, and how to replay it.
func (o outcome) explain(out io.Writer, traced int) {
	fmt.Fprintf(out,
		"\nSeed %d failed. To replay it: go run ./test/simulation -seed=%[1]d -real-policy-every=%d -replay\n",
		o.seed, o.realPolicyEvery)
	if o.err != nil {
		fmt.Fprintln(out, o.err)
	}
	for _, violation := range o.violations {
		fmt.Fprintln(out, " ", violation)
	}
	if traced == 0 {
		return
	}
	traces := o.history.Traces(o.log)
	for _, violation := range o.violations[:min(traced, len(o.violations))] {
		if trace, unprinted := traces[violation.Request]; unprinted {
			fmt.Fprintf(out, "\n  %s\n    %s\n", violation.Request, strings.ReplaceAll(trace, "\n", "\n    "))
			delete(traces, violation.Request)
		}
	}
}
