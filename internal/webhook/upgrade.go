package webhook

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
)

// retryAfterSeconds makes client-go repeat the write, which it does ten times. That carries most callers over an upgrade.
const retryAfterSeconds = 2

// whenCurrent admits nothing while the CRDs are of another version: even a write with only known fields may be
// subject to a rule that this replica doesn't know.
func (w *Webhooks) whenCurrent(next admission.Handler) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		err := upgrade.Check(ctx, w.Cache)
		if err == nil {
			return next.Handle(ctx, request)
		}
		response := refusal(err)
		if details := response.Result.Details; details != nil {
			details.RetryAfterSeconds = retryAfterSeconds
		}
		return response
	}
}

// checkUnderstood keeps a mutating webhook from dropping what it doesn't know, since its patch comes from the Go type.
func checkUnderstood[T any](write *review[T], unknown []string) error {
	return cmp.Or(
		upgrade.CheckSealedBy(upgrade.SealedBy(cmp.Or(write.old, write.object))),
		upgrade.CheckFields(write.Kind.Kind, write.Name, unknown),
	)
}

// upgradePending names the reason but no outcome, so that clients don't take it for a refusal.
func upgradePending(state v1alpha1.State) admission.Response {
	response := admission.Errored(http.StatusServiceUnavailable,
		fmt.Errorf("%s: %s Nothing was stored. %s", state.Reason, state.Message, state.Remedy))
	response.Result.Details = &metav1.StatusDetails{
		Causes: []metav1.StatusCause{{Type: v1alpha1.CauseReason, Message: string(state.Reason)}},
	}
	return response
}
