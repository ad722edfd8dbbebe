package controllers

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

// gitOpsMarks are the labels and annotations by which Flux and Argo CD know their own objects.
// The last is Argo CD's default before version 3. Anyone can set one, so a mark alone only delays removal.
var gitOpsMarks = []string{
	"kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name",
	"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "app.kubernetes.io/instance",
}

// notReleased is the value of AnnotationGitOpsReleased while the request has a mark.
const notReleased = "false"

func hasGitOpsMark(object client.Object) bool {
	return slices.ContainsFunc(gitOpsMarks, func(mark string) bool {
		return object.GetLabels()[mark] != "" || object.GetAnnotations()[mark] != ""
	})
}

// dossier is all that is stored under one request's name, in the order of removal: Approvals, the request, the Operation.
// The Operation goes last, since it is what keeps the request from running again.
type dossier []client.Object

// dossierName is the name of an object's request. An Approval that was made by hand has none, and stands alone.
func dossierName(object client.Object) string {
	if approval, ok := object.(*v1alpha1.Approval); ok && approval.Spec.Subject != nil {
		return approval.Spec.Subject.Request
	}
	return object.GetName()
}

func readDossier(ctx context.Context, reader client.Reader, key client.ObjectKey, approvals []v1alpha1.Approval) (dossier, error) {
	var found dossier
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

// endedAt is when the last of the objects ended, came back from a backup or was released by GitOps.
// closed is false while one of them is open or unresolved, and where there are none.
func (d dossier) endedAt() (last time.Time, closed bool) {
	var times []time.Time
	for _, object := range d {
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
			if released, err := time.Parse(time.RFC3339, object.Annotations[v1alpha1.AnnotationGitOpsReleased]); err == nil {
				times = append(times, released)
			}
		}
		if !closed {
			return time.Time{}, false
		}
	}
	if len(d) == 0 {
		return time.Time{}, false
	}
	return slices.MaxFunc(times, time.Time.Compare), true
}

// markedRequest is the request, if it has a GitOps tool's mark. Marks on the other records count for nothing:
// an Approval that Git creates again has no authority.
func (d dossier) markedRequest() *v1alpha1.ActionRequest {
	for _, object := range d {
		if request, isRequest := object.(*v1alpha1.ActionRequest); isRequest && hasGitOpsMark(request) {
			return request
		}
	}
	return nil
}

// operation may be nil. The dossier must not be empty.
func (d dossier) operation() *v1alpha1.Operation {
	operation, _ := d[len(d)-1].(*v1alpha1.Operation)
	return operation
}

// releaseMark returns a new value for the Operation's AnnotationGitOpsReleased, if it needs one.
func (d dossier) releaseMark(now time.Time) string {
	operation, marked := d.operation(), d.markedRequest() != nil
	switch {
	case operation == nil || marked == (operation.Annotations[v1alpha1.AnnotationGitOpsReleased] == notReleased):
		return ""
	case marked:
		return notReleased
	default:
		return now.UTC().Format(time.RFC3339Nano)
	}
}

func (d dossier) fromNewerVersion() bool {
	return slices.ContainsFunc(d, func(object client.Object) bool { return upgrade.SealedBy(object) > v1alpha1.SchemaVersion })
}

func (d dossier) versions() (versions []string) {
	for _, object := range d {
		versions = append(versions, object.GetResourceVersion())
	}
	return versions
}
