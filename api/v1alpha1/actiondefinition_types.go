package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// ActionDefinition declares an action that agents may request: its arguments, targets, preconditions, who must approve
// it, and its effect. Its name is the action's name.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=actiongate,shortName=actiondef
// +kubebuilder:printcolumn:name="Impact",type=string,JSONPath=`.spec.impact`
// +kubebuilder:printcolumn:name="Level",type=string,JSONPath=`.spec.authority.level`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type ActionDefinition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the action.
	Spec ActionDefinitionSpec `json:"spec"`
	// Status says whether the action can run.
	// +kubebuilder:default={observedGeneration:-1}
	// +optional
	Status Observed `json:"status,omitzero"`
}

// ActionDefinitionSpec describes an action. A condition is a CEL expression that gives a bool. A template is text in
// which each ${…} is replaced by the value of a CEL expression.
type ActionDefinitionSpec struct {
	// Description tells agents and people what the action does. Editing it leaves open Approvals valid.
	// +kubebuilder:validation:MaxLength=16384
	// +optional
	Description string `json:"description,omitempty"`
	// Tool says how the action is offered over MCP. By default the tool has the action's name, and takes a key.
	// +optional
	Tool *Tool `json:"tool,omitempty"`
	// Impact is Read, Write or Destructive. Policies can match on it. It doesn't set the level.
	Impact Impact `json:"impact"`
	// Arguments is a structural OpenAPI v3 schema of type object, as in a CRD. Undeclared arguments are refused. A
	// value marked `format: password` is encrypted, and shown as [REDACTED]. If unset, the action takes no arguments.
	// A schema that has `$schema` is read as that draft of JSON Schema instead, as MCP servers write them. It says
	// itself whether undeclared arguments are allowed, and null in it is written "${null}".
	// +kubebuilder:pruning:PreserveUnknownFields
	// +structType=atomic
	// +optional
	Arguments *runtime.RawExtension `json:"arguments,omitempty"`
	// Targets are the objects that a request names. An approval is bound to their versions.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=role
	// +optional
	Targets []TargetRole `json:"targets,omitempty"`
	// Facts are other objects of the tenant that expressions may read. They are read again at each evaluation, and an
	// approval is not bound to their versions.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Facts []FactRole `json:"facts,omitempty"`
	// Preconditions must all be true at every evaluation, including the one just before the effect is sent.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Preconditions []Precondition `json:"preconditions,omitempty"`
	// Authority says whether a request runs by itself, needs approval or is forbidden.
	Authority AuthorityRules `json:"authority"`
	// ExpiresAfter is how long after its creation a request may still be sent, such as 30m or 7d. After that it ends
	// EXPIRED. The default is 24h.
	// +optional
	ExpiresAfter Duration `json:"expiresAfter,omitempty"`
	// Summary is a template for the one line that people see first. The default names the action and its targets.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Summary string `json:"summary,omitempty"`
	// Amendable lists prose arguments whose spelling the requester may correct without a new approval.
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=argument
	// +optional
	Amendable []Amendable `json:"amendable,omitempty"`
	// Effect is what the gate does once a request is authorised.
	Effect Effect `json:"effect"`
}

// Source says where a target or fact is read. Exactly one of kubernetes, http, mcp and sql is set.
type Source struct {
	// Kubernetes is an object in this cluster.
	// +optional
	Kubernetes *KubernetesSource `json:"kubernetes,omitempty"`
	// HTTP is a resource read from a Provider with GET. Expressions see it as {name, version, headers, body}.
	// +optional
	HTTP *HTTPSource `json:"http,omitempty"`
	// MCP is a record read by calling a tool. Expressions see it as {name, version, body, text}. body is the result's
	// structuredContent or, lacking that, its text, parsed if it is JSON.
	// +optional
	MCP *MCPSource `json:"mcp,omitempty"`
	// SQL is a row of a database. Expressions see it as {name, version, body}, where body has a field for each column.
	// +optional
	SQL *SQLSource `json:"sql,omitempty"`
	// Tenant is a CEL expression over `target` that gives the name of the tenant that owns it.
	// It is required for a cluster-scoped kind, and for a Provider that serves more than one tenant.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Tenant string `json:"tenant,omitempty"`
}

// KubernetesSource is a kind of object. Secrets and ActionGate's own kinds can't be used.
type KubernetesSource struct {
	// APIVersion is the kind's group and version, such as apps/v1.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	APIVersion string `json:"apiVersion"`
	// Kind is the kind's name, such as Deployment.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind"`
}

// HTTPSource is a resource that is read with GET. A 404 means that it is missing.
type HTTPSource struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`
	// Path is a template for the path below the Provider's URL. `target.name` is the name asked for.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	Path string `json:"path"`
	// Kind is what requests and messages call the resource. The default is Record.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Kind string `json:"kind,omitempty"`
	// PollInterval is how often the resource is read while a review is open. The default is 1m.
	// +optional
	PollInterval Duration `json:"pollInterval,omitempty"`
}

// TargetRole declares an object, or a list of them, that a request must name.
type TargetRole struct {
	// Role is the name under `targets` in expressions.
	// +kubebuilder:validation:MaxLength=63
	Role string `json:"role"`
	// Description tells agents what to name here.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Description string `json:"description,omitempty"`

	Source `json:",inline"`

	// Name is a template over the arguments for the target's name, or with many for a list of names. A request then
	// need not name the target, and can't name another.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Name string `json:"name,omitempty"`
	// Optional lets a target at a Provider be missing, as a file is before it is first written. It then has only its
	// name, and the version "absent", so an approval goes stale if it appears.
	// +optional
	Optional bool `json:"optional,omitempty"`
	// Many makes the role a list of one or more objects. By default it is exactly one object.
	// +optional
	Many bool `json:"many,omitempty"`
	// Version is a CEL expression over `target`. When its value changes, an open review must be repeated. The default
	// is metadata.generation, or resourceVersion for an object without one. It is required for a target at a Provider.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Version string `json:"version,omitempty"`
	// Exclusive locks each target, so that only one request acts on it at a time. The default is true.
	// +optional
	Exclusive *bool `json:"exclusive,omitempty"`
}

// FactRole is an object that the action reads.
type FactRole struct {
	// Role is the name under `facts` in expressions.
	// +kubebuilder:validation:MaxLength=63
	Role string `json:"role"`

	Source `json:",inline"`

	// Name is a template for the object's name. It may use targets and earlier facts. A Kubernetes fact needs one.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Name string `json:"name,omitempty"`
	// Optional lets the object be absent; test for it with has(facts.<role>). By default a missing fact ends the
	// request.
	// +optional
	Optional bool `json:"optional,omitempty"`
}

// Precondition is something that must be true for the action to run. No approval overrules it.
type Precondition struct {
	// Name identifies it in refusals.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`
	// Require is a CEL condition. If it is false, nothing is sent.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	Require string `json:"require"`
	// Outcome is what happens while the condition is false. With denied, the default, or conflict, the request ends.
	// With wait it stays open, keeps its approvals, and goes on once the condition holds.
	// +optional
	Outcome PreconditionOutcome `json:"outcome,omitempty"`
	// Message is a template that says what failed.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Message string `json:"message,omitempty"`
	// Remedy is a template that says what would resolve it.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Remedy string `json:"remedy,omitempty"`
}

// PreconditionOutcome is what a false precondition does to a request.
// +kubebuilder:validation:Enum=denied;conflict;wait
type PreconditionOutcome string

// The outcomes of a precondition.
const (
	PreconditionDenied   PreconditionOutcome = "denied"
	PreconditionConflict PreconditionOutcome = "conflict"
	PreconditionWait     PreconditionOutcome = "wait"
)

// AuthorityRules give an action's level: that of the strictest matching rule, else the default.
type AuthorityRules struct {
	// Level applies where no rule matches.
	Level Level `json:"level"`
	// Approvers adds requirements on who approves at the default level.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Approvers []ApproverRequirement `json:"approvers,omitempty"`
	// Rules replace the default level where they match, and the strictest match wins. A rule that is looser than the
	// default level must have a condition.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Rules []Rule `json:"rules,omitempty"`
	// Grants lets a person who holds `approve` approve requests at level Review ahead, with an ActionGrant. If unset,
	// every review needs its own decision.
	// +optional
	Grants *GrantLimits `json:"grants,omitempty"`
}

// Amendable allows small corrections to one string argument.
type Amendable struct {
	// Argument is a top-level string argument.
	// +kubebuilder:validation:MaxLength=253
	Argument string `json:"argument"`
	// MaxEdits is how many letters may be added, removed or replaced. Digits, punctuation, links and addresses can't
	// change.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	MaxEdits int32 `json:"maxEdits"`
}

// ActionDefinitionList is a list of ActionDefinitions.
// +kubebuilder:object:root=true
type ActionDefinitionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ActionDefinition `json:"items"`
}
