package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// mood is what people do with one Approval.
type mood int

const (
	approves mood = iota
	changesMind
	rejects
	declines
	ignores
)

// people decide on Approvals, and resolve what the gate can't. They are fickle, but they never lie.
type people struct {
	run     *run
	members []rig.Person
	// noticed is used only by the history's listeners, which run one at a time.
	noticed map[string]bool
}

func (r *run) hirePeople(ctx context.Context) (*people, error) {
	p := &people{run: r, noticed: map[string]bool{}}
	for _, name := range []string{"approver-1", "approver-2", "approver-3"} {
		person, err := r.Person(name)
		if err != nil {
			return nil, err
		}
		p.members = append(p.members, person)
	}
	r.history.OnApproval = func(name check.Name, v check.Version[check.Approval]) {
		p.notice(v.UID, func() { p.review(ctx, name, v.Object) })
	}
	r.history.OnOperation = func(name check.Name, v check.Version[check.Operation]) {
		status := v.Object.Status
		if status.Phase == check.Partial || status.Phase == check.Unknown && !check.HasLookup(v.Object.Spec.Origin.Action) {
			p.notice(fmt.Sprint(v.UID, status.Phase, status.AttemptCount), func() { p.resolve(ctx, name, v.Object) })
		}
	}
	return p, nil
}

func (p *people) notice(what string, act func()) {
	if !p.noticed[what] {
		p.noticed[what] = true
		p.run.acting.start(act)
	}
}

func (p *people) review(ctx context.Context, name check.Name, approval check.Approval) {
	subject := approval.Spec.Subject
	dice := p.run.dice("review", subject.Request, subject.Revision)
	order := dice.Perm(len(p.members))
	decide := func(what string, member int, verdict v1alpha1.Verdict) {
		pause(ctx, between(dice, 0, 200*time.Millisecond))
		p.run.disturb(ctx, what, func() error { return p.members[member].Decide(ctx, name.Namespace, name.Name, subject.Digest, verdict) })
	}
	switch mood := p.run.mix.moods.draw(dice); mood {
	case approves, changesMind:
		for _, member := range order[:approval.Spec.Authority.Approvals] {
			decide("person approves", member, v1alpha1.VerdictApprove)
		}
		if mood == changesMind {
			decide("person takes an approval back in time", order[0], oneOf(dice, v1alpha1.VerdictReject, v1alpha1.VerdictDecline))
		}
	case rejects:
		decide("person rejects", order[0], v1alpha1.VerdictReject)
	case declines:
		decide("person declines", order[0], v1alpha1.VerdictDecline)
	case ignores:
	}
}

// resolve looks into the provider's records once no attempt can be applied any more, and says what they show.
func (p *people) resolve(ctx context.Context, name check.Name, seen check.Operation) {
	dice := p.run.dice("resolve", name, seen.Status.AttemptCount)
	if dice.IntN(50) == 0 {
		return // Some outcomes are left waiting.
	}
	if seen.Status.Phase == check.Unknown {
		for _, attempt := range seen.Status.Attempts {
			pause(ctx, time.Until(attempt.Deadline.Add(check.SettleAfter+100*time.Millisecond)))
		}
		if seen.Spec.Origin.Action == check.ActionKeyed {
			// The gate is left alone until the provider has forgotten the key.
			pause(ctx, time.Until(seen.Status.Attempts[0].StartedAt.Add(keyRetention+time.Second)))
		}
	}
	for ctx.Err() == nil {
		if err := persist(ctx, func() error { return p.sayWhatHappened(ctx, name, seen, dice) }); !apierrors.IsConflict(err) {
			if malformed(err) || apierrors.IsForbidden(err) {
				p.run.fail(fmt.Errorf("resolving %s: %w", name, err))
			}
			return
		}
	}
}

// sayWhatHappened does nothing if the Operation has moved on, and gets a conflict if it moves on meanwhile.
func (p *people) sayWhatHappened(ctx context.Context, name check.Name, seen check.Operation, dice *rand.Rand) error {
	person, operation := oneOf(dice, p.members...), &v1alpha1.Operation{}
	if err := person.Get(ctx, client.ObjectKey(name), operation); err != nil {
		return err
	}
	if string(operation.Status.Phase) != seen.Status.Phase || int(operation.Status.AttemptCount) != seen.Status.AttemptCount || operation.Spec.Resolution != nil {
		return nil
	}
	before := operation.DeepCopy()
	operation.Spec.Resolution = &v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "The provider's records were searched."}
	operation.Spec.Resolution.Attempt = operation.Status.AttemptCount
	if !p.run.outboxes.applied(operation.Spec.Key) {
		operation.Spec.Resolution.Outcome, operation.Spec.Resolution.Retry = v1alpha1.ResultNotApplied, dice.IntN(2) == 0
	}
	err := person.Patch(ctx, operation, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
	if err == nil {
		p.run.disturbed.add("person resolves")
	}
	if apierrors.IsForbidden(err) {
		// Admission comes before the version check, so an Operation that has moved on is refused and gives no conflict.
		if err := person.Get(ctx, client.ObjectKey(name), operation); err != nil {
			return err
		}
		if operation.ResourceVersion != before.ResourceVersion {
			return apierrors.NewConflict(schema.GroupResource{}, name.Name, err)
		}
	}
	return err
}
