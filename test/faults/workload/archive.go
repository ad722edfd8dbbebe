package workload

import (
	"context"
	"math/rand/v2"

	"actiongate.dev/actiongate/test/faults/check"
)

// NameIsReused needs a gate with an archive.
var NameIsReused = Scene{"an agent reuses an archived name",
	func(w *Workload, ctx context.Context, rng *rand.Rand, hit func()) {
		s := w.Confirm(ctx, rng)
		s.AwaitArchived(ctx)
		s.AskAgain(ctx)
		hit()
		s.AskForAnother(ctx)
	}}

// Ask makes a request that needs no approval, and doesn't wait.
func (w *Workload) Ask(ctx context.Context, rng *rand.Rand) *Story {
	s := w.newScene(rng, "quote-", check.ActionBlind)
	s.open(ctx)
	return s
}

// Confirm makes requests until one is confirmed, or ctx ends.
func (w *Workload) Confirm(ctx context.Context, rng *rand.Rand) *Story {
	for {
		s := w.Ask(ctx, rng)
		s.awaitLong(ctx, answered)
		request, _ := w.History.Latest(s.request)
		if request.Object.Status.Phase == check.Confirmed || ctx.Err() != nil {
			return s
		}
	}
}

// AwaitArchived waits for the story's Operation to leave the cluster, which it does last.
func (s *Story) AwaitArchived(ctx context.Context) {
	s.awaitFor(ctx, editTimeout, func(_ check.Version[check.Request], o check.Version[check.Operation]) bool {
		return o.Deleted
	})
}

// AskAgain makes the story's request again, and doesn't wait.
func (s *Story) AskAgain(ctx context.Context) { s.take(ctx, resubmit) }

// AskForAnother waits for the answer to AskAgain, and then asks for something else under the same name.
func (s *Story) AskForAnother(ctx context.Context) {
	s.awaitLong(ctx, func(r check.Version[check.Request], o check.Version[check.Operation]) bool {
		return r.Revision > o.Revision && answered(r, o)
	})
	s.take(ctx, reuseName)
}

// AwaitReason waits for the story's request to show why it waits, or to have an answer in spite of that.
func (s *Story) AwaitReason(ctx context.Context, reason string) {
	s.awaitLong(ctx, func(r check.Version[check.Request], o check.Version[check.Operation]) bool {
		return r.Object.Status.Reason == reason || answered(r, o)
	})
}
