// Package retention deletes the records of a request some time after it has ended.
package retention

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

// ApprovalIndex is a cache index of Approvals by RequestName.
const ApprovalIndex = "retention.request"

// Collector deletes a request's records once Period has passed since they ended.
type Collector struct {
	Period     time.Duration
	Client     client.Client
	Live       client.Reader
	Deliveries *notify.DeliveryLog
	Metrics    *metrics.Metrics
	Access     *access.Reviewer
	// Owns reports whether a tenant is this shard's.
	Owns func(ctx context.Context, tenant string) bool

	// overdue is a set of reconcile.Request.
	overdue sync.Map
}

// Overdue lists the requests that have work to do, but wait for a durable channel or belong to another shard.
func (c *Collector) Overdue() (requests []reconcile.Request) {
	for request := range c.overdue.Range {
		requests = append(requests, request.(reconcile.Request))
	}
	return requests
}

// Reconcile deletes one request's records if they are due, or requeues it for when they will be.
func (c *Collector) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	c.overdue.Delete(request)
	var approvals v1alpha1.ApprovalList
	err := c.Client.List(ctx, &approvals,
		client.InNamespace(request.Namespace), client.MatchingFields{ApprovalIndex: request.Name})
	if err != nil {
		return reconcile.Result{}, err
	}
	cached, err := readRecords(ctx, c.Client, request.NamespacedName, approvals.Items)
	if err != nil {
		return reconcile.Result{}, err
	}
	ended, closed := cached.endedAt()
	if !closed || cached.fromNewerVersion() {
		return reconcile.Result{}, nil
	}
	if mark := cached.releaseMark(time.Now()); mark != "" {
		return reconcile.Result{}, c.mark(ctx, request, cached.operation(), mark)
	}
	if left := time.Until(ended.Add(c.Period)); left > 0 {
		return reconcile.Result{RequeueAfter: left}, nil
	}

	// Set before the checks, so that a delivery just after them still requeues this request.
	c.overdue.Store(request, true)
	if !c.Owns(ctx, request.Namespace) {
		return reconcile.Result{}, nil
	}
	if owed, err := c.owedToChannel(ctx, request.Namespace, cached); owed || err != nil {
		return reconcile.Result{}, err
	}
	c.overdue.Delete(request)

	// The cache may lack a request that was made just now, which must still find its Operation.
	// Whatever differs is on its way to the cache, and brings another reconcile.
	current, err := readRecords(ctx, c.Live, request.NamespacedName, approvals.Items)
	if err != nil || !slices.Equal(current.versions(), cached.versions()) {
		return reconcile.Result{}, err
	}
	due, err := c.removable(ctx, current)
	if err != nil {
		return reconcile.Result{}, err
	}
	if len(due) == 0 {
		// The requester may lose its right, which can't be watched.
		return reconcile.Result{RequeueAfter: c.Period}, nil
	}
	return reconcile.Result{}, c.remove(ctx, due)
}

// removable leaves out the records that keep a GitOps tool from running a request again. A requester that holds
// `deliver` is such a tool, so all its records stay. For any other request with a GitOps mark, the Operation stays for
// one more period: a tool that creates the request again meanwhile gets the stored result, and restarts the period.
func (c *Collector) removable(ctx context.Context, all requestRecords) (requestRecords, error) {
	marked := all.markedRequest()
	switch {
	case marked == nil:
		return all, nil
	case all.operation() == nil:
		return nil, nil
	}
	requester := access.User(marked.Spec.Principal)
	delivers, err := c.Access.Can(ctx, requester, v1alpha1.VerbDeliver, marked.Namespace, marked.Spec.Action)
	if delivers || err != nil {
		return nil, err
	}
	return all[:len(all)-1], nil
}

func (c *Collector) mark(ctx context.Context, request reconcile.Request, operation client.Object, mark string) error {
	c.overdue.Store(request, true)
	if !c.Owns(ctx, request.Namespace) {
		return nil
	}
	marked := operation.DeepCopyObject().(*v1alpha1.Operation)
	metav1.SetMetaDataAnnotation(&marked.ObjectMeta, v1alpha1.AnnotationGitOpsReleased, mark)
	return c.patch(ctx, marked, client.MergeFromWithOptions(operation, client.MergeFromWithOptimisticLock{}))
}

// owedToChannel reports whether a durable channel still lacks one of a request's audit records.
func (c *Collector) owedToChannel(ctx context.Context, namespace string, records requestRecords) (bool, error) {
	var channels v1alpha1.NotificationChannelList
	if err := c.Client.List(ctx, &channels); err != nil {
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
		if err := c.Client.Get(ctx, client.ObjectKey{Name: namespace}, &tenant); err != nil {
			return false, err
		}
		if owed, err := c.Deliveries.Owes(ctx, &channel, &tenant, records); owed || err != nil {
			return owed, err
		}
	}
	return false, nil
}

// remove stops at the first object that has changed, so nothing later in the order goes before it.
func (c *Collector) remove(ctx context.Context, records requestRecords) error {
	for _, object := range records {
		kind, err := c.Client.GroupVersionKindFor(object)
		if err != nil {
			return err
		}
		if len(object.GetFinalizers()) > 0 || object.GetDeletionTimestamp() != nil {
			// Admission refuses finalizers, but an earlier version stored them. The patch brings another reconcile.
			const noFinalizers = `{"metadata": {"finalizers": null, "resourceVersion": %q}}`
			patch := fmt.Appendf(nil, noFinalizers, object.GetResourceVersion())
			return c.patch(ctx, object, client.RawPatch(types.MergePatchType, patch))
		}
		unchanged := client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())}
		switch err := c.Client.Delete(ctx, object, unchanged); {
		case apierrors.IsConflict(err):
			return nil
		case apierrors.IsNotFound(err):
		case err != nil:
			return err
		default:
			c.Metrics.Removed(kind.Kind)
			log.FromContext(ctx).V(1).Info("Removed an ended record", "kind", kind.Kind, "object", object.GetName())
		}
	}
	return nil
}

// patch ignores a conflict, since the change that caused it brings another reconcile.
func (c *Collector) patch(ctx context.Context, object client.Object, patch client.Patch) error {
	if err := c.Client.Patch(ctx, object, patch); !apierrors.IsConflict(err) {
		return client.IgnoreNotFound(err)
	}
	return nil
}
