package approver

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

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
	EventLifted     EventKind = "Lifted"
)

var secondWord = regexp.MustCompile(`\B[A-Z]`)

// Words writes a name such as NotApplied as "Not applied".
func Words[T ~string](name T) string {
	return secondWord.ReplaceAllStringFunc(string(name), func(initial string) string {
		return " " + strings.ToLower(initial)
	})
}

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
	proposed := Event{origin.CreatedAt.Time, EventProposed, origin.Principal.Username,
		"Requested " + origin.Action + "."}
	events := append([]Event{proposed}, h.reviewEvents()...)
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
			events = append(events, Event{revision.OpenedAt.Time, EventOpened, "",
				fmt.Sprintf("Revision %d, %s.", revision.Number, revision.Approval)})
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
			event.Kind = EventIgnored
			event.Detail = fmt.Sprintf("%s. %s", entry.Verdict, cmp.Or(entry.Message, Words(entry.Reason)+"."))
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
		v1alpha1.VerdictApprove: EventApproved, v1alpha1.VerdictReject: EventRejected,
		v1alpha1.VerdictDecline: EventDeclined,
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
		at := operation.CreationTimestamp.Time
		detail := fmt.Sprintf("At level %s, with operation key %s.", spec.Authority.Level, spec.Key)
		if len(status.Attempts) > 0 && status.Attempts[0].Number == 1 {
			at = status.Attempts[0].StartedAt.Time
		}
		if grant := spec.Grant; grant != nil {
			detail = fmt.Sprintf("Under grant %s of %s, with no review. %s", grant.Name, grant.By, detail)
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
	if lift := spec.Lift; lift != nil && lift.Stamp != nil {
		entries = append(entries, Event{lift.Stamp.Seal.Time.Time, EventLifted, lift.Stamp.By.Username, lift.Comment})
	}
	// These times are exact, so they are put in order before any is moved.
	slices.SortStableFunc(entries, func(a, b Event) int { return a.Time.Compare(b.Time) })
	return append(events, entries...)
}

func ending(at time.Time, state v1alpha1.State) Event {
	return Event{at, EventEnded, "", fmt.Sprintf("%s. %s", state.Phase, state.Message)}
}

// ledgerEvents has an event for each attempt, each answer and each finding.
func ledgerEvents(operation *v1alpha1.Operation) (events []Event) {
	book := &operation.Status.Ledger
	for _, attempt := range book.Attempts {
		sent := fmt.Sprintf("Attempt %d", attempt.Number)
		if int(attempt.Part) < len(book.Parts) {
			sent += ": " + book.Parts[attempt.Part].Name
		}
		events = append(events, Event{attempt.StartedAt.Time, EventAttempted, "", sent})
		if attempt.AnsweredAt != nil {
			answer := fmt.Sprintf("Attempt %d: %s. %s", attempt.Number, Words(attempt.Result), attempt.Message)
			kind := EventAnswered
			if attempt.ResolvedBy != "" {
				kind = EventResolved
			}
			events = append(events, Event{attempt.AnsweredAt.Time, kind, attempt.ResolvedBy, strings.TrimSpace(answer)})
		}
	}
	for _, finding := range book.Findings {
		events = append(events, findingEvent(book, finding))
	}
	if found := operation.Spec.Resolution; found != nil && found.Stamp != nil && ledger.FindingOf(book, found) == nil {
		events = append(events, resolutionEvent(book.Phase, found))
	}
	return events
}

func findingEvent(book *v1alpha1.Ledger, finding v1alpha1.Finding) Event {
	event := Event{finding.Time.Time, EventLookedUp, finding.By, ""}
	if finding.Witness == v1alpha1.WitnessPerson {
		event.Kind = EventResolved
	}
	var words []string
	if finding.Discarded != "" {
		event.Kind, words = EventIgnored, []string{finding.Discarded}
	}
	if finding.Result != "" && int(finding.Part) < len(book.Parts) {
		words = append(words,
			fmt.Sprintf("%s: %s, up to attempt %d.",
				Words(finding.Result), book.Parts[finding.Part].Name, finding.Attempt))
	}
	if finding.Retry {
		words = append(words, "Asked for another try.")
	}
	if finding.Abandon {
		words = append(words, "Abandoned the remaining parts.")
	}
	event.Detail = strings.Join(append(words, finding.Message), " ")
	return event
}

// resolutionEvent is for a resolution that is not in the ledger: a PARTIAL Operation's, or one not acted on yet.
func resolutionEvent(phase v1alpha1.Phase, found *v1alpha1.Resolution) Event {
	event := Event{found.Stamp.Seal.Time.Time, EventResolved, found.Stamp.By.Username,
		fmt.Sprintf("%s. %s", Words(found.Outcome), found.Evidence)}
	switch {
	case found.Outcome == "":
		event.Detail = "Abandoned the remaining parts. " + found.Evidence
	case phase == v1alpha1.PhasePartial:
		event.Detail = "The remaining parts: " + event.Detail
	case phase.Final():
		event.Kind, event.Detail = EventIgnored, "Other evidence came first. "+event.Detail
	}
	return event
}
