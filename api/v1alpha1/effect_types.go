package v1alpha1

import "k8s.io/apimachinery/pkg/runtime"

// DefaultRepeatWindow is the repeatWindow of an effect that sets none.
const DefaultRepeatWindow Duration = "1h"

// Effect is at most one outside call followed by changes, or changes alone.
type Effect struct {
	// HTTP is a call to a Provider.
	// +optional
	HTTP *HTTPEffect `json:"http,omitempty"`
	// SMTP is a mail through a Provider.
	// +optional
	SMTP *SMTPEffect `json:"smtp,omitempty"`
	// MCP is a call to a tool of an MCP server.
	// +optional
	MCP *MCPEffect `json:"mcp,omitempty"`
	// SQL is a transaction in a PostgreSQL database.
	// +optional
	SQL *SQLEffect `json:"sql,omitempty"`
	// Changes are writes to targets or new Kubernetes objects. They are made in order, once the call is known to be
	// applied.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Changes []Change `json:"changes,omitempty"`
	// SettleAfter is how long past its deadline an attempt might still be applied. Until then, not finding the effect
	// proves nothing. Set it above the sum of clock skew, a process pause and the provider's own delay. The default is
	// 5m.
	// +optional
	SettleAfter Duration `json:"settleAfter,omitempty"`
	// RepeatWindow is how long after the effect was applied a request for the same effect on the same targets is
	// refused as a duplicate, unless it sets repeatOf. The default is 1h, and 0s turns it off. It doesn't apply to
	// reads, repeatable calls, or effects that only patch or delete Kubernetes objects.
	// +optional
	RepeatWindow Duration `json:"repeatWindow,omitempty"`
	// HoldKey is a template for the lock that an action with no target takes. Requests with the same key run one at a
	// time. The default is the effect's hash.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	HoldKey string `json:"holdKey,omitempty"`
}

// HTTPRequest is the template of a request. Each value is escaped for its place, and is never expanded as a template
// itself.
type HTTPRequest struct {
	// Method is POST by default, and GET for a lookup or an action of impact Read.
	// +kubebuilder:validation:Enum=GET;POST;PUT;PATCH;DELETE
	// +optional
	Method string `json:"method,omitempty"`
	// Path is a template for the path below the Provider's URL. Each ${…} is escaped within its segment.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	Path string `json:"path"`
	// Query holds a template for each parameter. A list repeats the parameter; null leaves it out.
	// +kubebuilder:validation:MaxProperties=64
	// +optional
	Query map[string]string `json:"query,omitempty"`
	// Headers holds a template for each header. Null leaves it out.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Headers map[string]string `json:"headers,omitempty"`
	// JSON is the body, with a template in any string. A string that is one expression keeps that value's type.
	// +optional
	JSON *JSON `json:"json,omitempty"`
	// Form is a form-encoded body. Nested keys are sent as a[b] and a[0]; null is left out.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Form *runtime.RawExtension `json:"form,omitempty"`
}

// ReplyRules say what a reply proves. If a reply matches two of them, the outcome is unknown.
type ReplyRules struct {
	// AppliedWhen is a CEL condition over `response` that is true if the call was applied. By default a 2xx status
	// means applied.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	AppliedWhen string `json:"appliedWhen,omitempty"`
	// NotAppliedWhen is a CEL condition over `response` that is true if nothing happened and the call may be made
	// again.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	NotAppliedWhen string `json:"notAppliedWhen,omitempty"`
	// RejectedWhen is a CEL condition over `response` that is true if the provider definitely refused. The call is not
	// made again.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	RejectedWhen string `json:"rejectedWhen,omitempty"`
	// ErrorMessage is a template over `response` that explains a reply that was not applied. Requesters see it.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	ErrorMessage string `json:"errorMessage,omitempty"`
}

// HTTPEffect is a call to a Provider.
type HTTPEffect struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`

	HTTPRequest `json:",inline"`
	ReplyRules  `json:",inline"`

	// Repeatable says that making the call twice is harmless, so the gate retries it after an unknown outcome and takes
	// no hold. The default is true for impact Read, and false otherwise.
	// +optional
	Repeatable *bool `json:"repeatable,omitempty"`
	// Receipt holds a template over `response` for each field of status.receipt. Requesters see it.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Receipt map[string]string `json:"receipt,omitempty"`
	// Result is a template over `response` for status.result, at most 64 KiB. For impact Read the default is the whole
	// body.
	// +optional
	Result *JSON `json:"result,omitempty"`
	// Lookup asks the provider about an attempt whose outcome is unknown.
	// +optional
	Lookup *Lookup `json:"lookup,omitempty"`
}

// Lookup is a read that finds an effect, or proves that there is none.
type Lookup struct {
	HTTPRequest `json:",inline"`

	// AppliedWhen is a CEL condition over `response` that is true where the effect was found.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	AppliedWhen string `json:"appliedWhen"`
	// AbsentWhen is a CEL condition over `response` that is true if the reply proves that there is no effect. If unset,
	// not finding one proves nothing.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	AbsentWhen string `json:"absentWhen,omitempty"`
	// Receipt holds a template over `response` for each field of status.receipt.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Receipt map[string]string `json:"receipt,omitempty"`
}

// SMTPEffect is one mail. Every field is a template. A list of addresses may also be one template that gives a list.
type SMTPEffect struct {
	// Provider is the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`
	// From is the sender's address.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	From string `json:"from"`
	// To is an address or a list of them.
	// +optional
	To *JSON `json:"to,omitempty"`
	// CC is an address or a list of them.
	// +optional
	CC *JSON `json:"cc,omitempty"`
	// BCC is an address or a list of them.
	// +optional
	BCC *JSON `json:"bcc,omitempty"`
	// ReplyTo is the address for replies.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	ReplyTo string `json:"replyTo,omitempty"`
	// Subject is one line.
	// +kubebuilder:validation:MaxLength=2048
	Subject string `json:"subject"`
	// Text is the plain body.
	// +kubebuilder:validation:MaxLength=131072
	// +optional
	Text string `json:"text,omitempty"`
	// HTML is the HTML body. Each ${…} is escaped.
	// +kubebuilder:validation:MaxLength=131072
	// +optional
	HTML string `json:"html,omitempty"`
}

// Change is one write. Exactly one of merge, strategic, delete, create and http is set. In its templates, `target` is
// the object being changed.
type Change struct {
	// Target is the role to change. For a role with `many`, each of its objects is changed in turn. It is required,
	// except with create, which has none.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Target string `json:"target,omitempty"`
	// Merge is the template of a JSON merge patch.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Merge *runtime.RawExtension `json:"merge,omitempty"`
	// Strategic is the template of a strategic merge patch, for built-in kinds.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Strategic *runtime.RawExtension `json:"strategic,omitempty"`
	// Delete deletes the target.
	// +optional
	Delete bool `json:"delete,omitempty"`
	// Create is the template of an object to create in the tenant. Its name defaults to operation.key.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Create *runtime.RawExtension `json:"create,omitempty"`
	// HTTP is a call to an outside target's Provider. It may be repeated, so making it twice must be harmless.
	// +optional
	HTTP *HTTPChange `json:"http,omitempty"`
}

// HTTPChange is a repeatable call about an outside target.
type HTTPChange struct {
	HTTPRequest `json:",inline"`
	ReplyRules  `json:",inline"`
}
