// Package caller holds the calls to the API server that all clients need: who the caller is, what they may do, and
// lists and watches under their credentials.
package caller

import (
	"context"

	"golang.org/x/sync/errgroup"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const parallelReviews = 8

func WhoAmI(ctx context.Context, c client.Writer) (v1alpha1.Principal, error) {
	var self authenticationv1.SelfSubjectReview
	err := c.Create(ctx, &self)
	user := self.Status.UserInfo
	return v1alpha1.Principal{Username: user.Username, UID: user.UID, Groups: user.Groups}, err
}

// Right is a verb on one of ActionGate's resources. An empty namespace or name means all of them.
type Right struct{ Verb, Resource, Namespace, Name string }

// OnAction is the right to request, approve or resolve an action in a tenant.
func OnAction(verb, tenant, action string) Right {
	return Right{verb, "actiondefinitions", tenant, action}
}

// Review makes a SelfSubjectAccessReview.
func Review(ctx context.Context, c client.Writer, right Right) (authorizationv1.SubjectAccessReviewStatus, error) {
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Group: v1alpha1.Group, Verb: right.Verb, Resource: right.Resource, Namespace: right.Namespace, Name: right.Name,
	}
	err := c.Create(ctx, review)
	return review.Status, err
}

// Allowed returns, in order, the items that may accepts. It asks about several at once, and stops at the first error.
func Allowed[T any](ctx context.Context, items []T, may func(context.Context, T) (bool, error)) (kept []T, err error) {
	allowed := make([]bool, len(items))
	reviews, ctx := errgroup.WithContext(ctx)
	reviews.SetLimit(parallelReviews)
	for i, item := range items {
		reviews.Go(func() (err error) {
			allowed[i], err = may(ctx, item)
			return err
		})
	}
	err = reviews.Wait()
	for i, item := range items {
		if allowed[i] {
			kept = append(kept, item)
		}
	}
	return kept, err
}

// Each lists a page at a time, and visits each object. empty gives the kind of list, and options may set a page size.
// It returns the resource version from which a watch should begin.
func Each[T client.Object](
	ctx context.Context, c client.Reader, empty client.ObjectList, visit func(T) error, options ...client.ListOption,
) (resourceVersion string, err error) {
	pages := pager.New(func(ctx context.Context, next metav1.ListOptions) (runtime.Object, error) {
		page := empty.DeepCopyObject().(client.ObjectList)
		paging := &client.ListOptions{Limit: next.Limit, Continue: next.Continue}
		err := c.List(ctx, page, paging.ApplyOptions(options))
		if next.Continue == "" {
			resourceVersion = page.GetResourceVersion()
		}
		return page, err
	})
	pages.PageBufferSize = 0 // Operations can be large, so read only one page ahead.
	err = pages.EachListItem(ctx, metav1.ListOptions{}, func(object runtime.Object) error { return visit(object.(T)) })
	return resourceVersion, err
}

// Since starts a watch at a resource version.
func Since(resourceVersion string) client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: resourceVersion}}
}
