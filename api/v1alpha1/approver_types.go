package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Approver holds a person's user name, groups and SSH keys, for decisions sent through Git. It grants no right.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=actiongate
// +kubebuilder:selectablefield:JSONPath=`.spec.username`
// +kubebuilder:printcolumn:name="Username",type=string,JSONPath=`.spec.username`
// +kubebuilder:printcolumn:name="Groups",type=string,JSONPath=`.spec.groups`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type Approver struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the person's identity and keys.
	Spec ApproverSpec `json:"spec"`
	// Status says whether the keys can be used.
	// +kubebuilder:default={observedGeneration:-1}
	// +optional
	Status Observed `json:"status,omitzero"`
}

// ApproverSpec is a person.
type ApproverSpec struct {
	// Username is the name that the API server knows the person by.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Username string `json:"username"`
	// Groups are used for the person's rights and for approver requirements, since a signature carries none.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=512
	// +listType=atomic
	// +optional
	Groups []string `json:"groups,omitempty"`
	// SSHKeys may sign the person's decisions. Removing one withdraws the decisions that it signed, unless the gate has
	// already acted on them.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	SSHKeys []SSHKey `json:"sshKeys,omitempty"`
}

// SSHKey is a public key.
type SSHKey struct {
	// Key is the public key, as the one line of a .pub file. Certificates and options are refused.
	// +kubebuilder:validation:MaxLength=8192
	Key string `json:"key"`
	// NotAfter is when decisions signed with the key stop counting. If unset, the key doesn't expire.
	// +optional
	NotAfter *metav1.Time `json:"notAfter,omitempty"`
}

// ApproverList is a list of Approvers.
// +kubebuilder:object:root=true
type ApproverList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Approver `json:"items"`
}
