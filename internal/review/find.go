package review

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fresh"
)

// ErrNotFound marks a name that leads to nothing.
var ErrNotFound = errors.New("not found")

// findApproval prefers an Approval to a request of the same name. "approval/" or "actionrequest/" before the name picks one.
func findApproval(ctx context.Context, c client.Reader, namespace, name string) (*v1alpha1.Approval, error) {
	kind, name := splitKind(name)
	if kind != kindRequest {
		approval, err := fresh.Find[v1alpha1.Approval](ctx, c, namespace, name)
		if approval != nil || err != nil {
			return approval, err
		}
	}
	request, err := readable[v1alpha1.ActionRequest](ctx, c, namespace, name)
	switch {
	case err != nil:
		return nil, err
	case request == nil || kind == kindApproval:
		return nil, fmt.Errorf("an Approval or request named %q was %w in namespace %s", name, ErrNotFound, namespace)
	case request.Status.Approval == "":
		return nil, fmt.Errorf("an Approval of request %s was %w: the request is %s. %s", name, ErrNotFound, request.Status.Phase, request.Status.Message)
	}
	approval, err := fresh.Find[v1alpha1.Approval](ctx, c, namespace, request.Status.Approval)
	if approval == nil && err == nil {
		err = fmt.Errorf("the Approval %s of request %s was %w: the request is %s", request.Status.Approval, name, ErrNotFound, request.Status.Phase)
	}
	return approval, err
}

const (
	kindApproval = "approval"
	kindRequest  = "actionrequest"
)

// splitKind reads names as `kubectl get -o name` prints them.
func splitKind(reference string) (kind, name string) {
	prefix, name, _ := strings.Cut(reference, "/")
	switch strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(prefix), "."+v1alpha1.Group), "s") {
	case kindApproval:
		kind = kindApproval
	case kindRequest, "areq", "request", "operation", "op":
		kind = kindRequest
	}
	if kind == "" || name == "" {
		return "", reference
	}
	return kind, name
}

type objectPointer[T any] interface {
	*T
	client.Object
}

// readable reads an object, or nil where there is none or the caller may not read it.
func readable[T any, P objectPointer[T]](ctx context.Context, c client.Reader, namespace, name string) (P, error) {
	object, err := fresh.Find[T, P](ctx, c, namespace, name)
	if apierrors.IsForbidden(err) {
		return nil, nil
	}
	return object, err
}
