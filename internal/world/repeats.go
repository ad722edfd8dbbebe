package world

import (
	"context"

	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/fresh"
	"actiongate.dev/actiongate/internal/ledger"
	"actiongate.dev/actiongate/internal/memory"
	"actiongate.dev/actiongate/internal/target"
)

// TwinIndex finds Operations in a cache by the hold or the input of their twin key.
const TwinIndex = "twinKey"

// TwinIndexValues are an Operation's values of TwinIndex.
func TwinIndexValues(object client.Object) []string {
	key := authority.TwinKeyOf(object.(*v1alpha1.Operation))
	switch {
	case key == nil:
		return nil
	case key.Input == "":
		return []string{key.Hold}
	default:
		return []string{key.Hold, key.Input}
	}
}

// Twins is what was found of a request's twins.
type Twins struct {
	// Open names the twin that the request waits for, and OpenHold the hold that it has.
	Open, OpenHold string
	// Unheld is true where the request must take its twin hold before it is reviewed or sent.
	// Vacant is that Lease as it was read, if it exists.
	Unheld bool
	Vacant *coordinationv1.Lease

	latest *authority.Applied
}

func (t *Twins) noteApplied(applied *authority.Applied, request *v1alpha1.ActionRequest) {
	if applied != nil && applied.UID != request.UID && (t.latest == nil || applied.At.After(t.latest.At)) {
		t.latest = applied
	}
}

// ApplyRepeats changes a verdict by what other requests have done. taken is a twin hold that the request has just taken, or nil.
func (s *Snapshot) ApplyRepeats(ctx context.Context, request *v1alpha1.ActionRequest, verdict *authority.Verdict, taken *coordinationv1.Lease) (Twins, error) {
	if !verdict.DependsOnTwins() {
		return Twins{}, nil
	}
	twins, err := s.twins(ctx, request, *verdict.Twin, taken)
	if err == nil && verdict.Subject != nil && verdict.ShownTwinHold() != verdict.Twin.Hold {
		err = s.twinOperations(ctx, request, verdict.ShownTwinHold(), &twins)
	}
	if err != nil {
		return twins, err
	}
	made := request.Spec.Seal.Time.Time
	if twins.Open != "" {
		verdict.WaitForTwin(twins.Open)
	} else if twins.latest != nil && !verdict.Harmless {
		verdict.AfterTwin(*twins.latest, made)
	}
	if verdict.Stop != nil || verdict.Harmless {
		return twins, nil
	}
	name := memory.UnknownsName(request.Namespace, request.Spec.Action)
	unknowns, err := once(ctx, s, Topic{Subject: Unknowns, Name: name}, func(ctx context.Context, s *Snapshot) ([]authority.Unknown, error) {
		return s.Memory.Unknowns(ctx, s.Reader(), name)
	})
	verdict.AfterUnknowns(unknowns, made)
	return twins, err
}

// twins reads the twin hold, which decides. The caches can only add to what it shows.
func (s *Snapshot) twins(ctx context.Context, request *v1alpha1.ActionRequest, key v1alpha1.TwinKey, taken *coordinationv1.Lease) (twins Twins, err error) {
	var sameInput coordinationv1.LeaseList
	if err := s.Cache.List(ctx, &sameInput, client.MatchingFields{target.InputIndex: key.Input}); err != nil {
		return twins, err
	}
	holdsOne := taken != nil
	for i := range sameInput.Items {
		if lease := &sameInput.Items[i]; target.OwnerOf(lease).Origin.UID == request.UID {
			// Nobody else can take or change a twin hold while its owner is open, so the cache's copy is as good as a read.
			if holdsOne = true; lease.Name == key.Hold {
				taken = lease
			}
		}
	}
	if key.Hold == "" && holdsOne {
		// It had no twin when it could still be rendered, so its refusal has another cause.
		return twins, nil
	}
	for i := range sameInput.Items {
		// When a target changes, a request stays behind its twin, and doesn't race it to the new effect's hold.
		owner, waitingFor := target.OwnerOf(&sameInput.Items[i]), request.Status.WaitingFor
		if !holdsOne && (key.Hold == "" || waitingFor != nil && waitingFor.SameEffect && waitingFor.Name == owner.Name) {
			twins.Open, twins.OpenHold = owner.Name, sameInput.Items[i].Name
		}
	}
	if key.Hold == "" {
		return twins, s.twinOperations(ctx, request, key.Input, &twins)
	}
	if err := s.readTwinHold(ctx, request, key.Hold, taken, &twins); err != nil {
		return twins, err
	}
	return twins, s.twinOperations(ctx, request, key.Hold, &twins)
}

func (s *Snapshot) readTwinHold(ctx context.Context, request *v1alpha1.ActionRequest, name string, lease *coordinationv1.Lease, twins *Twins) (err error) {
	if lease == nil || lease.Name != name {
		if lease, err = fresh.Find[coordinationv1.Lease](ctx, s.Reader(), s.Memory.Namespace, name); err != nil || lease == nil {
			twins.Unheld = true
			return err
		}
	}
	switch owner := target.OwnerOf(lease); {
	case owner.Name == "":
		twins.Unheld, twins.Vacant = true, lease
	case owner.Origin.UID != request.UID:
		twins.Open, twins.OpenHold = owner.Name, name
	}
	twins.noteApplied(target.LastApplied(lease), request)
	return nil
}

// twinOperations finds the twins that have no hold to show for it, such as those restored from a backup.
func (s *Snapshot) twinOperations(ctx context.Context, request *v1alpha1.ActionRequest, indexed string, twins *Twins) error {
	var list v1alpha1.OperationList
	err := s.Cache.List(ctx, &list, client.InNamespace(request.Namespace), client.MatchingFields{TwinIndex: indexed}, client.UnsafeDisableDeepCopy)
	for i := 0; i < len(list.Items) && err == nil; i++ {
		other := &list.Items[i]
		if s.live && !other.Status.Phase.Final() {
			other, err = fresh.Find[v1alpha1.Operation](ctx, s.Live, other.Namespace, other.Name)
		}
		switch {
		case other == nil || other.Name == request.Name:
		case other.Status.Phase.Final():
			twins.noteApplied(AppliedBy(other), request)
		case twins.Open == "":
			twins.Open, twins.OpenHold = other.Name, authority.TwinKeyOf(&list.Items[i]).Hold
		}
	}
	return err
}

// AppliedBy describes an Operation that has ended with its effect applied, and is nil for any other.
func AppliedBy(operation *v1alpha1.Operation) *authority.Applied {
	status := operation.Status
	if !status.Phase.Final() || !ledger.Applied(&status.Ledger) || status.EndedAt == nil {
		return nil
	}
	return &authority.Applied{
		Request: operation.Name, UID: operation.Spec.Origin.UID, At: status.EndedAt.UTC(), Partly: status.Phase == v1alpha1.PhasePartial,
	}
}
