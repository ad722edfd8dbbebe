// Package policy turns a definition, policies and facts into a verdict and a rendered effect.
// Admission, the controllers, dry runs and policy tests all use this one evaluation.
package policy

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// World is all that an evaluation may know. What doesn't exist is nil with no error; an error makes the request wait.
// Evaluation never changes what it is given.
type World interface {
	Definition(ctx context.Context, name string) (*v1alpha1.ActionDefinition, error)
	Policies(ctx context.Context) ([]v1alpha1.ActionPolicy, error)
	Provider(ctx context.Context, name string) (*v1alpha1.Provider, error)
	TenantLabels(ctx context.Context, tenant string) (map[string]string, error)
	// Object reads from the tenant's namespace, or from the cluster if the kind has no namespace.
	Object(ctx context.Context, kind schema.GroupVersionKind, tenant, name string) (*unstructured.Unstructured, error)
	// Record reads an outside record. In a cached evaluation, a reply no older than maxAge will do.
	Record(
		ctx context.Context, provider *v1alpha1.Provider, request *v1alpha1.RenderedHTTP, maxAge time.Duration,
	) (*effect.Reply, error)
	MayRequest(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error)
	IsPerson(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error)
	// Spent is the budget's sum without this request, or 0 once this request's own debit is in it within the limit.
	Spent(ctx context.Context, charge Charge, now time.Time) (int64, error)
	// Refusals may list more than the search finds, but needs only the latest under each of its Nearby keys.
	Refusals(ctx context.Context, search RefusalSearch) ([]Refusal, error)
}
