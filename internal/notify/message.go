package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/store/anchor"
)

// summaryRunes keeps a summary within a Slack block, however much of it must be escaped.
const summaryRunes = 400

// Message is the content of a notice. Its JSON is a CloudEvent's data, except for RequestEnded, which sends the Record.
type Message struct {
	Notice `json:"-"`
	Record *audit.Record `json:"-"`

	Tenant    string `json:"tenant,omitempty"`
	Request   string `json:"request,omitempty"`
	Action    string `json:"action,omitempty"`
	Requester string `json:"requester,omitempty"`
	// Summary is the view's, so it is redacted. Like Request and Message, it may hold an agent's text.
	Summary string         `json:"summary,omitempty"`
	Level   v1alpha1.Level `json:"level,omitempty"`

	v1alpha1.State `json:",inline"`

	Approval  string       `json:"approval,omitempty"`
	Revision  int32        `json:"revision,omitempty"`
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	Link      string       `json:"link,omitempty"`

	// Frozen says which freeze holds back a request under review.
	Frozen string      `json:"frozen,omitempty"`
	Freeze *FreezeNews `json:"freeze,omitempty"`
	Grant  *GrantNews  `json:"grant,omitempty"`
	// By made or lifted the freeze, made the grant or lifted the Reject. Comment is the reason that was given.
	By      string `json:"by,omitempty"`
	Comment string `json:"comment,omitempty"`

	// Checkpoint is the archive's signed note.
	Checkpoint string `json:"checkpoint,omitempty"`
}

// ParseInboxURL checks the address that links begin with. An empty one means no links.
func ParseInboxURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	parsed, err := url.Parse(address)
	isWeb := err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Host != ""
	if !isWeb || parsed.User != nil || strings.ContainsAny(address, "?#") {
		return "", errors.New("must be an http or https URL with no user, query or fragment")
	}
	return strings.TrimRight(parsed.String(), "/"), nil
}

// Compose reads a notice's whole object, since the cache trims it. It returns nil if the notice no longer applies.
func (s Subscription) Compose(
	ctx context.Context, live client.Reader, find FindOperation, notice Notice, inbox string,
) (*Message, error) {
	if head, isCheckpoint := notice.Object.(*corev1.ConfigMap); isCheckpoint {
		return &Message{Notice: notice, Checkpoint: head.Data[anchor.CheckpointEntry]}, nil
	}
	if _, isFreeze := notice.Object.(*v1alpha1.ActionFreeze); isFreeze {
		if holds, err := freezeNoticeHolds(ctx, live, notice); !holds {
			return nil, err
		}
		return compose(notice, inbox)
	}
	object, err := notice.read(ctx, live, find)
	if object == nil {
		return nil, err
	}
	for _, current := range s.Notices(object) {
		if current.Occurrence == notice.Occurrence {
			return compose(current, inbox)
		}
	}
	return nil, nil
}

// read returns nil if the notice's object is gone.
func (n Notice) read(ctx context.Context, live client.Reader, find FindOperation) (client.Object, error) {
	object := reflect.New(reflect.TypeOf(n.Object).Elem()).Interface().(client.Object)
	switch {
	case n.kept != nil:
		if err := json.Unmarshal(n.kept, object); err != nil {
			return nil, err
		}
	case n.archived && n.Object == anOperation:
		operation, err := find(ctx, n.Key().Namespace, n.Key().Name)
		if operation == nil {
			return nil, err
		}
		return operation, nil
	default:
		if err := live.Get(ctx, n.Key(), object); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
	}
	return object, nil
}

func compose(notice Notice, inboxURL string) (message *Message, err error) {
	tenant, name := notice.tenant(), notice.Object.GetName()
	message = &Message{Notice: notice, Tenant: tenant, Request: name, Action: notice.Action}
	page := []string{"requests", tenant, name}
	switch object := notice.Object.(type) {
	case *v1alpha1.Approval:
		subject := object.Spec.Subject
		page[0] = "reviews"
		message.Request, message.Requester = subject.Request, subject.Requester
		message.Approval, message.Revision, message.ExpiresAt = object.Name, subject.Revision, &subject.ExpiresAt
		message.State = v1alpha1.State{
			Phase: v1alpha1.PhaseAwaitingApproval, Outcome: v1alpha1.OutcomeRequiresReview,
			Reason: object.Status.Reason, Message: object.Status.Message,
		}
		message.describe(object.Spec.View, object.Spec.Authority)
	case *v1alpha1.Operation:
		message.Record, err = audit.FromOperation(object)
		if lift := object.Spec.Lift; notice.Event == v1alpha1.EventRejectLifted {
			message.By, message.Comment = lift.Stamp.By.Username, lift.Comment
		}
	case *v1alpha1.ActionFreeze:
		page = []string{"controls"}
		message.describeFreeze(object)
	case *v1alpha1.ActionGrant:
		page = []string{"controls"}
		message.describeGrant(object)
	case *v1alpha1.ActionRequest:
		message.Record, err = audit.FromRequest(object)
	}
	if record := message.Record; record != nil {
		message.Requester, message.State = record.Origin.Principal.Username, record.State
		message.Grant = newsOfUse(record.Grant)
		message.describe(record.View, record.Authority)
	}
	if inboxURL != "" {
		message.Link = inboxURL + "/" + strings.Join(page, "/")
	}
	return message, err
}

func (m *Message) describe(shown *v1alpha1.View, authority *v1alpha1.Authority) {
	if shown != nil {
		m.Summary = safetext.Clip(shown.Summary, summaryRunes)
	}
	if authority != nil {
		m.Level = authority.Level
	}
}

// wording is an event's text for people, and its type in CloudEvents.
type wording struct{ headline, invitation, eventType string }

var wordings = map[v1alpha1.NotificationEvent]wording{
	v1alpha1.EventReviewRequested: {"Review needed", "Open the review", "dev.actiongate.review.requested.v1"},
	v1alpha1.EventReviewExpiring:  {"Review about to expire", "Open the review", "dev.actiongate.review.expiring.v1"},
	v1alpha1.EventActionTaken:     {"Action taken", "See what was done", "dev.actiongate.action.taken.v1"},
	v1alpha1.EventOutcomeUnknown:  {"Outcome unknown", "See the attempts", "dev.actiongate.outcome.unknown.v1"},
	v1alpha1.EventOutcomePartial:  {"Only partly applied", "See the parts", "dev.actiongate.outcome.partial.v1"},
	v1alpha1.EventRequestEnded:    {"Request ended", "See the record", "dev.actiongate.request.ended.v1"},
	v1alpha1.EventFreezeBegan:     {"Freeze in force", "See the freezes", "dev.actiongate.freeze.began.v1"},
	v1alpha1.EventFreezeEnded:     {"Freeze ended", "See the freezes", "dev.actiongate.freeze.ended.v1"},
	v1alpha1.EventGrantMade:       {"Grant made", "See the grants", "dev.actiongate.grant.made.v1"},
	v1alpha1.EventRejectLifted:    {"Reject lifted", "See the record", "dev.actiongate.reject.lifted.v1"},
	EventCheckpoint:               {eventType: "dev.actiongate.archive.checkpoint.v1"},
}

// EventType is the message's type in CloudEvents.
func (m *Message) EventType() string { return wordings[m.Event].eventType }

// Invitation is the text of the link.
func (m *Message) Invitation() string { return wordings[m.Event].invitation }

// Headline holds nothing that an agent chose.
func (m *Message) Headline() string {
	return fmt.Sprintf("%s: %s in %s", wordings[m.Event].headline, Plain(cmp.Or(m.Action, m.Subject())), m.place())
}

// Subject is the name of the request, freeze or grant that the message is about.
func (m *Message) Subject() string { return cmp.Or(m.Request, m.Object.GetName()) }

func (m *Message) place() string { return cmp.Or(m.Tenant, "every tenant") }

// Facts are the lines below the summary.
func (m *Message) Facts() (facts []string) {
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, label+": "+Plain(safetext.Clip(value, summaryRunes)))
		}
	}
	add("Request", m.Request)
	if m.Request != "" {
		add("Asked by", m.Requester)
	}
	add("Level", string(m.Level))
	add("Status", strings.TrimSuffix(string(m.Phase)+". "+m.Message, ". "))
	if m.Revision > 1 {
		add("Revision", fmt.Sprintf("%d; what was first asked has changed", m.Revision))
	}
	if m.ExpiresAt != nil {
		add("Expires", inUTC(m.ExpiresAt))
	}
	m.addControlFacts(add)
	return facts
}

// Command replaces the link if no inbox is configured.
func (m *Message) Command() string {
	switch {
	case m.Approval != "":
		return "kubectl actiongate list -n " + m.Tenant
	case m.Freeze != nil:
		return "kubectl get actionfreezes -n " + m.Object.GetNamespace()
	case m.Event == v1alpha1.EventGrantMade:
		return "kubectl actiongate grants -n " + m.Tenant
	}
	return "kubectl get operations,actionrequests -n " + m.Tenant
}
