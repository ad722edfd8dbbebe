package approver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/status"
)

// Choice is what a person chose in a review, before it is stored or signed as a Decision.
type Choice struct {
	Verdict v1alpha1.Verdict
	// Digest is the digest that the person saw. Approving needs it; a refusal holds on any revision.
	Digest  string
	Comment string
	// AcknowledgeWithheld accepts the review's Undeclared values unseen.
	AcknowledgeWithheld bool
	// Suggestion goes with a Decline: see Review.Suggest.
	Suggestion *runtime.RawExtension
}

// Standing is what became of a choice.
type Standing string

// The standings of a choice that counts.
const (
	Approved Standing = "Approved" // It completed the approvals.
	Counted  Standing = "Counted"  // The Approval is still open: the message says for what.
	Refused  Standing = "Refused"  // It ended the request.
)

// The standings of a choice that doesn't count, or not yet.
const (
	Unconfirmed    Standing = "Unconfirmed"    // It is stored, but the operator has not judged it in time.
	NotCounted     Standing = "NotCounted"     // This person's choice has no authority.
	Unverifiable   Standing = "Unverifiable"   // The view could not be verified.
	Unacknowledged Standing = "Unacknowledged" // Withheld values were not acknowledged.
	Stale          Standing = "Stale"          // The binding is no longer the one that the person saw.
	Expired        Standing = "Expired"        // The time ran out.
	TooLate        Standing = "TooLate"        // The Approval had ended in another way.
)

// Counts reports whether the choice has authority.
func (s Standing) Counts() bool { return s == Approved || s == Counted || s == Refused }

// Report says what really happened to a choice.
type Report struct {
	Standing Standing               `json:"standing"`
	Approval string                 `json:"approval"`
	Phase    v1alpha1.ApprovalPhase `json:"phase"`
	Progress string                 `json:"progress,omitempty"`
	Reason   v1alpha1.Reason        `json:"reason,omitempty"`
	Message  string                 `json:"message"`
	Remedy   string                 `json:"remedy,omitempty"`
}

// Obstacle returns why the choice can't be made on this review, or nil if it can.
func (r *Review) Obstacle(choice Choice) *Report {
	stop := func(standing Standing, remedy, format string, args ...any) *Report {
		report := reportOn(r.Approval, standing)
		report.Message, report.Remedy = fmt.Sprintf(format, args...), remedy
		return &report
	}
	phase := r.Approval.Status.Phase
	// A refusal of a stale revision still counts while nothing has been sent.
	canStillRefuse := phase == v1alpha1.ApprovalStale && r.Request != nil && unsent(r.Request.Status.Phase)
	stillCounts := !phase.Final() || choice.Verdict.Refuses() && canStillRefuse
	switch {
	case !stillCounts:
		report := ended(r.Approval)
		if next := r.Successor(); next != "" {
			report.Remedy = "Review the current revision, " + next + "."
		}
		return &report
	case choice.Verdict.Refuses() && choice.Digest != "" && !r.isRevision(choice.Digest):
		return stop(Stale, "Check the name, or leave the digest out.",
			"The digest is not that of any revision of this request.")
	case choice.Verdict.Refuses():
		return nil
	case !r.Verified:
		return stop(Unverifiable, "Check it against a full copy, or decline it.", "It can't be verified: %s.",
			r.Problem)
	case choice.Digest != r.Digest():
		return stop(Stale, "Read it again, and approve what you then see.",
			"The digest is not that of revision %d, the current one.", r.Approval.Spec.Subject.Revision)
	case len(r.Undeclared) > 0 && !choice.AcknowledgeWithheld:
		return stop(Unacknowledged, "Acknowledge the withheld values, or refuse the request.",
			"Values that the action doesn't declare as secret are withheld, and would be sent unseen: %s.",
			r.UndeclaredPaths())
	}
	return nil
}

// isRevision reports whether digest is that of this review, or of another revision of its request.
func (r *Review) isRevision(digest string) bool {
	if digest == r.Digest() {
		return true
	}
	if r.Request == nil {
		return false
	}
	name := binding.ApprovalName(&v1alpha1.Subject{Request: r.Request.Name, Digest: digest})
	return r.revisionIndex(name) >= 0
}

// Repeated reports on a choice that the person has made already, and that ended the review. For any other it is nil.
func (r *Review) Repeated(approver string, choice Choice) *Report {
	phase := r.Approval.Status.Phase
	sameRevision := choice.Digest == r.Digest() || choice.Verdict.Refuses() && choice.Digest == ""
	// A refusal of a stale revision took effect only if a later one wasn't approved first.
	tookEffect := phase != v1alpha1.ApprovalStale || r.Request != nil && r.Request.Status.Phase == v1alpha1.PhaseDenied
	report := reportOnDecision(r.Approval, v1alpha1.Decision{Approver: approver, Verdict: choice.Verdict})
	sameChoice := sameRevision && !r.isNewSuggestion(approver, choice)
	if !phase.Final() || !sameChoice || !tookEffect || !report.Standing.Counts() {
		return nil
	}
	return &report
}

// Decision is a choice as it is stored or signed. It is Acknowledged only if there was something to acknowledge.
func (r *Review) Decision(approver string, choice Choice) v1alpha1.Decision {
	return v1alpha1.Decision{
		Approver: approver, Verdict: choice.Verdict, Digest: r.Digest(), Comment: choice.Comment,
		Acknowledged: choice.AcknowledgeWithheld && len(r.Undeclared) > 0 && !choice.Verdict.Refuses(),
		Suggestion:   choice.Suggestion,
	}
}

// Decide stores the caller's choice and waits for the operator to judge it.
// A refusal by the gate is a Report; an error means that the API server could not be asked, or said no itself.
func Decide(ctx context.Context, c client.Client, r *Review, choice Choice) (Report, error) {
	me, err := caller.WhoAmI(ctx, c)
	if err != nil {
		return Report{}, err
	}
	if report := cmp.Or(r.Repeated(me.Username, choice), r.Obstacle(choice)); report != nil {
		return *report, nil
	}
	decision := r.Decision(me.Username, choice)
	// The patch has the UID, so that it can't reach a later Approval of the same name. It replaces the list of
	// decisions, and admission puts the other people's back.
	approval := &v1alpha1.Approval{}
	approval.Namespace, approval.Name = r.Approval.Namespace, r.Approval.Name
	blank := client.MergeFrom(approval.DeepCopy())
	approval.UID, approval.Spec.Decisions = r.Approval.UID, []v1alpha1.Decision{decision}
	err = c.Patch(ctx, approval, blank)
	if refusal, typed := status.FromAdmission(err); typed {
		return refusedByGate(ctx, c, r.Approval, refusal), nil
	}
	if err != nil {
		return Report{}, err
	}
	written := approval.Generation
	judged := await(ctx, c, approval, func() bool {
		ended := approval.Status.Phase.Final() && !choice.Verdict.Refuses()
		return ended || approval.Status.ObservedGeneration >= written
	})
	if !judged {
		report := reportOn(approval, Unconfirmed)
		report.Message = "The decision is stored, but the operator has not judged it yet."
		report.Remedy = "Look again later; there is no need to repeat it."
		return report, nil
	}
	report := reportOnDecision(approval, decision)
	if report.Standing == Refused && approval.Status.Phase == v1alpha1.ApprovalStale && r.Request != nil {
		report = raceWithLaterRevision(report, Follow(ctx, c, r.Request).Status.State)
	}
	return report, nil
}

func unsent(phase v1alpha1.Phase) bool {
	return phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseAwaitingApproval
}

// raceWithLaterRevision judges a refusal of a stale revision by the request's state, since a later revision may have
// been approved first.
func raceWithLaterRevision(report Report, request v1alpha1.State) Report {
	report.Reason, report.Message = request.Reason, request.Message
	if unsent(request.Phase) {
		report.Standing = Unconfirmed
	} else if request.Phase != v1alpha1.PhaseDenied {
		report.Standing = TooLate
	}
	return report
}

func reportOnDecision(approval *v1alpha1.Approval, decision v1alpha1.Decision) Report {
	status := approval.Status
	var mine v1alpha1.DecisionStatus
	for _, judged := range status.Decisions {
		if judged.Approver == decision.Approver {
			mine = judged
		}
	}
	counts := mine.Counted && mine.Verdict == decision.Verdict
	switch {
	case counts && decision.Verdict.Refuses() && status.Phase != v1alpha1.ApprovalConsumed:
		return reportOn(approval, Refused)
	case counts && status.Phase == v1alpha1.ApprovalConsumed && !decision.Verdict.Refuses():
		return reportOn(approval, Approved)
	case status.Phase.Final():
		return ended(approval)
	case counts:
		return reportOn(approval, Counted)
	}
	report := reportOn(approval, NotCounted)
	report.Reason, report.Message = mine.Reason, cmp.Or(mine.Message, "The decision does not count.")
	return report
}

// refusedByGate explains a refusal, which may be a race with the Approval's end.
func refusedByGate(ctx context.Context, c client.Reader, seen *v1alpha1.Approval, refusal v1alpha1.State) Report {
	standing := NotCounted
	if refusal.Reason == v1alpha1.ReasonTooLate {
		// If this read fails, the refusal still explains enough.
		now, _ := reader.Find[v1alpha1.Approval](ctx, c, seen.Namespace, seen.Name)
		if now != nil && now.Status.Phase.Final() {
			return ended(now)
		}
		standing = TooLate
		if !time.Now().Before(seen.Spec.Subject.ExpiresAt.Time) {
			standing = Expired
		}
	}
	report := reportOn(seen, standing)
	report.Reason, report.Message, report.Remedy = refusal.Reason, refusal.Message, refusal.Remedy
	return report
}

func ended(approval *v1alpha1.Approval) Report {
	standings := map[v1alpha1.ApprovalPhase]Standing{v1alpha1.ApprovalStale: Stale, v1alpha1.ApprovalExpired: Expired}
	return reportOn(approval, cmp.Or(standings[approval.Status.Phase], TooLate))
}

func reportOn(approval *v1alpha1.Approval, standing Standing) Report {
	status := approval.Status
	return Report{
		Standing: standing, Approval: approval.Name,
		Phase: status.Phase, Progress: Progress(approval), Reason: status.Reason, Message: status.Message,
	}
}

// JudgedDecision is a decision with what the operator made of it.
type JudgedDecision struct {
	v1alpha1.CountedDecision
	Counted bool
	// Reason is Counted, why not, or NotJudged.
	Reason  v1alpha1.Reason
	Message string
}

// NotJudged stands for the reason of a decision that the operator has not looked at.
const NotJudged v1alpha1.Reason = "NotJudged"

// Decisions joins an Approval's decisions with their status, oldest first.
func Decisions(approval *v1alpha1.Approval) []JudgedDecision {
	var entries []JudgedDecision
	for _, decision := range approval.Spec.Decisions {
		entry := JudgedDecision{Reason: NotJudged, CountedDecision: v1alpha1.CountedDecision{
			Approver: decision.Approver, Verdict: decision.Verdict, Digest: decision.Digest, Comment: decision.Comment,
			Acknowledged: decision.Acknowledged, Suggestion: decision.Suggestion,
		}}
		entry.Time.Time = approval.CreationTimestamp.Time
		if stamp := decision.Stamp; stamp != nil {
			entry.Time = stamp.Seal.Time
			if stamp.Delivered {
				entry.DeliveredBy = stamp.By.Username
			}
		}
		for _, status := range approval.Status.Decisions {
			if status.Approver == decision.Approver && status.Verdict == decision.Verdict {
				entry.Counted, entry.Reason, entry.Message = status.Counted, status.Reason, status.Message
			}
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b JudgedDecision) int { return a.Time.Compare(b.Time.Time) })
	return entries
}

// Progress is the approvals that count over the number needed, such as 1/2.
// The operator creates an Approval and then writes its status, so a watch always sees it once without one.
func Progress(approval *v1alpha1.Approval) string {
	if need := approval.Spec.Authority; need != nil && approval.Status.Progress == "" {
		return fmt.Sprintf("0/%d", max(need.Approvals, 1))
	}
	return approval.Status.Progress
}
