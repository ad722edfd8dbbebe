package lifecycle

import (
	"context"
	"errors"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/holds"
)

// verifyRestored checks the request's seal, and that the cache isn't merely behind on its Operation.
func verifyRestored(ctx context.Context, p *pass) error {
	_, err := p.vaultOf(ctx, p.Request)
	p.RestoredEvaluation = &decide.Evaluation{Request: p.Request, Sealed: err == nil}
	if err != nil {
		p.RestoredEvaluation.Halt(status.StopOf(err))
	}
	p.Operation, err = p.findOperation(ctx, p.Live)
	return err
}

// evaluateRestored evaluates the request as of its creation, since having expired says nothing of having been sent.
func evaluateRestored(ctx context.Context, p *pass) error {
	vault, err := p.vaultOf(ctx, p.Request)
	if err != nil {
		return err
	}
	e, facts := p.RestoredEvaluation, p.LiveSnapshot(ctx, p.Request, p.dependOn, nil)
	e.Verdict = p.Policy.Evaluate(ctx, facts, p.Request, vault, p.Request.CreationTimestamp.Time)
	e.Live, e.Stop = true, e.Verdict.Stop
	return nil
}

func reserveRestored(ctx context.Context, p *pass) error {
	e := p.RestoredEvaluation
	if last := p.Evaluation; last != nil && (last.Refused != nil || last.ApprovalIs(v1alpha1.ApprovalConsumed)) {
		// What people decided belongs on the record.
		e.Current, e.Refused, e.Tally = last.Current, last.Refused, last.Tally
	}
	var plan *effect.Plan
	// A restored request has a new UID, so the key for a lookup is lost. With no plan, a person resolves it.
	if e.Stop == nil && !seal.Restored(p.Request, p.Request.Spec.Seal) {
		plan, _ = p.Policy.Plan(e.Verdict)
	}
	ring, err := p.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	operation, err := newOpenOperation(p, ring, e, plan)
	if err != nil {
		return err
	}
	return createAsRestored(ctx, p, operation)
}

// createAsRestored seals an Operation as one from before a restore, so that its outcome starts as unknown.
func createAsRestored(ctx context.Context, p *pass, operation *v1alpha1.Operation) error {
	ring, err := p.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	if operation.Spec.Seal, err = ring.Reseal(seal.Operation(operation), ring.Blank(p.now(), true)); err != nil {
		return err
	}
	return p.createOperation(ctx, operation)
}

// retakeHolds takes back the holds that a restore lost, so that the unknown effect can't be repeated under a new name.
func retakeHolds(ctx context.Context, p *pass) error {
	p.RetookHolds = true
	err := takeLostHolds(ctx, p)
	if p.Operation.Spec.Resolution != nil {
		// A hold that can't be written must not keep a person from ending the Operation.
		return nil
	}
	return err
}

func takeLostHolds(ctx context.Context, p *pass) error {
	spec := p.Operation.Spec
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
	owner := p.holdOwner(spec.Origin, spec.Subject.Revision)
	for _, name := range names {
		hold := []policy.Hold{{Name: name}}
		err := p.Holds.Blocked(ctx, owner, hold)
		if err == nil {
			_, err = p.Holds.Take(ctx, owner, hold, false)
		}
		// Several restored requests may share a target. When the one that has it ends, the next takes over.
		if _, held := errors.AsType[*holds.Held](err); held {
			p.queueFor(name)
		} else if err != nil {
			return err
		}
	}
	return nil
}
