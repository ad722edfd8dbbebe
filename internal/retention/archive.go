package retention

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cluster/ended"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/status"
)

// archive appends the complete records of a name that the archive lacks. If any is left, it says when to try again.
func (c *Collector) archive(ctx context.Context, found *records) (retryAt time.Time, err error) {
	if !c.Archiver.Configured() {
		return retryAt, nil
	}
	if operation := found.operation; operation != nil && ended.Finished(operation) {
		retryAt, err = c.ensure(ctx, operation, func() (*audit.Record, error) {
			return c.Archiver.MissingOperation(ctx, operation)
		})
	}
	if found.request == nil || err != nil {
		return retryAt, err
	}
	tenant, err := reader.Find[corev1.Namespace](ctx, c.Cache, "", found.key.Namespace)
	if err != nil {
		return retryAt, err
	}
	// An Operation that was admitted just before the namespace's deletion began may not have been stored yet.
	if tenant != nil && tenant.DeletionTimestamp != nil && time.Since(tenant.DeletionTimestamp.Time) < shortestStay {
		tenant = nil
	}
	later, err := c.ensure(ctx, found.request, func() (*audit.Record, error) {
		return c.Archiver.MissingRequest(ctx, found.request, found.operation, tenant)
	})
	return decide.Earliest(retryAt, later), err
}

// ensure returns no time only if a read of the archive has found nothing missing.
func (c *Collector) ensure(
	ctx context.Context, object client.Object, missing func() (*audit.Record, error),
) (retryAt time.Time, err error) {
	record, err := missing()
	if record != nil {
		if err = c.Archiver.Append(ctx, record); err == nil {
			record, err = missing()
		}
	}
	stop, waits := errors.AsType[*status.Stop](err)
	switch {
	case errors.Is(err, seal.ErrInvalid) || record == nil && status.IsKeyUnavailable(err):
		reason := v1alpha1.ReasonUnsealed
		if waits {
			reason = stop.Reason
		}
		log.FromContext(ctx).Error(err, "A record stays in the cluster, since its seal can't be verified")
		c.Events.Eventf(object, nil, corev1.EventTypeWarning, string(reason), "Archive",
			"It stays out of the archive, since its seal can't be verified: %s", status.Text(err.Error()))
		return time.Now().Add(seldom), nil
	case waits || record != nil && err == nil:
		return time.Now().Add(shortly), nil
	default:
		return time.Time{}, err
	}
}

// visitTenant queues the open requests of a namespace that is being deleted, which need their records before they go.
func (c *Collector) visitTenant(ctx context.Context, name string) (next time.Time, err error) {
	tenant, err := reader.Find[corev1.Namespace](ctx, c.Cache, "", name)
	if tenant == nil || tenant.DeletionTimestamp == nil || !c.Archiver.Configured() {
		return next, err
	}
	if settled := tenant.DeletionTimestamp.Add(shortestStay); time.Now().Before(settled) {
		return settled, nil
	}
	var open v1alpha1.ActionRequestList
	err = c.Cache.List(ctx, &open, client.InNamespace(name), client.UnsafeDisableDeepCopy)
	for i := range open.Items {
		c.enqueue(client.ObjectKeyFromObject(&open.Items[i]), 0, fresh)
	}
	if len(open.Items) > 0 {
		next = time.Now().Add(time.Minute)
	}
	return next, err
}
