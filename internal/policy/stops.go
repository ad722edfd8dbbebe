package policy

import (
	"errors"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// UnknownAction refuses a request for an action that has no definition.
func UnknownAction(action string) *status.Stop {
	return status.Deny(v1alpha1.ReasonUnknownAction,
		fmt.Sprintf("There is no action named %q.", action),
		"List the actions with `kubectl actiongate actions`.")
}

// MayNotRequest refuses a principal that lacks the verb.
func MayNotRequest(username, tenant, action string) *status.Stop {
	return status.Deny(v1alpha1.ReasonNotAuthorized,
		fmt.Sprintf("%s may not request %s in %s.", username, action, tenant),
		"Ask the platform team for the verb `request` on actiondefinitions/"+action+" in this namespace.")
}

func brokenDefinition(definition *v1alpha1.ActionDefinition, err error) *status.Stop {
	return status.Deny(v1alpha1.ReasonExpressionFailed,
		fmt.Sprintf("The definition of %s can't be used: %v.", definition.Name, err),
		"Ask the platform team to correct the ActionDefinition.")
}

// Expired ends a request whose time ran out with nothing sent.
func Expired(at time.Time) *status.Stop {
	return status.NewStop(v1alpha1.PhaseExpired, v1alpha1.ReasonExpired,
		fmt.Sprintf("The request expired at %s with nothing applied.", at.UTC().Format(time.RFC3339)),
		"Make a new request if the action is still wanted.")
}

// failed denies, since an expression that can't be evaluated must never read as permission.
func failed(what string, err error) error {
	if stop, isStop := errors.AsType[*status.Stop](err); isStop {
		return stop
	}
	remedy := "Supply what the expression reads, or ask the platform team to correct it."
	if errors.Is(err, expr.ErrTooCostly) {
		remedy = "Send less in one request, or ask the platform team to make the expressions cheaper."
	}
	return status.Deny(v1alpha1.ReasonExpressionFailed,
		fmt.Sprintf("Evaluating %s failed: %v.", what, err),
		remedy)
}

// timedOut waits, since the same evaluation may well finish on a quieter machine.
func timedOut() *status.Stop {
	return status.Wait(v1alpha1.ReasonEvaluationTimedOut,
		fmt.Sprintf("The evaluation did not finish within its deadline of %s, so nothing was decided.", expr.Deadline),
		"Wait: the gate keeps trying. If this lasts, send less, or ask the platform team to give the operator more CPU.")
}

func invalidEffect(err error) *status.Stop {
	return status.Deny(v1alpha1.ReasonInvalidEffect,
		fmt.Sprintf("The effect can't be sent: %v.", err),
		"Correct the value, and make a new request.")
}

func invalidArguments(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonInvalidArguments,
		fmt.Sprintf("The arguments are invalid: %s.", fmt.Sprintf(format, args...)),
		"Correct the arguments; `kubectl actiongate actions` shows what the action takes.")
}
