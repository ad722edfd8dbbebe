package controllers

import (
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/grants"
	"actiongate.dev/actiongate/internal/store/holds"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

type Index struct {
	Object  client.Object
	Field   string
	Extract client.IndexerFunc
}

// Indexes lists the field indexes that the lifecycle's cached reads need.
func Indexes() []Index {
	return []Index{
		{&v1alpha1.Approval{}, lifecycle.RequestField, func(object client.Object) (names []string) {
			if subject := object.(*v1alpha1.Approval).Spec.Subject; subject != nil {
				names = append(names, subject.Request)
			}
			return names
		}},
		{&v1alpha1.Operation{}, snapshot.TwinIndex, snapshot.TwinIndexValues},
		{&v1alpha1.Approver{}, access.UsernameField, access.UsernameValues},
		{&v1alpha1.ActionGrant{}, grants.ActionField, grants.ActionValues},
		{&coordinationv1.Lease{}, holds.HolderIndex, holds.HolderIndexValues},
		{&coordinationv1.Lease{}, holds.InputIndex, holds.InputIndexValues},
		{&coordinationv1.Lease{}, holds.NoteIndex, holds.NoteIndexValues},
		{&corev1.ConfigMap{}, budgets.Index, budgets.IndexValues},
		{&corev1.ConfigMap{}, refusals.Index, refusals.IndexValues},
		{&corev1.ConfigMap{}, unknowns.Index, unknowns.IndexValues},
	}
}
