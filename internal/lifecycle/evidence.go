package lifecycle

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/authority"
	"actiongate.dev/actiongate/internal/ledger"
	"actiongate.dev/actiongate/internal/outcome"
	"actiongate.dev/actiongate/internal/seal"
)

const (
	firstLookupPause = time.Second
	lastLookupPause  = 5 * time.Minute
)

// investigate looks for evidence about attempts that may have been applied, and resends where that is safe.
func (p *pass) investigate(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (again bool, obstacle *outcome.Stop, err error) {
	part, book := p.plan.Parts[next.Part], p.book()
	if part.ReadOnly && !ledger.Restored(book) {
		ledger.Resolve(book, next.Part, notSent("Its sender never reported back, and a read changes nothing."), time.Now())
		return true, nil, p.restate(ctx, book, provider, nil)
	}
	current := authority.Identity(provider)
	if part.Provider != nil && slices.ContainsFunc(next.Unresolved, func(attempt v1alpha1.Attempt) bool { return !ledger.SameProvider(attempt.Provider, current) }) {
		if !part.Repeatable {
			return false, providerChanged(part.Provider), nil
		}
	} else if part.Lookup != nil || part.Change != nil && part.Provider == nil {
		if found, err := p.lookUp(ctx, next, provider); found || err != nil {
			return true, nil, err
		}
	}
	if next.At.IsZero() {
		return false, nil, nil
	}
	return p.try(ctx, next, provider)
}

// lookUp asks whether the part was applied, if it is time to. What it learns is stored against the version read before it asked.
func (p *pass) lookUp(ctx context.Context, next ledger.Step, provider *v1alpha1.Provider) (found bool, err error) {
	due, began := p.schedule, time.Now()
	if count := p.operation.Status.AttemptCount; due.lookedUpAfter != count {
		due.lookedUpAfter, due.lookups, due.nextLookup = count, 0, began
	}
	if began.Before(due.nextLookup) {
		p.wakeAt(due.nextLookup)
		return false, nil
	}
	// A lookup may hang as long as the call did, and the request must not look healthy meanwhile.
	if p.operation.Status.Phase != v1alpha1.PhaseOutcomeUnknown {
		if err := p.restate(ctx, p.book(), provider, nil); err != nil {
			return false, err
		}
	}
	if err := p.mirror(ctx); err != nil {
		return false, err
	}
	answer, err := p.ask(ctx, p.plan.Parts[next.Part], provider)
	if err != nil {
		log.FromContext(ctx).Info("A lookup failed", "cause", p.plan.Scrub(err.Error(), nil))
	}
	book := p.book()
	// Absence is proof only once no attempt can still land; and never after a restore, when the provider may have forgotten.
	absent := answer.Result == v1alpha1.ResultNotApplied && !began.Before(next.SettledAt) && !ledger.Restored(book)
	if answer.Result == v1alpha1.ResultApplied || absent {
		if provider != nil && !absent {
			p.Gate.Observe(provider, answer.Result, 0)
		}
		answer.Witness = v1alpha1.WitnessLookup
		ledger.Resolve(book, next.Part, answer, time.Now())
		return true, p.restate(ctx, book, provider, nil)
	}
	due.nextLookup = time.Now().Add(min(firstLookupPause<<min(due.lookups, 16), lastLookupPause))
	if due.lookups++; began.Before(next.SettledAt) && next.SettledAt.Before(due.nextLookup) {
		due.nextLookup, due.lookups = next.SettledAt, 0
	}
	p.wakeAt(due.nextLookup)
	return false, nil
}

// ask gives Applied where the effect is there, and NotApplied where it would be seen if it were.
func (p *pass) ask(ctx context.Context, part authority.PlannedPart, provider *v1alpha1.Provider) (ledger.Answer, error) {
	if part.Lookup != nil {
		reply, credentials, err := p.Records.Fetch(ctx, provider, part.Lookup.Request)
		if err != nil {
			return ledger.Answer{}, err
		}
		finding := p.plan.JudgeLookup(part, reply, credentials)
		return ledger.Answer{Result: finding.Result, Message: finding.Message, Evidence: finding.Evidence}, nil
	}
	change := part.Change
	marked, err := p.Kube.Find(ctx, p.change(part, p.operation.Spec.Key))
	switch {
	// After a restore every object has a new UID, which is no sign that this Operation deleted the old one.
	case err != nil, change.Type == v1alpha1.ChangeDelete && ledger.Restored(&p.operation.Status.Ledger):
		return ledger.Answer{}, err
	case marked:
		return ledger.Answer{Result: v1alpha1.ResultApplied, Message: "The API server shows the change."}, nil
	}
	if same, err := p.stillThere(ctx, part); err != nil || !same {
		return ledger.Answer{}, err
	}
	return ledger.Answer{Result: v1alpha1.ResultNotApplied, Message: "The object does not have this operation's mark."}, nil
}

// stillThere reports whether a change's object exists as it was bound. One that is gone took its mark with it,
// and that goes for one that may have been created, too.
func (p *pass) stillThere(ctx context.Context, part authority.PlannedPart) (bool, error) {
	kind := schema.FromAPIVersionAndKind(part.Change.APIVersion, part.Change.Kind)
	namespace, err := p.Objects.Locate(kind, p.key.Namespace)
	if err != nil || part.Change.Type == v1alpha1.ChangeCreate {
		return false, err
	}
	object, err := p.Objects.Read(ctx, kind, namespace, part.Change.Name)
	return object != nil && string(object.GetUID()) == part.Bound.UID, err
}

// sealedResolution is the Operation's resolution, if it came through admission.
func (p *pass) sealedResolution(ctx context.Context) (*v1alpha1.Resolution, error) {
	resolution := p.operation.Spec.Resolution
	if resolution == nil || resolution.Stamp == nil {
		return nil, nil
	}
	_, err := p.Keys.Verify(ctx, seal.Resolution(p.operation, *resolution), &resolution.Stamp.Seal)
	if errors.Is(err, seal.ErrInvalid) {
		return nil, nil
	}
	return resolution, err
}

// speaksOf reports whether a resolution is about the attempts that are unresolved now.
func speaksOf(resolution *v1alpha1.Resolution, book *v1alpha1.Ledger, next ledger.Step) bool {
	if resolution == nil || len(next.Unresolved) == 0 || resolution.Attempt != book.AttemptCount {
		return false
	}
	return resolution.Outcome == v1alpha1.ResultApplied || !resolution.Stamp.Seal.Time.Time.Before(next.SettledAt)
}

// applyResolution takes a person's word on the unresolved attempts.
func (p *pass) applyResolution(ctx context.Context, book *v1alpha1.Ledger, next ledger.Step) (bool, error) {
	resolution, err := p.sealedResolution(ctx)
	if err != nil || !speaksOf(resolution, book, next) {
		return false, err
	}
	by := resolution.Stamp.By.Username
	finding := map[v1alpha1.Result]string{v1alpha1.ResultApplied: "applied", v1alpha1.ResultNotApplied: "not applied"}[resolution.Outcome]
	// It holds only strings, so it encodes.
	receipt, _ := json.Marshal(map[string]string{"resolvedBy": by, "evidence": resolution.Evidence})
	answer := ledger.Answer{
		Result: resolution.Outcome, Witness: v1alpha1.WitnessPerson, By: by, Message: by + " found that it was " + finding + ": " + resolution.Evidence,
		Evidence: v1alpha1.Evidence{Receipt: &runtime.RawExtension{Raw: receipt}},
	}
	ledger.Resolve(book, next.Part, answer, time.Now())
	if resolution.Outcome == v1alpha1.ResultNotApplied && (!resolution.Retry || ledger.Restored(book)) {
		ledger.SetPart(book, next.Part, v1alpha1.ResultRejected, answer.Message)
	}
	return true, p.restate(ctx, book, nil, nil)
}

// clearSpentResolution makes room for a new resolution. The attempts keep what the old one said.
func (p *pass) clearSpentResolution(ctx context.Context, book *v1alpha1.Ledger) error {
	if p.operation.Spec.Resolution == nil || p.operation.Status.Phase.Final() {
		return nil
	}
	resolution, err := p.sealedResolution(ctx)
	if err != nil || speaksOf(resolution, book, ledger.Next(book, p.rules(p.plan, nil), time.Now())) {
		return err
	}
	cleared := p.operation.DeepCopy()
	cleared.Spec.Resolution = nil
	if err := p.Client.Patch(ctx, cleared, client.MergeFromWithOptions(p.operation, client.MergeFromWithOptimisticLock{})); err != nil {
		return err
	}
	p.operation = cleared
	return nil
}
