package v1alpha1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ActionFreeze stops the gate from sending what it matches, and loses nothing: requests wait and keep their approvals.
// It covers its own namespace, or every tenant if it is in the operator's. Deleting it lifts it.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=actiongate,shortName=freeze
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="By",type=string,JSONPath=`.spec.stamp.by.username`
// +kubebuilder:printcolumn:name="Until",type=string,JSONPath=`.spec.until`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`
type ActionFreeze struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says what is frozen. Only a person may write it. If unset, everything is frozen until the freeze is lifted.
	// +optional
	Spec ActionFreezeSpec `json:"spec,omitzero"`
	// Status says whether the freeze is in force. It is so from the moment it is stored, whatever this says.
	// +kubebuilder:default={observedGeneration:-1}
	// +optional
	Status ActionFreezeStatus `json:"status,omitzero"`
}

// ActionFreezeSpec says what is frozen.
type ActionFreezeSpec struct {
	// Match selects the requests that wait. If unset, all do.
	// +optional
	Match FreezeMatch `json:"match,omitzero"`
	// Message tells agents and people why.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Message string `json:"message,omitempty"`
	// Until is when the freeze ends by itself, such as 2027-01-05T18:00:00Z. If unset, it lasts until it is lifted.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`
	// Stamp is who made the freeze or last changed it, and when. Admission sets it.
	// +optional
	Stamp *Stamp `json:"stamp,omitempty"`
}

// FreezeMatch selects requests. Every field that is set must match. A list matches if any of its items does.
type FreezeMatch struct {
	// Requesters are user names, such as system:serviceaccount:studio:sales-agent.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Requesters []string `json:"requesters,omitempty"`
	// Actions are names of ActionDefinitions.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=253
	// +listType=atomic
	// +optional
	Actions []string `json:"actions,omitempty"`
}

// InForce reports whether the freeze holds requests back at a time.
func (f *ActionFreeze) InForce(now time.Time) bool {
	return f.Spec.Until == nil || now.Before(f.Spec.Until.Time)
}

// FreezePhase says whether a freeze is in force.
// +kubebuilder:validation:Enum=ACTIVE;ENDED
type FreezePhase string

// The phases of a freeze.
const (
	FreezeActive FreezePhase = "ACTIVE"
	FreezeEnded  FreezePhase = "ENDED"
)

// ActionFreezeStatus says whether a freeze is in force.
// +structType=atomic
type ActionFreezeStatus struct {
	Observed `json:",inline"`

	// Phase is ACTIVE, or ENDED once spec.until has passed.
	// +optional
	Phase FreezePhase `json:"phase,omitempty"`
	// Message says in words what is frozen.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Message string `json:"message,omitempty"`
}

// MaxFreezesRecorded is how many of the freezes that held a request back are named on it.
const MaxFreezesRecorded = 8

// FreezeReference is a freeze that held a request back.
type FreezeReference struct {
	// Namespace is the tenant's, or the operator's.
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace"`
	// Name is the ActionFreeze's name.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`
	// By is the person who made it, or had last changed it.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	By string `json:"by,omitempty"`
}

// ActionFreezeList is a list of ActionFreezes.
// +kubebuilder:object:root=true
type ActionFreezeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ActionFreeze `json:"items"`
}
