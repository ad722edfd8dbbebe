// Package connector is the I/O half of every kind of effect. Package effect is the pure half.
//
// Every connector keeps one contract, which the test in package registry checks:
//   - Send makes one try, and never retries out of sight.
//   - It answers NotApplied or Rejected only where it is certain that nothing was applied.
//   - Nothing begins to leave after leaveBy.
//   - No answer holds a secret.
package connector

import (
	"context"
	"errors"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// Call is one part of a plan, with all that a connector needs to apply it or look for it.
type Call struct {
	Plan *effect.Plan
	// Part is an index into Plan.Parts.
	Part int
	// Provider is nil for a change to a Kubernetes object.
	Provider *v1alpha1.Provider
	Tenant   string
	// Key is the Operation's key. The connector decides whether the provider sees it.
	Key string
	// Attempt is the number of the attempt to be made or, for a lookup, of the latest one.
	Attempt int32
	// InDoubt is true where an earlier attempt may have applied the part.
	InDoubt bool
	// Restored is true where the Operation was restored from a backup, which gives every object a new UID.
	Restored bool
}

func (c Call) Planned() effect.Part { return c.Plan.Parts[c.Part] }

// Connector applies effects.
type Connector interface {
	// Prepare does all that can fail before an attempt is recorded, such as reading credentials. It applies nothing.
	Prepare(ctx context.Context, call Call) (Sender, error)
	// DryRun returns a *status.Stop if the provider says that the call would fail, or can't say for now.
	DryRun(ctx context.Context, call Call) error
	// LookUp asks whether a part that effect.Part.CanLookUp was applied. The result is Applied where the effect is
	// there, and NotApplied where it would be seen if it were. Any other result proves nothing.
	LookUp(ctx context.Context, call Call) (effect.Answer, error)
}

// Sender makes one attempt.
type Sender interface {
	// Send sends once. Nothing begins to leave from leaveBy on, but the reply is awaited until ctx ends.
	Send(ctx context.Context, leaveBy time.Time) effect.Answer
}

// Close frees what a Sender keeps open, such as a session, if it has a method Close. Its owner must call this whether
// or not it was used.
func Close(sender Sender) {
	if open, keepsOpen := sender.(interface{ Close() }); keepsOpen {
		open.Close()
	}
}

type SenderFunc func(ctx context.Context, leaveBy time.Time) effect.Answer

func (f SenderFunc) Send(ctx context.Context, leaveBy time.Time) effect.Answer {
	return f(ctx, leaveBy)
}

// Reader reads the targets and facts that are kept at a provider.
type Reader interface {
	Read(ctx context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error)
}

// ErrNotSent marks an error after which it is certain that nothing left. Any other error proves nothing.
var ErrNotSent = errors.New("nothing was sent")

// ErrTooLate means that an attempt reached its provider only after the time by which it had to leave.
var ErrTooLate = errors.New("the time to send it ran out while connecting")

// TooLate reports whether leaveBy has passed. The zero time sets no limit.
func TooLate(leaveBy time.Time) bool { return !leaveBy.IsZero() && !time.Now().Before(leaveBy) }
