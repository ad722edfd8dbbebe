package v1alpha1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NotificationChannel sends notifications to people or to an audit system. Delivery is at least once, and never delays
// an action.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=actiongate
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Pending",type=integer,JSONPath=`.status.pending`
// +kubebuilder:printcolumn:name="Durable",type=boolean,JSONPath=`.spec.durable`,priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type NotificationChannel struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the destination and its filters.
	Spec NotificationChannelSpec `json:"spec"`
	// Status says whether messages are getting through.
	// +kubebuilder:default={observedGeneration:-1}
	// +optional
	Status NotificationChannelStatus `json:"status,omitzero"`
}

// NotificationEvent is a type of notification.
// +kubebuilder:validation:Enum=ReviewRequested;ReviewExpiring;ActionTaken;OutcomeUnknown;OutcomePartial;RequestEnded;FreezeBegan;FreezeEnded;GrantMade;RejectLifted
type NotificationEvent string

// The events.
const (
	// EventReviewRequested is an Approval that waits for people.
	EventReviewRequested NotificationEvent = "ReviewRequested"
	// EventReviewExpiring is an Approval that still waits shortly before it expires.
	EventReviewExpiring NotificationEvent = "ReviewExpiring"
	// EventActionTaken is a confirmed request that a rule at level Notify matched.
	EventActionTaken NotificationEvent = "ActionTaken"
	// EventOutcomeUnknown is an attempt that may or may not have been applied.
	EventOutcomeUnknown NotificationEvent = "OutcomeUnknown"
	// EventOutcomePartial is an effect that was applied only in part.
	EventOutcomePartial NotificationEvent = "OutcomePartial"
	// EventRequestEnded is any request whose audit record is complete.
	EventRequestEnded NotificationEvent = "RequestEnded"
	// EventFreezeBegan is a freeze that is in force, and EventFreezeEnded one that was lifted or ran out.
	EventFreezeBegan NotificationEvent = "FreezeBegan"
	EventFreezeEnded NotificationEvent = "FreezeEnded"
	// EventGrantMade is a new grant.
	EventGrantMade NotificationEvent = "GrantMade"
	// EventRejectLifted is a Reject that a person took back.
	EventRejectLifted NotificationEvent = "RejectLifted"
)

// Defaults of a channel's timing.
const (
	DefaultRemindBefore = time.Hour
	DefaultUnknownAfter = 10 * time.Second
)

// Why a channel is not ready, besides the reasons that it shares with Providers.
const (
	ReasonDeliveryFailed  Reason = "DeliveryFailed"  // A message was not accepted.
	ReasonEndpointGone    Reason = "EndpointGone"    // The receiver answered 410, asking for no more messages.
	ReasonFilterUnmatched Reason = "FilterUnmatched" // A filter names an action or tenants that don't exist.
)

// NotificationChannelSpec is a destination and its filters. Exactly one of slack, email and webhook is set.
type NotificationChannelSpec struct {
	// Slack posts to an incoming webhook.
	// +optional
	Slack *SlackChannel `json:"slack,omitempty"`
	// Email sends mail through a Provider.
	// +optional
	Email *EmailChannel `json:"email,omitempty"`
	// Webhook posts CloudEvents, signed as Standard Webhooks.
	// +optional
	Webhook *WebhookChannel `json:"webhook,omitempty"`
	// Events are the types of notification to send. If unset, a webhook gets all of them, and Slack and email get all
	// but RequestEnded.
	// +kubebuilder:validation:MaxItems=16
	// +listType=set
	// +optional
	Events []NotificationEvent `json:"events,omitempty"`
	// Actions limits the channel to these ActionDefinitions. If unset, it covers all actions.
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=set
	// +optional
	Actions []string `json:"actions,omitempty"`
	// NamespaceSelector limits the channel to these tenants. If unset, it covers all tenants.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
	// RemindBefore is how long before a review expires ReviewExpiring is sent, though never in the first half
	// of the review's time. The default is 1h.
	// +optional
	RemindBefore Duration `json:"remindBefore,omitempty"`
	// UnknownAfter is how long an outcome must stay unknown before OutcomeUnknown is sent, so that a lookup
	// can settle it first. The default is 10s.
	// +optional
	UnknownAfter Duration `json:"unknownAfter,omitempty"`
	// Durable sends every audit record that passes the filters, including those older than the channel. Retention then
	// deletes no record until the receiver has accepted it. It needs a webhook that gets RequestEnded.
	// +optional
	Durable bool `json:"durable,omitempty"`
	// Suspend stops sending. Notifications that are still due are sent once it is unset.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// HookEndpoint is a URL that is itself a secret.
type HookEndpoint struct {
	// URLFrom holds the URL, which never appears in a status or a log.
	URLFrom SecretKey `json:"urlFrom"`
	// AllowInsecure permits plain http outside loopback and cluster-local names.
	// +optional
	AllowInsecure bool `json:"allowInsecure,omitempty"`
	// TLS sets a custom CA or a client certificate.
	// +optional
	TLS *TLS `json:"tls,omitempty"`
}

// SlackChannel is a Slack incoming webhook.
type SlackChannel struct {
	HookEndpoint `json:",inline"`
}

// WebhookChannel is a receiver of CloudEvents.
type WebhookChannel struct {
	HookEndpoint `json:",inline"`

	// SigningKeyFrom holds "whsec_" and the base64 of 24 to 64 random bytes.
	// To rotate, list several with white space between them: each one signs.
	SigningKeyFrom SecretKey `json:"signingKeyFrom"`
}

// EmailChannel is a list of recipients.
type EmailChannel struct {
	// Provider names a Provider with smtp. Its namespaceSelector limits actions, not channels.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Provider string `json:"provider"`
	// From is the sender's address.
	// +kubebuilder:validation:MaxLength=320
	From string `json:"from"`
	// To are the recipients' addresses.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=50
	// +kubebuilder:validation:items:MaxLength=320
	// +listType=set
	To []string `json:"to"`
}

// NotificationChannelStatus says whether messages are getting through.
type NotificationChannelStatus struct {
	Observed `json:",inline"`

	// Pending is how many messages are due and not yet accepted.
	// +optional
	Pending int32 `json:"pending"`
	// Shards has the report of each operator shard. Editing the channel drops those of shards that no longer run.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	// +optional
	Shards []DeliveryReport `json:"shards,omitempty"`
}

// DeliveryReport is how one operator shard is doing with a channel.
type DeliveryReport struct {
	// Name is the operator's --shard, or "default".
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
	// Pending is how many of its messages are due and not yet accepted.
	// +optional
	Pending int32 `json:"pending,omitempty"`
	// LastDeliveredAt is when a message was last accepted.
	// +optional
	LastDeliveredAt *metav1.MicroTime `json:"lastDeliveredAt,omitempty"`
	// Reason is Ready, or why messages are not getting through.
	Reason Reason `json:"reason"`
	// Message describes the failure.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
}

// NotificationChannelList is a list of NotificationChannels.
// +kubebuilder:object:root=true
type NotificationChannelList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []NotificationChannel `json:"items"`
}
