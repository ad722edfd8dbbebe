package lifecycle

import (
	"cmp"
	"context"
	"errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

// mirror copies the Operation's state to the request: its own, or a later one of that name that asks for the same.
func mirror(ctx context.Context, p *pass) error {
	phase := p.Operation.Status.Phase
	if phase == v1alpha1.PhaseOutcomeUnknown {
		if err := noteUnknown(ctx, p); err != nil {
			return err
		}
	}
	if !p.RequestOpen() || phase == v1alpha1.PhasePending {
		return nil
	}
	if !p.OwnsOperation(p.Request) {
		err := checkSameRequest(ctx, p)
		if stop, isStop := errors.AsType[*status.Stop](err); isStop && stop.Phase.Final() {
			return p.showState(ctx, stop.State)
		} else if err != nil {
			return err
		}
	}
	return p.updateRequest(ctx, p.ShowOperation)
}

// checkSameRequest returns a final Stop if a re-created request may not have the stored result.
func checkSameRequest(ctx context.Context, p *pass) error {
	vault, err := p.vaultOf(ctx, p.Request)
	if err != nil {
		return err
	}
	// The cache may still show an Operation that has been removed, and the name is then free.
	if err := p.rereadOperation(ctx); err != nil {
		return err
	}
	if err := preferArchived(ctx, p); err != nil {
		return err
	}
	fingerprint, err := fingerprintUnderOldKey(ctx, p, vault)
	if err != nil {
		return err
	}
	if fingerprint == p.Operation.Spec.Origin.Fingerprint {
		return checkNameIsKey(ctx, p)
	}
	return status.Conflict(v1alpha1.ReasonKeyReused,
		"The name "+p.key.Name+" was used before, by another requester or for another action, targets or arguments.",
		"Use a new name for a different request.")
}

// preferArchived puts the archive's Operation in the place of a stray one, which a slow worker created after the first
// of its name had left the cluster. A stray one has applied nothing, and must not say so for the name.
func preferArchived(ctx context.Context, p *pass) error {
	if p.Archive == nil || p.Archived {
		return nil
	}
	archived, err := p.Archive.Operation(ctx, p.key)
	if archived == nil {
		return err
	}
	live := &p.Operation.Status.Ledger
	sameEnding := live.Phase == archived.Status.Phase && live.EndedAt.Equal(archived.Status.EndedAt)
	if archived.Spec.Key != p.Operation.Spec.Key || !sameEnding && !ledger.Applied(live) {
		p.Operation, p.Archived = archived, true
	}
	return nil
}

// checkNameIsKey returns a final Stop for a new call of a passthrough tool. Its name comes from its arguments, and is
// no key that its caller chose, so an old result would pass for that of this call.
func checkNameIsKey(ctx context.Context, p *pass) error {
	// The cache keeps no labels.
	request, err := reader.Find[v1alpha1.ActionRequest](ctx, p.Live, p.key.Namespace, p.key.Name)
	if err != nil || request == nil {
		return cmp.Or(err, errStaleRead)
	}
	restored := request.Spec.Seal != nil && request.Spec.Seal.Restored
	if restored || request.Labels[v1alpha1.LabelCall] == "" {
		return nil
	}
	return status.Conflict(v1alpha1.ReasonKeyReused,
		"The name "+p.key.Name+" was used before, by a call whose request has been deleted.", "Make the call again.")
}

// fingerprintUnderOldKey is the request's fingerprint under the key of the Operation's own request, if that is there.
func fingerprintUnderOldKey(ctx context.Context, p *pass, own *seal.Vault) (v1alpha1.Hash, error) {
	keyID := p.Operation.Spec.Origin.KeyID
	ring, err := p.Keys.Ring(ctx)
	if err != nil || !ring.Has(keyID) {
		return policy.Origin(p.Request).Fingerprint, err
	}
	old, err := p.openVault(ring, keyID, p.Request.Spec.Principal)
	if err != nil {
		return "", err
	}
	return policy.FingerprintUnder(p.Request, own, old)
}
