package v1alpha1

// Suggested ties a request to the arguments that a person suggested when they declined an earlier one.
// +structType=atomic
type Suggested struct {
	// Request is the name of the declined request.
	// +kubebuilder:validation:MaxLength=253
	Request string `json:"request"`
	// By is who declined it.
	// +kubebuilder:validation:MaxLength=512
	By string `json:"by"`
	// Exact is true where this request has exactly the suggested arguments, for the same targets.
	Exact bool `json:"exact"`
	// Differing names the arguments that differ from the suggestion.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=256
	// +listType=atomic
	// +optional
	Differing []string `json:"differing,omitempty"`
}

// Lift takes back what the gate remembers of a mistaken Reject, so that the same may be asked for again. The rejected
// request stays DENIED.
type Lift struct {
	// Comment says why the Reject was a mistake.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Comment string `json:"comment"`
	// Stamp is who lifted it, and when. Admission sets it.
	// +optional
	Stamp *Stamp `json:"stamp,omitempty"`
}
