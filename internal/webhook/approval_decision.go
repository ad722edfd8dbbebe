package webhook

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/status"
)

// maxUncountedEntries is half the API's limit. Past it, decisions that don't count are dropped, so that they can't
// crowd out one that does.
const maxUncountedEntries = 50

// decisionOf points to an approver's entry in an Approval. It is nil if there is none.
func decisionOf(approval *v1alpha1.Approval, approver string) *v1alpha1.Decision {
	for i := range approval.Spec.Decisions {
		if approval.Spec.Decisions[i].Approver == approver {
			return &approval.Spec.Decisions[i]
		}
	}
	return nil
}

// mergeDecision merges one written decision into the Approval's list, which starts as the stored one.
func (w *Webhooks) mergeDecision(ctx context.Context, write *approvalWrite, decision v1alpha1.Decision) error {
	approval := write.object
	decision.Stamp = nil
	stored := decisionOf(approval, decision.Approver)
	if stored != nil {
		canGainStamp := stored.Stamp == nil && decision.Approver == write.UserInfo.Username
		// A repeated apply is admitted before any other check, and keeps its stamp.
		if repeats(decision, *stored) && !canGainStamp {
			return nil
		}
	}
	keep := len(approval.Spec.Decisions) < maxUncountedEntries || stored != nil
	if approval.Spec.Subject != nil {
		var err error
		if keep, err = (decisionWrite{w, write, &decision, stored}).authorize(ctx); err != nil {
			return err
		}
	}
	switch {
	case keep && stored != nil:
		*stored = decision
	case keep:
		approval.Spec.Decisions = append(approval.Spec.Decisions, decision)
	}
	return nil
}

// decisionWrite is one decision in a write, with the stored entry of the same approver, if there is one.
type decisionWrite struct {
	*Webhooks
	*approvalWrite
	decision, stored *v1alpha1.Decision
}

// authorize stamps a decision as direct or delivered, and reports whether to store it.
func (w decisionWrite) authorize(ctx context.Context) (bool, error) {
	subject := w.old.Spec.Subject
	var refusal error = status.Deny(v1alpha1.ReasonForgedPrincipal,
		fmt.Sprintf("%s can't decide in the name of %.200s.", w.UserInfo.Username, w.decision.Approver),
		"Use your own user name; `kubectl auth whoami` shows it.")
	if w.decision.Approver == w.UserInfo.Username {
		keep, err := w.authorizeDirect(ctx)
		// A person who typed their own decision gets the error. Anyone else may be delivering it.
		typedByPerson := w.decision.Signature == "" && w.Access.Human(w.UserInfo)
		if err == nil || typedByPerson {
			return keep, err
		}
		refusal = err
	}
	delivers, err := w.Access.Can(ctx, w.UserInfo, v1alpha1.VerbDeliver, subject.Tenant, subject.Action)
	if err != nil {
		return false, err
	}
	if !delivers {
		return false, refusal
	}
	return w.authorizeDelivered(ctx)
}

func (w decisionWrite) judge(ctx context.Context, decision *v1alpha1.Decision) (binding.Judged, error) {
	return access.Judge{Reviewer: w.Access, Keys: w.Keys, Approvers: w.Live}.Decision(ctx, w.old, *decision)
}

func (w decisionWrite) stampAndJudge(ctx context.Context, delivered bool) (binding.Judged, error) {
	w.decision.Stamp = &v1alpha1.Stamp{By: access.Principal(w.UserInfo), Delivered: delivered}
	if err := w.sealStamp(ctx, w.decision.Stamp, seal.Decision(w.old, *w.decision)); err != nil {
		return binding.Judged{}, err
	}
	return w.judge(ctx, w.decision)
}

var remedies = map[v1alpha1.Reason]string{
	v1alpha1.ReasonWrongDigest:    "Read the Approval again, and decide on its spec.subject.digest.",
	v1alpha1.ReasonOwnRequest:     "Ask another person; to withdraw the request, cancel it.",
	v1alpha1.ReasonNotAPerson:     "Ask a person who holds `approve`.",
	v1alpha1.ReasonNotAuthorized:  "Ask the platform team for the verb `approve`, or ask someone who holds it.",
	v1alpha1.ReasonTooLate:        "The agent must make a new request.",
	v1alpha1.ReasonUnacknowledged: "Set `acknowledged: true` in the decision to accept them, or refuse the request.",

	v1alpha1.ReasonInvalidArguments: "Decline, or leave the suggestion out.",
}

func (w decisionWrite) authorizeDirect(ctx context.Context) (bool, error) {
	judged, err := w.stampAndJudge(ctx, false)
	if err != nil {
		return false, err
	}
	if !judged.Counts() {
		return false, status.Deny(judged.Reason, judged.Message, remedies[judged.Reason])
	}
	if err := cmp.Or(w.checkSuggestion(ctx), w.checkNewPerson(ctx)); err != nil {
		return false, err
	}
	storedCounts, err := w.stillCounts(ctx, w.stored)
	if err != nil || storedCounts && w.stored.Verdict == w.decision.Verdict {
		return false, err
	}
	if storedCounts && w.stored.Verdict.Refuses() {
		return false, status.Deny(v1alpha1.ReasonImmutable,
			fmt.Sprintf("%s has refused already, and a refusal can't be taken back.", w.decision.Approver),
			"The agent must make a new request.")
	}
	open, err := w.acceptsVerdict(ctx)
	if err != nil || open {
		return open, err
	}
	return false, status.Deny(v1alpha1.ReasonTooLate,
		fmt.Sprintf("Approval %s is %s. %s", w.Name, w.old.Status.Phase, w.old.Status.Message),
		"Look at the request: it names its current Approval, or says how it ended.")
}

// checkNewPerson refuses an approval from someone whose approval already counts under another name.
func (w decisionWrite) checkNewPerson(ctx context.Context) error {
	for _, other := range w.old.Spec.Decisions {
		bothApprove := !w.decision.Verdict.Refuses() && !other.Verdict.Refuses()
		otherIsDirect := other.Stamp != nil && !other.Stamp.Delivered
		if !bothApprove || !otherIsDirect || other.Approver == w.decision.Approver {
			continue
		}
		same, why := w.Access.SamePerson(w.UserInfo, access.User(other.Stamp.By))
		if !same {
			continue
		}
		if counts, err := w.stillCounts(ctx, &other); err != nil {
			return err
		} else if counts {
			return status.Deny(v1alpha1.ReasonSamePerson,
				fmt.Sprintf("%s has approved already. %s", other.Approver, why), "Ask another person.")
		}
	}
	return nil
}

// authorizeDelivered never refuses, since one refusal would block every other file of a Kustomization.
func (w decisionWrite) authorizeDelivered(ctx context.Context) (bool, error) {
	if err := w.dropBadSuggestion(ctx); err != nil {
		return false, err
	}
	judged, err := w.stampAndJudge(ctx, true)
	if err != nil {
		return false, err
	}
	if w.stored == nil {
		return judged.Counts() || len(w.object.Spec.Decisions) < maxUncountedEntries, nil
	}
	storedCounts, err := w.stillCounts(ctx, w.stored)
	if err != nil {
		return false, err
	}
	open, err := w.acceptsVerdict(ctx)
	if storedCounts {
		withdrawsApproval := w.stored.Verdict == v1alpha1.VerdictApprove && w.decision.Verdict.Refuses()
		return open && judged.Counts() && withdrawsApproval, err
	}
	// A direct decision may count again once its author's right is back, so only one that counts replaces it.
	return open && (judged.Counts() || w.stored.Stamp == nil || w.stored.Stamp.Delivered), err
}

// stillCounts reports whether a stored decision counts, or did when the Approval ended.
func (w decisionWrite) stillCounts(ctx context.Context, stored *v1alpha1.Decision) (bool, error) {
	if stored == nil {
		return false, nil
	}
	counted := func(judged v1alpha1.DecisionStatus) bool {
		return judged.Counted && judged.Approver == stored.Approver && judged.Verdict == stored.Verdict
	}
	if w.old.Status.Phase.Final() && slices.ContainsFunc(w.old.Status.Decisions, counted) {
		return true, nil
	}
	judged, err := w.judge(ctx, stored)
	return judged.Counts(), err
}

// acceptsVerdict reports whether a verdict can still have an effect. A refusal of a stale revision can, while a later
// revision is under review.
func (w decisionWrite) acceptsVerdict(ctx context.Context) (bool, error) {
	approval := w.old
	if phase := approval.Status.Phase; phase != v1alpha1.ApprovalStale || !w.decision.Verdict.Refuses() {
		return !phase.Final(), nil
	}
	request, err := reader.Find[v1alpha1.ActionRequest](ctx, w.Live, approval.Namespace, approval.Spec.Subject.Request)
	if err != nil || request == nil || request.Status.Approval == "" {
		return false, err
	}
	current, err := reader.Find[v1alpha1.Approval](ctx, w.Live, approval.Namespace, request.Status.Approval)
	if err != nil || current != nil && current.Status.Phase == v1alpha1.ApprovalConsumed {
		return false, err
	}
	operation, err := reader.Find[v1alpha1.Operation](ctx, w.Live, approval.Namespace, request.Name)
	return operation == nil, err
}
