package lifecycle

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// checkAllowance is the part of an attempt's time that is meant for its check and its records.
const checkAllowance = 5 * time.Second

// window is the time from the start of an attempt's check to its deadline.
func window(provider *v1alpha1.Provider) time.Duration {
	return effect.Timeout(provider) + checkAllowance
}

// sender makes one try at one part, with its credentials in hand.
type sender struct {
	part     int
	provider *v1alpha1.Provider
	// began is when its check began. Nothing may leave from leaveBy on, but the reply is awaited until the deadline.
	began, leaveBy time.Time
	prepared       connector.Sender
}

func (s *sender) deadline() time.Time { return s.began.Add(window(s.provider)) }

// hasTime wants half the timeout left, since a call that the gate cuts short leaves an unknown outcome.
// It goes by the wall clock too, which is what others judge the deadline by, and which a suspended machine doesn't stop.
func (s *sender) hasTime() bool {
	left := min(time.Until(s.deadline()), time.Until(s.deadline().Round(0)))
	return left > effect.Timeout(s.provider)/2 && time.Now().Before(s.leaveBy)
}

// send tries once, and only in time.
func (s *sender) send(ctx context.Context) effect.Answer {
	if !s.hasTime() {
		return effect.NotSent("The attempt's time ran out before it could leave.")
	}
	ctx, cancel := context.WithTimeout(ctx, min(effect.Timeout(s.provider), time.Until(s.deadline())))
	defer cancel()
	fairshare.Yield(ctx)
	return s.prepared.Send(ctx, s.leaveBy)
}

func (p *pass) newSender(ctx context.Context, plan *effect.Plan, index int, provider *v1alpha1.Provider, key string) (*sender, error) {
	call := connector.Call{Plan: plan, Part: index, Provider: provider, Tenant: p.key.Namespace, Key: key}
	call.InDoubt = p.operation != nil && (len(ledger.Unresolved(&p.operation.Status.Ledger)) > 0 || p.mayHaveUnrecordedTry(index))
	prepared, err := p.Connectors.Prepare(ctx, call)
	if err != nil {
		return nil, err
	}
	return &sender{part: index, provider: provider, prepared: prepared}, nil
}
