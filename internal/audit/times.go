package audit

import (
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// UnknownSince returns the number of an Operation's first attempt without evidence, and when its outcome became unknown.
// One with no such attempt is unknown from its creation.
func UnknownSince(operation *v1alpha1.Operation) (attempt int32, since time.Time) {
	for _, attempt := range operation.Status.Attempts {
		switch {
		case attempt.Result != v1alpha1.ResultUnknown:
		case attempt.AnsweredAt != nil:
			return attempt.Number, attempt.AnsweredAt.Time
		default:
			return attempt.Number, attempt.Deadline.Time
		}
	}
	return 0, operation.CreationTimestamp.Time
}

// RequestEnd is when a request in a final phase reached it, to the second.
func RequestEnd(request *v1alpha1.ActionRequest) time.Time {
	times := []time.Time{request.CreationTimestamp.Time}
	for _, condition := range request.Status.Conditions {
		times = append(times, condition.LastTransitionTime.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// OperationEnd is when the record of a resolved Operation became complete: its ending, or a person's later finding.
func OperationEnd(operation *v1alpha1.Operation) time.Time {
	end := operation.CreationTimestamp.Time
	if ended := operation.Status.EndedAt; ended != nil {
		end = ended.Time
	}
	if found := operation.Spec.Resolution; found != nil && found.Stamp != nil && found.Stamp.Seal.Time.After(end) {
		end = found.Stamp.Seal.Time.Time
	}
	return end
}
