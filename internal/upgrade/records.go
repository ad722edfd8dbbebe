package upgrade

import (
	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/outcome"
	"actiongate.dev/actiongate/internal/seal"
)

// SealedBy is the highest schema version among the seals of a request, Approval or Operation. It is 0 for anything else.
func SealedBy(record any) (version int) {
	note := func(made *v1alpha1.Seal) { version = max(version, seal.SchemaVersion(made)) }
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
	}
	return version
}

// CheckSealedBy returns a Stop for what a newer version sealed. Such a record must not even be written back unchanged:
// under older CRDs the API server would drop its newer fields, and its seal would never verify again.
func CheckSealedBy(version int) error {
	if version <= v1alpha1.SchemaVersion {
		return nil
	}
	return outcome.Wait(v1alpha1.ReasonUpgradePending,
		"Wait for the upgrade to finish. After a rollback, the platform team must upgrade again.",
		"A newer operator wrote this record: it has schema version %d, and this replica has version %d.",
		version, v1alpha1.SchemaVersion)
}
