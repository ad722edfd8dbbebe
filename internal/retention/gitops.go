package retention

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
)

// gitOpsMarks are the labels and annotations by which Flux and Argo CD recognise their own objects.
// The last is Argo CD's default before version 3. Anyone can set one, so a mark alone only delays removal.
var gitOpsMarks = []string{
	"kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name",
	"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "app.kubernetes.io/instance",
}

// notReleased is the value of AnnotationGitOpsReleased while the request has a mark.
const notReleased = "false"

// isMarked reports whether a record says that a GitOps tool may manage its request. Marks on the other records count
// for nothing: an Approval that Git creates again has no authority.
func isMarked(record client.Object) bool {
	switch record := record.(type) {
	case *v1alpha1.ActionRequest:
		return record != nil && slices.ContainsFunc(gitOpsMarks, func(mark string) bool {
			return record.Labels[mark] != "" || record.Annotations[mark] != ""
		})
	case *v1alpha1.Operation:
		return record.Annotations[v1alpha1.AnnotationGitOpsReleased] == notReleased
	default:
		return false
	}
}

// noteGitOps keeps the Operation's AnnotationGitOpsReleased up to date. With an archive the name stays used without it.
func (c *Collector) noteGitOps(ctx context.Context, found *records) error {
	operation, marked := found.operation, isMarked(found.request)
	if operation == nil || c.Archiver.Configured() || marked == isMarked(operation) {
		return nil
	}
	value, was := notReleased, operation.DeepCopy()
	if !marked {
		value = time.Now().UTC().Format(time.RFC3339Nano)
	}
	metav1.SetMetaDataAnnotation(&operation.ObjectMeta, v1alpha1.AnnotationGitOpsReleased, value)
	return c.Writer.Patch(ctx, operation, changesFrom(was))
}

func changesFrom(was client.Object) client.Patch {
	return client.MergeFromWithOptions(was, client.MergeFromWithOptimisticLock{})
}

// removable leaves out the records that keep a GitOps tool from running a request again. A requester that holds
// `deliver` is such a tool, so all its records stay. With no archive, the Operation of any other marked request stays
// for one more period: a tool that creates the request again meanwhile gets the stored result, and restarts the period.
func (c *Collector) removable(ctx context.Context, found *records) ([]client.Object, error) {
	all, request := found.all(), found.request
	if !isMarked(request) {
		return all, nil
	}
	requester := access.User(request.Spec.Principal)
	delivers, err := c.Access.Can(ctx, requester, v1alpha1.VerbDeliver, request.Namespace, request.Spec.Action)
	switch {
	case delivers || err != nil:
		return nil, err
	case c.Archiver.Configured():
		return all, nil
	case found.operation == nil:
		return nil, nil
	default:
		return all[:len(all)-1], nil
	}
}
