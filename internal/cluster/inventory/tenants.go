package inventory

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/policy/validate"
)

// Tenants lists the namespaces' names and labels.
func Tenants(ctx context.Context, cache client.Reader) (validate.Tenants, error) {
	var namespaces corev1.NamespaceList
	err := cache.List(ctx, &namespaces, client.UnsafeDisableDeepCopy)
	tenants := validate.Tenants{}
	for i := range namespaces.Items {
		tenants.Add(&namespaces.Items[i])
	}
	return tenants, err
}
