package v1alpha1

// Why the gate has not decided yet. Both depend on its load, so neither ends a request.
const (
	ReasonEvaluationTimedOut Reason = "EvaluationTimedOut" // The evaluation passed its deadline, and will be made again.
	ReasonTooManyRequests    Reason = "TooManyRequests"    // The caller has more writes waiting for admission than it may.
)
