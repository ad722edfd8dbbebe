package lifecycle

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/status"
)

const maxReservedBytes = 1 << 20

// record is what an Operation freezes of an assessment.
func (p *pass) record(a *assessment) *v1alpha1.Operation {
	origin := policy.Origin(a.request)
	if !a.sealed {
		origin.Principal, origin.Provenance = v1alpha1.Principal{}, nil
	}
	operation := p.blankOperation(origin)
	spec := &operation.Spec
	spec.Subject, spec.View, spec.Likeness = a.verdict.Bind(a.revision()), a.verdict.View, a.verdict.Likeness
	spec.Authority, spec.Revisions, spec.Decisions = a.verdict.Authority, a.request.Status.Revisions, a.tally.Counted
	// What people decided on is what the record must show, whatever has changed since.
	if reviewed := cmp.Or(a.refused, a.current); reviewed != nil {
		spec.Subject, spec.View, spec.Likeness = reviewed.Spec.Subject, reviewed.Spec.View, reviewed.Spec.Likeness
		spec.Authority = new(policy.Stricter(*reviewed.Spec.Authority, ptr.Deref(a.verdict.Authority, *reviewed.Spec.Authority)))
	}
	if a.sealed {
		spec.Amendments = a.request.Spec.Amendments
	}
	return operation
}

func (p *pass) blankOperation(origin v1alpha1.Origin) *v1alpha1.Operation {
	return &v1alpha1.Operation{
		ObjectMeta: metav1.ObjectMeta{Namespace: p.key.Namespace, Name: p.key.Name},
		Spec:       v1alpha1.OperationSpec{Key: binding.OperationKey(origin.UID), Origin: origin},
	}
}

// newOperation makes an open Operation, sealed. It has no plan only if it stands for a record that was lost.
func (p *pass) newOperation(ctx context.Context, a *assessment, plan *effect.Plan, restored bool) (*v1alpha1.Operation, error) {
	ring, err := p.Keys.Ring(ctx)
	if err != nil {
		return nil, err
	}
	operation := p.record(a)
	dispatch := &v1alpha1.Dispatch{Provider: effect.Identity(a.verdict.Provider), SettleAfter: effect.DefaultSettleAfter}
	if key := a.verdict.Twin; key != nil && key.Hold != "" && !a.verdict.Harmless {
		dispatch.Twin = key
	}
	for _, hold := range a.verdict.Holds {
		dispatch.Holds = append(dispatch.Holds, hold.Name)
	}
	if plan != nil {
		vault, err := ring.Vault(ring.Current(), p.key.Namespace, p.key.Name, operation.Spec.Origin.Principal.Username)
		if err != nil {
			return nil, err
		}
		dispatch.SettleAfter, dispatch.Lookup = plan.SettleAfter, plan.ShownLookup
		if dispatch.Plan, err = plan.Encrypt(vault); err != nil {
			return nil, err
		}
	}
	operation.Spec.Dispatch = dispatch
	// What is reserved must leave room for its ledger, or a result could never be stored.
	if stored, err := json.Marshal(operation); err != nil || len(stored) > maxReservedBytes {
		return nil, cmp.Or[error](err, status.Deny(v1alpha1.ReasonLimitExceeded,
			fmt.Sprintf("The Operation would be %d bytes; the limit is 1 MiB.", len(stored)),
			"Send less in one request."))
	}
	operation.Spec.Seal, err = ring.Reseal(seal.Operation(operation), ring.Blank(time.Now(), restored))
	return operation, err
}
