package lifecycle

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
)

// oneRequest is a cluster with an open request, its namespace, and nothing else.
type oneRequest struct {
	client.Reader
	deleted *metav1.Time
}

func (c oneRequest) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	switch into := into.(type) {
	case *v1alpha1.ActionRequest:
		into.Spec.Seal = &v1alpha1.Seal{}
	case *corev1.Namespace:
		into.DeletionTimestamp = c.deleted
	default:
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	return nil
}

var errNoticed = errors.New("a rollback was noticed")

type noticing struct{ Heartbeat }

func (noticing) Notice(context.Context, string) error { return errNoticed }

func TestWhichArchivedEndingOfAnOpenRequestShowsARollback(t *testing.T) {
	for name, c := range map[string]struct {
		reason  v1alpha1.Reason
		deleted *metav1.Time
		want    error
	}{
		"deleted with its namespace":         {v1alpha1.ReasonDeleted, &metav1.Time{}, nil},
		"deleted, in a namespace that stays": {v1alpha1.ReasonDeleted, nil, errNoticed},
		"applied, in a namespace that goes":  {v1alpha1.ReasonApplied, &metav1.Time{}, errNoticed},
	} {
		sources := &snapshot.Sources{Live: oneRequest{deleted: c.deleted}}
		p := &pass{Engine: &Engine{Sources: sources, Heartbeat: noticing{}}}
		p.Operation = &v1alpha1.Operation{}
		p.Operation.Status.Reason = c.reason
		if err := recoverArchived(t.Context(), p); !errors.Is(err, c.want) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}
