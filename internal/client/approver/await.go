package approver

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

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
