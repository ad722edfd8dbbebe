package v1alpha1

// PolicyMode says whether a policy is enforced, or only tried.
// +kubebuilder:validation:Enum=Enforce;Shadow
type PolicyMode string

// The modes.
const (
	ModeEnforce PolicyMode = "Enforce"
	ModeShadow  PolicyMode = "Shadow"
)

// InShadow reports whether the policy is only tried, and so must change nothing.
func (p *ActionPolicy) InShadow() bool { return p.Spec.Mode == ModeShadow }

// ShadowChange is what enforcing a shadow policy would have changed. None: nothing. Notify: people would have been
// told. Review: more approval would have been needed. Wait: the request would have waited. Deny: it would have been
// refused. Error: an expression failed, which would have refused it too.
// +kubebuilder:validation:Enum=None;Notify;Review;Wait;Deny;Error
type ShadowChange string

// The changes.
const (
	ShadowNone   ShadowChange = "None"
	ShadowNotify ShadowChange = "Notify"
	ShadowReview ShadowChange = "Review"
	ShadowWait   ShadowChange = "Wait"
	ShadowDeny   ShadowChange = "Deny"
	ShadowError  ShadowChange = "Error"
)

// MaxShadowResults is how many shadow policies are tried on one request.
const MaxShadowResults = 16

// ShadowResult is what one shadow policy would have done to a request.
type ShadowResult struct {
	// Policy is the ActionPolicy's name.
	// +kubebuilder:validation:MaxLength=253
	Policy string `json:"policy"`
	// Generation is its metadata.generation at the time.
	// +optional
	Generation int64 `json:"generation,omitempty"`
	// Change is what would have been different.
	Change ShadowChange `json:"change"`
	// Level is what the request would have needed.
	// +optional
	Level Level `json:"level,omitempty"`
	// Cause names the rule, budget or precondition.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Cause string `json:"cause,omitempty"`
	// Message is that one's message, or the error.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Message string `json:"message,omitempty"`
}
