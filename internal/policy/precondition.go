package policy

import (
	"cmp"
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/status"
)

func (e *evaluation) checkOwnPreconditions(context.Context) error {
	return e.checkPreconditions(e.definition.Spec.Preconditions, "")
}

// checkPreconditions returns the refusal of the first that is false and ends a request. One that only makes it wait is
// noted, and hides no later one. owner says whose they are, unless they are the definition's.
func (e *evaluation) checkPreconditions(preconditions []v1alpha1.Precondition, owner string) error {
	for _, precondition := range preconditions {
		name := "precondition " + precondition.Name + owner
		holds, err := e.conditions().Condition(precondition.Require)
		if err != nil {
			return deny.Failed(name, err)
		}
		waits := precondition.Outcome == v1alpha1.PreconditionWait
		if holds || waits && e.waiting != nil {
			continue
		}
		e.precondition = precondition.Name
		message := e.message(precondition.Message, "A precondition does not hold.") + " (" + name + ")"
		if waits {
			e.waiting = status.Wait(v1alpha1.ReasonPreconditionWaiting, message, e.message(precondition.Remedy,
				"Wait: the request goes on when it holds, unless it expires first. Don't ask again."))
			continue
		}
		phase := v1alpha1.PhaseDenied
		if precondition.Outcome == v1alpha1.PreconditionConflict {
			phase = v1alpha1.PhaseConflict
		}
		return status.NewStop(phase, v1alpha1.ReasonPreconditionFailed, message,
			e.message(precondition.Remedy, "Make a new request once it holds."))
	}
	return nil
}

// wait says why an allowed request can't be sent yet, and when time alone could change that. A freeze comes first.
func (e *evaluation) wait() (wait *status.Stop, recheckAt time.Time) {
	if e.frozen.Wait == nil && e.waiting != nil {
		// Working hours and maintenance windows begin on the minute.
		return e.waiting, e.now.Truncate(time.Minute).Add(time.Minute)
	}
	return cmp.Or(e.frozen.Wait, e.waiting), e.frozen.FirstEnd
}
