// Package webhook is the gate's webhooks: they stamp and seal identity, and refuse what must not be stored.
// The operator's own writes never come here. Nothing here has a side effect, since admission is no proof of storage.
package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// Webhooks holds what the webhooks of all kinds share.
type Webhooks struct {
	*snapshot.Sources
	Keys  keyring.Source
	Kinds *inventory.Kinds
}

// pathPrefix is served only by replicas that check the CRDs' version. The first release would strip the fields that it
// doesn't know, and answers 404 here instead.
const pathPrefix = "/v1alpha1"

// SetupWithManager serves /mutate-<kind> and /validate-<kind> under pathPrefix.
func (w *Webhooks) SetupWithManager(mgr ctrl.Manager) error {
	for path, handler := range map[string]admission.Handler{
		"/mutate-actionrequest":         fairly(serve(withMetadata(w, w.mutateRequest), true)),
		"/validate-actionrequest":       serve(w.validateRequest, false),
		"/mutate-approval":              serve(withMetadata(w, w.mutateApproval), true),
		"/validate-approval":            serve(w.validateApproval, false),
		"/mutate-operation":             serve(withMetadata(w, w.mutateOperation), true),
		"/validate-operation":           serve(w.validateOperation, false),
		"/validate-actiondefinition":    serve(w.validateDefinition, false),
		"/validate-actionpolicy":        serve(w.validatePolicy, false),
		"/validate-provider":            serve(w.validateProvider, false),
		"/validate-approver":            serve(validateApprover, false),
		"/validate-notificationchannel": serve(validateChannel, false),
	} {
		mgr.GetWebhookServer().Register(pathPrefix+path, &admission.Webhook{Handler: w.whenCurrent(handler)})
	}
	return mgr.GetFieldIndexer().IndexField(context.Background(), &v1alpha1.ActionRequest{}, openRequestsIndex, openRequestOwner)
}

// review is one write. object is nil for a delete, and old for a create.
type review[T any] struct {
	admission.Request
	object, old *T
	warnings    []string
}

func (r *review[T]) deleting() bool { return r.Operation == admissionv1.Delete }

func (r *review[T]) dryRun() bool { return r.DryRun != nil && *r.DryRun }

func serve[T any](handle func(context.Context, *review[T]) error, mutating bool) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		write := &review[T]{Request: request}
		unknown, err := decode(request.Object.Raw, &write.object)
		wasUnknown, oldErr := decode(request.OldObject.Raw, &write.old)
		if err := errors.Join(err, oldErr); err != nil {
			return admission.Errored(http.StatusBadRequest, err)
		}
		if mutating {
			if err := checkUnderstood(write, append(unknown, wasUnknown...)); err != nil {
				return refusal(err)
			}
		}
		if err := handle(ctx, write); err != nil {
			return refusal(err)
		}
		if !mutating {
			return admission.Allowed("").WithWarnings(write.warnings...)
		}
		mutated, err := json.Marshal(write.object)
		if err != nil {
			return refusal(err)
		}
		return admission.PatchResponseFromRaw(request.Object.Raw, mutated).WithWarnings(write.warnings...)
	}
}

func decode[T any](raw []byte, into **T) (unknown []string, err error) {
	if len(raw) == 0 {
		return nil, nil
	}
	return upgrade.Decode(raw, into)
}

// refusal is 403 for a refusal and 503 for a passing fault. Neither is the 409 or 422 on which Flux would delete and re-create the object.
func refusal(err error) admission.Response {
	response := admission.Denied("")
	if invalid, isStatus := errors.AsType[*apierrors.StatusError](err); isStatus && apierrors.IsInvalid(err) {
		response.Result = &invalid.ErrStatus
		return response
	}
	state := status.Of(err)
	if state.Reason == v1alpha1.ReasonUpgradePending {
		return upgradePending(state)
	}
	if !state.Phase.Final() {
		return admission.Errored(http.StatusServiceUnavailable, errors.New(state.Message+" Try again."))
	}
	response.Result.Message = strings.TrimSpace(fmt.Sprintf("%s (%s): %s %s", state.Outcome, state.Reason, state.Message, state.Remedy))
	response.Result.Details = &metav1.StatusDetails{Causes: status.Causes(state)}
	return response
}

// stamp seals a write in the caller's name. content is asked for once the stamp is in place.
func (w *Webhooks) stamp(ctx context.Context, into **v1alpha1.Stamp, request admission.Request, delivered bool, content func() seal.Content) error {
	ring, err := w.Keys.Ring(ctx)
	if err != nil {
		return err
	}
	*into = &v1alpha1.Stamp{By: access.Principal(request.UserInfo), Delivered: delivered}
	made, err := ring.Seal(content(), time.Now())
	if err == nil {
		(*into).Seal = *made
	}
	return err
}

// checkSeal refuses what the gate didn't seal.
func (w *Webhooks) checkSeal(ctx context.Context, what string, content seal.Content, made *v1alpha1.Seal) (*seal.Keyring, error) {
	ring, err := w.Keys.Ring(ctx, made)
	if err != nil {
		return nil, err
	}
	if err := ring.Verify(content, made); err != nil {
		return nil, status.Deny(v1alpha1.ReasonUnsealed,
			fmt.Sprintf("The gate did not seal this %s: %v.", what, err),
			"Leave out what the gate writes. To restore a backup, first restore Secret "+seal.SecretName+", and change nothing in the records.")
	}
	return ring, nil
}

// markRestored admits a record that comes with its own valid seal, and marks it so that it never sends.
func (w *Webhooks) markRestored(ctx context.Context, what string, content seal.Content, made **v1alpha1.Seal) error {
	ring, err := w.checkSeal(ctx, what, content, *made)
	if err != nil {
		return err
	}
	marked := **made
	marked.Restored = true
	*made, err = ring.Reseal(content, marked)
	return err
}

// checkRestored is the validating stage's look at such a record.
func (w *Webhooks) checkRestored(ctx context.Context, what string, content seal.Content, made *v1alpha1.Seal) error {
	if _, err := w.checkSeal(ctx, what, content, made); err != nil {
		return err
	}
	if !made.Restored {
		return notMutated()
	}
	return nil
}

func notMutated() error {
	return status.Deny(v1alpha1.ReasonUnsealed,
		"The write did not pass the gate's mutating webhook, or was changed after it.",
		"Ask the platform team to run `kubectl actiongate doctor`.")
}

func operatorOnly(what string) error {
	return status.Conflict(v1alpha1.ReasonImmutable,
		fmt.Sprintf("Only the operator writes %s.", what),
		"Leave it as it is.")
}
