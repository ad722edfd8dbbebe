package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// History is one request from proposal to receipt, from whichever of its records remain and may be read.
type History struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Action    string `json:"action"`
	Summary   string `json:"summary,omitempty"`
	v1alpha1.State
	v1alpha1.Evidence
	Events []Event `json:"events"`

	// Request and Operation may each be nil, but not both.
	Request   *v1alpha1.ActionRequest `json:"-"`
	Operation *v1alpha1.Operation     `json:"-"`
	// Approvals are the revisions that remain, oldest first.
	Approvals []v1alpha1.Approval `json:"-"`
}

// LoadHistory reads the records of the request that name stands for: its own, or one of its Approvals'.
func LoadHistory(ctx context.Context, c client.Reader, namespace, name string) (*History, error) {
	kind, name := splitKind(name)
	h := &History{Namespace: namespace, Name: name}
	if kind != kindApproval {
		if err := h.loadRecords(ctx, c); err != nil {
			return nil, err
		}
	}
	if h.Request == nil && h.Operation == nil && kind != kindRequest {
		approval, err := readable[v1alpha1.Approval](ctx, c, namespace, name)
		if err == nil && approval != nil && approval.Spec.Subject != nil {
			h.Name = approval.Spec.Subject.Request
			err = h.loadRecords(ctx, c)
		}
		if err != nil {
			return nil, err
		}
	}
	if h.Request == nil && h.Operation == nil {
		return nil, fmt.Errorf("a record of %q was %w in namespace %s", name, ErrNotFound, namespace)
	}
	if err := h.loadApprovals(ctx, c); err != nil {
		return nil, err
	}
	h.describe()
	h.Events = h.timeline()
	return h, nil
}

func (h *History) loadRecords(ctx context.Context, c client.Reader) (err error) {
	var requestErr error
	h.Request, requestErr = optional[v1alpha1.ActionRequest](ctx, c, h.Namespace, h.Name)
	h.Operation, err = readable[v1alpha1.Operation](ctx, c, h.Namespace, h.Name)
	if h.Operation != nil && apierrors.IsForbidden(requestErr) {
		requestErr = nil
	}
	return cmp.Or(requestErr, err)
}

// loadApprovals reads each by name: to answer a field selector the API server may scan the whole namespace.
func (h *History) loadApprovals(ctx context.Context, c client.Reader) error {
	var revisions []v1alpha1.Revision
	if h.Operation != nil {
		revisions = h.Operation.Spec.Revisions
	}
	if h.Request != nil {
		revisions = slices.Concat(revisions, h.Request.Status.Revisions)
	}
	var found []v1alpha1.Approval
	asked := map[string]bool{}
	for _, revision := range revisions {
		if asked[revision.Approval] {
			continue
		}
		asked[revision.Approval] = true
		approval, err := readable[v1alpha1.Approval](ctx, c, h.Namespace, revision.Approval)
		if err != nil {
			return err
		}
		if approval != nil && approval.Spec.Subject != nil {
			found = append(found, *approval)
		}
	}
	h.Approvals = slices.DeleteFunc(found, func(approval v1alpha1.Approval) bool {
		return approval.Spec.Subject.RequestUID != h.origin().UID || approval.Status.Phase == v1alpha1.ApprovalOrphaned
	})
	slices.SortFunc(h.Approvals, func(a, b v1alpha1.Approval) int { return cmp.Compare(a.Spec.Subject.Revision, b.Spec.Subject.Revision) })
	return nil
}

// origin prefers the Operation's, since a request of that name may be a later one.
func (h *History) origin() v1alpha1.Origin {
	if h.Operation != nil {
		return h.Operation.Spec.Origin
	}
	spec := h.Request.Spec
	origin := v1alpha1.Origin{UID: h.Request.UID, Action: spec.Action, Principal: spec.Principal, Provenance: spec.Provenance}
	origin.CreatedAt.Time = h.Request.CreationTimestamp.Time
	if spec.Seal != nil {
		origin.CreatedAt = spec.Seal.Time
	}
	return origin
}

func (h *History) describe() {
	h.Action = h.origin().Action
	if last := len(h.Approvals) - 1; last >= 0 && h.Approvals[last].Spec.View != nil {
		h.Summary = h.Approvals[last].Spec.View.Summary
	}
	if h.Operation == nil {
		h.State, h.Evidence = h.Request.Status.State, h.Request.Status.Evidence
		return
	}
	h.State, h.Evidence = h.Operation.Status.State, h.Operation.Status.Evidence
	if shown := h.Operation.Spec.View; shown != nil {
		h.Summary = shown.Summary
	}
}

// EventKind is a word for what happened.
type EventKind string

// The kinds of event. A decision's kind is its verdict in the past tense.
const (
	EventProposed   EventKind = "Proposed"
	EventOpened     EventKind = "ReviewOpened"
	EventApproved   EventKind = "Approved"
	EventRejected   EventKind = "Rejected"
	EventDeclined   EventKind = "Declined"
	EventIgnored    EventKind = "NotCounted"
	EventSuperseded EventKind = "WentStale"
	EventAuthorized EventKind = "Authorized"
	EventAttempted  EventKind = "Attempted"
	EventAnswered   EventKind = "Answered"
	EventResolved   EventKind = "Resolved"
	EventEnded      EventKind = "Ended"
	EventRecreated  EventKind = "Recreated"
)

// Event is one line of a timeline.
type Event struct {
	Time time.Time `json:"time"`
	Kind EventKind `json:"kind"`
	// Actor is the person or agent. It is empty for the gate's own steps.
	Actor  string `json:"actor,omitempty"`
	Detail string `json:"detail"`
}

// timeline lists events in the order of cause and effect. Some times are kept only to the second, so it can't sort by them.
func (h *History) timeline() []Event {
	origin := h.origin()
	events := []Event{{origin.CreatedAt.Time, EventProposed, origin.Principal.Username, "Requested " + origin.Action + "."}}
	events = append(events, h.reviewEvents()...)
	if h.Operation != nil {
		events = append(events, operationEvents(h.Operation)...)
	} else if ready := meta.FindStatusCondition(h.Request.Status.Conditions, v1alpha1.ConditionStalled); h.Phase.Final() {
		ready = cmp.Or(ready, meta.FindStatusCondition(h.Request.Status.Conditions, v1alpha1.ConditionReady))
		if ready != nil {
			events = append(events, ending(ready.LastTransitionTime.Time, h.State))
		}
	}
	if request := h.Request; request != nil && request.UID != origin.UID {
		events = append(events, Event{request.CreationTimestamp.Time, EventRecreated, request.Spec.Principal.Username,
			fmt.Sprintf("The name was used again: %s. %s", request.Status.Phase, request.Status.Message)})
	}
	for i := range events {
		events[i].Time = events[i].Time.UTC()
		if i > 0 && events[i].Time.Before(events[i-1].Time) && events[i-1].Time.Sub(events[i].Time) < time.Second {
			events[i].Time = events[i-1].Time
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Time.Compare(b.Time) })
	return events
}

func (h *History) reviewEvents() (events []Event) {
	remaining, digests := map[types.UID]bool{}, map[string]bool{}
	for i := range h.Approvals {
		approval := &h.Approvals[i]
		remaining[approval.UID], digests[approval.Spec.Subject.Digest] = true, true
		events = append(events, approvalEvents(approval)...)
	}
	var revisions []v1alpha1.Revision
	var counted []v1alpha1.CountedDecision
	if h.Operation != nil {
		revisions, counted = h.Operation.Spec.Revisions, h.Operation.Spec.Decisions
	} else {
		revisions = h.Request.Status.Revisions
	}
	for _, revision := range revisions {
		if !remaining[revision.UID] {
			events = append(events, Event{revision.OpenedAt.Time, EventOpened, "", fmt.Sprintf("Revision %d, %s.", revision.Number, revision.Approval)})
		}
	}
	for _, decision := range counted {
		if !digests[decision.Digest] {
			events = append(events, decisionEvent(decision))
		}
	}
	return events
}

func approvalEvents(approval *v1alpha1.Approval) []Event {
	opened := fmt.Sprintf("Revision %d, %s.", approval.Spec.Subject.Revision, approval.Name)
	if need := approval.Spec.Authority; need != nil {
		opened += fmt.Sprintf(" Level %s.", need.Level)
	}
	events := []Event{{approval.CreationTimestamp.Time, EventOpened, "", opened}}
	for _, entry := range Decisions(approval) {
		event := decisionEvent(entry.CountedDecision)
		if !entry.Counted {
			event.Kind, event.Detail = EventIgnored, strings.TrimSpace(fmt.Sprintf("%s, %s. %s", entry.Verdict, entry.Reason, entry.Message))
		}
		events = append(events, event)
	}
	if status := approval.Status; status.Phase == v1alpha1.ApprovalStale && status.EndedAt != nil {
		events = append(events, Event{status.EndedAt.Time, EventSuperseded, "", status.Message})
	}
	return events
}

// Entry is a decision with what the operator made of it.
type Entry struct {
	v1alpha1.CountedDecision
	Counted bool
	// Reason is Counted, why not, or NotJudged.
	Reason  v1alpha1.Reason
	Message string
}

// NotJudged stands for the reason of a decision that the operator has not looked at.
const NotJudged v1alpha1.Reason = "NotJudged"

// Decisions joins an Approval's decisions with their status, oldest first.
func Decisions(approval *v1alpha1.Approval) []Entry {
	var entries []Entry
	for _, decision := range approval.Spec.Decisions {
		entry := Entry{Reason: NotJudged, CountedDecision: v1alpha1.CountedDecision{
			Approver: decision.Approver, Verdict: decision.Verdict, Digest: decision.Digest, Comment: decision.Comment,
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
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Time.Compare(b.Time.Time) })
	return entries
}

func decisionEvent(decision v1alpha1.CountedDecision) Event {
	kinds := map[v1alpha1.Verdict]EventKind{
		v1alpha1.VerdictApprove: EventApproved, v1alpha1.VerdictReject: EventRejected, v1alpha1.VerdictDecline: EventDeclined,
	}
	detail := "Directly."
	if decision.DeliveredBy != "" {
		detail = "Signed, and delivered by " + decision.DeliveredBy + "."
	}
	if decision.Comment != "" {
		detail += " Comment: " + decision.Comment
	}
	return Event{decision.Time.Time, kinds[decision.Verdict], decision.Approver, detail}
}

func operationEvents(operation *v1alpha1.Operation) (events []Event) {
	spec, status := operation.Spec, operation.Status
	if spec.Closed == nil && spec.Authority != nil {
		at, detail := operation.CreationTimestamp.Time, fmt.Sprintf("At level %s, with operation key %s.", spec.Authority.Level, spec.Key)
		if len(status.Attempts) > 0 && status.Attempts[0].Number == 1 {
			at = status.Attempts[0].StartedAt.Time
		}
		if len(spec.Amendments) > 0 {
			detail += " The requester amended the text."
		}
		events = append(events, Event{at, EventAuthorized, "", detail})
	}
	for _, attempt := range status.Attempts {
		sent := fmt.Sprintf("Attempt %d", attempt.Number)
		if int(attempt.Part) < len(status.Parts) {
			sent += ": " + status.Parts[attempt.Part].Name
		}
		events = append(events, Event{attempt.StartedAt.Time, EventAttempted, "", sent})
		if attempt.AnsweredAt != nil && attempt.ResolvedBy == "" {
			detail := fmt.Sprintf("Attempt %d: %s. %s", attempt.Number, attempt.Result, attempt.Message)
			events = append(events, Event{attempt.AnsweredAt.Time, EventAnswered, "", strings.TrimSpace(detail)})
		} else if attempt.AnsweredAt != nil && (spec.Resolution == nil || attempt.Number != spec.Resolution.Attempt) {
			detail := fmt.Sprintf("Attempt %d: %s. %s", attempt.Number, attempt.Result, attempt.Message)
			events = append(events, Event{attempt.AnsweredAt.Time, EventResolved, attempt.ResolvedBy, strings.TrimSpace(detail)})
		}
	}
	if found := spec.Resolution; found != nil && found.Stamp != nil {
		events = append(events, Event{found.Stamp.Seal.Time.Time, EventResolved, found.Stamp.By.Username, fmt.Sprintf("%s. %s", found.Outcome, found.Evidence)})
	}
	if status.EndedAt != nil {
		events = append(events, ending(status.EndedAt.Time, status.State))
	}
	return events
}

func ending(at time.Time, state v1alpha1.State) Event {
	return Event{at, EventEnded, "", fmt.Sprintf("%s. %s", state.Phase, state.Message)}
}
