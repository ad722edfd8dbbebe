package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ActionPolicy holds preconditions, rules and budgets that can only tighten what definitions allow.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=actiongate
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.spec.version`
// +kubebuilder:printcolumn:name="Mode",type=string,JSONPath=`.spec.mode`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type ActionPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the policy.
	Spec ActionPolicySpec `json:"spec"`
	// Status says whether the policy fits the actions that it matches.
	// +kubebuilder:default={observedGeneration:-1}
	// +optional
	Status Observed `json:"status,omitzero"`
}

// ReasonNeverMatches is why a definition or policy is not Ready when it tests for something that can't exist, such as a
// field that no schema has. The requests that it was meant to judge wait until it is corrected.
const ReasonNeverMatches Reason = "NeverMatches"

// ActionPolicySpec is a policy.
type ActionPolicySpec struct {
	// Version is a label of your choice. Changing it makes every open Approval that the policy applies to STALE, so
	// those requests are reviewed again, and ends their grants.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Version string `json:"version,omitempty"`
	// Mode is Enforce, the default, or Shadow. A shadow policy changes nothing, and each request records what it would
	// have changed.
	// +optional
	Mode PolicyMode `json:"mode,omitempty"`
	// Match selects the requests that the policy applies to. If unset, it applies to all.
	// +optional
	Match PolicyMatch `json:"match,omitzero"`
	// Preconditions must hold as a definition's own must.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Preconditions []Precondition `json:"preconditions,omitempty"`
	// Rules raise the level where they match, so none may be at level Autonomous.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Rules []Rule `json:"rules,omitempty"`
	// Budgets raise a request's level if it would take a rolling sum past its limit.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	// +optional
	Budgets []Budget `json:"budgets,omitempty"`
}

// PolicyMatch selects requests. Every field that is set must match. A list matches if any of its items does.
type PolicyMatch struct {
	// Actions are names of ActionDefinitions. The policy is not Ready while one of them does not exist.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=atomic
	// +optional
	Actions []string `json:"actions,omitempty"`
	// Impacts selects actions by their impact: Read, Write or Destructive.
	// +kubebuilder:validation:MaxItems=3
	// +listType=atomic
	// +optional
	Impacts []Impact `json:"impacts,omitempty"`
	// TargetKinds selects actions by the kinds of their targets, written as kubectl takes them: Deployment, deployments
	// or deployments.apps.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=317
	// +listType=atomic
	// +optional
	TargetKinds []string `json:"targetKinds,omitempty"`
	// NamespaceSelector selects tenants by their labels.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
}

// Budget is a rolling sum with a limit, so that a large action can't be split into small ones.
type Budget struct {
	// Name identifies the budget. Renaming it, or its policy, starts a new sum.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`
	// Amount is a CEL expression for what a request adds to the sum. It must not be negative, and a fraction is rounded
	// up. The default is 1, which counts requests.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Amount string `json:"amount,omitempty"`
	// Limit is the largest sum that doesn't raise the level, in the same unit as amount.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=9007199254740991
	Limit int64 `json:"limit"`
	// Window is how long an amount stays in the sum after its effect was applied, such as 24h or 30d.
	Window Duration `json:"window"`
	// Per is a CEL expression that splits the budget: each of its values has its own sum, shared across tenants. The
	// default is tenant.name.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Per string `json:"per,omitempty"`
	// Level applies to a request that would pass the limit. It can't be Autonomous.
	Level Level `json:"level"`
	// Counts is All, the default, or Unreviewed, which leaves out the requests that people approve one by one. What
	// runs under a grant counts either way.
	// +optional
	Counts BudgetCounts `json:"counts,omitempty"`
	// Currency, an ISO 4217 code such as EUR, says that amount and limit are in its minor unit, so that people see
	// them as money. It changes no sum.
	// +kubebuilder:validation:MaxLength=3
	// +optional
	Currency string `json:"currency,omitempty"`
}

// BudgetCounts says which requests add to a budget.
// +kubebuilder:validation:Enum=All;Unreviewed
type BudgetCounts string

// What a budget counts.
const (
	CountsAll        BudgetCounts = "All"
	CountsUnreviewed BudgetCounts = "Unreviewed"
)

// ActionPolicyList is a list of ActionPolicies.
// +kubebuilder:object:root=true
type ActionPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ActionPolicy `json:"items"`
}
