package controllers

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// trimMetadata keeps only the metadata that the operator reads. An Update of a cached copy would erase the rest, so patch.
// The operator's own Leases and ConfigMaps keep theirs.
func trimMetadata(object client.Object) {
	object.SetManagedFields(nil)
	switch object.(type) {
	case *v1alpha1.ActionRequest:
		var labels map[string]string
		if hasGitOpsMark(object) {
			// Retention asks only whether there is a mark, and an annotation's value may be long.
			labels = map[string]string{gitOpsMarks[0]: "true"}
		}
		keepMetadata(object, labels, "")
	case *v1alpha1.Operation:
		keepMetadata(object, nil, v1alpha1.AnnotationGitOpsReleased)
	case *v1alpha1.ActionDefinition, *v1alpha1.ActionPolicy, *v1alpha1.Provider:
		keepMetadata(object, nil, v1alpha1.AnnotationDeferCheck)
	case *v1alpha1.Approval, *v1alpha1.Approver, *v1alpha1.NotificationChannel:
		keepMetadata(object, nil, "")
	case *corev1.Namespace, *corev1.Secret:
		keepMetadata(object, object.GetLabels(), "")
	case *metav1.PartialObjectMetadata:
		delete(object.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	}
}

// keepMetadata makes new maps, since deleting entries frees none of a map's room.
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
