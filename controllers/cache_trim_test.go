package controllers

import (
	"encoding/json"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestCacheKeepsNoUnreadMetadata(t *testing.T) {
	const unread = "unread"
	for _, object := range []client.Object{
		&v1alpha1.ActionRequest{}, &v1alpha1.Approval{}, &v1alpha1.Operation{}, &v1alpha1.ActionDefinition{},
		&v1alpha1.ActionPolicy{}, &v1alpha1.Provider{}, &v1alpha1.Approver{}, &v1alpha1.NotificationChannel{},
		&corev1.Namespace{}, &corev1.Secret{},
	} {
		switch object.(type) {
		case *corev1.Namespace, *corev1.Secret:
		default:
			object.SetLabels(map[string]string{unread: unread})
		}
		object.SetAnnotations(map[string]string{unread: unread, "argocd.argoproj.io/tracking-id": unread})
		object.SetFinalizers([]string{unread})
		object.SetOwnerReferences([]metav1.OwnerReference{{Name: unread}})
		object.SetManagedFields([]metav1.ManagedFieldsEntry{{Manager: unread}})
		cached, err := CacheOptions("actiongate-system", nil).DefaultTransform(object)
		if err != nil {
			t.Fatal(err)
		}
		if text, err := json.Marshal(cached); err != nil || strings.Contains(string(text), unread) {
			t.Errorf("a cached %T is %s, %v", object, text, err)
		}
	}
}
