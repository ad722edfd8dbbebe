package granter

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
)

// Item is one grant in a list.
type Item struct {
	Namespace string    `json:"namespace"`
	Name      string    `json:"name"`
	UID       types.UID `json:"uid"`
	Action    string    `json:"action"`
	Requester string    `json:"requester"`
	When      string    `json:"when,omitempty"`
	Comment   string    `json:"comment,omitempty"`
	By        string    `json:"by"`
	MadeAt    time.Time `json:"madeAt"`
	ExpiresAt time.Time `json:"expiresAt"`
	MaxUses   int32     `json:"maxUses"`
	Used      int32     `json:"used"`
	Left      int32     `json:"left"`

	Phase v1alpha1.GrantPhase `json:"phase"`
	// Obstacle says why a grant that is stale, or is active, serves nothing.
	Obstacle string `json:"obstacle,omitempty"`
}

// ItemOf describes a grant. It doesn't wait for the operator to say that one is used up or has expired.
func ItemOf(grant *v1alpha1.ActionGrant) Item {
	spec, status := grant.Spec, grant.Status
	item := Item{
		Namespace: grant.Namespace, Name: grant.Name, UID: grant.UID, Action: spec.Action, Requester: spec.Requester,
		When: spec.When, Comment: spec.Comment, MadeAt: grant.CreationTimestamp.UTC(), ExpiresAt: spec.ExpiresAt.UTC(),
		MaxUses: spec.MaxUses, Used: status.Used, Left: grant.UsesLeft(),
		Phase: cmp.Or(status.Phase, v1alpha1.GrantActive),
	}
	if spec.Stamp != nil {
		item.By = spec.Stamp.By.Username
	}
	switch {
	case !item.Stands() && item.Phase != v1alpha1.GrantStale:
	case item.Stands() && item.Left == 0:
		item.Phase = v1alpha1.GrantUsed
	case item.Stands() && !time.Now().Before(item.ExpiresAt):
		item.Phase = v1alpha1.GrantExpired
	case status.Reason != v1alpha1.ReasonReady:
		item.Obstacle = status.Message
	}
	return item
}

// Stands reports whether the grant has not ended.
func (i Item) Stands() bool { return i.Phase == v1alpha1.GrantActive }

// List has the grants of some namespaces, the newest first. An empty namespace means all of them.
func List(ctx context.Context, c client.Reader, namespaces ...string) ([]Item, error) {
	items := []Item{}
	for _, namespace := range namespaces {
		_, err := caller.Each(ctx, c, &v1alpha1.ActionGrantList{}, func(grant *v1alpha1.ActionGrant) error {
			if grant.DeletionTimestamp == nil {
				items = append(items, ItemOf(grant))
			}
			return nil
		}, client.InNamespace(namespace))
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(b.MadeAt.Compare(a.MadeAt), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return items, nil
}

// Revoke deletes a grant, and returns it as it last was. A UID, if given, keeps it from deleting a later namesake.
func Revoke(ctx context.Context, c client.Client, namespace, name string, uid types.UID) (Item, error) {
	grant := &v1alpha1.ActionGrant{}
	if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, grant); err != nil {
		return Item{}, err
	}
	return ItemOf(grant), c.Delete(ctx, grant, client.Preconditions{UID: new(cmp.Or(uid, grant.UID))})
}
