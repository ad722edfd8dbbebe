package controllers

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/status"
)

// specChanged keeps a status write from causing another. Shards that see a cluster-scoped object
// differently would otherwise overwrite each other without end.
var specChanged = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	// An object that was replaced while the watch was down may have the same generation.
	replaced := e.ObjectOld.GetUID() != e.ObjectNew.GetUID()
	return replaced || e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration() || trustChanges(e.ObjectOld, e.ObjectNew)
}}

var specChanges = builder.WithPredicates(specChanged)

// conflictDelay is the wait after losing a race to write a status.
const conflictDelay = 100 * time.Millisecond

// afterStatusWrite ends a pass whose write failed. A conflict is ordinary, but needs a requeue: specChanges may hide the other write.
func afterStatusWrite(err error) (ctrl.Result, error) {
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: conflictDelay}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}

// readiness is what the status of a definition, policy, Provider or Approver says. It informs people:
// of its reasons, only NeverMatches holds back a request.
type readiness struct {
	health  status.Health
	reason  v1alpha1.Reason
	message string
}

func fitForUse(format string, args ...any) readiness {
	return readiness{status.Ready, v1alpha1.ReasonReady, fmt.Sprintf(format, args...)}
}

// unfitUntil is for what another object can mend, so that a GitOps tool waits for it instead of failing.
func unfitUntil(reason v1alpha1.Reason, format string, args ...any) readiness {
	return readiness{status.Reconciling, reason, fmt.Sprintf(format, args...)}
}

func unfitSpec(err error) readiness {
	return readiness{status.Stalled, v1alpha1.ReasonInvalid, err.Error()}
}

func (r readiness) record(current *v1alpha1.Observed, generation int64) {
	status.Observe(current, generation, r.health, r.reason, r.message)
}

// statusKeeper loads an object, lets a reconciler edit its status, and stores that if it differs.
type statusKeeper struct {
	cached client.Client
	// live is read because a status write causes no further pass, which could correct one made on a stale cache.
	live client.Reader
}

func newStatusKeeper(mgr ctrl.Manager) statusKeeper {
	return statusKeeper{cached: mgr.GetClient(), live: upgrade.Reader{Reader: mgr.GetAPIReader()}}
}

func (k statusKeeper) keep(ctx context.Context, request ctrl.Request, object client.Object, edit func() (ctrl.Result, error)) (ctrl.Result, error) {
	err := k.live.Get(ctx, request.NamespacedName, object)
	if unknownFields, has := errors.AsType[*status.Stop](err); has {
		edit = func() (ctrl.Result, error) {
			unfitUntil(unknownFields.Reason, "%s", unknownFields.Message).record(observedOf(object), object.GetGeneration())
			return ctrl.Result{}, nil
		}
	} else if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	before := object.DeepCopyObject()
	result, err := edit()
	if err != nil || equality.Semantic.DeepEqual(before, object) {
		return result, err
	}
	if err := k.cached.Status().Update(ctx, object); err != nil {
		return afterStatusWrite(err)
	}
	return result, nil
}

// enqueueEach answers an event with every cached item of a list for which concerns is true.
func enqueueEach[T client.Object](k statusKeeper, list client.ObjectList, concerns func(item T, changed client.Object) bool) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, changed client.Object) (requests []ctrl.Request) {
		items := list.DeepCopyObject().(client.ObjectList)
		err := k.cached.List(ctx, items, client.UnsafeDisableDeepCopy)
		if err == nil {
			err = meta.EachListItem(items, func(object runtime.Object) error {
				if item := object.(T); concerns(item, changed) {
					requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(item)})
				}
				return nil
			})
		}
		if err != nil {
			ctrl.LoggerFrom(ctx).Error(err, "Listing the objects that a change concerns")
		}
		return requests
	})
}
