package notify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
)

// Sender makes one try at handing over a message. Its errors hold no URL and no secret.
type Sender func(context.Context, *Message) error

// Failure is why a channel is not getting its messages.
type Failure struct {
	Reason  v1alpha1.Reason
	Message string
	// Pause is how long the receiver asked to be left alone.
	Pause time.Duration
}

func (f *Failure) Error() string { return f.Message }

func failuref(reason v1alpha1.Reason, format string, args ...any) *Failure {
	return &Failure{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// FailureOf gives any error a reason.
func FailureOf(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if errors.Is(err, connector.ErrBadCredential) {
		return failuref(v1alpha1.ReasonBadCredential, "%v", err)
	}
	return failuref(v1alpha1.ReasonDeliveryFailed, "%v", err)
}

// NewSender reads the Provider and the credentials that a valid channel names. It calls no receiver.
func NewSender(ctx context.Context, channel *v1alpha1.NotificationChannel, providers client.Reader, credentials connector.Credentials) (Sender, error) {
	switch spec := channel.Spec; {
	case spec.Suspend:
		return nil, failuref(v1alpha1.ReasonSuspended, "spec.suspend is true, so nothing is sent.")
	case spec.Slack != nil:
		return newSlack(ctx, spec.Slack, credentials)
	case spec.Webhook != nil:
		return newWebhook(ctx, spec.Webhook, credentials)
	default:
		return newEmail(ctx, spec.Email, providers, credentials)
	}
}
