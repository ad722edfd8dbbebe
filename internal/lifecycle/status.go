package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// identity is all that a status update needs of an object. Its resourceVersion makes the write version-checked.
func identity(object metav1.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: object.GetNamespace(), Name: object.GetName(), UID: object.GetUID(), ResourceVersion: object.GetResourceVersion()}
}

func (p *pass) updateRequest(ctx context.Context, edit func(*v1alpha1.ActionRequestStatus)) error {
	updated := &v1alpha1.ActionRequest{ObjectMeta: identity(p.request), Status: *p.request.Status.DeepCopy()}
	current := &updated.Status
	edit(current)
	status.Observe(&current.Observed, p.request.Generation, status.HealthOf(current.Phase), current.Reason, current.Message)
	if equality.Semantic.DeepEqual(p.request.Status, *current) {
		return nil
	}
	if err := p.Client.Status().Update(ctx, updated); err != nil {
		return err
	}
	p.request = updated
	return nil
}

// updateOperation stores a ledger against the version that was read. A final one is sealed, so that a backup can vouch for it.
func (p *pass) updateOperation(ctx context.Context, book *v1alpha1.Ledger) error {
	was := p.operation
	updated := &v1alpha1.Operation{ObjectMeta: identity(was), Status: v1alpha1.OperationStatus{Observed: *was.Status.Observed.DeepCopy(), Ledger: *book.DeepCopy()}}
	current := &updated.Status
	if current.Phase.Final() && current.Seal == nil {
		ring, err := p.Keys.Ring(ctx)
		if err == nil {
			current.Seal, err = ring.Seal(seal.Ledger(was, current.Ledger), time.Now())
		}
		// An ending is worth more than its seal, which only a restore needs.
		if err := ignoreMissingKey(err); err != nil {
			return err
		}
	}
	status.Observe(&current.Observed, was.Generation, status.HealthOf(current.Phase), current.Reason, current.Message)
	if equality.Semantic.DeepEqual(was.Status, *current) {
		return nil
	}
	if err := p.Client.Status().Update(ctx, updated); err != nil {
		return err
	}
	p.operation = updated
	if current.Phase != was.Status.Phase {
		p.announce(ctx)
	}
	return nil
}

// announce logs an ending, and makes an Event of what needs a person's attention.
func (p *pass) announce(ctx context.Context) {
	state := p.operation.Status.State
	switch {
	case state.Phase == v1alpha1.PhaseOutcomeUnknown:
		p.warn(ctx, "OutcomeUnknown", state.Message)
	case state.Phase == v1alpha1.PhasePartial, state.Phase == v1alpha1.PhaseFailed,
		state.Reason == v1alpha1.ReasonUnsealed, state.Reason == v1alpha1.ReasonExpressionFailed:
		p.warn(ctx, string(state.Reason), state.Message)
	}
	if spec := p.operation.Spec; spec.Authority != nil && spec.Authority.Notify && state.Phase.Final() && ledger.Applied(&p.operation.Status.Ledger) {
		// With no channel, this is how level Notify tells people.
		note := fmt.Sprintf("%s requested %s, and it was applied.", spec.Origin.Principal.Username, spec.Origin.Action)
		p.Events.Eventf(p.operation, nil, corev1.EventTypeNormal, string(v1alpha1.EventActionTaken), "Dispatch", "%s", safetext.Clip(safetext.Inert(note), maxNoteRunes))
	}
	if state.Phase.Final() {
		log.FromContext(ctx).Info("Request ended", "action", p.operation.Spec.Origin.Action, "phase", state.Phase, "reason", state.Reason, "key", p.operation.Spec.Key)
	}
}

// maxNoteRunes keeps an Event's note within the API's 1 kB.
const maxNoteRunes = 250

func (p *pass) warn(ctx context.Context, reason, message string) {
	log.FromContext(ctx).Info("An Operation needs attention", "reason", reason, "message", message)
	p.Events.Eventf(p.operation, nil, corev1.EventTypeWarning, reason, "Dispatch", "%s", safetext.Clip(message, maxNoteRunes))
}

// mirror copies the Operation's phase to the request: its own, or a later one of that name that asks for the same.
func (p *pass) mirror(ctx context.Context) error {
	operation := p.operation
	if operation.Status.Phase == v1alpha1.PhaseOutcomeUnknown {
		if err := p.noteUnknown(ctx); err != nil {
			return err
		}
	}
	if !p.requestOpen() || operation.Status.Phase == v1alpha1.PhasePending {
		return nil
	}
	if p.request.UID != operation.Spec.Origin.UID {
		if stop, err := p.foreign(ctx); err != nil || stop != nil {
			if err != nil {
				return err
			}
			return p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) { status.State = stop.State })
		}
	}
	return p.updateRequest(ctx, func(status *v1alpha1.ActionRequestStatus) {
		status.State, status.Evidence, status.Authority = operation.Status.State, operation.Status.Evidence, operation.Spec.Authority
		if revisions := operation.Spec.Revisions; status.Approval == "" && len(revisions) > 0 {
			status.Approval = revisions[len(revisions)-1].Approval
		}
		if twin := operation.Spec.DuplicateOf; twin != nil {
			status.DuplicateOf, status.Receipt = twin.Request, twin.Receipt
		}
		status.WaitingFor = nil
	})
}

// foreign says why a re-created request may not have the stored result.
func (p *pass) foreign(ctx context.Context) (*status.Stop, error) {
	vault, err := p.vaultOf(ctx, p.request)
	if err != nil {
		if stop, isStop := errors.AsType[*status.Stop](err); isStop && stop.Phase.Final() {
			return stop, nil
		}
		return nil, err
	}
	// The cache may still show an Operation that has been removed, and the name is then free.
	if operation, err := p.liveOperation(ctx); err != nil || operation == nil || operation.UID != p.operation.UID {
		return nil, cmp.Or(err, errMoved)
	}
	fingerprint, err := p.fingerprintAsThen(ctx, vault)
	if err != nil || fingerprint == p.operation.Spec.Origin.Fingerprint {
		return nil, err
	}
	return status.Conflict(v1alpha1.ReasonKeyReused,
		fmt.Sprintf("The name %s was used before, by another requester or for another action, targets or arguments.", p.key.Name),
		"Use a new name for a different request."), nil
}

// fingerprintAsThen is the request's fingerprint under the key that the Operation's own request had, if that is still there.
func (p *pass) fingerprintAsThen(ctx context.Context, own *seal.Vault) (v1alpha1.Hash, error) {
	keyID := p.operation.Spec.Origin.KeyID
	ring, err := p.Keys.Ring(ctx)
	if err != nil || !ring.Has(keyID) {
		return policy.Origin(p.request).Fingerprint, err
	}
	then, err := ring.Vault(keyID, p.key.Namespace, p.key.Name, p.request.Spec.Principal.Username)
	if err != nil {
		return "", err
	}
	return policy.FingerprintUnder(p.request, own, then)
}
