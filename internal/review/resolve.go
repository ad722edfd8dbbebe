package review

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Resolve records the caller's finding on an unknown or partial outcome, and returns the Operation once the
// operator has acted on it, or as it stands after Patience. outcome.FromAdmission reads a refusal from the error.
func Resolve(ctx context.Context, c client.Client, namespace, name string, finding v1alpha1.Resolution) (*v1alpha1.Operation, error) {
	operation, err := required[v1alpha1.Operation](ctx, c, "an Operation", namespace, name)
	if err != nil {
		return nil, err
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

// Cancel withdraws a request and returns it once the operator has answered, or as it stands after Patience.
// Any phase but CANCELLED means that the request had ended, or that an attempt had left.
func Cancel(ctx context.Context, c client.Client, namespace, name string) (*v1alpha1.ActionRequest, error) {
	request, err := required[v1alpha1.ActionRequest](ctx, c, "a request", namespace, name)
	if err != nil || request.Status.Phase.Final() {
		return request, err
	}
	err = patchSpec(ctx, c, request, struct {
		Cancel bool `json:"cancel"`
	}{true})
	if err != nil {
		return nil, err
	}
	written := request.Generation
	await(ctx, c, request, func() bool {
		return request.Status.Phase.Final() || request.Status.ObservedGeneration >= written && settled(request)
	})
	return request, nil
}

// Follow returns a request once it has ended or its outcome is unknown, or as it stands when ctx or Patience ends.
func Follow(ctx context.Context, c client.Reader, request *v1alpha1.ActionRequest) *v1alpha1.ActionRequest {
	request = request.DeepCopy()
	await(ctx, c, request, func() bool { return settled(request) })
	return request
}

func settled(request *v1alpha1.ActionRequest) bool {
	return request.Status.Phase.Final() || request.Status.Phase == v1alpha1.PhaseOutcomeUnknown
}

func required[T any, P objectPointer[T]](ctx context.Context, c client.Reader, what, namespace, name string) (*T, error) {
	if kind, bare := splitKind(name); kind == kindRequest {
		name = bare
	}
	object, err := optional[T, P](ctx, c, namespace, name)
	if object == nil && err == nil {
		err = fmt.Errorf("%s named %q was %w in namespace %s", what, name, ErrNotFound, namespace)
	}
	return object, err
}
