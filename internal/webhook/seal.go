package webhook

import (
	"context"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
)

// sealStamp seals a decision or a resolution. The content must include the stamp.
func (w *Webhooks) sealStamp(ctx context.Context, stamp *v1alpha1.Stamp, content seal.Content) error {
	ring, err := w.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	made, err := ring.Seal(content, time.Now())
	if err == nil {
		stamp.Seal = *made
	}
	return err
}

// checkSeal refuses what the gate didn't seal.
func (w *Webhooks) checkSeal(
	ctx context.Context, what string, content seal.Content, made *v1alpha1.Seal,
) (*seal.Keyring, error) {
	ring, err := w.Keys.Ring(ctx, made)
	if err != nil {
		return nil, err
	}
	if err := ring.Verify(content, made); err != nil {
		return nil, status.Deny(v1alpha1.ReasonUnsealed,
			fmt.Sprintf("The gate did not seal this %s: %v.", what, err),
			"Leave out what the gate writes. To restore a backup, first restore Secret "+seal.SecretName+
				", and change nothing in the records.")
	}
	return ring, nil
}

// markRestored admits a record that is created with a valid seal, as from a backup. The mark keeps it from being sent.
func (w *Webhooks) markRestored(ctx context.Context, what string, content seal.Content, made **v1alpha1.Seal) error {
	ring, err := w.checkSeal(ctx, what, content, *made)
	if err != nil {
		return err
	}
	marked := **made
	marked.Restored = true
	*made, err = ring.Reseal(content, marked)
	return err
}

// checkRestored verifies, in the validating stage, that a record passed markRestored.
func (w *Webhooks) checkRestored(ctx context.Context, what string, content seal.Content, made *v1alpha1.Seal) error {
	if _, err := w.checkSeal(ctx, what, content, made); err != nil {
		return err
	}
	if !made.Restored {
		return notMutated()
	}
	return nil
}
