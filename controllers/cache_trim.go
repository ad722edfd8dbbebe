package controllers

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// trim keeps only the metadata that the operator reads. So patch a cached copy: an Update would erase the rest.
// The operator's own Leases and ConfigMaps keep theirs.
func trim(item any) (any, error) {
	object, isObject := item.(client.Object)
	if !isObject {
		return item, nil
	}
	object.SetManagedFields(nil)
	switch object.(type) {
	case *v1alpha1.ActionDefinition, *v1alpha1.ActionPolicy, *v1alpha1.Provider:
		keepMetadata(object, nil, v1alpha1.AnnotationDeferCheck)
	case *v1alpha1.ActionRequest, *v1alpha1.Approval, *v1alpha1.Operation, *v1alpha1.Approver,
		*v1alpha1.NotificationChannel, *v1alpha1.ActionFreeze, *v1alpha1.ActionGrant:
		keepMetadata(object, nil, "")
	case *corev1.Namespace, *corev1.Secret:
		keepMetadata(object, object.GetLabels(), "")
	case *metav1.PartialObjectMetadata:
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
	return item, nil
}

// keepMetadata makes new maps, since deleting entries doesn't shrink a map.
func keepMetadata(object client.Object, labels map[string]string, annotation string) {
	var annotations map[string]string
	if value, found := object.GetAnnotations()[annotation]; found {
		annotations = map[string]string{annotation: value}
	}
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
	object.SetFinalizers(nil)
	object.SetOwnerReferences(nil)
}
