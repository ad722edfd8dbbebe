package lifecycle

import (
	"cmp"
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
)

// rememberSuggestion stores what a Decline suggested, if anything, so that the next review can be compared with it.
func rememberSuggestion(ctx context.Context, p *pass, approval *v1alpha1.Approval, by v1alpha1.CountedDecision) error {
	if binding.PassedOn(by.Verdict, by.Suggestion) == nil {
		return nil
	}
	suggestion := policy.NewSuggestion(approval.Spec, by, by.Time.Add(p.RefusalMemory))
	return p.Refusals.RememberSuggestion(ctx, approval.Spec.Subject, suggestion)
}

// noteSuggested says on a new Approval how its request compares with what a person suggested.
func noteSuggested(ctx context.Context, p *pass, approval *v1alpha1.Approval) error {
	suggestions, err := p.Refusals.Suggestions(ctx, approval.Spec.Subject)
	approval.Spec.Suggested = policy.Suggested(suggestions, p.Evaluation.Request, approval.Spec)
	return err
}

// storeEnding acts on a lift first, so that whoever finds the Operation's generation observed can ask again at once.
func storeEnding(ctx context.Context, p *pass, ending *v1alpha1.Ledger) error {
	if err := applyLift(ctx, p); ignoreMissingKey(err) != nil {
		return err
	}
	return p.updateOperation(ctx, ending)
}

// applyLift removes a lift that didn't come through admission, so that it is not on the record or in a real one's way.
func applyLift(ctx context.Context, p *pass) (err error) {
	operation, sealed := p.Operation, false
	lift := operation.Spec.Lift
	if lift == nil {
		return nil
	}
	if lift.Stamp != nil {
		if sealed, err = p.isSealed(ctx, seal.Lift(operation, *lift), &lift.Stamp.Seal); err != nil {
			return err
		}
	}
	if sealed {
		return p.Refusals.Lift(ctx, operation, lift.Stamp.Seal.Time.Add(p.RefusalMemory))
	}
	cleared := operation.DeepCopy()
	cleared.Spec.Lift = nil
	patch := client.MergeFromWithOptions(operation, client.MergeFromWithOptimisticLock{})
	return cmp.Or(p.Client.Patch(ctx, cleared, patch), errStaleRead)
}
