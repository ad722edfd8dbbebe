package webhook

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/allowance"
)

// statusOf is 403 for a refusal and 429 or 503 for what will pass, and never the 409 or 422 on which Flux would delete
// and re-create a record. Only the result of invalid stays a 422.
func statusOf(err error) metav1.Status {
	if apiError, isAPIError := errors.AsType[*apierrors.StatusError](err); isAPIError && apierrors.IsInvalid(err) {
		return apiError.ErrStatus
	}
	if later, isLater := errors.AsType[*allowance.Later](err); isLater {
		return retryLater(later.State, int32(math.Ceil(later.After.Seconds())))
	}
	state := status.Of(err)
	switch {
	case state.Reason == v1alpha1.ReasonUpgradePending:
		// The causes name no outcome, so that clients don't take this for a refusal.
		causes := []metav1.StatusCause{{Type: v1alpha1.CauseReason, Message: string(state.Reason)}}
		return metav1.Status{
			Code:    http.StatusServiceUnavailable,
			Message: fmt.Sprintf("%s: %s Nothing was stored. %s", state.Reason, state.Message, state.Remedy),
			Details: &metav1.StatusDetails{Causes: causes},
		}
	case !state.Phase.Final():
		return metav1.Status{Code: http.StatusServiceUnavailable, Message: state.Message + " Try again."}
	}
	message := fmt.Sprintf("%s (%s): %s %s", state.Outcome, state.Reason, state.Message, state.Remedy)
	return metav1.Status{
		Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: strings.TrimSpace(message),
		Details: &metav1.StatusDetails{Causes: status.Causes(state)},
	}
}

func retryLater(state v1alpha1.State, seconds int32) metav1.Status {
	return metav1.Status{
		Code: http.StatusTooManyRequests, Reason: metav1.StatusReasonTooManyRequests,
		Message: fmt.Sprintf("%s: %s %s", state.Reason, state.Message, state.Remedy),
		Details: &metav1.StatusDetails{Causes: status.Causes(state), RetryAfterSeconds: seconds},
	}
}

func refuse(result metav1.Status) admission.Response {
	return admission.Response{AdmissionResponse: admissionv1.AdmissionResponse{Result: &result}}
}

// invalid reports mistakes in a cluster-scoped object as the API server reports its own.
func invalid[T any](write *Write[T], errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return apierrors.NewInvalid(schema.GroupKind{Group: v1alpha1.Group, Kind: write.Kind.Kind}, write.Name, errs)
}

func notMutated() error {
	return status.Deny(v1alpha1.ReasonUnsealed,
		"The write did not pass the gate's mutating webhook, or was changed after it.",
		"Ask the platform team to run `kubectl actiongate doctor`.")
}

func operatorOnly(what string) error {
	return status.Conflict(v1alpha1.ReasonImmutable, "Only the operator writes "+what+".", "Leave it as it is.")
}
