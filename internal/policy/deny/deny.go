// Package deny words the refusals that several stages of an evaluation share.
package deny

import (
	"errors"
	"fmt"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

func InvalidArguments(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonInvalidArguments,
		fmt.Sprintf("The arguments are invalid: %s.", fmt.Sprintf(format, args...)),
		"Correct the arguments; `kubectl actiongate actions` shows what the action takes.")
}

func InvalidEffect(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonInvalidEffect,
		fmt.Sprintf("The effect can't be sent: %s.", fmt.Sprintf(format, args...)),
		"Correct the value, and make a new request.")
}

func TooLarge(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonLimitExceeded, fmt.Sprintf(format, args...), "Send less in one request.")
}

func BrokenDefinition(definition *v1alpha1.ActionDefinition, why string) *status.Stop {
	return status.Deny(v1alpha1.ReasonExpressionFailed,
		fmt.Sprintf("The definition of %s can't be used: %s.", definition.Name, why),
		"Ask the platform team to correct the ActionDefinition.")
}

// Failed refuses a request on which an expression failed, since a failure must never count as permission.
// An error that is already a *status.Stop is returned as it is.
func Failed(what string, err error) error {
	if stop, isStop := errors.AsType[*status.Stop](err); isStop {
		return stop
	}
	remedy := "Supply what the expression reads, or ask the platform team to correct it."
	if errors.Is(err, expr.ErrTooCostly) {
		remedy = "Send less in one request, or ask the platform team to make the expressions cheaper."
	}
	return status.Deny(v1alpha1.ReasonExpressionFailed, fmt.Sprintf("Evaluating %s failed: %v.", what, err), remedy)
}

func InvalidAmendment(format string, args ...any) *status.Stop {
	return status.Deny(v1alpha1.ReasonInvalidAmendment, fmt.Sprintf(format, args...),
		"Cancel this request and make a new one with the text that you want.")
}
