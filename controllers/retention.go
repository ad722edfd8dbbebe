package controllers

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
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/metrics"
	"actiongate.dev/actiongate/internal/notify"
)

// dossierIndex finds Approvals by the name that they are kept under.
const dossierIndex = "retention.dossier"

// RetentionReconciler removes what an ended request left, once Retention has passed. It is keyed by the request's name.
type RetentionReconciler struct {
	// Retention of zero keeps everything.
	Retention time.Duration
	Records   *notify.Records
	Metrics   *metrics.Metrics
	Shard     Shard
	Access    *access.Reviewer

	client client.Client
	reader client.Reader
	// overdue holds each ctrl.Request that has work to do, but waits for a channel or is another shard's.
	overdue sync.Map
}

// SetupWithManager registers the reconciler.
func (r *RetentionReconciler) SetupWithManager(mgr ctrl.Manager) error {
	if r.Retention == 0 {
		return nil
	}
	r.client, r.reader = mgr.GetClient(), mgr.GetAPIReader()
	err := mgr.GetFieldIndexer().IndexField(context.Background(), &v1alpha1.Approval{}, dossierIndex, func(approval client.Object) []string {
		return []string{dossierName(approval)}
	})
	if err != nil {
		return err
	}
	itsDossier := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: object.GetNamespace(), Name: dossierName(object)}}}
	})
	// A channel's status changes after every turn in which it delivered something.
	allOverdue := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, changed client.Object) (overdue []ctrl.Request) {
		if channel, isChannel := changed.(*v1alpha1.NotificationChannel); isChannel && !channel.Spec.Durable {
			return nil
		}
		for request := range r.overdue.Range {
			overdue = append(overdue, request.(ctrl.Request))
		}
		return overdue
	})
	return ctrl.NewControllerManagedBy(mgr).Named("retention").
		Watches(&v1alpha1.ActionRequest{}, itsDossier).
		Watches(&v1alpha1.Approval{}, itsDossier).
		Watches(&v1alpha1.Operation{}, itsDossier).
		Watches(&v1alpha1.NotificationChannel{}, allOverdue).
		Watches(&corev1.Namespace{}, allOverdue, builder.WithPredicates(predicate.LabelChangedPredicate{})).
		Complete(whenCurrent(mgr, r))
}

// Reconcile sets a timer for one request's records, or removes them.
func (r *RetentionReconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	r.overdue.Delete(request)
	var approvals v1alpha1.ApprovalList
	if err := r.client.List(ctx, &approvals, client.InNamespace(request.Namespace), client.MatchingFields{dossierIndex: request.Name}); err != nil {
		return ctrl.Result{}, err
	}
	cached, err := readDossier(ctx, r.client, request.NamespacedName, approvals.Items)
	if err != nil {
		return ctrl.Result{}, err
	}
	ended, closed := cached.endedAt()
	if !closed || cached.fromNewerVersion() {
		return ctrl.Result{}, nil
	}
	if mark := cached.releaseMark(time.Now()); mark != "" {
		return ctrl.Result{}, r.mark(ctx, request, cached.operation(), mark)
	}
	if left := time.Until(ended.Add(r.Retention)); left > 0 {
		return ctrl.Result{RequeueAfter: left}, nil
	}

	// Marked before the checks, so that a delivery between them and the mark isn't missed.
	r.overdue.Store(request, true)
	if !r.Shard.Owns(ctx, request.Namespace) {
		return ctrl.Result{}, nil
	}
	if owed, err := r.owedToChannel(ctx, request.Namespace, cached); owed || err != nil {
		return ctrl.Result{}, err
	}
	r.overdue.Delete(request)

	// The cache may lack a request that was made just now, which must still find its Operation.
	// Whatever differs is on its way to the cache, and brings another reconcile.
	current, err := readDossier(ctx, r.reader, request.NamespacedName, approvals.Items)
	if err != nil || !slices.Equal(current.versions(), cached.versions()) {
		return ctrl.Result{}, err
	}
	due, err := r.removable(ctx, current)
	if err != nil {
		return ctrl.Result{}, err
	}
	if len(due) == 0 {
		// The requester may lose its right, which can't be watched.
		return ctrl.Result{RequeueAfter: r.Retention}, nil
	}
	return ctrl.Result{}, r.remove(ctx, due)
}

// removable leaves what keeps a GitOps tool from running a request again. A requester that holds `deliver` is such a tool,
// and its records stay. Any other's marked request goes, and its Operation stays for one more period: a tool that
// creates the request again meanwhile gets the stored result, and starts the time again.
func (r *RetentionReconciler) removable(ctx context.Context, all dossier) (dossier, error) {
	marked := all.markedRequest()
	switch {
	case marked == nil:
		return all, nil
	case all.operation() == nil:
		return nil, nil
	}
	delivers, err := r.Access.Can(ctx, access.User(marked.Spec.Principal), v1alpha1.VerbDeliver, marked.Namespace, marked.Spec.Action)
	if delivers || err != nil {
		return nil, err
	}
	return all[:len(all)-1], nil
}

func (r *RetentionReconciler) mark(ctx context.Context, request ctrl.Request, operation client.Object, mark string) error {
	r.overdue.Store(request, true)
	if !r.Shard.Owns(ctx, request.Namespace) {
		return nil
	}
	marked := operation.DeepCopyObject().(*v1alpha1.Operation)
	metav1.SetMetaDataAnnotation(&marked.ObjectMeta, v1alpha1.AnnotationGitOpsReleased, mark)
	err := r.client.Patch(ctx, marked, client.MergeFromWithOptions(operation, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		return nil // The change brings another reconcile.
	}
	return client.IgnoreNotFound(err)
}

// owedToChannel reports whether a durable channel still lacks one of a dossier's records.
func (r *RetentionReconciler) owedToChannel(ctx context.Context, namespace string, dossier dossier) (bool, error) {
	var channels v1alpha1.NotificationChannelList
	if err := r.client.List(ctx, &channels); err != nil {
		return false, err
	}
	for i := range channels.Items {
		channel := &channels.Items[i]
		if !channel.Spec.Durable {
			continue
		}
		// An invalid channel can't say which records it wants, so it keeps them all. Its status says what is wrong.
		if len(notify.ValidateChannel(channel)) > 0 {
			return true, nil
		}
		var tenant corev1.Namespace
		if err := r.client.Get(ctx, client.ObjectKey{Name: namespace}, &tenant); err != nil {
			return false, err
		}
		if owed, err := r.Records.Owes(ctx, channel, &tenant, dossier); owed || err != nil {
			return owed, err
		}
	}
	return false, nil
}

// remove stops at the first object that has changed, so nothing later in the order goes before it.
func (r *RetentionReconciler) remove(ctx context.Context, dossier dossier) error {
	for _, object := range dossier {
		kind, err := r.client.GroupVersionKindFor(object)
		if err != nil {
			return err
		}
		if len(object.GetFinalizers()) > 0 || object.GetDeletionTimestamp() != nil {
			return r.dropFinalizers(ctx, object)
		}
		switch err := r.client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())}); {
		case apierrors.IsConflict(err):
			return nil
		case apierrors.IsNotFound(err):
		case err != nil:
			return err
		default:
			r.Metrics.Removed(kind.Kind)
			ctrl.LoggerFrom(ctx).V(1).Info("Removed an ended record", "kind", kind.Kind, "object", object.GetName())
		}
	}
	return nil
}

// dropFinalizers frees a record that was stored with some; admission refuses new ones. The change brings another reconcile.
func (r *RetentionReconciler) dropFinalizers(ctx context.Context, object client.Object) error {
	patch := fmt.Appendf(nil, `{"metadata": {"finalizers": null, "resourceVersion": %q}}`, object.GetResourceVersion())
	if err := r.client.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch)); !apierrors.IsConflict(err) {
		return client.IgnoreNotFound(err)
	}
	return nil
}
