package requester

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
)

// Catalog is the actions that a caller may request, by name.
type Catalog struct {
	Actions []v1alpha1.ActionDefinition

	resourceVersion string
}

// Catalog lists the definitions on which the caller holds `request` in the tenant.
func (c Client) Catalog(ctx context.Context) (Catalog, error) {
	var all v1alpha1.ActionDefinitionList
	if err := c.Kube.List(ctx, &all); apierrors.IsForbidden(err) {
		return Catalog{}, fmt.Errorf("listing actions needs a ClusterRoleBinding to the ClusterRole actiongate-catalog: %w", err)
	} else if err != nil {
		return Catalog{}, fmt.Errorf("listing actions: %w", err)
	}
	catalog := Catalog{Actions: all.Items, resourceVersion: all.ResourceVersion}
	everything, err := c.mayRequest(ctx, v1alpha1.ActionDefinition{})
	if err == nil && !everything {
		catalog.Actions, err = caller.Allowed(ctx, all.Items, c.mayRequest)
	}
	return catalog, err
}

// AwaitChange returns once a definition differs from when the catalog was read, or the watch or ctx ends.
func (c Client) AwaitChange(ctx context.Context, catalog Catalog) error {
	changes, err := c.Kube.Watch(ctx, &v1alpha1.ActionDefinitionList{}, caller.Since(catalog.resourceVersion))
	if err != nil {
		return fmt.Errorf("watching actions: %w", err)
	}
	defer changes.Stop()
	<-changes.ResultChan()
	return nil
}

// mayRequest asks about one action or, given an empty definition, about all of them.
func (c Client) mayRequest(ctx context.Context, action v1alpha1.ActionDefinition) (bool, error) {
	review, err := caller.Review(ctx, c.Kube, caller.OnAction(v1alpha1.VerbRequest, c.Tenant, action.Name))
	if err != nil {
		return false, fmt.Errorf("asking which actions you may request: %w", err)
	}
	return review.Allowed, nil
}
