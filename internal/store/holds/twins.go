package holds

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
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
	// inputLabel begins a label for each of the latest inputs that led to an applied effect.
	inputLabel = "input.actiongate.dev/"
	maxInputs  = 8
	// appliedGrace keeps the note for a request that was made within the repeat window, and is evaluated after it.
	appliedGrace = 10 * time.Minute
)

func InputIndexValues(lease client.Object) []string {
	if input := OwnerOf(lease).Input; input != "" {
		return []string{input}
	}
	return nil
}

// Effect is an applied effect, which makes twins duplicates.
type Effect struct {
	policy.Applied
	Tenant string
	Key    v1alpha1.TwinKey
}

// KeepUntil is when no new request can be its duplicate any more.
func (e Effect) KeepUntil() time.Time { return e.At.Add(e.Key.RepeatWindow.Or(0) + appliedGrace) }

type appliedNote struct {
	policy.Applied
	KeepUntil time.Time `json:"keepUntil"`
	Tenant    string    `json:"tenant,omitempty"`
	// Keys are what the note is found by: a twin hold's input labels, or a note's values in NoteIndex.
	Keys []string `json:"keys,omitempty"`
}

func (e Effect) note(keys []string) string {
	// It holds only strings and times, so it encodes.
	encoded, _ := json.Marshal(appliedNote{e.Applied, e.KeepUntil(), e.Tenant, keys})
	return string(encoded)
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
func WithApplied(lease *coordinationv1.Lease, effect Effect) *coordinationv1.Lease {
	last, _ := appliedOf(lease)
	if last.At.After(effect.At) {
		return lease
	}
	label := labelFor(effect.Key.Input)
	earlier := slices.DeleteFunc(last.Keys, func(other string) bool { return other == label })
	lease = lease.DeepCopy()
	keys := slices.Insert(earlier[:min(len(earlier), maxInputs-1)], 0, label)
	metav1.SetMetaDataAnnotation(&lease.ObjectMeta, appliedAnnotation, effect.note(keys))
	return lease
}

func labelFor(input v1alpha1.Hash) string {
	return inputLabel + binding.Short(binding.HashOf("twin input", input), 32)
}

// AppliedWithInput selects the twin holds whose effect was applied by a request with an input.
func AppliedWithInput(input v1alpha1.Hash) client.MatchingLabels {
	return client.MatchingLabels{labelFor(input): "true"}
}

// keepNote copies a twin hold's note to its next version, with the labels by which that is found.
func keepNote(from, to *coordinationv1.Lease) *coordinationv1.Lease {
	metav1.SetMetaDataAnnotation(&to.ObjectMeta, appliedAnnotation, from.Annotations[appliedAnnotation])
	note, _ := appliedOf(from)
	for _, label := range note.Keys {
		to.Labels[label] = "true"
	}
	return to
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
	return lease, s.writer.Update(ctx, keepNote(vacant, assign(lease, owner)))
}

// vacated is a twin hold with nothing left but its note of the effect.
func vacated(lease *coordinationv1.Lease) *coordinationv1.Lease {
	return keepNote(lease, &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{
		Namespace: lease.Namespace, Name: lease.Name, UID: lease.UID, ResourceVersion: lease.ResourceVersion,
		Labels: map[string]string{v1alpha1.LabelRecord: AppliedRecord},
	}})
}

// SweepApplied deletes the vacant twin holds and the notes whose repeat window has passed. One that is taken meanwhile
// stays. So does one whose window covers a pending request of its tenant, which may have yet to look for its twins.
func SweepApplied(
	ctx context.Context, live client.Reader, writer client.Writer, namespace string, now time.Time,
	requests ...*v1alpha1.ActionRequest,
) error {
	oldest := map[string]time.Time{}
	for _, request := range requests {
		made, tenant := request.CreationTimestamp.Time, request.Namespace
		if request.Status.Phase == v1alpha1.PhasePending && made.Before(cmp.Or(oldest[tenant], now)) {
			oldest[tenant] = made
		}
	}
	// The label and its values are constants, so they are valid.
	unheld, _ := labels.NewRequirement(v1alpha1.LabelRecord, selection.In, []string{AppliedRecord, NoteRecord})
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page := &coordinationv1.LeaseList{}
		return page, live.List(ctx, page, client.InNamespace(namespace),
			client.MatchingLabelsSelector{Selector: labels.NewSelector().Add(*unheld)},
			client.Limit(options.Limit), client.Continue(options.Continue))
	})
	return pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		lease := item.(*coordinationv1.Lease)
		if note, _ := appliedOf(lease); cmp.Or(oldest[note.Tenant], now).Before(note.KeepUntil) {
			return nil
		}
		err := writer.Delete(ctx, lease, unchanged(lease))
		if apierrors.IsConflict(err) {
			return nil
		}
		return client.IgnoreNotFound(err)
	})
}
