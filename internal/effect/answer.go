// Package effect is the pure half of every kind of effect: how it is validated, how it is rendered, and what a
// provider's reply to it proves. Package connector is the half that does the I/O.
package effect

import (
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Answer is what an attempt or a lookup proved.
type Answer struct {
	Result v1alpha1.Result
	// Message describes the evidence. It holds no secret and no URL.
	Message string
	// Evidence holds the receipt and the result of what was applied.
	Evidence v1alpha1.Evidence
	// RetryAfter is the least time that the provider asked for before the next attempt.
	RetryAfter time.Duration
}

// NotSent is the answer of an attempt that certainly never left.
func NotSent(message string) Answer {
	return Answer{Result: v1alpha1.ResultNotApplied, Message: message}
}

// Reply is what a provider sent in response to an HTTP request.
type Reply struct {
	Status int
	// Headers has lower-case names. The values of a repeated header are joined with commas.
	Headers map[string]string
	Body    []byte
	// Incomplete is true where the body was cut off, or was longer than v1alpha1.MaxReplyBytes.
	Incomplete bool
	// RetryAfter is how long the provider asked to be left alone.
	RetryAfter time.Duration
}
