package webhook

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
)

// A grant's deletion has no webhook, so that revoking works while the operator is down.
type grantWrite = Write[v1alpha1.ActionGrant]

func (w *Webhooks) mutateGrant(ctx context.Context, write *grantWrite) error {
	old, grant := write.old, write.object
	grant.Spec.ExpiresAt = grant.Spec.ExpiresAt.Rfc3339Copy()
	stamp := grant.Spec.Stamp
	switch {
	case old != nil:
		// A replace from the manifest lacks what admission added.
		grant.Spec.Terms, grant.Spec.Stamp = old.Spec.Terms, old.Spec.Stamp
		return checkGrantUnchanged(write)
	case stamp != nil && stamp.Seal.Format != dryRunFormat:
		made := &stamp.Seal
		if err := w.markRestored(ctx, "ActionGrant", seal.Grant(grant), &made); err != nil {
			return err
		}
		stamp.Seal = *made
		return nil
	}
	rules, warnings, err := w.checkGrant(ctx, write)
	if err != nil {
		return err
	}
	stamp = &v1alpha1.Stamp{By: access.Principal(write.UserInfo)}
	grant.Spec.Terms, grant.Spec.Stamp = new(rules.Terms()), stamp
	if !write.dryRun() {
		return w.sealStamp(ctx, stamp, seal.Grant(grant))
	}
	ring, err := w.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	stamp.Seal = ring.Blank(time.Now(), false)
	stamp.Seal.Format = dryRunFormat
	if grant.Annotations[v1alpha1.AnnotationPreview] == "" {
		return nil
	}
	return w.previewGrant(ctx, grant, *rules.Definition.Spec.Authority.Grants, warnings)
}

func checkGrantUnchanged(write *grantWrite) error {
	if equality.Semantic.DeepEqual(write.old.Spec, write.object.Spec) {
		return nil
	}
	return status.Conflict(v1alpha1.ReasonImmutable,
		"Grant "+write.old.Name+" exists, and can't be changed or renewed.",
		"Make a grant under another name, and delete this one to revoke it.")
}

func (w *Webhooks) validateGrant(ctx context.Context, write *grantWrite) (err error) {
	grant, stamp := write.object, write.object.Spec.Stamp
	switch {
	case write.SubResource != "":
		return operatorOnly("a grant's status")
	case write.old != nil:
		return checkGrantUnchanged(write)
	case stamp == nil:
		return notMutated()
	case write.dryRun() && stamp.Seal.Format == dryRunFormat:
		if grant.Annotations[v1alpha1.AnnotationPreview] != "" {
			return nil // The warnings are in the preview.
		}
	default:
		if _, err := w.checkSeal(ctx, "ActionGrant", seal.Grant(grant), &stamp.Seal); err != nil {
			return err
		}
	}
	switch {
	case stamp.Seal.Restored:
		write.warnings = append(write.warnings,
			"This grant came with a stamp, as from a backup, so it has no authority. "+
				"To make a new one, leave spec.stamp out.")
		_, err = w.otherGrants(ctx, grant)
	case stamp.By.Username != write.UserInfo.Username:
		err = notMutated()
	default:
		// Only this stage can return warnings.
		_, write.warnings, err = w.checkGrant(ctx, write)
	}
	return err
}
