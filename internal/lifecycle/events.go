package lifecycle

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/safetext"
)

// maxNoteRunes keeps an Event's note within the API's 1 kB.
const maxNoteRunes = 250

// announce logs an ending, and makes an Event of a new phase that needs a person's attention.
func announce(ctx context.Context, recorder events.EventRecorder, operation *v1alpha1.Operation) {
	spec, state := operation.Spec, operation.Status.State
	switch {
	case state.Phase == v1alpha1.PhaseOutcomeUnknown:
		warn(ctx, recorder, operation, "OutcomeUnknown", state.Message)
	case state.Phase == v1alpha1.PhasePartial, state.Phase == v1alpha1.PhaseFailed,
		state.Reason == v1alpha1.ReasonUnsealed, state.Reason == v1alpha1.ReasonExpressionFailed:
		warn(ctx, recorder, operation, string(state.Reason), state.Message)
	}
	if !state.Phase.Final() {
		return
	}
	if spec.Authority != nil && spec.Authority.Notify && ledger.Applied(&operation.Status.Ledger) {
		// With no channel, this is how level Notify tells people.
		note := fmt.Sprintf("%s requested %s, and it was applied.", spec.Origin.Principal.Username, spec.Origin.Action)
		recorder.Eventf(operation, nil, corev1.EventTypeNormal, string(v1alpha1.EventActionTaken), "Dispatch",
			"%s", safetext.Clip(safetext.Inert(note), maxNoteRunes))
	}
	log.FromContext(ctx).Info("Request ended",
		"action", spec.Origin.Action, "phase", state.Phase, "reason", state.Reason, "key", spec.Key)
}

func warn(ctx context.Context, recorder events.EventRecorder, operation *v1alpha1.Operation, reason, message string) {
	log.FromContext(ctx).Info("An Operation needs attention", "reason", reason, "message", message)
	note := safetext.Clip(message, maxNoteRunes)
	recorder.Eventf(operation, nil, corev1.EventTypeWarning, reason, "Dispatch", "%s", note)
}
