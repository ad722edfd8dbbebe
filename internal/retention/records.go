package retention

import (
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
)

// GitOpsMarks are the labels and annotations by which Flux and Argo CD recognise their own objects.
// The last is Argo CD's default before version 3. Anyone can set one, so a mark alone only delays removal.
var GitOpsMarks = []string{
	"kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name",
	"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "app.kubernetes.io/instance",
}

// notReleased is the value of AnnotationGitOpsReleased while the request has a mark.
const notReleased = "false"

// HasGitOpsMark reports whether a GitOps tool may manage an object.
func HasGitOpsMark(object client.Object) bool {
	return slices.ContainsFunc(GitOpsMarks, func(mark string) bool {
		return object.GetLabels()[mark] != "" || object.GetAnnotations()[mark] != ""
	})
}

// requestRecords are stored under one request's name, in the order of removal: Approvals, the request, the Operation.
// The Operation goes last, since it is what keeps the request from running again.
type requestRecords []client.Object

// RequestName is the name of an object's request. For an Approval made by hand, it is its own name.
func RequestName(object client.Object) string {
	if approval, ok := object.(*v1alpha1.Approval); ok && approval.Spec.Subject != nil {
		return approval.Spec.Subject.Request
	}
	return object.GetName()
}

func readRecords(
	ctx context.Context, reader client.Reader, key client.ObjectKey, approvals []v1alpha1.Approval,
) (requestRecords, error) {
	var found requestRecords
	for i := range approvals {
		found = append(found, &approvals[i])
	}
	for _, object := range []client.Object{&v1alpha1.ActionRequest{}, &v1alpha1.Operation{}} {
		switch err := reader.Get(ctx, key, object); {
		case err == nil:
			found = append(found, object)
		case !apierrors.IsNotFound(err):
			return nil, err
		}
	}
	return found, nil
}

// endedAt is when the last of the objects ended, was restored from a backup or lost its GitOps mark.
// closed is false while one of them is open or unresolved, and where there are none.
func (r requestRecords) endedAt() (last time.Time, closed bool) {
	times := []time.Time{{}}
	for _, object := range r {
		times = append(times, object.GetCreationTimestamp().Time)
		switch object := object.(type) {
		case *v1alpha1.Approval:
			closed = object.Status.Phase.Final()
			if ended := object.Status.EndedAt; ended != nil {
				times = append(times, ended.Time)
			}
		case *v1alpha1.ActionRequest:
			closed, times = object.Status.Phase.Final(), append(times, audit.RequestEnd(object))
		case *v1alpha1.Operation:
			closed, times = !object.Unresolved(), append(times, audit.OperationEnd(object))
			released, err := time.Parse(time.RFC3339, object.Annotations[v1alpha1.AnnotationGitOpsReleased])
			if err == nil {
				times = append(times, released)
			}
		}
		if !closed {
			return time.Time{}, false
		}
	}
	return slices.MaxFunc(times, time.Time.Compare), closed
}

// markedRequest is the request, if it has a GitOps tool's mark. Marks on the other records count for nothing:
// an Approval that Git creates again has no authority.
func (r requestRecords) markedRequest() *v1alpha1.ActionRequest {
	for _, object := range r {
		if request, isRequest := object.(*v1alpha1.ActionRequest); isRequest && HasGitOpsMark(request) {
			return request
		}
	}
	return nil
}

// operation may be nil. There must be at least one record.
func (r requestRecords) operation() *v1alpha1.Operation {
	operation, _ := r[len(r)-1].(*v1alpha1.Operation)
	return operation
}

// releaseMark returns a new value for the Operation's AnnotationGitOpsReleased, if it needs one.
func (r requestRecords) releaseMark(now time.Time) string {
	operation, marked := r.operation(), r.markedRequest() != nil
	switch {
	case operation == nil || marked == (operation.Annotations[v1alpha1.AnnotationGitOpsReleased] == notReleased):
		return ""
	case marked:
		return notReleased
	default:
		return now.UTC().Format(time.RFC3339Nano)
	}
}

func (r requestRecords) fromNewerVersion() bool {
	return slices.ContainsFunc(r, func(o client.Object) bool { return upgrade.SealedBy(o) > v1alpha1.SchemaVersion })
}

func (r requestRecords) versions() (versions []string) {
	for _, object := range r {
		versions = append(versions, object.GetResourceVersion())
	}
	return versions
}
