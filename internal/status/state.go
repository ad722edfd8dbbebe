// Package status builds what an object's status says: states, refusals and conditions.
package status

import (
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ")

// Text makes a message fit for a status: one inert line, within the API's bound.
func Text(message string) string {
	line := lineBreaks.Replace(safetext.Clip(message, v1alpha1.MaxMessageRunes))
	return safetext.Clip(safetext.Readable(line), v1alpha1.MaxMessageRunes)
}

// New returns a state with its phase's outcome.
func New(phase v1alpha1.Phase, reason v1alpha1.Reason, message, remedy string) v1alpha1.State {
	message, remedy = Text(message), Text(remedy)
	return v1alpha1.State{Phase: phase, Outcome: phase.Outcome(), Reason: reason, Message: message, Remedy: remedy}
}

// Stop is an error that says where a request stands: refused if its phase is final, else waiting.
type Stop struct{ v1alpha1.State }

func (s *Stop) Error() string { return s.Message }

// NewStop returns a Stop in any phase.
func NewStop(phase v1alpha1.Phase, reason v1alpha1.Reason, message, remedy string) *Stop {
	return &Stop{New(phase, reason, message, remedy)}
}

// Deny returns a Stop in phase DENIED.
func Deny(reason v1alpha1.Reason, message, remedy string) *Stop {
	return NewStop(v1alpha1.PhaseDenied, reason, message, remedy)
}

// Conflict returns a Stop in phase CONFLICT.
func Conflict(reason v1alpha1.Reason, message, remedy string) *Stop {
	return NewStop(v1alpha1.PhaseConflict, reason, message, remedy)
}

// Wait returns a Stop in phase PENDING.
func Wait(reason v1alpha1.Reason, message, remedy string) *Stop {
	return NewStop(v1alpha1.PhasePending, reason, message, remedy)
}

// StopOf returns the Stop that an error stands for.
func StopOf(err error) *Stop { return &Stop{Of(err)} }

// Of returns the state that an error stands for. An error that is no Stop is a passing fault, and waits.
func Of(err error) v1alpha1.State {
	if stop, ok := errors.AsType[*Stop](err); ok {
		return stop.State
	}
	return New(v1alpha1.PhasePending, v1alpha1.ReasonReadFailed, "The gate could not finish its checks: "+Plain(err),
		"Wait: the gate keeps trying. If this lasts, tell the platform team.")
}

// IsKeyUnavailable reports whether an error is a wait for the installation's key.
func IsKeyUnavailable(err error) bool {
	stop, isStop := errors.AsType[*Stop](err)
	return isStop && stop.Reason == v1alpha1.ReasonKeyUnavailable
}

// Causes writes a refusal into the details of an admission response.
func Causes(state v1alpha1.State) []metav1.StatusCause {
	return []metav1.StatusCause{
		{Type: v1alpha1.CauseOutcome, Message: string(state.Outcome)},
		{Type: v1alpha1.CauseReason, Message: string(state.Reason)},
		{Type: v1alpha1.CauseRemedy, Message: state.Remedy},
		{Type: v1alpha1.CauseMessage, Message: state.Message},
	}
}

// FromAdmission reads a refusal back from the API server's error.
func FromAdmission(err error) (v1alpha1.State, bool) {
	cause := func(name metav1.CauseType) string {
		found, _ := apierrors.StatusCause(err, name)
		return found.Message
	}
	state := v1alpha1.State{
		Outcome: v1alpha1.Outcome(cause(v1alpha1.CauseOutcome)), Reason: v1alpha1.Reason(cause(v1alpha1.CauseReason)),
		Message: cause(v1alpha1.CauseMessage), Remedy: cause(v1alpha1.CauseRemedy),
	}
	return state, state.Outcome != ""
}
