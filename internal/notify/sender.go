package notify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
)

// Sender is a kind of destination, such as Slack.
type Sender interface {
	// Send tries once to hand over a message. Its errors hold no URL and no secret.
	Send(context.Context, *Message) error
}

// Failure is why a channel is not getting its messages.
type Failure struct {
	Reason  v1alpha1.Reason
	Message string
	// Pause is how long the receiver asked us to wait.
	Pause time.Duration
}

func (f *Failure) Error() string { return f.Message }

func Failuref(reason v1alpha1.Reason, format string, args ...any) *Failure {
	return &Failure{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// FailureOf gives any error a reason.
func FailureOf(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if errors.Is(err, connector.ErrBadCredential) {
		return Failuref(v1alpha1.ReasonBadCredential, "%v", err)
	}
	return Failuref(v1alpha1.ReasonDeliveryFailed, "%v", err)
}
