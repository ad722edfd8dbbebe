package v1alpha1

// Phase is where a request and its Operation stand.
// +kubebuilder:validation:Enum=PENDING;AWAITING_APPROVAL;DISPATCHED;OUTCOME_UNKNOWN;CONFIRMED;PARTIAL;FAILED;DENIED;CONFLICT;STALE;EXPIRED;CANCELLED
type Phase string

// The phases of a request. All from PhaseConfirmed on are final.
const (
	PhasePending          Phase = "PENDING"
	PhaseAwaitingApproval Phase = "AWAITING_APPROVAL"
	PhaseDispatched       Phase = "DISPATCHED"
	PhaseOutcomeUnknown   Phase = "OUTCOME_UNKNOWN"
	PhaseConfirmed        Phase = "CONFIRMED"
	PhasePartial          Phase = "PARTIAL"
	PhaseFailed           Phase = "FAILED"
	PhaseDenied           Phase = "DENIED"
	PhaseConflict         Phase = "CONFLICT"
	PhaseStale            Phase = "STALE"
	PhaseExpired          Phase = "EXPIRED"
	PhaseCancelled        Phase = "CANCELLED"
)

// Final reports whether the phase can never change again.
func (p Phase) Final() bool {
	switch p {
	case "", PhasePending, PhaseAwaitingApproval, PhaseDispatched, PhaseOutcomeUnknown:
		return false
	default:
		return true
	}
}

// Outcome tells an agent how to react to a phase.
// +kubebuilder:validation:Enum=requires_review;unknown_effect;confirmed;partial;failed;denied;conflict;cancelled
type Outcome string

// The outcomes.
const (
	OutcomeRequiresReview Outcome = "requires_review"
	OutcomeUnknownEffect  Outcome = "unknown_effect"
	OutcomeConfirmed      Outcome = "confirmed"
	OutcomePartial        Outcome = "partial"
	OutcomeFailed         Outcome = "failed"
	OutcomeDenied         Outcome = "denied"
	OutcomeConflict       Outcome = "conflict"
	OutcomeCancelled      Outcome = "cancelled"
)

var outcomes = map[Phase]Outcome{
	PhaseAwaitingApproval: OutcomeRequiresReview,
	PhaseOutcomeUnknown:   OutcomeUnknownEffect,
	PhaseConfirmed:        OutcomeConfirmed,
	PhasePartial:          OutcomePartial,
	PhaseFailed:           OutcomeFailed,
	PhaseDenied:           OutcomeDenied,
	PhaseConflict:         OutcomeConflict,
	PhaseStale:            OutcomeRequiresReview,
	PhaseExpired:          OutcomeRequiresReview,
	PhaseCancelled:        OutcomeCancelled,
}

// Outcome is empty for PENDING and DISPATCHED, which have none yet.
func (p Phase) Outcome() Outcome { return outcomes[p] }

// State says where something stands, why, and what would move it on.
type State struct {
	// Phase is PENDING, AWAITING_APPROVAL, DISPATCHED or OUTCOME_UNKNOWN, or one of the final phases.
	// +optional
	Phase Phase `json:"phase,omitempty"`
	// Outcome tells an agent how to react. It is unset in PENDING and DISPATCHED.
	// +optional
	Outcome Outcome `json:"outcome,omitempty"`
	// Reason is a stable CamelCase word for the cause, for programs to match on.
	// +optional
	Reason Reason `json:"reason,omitempty"`
	// Message names what happened or what failed.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
	// Remedy says what would resolve it.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Remedy string `json:"remedy,omitempty"`
}

// Types of the causes in a refusal by admission (status.details.causes[].reason). Each cause's message holds the value.
const (
	CauseOutcome = "Outcome"
	CauseReason  = "Reason"
	CauseRemedy  = "Remedy"
	CauseMessage = "Message"
)
