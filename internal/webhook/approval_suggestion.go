package webhook

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/status"
)

// maxSuggestedBytes bounds all the suggestions on one Approval, so that it always has room for another decision.
const maxSuggestedBytes = 256 << 10

// repeats reports whether a written decision is the stored one, whose suggestion may have been dropped.
func repeats(written, stored v1alpha1.Decision) bool {
	sameSuggestion := binding.SuggestionHash(written.Suggestion) == binding.SuggestionHash(stored.Suggestion)
	written.Suggestion, written.Stamp = stored.Suggestion, stored.Stamp
	return sameSuggestion && equality.Semantic.DeepEqual(written, stored)
}

// checkSuggestion says why a decision's suggestion can't be passed on to the requester.
func (w decisionWrite) checkSuggestion(ctx context.Context) error {
	subject, suggestion := w.old.Spec.Subject, w.decision.Suggestion
	if suggestion == nil {
		return nil
	}
	if w.decision.Verdict != v1alpha1.VerdictDecline {
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			"Only a Decline can carry a suggestion.", "Decline, or leave the suggestion out.")
	}
	size := len(suggestion.Raw)
	for _, other := range w.object.Spec.Decisions {
		if other.Suggestion != nil && other.Approver != w.decision.Approver {
			size += len(other.Suggestion.Raw)
		}
	}
	if size > maxSuggestedBytes {
		return deny.TooLarge("The suggestions on this Approval would be %d bytes; the limit is 256 KiB.", size)
	}
	request, err := reader.Find[v1alpha1.ActionRequest](ctx, w.Live, subject.Tenant, subject.Request)
	if err != nil {
		return err
	}
	if request == nil || request.UID != subject.RequestUID || request.Spec.Seal == nil {
		return status.Deny(v1alpha1.ReasonTooLate,
			"The request is gone, so nobody would get the suggestion.", "Leave the suggestion out.")
	}
	definition, err := w.definition(ctx, subject.Action)
	if err != nil {
		return err
	}
	ring, err := w.Keys.Ring(ctx, request.Spec.Seal)
	if err != nil {
		return err
	}
	vault, err := ring.Vault(request.Spec.Seal.KeyID, request.Namespace, request.Name, subject.Requester)
	if err != nil {
		return status.Deny(v1alpha1.ReasonKeyUnavailable,
			"The request's key is gone, so the suggestion can't be checked.", "Leave the suggestion out.")
	}
	return policy.CheckSuggestion(ctx, definition, suggestion, request.Spec.Arguments, vault)
}

// dropBadSuggestion lets a delivered refusal count without a suggestion that its signer never made, or that can't be
// passed on. An Approve keeps a trace of one, and so doesn't count: its author may have meant other arguments.
func (w decisionWrite) dropBadSuggestion(ctx context.Context) error {
	decision := w.decision
	if decision.Suggestion == nil {
		return nil
	}
	bare := *decision
	bare.Suggestion = nil
	if _, err := binding.Signer(binding.Statement(bare), bare.Signature); err == nil && bare.Verdict.Refuses() {
		*decision = bare
		return nil
	}
	err := w.checkSuggestion(ctx)
	if _, unfit := errors.AsType[*status.Stop](err); unfit {
		decision.Suggestion = binding.DropSuggestion(decision.Suggestion)
		return nil
	}
	return err
}
