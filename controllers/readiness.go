package controllers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/policy/validate"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// conflictDelay is the wait after losing a race to write a status.
	conflictDelay = 100 * time.Millisecond
	// schemaRecheck is how often a ready object is checked again, since the operator can't watch other CRDs.
	schemaRecheck = 10 * time.Minute
)

// readiness is what the status of a definition, policy, Provider or Approver says. It is for people: of its reasons,
// only NeverMatches holds back a request.
type readiness struct {
	health  status.Health
	reason  v1alpha1.Reason
	message string
}

func ready(format string, args ...any) readiness {
	return readiness{status.Ready, v1alpha1.ReasonReady, fmt.Sprintf(format, args...)}
}

// notReadyYet is for a problem that another object can fix, so that a GitOps tool waits instead of failing.
func notReadyYet(reason v1alpha1.Reason, format string, args ...any) readiness {
	return readiness{status.Reconciling, reason, fmt.Sprintf(format, args...)}
}

func invalidSpec(err error) readiness {
	return readiness{status.Stalled, v1alpha1.ReasonInvalid, err.Error()}
}

// readinessOf adds to an object's problems the blank and unknown fields that an earlier version let it store.
func readinessOf[T validate.Declared](object *T, problems validate.Problems, messageIfReady string) readiness {
	problems.Mistakes = slices.Concat(validate.Stored(object), problems.Mistakes)
	if len(problems.All()) == 0 {
		return ready("%s", messageIfReady)
	}
	found := notReadyYet(v1alpha1.ReasonInvalid, "%v", problems.All().ToAggregate())
	if len(problems.Mistakes) > 0 {
		found.health = status.Stalled
	}
	if problems.NeverMatches() {
		found.reason = v1alpha1.ReasonNeverMatches
	}
	return found
}

func (r readiness) setOn(object client.Object) {
	status.Observe(observedOf(object), object.GetGeneration(), r.health, r.reason, r.message, time.Now())
}

func observedOf(object client.Object) *v1alpha1.Observed {
	switch object := object.(type) {
	case *v1alpha1.ActionDefinition:
		return &object.Status
	case *v1alpha1.ActionPolicy:
		return &object.Status
	case *v1alpha1.Provider:
		return &object.Status.Observed
	default:
		return nil
	}
}

// testsTenant reports whether a rule's condition may name a namespace or its labels.
func testsTenant(rule v1alpha1.Rule) bool { return strings.Contains(rule.When, "tenant") }

// recheckAfter is soon at first for an object that waits, since what it lacks usually comes with the same apply.
func recheckAfter(observed v1alpha1.Observed, waiting bool) time.Duration {
	if !waiting {
		return schemaRecheck
	}
	lasted := time.Since(meta.FindStatusCondition(observed.Conditions, v1alpha1.ConditionReady).LastTransitionTime.Time)
	return min(max(lasted/4, time.Second), 30*time.Second)
}

// reconcileStatus loads an object, lets update edit its status and say when to requeue, and stores any change.
// The read is live: a status write causes no further pass, which could correct one made from a stale read.
func reconcileStatus[T any, P reader.Object[T]](
	mgr ctrl.Manager, update func(context.Context, P) (time.Duration, error),
) reconcile.Func {
	live := upgrade.Reader{Reader: mgr.GetAPIReader()}
	return unlessUpgrading(mgr, reconcile.Func(func(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
		object := P(new(T))
		err := live.Get(ctx, request.NamespacedName, object)
		before := object.DeepCopyObject()
		var requeueAfter time.Duration
		switch unknownFields, hasUnknownFields := errors.AsType[*status.Stop](err); {
		case hasUnknownFields:
			notReadyYet(unknownFields.Reason, "%s", unknownFields.Message).setOn(object)
		case err != nil:
			return ctrl.Result{}, client.IgnoreNotFound(err)
		default:
			if requeueAfter, err = update(ctx, object); err != nil {
				return ctrl.Result{}, err
			}
		}
		if equality.Semantic.DeepEqual(before, object) {
			return ctrl.Result{RequeueAfter: requeueAfter}, nil
		}
		return afterStatusWrite(requeueAfter, mgr.GetClient().Status().Update(ctx, object))
	}))
}

// afterStatusWrite ends a pass. A conflict is ordinary, but needs a requeue, as specChanged may hide the other write.
func afterStatusWrite(requeueAfter time.Duration, err error) (ctrl.Result, error) {
	switch {
	case err == nil:
		return ctrl.Result{RequeueAfter: requeueAfter}, nil
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: conflictDelay}, nil
	}
	return ctrl.Result{}, client.IgnoreNotFound(err)
}
