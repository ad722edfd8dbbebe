// Package ended keeps ended requests, Approvals and Operations out of the operator's cache, and tells those who still
// need to know of them.
//
// An informer lists only open records, and watches all. So it sees every ending and every later edit, and drops a
// finished record a little later. A record that the cache lacks may therefore exist, and only a live read can tell.
package ended

import (
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Final reports whether a record's phase can never change again.
func Final(record client.Object) bool {
	switch record := record.(type) {
	case *v1alpha1.ActionRequest:
		return record.Status.Phase.Final()
	case *v1alpha1.Approval:
		return record.Status.Phase.Final()
	case *v1alpha1.Operation:
		return record.Status.Phase.Final()
	default:
		return false
	}
}

// Finished reports whether a record is final, and needs nothing more from the lifecycle or from a person.
func Finished(record client.Object) bool {
	switch record := record.(type) {
	case *v1alpha1.ActionRequest:
		return Final(record) && !record.Status.Unrecorded
	case *v1alpha1.Approval:
		return Final(record) && record.Status.ObservedGeneration == record.Generation
	case *v1alpha1.Operation:
		return !record.Unresolved() && record.Status.ObservedGeneration == record.Generation
	default:
		return false
	}
}

// RequestName is the name of a record's request. For an Approval made by hand, it is its own name.
func RequestName(record client.Object) string {
	if approval, ok := record.(*v1alpha1.Approval); ok && approval.Spec.Subject != nil {
		return approval.Spec.Subject.Request
	}
	return record.GetName()
}

// RequestKey is RequestName with the record's namespace.
func RequestKey(record client.Object) client.ObjectKey {
	return client.ObjectKey{Namespace: record.GetNamespace(), Name: RequestName(record)}
}

// OpenSelector selects the records of a kind that an informer lists. It is nil for a kind that is no record.
func OpenSelector(kind runtime.Object) fields.Selector {
	over := []v1alpha1.Phase{
		v1alpha1.PhaseConfirmed, v1alpha1.PhaseFailed, v1alpha1.PhaseDenied, v1alpha1.PhaseConflict,
		v1alpha1.PhaseStale, v1alpha1.PhaseExpired, v1alpha1.PhaseCancelled,
	}
	switch kind.(type) {
	case *v1alpha1.ActionRequest:
		return notIn(append(over, v1alpha1.PhasePartial))
	case *v1alpha1.Operation:
		// A PARTIAL one may wait for a person.
		return notIn(over)
	case *v1alpha1.Approval:
		return notIn([]v1alpha1.ApprovalPhase{
			v1alpha1.ApprovalConsumed, v1alpha1.ApprovalRejected, v1alpha1.ApprovalStale, v1alpha1.ApprovalExpired,
			v1alpha1.ApprovalCancelled, v1alpha1.ApprovalOrphaned,
		})
	default:
		return nil
	}
}

func notIn[P ~string](phases []P) fields.Selector {
	var terms []fields.Selector
	for _, phase := range phases {
		terms = append(terms, fields.OneTermNotEqualSelector("status.phase", string(phase)))
	}
	return fields.AndSelectors(terms...)
}
