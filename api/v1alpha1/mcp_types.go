package v1alpha1

// MaxToolResultBytes bounds status.result for a tool's call, whose content is what the agent asked for.
const MaxToolResultBytes = 256 << 10

// MCPProvider is an MCP server that speaks Streamable HTTP.
type MCPProvider struct {
	// URL is the server's endpoint, such as https://files.example.com/mcp. It has no user, query or fragment.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	URL string `json:"url"`
	// AllowInsecure permits plain http outside loopback and cluster-local names.
	// +optional
	AllowInsecure bool `json:"allowInsecure,omitempty"`
	// Headers are sent with every call. Approvers see them, so one that holds a credential is refused: use auth.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Headers map[string]string `json:"headers,omitempty"`
	// Auth says how calls are authenticated. If unset, they carry no credential.
	// +optional
	Auth *HTTPAuth `json:"auth,omitempty"`
	// TLS sets a custom CA or a client certificate.
	// +optional
	TLS *TLS `json:"tls,omitempty"`
	// Timeout is the time limit for one call. The default is 30s, and the maximum is 10m.
	// +optional
	Timeout Duration `json:"timeout,omitempty"`
}

// Tool says how an action is offered to agents over MCP.
type Tool struct {
	// Name is the tool's name. The default is the action's.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_.-]+$`
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Name string `json:"name,omitempty"`
	// Passthrough offers the tool as its own server does: its input is the arguments alone, with no key, and a
	// confirmed call returns the tool's own content. Every target then needs a name.
	// +optional
	Passthrough bool `json:"passthrough,omitempty"`
}

// ToolCall is the template of a call to a tool.
type ToolCall struct {
	// Tool is the tool's name at its server. It is not a template.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Tool string `json:"tool"`
	// ToolHash pins the tool's name, description and input schema, as `kubectl actiongate import mcp` prints it. While
	// the server's differs, the tool gets no call. If unset, any tool of that name is called.
	// +kubebuilder:validation:Pattern=`^sha256:[0-9a-f]{64}$`
	// +kubebuilder:validation:MaxLength=71
	// +optional
	ToolHash string `json:"toolHash,omitempty"`
	// Arguments is an object, with a template in any string. For an effect the default is the request's arguments.
	// For a target, a fact or a lookup the default is none.
	// +optional
	Arguments *JSON `json:"arguments,omitempty"`
}

// MCPEffect is a call to a tool of an MCP server. In its rules, `response` holds isError, content, structuredContent
// and text. By default a result without isError means applied. One with isError leaves a write's outcome unknown,
// and ends a read FAILED.
type MCPEffect struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`

	ToolCall   `json:",inline"`
	ReplyRules `json:",inline"`
	// Repeatable says that making the call twice is harmless, so the gate retries it after an unknown outcome and takes
	// no hold. The default is true for impact Read, and false otherwise.
	// +optional
	Repeatable *bool `json:"repeatable,omitempty"`
	// Receipt holds a template over `response` for each field of status.receipt. Requesters see it.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Receipt map[string]string `json:"receipt,omitempty"`
	// Result is a template over `response` for status.result, at most 256 KiB. The default is an object with the tool's
	// content and structuredContent.
	// +optional
	Result *JSON `json:"result,omitempty"`
	// Lookup asks another tool of the server about an attempt whose outcome is unknown.
	// +optional
	Lookup *ToolLookup `json:"lookup,omitempty"`
}

// ToolLookup is a call to a tool that changes nothing, and finds an effect or proves that there is none.
type ToolLookup struct {
	ToolCall `json:",inline"`
	// AppliedWhen is a CEL condition over `response` that is true where the effect was found.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	AppliedWhen string `json:"appliedWhen"`
	// AbsentWhen is a CEL condition over `response` that is true if the result proves that there is no effect. If
	// unset, not finding one proves nothing.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	AbsentWhen string `json:"absentWhen,omitempty"`
	// Receipt holds a template over `response` for each field of status.receipt.
	// +kubebuilder:validation:MaxProperties=32
	// +optional
	Receipt map[string]string `json:"receipt,omitempty"`
}

// MCPSource is a record that is read by calling a tool, at every evaluation and without approval. So the tool must
// change nothing. In its arguments, `target.name` is the name asked for.
type MCPSource struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`

	ToolCall `json:",inline"`
	// MissingWhen is a CEL condition over `response` that is true if the record does not exist, such as
	// response.isError && response.text.startsWith('ENOENT').
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	MissingWhen string `json:"missingWhen,omitempty"`
	// Kind is what requests and messages call the record. The default is Record.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Kind string `json:"kind,omitempty"`
	// PollInterval is how often the record is read while a review is open. The default is 1m.
	// +optional
	PollInterval Duration `json:"pollInterval,omitempty"`
}

// RenderedToolCall is a call to a tool, less its credential. Its size is bounded with the whole effect's.
type RenderedToolCall struct {
	// Provider is the Provider's name.
	Provider string `json:"provider"`
	// URL is the server's endpoint.
	URL string `json:"url"`
	// Headers are the Provider's headers.
	// +optional
	Headers map[string]string `json:"headers,omitempty"`
	// Tool is the tool's name.
	Tool string `json:"tool"`
	// ToolHash is what the tool is pinned to.
	// +optional
	ToolHash string `json:"toolHash,omitempty"`
	// Arguments are the tool's arguments.
	// +optional
	Arguments *JSON `json:"arguments,omitempty"`
}
