package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/holds"
)

// HoldLine names the line of those who wait for a hold.
func HoldLine(hold string) string { return "hold/" + hold }

// dispatch holds, checks, consumes, reserves and attempts. It returns nil once an attempt is stored, and else what stands in the way.
func (p *pass) dispatch(ctx context.Context, guess *assessment) (*assessment, error) {
	owner := holds.Owner{Namespace: p.key.Namespace, Name: p.key.Name, Revision: guess.revision(), Origin: policy.Origin(guess.request)}
	if err := p.Holds.Blocked(ctx, owner, guess.verdict.Holds); err != nil {
		return p.blocked(guess, err)
	}
	if provider := guess.verdict.Provider; provider != nil {
		if closed := p.takeSlot(provider); closed != nil {
			return p.paced(guess, closed), nil
		}
		defer p.freeSlot()
	}
	taken, err := p.Holds.Take(ctx, owner, guess.verdict.Holds, p.operation == nil)
	committed := p.operation != nil
	defer func() {
		// Nobody can send under a hold that this pass made, unless they claimed it, and then the delete fails.
		// One that can't be given back here is freed when the request ends.
		if !committed {
			_ = p.Holds.Release(context.WithoutCancel(ctx), taken.Created...)
		}
	}()
	if err != nil {
		return p.blocked(guess, err)
	}
	a, err := p.check(ctx, guess)
	if err != nil || a.course != send || a.lacksTwinHold() || !sameReach(guess, a) {
		return a, err
	}
	ready, err := p.prepare(ctx, a)
	if err != nil {
		return p.blocked(a, err)
	}
	committed, p.held = true, taken.All
	if p.operation == nil {
		if err := p.consume(ctx, a); err != nil {
			return nil, err
		}
		if err := p.reserve(ctx, ready.operation); err != nil {
			return nil, err
		}
	}
	p.plan = ready.plan
	return nil, p.attempt(ctx, ready.sender)
}

// sameReach reports whether the holds and the slot that were taken on a guess are the ones that the check calls for.
func sameReach(guess, checked *assessment) bool {
	was, now := guess.verdict, checked.verdict
	return slices.Equal(was.Holds, now.Holds) && guess.revision() == checked.revision() &&
		(was.Provider == nil) == (now.Provider == nil) && (was.Provider == nil || was.Provider.Name == now.Provider.Name)
}

// blocked turns what stood in the way of an attempt into an assessment.
func (p *pass) blocked(a *assessment, err error) (*assessment, error) {
	if held, isHeld := errors.AsType[*holds.Held](err); isHeld {
		who := "another tenant's request"
		a.holder = &v1alpha1.Holder{}
		if held.Owner.Namespace == p.key.Namespace {
			who, a.holder.Name = "request "+held.Owner.Name, held.Owner.Name
		}
		p.Queues.Join(HoldLine(held.Name), p.key)
		p.inLine = true
		err = status.Wait(v1alpha1.ReasonTargetHeld,
			fmt.Sprintf("Waiting for %s, which holds %s.", who, held.What),
			"Wait: this request goes on when that one ends. If its outcome is unknown, a person must resolve it.")
	}
	stop, isStop := errors.AsType[*status.Stop](err)
	if !isStop {
		return nil, err
	}
	a.course, a.stop = halt, stop
	return a, nil
}

func (p *pass) takeSlot(provider *v1alpha1.Provider) *throttle.Throttled {
	closed := p.Limiter.Enter(provider, p.key)
	if closed == nil {
		p.slot = provider
	}
	return closed
}

func (p *pass) freeSlot() {
	if p.slot != nil {
		p.Limiter.Exit(p.slot)
		p.slot = nil
	}
}

func (p *pass) paced(a *assessment, closed *throttle.Throttled) *assessment {
	a.course, a.stop = halt, p.pacedStop(closed)
	if !closed.QueuedSince.IsZero() {
		a.quietUntil = closed.QueuedSince.Add(quietWait)
	}
	return a
}

func (p *pass) pacedStop(closed *throttle.Throttled) *status.Stop {
	p.inLine, p.throttled = !closed.QueuedSince.IsZero(), true
	p.wakeAt(closed.Until)
	return status.Wait(v1alpha1.ReasonProviderUnavailable, closed.Message, "Wait: the request goes on by itself.")
}

// prepared is an attempt that lacks only its records.
type prepared struct {
	plan      *effect.Plan
	sender    *sender
	operation *v1alpha1.Operation
}

// prepare does all that can fail without using up the approval.
func (p *pass) prepare(ctx context.Context, a *assessment) (ready prepared, err error) {
	provider := a.verdict.Provider
	if provider != nil {
		if closed := p.Limiter.Halted(provider); closed != nil {
			return ready, p.pacedStop(closed)
		}
	}
	if ready.plan, err = a.verdict.Plan(); err != nil {
		return ready, err
	}
	key := binding.OperationKey(a.request.UID)
	if ready.sender, err = p.newSender(ctx, ready.plan, 0, provider, key); err != nil {
		return ready, err
	}
	if err := p.Connectors.DryRun(ctx, connector.Call{Plan: ready.plan, Provider: provider, Tenant: p.key.Namespace, Key: key}); err != nil {
		return ready, err
	}
	ready.sender.began, ready.sender.leaveBy = a.began, a.verdict.ExpiresAt
	if !ready.sender.hasTime() {
		return ready, status.Wait(v1alpha1.ReasonReadFailed,
			"The check left too little time for the call before its deadline.",
			"Wait: the gate keeps trying. If this lasts, the platform team must raise the Provider's timeout.")
	}
	if p.operation != nil {
		// A resend rests on the Provider as the check read it.
		if step := ledger.Next(&p.operation.Status.Ledger, p.rules(ready.plan, provider), a.began); len(step.Unresolved) > 0 && (step.Kind != ledger.Investigate || step.At.IsZero()) {
			return ready, errMoved
		}
	} else if ready.operation, err = p.newOperation(ctx, a, ready.plan, false); err != nil {
		return ready, err
	}
	p.charged = a.verdict.Charges
	if err = p.Budgets.Debit(ctx, a.request, a.verdict.Charges); errors.Is(err, budgets.ErrChanged) {
		err = errMoved
	}
	return ready, err
}

// consume spends the Approval. The write fails if anything about it has changed since the check read it.
func (p *pass) consume(ctx context.Context, a *assessment) error {
	if !a.phaseIs(v1alpha1.ApprovalPending) {
		return nil
	}
	consumed := approvalStatus(a.current, v1alpha1.ApprovalConsumed, v1alpha1.ReasonConsumed, "Spent on Operation "+p.key.Name+".", a.tally)
	return p.updateApproval(ctx, a.current, consumed)
}

// reserve creates the Operation. Its name is the request's, so only one of any number of workers can.
func (p *pass) reserve(ctx context.Context, operation *v1alpha1.Operation) error {
	if err := p.Client.Create(ctx, operation); err != nil {
		return err
	}
	p.operation, p.trusted = operation, true
	return nil
}
