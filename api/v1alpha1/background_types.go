package v1alpha1

// Background helps a person to read an effect. It is sealed, but is no part of the binding, so it stays as it was
// when the record was made.
// +structType=atomic
type Background struct {
	// Description is the start of the definition's description.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Description string `json:"description,omitempty"`
	// Values are those that the effect changes in its targets, each with what it was before.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Values []EarlierValue `json:"values,omitempty"`
}

// EarlierValue is what one field of a target held before the effect.
type EarlierValue struct {
	// Part is the index of the effect's part that changes it, from 0.
	// +optional
	Part int32 `json:"part,omitempty"`
	// Path names the field, such as spec.replicas.
	// +kubebuilder:validation:MaxLength=1024
	Path string `json:"path"`
	// Before is its value as text, with secrets redacted. It is unset if the target had no such field.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Before *string `json:"before,omitempty"`
}
