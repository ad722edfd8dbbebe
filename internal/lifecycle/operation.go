package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// maxSteps bounds one pass: each part takes a few steps at most.
const maxSteps = 500

// follow handles a name that has an Operation, which from here on decides everything.
func (p *pass) follow(ctx context.Context) error {
	current := p.operation.Status
	if !current.Phase.Final() || p.requestOpen() || current.ObservedGeneration != p.operation.Generation {
		err := p.trust(ctx)
		if err == nil {
			err = p.drive(ctx)
		}
		if isUnverifiable(err) {
			return p.followUnverified(ctx, status.StopOf(err))
		}
		if err != nil {
			return err
		}
	}
	// Whoever sees the ending should find the rest done, but a lasting failure there must not hide it.
	err := p.clearUp(ctx)
	if err != nil && !p.failing(faultPatience) {
		return err
	}
	return cmp.Or(p.mirror(ctx), err)
}

// trust reads an ended Operation whole, since the cache trims those, and checks that the gate wrote it.
func (p *pass) trust(ctx context.Context) error {
	if p.trusted {
		return nil
	}
	if p.operation.Status.Phase.Final() {
		if err := p.rereadOperation(ctx); err != nil {
			return err
		}
	}
	p.note(snapshot.Dependency{Subject: snapshot.Keyring})
	_, err := p.Keys.Verify(ctx, seal.Operation(p.operation), p.operation.Spec.Seal)
	if errors.Is(err, seal.ErrInvalid) {
		return status.Wait(v1alpha1.ReasonUnsealed,
			fmt.Sprintf("Operation %s was made or changed behind the gate's admission, so the gate won't act on it.", p.key.Name),
			"The platform team must undo the edit, or delete an Operation that the gate never made.")
	}
	p.trusted = err == nil
	return err
}

func (p *pass) rereadOperation(ctx context.Context) error {
	operation, err := p.liveOperation(ctx)
	if err != nil {
		return err
	}
	if operation == nil || operation.UID != p.operation.UID {
		return errMoved
	}
	p.operation = operation
	return nil
}

// drive takes an Operation as far as it can go.
func (p *pass) drive(ctx context.Context) error {
	if ending, err := p.knownEnding(ctx); err != nil || ending != nil {
		if err != nil {
			return err
		}
		return p.updateOperation(ctx, ending)
	}
	if err := p.openPlan(ctx); err != nil {
		return err
	}
	for range maxSteps {
		if again, err := p.step(ctx); err != nil || !again {
			return err
		}
	}
	return errMoved
}

// knownEnding is the ledger of an Operation that has ended, was created closed, or was restored with its ending.
func (p *pass) knownEnding(ctx context.Context) (*v1alpha1.Ledger, error) {
	switch spec := p.operation.Spec; {
	case p.operation.Status.Phase.Final():
		return &p.operation.Status.Ledger, nil
	case spec.Closed != nil:
		return &v1alpha1.Ledger{State: *spec.Closed, EndedAt: &spec.Seal.Time}, nil
	case spec.Backup != nil:
		if _, err := p.Keys.Verify(ctx, seal.Ledger(p.operation, *spec.Backup), spec.Backup.Seal); !errors.Is(err, seal.ErrInvalid) {
			return spec.Backup, err
		}
	}
	return nil, nil
}

func (p *pass) openPlan(ctx context.Context) error {
	spec := p.operation.Spec
	if p.plan != nil {
		return nil
	}
	if spec.Dispatch == nil || spec.Dispatch.Plan == "" {
		p.plan = effect.NamesOnly(p.operation)
		return nil
	}
	ring, err := p.Keys.Ring(ctx, spec.Seal)
	if err != nil {
		return err
	}
	vault, err := ring.Vault(spec.Seal.KeyID, p.key.Namespace, p.key.Name, spec.Origin.Principal.Username)
	if err != nil {
		return keyring.Unavailable(err)
	}
	p.plan, err = effect.DecryptPlan(spec.Dispatch.Plan, vault)
	return err
}

// book is a copy of the ledger to write in.
func (p *pass) book() *v1alpha1.Ledger {
	book := p.operation.Status.Ledger.DeepCopy()
	if len(book.Parts) == 0 {
		for _, part := range p.plan.Parts {
			book.Parts = append(book.Parts, v1alpha1.Part{Name: part.Name})
		}
	}
	return book
}

// rules are those of the stored ledger's current part.
func (p *pass) rules(plan *effect.Plan, provider *v1alpha1.Provider) ledger.Rules {
	operation := p.operation
	rules := ledger.Rules{SettleAfter: operation.SettleAfter(), Window: window(provider)}
	index := max(0, ledger.Current(&operation.Status.Ledger))
	part := plan.Parts[index]
	rules.Conditional = part.IsConditionalWrite()
	rules.Repeatable = part.Repeatable || rules.Conditional
	if index == 0 {
		rules.ResendBefore = ledger.ResendBefore(&operation.Status.Ledger, effect.Identity(provider), operation.CreationTimestamp.Time, rules.SettleAfter)
	}
	return rules
}

// restate works out the phase and stores the ledger. A final obstacle ends it, unless an attempt may have been applied.
func (p *pass) restate(ctx context.Context, book *v1alpha1.Ledger, provider *v1alpha1.Provider, obstacle *status.Stop) error {
	if _, err := p.noteResolution(ctx, book); err != nil {
		return err
	}
	var state *v1alpha1.State
	if obstacle != nil {
		state = &obstacle.State
	}
	concluded, rules := book.DeepCopy(), p.rules(p.plan, provider)
	ledger.Restate(concluded, rules, state, time.Now())
	if state != nil && state.Phase.Final() {
		ledger.Close(concluded, *state, time.Now())
	}
	spent := p.resolutionIsSpent(ctx, book)
	if spent && concluded.Phase == v1alpha1.PhasePartial {
		// With a resolution a PARTIAL Operation counts as resolved, so one about an earlier step must go first.
		book.State = status.New(v1alpha1.PhaseDispatched, v1alpha1.ReasonSending, "The last part has its result.", "")
		if err := p.updateOperation(ctx, book); err != nil {
			return err
		}
		if err := p.clearResolution(ctx); err != nil {
			return err
		}
	}
	err := p.updateOperation(ctx, concluded)
	if mayNeedAnother := !concluded.Phase.Final() && concluded.Reason != v1alpha1.ReasonSending; err == nil && spent && mayNeedAnother {
		return p.clearResolution(ctx)
	}
	return err
}

// step does the next thing, and reports whether there may be another to do at once.
func (p *pass) step(ctx context.Context) (again bool, err error) {
	book := p.book()
	index := ledger.Current(book)
	if book.Phase.Final() || index < 0 {
		return false, p.restate(ctx, book, nil, nil)
	}
	part := p.plan.Parts[index]
	var provider *v1alpha1.Provider
	if part.Provider != nil {
		p.note(snapshot.Dependency{Subject: snapshot.Provider, Name: part.Provider.Name})
		if provider, err = reader.Find[v1alpha1.Provider](ctx, p.Cache, "", part.Provider.Name); err != nil {
			return false, err
		}
	}
	if marked, err := p.markRestored(ctx, book, index); marked || err != nil {
		return true, err
	}
	if noted, err := p.noteResolution(ctx, book); err != nil {
		return false, err
	} else if noted {
		return true, p.restate(ctx, book, provider, nil)
	}
	var obstacle *status.Stop
	switch next := ledger.Next(book, p.rules(p.plan, provider), time.Now()); next.Kind {
	case ledger.Done:
	case ledger.Await:
		p.wakeAt(next.At)
	case ledger.Send:
		again, obstacle, err = p.try(ctx, next, provider)
	default:
		again, obstacle, err = p.investigate(ctx, next, provider)
	}
	if again || err != nil {
		return again, err
	}
	if obstacle != nil {
		p.noteTrouble(obstacle.State)
	}
	return false, p.restate(ctx, p.book(), provider, obstacle)
}

// try makes an attempt at a part when its time has come, or says what stands in the way.
func (p *pass) try(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (tried bool, obstacle *status.Stop, err error) {
	if ledger.Full(&p.operation.Status.Ledger) {
		full := fmt.Sprintf("The gate gave up after %d attempts, which is all that an Operation has room for.", p.operation.Status.AttemptCount)
		return false, &status.Stop{State: ledger.Failed(v1alpha1.ReasonLimitExceeded, full)}, nil
	}
	if next.Part > 0 {
		return p.tryFollowUp(ctx, next, provider)
	}
	a, err := p.pursue(ctx, next.At)
	if err != nil || a == nil {
		return err == nil, nil, err
	}
	if a.stop != nil && !a.stop.Phase.Final() {
		p.backOff()
	}
	if a.stop != nil && len(next.Unresolved) == 0 {
		err = p.rememberDenial(ctx, a)
	}
	return false, a.stop, err
}
