package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// Subject is exactly what is authorised. Each hash is "sha256:" and hex, over RFC 8785 JSON.
// +structType=atomic
type Subject struct {
	// Format names the fields here and how each hash is made. The only format is "v1".
	// +kubebuilder:validation:MaxLength=16
	Format string `json:"format"`
	// Request is the request's name.
	// +kubebuilder:validation:MaxLength=253
	Request string `json:"request"`
	// RequestUID is the request's UID.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	RequestUID types.UID `json:"requestUID"`
	// Revision counts the request's reviews from 1. It is 0 for a request that needed none.
	Revision int32 `json:"revision"`
	// Tenant is the namespace.
	// +kubebuilder:validation:MaxLength=63
	Tenant string `json:"tenant"`
	// Requester is the requester's user name.
	// +kubebuilder:validation:MaxLength=512
	Requester string `json:"requester"`
	// Action is the definition's name.
	// +kubebuilder:validation:MaxLength=253
	Action string `json:"action"`
	// Targets are the objects acted on, at their versions.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Targets []BoundTarget `json:"targets,omitempty"`
	// ArgumentHash covers the arguments with their defaults, and secrets as ciphertext.
	ArgumentHash Hash `json:"argumentHash"`
	// EffectHash covers view.effect: the rendered call, its destination and the changes.
	EffectHash Hash `json:"effectHash"`
	// ViewHash covers the view.
	ViewHash Hash `json:"viewHash"`
	// PolicyVersion covers the definition, the policy rules that matched and the versions of the policies that apply.
	PolicyVersion Hash `json:"policyVersion"`
	// ExpiresAt is the last moment at which anything may be sent.
	ExpiresAt metav1.Time `json:"expiresAt"`
	// Digest is the hash of all the other fields. A decision names it.
	// +optional
	Digest Hash `json:"digest,omitempty"`
}

// Hash is "sha256:" and 64 hex digits.
// +kubebuilder:validation:MaxLength=71
type Hash = string

// BoundTarget is one object at one version.
type BoundTarget struct {
	// Role is its role in the definition.
	// +kubebuilder:validation:MaxLength=63
	Role string `json:"role"`
	// Kind is its kind.
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind"`
	// Name is its name.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
	// UID is its UID. For a target at a Provider it is a hash of the read.
	// +kubebuilder:validation:MaxLength=128
	UID string `json:"uid"`
	// Version is its generation, its resourceVersion, or the value of the definition's version expression.
	// +kubebuilder:validation:MaxLength=256
	Version string `json:"version"`
}

// View is what approvers are shown, made from the values that were hashed. The gate never sends from it.
// +structType=atomic
type View struct {
	// Summary is the definition's one line, with control characters escaped.
	// +kubebuilder:validation:MaxLength=262144
	Summary string `json:"summary"`
	// Arguments are the arguments with their defaults. A secret is [REDACTED]; a top-level string
	// over 512 code points is its first 512 and …[TRUNCATED].
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Arguments *runtime.RawExtension `json:"arguments,omitempty"`
	// ArgumentDigests maps each truncated argument to the hex SHA-256 of its full UTF-8 value.
	// +optional
	ArgumentDigests map[string]string `json:"argumentDigests,omitempty"`
	// Withheld lists the secrets, which have no digest.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Withheld []Withheld `json:"withheld,omitempty"`
	// Amendable says which arguments the requester may still correct, and by how much.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Amendable []Amendable `json:"amendable,omitempty"`
	// Effect is the whole rendered effect, with a placeholder for operation.key.
	Effect RenderedEffect `json:"effect"`
}

// WithheldCause says why a value is treated as a secret.
// +kubebuilder:validation:Enum=Schema;SensitiveKey;CredentialShape
type WithheldCause string

// The causes. All but WithheldBySchema need an approver's acknowledgement, since an agent could hide text that way.
const (
	WithheldBySchema WithheldCause = "Schema"
	WithheldByKey    WithheldCause = "SensitiveKey"
	WithheldByShape  WithheldCause = "CredentialShape"
)

// Withheld is one secret among the arguments.
type Withheld struct {
	// Path is a JSON pointer into the arguments, such as /login/password.
	// +kubebuilder:validation:MaxLength=1024
	Path string `json:"path"`
	// Cause is why it is withheld.
	Cause WithheldCause `json:"cause"`
}

// RenderedEffect is an effect with every template filled in.
type RenderedEffect struct {
	// HTTP is the call.
	// +optional
	HTTP *RenderedHTTP `json:"http,omitempty"`
	// SMTP is the mail.
	// +optional
	SMTP *RenderedMail `json:"smtp,omitempty"`
	// MCP is the call to a tool.
	// +optional
	MCP *RenderedToolCall `json:"mcp,omitempty"`
	// SQL is the transaction.
	// +optional
	SQL *RenderedSQL `json:"sql,omitempty"`
	// Changes has one entry for each object that is changed.
	// +kubebuilder:validation:MaxItems=116
	// +listType=atomic
	// +optional
	Changes []RenderedChange `json:"changes,omitempty"`
	// WithheldMAC binds the parts shown as [REDACTED]. It is keyed, so it can't be used to guess them.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	WithheldMAC string `json:"withheldMAC,omitempty"`
}

// RenderedHTTP is an HTTP request, less its credential. Its size is bounded with the whole effect's.
type RenderedHTTP struct {
	// Provider is the Provider's name.
	Provider string `json:"provider"`
	// Method is the HTTP method.
	Method string `json:"method"`
	// URL is the whole URL, escaped, with its query.
	URL string `json:"url"`
	// Headers are the action's and the Provider's headers.
	// +optional
	Headers map[string]string `json:"headers,omitempty"`
	// JSON is a JSON body.
	// +optional
	JSON *JSON `json:"json,omitempty"`
	// Form is a form body, with nested keys flattened.
	// +optional
	Form map[string]string `json:"form,omitempty"`
}

// RenderedMail is a mail. Its size is bounded with the whole effect's.
type RenderedMail struct {
	// Provider is the Provider's name.
	Provider string `json:"provider"`
	// Relay is the URL of the relay.
	Relay string `json:"relay"`
	// From is the sender.
	From string `json:"from"`
	// To are the recipients.
	// +listType=atomic
	// +optional
	To []string `json:"to,omitempty"`
	// CC get a copy.
	// +listType=atomic
	// +optional
	CC []string `json:"cc,omitempty"`
	// BCC get a blind copy.
	// +listType=atomic
	// +optional
	BCC []string `json:"bcc,omitempty"`
	// ReplyTo is the address for replies.
	// +optional
	ReplyTo string `json:"replyTo,omitempty"`
	// Subject is the subject.
	Subject string `json:"subject"`
	// Text is the plain body.
	// +optional
	Text string `json:"text,omitempty"`
	// HTML is the HTML body.
	// +optional
	HTML string `json:"html,omitempty"`
}

// ChangeType is how an object is changed.
// +kubebuilder:validation:Enum=merge;strategic;delete;create;http
type ChangeType string

// The types of change.
const (
	ChangeMerge     ChangeType = "merge"
	ChangeStrategic ChangeType = "strategic"
	ChangeDelete    ChangeType = "delete"
	ChangeCreate    ChangeType = "create"
	ChangeHTTP      ChangeType = "http"
)

// RenderedChange is a change to one object.
type RenderedChange struct {
	// Type is merge, strategic, delete, create or http.
	Type ChangeType `json:"type"`
	// APIVersion is the object's group and version. An http target has none.
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`
	// Kind is the object's kind.
	Kind string `json:"kind"`
	// Name is the object's name.
	Name string `json:"name"`
	// Body is the patch, or the object to create.
	// +optional
	Body *JSON `json:"body,omitempty"`
	// HTTP is the call of an http change.
	// +optional
	HTTP *RenderedHTTP `json:"http,omitempty"`
}

// Origin is what an Approval or Operation keeps of its request, which may be deleted first.
// +structType=atomic
type Origin struct {
	// UID is the request's UID.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	UID types.UID `json:"uid"`
	// Action is the definition's name.
	// +kubebuilder:validation:MaxLength=253
	Action string `json:"action"`
	// Principal is who asked. It is empty for a request that had no valid seal.
	// +optional
	Principal Principal `json:"principal,omitzero"`
	// Provenance is the agent's claim.
	// +optional
	Provenance *Provenance `json:"provenance,omitempty"`
	// RepeatOf names the request whose effect this one said that it repeats on purpose.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	RepeatOf string `json:"repeatOf,omitempty"`
	// CreatedAt is when the request was admitted.
	CreatedAt metav1.MicroTime `json:"createdAt"`
	// Fingerprint covers the user name, action, targets, arguments and repeatOf. A request re-created with the same one
	// gets the stored result.
	Fingerprint Hash `json:"fingerprint"`
	// KeyID names the key under which the fingerprint saw the request's secrets, if it has any.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	KeyID string `json:"keyID,omitempty"`
}

// Likeness has hashes by which requests are compared with one another. Secrets are left out of them.
// +structType=atomic
type Likeness struct {
	// Effect is equal for requests that would do the same thing.
	Effect Hash `json:"effect"`
	// Arguments is equal for requests with the same action and arguments.
	Arguments Hash `json:"arguments"`
	// Place is equal for requests with no target that share a holdKey or, lacking one, a Provider.
	// +optional
	Place Hash `json:"place,omitempty"`
}
