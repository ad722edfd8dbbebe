package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// BudgetUsage shows a tenant's people how much is spent of one budget that the tenant draws on. The operator keeps it
// up to date. It is only a report: no verdict depends on it.
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=actiongate
// +kubebuilder:printcolumn:name="Policy",type=string,JSONPath=`.report.policy`
// +kubebuilder:printcolumn:name="Budget",type=string,JSONPath=`.report.budget`
// +kubebuilder:printcolumn:name="Spent",type=integer,JSONPath=`.report.sums[0].spent`
// +kubebuilder:printcolumn:name="Limit",type=integer,JSONPath=`.report.limit`
// +kubebuilder:printcolumn:name="Window",type=string,JSONPath=`.report.window`
type BudgetUsage struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Report is the budget and its sums.
	Report BudgetReport `json:"report"`
}

// BudgetReport is a budget with the sums that one tenant has drawn on.
// +structType=atomic
type BudgetReport struct {
	// Policy is the ActionPolicy's name.
	// +kubebuilder:validation:MaxLength=253
	Policy string `json:"policy"`
	// Budget is the budget's name.
	// +kubebuilder:validation:MaxLength=63
	Budget string `json:"budget"`
	// Mode is the policy's.
	// +optional
	Mode PolicyMode `json:"mode,omitempty"`
	// Limit is the budget's limit for each sum.
	Limit int64 `json:"limit"`
	// Currency is the budget's, if its amounts are money.
	// +kubebuilder:validation:MaxLength=3
	// +optional
	Currency string `json:"currency,omitempty"`
	// Window is how long an amount stays in a sum.
	Window Duration `json:"window"`
	// Counts says which requests add to the sums.
	// +optional
	Counts BudgetCounts `json:"counts,omitempty"`
	// Level applies to a request that would pass the limit.
	Level Level `json:"level"`
	// Sums are the fullest sums, fullest first.
	// +kubebuilder:validation:MaxItems=50
	// +listType=atomic
	// +optional
	Sums []BudgetSum `json:"sums,omitempty"`
	// Omitted is how many more sums there are.
	// +optional
	Omitted int32 `json:"omitted,omitempty"`
}

// BudgetSum is what has been spent for one value of a budget's per.
type BudgetSum struct {
	// Per is that value.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Per string `json:"per,omitempty"`
	// Spent is the sum within the window, unfinished requests included.
	Spent int64 `json:"spent"`
}

// BudgetUsageList is a list of BudgetUsages.
// +kubebuilder:object:root=true
type BudgetUsageList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []BudgetUsage `json:"items"`
}
