// Package retention takes the records of ended requests out of the cluster: to the archive, or for good.
// It keeps no record in memory, only a queue of names, and reads each name's records when its turn comes.
package retention

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"actiongate.dev/actiongate/internal/archiver"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

const (
	// shortestStay outlasts a worker that sends without reading its request again, and gives a caller its ending.
	shortestStay = 5 * time.Second
	// latestAnswer is how long past its deadline an attempt may still be answered: the API server can take a minute over
	// the write that records it, and the answer's write comes after that.
	latestAnswer = 2 * time.Minute
	// shortly is for what passes by itself, and seldom for what needs a person and can't be watched.
	shortly = 2 * time.Second
	seldom  = 10 * time.Minute
)

// Periods say how long an ended request keeps what.
type Periods struct {
	// Retention is for an installation with no archive. Zero keeps everything.
	Retention time.Duration
	// ArchiveAfter is for one with an archive.
	ArchiveAfter time.Duration
	// Result is for the data that a read returned.
	Result time.Duration
}

// Collector archives and deletes the records of ended requests.
type Collector struct {
	Periods
	// Engine has the readers and the stores.
	*lifecycle.Engine
	Archiver   *archiver.Archive
	Deliveries *notify.DeliveryLog
	Metrics    *metrics.Metrics
	// Writer doesn't wait for the cache to show its writes, which are to records that the cache lacks.
	Writer client.Client
	// Owns reports whether a tenant is this shard's.
	Owns func(ctx context.Context, tenant string) bool

	queue
}

// period is how long an ended request stays, if it doesn't stay for good.
func (c *Collector) period() (_ time.Duration, deletes bool) {
	if c.Archiver.Configured() {
		return max(c.ArchiveAfter, shortestStay), true
	}
	return c.Retention, c.Retention > 0
}

// Reconcile does what is due for one name, and requeues it for what will be. A key with no name is a whole tenant's.
func (c *Collector) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	key := request.NamespacedName
	var next time.Time
	var err error
	switch {
	case !c.Owns(ctx, key.Namespace):
		c.approvals.forget(key)
	case key.Name == "":
		next, err = c.visitTenant(ctx, key.Namespace)
	default:
		next, err = c.visit(ctx, key)
	}
	// Another worker, or a person, has changed a record since it was read.
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		next, err = time.Now().Add(shortly), nil
	}
	if next.IsZero() || err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: max(time.Until(next), time.Millisecond)}, nil
}

// visit returns when to come back. Zero means on a change only.
func (c *Collector) visit(ctx context.Context, key types.NamespacedName) (time.Time, error) {
	_, deletes := c.period()
	if deletes && c.awaitingArchive.parkIf(key, func() bool { return c.Archiver.Trouble(ctx) != nil }) {
		return time.Time{}, nil
	}
	found, err := c.read(ctx, key)
	if err != nil || found.fromNewerVersion() {
		return time.Time{}, err
	}
	resultDue, err := c.dropResults(ctx, found)
	if err != nil || !deletes {
		return resultDue, err
	}
	if retryAt, err := c.archive(ctx, found); !retryAt.IsZero() || err != nil {
		return decide.Earliest(resultDue, retryAt), err
	}
	removalDue, err := c.removeIfDue(ctx, found)
	return decide.Earliest(resultDue, removalDue), err
}

func (c *Collector) removeIfDue(ctx context.Context, found *records) (next time.Time, err error) {
	period, _ := c.period()
	if _, closed := found.endedAt(); !closed {
		return next, nil
	}
	if err := c.noteGitOps(ctx, found); err != nil {
		return next, err
	}
	// Reading the Approvals is put off until the rest is due.
	if ended, _ := found.endedAt(); time.Since(ended) >= period {
		if err := c.readApprovals(ctx, found); err != nil {
			return next, err
		}
	}
	ended, closed := found.endedAt()
	if !closed || found.fromNewerVersion() || len(found.all()) == 0 {
		return next, nil
	}
	if retryAt, err := c.archiveDeleted(ctx, found); !retryAt.IsZero() || err != nil {
		return retryAt, err
	}
	if time.Since(ended) < period {
		return ended.Add(period), nil
	}
	if until, err := c.neededUntil(ctx, found); time.Now().Before(until) || err != nil {
		return until, err
	}
	owed := c.awaitingChannels.parkIf(found.key, func() (owed bool) {
		owed, err = c.owedToChannel(ctx, found)
		return owed
	})
	if owed || err != nil {
		return next, err
	}
	due, err := c.removable(ctx, found)
	if err != nil || len(due) == 0 {
		// The requester may lose its right, which can't be watched.
		return time.Now().Add(seldom), err
	}
	return next, c.remove(ctx, due)
}

// remove stops at the first object that has changed, so nothing later in the order goes before it.
func (c *Collector) remove(ctx context.Context, objects []client.Object) error {
	for _, object := range objects {
		kind, err := c.Writer.GroupVersionKindFor(object)
		if err != nil {
			return err
		}
		if len(object.GetFinalizers()) > 0 {
			// Admission refuses finalizers, but an earlier version stored them.
			const noFinalizers = `{"metadata": {"finalizers": null, "resourceVersion": %q}}`
			patch := fmt.Appendf(nil, noFinalizers, object.GetResourceVersion())
			if err := c.Writer.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch)); err != nil {
				return err
			}
		}
		unchanged := client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())}
		if err := c.Writer.Delete(ctx, object, unchanged); err != nil {
			return err
		}
		c.Metrics.Removed(kind.Kind)
		log.FromContext(ctx).V(1).Info("Removed an ended record", "kind", kind.Kind, "object", object.GetName())
	}
	return nil
}
