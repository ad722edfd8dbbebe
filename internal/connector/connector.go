// Package connector is the contract between the gate and whatever applies an effect.
// A connector makes one try for each call, and never retries out of sight.
package connector

import (
	"context"
	"errors"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// ErrNotSent marks an error after which it is certain that nothing left. Any other error proves nothing.
var ErrNotSent = errors.New("nothing was sent")

// Credentials returns the data of a Secret in the operator's namespace that is labelled as a credential.
type Credentials func(ctx context.Context, secretName string) (map[string][]byte, error)

// Answer is what one try showed.
type Answer struct {
	Result v1alpha1.Result
	// Message describes the evidence. It holds no secret and no URL.
	Message string
	// RetryAfter is how long the provider asked to be left alone.
	RetryAfter time.Duration
}

// ErrTooLate means that a try reached its provider only after the time by which it had to leave.
var ErrTooLate = errors.New("the time to send it ran out while connecting")

type leaveByKey struct{}

// WithLeaveBy sets the time after which a try must not begin to leave. The wait for its reply may go on until ctx ends.
func WithLeaveBy(ctx context.Context, at time.Time) context.Context {
	return context.WithValue(ctx, leaveByKey{}, at)
}

// TooLate reports whether the time that WithLeaveBy set has passed.
func TooLate(ctx context.Context) bool {
	at, set := ctx.Value(leaveByKey{}).(time.Time)
	return set && !time.Now().Before(at)
}
