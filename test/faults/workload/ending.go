package workload

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
)

// resolverTimeout leaves time for a new attempt's deadline and settleAfter, twice over.
const resolverTimeout = 30 * time.Second

// Ending is what Finish found.
type Ending struct {
	// Unsettled is what had neither ended nor was waiting for a person when the resolver began.
	Unsettled []check.Violation
	// Refused says why the resolver's last try at each open request failed.
	Refused []error
	// Quiet is check.Log.Quiet.
	Quiet time.Time
}

// Finish is called once the faults have stopped. It gives the gate until the timeout to settle, has a resolver end
// whatever is open, and then uses up every budget. log returns what the run has seen so far.
func (w *Workload) Finish(ctx context.Context, timeout time.Duration, log func() check.Log) (ending Ending) {
	calmPolls := 0
	w.poll(ctx, time.Second, timeout, func() bool {
		calmPolls++
		if !w.idle() || len(w.History.Unsettled()) > 0 {
			calmPolls = 0
		}
		return calmPolls > 2
	})
	ending.Unsettled = w.History.Unsettled()
	ending.Refused = w.endEverything(ctx)
	if len(w.History.Unended()) == 0 {
		ending.Quiet = w.Cluster.Now()
		w.useUpBudgets(ctx, w.History.Room(log()))
		// On a busy machine, even one of those calls may time out.
		ending.Refused = w.endEverything(ctx)
	}
	return ending
}

// endEverything has a resolver end whatever is open, while the broken parts still fail.
// What is left is the checker's to report.
func (w *Workload) endEverything(ctx context.Context) (refused []error) {
	w.poll(ctx, 500*time.Millisecond, resolverTimeout, func() bool {
		var open []check.Name
		for _, left := range w.History.Unended() {
			open = append(open, left.Request)
		}
		refused = nil
		for _, name := range slices.Compact(open) {
			if err := w.end(ctx, name); err != nil {
				refused = append(refused, fmt.Errorf("the resolver could not end %s: %w", name, err))
			}
		}
		return len(open) == 0 && w.idle()
	})
	return refused
}

// end takes the one step that the request's state calls for.
func (w *Workload) end(ctx context.Context, name check.Name) error {
	request, latest := w.History.Latest(name)
	switch operation := latest.Object; {
	case operation.Begun() && !check.Final(operation.Status.Phase):
		return w.abandon(ctx, name)
	case operation.Status.Phase == check.Partial, operation.Status.Phase == check.Unknown:
		if w.Cluster.Now().Before(settledAt(operation)) {
			return nil
		}
		return w.writeFinding(ctx, name, operation, w.resolver(), false)
	case request.Deleted, request.Object.Spec.Cancel, check.Final(request.Object.Status.Phase):
		return nil
	}
	err := w.resolver().Patch(ctx, &v1alpha1.ActionRequest{ObjectMeta: named(name)}, cancellation)
	if err == nil {
		w.Events.Add("resolver cancels", 1)
	}
	return err
}

// useUpBudgets asks for exactly the room that each sum should have left, which shows a debit that was never released.
func (w *Workload) useUpBudgets(ctx context.Context, room map[string]int64) {
	var asked []*Story
	for _, sum := range slices.Sorted(maps.Keys(room)) {
		if room[sum] > 0 {
			s := w.newScene(w.Rand("room", sum), "quote-", check.ActionBudgeted)
			s.sum, s.cents = sum, room[sum]
			s.open(ctx)
			asked = append(asked, s)
		}
	}
	for _, s := range asked {
		s.awaitLong(ctx, answered)
	}
}
