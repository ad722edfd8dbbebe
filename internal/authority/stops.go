package authority

import (
	"errors"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/expr"
	"actiongate.dev/actiongate/internal/outcome"
)

// UnknownAction refuses a request for an action that has no definition.
func UnknownAction(action string) *outcome.Stop {
	return outcome.Deny(v1alpha1.ReasonUnknownAction, "List the actions with `kubectl actiongate actions`.", "There is no action named %q.", action)
}

// MayNotRequest refuses a principal that lacks the verb.
func MayNotRequest(username, tenant, action string) *outcome.Stop {
	return outcome.Deny(v1alpha1.ReasonNotAuthorized,
		"Ask the platform team for the verb `request` on actiondefinitions/"+action+" in this namespace.",
		"%s may not request %s in %s.", username, action, tenant)
}

func brokenDefinition(definition *v1alpha1.ActionDefinition, err error) *outcome.Stop {
	return outcome.Deny(v1alpha1.ReasonExpressionFailed, "Ask the platform team to correct the ActionDefinition.",
		"The definition of %s can't be used: %v.", definition.Name, err)
}

// Expired ends a request whose time ran out with nothing sent.
func Expired(at time.Time) *outcome.Stop {
	return outcome.Stopf(v1alpha1.PhaseExpired, v1alpha1.ReasonExpired, "Make a new request if the action is still wanted.",
		"The request expired at %s with nothing applied.", at.UTC().Format(time.RFC3339))
}

// failed denies, since an expression that can't be evaluated must never read as permission.
func failed(what string, err error) error {
	if stop, isStop := errors.AsType[*outcome.Stop](err); isStop {
		return stop
	}
	remedy := "Supply what the expression reads, or ask the platform team to correct it."
	if errors.Is(err, expr.ErrTooCostly) {
		remedy = "Send less in one request, or ask the platform team to make the expressions cheaper."
	}
	return outcome.Deny(v1alpha1.ReasonExpressionFailed, remedy, "Evaluating %s failed: %v.", what, err)
}

// timedOut waits, since the same evaluation may well finish on a quieter machine.
func timedOut() *outcome.Stop {
	return outcome.Wait(v1alpha1.ReasonEvaluationTimedOut,
		"Wait: the gate keeps trying. If this lasts, send less, or ask the platform team to give the operator more CPU.",
		"The evaluation did not finish within its deadline of %s, so nothing was decided.", expr.Deadline)
}

func invalidEffect(err error) *outcome.Stop {
	return outcome.Deny(v1alpha1.ReasonInvalidEffect, "Correct the value, and make a new request.", "The effect can't be sent: %v.", err)
}

func invalidArguments(format string, args ...any) *outcome.Stop {
	return outcome.Deny(v1alpha1.ReasonInvalidArguments, "Correct the arguments; `kubectl actiongate actions` shows what the action takes.",
		"The arguments are invalid: %s.", fmt.Sprintf(format, args...))
}

func tooLarge(format string, args ...any) *outcome.Stop {
	return outcome.Deny(v1alpha1.ReasonLimitExceeded, "Send less in one request.", format, args...)
}
