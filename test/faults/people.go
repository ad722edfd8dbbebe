package main

import (
	"context"
	"fmt"
	"sync/atomic"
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
	usesNewKey
	ignores
)

// people decide on Approvals, and resolve what the gate can't. They are fickle, but they never lie.
type people struct {
	run     *run
	members []rig.Person
	// signers are the members' keys. unenrolled is someone else's, which their Approver doesn't list.
	signers    []rig.Signer
	unenrolled rig.Signer
	deliverers map[string]client.Client // by tenant
	// resolutions numbers them, so that the checker can find each one again.
	resolutions atomic.Int64
	// noticed is used only by the history's listeners, which run one at a time.
	noticed map[string]bool
}

func (r *run) hirePeople(ctx context.Context) (*people, error) {
	p := &people{run: r, noticed: map[string]bool{}, deliverers: map[string]client.Client{}}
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

// enrol gives everyone a key. It needs the webhooks.
func (p *people) enrol(ctx context.Context) (err error) {
	for _, member := range p.members {
		signer, err := p.run.Enrol(ctx, member.Name)
		if err != nil {
			return err
		}
		p.signers = append(p.signers, signer)
	}
	if _, err := p.run.Enrol(ctx, check.UnenrolledSigner); err != nil {
		return err
	}
	p.unenrolled, err = rig.NewSigner(check.UnenrolledSigner)
	return err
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
	deliver := func(what string, signer rig.Signer, verdict v1alpha1.Verdict) {
		p.run.disturb(ctx, what, func() error {
			return signer.Deliver(ctx, p.deliverers[name.Namespace], client.ObjectKey(name), subject.Digest, verdict)
		})
	}
	decide := func(what string, member int, verdict v1alpha1.Verdict) {
		pause(ctx, between(dice, 0, 200*time.Millisecond))
		if dice.IntN(3) == 0 {
			deliver(what+", through Git", p.signers[member], verdict)
			return
		}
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
	case usesNewKey:
		deliver("person signs with a key that is not enrolled", p.unenrolled, v1alpha1.VerdictApprove)
	case ignores:
	}
}

// resolve looks into the provider's records once no attempt can be applied any more, and says what they show.
func (p *people) resolve(ctx context.Context, name check.Name, seen check.Operation) {
	dice := p.run.dice("resolve", name, seen.Status.AttemptCount)
	if dice.IntN(50) == 0 {
		return // Some outcomes are left waiting.
	}
	pause(ctx, time.Until(settledAt(seen)))
	if seen.Status.Phase == check.Unknown && seen.Spec.Origin.Action == check.ActionKeyed {
		// The gate is left alone until the provider has forgotten the key.
		pause(ctx, time.Until(seen.Status.Attempts[0].StartedAt.Add(keyRetention+time.Second)))
	}
	say := func() error { return p.sayWhatHappened(ctx, name, seen, oneOf(dice, p.members...), dice.IntN(2) == 0) }
	for ctx.Err() == nil {
		if err := persist(ctx, say); !apierrors.IsConflict(err) {
			if malformed(err) || apierrors.IsForbidden(err) {
				p.run.fail(fmt.Errorf("resolving %s: %w", name, err))
			}
			return
		}
	}
}

// settledAt is when no attempt with an unknown outcome can be applied any more.
func settledAt(operation check.Operation) (settled time.Time) {
	if attempts := operation.Status.Attempts; operation.Status.Phase == check.Unknown && len(attempts) > 0 {
		settled = attempts[len(attempts)-1].Deadline.Add(check.SettleAfter + 100*time.Millisecond)
	}
	return settled
}

func (p *people) evidence() string {
	return fmt.Sprintf("The provider's records were searched (search %d).", p.resolutions.Add(1))
}

// sayWhatHappened does nothing if the Operation has moved on, and gets a conflict if it moves on meanwhile.
func (p *people) sayWhatHappened(
	ctx context.Context, name check.Name, seen check.Operation, person rig.Person, retry bool,
) error {
	operation := &v1alpha1.Operation{}
	if err := person.Get(ctx, client.ObjectKey(name), operation); err != nil {
		return err
	}
	if string(operation.Status.Phase) != seen.Status.Phase || int(operation.Status.AttemptCount) != seen.Status.AttemptCount || operation.Spec.Resolution != nil {
		return nil
	}
	before := operation.DeepCopy()
	operation.Spec.Resolution = &v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: p.evidence()}
	operation.Spec.Resolution.Attempt = operation.Status.AttemptCount
	if !p.run.outboxes.applied(operation.Spec.Key) {
		operation.Spec.Resolution.Outcome, operation.Spec.Resolution.Retry = v1alpha1.ResultNotApplied, retry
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
