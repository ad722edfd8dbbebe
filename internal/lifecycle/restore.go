package lifecycle

import (
	"context"
	"errors"
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/holds"
)

const (
	restoredMessage = "The record was restored, rolled back or lost, so it may be missing an attempt."
	// restoreFaults is about five minutes of backing off.
	restoreFaults = 18
)

// wasReserved reports whether a request has shown an Operation's phase.
func wasReserved(request *v1alpha1.ActionRequest) bool {
	return request.Status.Phase == v1alpha1.PhaseDispatched || request.Status.Phase == v1alpha1.PhaseOutcomeUnknown
}

// suspect reports whether a request may have been sent in a life that the cluster has no record of.
func (p *pass) suspect(request *v1alpha1.ActionRequest) bool {
	made := request.Spec.Seal
	return wasReserved(request) || made != nil && (seal.Restored(request, made) || made.Time.Time.Before(p.QuarantineBefore))
}

// proposeRestored gives a suspect request an Operation that never sends, for a lookup or a person to resolve.
func (p *pass) proposeRestored(ctx context.Context) (handled bool, err error) {
	request := p.request
	if !p.suspect(request) {
		return false, nil
	}
	vault, err := p.vaultOf(ctx, request)
	var fault *v1alpha1.State
	if err != nil {
		fault = new(status.Of(err))
	}
	if fault != nil && fault.Reason == v1alpha1.ReasonUnsealed && !wasReserved(request) {
		// Its seal is what would make it suspect. The ordinary way denies it.
		return false, nil
	}
	if p.operation, err = p.liveOperation(ctx); err != nil || p.operation != nil {
		return true, err
	}
	restored := seal.Restored(request, request.Spec.Seal)
	// A restore brings requests back before Operations, and one made here would take the real one's name.
	if graceEnds := request.CreationTimestamp.Add(p.RestoreGrace); restored && time.Now().Before(graceEnds) {
		p.wakeAt(graceEnds)
		return true, p.showRestored(ctx, "If its Operation is not restored by "+graceEnds.UTC().Format(time.RFC3339)+", it gets one for a person to resolve.")
	}
	if fault != nil && !fault.Phase.Final() && p.schedule.faults < restoreFaults {
		p.backOff()
		return true, p.showRestored(ctx, "It gets its Operation shortly. "+fault.Message)
	}
	a := &assessment{request: request, sealed: vault != nil}
	var plan *effect.Plan
	if vault != nil {
		// As of its creation, since having expired says nothing of having been sent.
		a.verdict = policy.Evaluate(ctx, p.LiveSnapshot(ctx, request, p.note, nil), request, vault, request.CreationTimestamp.Time)
		// Without a verdict there would be nothing to hold, so a passing fault is waited out, though not for ever.
		if stop := a.verdict.Stop; stop != nil && !stop.Phase.Final() && p.schedule.faults < restoreFaults {
			p.backOff()
			return true, p.showRestored(ctx, "It gets its Operation shortly. "+stop.Message)
		}
		// A restored request has a new UID, so the key that a lookup would need is lost.
		if a.verdict.Stop == nil && !restored {
			plan, _ = a.verdict.Plan() // Without a plan, a person resolves it.
		}
	}
	operation, err := p.newOperation(ctx, a, plan, true)
	if err != nil {
		return true, err
	}
	return true, p.reserve(ctx, operation)
}

func (p *pass) showRestored(ctx context.Context, next string) error {
	return p.updateRequest(ctx, func(current *v1alpha1.ActionRequestStatus) {
		current.State = status.New(v1alpha1.PhaseOutcomeUnknown, v1alpha1.ReasonRestored, restoredMessage+" It is never sent. "+next, ledger.UnknownRemedy)
	})
}

// mayLackAttempts reports whether an Operation was restored or is quarantined.
func (p *pass) mayLackAttempts(operation *v1alpha1.Operation) bool {
	return seal.Restored(operation, operation.Spec.Seal) || operation.Spec.Origin.CreatedAt.Time.Before(p.QuarantineBefore) ||
		ledger.Restored(&operation.Status.Ledger)
}

// markRestored gives the current part of a restored or quarantined Operation an unknown attempt, for the ones that may be lost.
func (p *pass) markRestored(ctx context.Context, book *v1alpha1.Ledger, index int) (marked bool, err error) {
	if !p.mayLackAttempts(p.operation) {
		return false, nil
	}
	if slices.ContainsFunc(ledger.AttemptsOf(book, index), func(attempt v1alpha1.Attempt) bool { return attempt.Token == ledger.RestoredToken }) {
		// A hold that can't be written must not keep a person from ending the Operation.
		if err := p.holdAgain(ctx); p.operation.Spec.Resolution == nil {
			return false, err
		}
		return false, nil
	}
	now := ledger.Micro(time.Now())
	attempt := v1alpha1.Attempt{
		Part: int32(index), Token: ledger.RestoredToken, StartedAt: now, Deadline: now, AnsweredAt: &now,
		Message: restoredMessage, Provider: p.plan.Parts[index].Provider.DeepCopy(),
	}
	if attempt.Provider != nil {
		// The Provider has a new UID too.
		attempt.Provider.UID = ""
	}
	ledger.Record(book, attempt)
	return true, p.restate(ctx, book, nil, nil)
}

// holdAgain takes back the holds that a restore lost, so that the unknown effect can't be repeated under a new name.
func (p *pass) holdAgain(ctx context.Context) error {
	spec := p.operation.Spec
	if spec.Dispatch == nil || spec.Subject == nil {
		return nil
	}
	names := slices.Clone(spec.Dispatch.Holds)
	if twin := spec.Dispatch.Twin; twin != nil {
		names = append(names, twin.Hold)
	}
	have, err := p.Holds.Of(ctx, p.key)
	if err != nil || len(have) >= len(names) {
		return err
	}
	owner := holds.Owner{Namespace: p.key.Namespace, Name: p.key.Name, Revision: spec.Subject.Revision, Origin: spec.Origin}
	for _, name := range names {
		hold := []policy.Hold{{Name: name}}
		err := p.Holds.Blocked(ctx, owner, hold)
		if err == nil {
			_, err = p.Holds.Take(ctx, owner, hold, false)
		}
		// Several restored requests may share a target. When the one that has it ends, the next takes over.
		if _, held := errors.AsType[*holds.Held](err); held {
			p.Queues.Join(HoldLine(name), p.key)
			p.inLine = true
		} else if err != nil {
			return err
		}
	}
	return nil
}
