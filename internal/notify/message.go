package notify

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/safetext"
)

// summaryRunes keeps a summary within a Slack block, however much of it must be escaped.
const summaryRunes = 400

// Message is what a notice says. Its JSON is the data of a CloudEvent, but for RequestEnded, whose data is the Record.
type Message struct {
	Notice `json:"-"`
	Record *audit.Record `json:"-"`

	Tenant    string `json:"tenant"`
	Request   string `json:"request"`
	Action    string `json:"action"`
	Requester string `json:"requester,omitempty"`
	// Summary is the view's, so it is redacted. It may hold an agent's text, as may the request's name and the message.
	Summary string         `json:"summary,omitempty"`
	Level   v1alpha1.Level `json:"level,omitempty"`

	v1alpha1.State `json:",inline"`

	Approval  string       `json:"approval,omitempty"`
	Revision  int32        `json:"revision,omitempty"`
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	Link      string       `json:"link,omitempty"`
}

// ParseInboxURL checks the address that links begin with. An empty one means no links.
func ParseInboxURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(address, "?#") {
		return "", errors.New("must be an http or https URL with no user, query or fragment")
	}
	return strings.TrimRight(parsed.String(), "/"), nil
}

// Compose reads a notice's object in full from the API server. It returns nil if the notice no longer holds.
func (s Subscription) Compose(ctx context.Context, reader client.Reader, notice Notice, inboxURL string) (*Message, error) {
	object := emptyLike(notice.Object)
	if err := reader.Get(ctx, client.ObjectKeyFromObject(notice.Object), object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	for _, current := range s.Notices(object) {
		if current.Occurrence == notice.Occurrence {
			return compose(current, inboxURL)
		}
	}
	return nil, nil
}

func emptyLike(object client.Object) client.Object {
	switch object.(type) {
	case *v1alpha1.Approval:
		return &v1alpha1.Approval{}
	case *v1alpha1.Operation:
		return &v1alpha1.Operation{}
	default:
		return &v1alpha1.ActionRequest{}
	}
}

func compose(notice Notice, inboxURL string) (message *Message, err error) {
	message = &Message{Notice: notice, Tenant: notice.Object.GetNamespace(), Request: notice.Object.GetName(), Action: notice.Action}
	page := "requests"
	switch object := notice.Object.(type) {
	case *v1alpha1.Approval:
		subject := object.Spec.Subject
		page = "reviews"
		message.Request, message.Requester = subject.Request, subject.Requester
		message.Approval, message.Revision, message.ExpiresAt = object.Name, subject.Revision, &subject.ExpiresAt
		message.State = v1alpha1.State{Phase: v1alpha1.PhaseAwaitingApproval, Outcome: v1alpha1.OutcomeRequiresReview, Reason: object.Status.Reason, Message: object.Status.Message}
		message.describe(object.Spec.View, object.Spec.Authority)
	case *v1alpha1.Operation:
		message.Record, err = audit.FromOperation(object)
	case *v1alpha1.ActionRequest:
		message.Record, err = audit.FromRequest(object)
	}
	if record := message.Record; record != nil {
		message.Requester, message.State = record.Origin.Principal.Username, record.State
		message.describe(record.View, record.Authority)
	}
	if inboxURL != "" {
		message.Link = strings.Join([]string{inboxURL, page, message.Tenant, notice.Object.GetName()}, "/")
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

// wording is how an event is put to people, and named to machines.
type wording struct{ headline, invitation, eventType string }

var wordings = map[v1alpha1.NotificationEvent]wording{
	v1alpha1.EventReviewRequested: {"Review needed", "Open the review", "dev.actiongate.review.requested.v1"},
	v1alpha1.EventReviewExpiring:  {"Review about to expire", "Open the review", "dev.actiongate.review.expiring.v1"},
	v1alpha1.EventActionTaken:     {"Action taken", "See what was done", "dev.actiongate.action.taken.v1"},
	v1alpha1.EventOutcomeUnknown:  {"Outcome unknown", "See the attempts", "dev.actiongate.outcome.unknown.v1"},
	v1alpha1.EventOutcomePartial:  {"Only partly applied", "See the parts", "dev.actiongate.outcome.partial.v1"},
	v1alpha1.EventRequestEnded:    {"Request ended", "See the record", "dev.actiongate.request.ended.v1"},
}

// headline holds nothing that an agent chose.
func (m *Message) headline() string {
	return fmt.Sprintf("%s: %s in %s", wordings[m.Event].headline, plain(m.Action), m.Tenant)
}

// facts are the lines below the summary.
func (m *Message) facts() []string {
	var facts []string
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, label+": "+plain(safetext.Clip(value, summaryRunes)))
		}
	}
	add("Request", m.Request)
	add("Asked by", m.Requester)
	add("Level", string(m.Level))
	add("Status", strings.TrimSuffix(string(m.Phase)+". "+m.Message, ". "))
	if m.Revision > 1 {
		add("Revision", fmt.Sprintf("%d; what was first asked has changed", m.Revision))
	}
	if m.ExpiresAt != nil {
		add("Expires", m.ExpiresAt.UTC().Format(time.DateTime)+" UTC")
	}
	return facts
}

// command stands in for the link where no inbox is set.
func (m *Message) command() string {
	if m.Approval != "" {
		return "kubectl actiongate list -n " + m.Tenant
	}
	return "kubectl get operations,actionrequests -n " + m.Tenant
}
