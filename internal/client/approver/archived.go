package approver

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
)

// Archive has the records of requests that may have left the cluster. *archive.Store is one.
type Archive interface {
	// Record is that of the request which used a name, or nil. For an erased one the error is an audit.ErasedError.
	Record(ctx context.Context, name types.NamespacedName) (*audit.Record, error)
}

// ErrArchiveUnread marks a request that the cluster lacks, and that the archive could not be asked about.
var ErrArchiveUnread = errors.New("the archive could not be read")

// LoadHistoryWith is LoadHistory for a gate with an archive, which may be nil. It asks the archive only once the API
// server has told this caller that there is no such Operation, so it shows nobody more than they could have read there.
// With nothing to show, the error is ErrNotFound, ErrArchiveUnread or an audit.ErasedError.
func LoadHistoryWith(ctx context.Context, c client.Reader, archive Archive, namespace, name string) (*History, error) {
	if archive == nil {
		return LoadHistory(ctx, c, namespace, name)
	}
	both := &eitherPlace{Reader: c, archive: archive}
	h, err := LoadHistory(ctx, both, namespace, name)
	if errors.Is(err, ErrNotFound) {
		if both.failure != nil {
			return nil, both.failure
		}
		return historyByApproval(ctx, both, namespace, name, err)
	}
	if err != nil {
		return nil, err
	}
	h.Archived = both.found && h.Operation != nil
	if both.failure != nil && h.Operation == nil {
		h.Gaps = append(h.Gaps, fmt.Sprintf("An earlier use of this name may be missing: %v", both.failure))
	}
	return h, nil
}

var approvalName = regexp.MustCompile(`^(.+)-[0-9a-f]{16}$`)

// historyByApproval finds a request by an Approval that has left the cluster, if that has all of the request's name.
func historyByApproval(
	ctx context.Context, both *eitherPlace, namespace, reference string, notFound error,
) (*History, error) {
	kind, name := splitKind(reference)
	parts := approvalName.FindStringSubmatch(name)
	if parts == nil || kind == kindRequest {
		return nil, notFound
	}
	h, err := LoadHistoryWith(ctx, both.Reader, both.archive, namespace, kindRequest+"/"+parts[1])
	named := func(revision v1alpha1.Revision) bool { return revision.Approval == name }
	switch {
	case err != nil && !errors.Is(err, ErrNotFound):
		return nil, err
	case err != nil || h.Operation == nil || !slices.ContainsFunc(h.Operation.Spec.Revisions, named):
		return nil, notFound
	}
	return h, nil
}

// ArchivedHistory is a request's history from its record alone.
func ArchivedHistory(record *audit.Record) *History {
	h := &History{Namespace: record.Tenant, Name: record.Request, Operation: record.Operation(), Archived: true}
	h.describe()
	h.Notes, h.Events = h.notes(), h.timeline()
	return h
}

// eitherPlace reads an Operation from the archive when the cluster has none. An Operation is archived before it is
// deleted, so in this order one that is moving is never missed.
type eitherPlace struct {
	client.Reader
	archive Archive

	found   bool
	failure error
}

func (e *eitherPlace) Get(ctx context.Context, key client.ObjectKey, into client.Object, o ...client.GetOption) error {
	absent := e.Reader.Get(ctx, key, into, o...)
	operation, isOperation := into.(*v1alpha1.Operation)
	if !isOperation || !apierrors.IsNotFound(absent) {
		return absent
	}
	record, err := e.archive.Record(ctx, key)
	if _, erased := errors.AsType[audit.ErasedError](err); err != nil && !erased {
		err = fmt.Errorf("the cluster has no Operation %s, and %w: %w", key, ErrArchiveUnread, err)
	}
	e.found, e.failure = record != nil, err
	if record == nil {
		return absent
	}
	*operation = *record.Operation()
	return nil
}
