package approver

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
)

// Overtaken is how the request ended, where this revision is stale and there is nothing left to review again.
func (r *Review) Overtaken() *v1alpha1.State {
	if r.Approval.Status.Phase != v1alpha1.ApprovalStale || r.Request == nil {
		return nil
	}
	if state := r.Request.Status.State; state.Phase.Final() && state.Phase != v1alpha1.PhaseStale {
		return &state
	}
	return nil
}

// Clarify turns "it is stale" into how the request ended, if it has.
func (r *Review) Clarify(ctx context.Context, c client.Reader, report Report) Report {
	if report.Standing != Stale || report.Phase != v1alpha1.ApprovalStale {
		return report
	}
	now := Review{Approval: r.Approval.DeepCopy()}
	now.Approval.Status.Phase = report.Phase
	// If this read fails, "stale" is still true.
	_ = now.loadRequest(ctx, c)
	if ending := now.Overtaken(); ending != nil {
		report.Standing, report.Reason, report.Remedy = TooLate, ending.Reason, ""
		report.Message = fmt.Sprintf("The request is %s. %s", strings.ToLower(string(ending.Phase)), ending.Message)
	}
	return report
}

// HeldBack says what, besides approval, keeps the request of an open review from being sent.
func (r *Review) HeldBack() string {
	if r.Request == nil || r.Approval.Status.Phase.Final() {
		return ""
	}
	state := r.Request.Status.State
	if state.Reason == v1alpha1.ReasonFrozen {
		// What comes before the freeze is about the review, and would set a batch's rows apart.
		return state.Message[max(0, strings.Index(state.Message, "Frozen")):]
	}
	if state.Reason == v1alpha1.ReasonPreconditionWaiting {
		return state.Message
	}
	_, wait, _ := strings.Cut(state.Message, policy.AlsoWaits)
	return wait
}

// CannotRetry says why an effect that was not applied could not be sent again. It is empty if it could.
func (h *History) CannotRetry() string {
	switch subject := h.Operation.Spec.Subject; {
	case h.ownRequest() != nil && h.Request.Spec.Cancel:
		return "The request was cancelled"
	case h.ownRequest() == nil && !h.requestUnread:
		return "The request was deleted"
	case subject != nil && !time.Now().Before(subject.ExpiresAt.Time):
		return "The request has expired"
	}
	return ""
}

// Note is something that bore on a request, besides its rules and its reviews.
type Note struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

func (h *History) notes() (notes []Note) {
	add := func(label, format string, args ...any) {
		notes = append(notes, Note{label, strings.TrimSpace(fmt.Sprintf(format, args...))})
	}
	var record v1alpha1.ActionRequestStatus
	if request := h.ownRequest(); request != nil {
		record = request.Status
	}
	if h.Operation != nil {
		spec := h.Operation.Spec
		record.Grant, record.Shadow = spec.Grant, spec.Shadow
		record.Freezes = policy.WithFreezes(spec.Freezes, h.Operation.Status.Freezes...)
		for _, decision := range spec.Decisions {
			record.Suggestion = cmp.Or(record.Suggestion, binding.PassedOn(decision.Verdict, decision.Suggestion))
		}
	}
	if grant := record.Grant; grant != nil {
		add("Grant", "Nobody reviewed this request. %s allowed such requests ahead, with grant %s (use %d of %d). %s",
			grant.By, grant.Name, grant.Use, grant.MaxUses, grant.Comment)
	}
	for _, freeze := range record.Freezes {
		add("Freeze", "It was held back by freeze %s/%s, which %s set.", freeze.Namespace, freeze.Name,
			cmp.Or(freeze.By, "someone"))
	}
	if record.Suggestion != nil {
		add("Suggested", "The agent may ask again with %s.", suggestionText(record.Suggestion))
	}
	for _, result := range record.Shadow {
		add("Shadow", "Policy %s is only being tried, and changed nothing. In force, it would have %s. %s",
			result.Policy, shadowWords[result.Change], result.Message)
	}
	return notes
}

var shadowWords = map[v1alpha1.ShadowChange]string{
	v1alpha1.ShadowNone:   "made no difference",
	v1alpha1.ShadowNotify: "told people of this request",
	v1alpha1.ShadowReview: "asked for more approval",
	v1alpha1.ShadowWait:   "made this request wait",
	v1alpha1.ShadowDeny:   "refused this request",
	v1alpha1.ShadowError:  "failed, and so refused this request",
}

func suggestionText(suggestion *runtime.RawExtension) string {
	var values []string
	for _, field := range effect.Fields(shownArguments(suggestion)) {
		values = append(values, field.Path+": "+field.Text)
	}
	return cmp.Or(strings.Join(values, "; "), "no arguments")
}
