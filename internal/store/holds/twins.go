package holds

import (
	"context"
	"encoding/json"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// A twin hold lets one request at a time ask for an effect. Its owner keeps it from before any review until it ends.
// Once an owner has applied the effect, the Lease stays with a note that says so. The next request has to take that
// same Lease, so it can't miss the note, however stale its caches are.

const (
	// AppliedRecord is the record label of a twin hold that nobody has. The operator doesn't cache those.
	AppliedRecord = "applied"
	// InputIndex finds twin holds in a cache by their owners' input.
	InputIndex = "twinInput"

	appliedAnnotation = "actiongate.dev/applied-v1"
	// appliedGrace keeps the note for a request that was made within the repeat window, and is evaluated after it.
	appliedGrace = 10 * time.Minute
)

func InputIndexValues(lease client.Object) []string {
	if input := OwnerOf(lease).Input; input != "" {
		return []string{input}
	}
	return nil
}

type appliedNote struct {
	policy.Applied
	KeepUntil time.Time `json:"keepUntil"`
}

func appliedOf(lease *coordinationv1.Lease) (note appliedNote, found bool) {
	return note, json.Unmarshal([]byte(lease.Annotations[appliedAnnotation]), &note) == nil
}

// LastApplied is the latest request that applied a twin hold's effect, or nil.
func LastApplied(lease *coordinationv1.Lease) *policy.Applied {
	if note, found := appliedOf(lease); found {
		return &note.Applied
	}
	return nil
}

// WithApplied returns a copy of a twin hold that Release will keep, with a note of the effect.
func WithApplied(lease *coordinationv1.Lease, applied policy.Applied, window time.Duration) *coordinationv1.Lease {
	if last := LastApplied(lease); last != nil && last.At.After(applied.At) {
		return lease
	}
	// It holds only strings and times, so it encodes.
	encoded, _ := json.Marshal(appliedNote{applied, applied.At.Add(window + appliedGrace)})
	lease = lease.DeepCopy()
	metav1.SetMetaDataAnnotation(&lease.ObjectMeta, appliedAnnotation, string(encoded))
	return lease
}

// TakeTwin takes a twin hold. vacant is its Lease as it was read, or nil. The write fails if that read is stale.
func (s *Store) TakeTwin(
	ctx context.Context, owner Owner, name string, vacant *coordinationv1.Lease,
) (*coordinationv1.Lease, error) {
	lease := s.newLease(name)
	if vacant == nil {
		return lease, s.writer.Create(ctx, assign(lease, owner))
	}
	lease.UID, lease.ResourceVersion = vacant.UID, vacant.ResourceVersion
	assign(lease, owner).Annotations[appliedAnnotation] = vacant.Annotations[appliedAnnotation]
	return lease, s.writer.Update(ctx, lease)
}

// vacated is a twin hold with nothing left but its note of the effect.
func vacated(lease *coordinationv1.Lease) *coordinationv1.Lease {
	return &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{
		Namespace: lease.Namespace, Name: lease.Name, UID: lease.UID, ResourceVersion: lease.ResourceVersion,
		Labels:      map[string]string{v1alpha1.LabelRecord: AppliedRecord},
		Annotations: map[string]string{appliedAnnotation: lease.Annotations[appliedAnnotation]},
	}}
}

// SweepApplied deletes the vacant twin holds whose repeat window has passed. One that is taken meanwhile stays.
func SweepApplied(
	ctx context.Context, live client.Reader, writer client.Writer, namespace string, now time.Time,
) error {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page := &coordinationv1.LeaseList{}
		return page, live.List(ctx, page, client.InNamespace(namespace),
			client.MatchingLabels{v1alpha1.LabelRecord: AppliedRecord},
			client.Limit(options.Limit), client.Continue(options.Continue))
	})
	return pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		lease := item.(*coordinationv1.Lease)
		if note, _ := appliedOf(lease); now.Before(note.KeepUntil) {
			return nil
		}
		err := writer.Delete(ctx, lease, unchanged(lease))
		if apierrors.IsConflict(err) {
			return nil
		}
		return client.IgnoreNotFound(err)
	})
}
