package approver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/status"
)

// Answer is a person's answer to a review.
type Answer struct {
	Verdict v1alpha1.Verdict
	// Digest is the digest that the person saw. Approving needs it; a refusal holds on any revision.
	Digest  string
	Comment string
	// AcknowledgeWithheld accepts the review's Undeclared values unseen.
	AcknowledgeWithheld bool
}

// Standing is what became of an answer.
type Standing string

// The standings of an answer that counts.
const (
	Approved Standing = "Approved" // It completed the approvals.
	Counted  Standing = "Counted"  // The Approval is still open: the message says for what.
	Refused  Standing = "Refused"  // It ended the request.
)

// The standings of an answer that doesn't count, or not yet.
const (
	Unconfirmed    Standing = "Unconfirmed"    // It is stored, but the operator has not judged it in time.
	NotCounted     Standing = "NotCounted"     // This person's answer has no authority.
	Unverifiable   Standing = "Unverifiable"   // The view could not be verified.
	Unacknowledged Standing = "Unacknowledged" // Withheld values were not acknowledged.
	Stale          Standing = "Stale"          // The binding is no longer the one that the person saw.
	Expired        Standing = "Expired"        // The time ran out.
	TooLate        Standing = "TooLate"        // The Approval had ended in another way.
)

// Counts reports whether the answer has authority.
func (s Standing) Counts() bool { return s == Approved || s == Counted || s == Refused }

// Report says what really happened to an answer.
type Report struct {
	Standing Standing               `json:"standing"`
	Approval string                 `json:"approval"`
	Phase    v1alpha1.ApprovalPhase `json:"phase"`
	Progress string                 `json:"progress,omitempty"`
	Reason   v1alpha1.Reason        `json:"reason,omitempty"`
	Message  string                 `json:"message"`
	Remedy   string                 `json:"remedy,omitempty"`
}

// Obstacle returns why the answer can't be given on this review, or nil if it can.
func (r *Review) Obstacle(answer Answer) *Report {
	stop := func(standing Standing, remedy, format string, args ...any) *Report {
		report := reportOn(r.Approval, standing)
		report.Message, report.Remedy = fmt.Sprintf(format, args...), remedy
		return &report
	}
	phase := r.Approval.Status.Phase
	refusalHolds := answer.Verdict.Refuses() && phase == v1alpha1.ApprovalStale && r.Request != nil && unsent(r.Request.Status.Phase)
	switch {
	case phase.Final() && !refusalHolds:
		report := ended(r.Approval)
		if next := r.Successor(); next != "" {
			report.Remedy = "Review the current revision, " + next + "."
		}
		return &report
	case answer.Verdict.Refuses() && answer.Digest != "" && !r.isRevision(answer.Digest):
		return stop(Stale, "Check the name, or leave the digest out.", "The digest is not that of any revision of this request.")
	case answer.Verdict.Refuses():
		return nil
	case !r.Verified:
		return stop(Unverifiable, "Check it against a full copy, or decline it.", "It can't be verified: %s.", r.Problem)
	case answer.Digest != r.Digest():
		return stop(Stale, "Read it again, and approve what you then see.",
			"The digest is not that of revision %d, the current one.", r.Approval.Spec.Subject.Revision)
	case len(r.Undeclared) > 0 && !answer.AcknowledgeWithheld:
		var paths []string
		for _, withheld := range r.Undeclared {
			paths = append(paths, withheld.Path)
		}
		return stop(Unacknowledged, "Acknowledge the withheld values, or refuse the request.",
			"Values that the action doesn't declare as secret are withheld, and would be sent unseen: %s.", strings.Join(paths, ", "))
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
	return slices.ContainsFunc(r.Request.Status.Revisions, func(revision v1alpha1.Revision) bool { return revision.Approval == name })
}

// Repeated reports on an answer that the person has given already, and that ended the review. For any other it is nil.
func (r *Review) Repeated(approver string, answer Answer) *Report {
	phase := r.Approval.Status.Phase
	sameRevision := answer.Digest == r.Digest() || answer.Verdict.Refuses() && answer.Digest == ""
	// A refusal of a stale revision took effect only if a later one didn't set the request going first.
	tookEffect := phase != v1alpha1.ApprovalStale || r.Request != nil && r.Request.Status.Phase == v1alpha1.PhaseDenied
	report := judgement(r.Approval, v1alpha1.Decision{Approver: approver, Verdict: answer.Verdict})
	if !phase.Final() || !sameRevision || !tookEffect || !report.Standing.Counts() {
		return nil
	}
	return &report
}

// Entry is an answer as it is stored or signed. It claims an acknowledgement only where there is something to acknowledge.
func (r *Review) Entry(approver string, answer Answer) v1alpha1.Decision {
	return v1alpha1.Decision{
		Approver: approver, Verdict: answer.Verdict, Digest: r.Digest(), Comment: answer.Comment,
		Acknowledged: answer.AcknowledgeWithheld && len(r.Undeclared) > 0 && !answer.Verdict.Refuses(),
	}
}

// Decide gives the caller's answer and waits for the operator to judge it.
// A refusal by the gate is a Report; an error means that the API server could not be asked, or said no itself.
func Decide(ctx context.Context, c client.Client, r *Review, answer Answer) (Report, error) {
	me, err := WhoAmI(ctx, c)
	if err != nil {
		return Report{}, err
	}
	if report := cmp.Or(r.Repeated(me.Username, answer), r.Obstacle(answer)); report != nil {
		return *report, nil
	}
	entry := r.Entry(me.Username, answer)
	approval := r.Approval.DeepCopy()
	// Admission puts the other people's entries back.
	err = patchSpec(ctx, c, approval, v1alpha1.ApprovalSpec{Decisions: []v1alpha1.Decision{entry}})
	if refusal, typed := status.FromAdmission(err); typed {
		return refusedByGate(ctx, c, r.Approval, refusal), nil
	}
	if err != nil {
		return Report{}, err
	}
	written := approval.Generation
	judged := await(ctx, c, approval, func() bool {
		return approval.Status.ObservedGeneration >= written || approval.Status.Phase.Final() && !answer.Verdict.Refuses()
	})
	if !judged {
		report := reportOn(approval, Unconfirmed)
		report.Message, report.Remedy = "The decision is stored, but the operator has not judged it yet.", "Look again later; there is no need to repeat it."
		return report, nil
	}
	report := judgement(approval, entry)
	if report.Standing == Refused && approval.Status.Phase == v1alpha1.ApprovalStale && r.Request != nil {
		report = raceWithLaterRevision(report, Follow(ctx, c, r.Request).Status.State)
	}
	return report, nil
}

func unsent(phase v1alpha1.Phase) bool {
	return phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseAwaitingApproval
}

// raceWithLaterRevision judges a refusal of a stale revision by the request, which a later one may have set going first.
func raceWithLaterRevision(report Report, request v1alpha1.State) Report {
	report.Reason, report.Message = request.Reason, request.Message
	if unsent(request.Phase) {
		report.Standing = Unconfirmed
	} else if request.Phase != v1alpha1.PhaseDenied {
		report.Standing = TooLate
	}
	return report
}

func judgement(approval *v1alpha1.Approval, entry v1alpha1.Decision) Report {
	status := approval.Status
	at := slices.IndexFunc(status.Decisions, func(d v1alpha1.DecisionStatus) bool { return d.Approver == entry.Approver })
	var mine v1alpha1.DecisionStatus
	if at >= 0 {
		mine = status.Decisions[at]
	}
	counts := mine.Counted && mine.Verdict == entry.Verdict
	switch {
	case counts && entry.Verdict.Refuses() && status.Phase != v1alpha1.ApprovalConsumed:
		return reportOn(approval, Refused)
	case counts && status.Phase == v1alpha1.ApprovalConsumed && !entry.Verdict.Refuses():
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
		now, _ := reader.Find[v1alpha1.Approval](ctx, c, seen.Namespace, seen.Name) // The refusal alone will do without it.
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
