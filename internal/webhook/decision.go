package webhook

import (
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

// Entries that don't count stop being stored at half the API's bound, so that they can't crowd out one that does.
const maxUncountedEntries = 50

func entryOf(approval *v1alpha1.Approval, approver string) int {
	return slices.IndexFunc(approval.Spec.Decisions, func(decision v1alpha1.Decision) bool { return decision.Approver == approver })
}

// offer merges one entry of a write into the Approval's list, which holds the stored entries.
func (w *Webhooks) offer(ctx context.Context, write *approvalReview, decision v1alpha1.Decision) error {
	approval := write.object
	decision.Stamp = nil
	at := entryOf(approval, decision.Approver)
	var stored *v1alpha1.Decision
	if at >= 0 {
		stored = &approval.Spec.Decisions[at]
		typed := *stored
		// A re-apply is admitted before any other check, and keeps its stamp.
		if typed.Stamp = nil; typed == decision && (stored.Stamp != nil || decision.Approver != write.UserInfo.Username) {
			return nil
		}
	}
	takes := len(approval.Spec.Decisions) < maxUncountedEntries || stored != nil
	if approval.Spec.Subject != nil {
		var err error
		if takes, err = w.weigh(ctx, write, &decision, stored); err != nil {
			return err
		}
	}
	switch {
	case takes && stored != nil:
		*stored = decision
	case takes:
		approval.Spec.Decisions = append(approval.Spec.Decisions, decision)
	}
	return nil
}

// weigh stamps a decision as direct or delivered, and says whether it goes into the list.
func (w *Webhooks) weigh(ctx context.Context, write *approvalReview, decision, stored *v1alpha1.Decision) (bool, error) {
	subject := write.old.Spec.Subject
	var refusal error = status.Deny(v1alpha1.ReasonForgedPrincipal,
		fmt.Sprintf("%s can't decide in the name of %.200s.", write.UserInfo.Username, decision.Approver),
		"Use your own user name; `kubectl auth whoami` shows it.")
	if decision.Approver == write.UserInfo.Username {
		takes, err := w.weighDirect(ctx, write, decision, stored)
		// Only a person who typed their own decision needs to hear a refusal.
		if err == nil || decision.Signature == "" && w.Access.Human(write.UserInfo) {
			return takes, err
		}
		refusal = err
	}
	delivers, err := w.Access.Can(ctx, write.UserInfo, v1alpha1.VerbDeliver, subject.Tenant, subject.Action)
	if err != nil {
		return false, err
	}
	if !delivers {
		return false, refusal
	}
	return w.weighDelivered(ctx, write, decision, stored)
}

func (w *Webhooks) judge(ctx context.Context, write *approvalReview, decision *v1alpha1.Decision) (binding.Judged, error) {
	return access.Judge{Reviewer: w.Access, Keys: w.Keys, Approvers: w.Live}.Decision(ctx, write.old, *decision)
}

func (w *Webhooks) stampAndJudge(ctx context.Context, write *approvalReview, decision *v1alpha1.Decision, delivered bool) (binding.Judged, error) {
	err := w.stamp(ctx, &decision.Stamp, write.Request, delivered, func() seal.Content { return seal.Decision(write.old, *decision) })
	if err != nil {
		return binding.Judged{}, err
	}
	return w.judge(ctx, write, decision)
}

var remedies = map[v1alpha1.Reason]string{
	v1alpha1.ReasonWrongDigest:    "Read the Approval again, and decide on its spec.subject.digest.",
	v1alpha1.ReasonOwnRequest:     "Ask another person; to withdraw the request, cancel it.",
	v1alpha1.ReasonNotAPerson:     "Ask a person who holds `approve`.",
	v1alpha1.ReasonNotAuthorized:  "Ask the platform team for the verb `approve`, or ask someone who holds it.",
	v1alpha1.ReasonTooLate:        "The agent must make a new request.",
	v1alpha1.ReasonUnacknowledged: "Set `acknowledged: true` in the decision to accept them, or refuse the request.",
}

func (w *Webhooks) weighDirect(ctx context.Context, write *approvalReview, decision, stored *v1alpha1.Decision) (bool, error) {
	judged, err := w.stampAndJudge(ctx, write, decision, false)
	if err != nil {
		return false, err
	}
	if !judged.Counts() {
		return false, status.Deny(judged.Reason, judged.Message, remedies[judged.Reason])
	}
	if err := w.checkNewPerson(ctx, write, decision); err != nil {
		return false, err
	}
	standing, err := w.stands(ctx, write, stored)
	if err != nil || standing && stored.Verdict == decision.Verdict {
		return false, err
	}
	if standing && stored.Verdict.Refuses() {
		return false, status.Deny(v1alpha1.ReasonImmutable,
			fmt.Sprintf("%s has refused already, and a refusal can't be taken back.", decision.Approver),
			"The agent must make a new request.")
	}
	open, err := w.takes(ctx, write.old, decision.Verdict)
	if err != nil || open {
		return open, err
	}
	return false, status.Deny(v1alpha1.ReasonTooLate,
		fmt.Sprintf("Approval %s is %s. %s", write.Name, write.old.Status.Phase, write.old.Status.Message),
		"Look at the request: it names its current Approval, or says how it ended.")
}

// checkNewPerson refuses an approval from someone whose approval already counts under another name.
func (w *Webhooks) checkNewPerson(ctx context.Context, write *approvalReview, decision *v1alpha1.Decision) error {
	for _, other := range write.old.Spec.Decisions {
		if decision.Verdict.Refuses() || other.Verdict.Refuses() || other.Approver == decision.Approver || other.Stamp == nil || other.Stamp.Delivered {
			continue
		}
		same, why := w.Access.SamePerson(write.UserInfo, access.User(other.Stamp.By))
		if !same {
			continue
		}
		if counts, err := w.stands(ctx, write, &other); err != nil {
			return err
		} else if counts {
			return status.Deny(v1alpha1.ReasonSamePerson,
				fmt.Sprintf("%s has approved already. %s", other.Approver, why),
				"Ask another person.")
		}
	}
	return nil
}

// weighDelivered never refuses, since one refusal would block every other file of a Kustomization.
func (w *Webhooks) weighDelivered(ctx context.Context, write *approvalReview, decision, stored *v1alpha1.Decision) (bool, error) {
	judged, err := w.stampAndJudge(ctx, write, decision, true)
	if err != nil {
		return false, err
	}
	if stored == nil {
		return judged.Counts() || len(write.object.Spec.Decisions) < maxUncountedEntries, nil
	}
	standing, err := w.stands(ctx, write, stored)
	if err != nil {
		return false, err
	}
	open, err := w.takes(ctx, write.old, decision.Verdict)
	if standing {
		return open && judged.Counts() && stored.Verdict == v1alpha1.VerdictApprove && decision.Verdict.Refuses(), err
	}
	// An entry that might count again, once its right or key is back, gives way only to one that counts.
	return open && (judged.Counts() || stored.Stamp == nil || stored.Stamp.Delivered), err
}

// stands reports whether a stored entry counts, or did when the Approval ended.
func (w *Webhooks) stands(ctx context.Context, write *approvalReview, stored *v1alpha1.Decision) (bool, error) {
	if stored == nil {
		return false, nil
	}
	if status := write.old.Status; status.Phase.Final() && slices.ContainsFunc(status.Decisions, func(judged v1alpha1.DecisionStatus) bool {
		return judged.Counted && judged.Approver == stored.Approver && judged.Verdict == stored.Verdict
	}) {
		return true, nil
	}
	judged, err := w.judge(ctx, write, stored)
	return judged.Counts(), err
}

// takes reports whether a verdict can still matter. A refusal of an outdated revision does, while a later one is under review.
func (w *Webhooks) takes(ctx context.Context, approval *v1alpha1.Approval, verdict v1alpha1.Verdict) (bool, error) {
	if phase := approval.Status.Phase; phase != v1alpha1.ApprovalStale || !verdict.Refuses() {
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
