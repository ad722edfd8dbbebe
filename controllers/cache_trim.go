package controllers

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/retention"
)

// trim drops most of a record that has ended. Code that needs it whole, or checks its seal, makes a live read.
func trim(item any) (any, error) {
	if object, isObject := item.(client.Object); isObject {
		trimMetadata(object)
	}
	switch record := item.(type) {
	case *v1alpha1.ActionRequest:
		if record.Status.Phase.Final() && !record.Status.Unrecorded {
			requester, status := v1alpha1.Principal{Username: record.Spec.Principal.Username}, record.Status
			record.Spec = v1alpha1.ActionRequestSpec{Action: record.Spec.Action, Principal: requester}
			record.Status = v1alpha1.ActionRequestStatus{
				Observed: lastChange(status.Observed), State: trimState(status.State), Approval: status.Approval,
			}
		}
	case *v1alpha1.Approval:
		// Its status stays whole, since late decisions are added to it.
		if record.Status.Phase.Final() {
			record.Spec.View, record.Spec.Differences, record.Spec.Background = nil, nil, nil
			if origin := record.Spec.Origin; origin != nil {
				*origin = trimOrigin(*origin)
			}
		}
	case *v1alpha1.Operation:
		if record.Status.Phase.Final() {
			trimOperation(record)
		}
	}
	return item, nil
}

// trimOperation keeps the fields that cleanup, twin detection, metrics, notifications and retention read.
func trimOperation(operation *v1alpha1.Operation) {
	was, ledger, twin := operation.Spec, operation.Status.Ledger, policy.TwinKeyOf(operation)
	operation.Spec = v1alpha1.OperationSpec{
		Key: was.Key, Origin: trimOrigin(was.Origin),
		Decisions: was.Decisions, Closed: was.Closed, Resolution: was.Resolution, Lift: was.Lift,
	}
	if was.Seal != nil {
		operation.Spec.Seal = &v1alpha1.Seal{KeyID: was.Seal.KeyID, Time: was.Seal.Time, Restored: was.Seal.Restored}
	}
	if was.Authority != nil && was.Authority.Notify {
		operation.Spec.Authority = &v1alpha1.Authority{Level: was.Authority.Level, Notify: true}
	}
	if twin != nil {
		operation.Spec.Dispatch = &v1alpha1.Dispatch{Twin: twin}
	}
	operation.Status = v1alpha1.OperationStatus{
		Observed: v1alpha1.Observed{ObservedGeneration: operation.Status.ObservedGeneration},
		Ledger: v1alpha1.Ledger{
			State: trimState(ledger.State), Attempts: ledger.Attempts, Findings: ledger.Findings,
			AttemptCount: ledger.AttemptCount, EndedAt: ledger.EndedAt,
		},
	}
	if len(ledger.Parts) > 0 {
		operation.Status.Parts = []v1alpha1.Part{{Result: ledger.Parts[0].Result}}
	}
	for i := range ledger.Attempts {
		attempt := &ledger.Attempts[i]
		attempt.Provider, attempt.Token, attempt.Message = nil, "", ""
	}
	for i := range ledger.Findings {
		ledger.Findings[i].Message = ""
	}
}

func trimOrigin(origin v1alpha1.Origin) v1alpha1.Origin {
	return v1alpha1.Origin{UID: origin.UID, Action: origin.Action, CreatedAt: origin.CreatedAt}
}

func trimState(state v1alpha1.State) v1alpha1.State {
	return v1alpha1.State{Phase: state.Phase, Outcome: state.Outcome, Reason: state.Reason}
}

// lastChange reduces the conditions to the time of their last transition, which is when the request ended.
func lastChange(observed v1alpha1.Observed) v1alpha1.Observed {
	var last metav1.Condition
	for _, condition := range observed.Conditions {
		if last.LastTransitionTime.Before(&condition.LastTransitionTime) {
			last.LastTransitionTime = condition.LastTransitionTime
		}
	}
	return v1alpha1.Observed{ObservedGeneration: observed.ObservedGeneration, Conditions: []metav1.Condition{last}}
}

// trimMetadata keeps only the metadata that the operator reads. So patch a cached copy: an Update would erase the rest.
// The operator's own Leases and ConfigMaps keep theirs.
func trimMetadata(object client.Object) {
	object.SetManagedFields(nil)
	switch object.(type) {
	case *v1alpha1.ActionRequest:
		var labels map[string]string
		if retention.HasGitOpsMark(object) {
			// Retention asks only whether there is a mark, and an annotation's value may be long.
			labels = map[string]string{retention.GitOpsMarks[0]: "true"}
		}
		keepMetadata(object, labels, "")
	case *v1alpha1.Operation:
		keepMetadata(object, nil, v1alpha1.AnnotationGitOpsReleased)
	case *v1alpha1.ActionDefinition, *v1alpha1.ActionPolicy, *v1alpha1.Provider:
		keepMetadata(object, nil, v1alpha1.AnnotationDeferCheck)
	case *v1alpha1.Approval, *v1alpha1.Approver, *v1alpha1.NotificationChannel,
		*v1alpha1.ActionFreeze, *v1alpha1.ActionGrant:
		keepMetadata(object, nil, "")
	case *corev1.Namespace, *corev1.Secret:
		keepMetadata(object, object.GetLabels(), "")
	case *metav1.PartialObjectMetadata:
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
}

// keepMetadata makes new maps, since deleting entries doesn't shrink a map.
func keepMetadata(object client.Object, labels map[string]string, annotation string) {
	var annotations map[string]string
	if value, found := object.GetAnnotations()[annotation]; found {
		annotations = map[string]string{annotation: value}
	}
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
	object.SetFinalizers(nil)
	object.SetOwnerReferences(nil)
}
