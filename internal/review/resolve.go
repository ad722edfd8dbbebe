package review

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fresh"
)

// Resolve records the caller's finding on an unknown or partial outcome, and returns the Operation once the
// operator has acted on it, or as it stands after patience. outcome.FromAdmission reads a refusal from the error.
func Resolve(ctx context.Context, c client.Client, namespace, name string, finding v1alpha1.Resolution) (*v1alpha1.Operation, error) {
	if kind, bare := splitKind(name); kind == kindRequest {
		name = bare
	}
	operation, err := fresh.Find[v1alpha1.Operation](ctx, c, namespace, name)
	if err != nil {
		return nil, err
	}
	if operation == nil {
		return nil, fmt.Errorf("an Operation named %q was %w in namespace %s", name, ErrNotFound, namespace)
	}
	err = patchSpec(ctx, c, operation, struct {
		Resolution v1alpha1.Resolution `json:"resolution"`
	}{finding})
	if err != nil {
		return nil, err
	}
	await(ctx, c, operation, func() bool {
		return operation.Status.Phase.Final() || operation.Spec.Resolution == nil
	})
	return operation, nil
}
