package retention

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
)

var (
	errAwaitsOperation = errors.New("the request has yet to get its Operation")
	errEndingUnknown   = errors.New("the request's ending is not known")
)

// archiveDeleted sees to a record for each reviewed request that has no Operation: it was deleted while none could be
// created, or an earlier request of its name got it. Until the archive has them all, it says when to try again.
func (c *Collector) archiveDeleted(ctx context.Context, found *records) (retryAt time.Time, err error) {
	if !c.Archiver.Configured() {
		return retryAt, nil
	}
	for _, approval := range found.approvalsWithoutOperation() {
		retryAt, err = c.ensure(ctx, approval, func() (*audit.Record, error) { return c.missingDeleted(ctx, approval) })
		switch {
		case errors.Is(err, errAwaitsOperation):
			return time.Now().Add(shortly), nil
		case errors.Is(err, errEndingUnknown):
			c.Events.Eventf(approval, nil, corev1.EventTypeWarning, string(v1alpha1.ReasonUnresolved), "Archive",
				"Its request is gone with no record, may have been sent, and shares its name with another, "+
					"so it can't be archived. Save this Approval, then delete it to let that name's records leave.")
			return time.Now().Add(seldom), nil
		case !retryAt.IsZero() || err != nil:
			return retryAt, err
		}
	}
	return retryAt, nil
}

// missingDeleted returns a record only where the name is another request's. A free name gets an Operation, since that
// is what keeps a slow worker from sending, and a new request from taking the name meanwhile.
func (c *Collector) missingDeleted(ctx context.Context, approval *v1alpha1.Approval) (*audit.Record, error) {
	unrecorded, err := c.Archiver.Lacks(ctx, approval)
	if unrecorded == nil {
		return nil, err
	}
	operation, err := c.Rebuild(ctx, approval, unrecorded.WholeSince)
	switch {
	case err != nil:
		return nil, err
	case !unrecorded.NameUsed:
		c.CreateRebuilt(operation)
		return nil, errAwaitsOperation
	case operation.Spec.Closed == nil:
		return nil, errEndingUnknown
	}
	endedAt := metav1.NewMicroTime(audit.Latest(endOf(approval), operation.Spec.Origin.CreatedAt.Time))
	operation.Status.State, operation.Status.EndedAt = *operation.Spec.Closed, &endedAt
	return audit.FromOperation(operation)
}

// approvalsWithoutOperation has the latest revision of each request that the Operation doesn't stand for.
func (r *records) approvalsWithoutOperation() (last []*v1alpha1.Approval) {
	recorded := func(uid types.UID) bool { return r.operation != nil && r.operation.Spec.Origin.UID == uid }
	for _, record := range r.approvals {
		if approval := record.(*v1alpha1.Approval); !decide.IsOrphan(approval) && !recorded(approval.Spec.Origin.UID) {
			last = append(last, approval)
		}
	}
	slices.SortFunc(last, func(a, b *v1alpha1.Approval) int {
		return cmp.Or(cmp.Compare(a.Spec.Origin.UID, b.Spec.Origin.UID),
			cmp.Compare(b.Spec.Subject.Revision, a.Spec.Subject.Revision))
	})
	sameRequest := func(a, b *v1alpha1.Approval) bool { return a.Spec.Origin.UID == b.Spec.Origin.UID }
	return slices.CompactFunc(last, sameRequest)
}
