package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// ActionDefinition declares an action: its arguments, targets, preconditions, authority and effect.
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

// ActionDefinitionSpec is an action. Conditions are CEL; in templates ${…} is CEL.
type ActionDefinitionSpec struct {
	// Description tells agents and people what the action does. Editing it voids no approval.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Description string `json:"description,omitempty"`
	// Impact is Read, Write or Destructive.
	Impact Impact `json:"impact"`
	// Arguments is a structural OpenAPI v3 schema of type object, as in a CRD. Undeclared arguments are refused.
	// A value marked `format: password` is withheld. Left out, the action takes no arguments.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Arguments *runtime.RawExtension `json:"arguments,omitempty"`
	// Targets are the objects that a request names. An approval is bound to their versions.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=role
	// +optional
	Targets []TargetRole `json:"targets,omitempty"`
	// Facts are other objects of the tenant, read afresh at each check and not bound.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Facts []FactRole `json:"facts,omitempty"`
	// Preconditions must all hold, at every check.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Preconditions []Precondition `json:"preconditions,omitempty"`
	// Authority says whose say the action needs.
	Authority AuthorityRules `json:"authority"`
	// ExpiresAfter is how long after its creation a request may still be sent. The default is 24h.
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
	// Effect is what the gate does.
	Effect Effect `json:"effect"`
}

// Source says where a target or fact is read. Exactly one of kubernetes and http is set.
type Source struct {
	// Kubernetes is an object in this cluster.
	// +optional
	Kubernetes *KubernetesSource `json:"kubernetes,omitempty"`
	// HTTP is a record read from a Provider. Expressions see it as {name, version, headers, body}.
	// +optional
	HTTP *HTTPSource `json:"http,omitempty"`
	// Tenant is a CEL expression over `target` that gives the name of the tenant that owns it.
	// It is required for a cluster-scoped kind, and for a Provider that serves more than one tenant.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Tenant string `json:"tenant,omitempty"`
}

// KubernetesSource is a kind of object. Secrets and ActionGate's own kinds can't be used.
type KubernetesSource struct {
	// APIVersion is the kind's group and version.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	APIVersion string `json:"apiVersion"`
	// Kind is the kind's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind"`
}

// HTTPSource is a record behind a GET. A 404 means that it is missing.
type HTTPSource struct {
	// Provider is a template for the Provider's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Provider string `json:"provider"`
	// Path is a template for the path below the Provider's URL. `target.name` is the name asked for.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	Path string `json:"path"`
	// Kind is what requests and messages call the record. The default is Record.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Kind string `json:"kind,omitempty"`
	// PollInterval is how often the record is read while a review is open. The default is 1m.
	// +optional
	PollInterval Duration `json:"pollInterval,omitempty"`
}

// TargetRole is a place for the objects that a request acts on.
type TargetRole struct {
	// Role is the name under `targets` in expressions.
	// +kubebuilder:validation:MaxLength=63
	Role string `json:"role"`
	// Description tells agents what to name here.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Description string `json:"description,omitempty"`

	Source `json:",inline"`

	// Many makes the role a list of one or more objects.
	// +optional
	Many bool `json:"many,omitempty"`
	// Version is a CEL expression over `target` that changes whenever a review must be repeated.
	// The default is metadata.generation, else resourceVersion. An http target needs one.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Version string `json:"version,omitempty"`
	// Exclusive, true by default, lets one request at a time act on an object.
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
	// Optional lets the object be absent. Test for it with has(facts.<role>).
	// +optional
	Optional bool `json:"optional,omitempty"`
}

// Precondition is something that must be true for the action to run. No approval overrules it.
type Precondition struct {
	// Name identifies it in refusals.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`
	// Require is a CEL condition.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	Require string `json:"require"`
	// Outcome is denied, the default, or conflict.
	// +kubebuilder:validation:XValidation:rule="self in ['denied', 'conflict']",message="must be denied or conflict"
	// +kubebuilder:validation:MaxLength=16
	// +optional
	Outcome Outcome `json:"outcome,omitempty"`
	// Message is a template that says what failed.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Message string `json:"message,omitempty"`
	// Remedy is a template that says what would resolve it.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Remedy string `json:"remedy,omitempty"`
}

// AuthorityRules give an action's level: that of the strictest matching rule, else the default.
type AuthorityRules struct {
	// Level is the default, used where no rule matches.
	Level Level `json:"level"`
	// Approvers adds requirements to the default level.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Approvers []ApproverRequirement `json:"approvers,omitempty"`
	// Rules replace the default where they match. One that asks for less than the default needs a condition.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Rules []Rule `json:"rules,omitempty"`
}

// Amendable allows small corrections to one string argument.
type Amendable struct {
	// Argument is a top-level string argument.
	// +kubebuilder:validation:MaxLength=253
	Argument string `json:"argument"`
	// MaxEdits is how many letters may be added, removed or replaced. Digits, punctuation, links and addresses can't change.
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
