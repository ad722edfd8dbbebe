package approver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
)

// Item is one Approval in a list. Its summary has not been verified: Load does that.
type Item struct {
	Namespace string                 `json:"namespace"`
	Approval  string                 `json:"approval"`
	Request   string                 `json:"request"`
	Revision  int32                  `json:"revision"`
	Action    string                 `json:"action"`
	Requester string                 `json:"requester"`
	Summary   string                 `json:"summary"`
	Phase     v1alpha1.ApprovalPhase `json:"phase"`
	// Reason tells a Decline from a Reject, which end in the same phase.
	Reason v1alpha1.Reason `json:"reason,omitempty"`
	// Progress is the approvals that count over the number needed, such as 1/2.
	Progress string `json:"progress"`
	// ApprovedBy are the people whose approval counts.
	ApprovedBy []string  `json:"approvedBy,omitempty"`
	Message    string    `json:"message,omitempty"`
	OpenedAt   time.Time `json:"openedAt"`
	ExpiresAt  time.Time `json:"expiresAt"`
}

// ItemOf describes an Approval. It reports false for an orphan, which nobody can decide.
func ItemOf(approval *v1alpha1.Approval) (Item, bool) {
	subject, shown, status := approval.Spec.Subject, approval.Spec.View, approval.Status
	if subject == nil || shown == nil {
		return Item{}, false
	}
	item := Item{
		Namespace: approval.Namespace, Approval: approval.Name, Request: subject.Request, Revision: subject.Revision,
		Action: subject.Action, Requester: subject.Requester, Summary: shown.Summary,
		Phase: status.Phase, Reason: status.Reason, Progress: Progress(approval), Message: status.Message,
		OpenedAt: approval.CreationTimestamp.UTC(), ExpiresAt: subject.ExpiresAt.UTC(),
	}
	for _, decision := range status.Decisions {
		if decision.Counted && decision.Verdict == v1alpha1.VerdictApprove {
			item.ApprovedBy = append(item.ApprovedBy, decision.Approver)
		}
	}
	return item, true
}

// Open selects the Approvals that people can still decide, in a list or a watch.
func Open() client.MatchingFields {
	return client.MatchingFields{"status.phase": string(v1alpha1.ApprovalPending)}
}

// Waiting lists the open Approvals, the soonest to expire first. An empty namespace means all of them.
// The resource version is where a watch should begin.
func Waiting(ctx context.Context, c client.Reader, namespace string) (items []Item, resourceVersion string, err error) {
	items = []Item{}
	resourceVersion, err = caller.Each(ctx, c, &v1alpha1.ApprovalList{}, func(approval *v1alpha1.Approval) error {
		if item, ok := ItemOf(approval); ok {
			items = append(items, item)
		}
		return nil
	}, client.InNamespace(namespace), Open())
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(a.ExpiresAt.Compare(b.ExpiresAt), cmp.Compare(a.Namespace, b.Namespace),
			cmp.Compare(a.Approval, b.Approval))
	})
	return items, resourceVersion, err
}

// Watch continues from the results of Waiting. It emits each Approval that opens, gains a decision or ends.
func Watch(ctx context.Context, c client.WithWatch, tenant, version string, open []Item, emit func(Item) error) error {
	// With a field selector, an Approval that ends would arrive as a deletion, without its final phase.
	changes, err := watchtools.NewRetryWatcherWithContext(ctx, version, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return c.Watch(ctx, &v1alpha1.ApprovalList{}, client.InNamespace(tenant),
				&client.ListOptions{Raw: &options})
		},
	})
	if err != nil {
		return err
	}
	defer changes.Stop()
	progress := map[client.ObjectKey]string{}
	for _, item := range open {
		progress[client.ObjectKey{Namespace: item.Namespace, Name: item.Approval}] = item.Progress
	}
	for change := range changes.ResultChan() {
		approval, isApproval := change.Object.(*v1alpha1.Approval)
		if !isApproval {
			return fmt.Errorf("the watch ended: %w", apierrors.FromObject(change.Object))
		}
		key := client.ObjectKeyFromObject(approval)
		item, decidable := ItemOf(approval)
		before, wasOpen := progress[key]
		if change.Type == watch.Deleted {
			item.Phase = "DELETED"
		}
		switch {
		case decidable && item.Phase.Final() && wasOpen:
			delete(progress, key)
		case decidable && !item.Phase.Final() && (!wasOpen || before != item.Progress):
			progress[key] = item.Progress
		default:
			continue
		}
		if err := emit(item); err != nil {
			return err
		}
	}
	return nil
}
