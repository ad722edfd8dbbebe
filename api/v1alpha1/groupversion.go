// Package v1alpha1 holds the kinds of the actiongate.dev API.
//
// What only the gate writes is marked atomic, which keeps managedFields, and so each write, small.
// +kubebuilder:object:generate=true
// +groupName=actiongate.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Group is the API group of every kind here.
const Group = "actiongate.dev"

// GroupVersion identifies this package's kinds.
var GroupVersion = schema.GroupVersion{Group: Group, Version: "v1alpha1"}

// AddToScheme registers this package's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&ActionDefinition{}, &ActionDefinitionList{},
		&ActionPolicy{}, &ActionPolicyList{},
		&Provider{}, &ProviderList{},
		&Approver{}, &ApproverList{},
		&NotificationChannel{}, &NotificationChannelList{},
		&ActionRequest{}, &ActionRequestList{},
		&Approval{}, &ApprovalList{},
		&Operation{}, &OperationList{},
		&ActionFreeze{}, &ActionFreezeList{},
		&ActionGrant{}, &ActionGrantList{},
		&BudgetUsage{}, &BudgetUsageList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
