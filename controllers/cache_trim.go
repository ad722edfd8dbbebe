package controllers

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// trim drops the bulk of a record that has ended. Whoever needs it whole, or checks its seal, reads the API server.
func trim(item any) (any, error) {
	if object, isObject := item.(client.Object); isObject {
		trimMetadata(object)
	}
	switch record := item.(type) {
	case *v1alpha1.ActionRequest:
		if record.Status.Phase.Final() {
			record.Spec = v1alpha1.ActionRequestSpec{Action: record.Spec.Action, Principal: v1alpha1.Principal{Username: record.Spec.Principal.Username}}
			status := record.Status
			record.Status = v1alpha1.ActionRequestStatus{
				Observed: lastChange(status.Observed), State: bare(status.State), Approval: status.Approval, Unrecorded: status.Unrecorded,
			}
		}
	case *v1alpha1.Approval:
		// Its status stays whole, since late decisions are added to it.
		if record.Status.Phase.Final() {
			record.Spec.View, record.Spec.Differences = nil, nil
			if origin := record.Spec.Origin; origin != nil {
				*origin = v1alpha1.Origin{UID: origin.UID, Action: origin.Action, CreatedAt: origin.CreatedAt}
			}
		}
	case *v1alpha1.Operation:
		if record.Status.Phase.Final() {
			trimOperation(record)
		}
	}
	return item, nil
}

// trimOperation keeps what clearing up, finding twins, metrics, notifications and retention go by.
func trimOperation(operation *v1alpha1.Operation) {
	was, ledger, twin := operation.Spec, operation.Status.Ledger, policy.TwinKeyOf(operation)
	operation.Spec = v1alpha1.OperationSpec{
		Key: was.Key, Origin: v1alpha1.Origin{UID: was.Origin.UID, Action: was.Origin.Action, CreatedAt: was.Origin.CreatedAt},
		Decisions: was.Decisions, Closed: was.Closed, Resolution: was.Resolution,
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
			State: bare(ledger.State), Attempts: ledger.Attempts, Findings: ledger.Findings,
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

func bare(state v1alpha1.State) v1alpha1.State {
	return v1alpha1.State{Phase: state.Phase, Outcome: state.Outcome, Reason: state.Reason}
}

// lastChange keeps of the conditions only when they last changed, which is when a request ended.
func lastChange(observed v1alpha1.Observed) v1alpha1.Observed {
	var last metav1.Condition
	for _, condition := range observed.Conditions {
		if last.LastTransitionTime.Before(&condition.LastTransitionTime) {
			last.LastTransitionTime = condition.LastTransitionTime
		}
	}
	return v1alpha1.Observed{ObservedGeneration: observed.ObservedGeneration, Conditions: []metav1.Condition{last}}
}
