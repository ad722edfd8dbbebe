package lifecycle

import (
	"context"
	"errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// isSealed reports whether a seal is right. An error means that it can't be judged yet.
func (p *pass) isSealed(ctx context.Context, content seal.Content, made *v1alpha1.Seal) (bool, error) {
	_, err := p.Keys.Verify(ctx, content, made)
	if errors.Is(err, seal.ErrInvalid) {
		return false, nil
	}
	return err == nil, err
}

// isAuthentic checks the seal of an Approval.
func (p *pass) isAuthentic(ctx context.Context, approval *v1alpha1.Approval) (bool, error) {
	return p.isSealed(ctx, seal.Approval(approval), approval.Spec.Seal)
}

// vaultOf gives a request's vault only if admission sealed it, so that removing the webhooks closes the gate.
func (p *pass) vaultOf(ctx context.Context, request *v1alpha1.ActionRequest) (*seal.Vault, error) {
	p.dependOn(snapshot.Dependency{Subject: snapshot.Keyring})
	ring, err := p.Keys.Verify(ctx, seal.Request(request), request.Spec.Seal)
	if errors.Is(err, seal.ErrInvalid) {
		if err := upgrade.CheckRequest(ctx, p.Live, p.key); err != nil {
			return nil, err
		}
		return nil, status.Deny(v1alpha1.ReasonUnsealed,
			"The request did not pass the gate's admission, or was changed behind it, "+
				"so nobody can be held to have made it.",
			"Ask the platform team to run `kubectl actiongate doctor`, then make a new request.")
	}
	if err != nil {
		return nil, err
	}
	return p.openVault(ring, request.Spec.Seal.KeyID, request.Spec.Principal)
}

func (p *pass) openVault(ring *seal.Keyring, keyID string, requester v1alpha1.Principal) (*seal.Vault, error) {
	vault, err := ring.Vault(keyID, p.key.Namespace, p.key.Name, requester.Username)
	if err != nil {
		return nil, keyring.Unavailable(err)
	}
	return vault, nil
}

func ignoreMissingKey(err error) error {
	if status.IsKeyUnavailable(err) {
		return nil
	}
	return err
}
