// Package workload is what agents, people and administrators do during a fault run. The run on real processes
// (test/faults) and the simulation (test/simulation) both play it, and differ in the Cluster that they give it.
package workload

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
)

// Cluster is where a workload runs. The workload reads no other clock and starts no goroutine of its own,
// so that a simulation can replay it.
type Cluster interface {
	Now() time.Time
	// Sleep may return early if ctx ends.
	Sleep(ctx context.Context, length time.Duration)
	// Go runs work concurrently with its caller.
	Go(work func())
	// Await returns once done is true or the timeout has passed. It need ask again only after a write that
	// concerns the named request.
	Await(ctx context.Context, request check.Name, timeout time.Duration, done func() bool)
	// Break makes one of a story's parts fail on every try until it is repaired, and calls hit for each.
	Break(how Breakage, story *Story, hit func()) (repair func())
	// Applied reports whether the providers' own records show an effect under an Operation's key.
	Applied(key string) bool
	// Fail ends the run for a reason that is no violation, such as a request that the API server calls malformed.
	Fail(err error)
}

// Workload is the state of one run. The caller sets the exported fields before Start.
type Workload struct {
	Cluster Cluster
	Seed    uint64
	Mix     Mix
	History *check.History

	Admin client.Client
	// Agents and Deliverers have a client for each of Tenants, and People one for each of Approvers.
	Agents, Deliverers, People map[string]client.Client

	// Events counts what agents, people and administrators did, where the API server accepted it.
	Events Counter

	// running counts the agents and people that have something left to do.
	running atomic.Int64
	// scenes and resolutions number them, so that each has a name or a text of its own.
	scenes, resolutions atomic.Int64
}

// Go runs an agent or a person. The workload is not idle until work returns.
func (w *Workload) Go(work func()) {
	w.running.Add(1)
	w.Cluster.Go(func() {
		defer w.running.Add(-1)
		work()
	})
}

func (w *Workload) idle() bool { return w.running.Load() == 0 }

// Rand gives an actor numbers that depend only on the seed and on who it is, not on the order in which actors run.
func (w *Workload) Rand(who ...any) *rand.Rand {
	name := fnv.New64a()
	fmt.Fprintln(name, who...)
	return rand.New(rand.NewPCG(w.Seed, name.Sum64()))
}

// poll asks done at intervals, until it is true or the timeout has passed.
func (w *Workload) poll(ctx context.Context, interval, timeout time.Duration, done func() bool) {
	deadline := w.Cluster.Now().Add(timeout)
	for ctx.Err() == nil && !done() && w.Cluster.Now().Before(deadline) {
		w.Cluster.Sleep(ctx, interval)
	}
}

// retry repeats a call until the API server's response is no transient error, and returns that response.
func (w *Workload) retry(ctx context.Context, call func() error) error {
	for {
		err := call()
		if !transient(err) || ctx.Err() != nil {
			return err
		}
		w.Cluster.Sleep(ctx, 200*time.Millisecond)
	}
}

func transient(err error) bool {
	if apierrors.IsForbidden(err) {
		// A restarted API server forbids everything until it has read the roles.
		// Only the gate's refusals have an outcome.
		return !apierrors.HasStatusCause(err, v1alpha1.CauseOutcome)
	}
	definite := apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err)
	return err != nil && !definite && !malformed(err)
}

func malformed(err error) bool { return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) }

// try makes a call that the gate may well refuse, and counts the event if it went through.
func (w *Workload) try(ctx context.Context, event string, call func() error) {
	if err := w.retry(ctx, call); err == nil {
		w.Events.Add(event, 1)
	} else if malformed(err) || errors.Is(err, context.DeadlineExceeded) {
		w.Cluster.Fail(fmt.Errorf("%s: %w", event, err))
	}
}
