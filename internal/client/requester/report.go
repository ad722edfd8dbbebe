package requester

import (
	"cmp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// OutcomePending is a Report's outcome in the phases that have no outcome yet, so that callers can switch on one field.
const OutcomePending v1alpha1.Outcome = "pending"

// Report is where a request stands, and what its caller should do about it.
type Report struct {
	// Request is the request's name.
	Request string `json:"request"`
	// State has no phase where the call was refused and stored nothing.
	v1alpha1.State
	// Final is true once the report can't change.
	Final bool `json:"final"`
	// Next says what to do now, and what not to do.
	Next     string         `json:"next"`
	Level    v1alpha1.Level `json:"level,omitempty"`
	Approval string         `json:"approval,omitempty"`
	// WaitingFor names the request that this one waits for, and DuplicateOf the one that applied the same effect.
	WaitingFor  string `json:"waitingFor,omitempty"`
	DuplicateOf string `json:"duplicateOf,omitempty"`
	// Suggestion holds the arguments that the person who declined the request would rather see.
	Suggestion *runtime.RawExtension `json:"suggestion,omitempty"`
	v1alpha1.Evidence

	// upToDate is false until the operator has seen the latest spec.
	upToDate bool
	// stored is the request as it was read. It is nil where the call stored nothing.
	stored *v1alpha1.ActionRequest
	// createdVersion is set if the request has just been created, so that a watch can begin there without a read.
	createdVersion string
}

// Action is the request's action. It is empty where the call stored nothing.
func (r Report) Action() string {
	if r.stored == nil {
		return ""
	}
	return r.stored.Spec.Action
}

// Keyless reports whether the request is of a call with no key, and may still answer one.
func (r Report) Keyless() bool { return r.stored != nil && r.stored.Labels[v1alpha1.LabelCall] != "" }

// SameRequester reports whether one identity made two stored requests.
func (r Report) SameRequester(other Report) bool {
	return r.stored.Spec.Principal.Username == other.stored.Spec.Principal.Username
}

// Applied reports whether the request has ended with all or part of its effect.
func (r Report) Applied() bool {
	return r.Phase == v1alpha1.PhaseConfirmed || r.Phase == v1alpha1.PhasePartial
}

// TwinWasPartial reports whether the request is a duplicate of one that was only partly applied.
// Only the message says so, since the twin may be another requester's, or deleted.
func (r Report) TwinWasPartial() bool {
	return r.DuplicateOf != "" && strings.Contains(r.Message, r.DuplicateOf+" partly applied ")
}

// NameWasUsed reports whether a stored request ended because a deleted one had its name.
func (r Report) NameWasUsed() bool {
	return r.Phase == v1alpha1.PhaseConflict && r.Reason == v1alpha1.ReasonKeyReused
}

// Reviewed reports whether people were asked.
func (r Report) Reviewed() bool { return r.Approval != "" }

// EndedAt is when a stored request ended, to the second.
func (r Report) EndedAt() (ended time.Time) {
	for _, condition := range r.stored.Status.Conditions {
		if condition.LastTransitionTime.After(ended) {
			ended = condition.LastTransitionTime.UTC()
		}
	}
	return ended
}

const (
	nextWhenRefused   = "This call stored nothing. Follow the remedy; don't look for a way around a denial."
	nextWhenKeyTaken  = "This call stored nothing, and the key's own request is unaffected. Check that request before you use a new key."
	nextWhenDuplicate = "An earlier request has already done this, and this one sent nothing more. " +
		"Report it once; if the message says that it was only partly applied, tell a person. " +
		"Don't request it again under a new key or in other words. " +
		"Only if a second effect is really wanted, use a new key and set repeatOf."
	nextWhenDeclined = "Nothing was sent: a person declined it. Report the message. " +
		"If they ask for a change, you may make it and request it under a new key. " +
		"Otherwise wait as they say, and don't try another action."
	nextWhenSuggested = "Nothing was sent: a person declined it, and suggests other arguments. " +
		"If they serve your task, request it under a new key with exactly the arguments in suggestion, " +
		"adding any secrets yourself. That is a new request, which may need approval too."
	nextWhenTwinIsOpen = "An earlier request asks for the same and is still open. Wait for that one or this one. " +
		"Don't request it again under a new key or in other words, and don't report it as done."
)

var nextSteps = map[v1alpha1.Phase]string{
	v1alpha1.PhasePending:    "It is not done yet. Wait for this request. Don't request it again under a new key.",
	v1alpha1.PhaseDispatched: "It is being carried out. Wait for this request. Don't request it again under a new key.",
	v1alpha1.PhaseAwaitingApproval: "Nothing has been sent: a person must decide, which can take hours. " +
		"Wait for this request, or do other work and check later. " +
		"Don't request it again under a new key, and don't report it as done.",
	v1alpha1.PhaseOutcomeUnknown: "It may or may not have happened. " +
		"Wait for this request, and tell a person if it stays unknown. " +
		"Don't request it again under a new key or by another route, and don't report it as done or as failed.",
	v1alpha1.PhaseConfirmed: "It is done. Don't request it again.",
	v1alpha1.PhasePartial:   "Only some parts were applied. Tell a person which. Don't request it again, which could repeat them.",
	v1alpha1.PhaseFailed:    "It was not applied. Once the cause is fixed, you may request it under a new key.",
	v1alpha1.PhaseDenied: "Nothing was sent. Report the message and the remedy. " +
		"Don't reword the request, split it or try another action.",
	v1alpha1.PhaseConflict: "This request sent nothing. " +
		"Read the current state, and request it under a new key only if it is still needed.",
	v1alpha1.PhaseStale: "Nothing was sent: the target changed during review. " +
		"Read it again, and request it under a new key only if it is still needed.",
	v1alpha1.PhaseExpired:   "Nothing was sent: the time ran out. Request it under a new key only if it is still needed.",
	v1alpha1.PhaseCancelled: "It was withdrawn, and nothing was sent.",
}

func reportOn(request *v1alpha1.ActionRequest) Report {
	status := request.Status
	report := Report{
		Request: request.Name, State: status.State, Final: status.Phase.Final(), Evidence: status.Evidence,
		Approval: status.Approval, DuplicateOf: status.DuplicateOf, Suggestion: status.Suggestion,
		upToDate: status.ObservedGeneration >= request.Generation, stored: request,
	}
	report.Phase = cmp.Or(report.Phase, v1alpha1.PhasePending)
	report.Outcome = cmp.Or(report.Phase.Outcome(), OutcomePending)
	report.Next = nextSteps[report.Phase]
	if holder := status.WaitingFor; holder != nil && status.Reason == v1alpha1.ReasonTargetHeld {
		report.WaitingFor = holder.Name
		if holder.SameEffect {
			report.Next = nextWhenTwinIsOpen
		}
	}
	switch {
	case report.DuplicateOf != "":
		report.Next = nextWhenDuplicate
	case report.Suggestion != nil:
		report.Next = nextWhenSuggested
	case report.Reason == v1alpha1.ReasonDeclined:
		report.Next = nextWhenDeclined
	}
	if status.ObservedGeneration < 0 {
		report.Message = cmp.Or(report.Message, "The request is stored, and the gate has not answered yet.")
	}
	if status.Authority != nil {
		report.Level = status.Authority.Level
	}
	return report
}

func reportOnCreated(request *v1alpha1.ActionRequest) Report {
	report := reportOn(request)
	report.createdVersion = request.ResourceVersion
	return report
}

// Refused is the report on a call that stored nothing.
func Refused(name string, state v1alpha1.State) Report {
	state.Phase = ""
	report := Report{Request: name, State: state, Final: true, Next: nextWhenRefused}
	if state.Reason == v1alpha1.ReasonKeyReused {
		report.Next = nextWhenKeyTaken
	}
	return report
}

func Ended(report Report) bool { return report.Final }

// Stopped reports whether a cancellation has done all that it can: the request has ended, or an attempt had left.
func Stopped(report Report) bool {
	return report.Final || report.upToDate && report.Phase == v1alpha1.PhaseOutcomeUnknown
}

// Settled reports whether the gate has done what it can do at once: what is left needs people or evidence.
func Settled(report Report) bool {
	return report.Final || report.upToDate && report.Outcome != OutcomePending
}

// OutcomeAllowed is a preview's outcome for a request that would run with nobody's approval.
const OutcomeAllowed v1alpha1.Outcome = "allowed"

// OutcomeOf gives every preview an outcome.
func OutcomeOf(preview v1alpha1.Preview) v1alpha1.Outcome {
	if preview.Outcome == "" && preview.Phase == v1alpha1.PhaseDispatched {
		return OutcomeAllowed
	}
	return cmp.Or(preview.Outcome, OutcomePending)
}
