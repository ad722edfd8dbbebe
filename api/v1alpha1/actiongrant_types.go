package v1alpha1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// ActionGrant is one person's approval, given ahead for a bounded number of one requester's requests. It works only
// where the action's definition allows grants. It can't be edited, and deleting it revokes it.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=actiongate,shortName=grant
// +kubebuilder:selectablefield:JSONPath=`.spec.action`
// +kubebuilder:printcolumn:name="Action",type=string,JSONPath=`.spec.action`
// +kubebuilder:printcolumn:name="Requester",type=string,JSONPath=`.spec.requester`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Used",type=integer,JSONPath=`.status.used`
// +kubebuilder:printcolumn:name="Max",type=integer,JSONPath=`.spec.maxUses`
// +kubebuilder:printcolumn:name="Expires",type=string,JSONPath=`.spec.expiresAt`
// +kubebuilder:printcolumn:name="By",type=string,JSONPath=`.spec.stamp.by.username`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type ActionGrant struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what is granted. Its maker must be a person who holds `approve` on the action, and not the requester.
	Spec ActionGrantSpec `json:"spec"`
	// Status has the uses, and says whether the grant still stands.
	// +kubebuilder:default={observedGeneration:-1,used:0}
	// +optional
	Status ActionGrantStatus `json:"status,omitzero"`
}

// ActionGrantSpec is what is granted.
type ActionGrantSpec struct {
	// Action names an ActionDefinition that has authority.grants.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Action string `json:"action"`
	// Requester is the user name whose requests it serves, such as system:serviceaccount:ops:agent.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Requester string `json:"requester"`
	// When is a CEL condition, as in a rule, that can't read a secret. If unset, the grant serves any of the
	// requester's requests for the action.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	When string `json:"when,omitempty"`
	// MaxUses is how many requests it serves, at most the definition's authority.grants.maxUses.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	MaxUses int32 `json:"maxUses"`
	// ExpiresAt is when it ends, at most the definition's authority.grants.maxDuration after it is made.
	ExpiresAt metav1.Time `json:"expiresAt"`
	// Comment says why it was made. It goes on the record of every use.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Comment string `json:"comment,omitempty"`
	// Terms are the rules as they stood when it was made. Admission sets them.
	// +optional
	Terms *GrantTerms `json:"terms,omitempty"`
	// Stamp is who made it, and seals the rest of the spec. Admission sets it.
	// +optional
	Stamp *Stamp `json:"stamp,omitempty"`
}

// GrantTerms are the rules that a grant was made under. It ends when they change.
// +structType=atomic
type GrantTerms struct {
	// DefinitionUID is the ActionDefinition's UID.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	DefinitionUID types.UID `json:"definitionUID"`
	// DefinitionGeneration is its metadata.generation.
	DefinitionGeneration int64 `json:"definitionGeneration"`
	// Policies are the enforced policies that have a version and apply to the action in this tenant, by name.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Policies []PolicyReference `json:"policies,omitempty"`
}

// GrantPhase says whether a grant can serve another request. All but ACTIVE are final.
// +kubebuilder:validation:Enum=ACTIVE;USED;EXPIRED;STALE
type GrantPhase string

// The phases of a grant.
const (
	GrantActive  GrantPhase = "ACTIVE"
	GrantUsed    GrantPhase = "USED"
	GrantExpired GrantPhase = "EXPIRED"
	GrantStale   GrantPhase = "STALE"
)

// ActionGrantStatus has a grant's uses.
// +structType=atomic
type ActionGrantStatus struct {
	Observed `json:",inline"`

	// Phase is ACTIVE, USED once no use is left, EXPIRED, or STALE after a change of its terms or a restore.
	// +optional
	Phase GrantPhase `json:"phase,omitempty"`
	// Reason is a stable CamelCase word for the cause, for programs to match on.
	// +optional
	Reason Reason `json:"reason,omitempty"`
	// Message says what the grant allows, or why it ended.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
	// Used is how many uses have been spent.
	// +optional
	Used int32 `json:"used"`
	// Uses are the requests that it served, oldest first. A use is spent before the send, and is never given back.
	// +kubebuilder:validation:MaxItems=1000
	// +listType=atomic
	// +optional
	Uses []GrantUse `json:"uses,omitempty"`
}

// GrantUse is a request that has spent one use of a grant.
type GrantUse struct {
	// Request is its name.
	// +kubebuilder:validation:MaxLength=253
	Request string `json:"request"`
	// UID is its UID.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	UID types.UID `json:"uid"`
}

// UseBy is the number, from 1, of the use that a request has spent. It is 0 if the request has spent none.
func (g *ActionGrant) UseBy(request types.UID) int32 {
	return int32(slices.IndexFunc(g.Status.Uses, func(use GrantUse) bool { return use.UID == request }) + 1)
}

// UsesLeft is how many more requests the grant could serve.
func (g *ActionGrant) UsesLeft() int32 { return max(0, g.Spec.MaxUses-int32(len(g.Status.Uses))) }

// GrantLimits allow grants for an action, and bound each one.
type GrantLimits struct {
	// MaxDuration is the longest that a grant may last, such as 8h.
	MaxDuration Duration `json:"maxDuration"`
	// MaxUses is the most requests that one grant may serve.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	MaxUses int32 `json:"maxUses"`
}

// SpentGrant is the grant that stood for a request's approval.
// +structType=atomic
type SpentGrant struct {
	// Name is the ActionGrant's name.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
	// UID is its UID.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=64
	UID types.UID `json:"uid"`
	// By is the person who made it.
	// +kubebuilder:validation:MaxLength=512
	By string `json:"by"`
	// Groups are those of their groups that a requirement asked for.
	// +kubebuilder:validation:MaxItems=1024
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Groups []string `json:"groups,omitempty"`
	// MadeAt is when they made it.
	MadeAt metav1.MicroTime `json:"madeAt"`
	// ExpiresAt is when it expires.
	ExpiresAt metav1.Time `json:"expiresAt"`
	// When is its condition.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	When string `json:"when,omitempty"`
	// Comment is its maker's comment.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Comment string `json:"comment,omitempty"`
	// Use is the number of this use, from 1.
	Use int32 `json:"use"`
	// MaxUses is how many uses it had.
	MaxUses int32 `json:"maxUses"`
}

// ActionGrantList is a list of ActionGrants.
// +kubebuilder:object:root=true
type ActionGrantList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ActionGrant `json:"items"`
}
