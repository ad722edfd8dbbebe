package ledger

import (
	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// AppliedBy describes an Operation that has ended with its effect applied, and is nil for any other.
func AppliedBy(operation *v1alpha1.Operation) *policy.Applied {
	status := &operation.Status
	if !status.Phase.Final() || !Applied(&status.Ledger) || status.EndedAt == nil {
		return nil
	}
	return &policy.Applied{
		Request: operation.Name, UID: operation.Spec.Origin.UID,
		At: status.EndedAt.UTC(), Partly: status.Phase == v1alpha1.PhasePartial,
	}
}
