package retention

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
)

// hasResult takes a nil request or Operation too.
func hasResult(record client.Object) bool {
	switch record := record.(type) {
	case *v1alpha1.ActionRequest:
		return record != nil && record.Status.Result != nil
	case *v1alpha1.Operation:
		return record != nil &&
			(record.Status.Result != nil || record.Spec.Backup != nil && record.Spec.Backup.Result != nil)
	default:
		return false
	}
}

// dropResults removes the data that a read returned once it is old, and returns when the next will be.
func (c *Collector) dropResults(ctx context.Context, found *records) (next time.Time, err error) {
	isDue := func(record client.Object) bool {
		if !hasResult(record) || !ended.Final(record) {
			return false
		}
		due := endOf(record).Add(c.Result)
		if time.Now().Before(due) {
			next = decide.Earliest(next, due)
			return false
		}
		return true
	}
	request, operation := found.request, found.operation
	// The Operation's goes first, so that no request which is created again can copy it afterwards.
	inOperation := isDue(operation)
	inRequest := isDue(request) && (inOperation || !hasResult(operation))
	if !inRequest && !inOperation || operation == nil {
		return next, nil
	}
	ring, err := c.Keys.Ring(ctx, operation.Spec.Seal, operation.Status.Seal)
	if err != nil || !isRead(ring, operation) {
		return next, err
	}
	if inOperation {
		err = c.dropFromOperation(ctx, ring, operation)
	}
	if err != nil || !inRequest {
		return next, err
	}
	was := request.DeepCopy()
	request.Status.Result = nil
	return next, c.Writer.Status().Patch(ctx, request, changesFrom(was))
}

// isRead asks the Operation's own plan, since its definition may have changed. It is false if that can't be opened.
func isRead(ring *seal.Keyring, operation *v1alpha1.Operation) bool {
	spec := operation.Spec
	if spec.Dispatch == nil || spec.Seal == nil {
		return false
	}
	vault, err := ring.Vault(spec.Seal.KeyID, operation.Namespace, operation.Name, spec.Origin.Principal.Username)
	if err != nil {
		return false
	}
	plan, err := effect.DecryptPlan(spec.Dispatch.Plan, vault)
	return err == nil && len(plan.Parts) > 0 && plan.Parts[0].ReadOnly
}

func (c *Collector) dropFromOperation(ctx context.Context, ring *seal.Keyring, operation *v1alpha1.Operation) error {
	was := operation.DeepCopy()
	if err := dropResult(ring, operation, &operation.Status.Ledger); err != nil {
		return err
	}
	if err := c.Writer.Status().Patch(ctx, operation, changesFrom(was)); err != nil || operation.Spec.Backup == nil {
		return err
	}
	// A restored Operation has a second copy of its ending.
	was = operation.DeepCopy()
	if err := dropResult(ring, operation, operation.Spec.Backup); err != nil {
		return err
	}
	return c.Writer.Patch(ctx, operation, changesFrom(was))
}

// dropResult renews the ledger's seal, which a restore relies on. A seal that was wrong stays wrong.
func dropResult(ring *seal.Keyring, operation *v1alpha1.Operation, book *v1alpha1.Ledger) (err error) {
	sealed := ring.Verify(seal.Ledger(operation, *book), book.Seal) == nil
	book.Result = nil
	if sealed {
		book.Seal, err = ring.Reseal(seal.Ledger(operation, *book), *book.Seal)
	}
	return err
}
