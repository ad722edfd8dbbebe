package policy

import (
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

func UnknownAction(action string) *status.Stop {
	return status.Deny(v1alpha1.ReasonUnknownAction, fmt.Sprintf("There is no action named %q.", action),
		"List the actions with `kubectl actiongate actions`.")
}

func MayNotRequest(username, tenant, action string) *status.Stop {
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("%s may not request %s in %s.", username, action, tenant),
		"Ask the platform team for the verb `request` on actiondefinitions/"+action+" in this namespace.")
}

func Expired(at time.Time) *status.Stop {
	return status.NewStop(v1alpha1.PhaseExpired, v1alpha1.ReasonExpired,
		fmt.Sprintf("The request expired at %s with nothing applied.", at.UTC().Format(time.RFC3339)),
		"Make a new request if the action is still wanted.")
}

// timedOut waits, since the same evaluation may well finish on a quieter machine.
func timedOut() *status.Stop {
	return status.Wait(v1alpha1.ReasonEvaluationTimedOut,
		fmt.Sprintf("The evaluation did not finish within its deadline of %s, so nothing was decided.", expr.Deadline),
		"Wait: the gate keeps trying. "+
			"If this lasts, send less, or ask the platform team to give the operator more CPU.")
}
