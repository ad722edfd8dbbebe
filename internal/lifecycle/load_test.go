package lifecycle

import (
	"context"
	"errors"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
)

// answering is an archive with one answer for every name.
type answering struct {
	operation *v1alpha1.Operation
	err       error
}

func (a answering) Operation(context.Context, types.NamespacedName) (*v1alpha1.Operation, error) {
	return a.operation, a.err
}

func TestAReviewedRequestAsksTheArchiveOnceThatIsBack(t *testing.T) {
	request, kept := &v1alpha1.ActionRequest{}, &retries{}
	request.UID, request.Status.Revisions = "own", []v1alpha1.Revision{{Number: 1}}
	load := func(archive answering) *pass {
		p := &pass{Engine: &Engine{Sources: &snapshot.Sources{Archive: archive}}, retries: kept}
		p.Request = request
		if err := p.loadArchived(t.Context()); err != nil {
			t.Fatal(err)
		}
		return p
	}
	if !load(answering{err: errors.New("away")}).archiveSkipped {
		t.Error("it could not be withdrawn while the archive is away")
	}
	if !load(answering{operation: &v1alpha1.Operation{}}).Archived {
		t.Error("its name was taken for free")
	}
}
