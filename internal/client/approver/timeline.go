package approver

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
)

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
	EventLookedUp   EventKind = "LookedUp"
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

// timeline lists events by time. Some times are stored only to the second, so an event that seems to come less than
// a second before the one that caused it takes that one's time.
func (h *History) timeline() []Event {
	origin := h.Origin()
	events := []Event{{origin.CreatedAt.Time, EventProposed, origin.Principal.Username, "Requested " + origin.Action + "."}}
	events = append(events, h.reviewEvents()...)
	if h.Operation != nil {
		events = append(events, operationEvents(h.Operation)...)
	} else if h.Phase.Final() {
		events = append(events, ending(audit.RequestEnd(h.Request), h.State))
	}
	if request := h.Request; request != nil && request.UID != origin.UID {
		events = append(events, Event{request.CreationTimestamp.Time, EventRecreated, request.Spec.Principal.Username,
			fmt.Sprintf("The name was used again: %s. %s", request.Status.Phase, request.Status.Message)})
	}
	for i := range events {
		events[i].Time = events[i].Time.UTC()
		if i > 0 && events[i-1].Time.Sub(events[i].Time) < time.Second {
			events[i].Time = audit.Latest(events[i].Time, events[i-1].Time)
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

func decisionEvent(decision v1alpha1.CountedDecision) Event {
	kinds := map[v1alpha1.Verdict]EventKind{
		v1alpha1.VerdictApprove: EventApproved, v1alpha1.VerdictReject: EventRejected, v1alpha1.VerdictDecline: EventDeclined,
	}
	detail := "Directly."
	if decision.DeliveredBy != "" {
		detail = "Signed, and delivered by " + decision.DeliveredBy + "."
	}
	if decision.Acknowledged {
		detail += " Accepted the withheld values unseen."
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
	entries := ledgerEvents(operation)
	if status.EndedAt != nil {
		entries = append(entries, ending(status.EndedAt.Time, status.State))
	}
	// These times are exact, so they are put in order before any is moved.
	slices.SortStableFunc(entries, func(a, b Event) int { return a.Time.Compare(b.Time) })
	return append(events, entries...)
}

func ending(at time.Time, state v1alpha1.State) Event {
	return Event{at, EventEnded, "", fmt.Sprintf("%s. %s", state.Phase, state.Message)}
}
