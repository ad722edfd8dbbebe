package workload

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/rig"
)

// grantLimits are every action's.
var grantLimits = v1alpha1.GrantLimits{MaxDuration: "2h", MaxUses: 10}

// RaceForGrant makes more requests at once than a grant has uses.
func RaceForGrant(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng)
	s.grant(ctx, s.newGrant(OneOf[int32](rng, 1, 2, 3)))
	w.openAll(ctx, s, s.another(""), s.another(""), s.another(""), s.another(""))
}

// AskBeyondGrants makes requests that a standing grant must not serve: for a quorum, past a budget, outside its
// condition, and in new words while an outcome is unknown. Another requester's grant would cover them all.
func AskBeyondGrants(ctx context.Context, w *Workload, rng *rand.Rand) {
	s, repair := w.breakScene(ctx, rng, "quote-", check.ActionMail, MailReplyIsLost)
	if s == nil {
		return
	}
	repair()
	s.awaitLong(ctx, answered)
	quorum, overBudget, uncovered := s.another(""), s.another(""), s.another("")
	quorum.cents, overBudget.cents, uncovered.cents = quorumCents, reviewedCents-1, reviewedCents
	overBudget.sum = check.OverBudget
	narrow, wide, others := s.newGrant(5), quorum.newGrant(5), uncovered.newGrant(5)
	narrow.Spec.When, others.Spec.Requester = fmt.Sprintf(check.GrantCondition, reviewedCents-1), "nobody"
	s.grant(ctx, narrow)
	s.grant(ctx, others)
	s.take(ctx, Rival)
	w.openAll(ctx, overBudget, uncovered)
	s.grant(ctx, wide)
	w.openAll(ctx, quorum)
}

// grantDuringReviews makes a grant while requests are under review, one being refused and one decided as usual.
func grantDuringReviews(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng)
	refused, delay := s.another(unreadPrefix), Between(rng, 0, 50*time.Millisecond)
	unread := s.another(unreadPrefix)
	w.openAll(ctx, refused, unread, s)
	w.Go(func() {
		w.Cluster.Sleep(ctx, delay)
		refused.reject(ctx)
	})
	s.grant(ctx, s.newGrant(OneOf[int32](rng, 2, 5)))
	// Others may have used the grant up, or a new version of the policy may have ended it.
	unread.await(ctx, answered)
	if request, operation := w.History.Latest(unread.request); !answered(request, operation) {
		s.grant(ctx, unread.newGrant(5))
	}
}

// refuseUnderGrant has a person reject a request that a grant covers, and that only a freeze has kept from being sent.
func refuseUnderGrant(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng).another(unreadPrefix)
	freeze := s.newFreeze(s.ownAction())
	w.openAll(ctx, s)
	s.create(ctx, "person freezes", freeze, time.Time{})
	s.grant(ctx, s.newGrant(1))
	s.reject(ctx)
	s.remove(ctx, "person lifts a freeze", freeze)
}

// OutliveGrant makes requests just before a grant expires, and after.
func OutliveGrant(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng)
	grant := s.newGrant(5)
	grant.Spec.ExpiresAt.Time = w.soon()
	s.grant(ctx, grant)
	w.sleepUntil(ctx, grant.Spec.ExpiresAt.Add(-Between(rng, 0, 200*time.Millisecond)))
	s.askAround(ctx, func() { w.sleepUntil(ctx, grant.Spec.ExpiresAt.Time) })
}

// revokeGrant makes requests just before a grant is revoked, and after.
func revokeGrant(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng)
	grant := s.newGrant(5)
	s.grant(ctx, grant)
	s.askAround(ctx, func() { s.remove(ctx, "person revokes a grant", grant) })
}

// OutdateGrant makes requests just before a grant's definition changes, and after. New versions of the policy outdate
// grants all the time.
func OutdateGrant(ctx context.Context, w *Workload, rng *rand.Rand) {
	s := w.newReviewed(rng)
	s.grant(ctx, s.newGrant(5))
	definition := &v1alpha1.ActionDefinition{ObjectMeta: metav1.ObjectMeta{Name: s.action}}
	patch := rig.MergePatch(`{"spec":{"description":"As of %s."}}`, s.request.Name)
	s.askAround(ctx, func() {
		w.try(ctx, "definition changes", func() error { return w.Admin.Patch(ctx, definition, patch) })
	})
}

// askAround makes one request that races with the end of a grant, and one that follows it.
func (s *Story) askAround(ctx context.Context, end func()) {
	s.open(ctx)
	s.workload.Cluster.Sleep(ctx, Between(s.rng, 0, 100*time.Millisecond))
	end()
	s.another("").open(ctx)
}

// newGrant covers the story's request, and outlasts the run.
func (s *Story) newGrant(uses int32) *v1alpha1.ActionGrant {
	return &v1alpha1.ActionGrant{ObjectMeta: named(s.request), Spec: v1alpha1.ActionGrantSpec{
		Action: s.action, Requester: s.requester(), MaxUses: uses,
		When:      OneOf(s.rng, "", fmt.Sprintf(check.GrantCondition, s.cents)),
		ExpiresAt: metav1.NewTime(s.workload.Cluster.Now().Add(time.Hour).Truncate(time.Second)),
	}}
}

func (s *Story) grant(ctx context.Context, grant *v1alpha1.ActionGrant) {
	s.create(ctx, "person makes a grant", grant, grant.Spec.ExpiresAt.Time)
}

// reject has a person reject the story's review, if it has one.
func (s *Story) reject(ctx context.Context) {
	w := s.workload
	request, _ := w.History.Latest(s.request)
	name := check.Name{Namespace: s.request.Namespace, Name: request.Object.Status.Approval}
	if name.Name == "" {
		return
	}
	w.try(ctx, "person rejects as a grant is made", func() error {
		approval, person := &v1alpha1.Approval{}, w.People[Approvers[0]]
		if err := person.Get(ctx, client.ObjectKey(name), approval); err != nil {
			return err
		}
		return addDecision(ctx, person, name, v1alpha1.Decision{
			Approver: Approvers[0], Verdict: v1alpha1.VerdictReject, Digest: approval.Spec.Subject.Digest,
		})
	})
}
