package workload

import (
	"context"
	"math/rand/v2"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
)

// FreezeAndLift freezes a tenant, an action or a requester while a request is made and reviewed.
func FreezeAndLift(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng)
	freeze := s.newFreeze(OneOf(rng,
		v1alpha1.FreezeMatch{}, s.ownAction(), v1alpha1.FreezeMatch{Requesters: []string{s.requester()}}))
	s.create(ctx, "person freezes", freeze, time.Time{})
	w.openAll(ctx, s)
	// Once approved, it waits only for the freeze.
	s.await(ctx, func(r check.Version[check.Request], _ check.Version[check.Operation]) bool {
		return r.Object.Status.Phase != check.Awaiting
	})
	w.Cluster.Sleep(ctx, Between(rng, 0, 300*time.Millisecond))
	s.remove(ctx, "person lifts a freeze", freeze)
}

// freezeAllUntil freezes every tenant, or one action or requester in all, and lets the freeze run out.
func freezeAllUntil(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newScene(rng, "quote-", OneOf(rng, check.ActionLookup, check.ActionMail))
	freeze := s.newFreeze(OneOf(rng,
		v1alpha1.FreezeMatch{}, s.ownAction(), v1alpha1.FreezeMatch{Requesters: []string{"nobody", s.requester()}}))
	freeze.Namespace, freeze.Spec.Until = check.OperatorNamespace, &metav1.Time{Time: w.soon().Add(time.Second)}
	s.create(ctx, "person freezes all tenants until a time", freeze, freeze.Spec.Until.Time)
	s.open(ctx)
}

// FreezeLaterPart freezes a request whose later part has just failed.
func FreezeLaterPart(ctx context.Context, w *Workload, rng *rand.Rand) {
	w.freezeRetry(ctx, rng, check.ActionRecord, OneOf(rng, QuotePatchFails, RecordReplyIsLost, RecordChangeGets429))
}

// freezeResend freezes a request whose call has just been left with an unknown outcome.
func freezeResend(ctx context.Context, w *Workload, rng *rand.Rand) {
	w.freezeRetry(ctx, rng, check.ActionKeyed, KeyedCallGets503)
}

// freezeRetry keeps a part failing until the freeze is stored, and lifts that once the next try has been due.
func (w *Workload) freezeRetry(ctx context.Context, rng *rand.Rand, action string, how Breakage) {
	s, repair := w.breakScene(ctx, rng, "quote-", action, how)
	if s == nil {
		return
	}
	freeze := s.newFreeze(s.ownAction())
	s.create(ctx, "person freezes", freeze, time.Time{})
	repair()
	s.awaitFor(ctx, agentTimeout, func(r check.Version[check.Request], o check.Version[check.Operation]) bool {
		return o.Object.MetFreeze() || check.Final(r.Object.Status.Phase)
	})
	s.remove(ctx, "person lifts a freeze", freeze)
}

func (s *Story) ownAction() v1alpha1.FreezeMatch {
	return v1alpha1.FreezeMatch{Actions: []string{s.action}}
}

func (s *Story) newFreeze(match v1alpha1.FreezeMatch) *v1alpha1.ActionFreeze {
	return &v1alpha1.ActionFreeze{ObjectMeta: named(s.request), Spec: v1alpha1.ActionFreezeSpec{Match: match}}
}
