package gateway

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"golang.org/x/sync/singleflight"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/cache"
	toolscache "k8s.io/client-go/tools/cache"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/mcp"
)

// everyAction is the name under which RBAC is asked about all actions at once.
const everyAction = ""

// agent is what the gateway keeps for a ServiceAccount between its calls. The rights only decide what it is shown:
// the API server and admission check each call that is made for it.
type agent struct {
	requests    requester.Client
	definitions toolscache.Store

	rights    *cache.Expiring
	reviews   singleflight.Group
	toolNames sync.Map
}

// agent refuses an account that the gateway may not impersonate.
func (c *cluster) agent(ctx context.Context, who account) (*agent, error) {
	if !c.definitions.HasSynced() {
		return nil, errNotSynced
	}
	kept, found := c.agents.Get(who)
	if !found {
		kube, err := c.clientAs(who)
		if err != nil {
			return nil, err
		}
		kept = &agent{
			requests:    requester.Client{Kube: kube, Tenant: who.tenant, Agent: who.username()},
			definitions: c.definitions.GetStore(), rights: cache.NewExpiring(),
		}
		c.agents.Add(who, kept)
	}
	// Anyone may ask about their own rights, so only the impersonation can be forbidden.
	_, err := kept.(*agent).mayRequest(ctx, everyAction)
	if apierrors.IsForbidden(err) {
		return nil, refusef(http.StatusForbidden, "The ServiceAccount %s is not enrolled with the gateway. An "+
			"administrator can enrol it: kubectl actiongate enrol %[1]s -n %s --actions ACTION | kubectl apply -f -",
			who.name, who.tenant)
	}
	return kept.(*agent), err
}

type right struct {
	allowed bool
	err     error
}

func (a *agent) mayRequest(ctx context.Context, action string) (bool, error) {
	known, found := a.rights.Get(action)
	if !found {
		known, _, _ = a.reviews.Do(action, func() (any, error) { return a.review(ctx, action), nil })
	}
	return known.(right).allowed, known.(right).err
}

func (a *agent) review(ctx context.Context, action string) right {
	// Other callers may be waiting for this review.
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), checkTimeout)
	defer stop()
	review, err := caller.Review(ctx, a.requests.Kube, caller.OnAction(v1alpha1.VerbRequest, a.requests.Tenant, action))
	answer, keepFor := right{allowed: review.Allowed}, trustFor
	if err != nil {
		answer.err, keepFor = fmt.Errorf("asking which actions you may request: %w", err), refuseFor
	}
	a.rights.Set(action, answer, keepFor)
	return answer
}

func (a *agent) actions(ctx context.Context, picks mcp.Filter) (picked []v1alpha1.ActionDefinition, _ error) {
	for _, item := range a.definitions.List() {
		if definition := item.(*v1alpha1.ActionDefinition); picks(definition) {
			picked = append(picked, *definition)
		}
	}
	slices.SortFunc(picked, func(a, b v1alpha1.ActionDefinition) int { return cmp.Compare(a.Name, b.Name) })
	if all, err := a.mayRequest(ctx, everyAction); err != nil {
		return nil, err
	} else if all {
		return picked, nil
	}
	return caller.Allowed(ctx, picked, func(ctx context.Context, action v1alpha1.ActionDefinition) (bool, error) {
		return a.mayRequest(ctx, action.Name)
	})
}
