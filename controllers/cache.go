// Package controllers has one thin reconciler for each kind, and says what the manager's cache holds.
package controllers

import (
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/memory"
	"actiongate.dev/actiongate/internal/target"
)

// CacheOptions keeps Secrets, Leases and ConfigMaps to the operator's namespace, and ended records small.
func CacheOptions(namespace string) cache.Options {
	own := func(records ...string) cache.ByObject {
		config := cache.Config{}
		if len(records) > 0 {
			// The label and its values are constants, so they are valid.
			requirement, _ := labels.NewRequirement(v1alpha1.LabelRecord, selection.In, records)
			config.LabelSelector = labels.NewSelector().Add(*requirement)
		}
		return cache.ByObject{Namespaces: map[string]cache.Config{namespace: config}}
	}
	return cache.Options{
		DefaultTransform: trim,
		ByObject: map[client.Object]cache.ByObject{
			&corev1.Secret{}:        own(),
			&corev1.ConfigMap{}:     own(memory.BudgetRecord, memory.RefusalsRecord),
			&coordinationv1.Lease{}: own(target.HoldRecord),
		},
	}
}

// trim drops the bulk of a record that has ended. Whoever needs it whole, or checks its seal, reads the API server.
func trim(item any) (any, error) {
	if object, isObject := item.(client.Object); isObject {
		object.SetManagedFields(nil)
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
	switch record := item.(type) {
	case *v1alpha1.ActionRequest:
		if record.Status.Phase.Final() {
			record.Spec = v1alpha1.ActionRequestSpec{Action: record.Spec.Action, Principal: v1alpha1.Principal{Username: record.Spec.Principal.Username}}
			record.Status.Evidence, record.Status.Authority = v1alpha1.Evidence{}, nil
		}
	case *v1alpha1.Approval:
		if record.Status.Phase.Final() {
			if record.Spec.View = nil; record.Spec.Origin != nil {
				record.Spec.Origin.Provenance = nil
			}
		}
	case *v1alpha1.Operation:
		if spec := &record.Spec; record.Status.Phase.Final() {
			spec.View, spec.Amendments, spec.Backup, spec.Origin.Provenance, spec.Origin.Principal.Groups = nil, nil, nil, nil, nil
			if record.Status.Receipt, record.Status.Result = nil, nil; spec.Dispatch != nil {
				spec.Dispatch.Plan, spec.Dispatch.Lookup = "", nil
			}
		}
	}
	return item, nil
}
