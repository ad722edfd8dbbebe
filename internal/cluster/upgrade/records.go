package upgrade

import (
	"context"
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
)

// SealedBy is the highest schema version among the seals of a request, Approval or Operation. Anything else has 0.
func SealedBy(record any) (version int) {
	note := func(sealed *v1alpha1.Seal) { version = max(version, seal.SchemaVersion(sealed)) }
	noteStamp := func(stamp *v1alpha1.Stamp) {
		if stamp != nil {
			note(&stamp.Seal)
		}
	}
	switch record := record.(type) {
	case *v1alpha1.ActionRequest:
		note(record.Spec.Seal)
	case *v1alpha1.Approval:
		note(record.Spec.Seal)
		for _, decision := range record.Spec.Decisions {
			noteStamp(decision.Stamp)
		}
	case *v1alpha1.Operation:
		note(record.Spec.Seal)
		note(record.Status.Seal)
		if resolution := record.Spec.Resolution; resolution != nil {
			noteStamp(resolution.Stamp)
		}
		if lift := record.Spec.Lift; lift != nil {
			noteStamp(lift.Stamp)
		}
	case *v1alpha1.ActionGrant:
		noteStamp(record.Spec.Stamp)
	case *v1alpha1.ActionFreeze:
		noteStamp(record.Spec.Stamp)
	}
	return version
}

// CheckSealedBy returns a Stop for what a newer version sealed. Such a record must not even be written back unchanged:
// under older CRDs the API server would drop its newer fields, and its seal would never verify again.
func CheckSealedBy(version int) error {
	if version <= v1alpha1.SchemaVersion {
		return nil
	}
	return status.Wait(v1alpha1.ReasonUpgradePending,
		fmt.Sprintf("A newer operator wrote this record: it has schema version %d, and this replica has version %d.",
			version, v1alpha1.SchemaVersion),
		"Wait for the upgrade to finish. After a rollback, the platform team must upgrade again.")
}

var sealFormat = regexp.MustCompile(`^v[0-9]+$`)

// CheckRequest returns a Stop for a request with a field or a seal format that this version doesn't know.
// Its seal can't be checked, so it must not be denied for that.
func CheckRequest(ctx context.Context, live client.Reader, key client.ObjectKey) error {
	var stored unstructured.Unstructured
	stored.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("ActionRequest"))
	if err := live.Get(ctx, key, &stored); err != nil {
		return client.IgnoreNotFound(err)
	}
	var request v1alpha1.ActionRequest
	if err := convert(&stored, &request); err != nil {
		return err
	}
	sealed := request.Spec.Seal
	if sealed != nil && sealed.Format != seal.Format && sealFormat.MatchString(sealed.Format) {
		return CheckFields(stored.GetKind(), key.Name, []string{"a seal of format " + sealed.Format})
	}
	return nil
}
