package retention

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/policy"
)

// neededUntil is the earliest that the gate, a person or the caller is done with a request that has ended.
func (c *Collector) neededUntil(ctx context.Context, found *records) (until time.Time, err error) {
	// The lifecycle would take these for the leftovers of a request that was never sent.
	holds, holdsErr := c.Holds.Of(ctx, found.key)
	debits, debitsErr := c.Budgets.OwedBy(ctx, found.key)
	unknowns, unknownsErr := c.Unknowns.Open(ctx, found.key)
	if err := errors.Join(holdsErr, debitsErr, unknownsErr); err != nil || len(holds)+len(debits)+len(unknowns) > 0 {
		return time.Now().Add(shortestStay), err
	}
	// Whoever sets --retention has chosen to give up the rest.
	if !c.Archiver.Configured() {
		return until, nil
	}
	// A call with no key finds its ending only on its request. Without that, the same call would be a new one.
	request := found.request
	if request != nil && metav1.HasAnnotation(request.ObjectMeta, v1alpha1.AnnotationAwaited) {
		until = endOf(request).Add(v1alpha1.AwaitedFor)
	}
	operation := found.operation
	if operation == nil {
		return until, nil
	}
	// The first release left no other trace of an effect for its twins to find.
	if twin := policy.TwinKeyOf(operation); twin != nil && operation.Spec.Dispatch.Twin == nil {
		until = audit.Latest(until, audit.OperationEnd(operation).Add(twin.RepeatWindow.Or(0)))
	}
	for _, attempt := range operation.Status.Attempts {
		if attempt.AnsweredAt == nil {
			// Its sender may still have an answer for the record.
			until = audit.Latest(until, attempt.Deadline.Add(latestAnswer))
		}
	}
	if len(operation.Spec.Revisions) == 0 {
		return until, nil
	}
	// A Reject is lifted on its Operation.
	rejects, err := c.Refusals.RejectsOf(ctx, operation)
	for _, reject := range rejects {
		until = audit.Latest(until, reject.Until)
	}
	return until, err
}

// owedToChannel reports whether a durable channel still lacks one of a request's audit records.
func (c *Collector) owedToChannel(ctx context.Context, found *records) (bool, error) {
	var channels v1alpha1.NotificationChannelList
	if err := c.Cache.List(ctx, &channels); err != nil {
		return false, err
	}
	for _, channel := range channels.Items {
		if !channel.Spec.Durable {
			continue
		}
		// An invalid channel can't say which records it wants, so it keeps them all. Its status says what is wrong.
		if len(notify.ValidateChannel(&channel)) > 0 {
			return true, nil
		}
		var tenant corev1.Namespace
		if err := c.Cache.Get(ctx, client.ObjectKey{Name: found.key.Namespace}, &tenant); err != nil {
			return false, err
		}
		if owed, err := c.Deliveries.Owes(ctx, &channel, &tenant, found.all()); owed || err != nil {
			return owed, err
		}
	}
	return false, nil
}
