package rig

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// FromAnyVersion starts a watch at once, instead of waiting for the API server's cache to catch up.
func FromAnyVersion() client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
}

// AwaitStatus watches one of ActionGate's objects, as it was just written, until an operator has observed that
// generation and the status satisfies done.
func (r *Rig) AwaitStatus(ctx context.Context, object client.Object, done func(v1alpha1.Observed) bool) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	kind, err := r.Admin.GroupVersionKindFor(object)
	if err != nil {
		return err
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	changes, err := r.Admin.Watch(ctx, list, FromAnyVersion(),
		client.InNamespace(object.GetNamespace()), client.MatchingFields{"metadata.name": object.GetName()})
	if err != nil {
		return err
	}
	var last struct {
		Status v1alpha1.Observed `json:"status"`
	}
	_, err = watchtools.UntilWithoutRetry(ctx, changes, func(change watch.Event) (bool, error) {
		current, ok := change.Object.(*unstructured.Unstructured)
		if !ok || current.GetUID() != object.GetUID() {
			return false, nil
		}
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(current.Object, &last)
		return last.Status.ObservedGeneration >= object.GetGeneration() && done(last.Status), err
	})
	if err != nil {
		return fmt.Errorf("waiting for %s %s, whose status is %+v: %w", kind.Kind, object.GetName(), last.Status, err)
	}
	return nil
}

// Declare creates Providers and then definitions, and waits until an operator has found each definition ready.
func (r *Rig) Declare(
	ctx context.Context, providers []*v1alpha1.Provider, definitions []*v1alpha1.ActionDefinition,
) error {
	for _, provider := range providers {
		if err := r.Create(ctx, provider); err != nil {
			return err
		}
	}
	ready := func(status v1alpha1.Observed) bool {
		return meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady)
	}
	for _, definition := range definitions {
		if err := r.Create(ctx, definition); err != nil {
			return err
		}
		if err := r.AwaitStatus(ctx, definition, ready); err != nil {
			return err
		}
	}
	return nil
}
