package v1alpha1

// Level says what a request needs before it runs. Autonomous needs nothing. Notify runs, and people are told. Review
// needs one approval, and Quorum at least two. HumanOnly must be requested by a person and approved by another.
// Forbidden never runs.
// +kubebuilder:validation:Enum=Autonomous;Notify;Review;Quorum;HumanOnly;Forbidden
type Level string

// The levels, loosest first.
const (
	LevelAutonomous Level = "Autonomous"
	LevelNotify     Level = "Notify"
	LevelReview     Level = "Review"
	LevelQuorum     Level = "Quorum"
	LevelHumanOnly  Level = "HumanOnly"
	LevelForbidden  Level = "Forbidden"
)

// Impact says whether an action reads, writes or destroys. It doesn't set the level.
// +kubebuilder:validation:Enum=Read;Write;Destructive
type Impact string

// The impacts.
const (
	ImpactRead        Impact = "Read"
	ImpactWrite       Impact = "Write"
	ImpactDestructive Impact = "Destructive"
)

// ApproverRequirement asks for a number of people.
type ApproverRequirement struct {
	// Count is how many different people must approve.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=16
	Count int32 `json:"count"`
	// Groups limits who counts for this requirement to members of any of these groups. If unset, any approver counts.
	// An empty list is refused.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Groups []string `json:"groups,omitempty"`
}

// Rule sets a level where its condition holds.
type Rule struct {
	// Name identifies the rule in reviews and records.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`
	// When is a CEL condition. If unset, the rule always matches. It is required on a definition's rule that is looser
	// than the default level.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	When string `json:"when,omitempty"`
	// Level applies where the rule matches.
	Level Level `json:"level"`
	// Approvers adds requirements on who approves. It needs level Review, Quorum or HumanOnly.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Approvers []ApproverRequirement `json:"approvers,omitempty"`
	// Message is a template that tells the requester and approvers why the rule applies.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Message string `json:"message,omitempty"`
	// Remedy is a template that tells a denied requester what to do.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Remedy string `json:"remedy,omitempty"`
}

// RuleSource says where a matched rule comes from.
// +kubebuilder:validation:Enum=Definition;Policy;Budget;Refusal;Repeat
type RuleSource string

// The sources of rules.
const (
	SourceDefinition RuleSource = "Definition"
	SourcePolicy     RuleSource = "Policy"
	SourceBudget     RuleSource = "Budget"
	SourceRefusal    RuleSource = "Refusal"
	SourceRepeat     RuleSource = "Repeat"
)

// The names of the rules whose source is Repeat.
const (
	// RuleRepeat marks a request that repeats an applied effect on purpose. It leaves the level as it is.
	RuleRepeat = "repeat"
	// RuleUnknownOutcome asks for a review of a request that was made while an earlier one's outcome was unknown.
	RuleUnknownOutcome = "unknown-outcome"
	// RuleRollback asks for a review of a request that may itself have been sent, in time that the cluster has lost.
	RuleRollback = "rollback"
)

// MatchedRule is one cause of a request's level.
type MatchedRule struct {
	// Source is the definition, a policy's rule, a policy's budget, an earlier refusal, or an earlier request that this
	// one may repeat.
	Source RuleSource `json:"source"`
	// Owner names the definition, the policy, or the earlier request.
	// +kubebuilder:validation:MaxLength=253
	Owner string `json:"owner"`
	// Name is the rule's or budget's name. It is empty for a definition's default level and for a refusal.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Name string `json:"name,omitempty"`
	// Level is what the rule asks for.
	Level Level `json:"level"`
	// Message says why the rule applies.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
}

// PolicyReference names a policy that applied.
type PolicyReference struct {
	// Name is the ActionPolicy's name.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
	// Version is its spec.version at the time.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Version string `json:"version,omitempty"`
}

// Authority is what a request needs before it may run, and why.
// +structType=atomic
type Authority struct {
	// Level is the strictest level that applies.
	Level Level `json:"level"`
	// Approvals is how many different people must approve.
	// +optional
	Approvals int32 `json:"approvals,omitempty"`
	// Approvers are the requirements on their groups. All must be met; one person may meet several.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Approvers []ApproverRequirement `json:"approvers,omitempty"`
	// Notify is true where a rule at level Notify matched, even if another is stricter.
	// +optional
	Notify bool `json:"notify,omitempty"`
	// Rules are the rules that matched.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Rules []MatchedRule `json:"rules,omitempty"`
	// Policies are the policies that applied.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Policies []PolicyReference `json:"policies,omitempty"`
}
