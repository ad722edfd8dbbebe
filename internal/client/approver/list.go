package approver

import (
	"cmp"
	"context"
	"slices"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const pageSize = 500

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
		Phase: status.Phase, Progress: Progress(approval), Message: status.Message,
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
	for next, more := "", true; more; more = next != "" {
		var page v1alpha1.ApprovalList
		if err := c.List(ctx, &page, client.InNamespace(namespace), Open(), client.Limit(pageSize), client.Continue(next)); err != nil {
			return nil, "", err
		}
		for i := range page.Items {
			if item, ok := ItemOf(&page.Items[i]); ok {
				items = append(items, item)
			}
		}
		next, resourceVersion = page.Continue, page.ResourceVersion
	}
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(a.ExpiresAt.Compare(b.ExpiresAt), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Approval, b.Approval))
	})
	return items, resourceVersion, nil
}

// WhoAmI asks the API server who the caller is.
func WhoAmI(ctx context.Context, c client.Writer) (v1alpha1.Principal, error) {
	var self authenticationv1.SelfSubjectReview
	err := c.Create(ctx, &self)
	user := self.Status.UserInfo
	return v1alpha1.Principal{Username: user.Username, UID: user.UID, Groups: user.Groups}, err
}
