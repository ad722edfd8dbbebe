package audit

import (
	"time"

	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// Latest returns the later of two times.
func Latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// UnknownSince returns the number of an Operation's first attempt without evidence, and when its outcome became
// unknown. One with no such attempt is unknown from its creation.
func UnknownSince(operation *v1alpha1.Operation) (attempt int32, since time.Time) {
	unresolved := ledger.Unresolved(&operation.Status.Ledger)
	if len(unresolved) == 0 {
		return 0, operation.CreationTimestamp.Time
	}
	first := unresolved[0]
	return first.Number, ptr.Deref(first.AnsweredAt, first.Deadline).Time
}

// RequestEnd is when a request in a final phase reached it, to the second.
func RequestEnd(request *v1alpha1.ActionRequest) time.Time {
	end := request.CreationTimestamp.Time
	for _, condition := range request.Status.Conditions {
		end = Latest(end, condition.LastTransitionTime.Time)
	}
	return end
}

// OperationEnd is when the record of a resolved Operation became complete: its ending, or a person's later finding.
func OperationEnd(operation *v1alpha1.Operation) time.Time {
	end := operation.CreationTimestamp.Time
	if ended := operation.Status.EndedAt; ended != nil {
		end = ended.Time
	}
	if found := operation.Spec.Resolution; found != nil && found.Stamp != nil {
		end = Latest(end, found.Stamp.Seal.Time.Time)
	}
	return end
}
