package controllers

import (
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/lifecycle"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/memory"
	"actiongate.dev/actiongate/internal/store/holds"
)

// Index is a field index of the cache.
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
		{&v1alpha1.Approver{}, access.UsernameField, func(object client.Object) []string {
			return []string{object.(*v1alpha1.Approver).Spec.Username}
		}},
		{&coordinationv1.Lease{}, holds.HolderIndex, func(object client.Object) []string {
			return []string{holds.OwnerOf(object).Key().String()}
		}},
		{&coordinationv1.Lease{}, holds.InputIndex, func(object client.Object) (inputs []string) {
			if input := holds.OwnerOf(object).Input; input != "" {
				inputs = append(inputs, input)
			}
			return inputs
		}},
		{&corev1.ConfigMap{}, memory.EntryIndex, func(object client.Object) []string {
			return memory.EntryKeys(object.(*corev1.ConfigMap))
		}},
		{&corev1.ConfigMap{}, memory.DebtorIndex, func(object client.Object) (debtors []string) {
			for _, debit := range memory.OpenDebits(object.(*corev1.ConfigMap)) {
				debtors = append(debtors, debit.Request().String())
			}
			return debtors
		}},
	}
}
