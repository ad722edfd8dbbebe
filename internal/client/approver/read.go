package approver

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// ErrNotFound marks a name that leads to nothing.
var ErrNotFound = errors.New("not found")

// findApproval reads the Approval that reference names, or the current one of the request that it names.
func findApproval(ctx context.Context, c client.Reader, namespace, reference string) (*v1alpha1.Approval, error) {
	kind, name := splitKind(reference)
	var named *v1alpha1.Approval
	if kind != kindRequest {
		var err error
		if named, err = reader.Find[v1alpha1.Approval](ctx, c, namespace, name); err != nil {
			return nil, err
		}
	}
	if named == nil {
		return currentApproval(ctx, c, namespace, kind, name)
	}
	if kind == kindApproval {
		return named, nil
	}
	shared, err := requestExists(ctx, c, namespace, name)
	switch {
	case err != nil:
		return nil, err
	case !shared:
		return named, nil
	case named.Spec.Subject == nil:
		// An Approval that was made by hand belongs to no request.
		return currentApproval(ctx, c, namespace, kind, name)
	}
	return nil, ambiguous(named, kindApproval+"/"+name)
}

// requestExists looks at the Approvals if the caller may not read requests.
func requestExists(ctx context.Context, c client.Reader, namespace, name string) (bool, error) {
	request, err := reader.Find[v1alpha1.ActionRequest](ctx, c, namespace, name)
	if !apierrors.IsForbidden(err) {
		return request != nil, err
	}
	var reviews v1alpha1.ApprovalList
	err = c.List(ctx, &reviews, client.InNamespace(namespace), client.MatchingFields{"spec.subject.request": name})
	if apierrors.IsForbidden(err) {
		return false, nil
	}
	return len(reviews.Items) > 0, err
}

// ambiguous refuses to guess, since an agent can name its request after another request's Approval.
func ambiguous(approval *v1alpha1.Approval, other string) error {
	return fmt.Errorf("%s is both a request and an Approval of request %s; say which you mean: %s or %s",
		approval.Name, approval.Spec.Subject.Request, kindRequest+"/"+approval.Name, other)
}

func currentApproval(ctx context.Context, c client.Reader, namespace, kind, name string) (*v1alpha1.Approval, error) {
	request, err := readable[v1alpha1.ActionRequest](ctx, c, namespace, name)
	switch {
	case err != nil:
		return nil, err
	case request == nil || kind == kindApproval:
		return nil, notFound(ctx, c, namespace, name, kind)
	case request.Status.Approval == "":
		return nil, fmt.Errorf("an Approval of request %s was %w: the request is %s. %s",
			name, ErrNotFound, request.Status.Phase, request.Status.Message)
	}
	approval, err := reader.Find[v1alpha1.Approval](ctx, c, namespace, request.Status.Approval)
	if approval == nil && err == nil {
		err = fmt.Errorf("the Approval %s of request %s was %w: the request is %s",
			request.Status.Approval, name, ErrNotFound, request.Status.Phase)
	}
	return approval, err
}

// notFound says how a deleted request ended, so that nobody takes it for one that never ran.
func notFound(ctx context.Context, c client.Reader, namespace, name, kind string) error {
	operation, _ := reader.Find[v1alpha1.Operation](ctx, c, namespace, name) // Only for the message.
	if operation == nil || kind == kindApproval {
		return fmt.Errorf("an Approval or request named %q was %w in namespace %s", name, ErrNotFound, namespace)
	}
	return fmt.Errorf("request %s was %w in namespace %s, but its Operation remains and is %s; history shows it",
		name, ErrNotFound, namespace, ledger.WithFirstAttempt(operation).Status.Phase)
}

// RequestName returns the name of the request that reference stands for, for commands that take no Approval.
func RequestName(ctx context.Context, c client.Reader, namespace, reference string) (string, error) {
	kind, name := splitKind(reference)
	switch kind {
	case kindRequest:
		return name, nil
	case kindApproval:
		return "", fmt.Errorf("%s is an Approval; name its request", reference)
	}
	approval, err := readable[v1alpha1.Approval](ctx, c, namespace, name)
	if err != nil || approval == nil || approval.Spec.Subject == nil {
		return name, err
	}
	if shared, err := requestExists(ctx, c, namespace, name); err != nil || !shared {
		return name, err
	}
	return "", ambiguous(approval, kindRequest+"/"+approval.Spec.Subject.Request)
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

// readable reads an object, or nil where there is none or the caller may not read it.
func readable[T any, P reader.Object[T]](ctx context.Context, c client.Reader, namespace, name string) (P, error) {
	object, err := reader.Find[T, P](ctx, c, namespace, name)
	if apierrors.IsForbidden(err) {
		return nil, nil
	}
	return object, err
}

const (
	pollInterval = 100 * time.Millisecond
	// operatorTimeout is how long a write waits for the operator to act on it, unless its context ends sooner.
	operatorTimeout = 30 * time.Second
)

// await re-reads object until done holds, and is false at the timeout. It retries a failed read, since the write that
// it follows has already been made.
func await[T any, P reader.Object[T]](ctx context.Context, c client.Reader, object P, done func() bool) bool {
	reread := func(ctx context.Context) (bool, error) {
		now, _ := reader.Find[T, P](ctx, c, object.GetNamespace(), object.GetName())
		if now != nil && now.GetUID() == object.GetUID() {
			*object = *now
		}
		return done(), nil
	}
	return done() || wait.PollUntilContextTimeout(ctx, pollInterval, operatorTimeout, false, reread) == nil
}

// Follow returns a request once it has ended or its outcome is unknown, or as it stands at the timeout.
func Follow(ctx context.Context, c client.Reader, request *v1alpha1.ActionRequest) *v1alpha1.ActionRequest {
	request = request.DeepCopy()
	await(ctx, c, request, func() bool {
		return request.Status.Phase.Final() || request.Status.Phase == v1alpha1.PhaseOutcomeUnknown
	})
	return request
}
