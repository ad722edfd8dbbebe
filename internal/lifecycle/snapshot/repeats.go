package snapshot

import (
	"context"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/holds"
)

// TwinIndex finds Operations in a cache by the holds or the input of their twin key.
const TwinIndex = "twinKey"

// TwinIndexValues fills TwinIndex. It leaves out an ended Operation that makes no twin a duplicate.
func TwinIndexValues(object client.Object) []string {
	operation := object.(*v1alpha1.Operation)
	key := policy.TwinKeyOf(operation)
	if key == nil {
		return nil
	}
	if operation.Status.Phase.Final() && (ledger.AppliedBy(operation) == nil || key.RepeatWindow.Or(0) == 0) {
		return nil
	}
	return holds.SearchKeys(*key)
}

// Twins is what was found of a request's twins.
type Twins struct {
	// Open names the twin that the request waits for, and OpenHold the hold that it has.
	Open, OpenHold string
	// Unheld is true where the request must take its twin hold before it is reviewed or sent.
	// Vacant is that Lease as it was read, if it exists.
	Unheld bool
	Vacant *coordinationv1.Lease
	// Read names the twin hold if it was read live.
	Read string
}

// KnownHolds is what a request's passes know of its twin hold, beyond the cache.
type KnownHolds struct {
	// Taken is one that the request has just taken, or nil.
	Taken *coordinationv1.Lease
	// Read is an earlier Twins.Read.
	Read string
}

// ApplyRepeats adjusts a verdict for the request's twins and for earlier unknown outcomes.
func (s *Snapshot) ApplyRepeats(
	ctx context.Context, request *v1alpha1.ActionRequest, verdict *policy.Verdict, known KnownHolds,
) (Twins, error) {
	if !verdict.DependsOnTwins() {
		return Twins{}, nil
	}
	search := twinSearch{Snapshot: s, request: request, created: request.Spec.Seal.Time.Time}
	if err := search.run(ctx, verdict, known); err != nil {
		return Twins{}, err
	}
	if search.Open != "" {
		verdict.WaitForTwin(search.Open)
	} else if search.latest != nil {
		verdict.AfterTwin(*search.latest, search.created)
	}
	return search.Twins, s.applyUnknowns(ctx, request, verdict)
}

// PreviewRepeats is ApplyRepeats for a dry run. With a withheld value it looks for no twin,
// or anyone could test guesses at another request's secret and leave no record.
func (s *Snapshot) PreviewRepeats(ctx context.Context, request *v1alpha1.ActionRequest, verdict *policy.Verdict) error {
	if policy.Withholds(request) {
		return s.applyUnknowns(ctx, request, verdict)
	}
	_, err := s.ApplyRepeats(ctx, request, verdict, KnownHolds{})
	return err
}

func (s *Snapshot) applyUnknowns(ctx context.Context, request *v1alpha1.ActionRequest, verdict *policy.Verdict) error {
	if !verdict.DependsOnUnknowns() {
		return nil
	}
	keys := verdict.UnknownKeys()
	s.trackKeys(Unknowns, keys)
	dependency := Dependency{Subject: unknownSearch, Name: strings.Join(keys, " ")}
	unknowns, err := once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) ([]policy.Unknown, error) {
		return s.Unknowns.Find(ctx, s.Reader(), request.Namespace, request.Spec.Action, keys)
	})
	verdict.AfterUnknowns(unknowns, request.Spec.Seal.Time.Time)
	return err
}
