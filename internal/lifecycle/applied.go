package lifecycle

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/holds"
)

// earlyNoteTimeout bounds how long a note may delay an ending.
const earlyNoteTimeout = time.Second

// effectOf is nil unless an Operation has ended with an effect that makes its twins duplicates.
func effectOf(operation *v1alpha1.Operation, key *v1alpha1.TwinKey) *holds.Effect {
	applied := ledger.AppliedBy(operation)
	if key == nil || applied == nil || key.RepeatWindow.Or(0) == 0 {
		return nil
	}
	return &holds.Effect{Applied: *applied, Tenant: operation.Namespace, Key: *key}
}

// noteFor is an Operation's effect if that is recent, and a twin hold can't stand for it: the first release took none,
// a restore may have lost it, and an amended text has another.
func noteFor(operation *v1alpha1.Operation, now time.Time) *holds.Effect {
	spec, effect := operation.Spec, effectOf(operation, policy.TwinKeyOf(operation))
	if effect == nil || now.After(effect.KeepUntil()) {
		return nil
	}
	restored := spec.Backup != nil || seal.Restored(operation, spec.Seal) || ledger.Restored(&operation.Status.Ledger)
	if spec.Dispatch.Twin == nil || restored || effect.Key.Amended != "" {
		return effect
	}
	return nil
}

// noteApplied stores the note that an Operation needs, if any.
func (e *Engine) noteApplied(ctx context.Context, operation *v1alpha1.Operation) error {
	if effect := noteFor(operation, e.Clock.Now()); effect != nil {
		return e.Holds.Note(ctx, *effect)
	}
	return nil
}

// noteBeforeEnding leaves no moment after a crash at which the effect has neither a cached Operation nor a note.
// An ending is worth more than that, so a failure is left to cleanUp.
func noteBeforeEnding(ctx context.Context, p *pass, ending v1alpha1.OperationStatus) {
	ctx, cancel := context.WithTimeout(ctx, earlyNoteTimeout)
	defer cancel()
	operation := *p.Operation
	operation.Status = ending
	_ = p.noteApplied(ctx, &operation)
}

// NoteEarlierEffects stores what an earlier release didn't: the notes of its ended Operations, and the entries of its
// unknown outcomes. No request may be evaluated until it has succeeded.
func (e *Engine) NoteEarlierEffects(ctx context.Context) error {
	crd := upgrade.CRD()
	if err := e.Cache.Get(ctx, client.ObjectKey{Name: upgrade.RequestsCRD}, crd); err != nil {
		return err
	}
	return e.Holds.NoteOnce(ctx, crd.Generation, func() error {
		if err := e.noteEarlierUnknowns(ctx); err != nil {
			return err
		}
		return ended.EachFinal(ctx, e.Live, &v1alpha1.OperationList{}, func(record client.Object) error {
			return e.noteApplied(ctx, record.(*v1alpha1.Operation))
		})
	})
}

// noteEarlierUnknowns does what each Operation's own pass would, which might come after a reworded retry's.
func (e *Engine) noteEarlierUnknowns(ctx context.Context) error {
	var unknown v1alpha1.OperationList
	err := e.Live.List(ctx, &unknown, client.MatchingFields{"status.phase": string(v1alpha1.PhaseOutcomeUnknown)})
	for i := 0; i < len(unknown.Items) && err == nil; i++ {
		operation := &unknown.Items[i]
		if policy.TwinKeyOf(operation) != nil && operation.Spec.Dispatch.Twin == nil {
			err = e.listAsUnknown(ctx, operation)
		}
	}
	return err
}
