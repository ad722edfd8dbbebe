package snapshot

import (
	"cmp"
	"context"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/holds"
)

// twinSearch looks for one request's twins. Only the twin hold can prove that there is none.
// The caches may be stale, so they can only add twins.
type twinSearch struct {
	*Snapshot
	request *v1alpha1.ActionRequest
	created time.Time

	Twins
	latest *policy.Applied
}

func (s *twinSearch) run(ctx context.Context, verdict *policy.Verdict, known KnownHolds) error {
	key := verdict.Twin
	own, err := s.holdsWithSameInput(ctx, key.Input, known.Taken)
	if err != nil {
		return err
	}
	if key.Hold == "" {
		// The effect could not be rendered, so twins can be found only by their input.
		if err := s.awaitedTwin(ctx); err != nil || len(own) > 0 {
			// One that got its hold while the effect could be rendered has another cause for its refusal.
			return err
		}
		return cmp.Or(s.withoutHolds(ctx, key.Input, time.Time{}), s.appliedWithInput(ctx, key.Input))
	}
	// No cache has the hold of an applied effect, and a request that waits doesn't try to take it. So it looks once,
	// or a duplicate would wait for a precondition that its twin has made false.
	live := s.live || verdict.Wait != nil && known.Read != key.Hold
	if err := s.readHold(ctx, key.Hold, own[key.Hold], live); err != nil {
		return err
	}
	if err := cmp.Or(s.awaitedTwin(ctx), s.withoutHolds(ctx, key.Hold, time.Time{})); err != nil {
		return err
	}
	var endedAfter time.Time
	if len(verdict.View.Withheld) > 0 {
		// The secrets may differ, so only one that this request had to wait for counts.
		endedAfter = s.created
	}
	return s.withoutHolds(ctx, verdict.ShownTwinHold(), endedAfter)
}

// holdsWithSameInput returns the request's own twin holds by name. If it has none, it waits for any request
// with the same input, whose effect may differ only because a target has just changed.
func (s *twinSearch) holdsWithSameInput(
	ctx context.Context, input string, taken *coordinationv1.Lease,
) (map[string]*coordinationv1.Lease, error) {
	var list coordinationv1.LeaseList
	if err := s.Cache.List(ctx, &list, client.MatchingFields{holds.InputIndex: input}); err != nil {
		return nil, err
	}
	own := map[string]*coordinationv1.Lease{}
	for i := range list.Items {
		if lease := &list.Items[i]; holds.OwnerOf(lease).Origin.UID == s.request.UID {
			own[lease.Name] = lease
		}
	}
	if taken != nil {
		own[taken.Name] = taken
	}
	if len(own) == 0 && len(list.Items) > 0 {
		s.Open, s.OpenHold = holds.OwnerOf(&list.Items[0]).Name, list.Items[0].Name
	}
	return own, nil
}

// awaitedTwin reads the twin that the request has waited for. Its effect may have changed what this request would
// send, so their holds no longer match. There is no call while the wait lasts, and afterwards the status forgets it.
func (s *twinSearch) awaitedTwin(ctx context.Context) (err error) {
	holder := s.request.Status.WaitingFor
	if holder == nil || !holder.SameEffect || holder.Name == s.Open {
		return nil
	}
	var other *v1alpha1.Operation
	if !s.live {
		other, err = reader.Find[v1alpha1.Operation](ctx, s.Cache, s.request.Namespace, holder.Name)
	}
	if other == nil && err == nil {
		other, err = s.FindOperation(ctx, s.request.Namespace, holder.Name)
	}
	s.noteOperation(other, s.created)
	return err
}

// readHold needs no read for a hold that the request has: nobody else can take or change it while its owner is open.
func (s *twinSearch) readHold(ctx context.Context, name string, lease *coordinationv1.Lease, live bool) (err error) {
	if lease == nil {
		from := s.Cache
		if live {
			from, s.Read = s.Live, name
		}
		lease, err = reader.Find[coordinationv1.Lease](ctx, from, s.Namespace, name)
		if lease == nil {
			s.Unheld = true
			return err
		}
	}
	switch owner := holds.OwnerOf(lease); {
	case owner.Name == "":
		s.Unheld, s.Vacant = true, lease
	case owner.Origin.UID != s.request.UID:
		s.Open, s.OpenHold = owner.Name, name
	}
	s.noteApplied(holds.LastApplied(lease), time.Time{})
	return nil
}

// appliedWithInput is left to a live evaluation, which follows every refusal.
func (s *twinSearch) appliedWithInput(ctx context.Context, input string) error {
	if !s.live {
		return nil
	}
	return s.noteLeases(ctx, s.Live, holds.AppliedWithInput(input), time.Time{})
}

func (s *twinSearch) noteLeases(
	ctx context.Context, from client.Reader, matching client.ListOption, endedAfter time.Time,
) error {
	var list coordinationv1.LeaseList
	err := from.List(ctx, &list, client.InNamespace(s.Namespace), matching)
	for i := range list.Items {
		s.noteApplied(holds.LastApplied(&list.Items[i]), endedAfter)
	}
	return err
}

// withoutHolds finds the twins that may have no hold, such as those restored from a backup. Each has its note by the
// time that its Operation leaves the cache.
func (s *twinSearch) withoutHolds(ctx context.Context, indexed string, endedAfter time.Time) error {
	var list v1alpha1.OperationList
	err := s.Cache.List(ctx, &list, client.InNamespace(s.request.Namespace),
		client.MatchingFields{TwinIndex: indexed}, client.UnsafeDisableDeepCopy)
	for i := 0; i < len(list.Items) && err == nil; i++ {
		other := &list.Items[i]
		if s.live && !other.Status.Phase.Final() {
			other, err = reader.Find[v1alpha1.Operation](ctx, s.Live, other.Namespace, other.Name)
		}
		s.noteOperation(other, endedAfter)
	}
	return cmp.Or(err, s.noteLeases(ctx, s.Cache, client.MatchingFields{holds.NoteIndex: indexed}, endedAfter))
}

func (s *twinSearch) noteOperation(other *v1alpha1.Operation, endedAfter time.Time) {
	if other == nil || other.Name == s.request.Name {
		return
	}
	if key := policy.TwinKeyOf(other); key != nil && !other.Status.Phase.Final() && s.Open == "" {
		s.Open, s.OpenHold = other.Name, key.Hold
	}
	s.noteApplied(ledger.AppliedBy(other), endedAfter)
}

func (s *twinSearch) noteApplied(applied *policy.Applied, endedAfter time.Time) {
	if applied == nil || applied.UID == s.request.UID || !applied.At.After(endedAfter) {
		return
	}
	if s.latest == nil || applied.At.After(s.latest.At) {
		s.latest = applied
	}
}
