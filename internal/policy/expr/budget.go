package expr

import (
	"context"
	"errors"
	"time"

	"github.com/google/cel-go/interpreter"
)

const (
	// MaxSteps is the work that the expressions of one evaluation may do together. It is the same on every machine.
	MaxSteps = 5_000_000
	// Deadline is how long they may run together, not counting any wait for a read.
	// It depends on the machine's load, so exceeding it must never end a request.
	Deadline = 3 * time.Second
	// TrialDeadline is the same for the expressions that are only tried, and decide nothing.
	TrialDeadline = 250 * time.Millisecond

	stepsBetweenChecks = 10_000
)

var (
	// ErrTooCostly is the failure of an expression that would pass MaxSteps.
	ErrTooCostly = errors.New("the expressions together are past the cost limit of 5,000,000 steps")
	// ErrTimedOut is the failure of an expression that ran at or after the deadline.
	ErrTimedOut = errors.New("the evaluation is past its deadline")
)

// Timer runs work with a context that ends after at most limit, and returns how long it ran.
type Timer func(ctx context.Context, limit time.Duration, work func(context.Context)) time.Duration

type timerKey struct{}

// WithTimer gives the evaluations under a context a deadline. This package has no clock of its own.
func WithTimer(ctx context.Context, timer Timer) context.Context {
	return context.WithValue(ctx, timerKey{}, timer)
}

// Budget is the CEL cost budget of one evaluation: the steps and time that it has used. It has nothing to do with
// an ActionPolicy's budgets, and is not safe for concurrent use.
type Budget struct {
	steps int64
	time  *runTime
}

type runTime struct {
	ctx      context.Context
	used     time.Duration
	timedOut bool
}

// NewBudget returns an unused Budget. It has a deadline if the context has a Timer.
func NewBudget(ctx context.Context) *Budget { return &Budget{time: &runTime{ctx: ctx}} }

// Fork returns a Budget with steps of its own and the same deadline.
func (b *Budget) Fork() *Budget { return &Budget{time: b.time} }

type trialKey struct{}

// NewTrialBudget returns an unused Budget whose deadline is TrialDeadline.
func NewTrialBudget(ctx context.Context) *Budget {
	return &Budget{time: &runTime{ctx: context.WithValue(ctx, trialKey{}, true), used: Deadline - TrialDeadline}}
}

// IsTrial tells a Timer that the work decides nothing, so that its running out of time is not held against a request.
func IsTrial(ctx context.Context) bool { return ctx.Value(trialKey{}) != nil }

// ForkWith is Fork with only so many steps.
func (b *Budget) ForkWith(steps int64) *Budget { return &Budget{steps: MaxSteps - steps, time: b.time} }

// Exhausted reports whether an expression has failed for lack of steps.
func (b *Budget) Exhausted() bool { return b.steps > MaxSteps }

// TimedOut reports whether any work was cut short, so that nothing computed since can be trusted.
func (b *Budget) TimedOut() bool { return b.time.timedOut }

// Expire ends the deadline now, for work that was cut short by a time limit of its own. It returns ErrTimedOut.
func (b *Budget) Expire() error {
	b.time.timedOut = true
	return ErrTimedOut
}

// Run does work that counts toward the deadline. The work should stop when its context ends.
func (b *Budget) Run(work func(context.Context)) error {
	t := b.time
	guarded := func(ctx context.Context) {
		if ctx.Err() == nil {
			work(ctx)
		}
		t.timedOut = ctx.Err() != nil
	}
	switch timer, timed := t.ctx.Value(timerKey{}).(Timer); {
	case t.timedOut:
	case timed:
		t.used += timer(t.ctx, Deadline-t.used, guarded)
	default:
		guarded(t.ctx)
	}
	if t.timedOut {
		return ErrTimedOut
	}
	return nil
}

// meter charges one run of a program to a Budget.
type meter struct {
	ctx       context.Context
	budget    *Budget
	nextCheck int64
}

// charge stops the program with the panic that cel-go expects, since `||` and exists() would absorb an error.
func (m *meter) charge(steps int64) {
	// A cost that overflowed is negative.
	if steps < 0 || steps > MaxSteps {
		steps = MaxSteps + 1
	}
	m.budget.steps += steps
	if m.budget.Exhausted() {
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded})
	}
	if m.budget.steps >= m.nextCheck {
		m.nextCheck = m.budget.steps + stepsBetweenChecks
		if m.ctx.Err() != nil {
			panic(interpreter.EvalCancelledError{Cause: interpreter.ContextCancelled})
		}
	}
}
