package controllers

import (
	"context"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// reviewSpacing spreads out the first look at the open reviews. All at once they would fill every worker, and memory.
const reviewSpacing = 3 * time.Millisecond

// recordEvents asks for a pass over a record's request. At the start, work that was cut short goes first,
// and ended records get no pass: a hold, a debit or an open record of the same name asks for its own.
func recordEvents() handler.EventHandler {
	var delay time.Duration
	enqueue := func(record client.Object, queue requestQueue, after time.Duration) {
		if name := requestNameOf(record); name != "" {
			queue.AddAfter(ctrl.Request{NamespacedName: client.ObjectKey{Namespace: record.GetNamespace(), Name: name}}, after)
		}
	}
	return handler.Funcs{
		CreateFunc: func(_ context.Context, e event.CreateEvent, queue requestQueue) {
			switch ended, underReview := standing(e.Object); {
			case !e.IsInInitialList, !ended && !underReview:
				enqueue(e.Object, queue, 0)
			case underReview:
				delay += reviewSpacing
				enqueue(e.Object, queue, delay)
			}
		},
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, queue requestQueue) { enqueue(e.ObjectNew, queue, 0) },
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, queue requestQueue) { enqueue(e.Object, queue, 0) },
	}
}

// requestNameOf is empty for an Approval that was made by hand.
func requestNameOf(record client.Object) string {
	approval, isApproval := record.(*v1alpha1.Approval)
	switch {
	case !isApproval:
		return record.GetName()
	case approval.Spec.Subject == nil:
		return ""
	default:
		return approval.Spec.Subject.Request
	}
}

// standing says why a record is in no hurry. One with a change that the operator hasn't seen has no such reason.
func standing(record client.Object) (ended, underReview bool) {
	switch record := record.(type) {
	case *v1alpha1.ActionRequest:
		status := record.Status
		return status.Phase.Final(), status.Phase == v1alpha1.PhaseAwaitingApproval && status.ObservedGeneration == record.Generation
	case *v1alpha1.Approval:
		seen := record.Status.ObservedGeneration == record.Generation
		return seen && record.Status.Phase.Final(), seen && !record.Status.Phase.Final()
	case *v1alpha1.Operation:
		return record.Status.ObservedGeneration == record.Generation && record.Status.Phase.Final(), false
	default:
		return false, false
	}
}
