package requester

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const parallelReviews = 8

// Catalog is the actions that a caller may request, by name.
type Catalog struct {
	Actions []v1alpha1.ActionDefinition

	resourceVersion string
}

// Catalog lists the definitions on which the caller holds `request` in the tenant.
func (g Gate) Catalog(ctx context.Context) (Catalog, error) {
	var all v1alpha1.ActionDefinitionList
	if err := g.Client.List(ctx, &all); apierrors.IsForbidden(err) {
		return Catalog{}, fmt.Errorf("listing actions needs a ClusterRoleBinding to the ClusterRole actiongate-catalog: %w", err)
	} else if err != nil {
		return Catalog{}, fmt.Errorf("listing actions: %w", err)
	}
	catalog := Catalog{Actions: all.Items, resourceVersion: all.ResourceVersion}
	if everything, err := g.mayRequest(ctx, ""); err != nil || everything {
		return catalog, err
	}

	allowed := make([]bool, len(all.Items))
	var reviews errgroup.Group
	reviews.SetLimit(parallelReviews)
	for i := range all.Items {
		reviews.Go(func() (err error) {
			allowed[i], err = g.mayRequest(ctx, all.Items[i].Name)
			return err
		})
	}
	err := reviews.Wait()
	catalog.Actions = nil
	for i, definition := range all.Items {
		if allowed[i] {
			catalog.Actions = append(catalog.Actions, definition)
		}
	}
	return catalog, err
}

// AwaitChange returns once a definition differs from when the catalog was read, or the watch or ctx ends.
func (g Gate) AwaitChange(ctx context.Context, catalog Catalog) error {
	since := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: catalog.resourceVersion}}
	changes, err := g.Client.Watch(ctx, &v1alpha1.ActionDefinitionList{}, since)
	if err != nil {
		return fmt.Errorf("watching actions: %w", err)
	}
	defer changes.Stop()
	<-changes.ResultChan()
	return nil
}

// mayRequest asks about one action, or with no name about all of them.
func (g Gate) mayRequest(ctx context.Context, action string) (bool, error) {
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: g.Tenant, Verb: v1alpha1.VerbRequest, Group: v1alpha1.Group, Resource: "actiondefinitions", Name: action,
		},
	}}
	if err := g.Client.Create(ctx, review); err != nil {
		return false, fmt.Errorf("asking which actions you may request: %w", err)
	}
	return review.Status.Allowed, nil
}
