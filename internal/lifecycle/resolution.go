package lifecycle

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// sealedResolution is the Operation's resolution, if it came through admission.
func (p *pass) sealedResolution(ctx context.Context) (*v1alpha1.Resolution, error) {
	resolution := p.operation.Spec.Resolution
	if resolution == nil || resolution.Stamp == nil {
		return nil, nil
	}
	_, err := p.Keys.Verify(ctx, seal.Resolution(p.operation, *resolution), &resolution.Stamp.Seal)
	switch {
	case errors.Is(err, seal.ErrInvalid):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return resolution, nil
}

// noteResolution puts an open Operation's resolution on its ledger, and reports whether that lacked it.
// Every write of the ledger does so, so a resolution is always about the part that is current in the stored one.
func (p *pass) noteResolution(ctx context.Context, book *v1alpha1.Ledger) (bool, error) {
	stored := &p.operation.Status.Ledger
	if stored.Phase.Final() || ledger.FindingOf(book, p.operation.Spec.Resolution) != nil {
		return false, nil
	}
	resolution, err := p.sealedResolution(ctx)
	if resolution == nil {
		// One that can't be checked waits for its key, or for a person to replace it.
		return false, ignoreMissingKey(err)
	}
	ledger.NoteResolution(book, max(0, ledger.Current(stored)), *resolution, p.operation.SettleAfter())
	return true, nil
}

// resolutionIsSpent reports whether an open Operation has a resolution that is of no more use: it is on the ledger, or forged.
// One that abandons the remaining parts stays, since it also resolves the PARTIAL ending.
func (p *pass) resolutionIsSpent(ctx context.Context, book *v1alpha1.Ledger) bool {
	if p.operation.Spec.Resolution == nil || p.operation.Status.Phase.Final() {
		return false
	}
	if finding := ledger.FindingOf(book, p.operation.Spec.Resolution); finding != nil {
		return !finding.Abandon || finding.Discarded != ""
	}
	resolution, err := p.sealedResolution(ctx)
	return resolution == nil && err == nil
}

// clearResolution makes room for a new one.
func (p *pass) clearResolution(ctx context.Context) error {
	cleared := p.operation.DeepCopy()
	cleared.Spec.Resolution = nil
	if err := p.Client.Patch(ctx, cleared, client.MergeFromWithOptions(p.operation, client.MergeFromWithOptimisticLock{})); err != nil {
		return err
	}
	p.operation = cleared
	return nil
}
