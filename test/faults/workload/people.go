package workload

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// Reaction is what people do with one Approval.
type Reaction int

// The reactions.
const (
	Approves Reaction = iota
	ChangesMind
	rejects
	declines
	usesNewKey
	ignores
)

// Start has people decide on each Approval, and resolve what the gate can't, as the History shows them.
// They change their minds, but they never lie. It must be called before anything is added to the History.
func (w *Workload) Start(ctx context.Context) {
	// The History calls one listener at a time.
	started := map[string]bool{}
	once := func(key string, work func()) {
		if !started[key] {
			started[key] = true
			w.Go(work)
		}
	}
	w.History.OnApproval = func(name check.Name, v check.Version[check.Approval]) {
		once(v.UID, func() { w.review(ctx, name, v.Object) })
	}
	w.History.OnOperation = func(name check.Name, v check.Version[check.Operation]) {
		status := v.Object.Status
		staysUnknown := status.Phase == check.Unknown && !check.HasLookup(v.Object.Spec.Origin.Action)
		if staysUnknown || status.Phase == check.Partial {
			once(fmt.Sprint(v.UID, status.Phase, status.AttemptCount), func() { w.resolve(ctx, name, v.Object) })
		}
		if refusedAfterUnknown(v.Object) {
			once(v.UID+" abandoned", func() {
				w.try(ctx, "resolver abandons a part that was refused after an unknown outcome",
					func() error { return w.abandon(ctx, name) })
			})
		}
	}
}

// refusedAfterUnknown reports whether a later part went unanswered, and its retry was then refused. The refusal says
// nothing of the earlier attempt, so the gate leaves the part to a person.
func refusedAfterUnknown(operation check.Operation) bool {
	attempts := operation.Status.Attempts
	return operation.Status.Phase == check.Unknown && operation.Begun() &&
		attempts[len(attempts)-1].Result == check.Rejected
}

func (w *Workload) review(ctx context.Context, name check.Name, approval check.Approval) {
	subject := approval.Spec.Subject
	rng := w.Rand("review", subject.Request, subject.Revision)
	order := rng.Perm(len(Approvers))
	if strings.HasPrefix(subject.Request, unreadPrefix) {
		return
	}
	decide := func(event string, person int, verdict v1alpha1.Verdict) {
		w.Cluster.Sleep(ctx, Between(rng, 0, 200*time.Millisecond))
		decision := v1alpha1.Decision{Approver: Approvers[person], Verdict: verdict, Digest: subject.Digest}
		if rng.IntN(3) == 0 {
			w.try(ctx, event+", through Git", func() error { return w.deliver(ctx, name, decision) })
			return
		}
		w.try(ctx, event, func() error { return addDecision(ctx, w.People[decision.Approver], name, decision) })
	}
	switch reaction := w.Mix.Reactions.Draw(rng); reaction {
	case Approves, ChangesMind:
		for _, person := range order[:approval.Spec.Authority.Approvals] {
			decide("person approves", person, v1alpha1.VerdictApprove)
		}
		if reaction == ChangesMind {
			refusal := OneOf(rng, v1alpha1.VerdictReject, v1alpha1.VerdictDecline)
			decide("person takes an approval back in time", order[0], refusal)
		}
	case rejects:
		decide("person rejects", order[0], v1alpha1.VerdictReject)
	case declines:
		decide("person declines", order[0], v1alpha1.VerdictDecline)
	case usesNewKey:
		decision := v1alpha1.Decision{
			Approver: check.UnenrolledSigner, Verdict: v1alpha1.VerdictApprove, Digest: subject.Digest,
		}
		w.try(ctx, "person signs with a key that is not enrolled",
			func() error { return w.deliver(ctx, name, decision) })
	case ignores:
	}
}

// deliver signs a decision, and has the tenant's deliverer write it, as Flux would.
func (w *Workload) deliver(ctx context.Context, approval check.Name, decision v1alpha1.Decision) (err error) {
	if decision.Signature, err = sign(decision); err != nil {
		return err
	}
	return addDecision(ctx, w.Deliverers[approval.Namespace], approval, decision)
}

func addDecision(ctx context.Context, writer client.Client, approval check.Name, decision v1alpha1.Decision) error {
	encoded, _ := json.Marshal(decision) // It holds only strings.
	patch := rig.MergePatch(`{"spec":{"decisions":[%s]}}`, encoded)
	return writer.Patch(ctx, &v1alpha1.Approval{ObjectMeta: named(approval)}, patch)
}

func named(name check.Name) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}
}

// resolve looks into the provider's records once no attempt can be applied any more, and says what they show.
func (w *Workload) resolve(ctx context.Context, name check.Name, seen check.Operation) {
	rng := w.Rand("resolve", name, seen.Status.AttemptCount)
	if rng.IntN(50) == 0 {
		return // Some outcomes are left waiting.
	}
	w.sleepUntil(ctx, settledAt(seen))
	if seen.Status.Phase == check.Unknown && seen.Spec.Origin.Action == check.ActionKeyed {
		// The gate is left alone until the provider has forgotten the key.
		w.sleepUntil(ctx, seen.Status.Attempts[0].StartedAt.Add(KeyRetention+time.Second))
	}
	say := func() error {
		return w.writeFinding(ctx, name, seen, w.People[OneOf(rng, Approvers...)], rng.IntN(2) == 0)
	}
	for ctx.Err() == nil {
		if err := w.retry(ctx, say); !apierrors.IsConflict(err) {
			if malformed(err) || apierrors.IsForbidden(err) {
				w.Cluster.Fail(fmt.Errorf("resolving %s: %w", name, err))
			}
			return
		}
	}
}

func (w *Workload) sleepUntil(ctx context.Context, moment time.Time) {
	if now := w.Cluster.Now(); now.Before(moment) {
		w.Cluster.Sleep(ctx, moment.Sub(now))
	}
}

// settledAt is when no attempt with an unknown outcome can be applied any more.
func settledAt(operation check.Operation) (settled time.Time) {
	if attempts := operation.Status.Attempts; operation.Status.Phase == check.Unknown && len(attempts) > 0 {
		settled = attempts[len(attempts)-1].Deadline.Add(check.SettleAfter + 100*time.Millisecond)
	}
	return settled
}

// evidence differs each time, so that the checker can find each resolution again.
func (w *Workload) evidence() string {
	return fmt.Sprintf("The provider's records were searched (search %d).", w.resolutions.Add(1))
}

// writeFinding does nothing if the Operation has moved on, and gets a conflict if it moves on meanwhile.
func (w *Workload) writeFinding(
	ctx context.Context, name check.Name, seen check.Operation, person client.Client, retry bool,
) error {
	operation := &v1alpha1.Operation{}
	if err := person.Get(ctx, client.ObjectKey(name), operation); err != nil {
		return err
	}
	status, readAt := operation.Status, operation.ResourceVersion
	movedOn := string(status.Phase) != seen.Status.Phase || int(status.AttemptCount) != seen.Status.AttemptCount
	if movedOn || operation.Spec.Resolution != nil {
		return nil
	}
	finding := v1alpha1.Resolution{
		Outcome: v1alpha1.ResultApplied, Evidence: w.evidence(), Attempt: status.AttemptCount,
	}
	if !w.Cluster.Applied(operation.Spec.Key) {
		finding.Outcome, finding.Retry = v1alpha1.ResultNotApplied, retry
	}
	encoded, _ := json.Marshal(finding) // It holds only plain values.
	patch := rig.MergePatch(`{"metadata":{"resourceVersion":%q},"spec":{"resolution":%s}}`, readAt, encoded)
	err := person.Patch(ctx, operation, patch)
	if err == nil {
		w.Events.Add("person resolves", 1)
	}
	if apierrors.IsForbidden(err) {
		// Admission comes before the version check, so an Operation that has moved on is refused and gives no conflict.
		if err := person.Get(ctx, client.ObjectKey(name), operation); err != nil {
			return err
		}
		if operation.ResourceVersion != readAt {
			return apierrors.NewConflict(schema.GroupResource{}, name.Name, err)
		}
	}
	return err
}

// abandon gives up an Operation's later parts. It replaces any resolution that has been used.
func (w *Workload) abandon(ctx context.Context, name check.Name) error {
	return w.resolver().Patch(ctx, &v1alpha1.Operation{ObjectMeta: named(name)}, rig.MergePatch(
		`{"spec":{"resolution":{"abandon":true,"evidence":%q,"outcome":null,"retry":null,"attempt":null}}}`,
		w.evidence()))
}

func (w *Workload) resolver() client.Client { return w.People[Approvers[0]] }
