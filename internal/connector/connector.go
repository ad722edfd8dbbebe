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
