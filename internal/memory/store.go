// Package memory keeps what the gate must remember across requests: the sums of budgets, refusals, and unknown outcomes.
// Each record is a ConfigMap in the operator's namespace, changed only by version-checked writes.
package memory

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/cluster/reader"
)

// The values of the record label.
const (
	BudgetRecord   = "budget"
	RefusalsRecord = "refusals"
	UnknownRecord  = "unknown"
)

const (
	// dataEntry names the format of a record's content.
	dataEntry          = "v1.json"
	obsoleteAnnotation = "actiongate.dev/obsolete-at"
)

var errUnreadableEntry = errors.New("its " + dataEntry + " can't be read")

// Store reads and writes records.
type Store struct {
	// Cache must have EntryIndex and DebtorIndex.
	Cache, Live client.Reader
	Writer      client.Writer
	Namespace   string

	locks         recordLocks
	announcements reader.Shared[struct{}]
}

type record[T any] struct {
	object  *corev1.ConfigMap
	content T
}

// find returns a ConfigMap, or one with these labels that is yet to be created.
func (s *Store) find(
	ctx context.Context, source client.Reader, name string, labels map[string]string,
) (*corev1.ConfigMap, error) {
	object, err := reader.Find[corev1.ConfigMap](ctx, source, s.Namespace, name)
	if object == nil {
		object = s.blank(name, labels)
	}
	return object, err
}

func (s *Store) blank(name string, labels map[string]string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: name, Labels: labels}}
}

func exists(object *corev1.ConfigMap) bool { return object.ResourceVersion != "" }

func load[T any](
	ctx context.Context, s *Store, reader client.Reader, name string, labels map[string]string,
) (record[T], error) {
	object, err := s.find(ctx, reader, name, labels)
	if err != nil {
		return record[T]{object: object}, err
	}
	return decode[T](object)
}

// decode gives a ConfigMap that doesn't exist the zero content.
func decode[T any](object *corev1.ConfigMap) (record[T], error) {
	loaded := record[T]{object: object}
	if !exists(object) {
		return loaded, nil
	}
	if err := json.Unmarshal([]byte(object.Data[dataEntry]), &loaded.content); err != nil {
		return loaded, damagedError(object, err)
	}
	return loaded, nil
}

func damagedError(object *corev1.ConfigMap, cause error) error {
	return fmt.Errorf("ConfigMap %s is damaged: %w", object.Name, cause)
}

func encodedSize(content any) int {
	// Records hold only strings, numbers and times, so they encode.
	encoded, _ := json.Marshal(content)
	return len(encoded)
}

// save stores a record. obsoleteAt is when it will hold nothing that matters, or zero if that isn't known yet.
func (r record[T]) save(ctx context.Context, writer client.Writer, obsoleteAt time.Time) error {
	encoded, err := json.Marshal(r.content)
	if err != nil {
		return err
	}
	r.object.Data = map[string]string{dataEntry: string(encoded)}
	return write(ctx, writer, r.object, obsoleteAt)
}

func write(ctx context.Context, writer client.Writer, object *corev1.ConfigMap, obsoleteAt time.Time) error {
	delete(object.Annotations, obsoleteAnnotation)
	if !obsoleteAt.IsZero() {
		metav1.SetMetaDataAnnotation(&object.ObjectMeta, obsoleteAnnotation, obsoleteAt.UTC().Format(time.RFC3339Nano))
	}
	if !exists(object) {
		return writer.Create(ctx, object)
	}
	return writer.Update(ctx, object)
}

// ObsoleteAt is when a record may be deleted.
func ObsoleteAt(object client.Object) (time.Time, bool) {
	at, err := time.Parse(time.RFC3339Nano, object.GetAnnotations()[obsoleteAnnotation])
	return at, err == nil
}

// latestFirst sorts records by ObsoleteAt, which needs no decoding of their content.
func latestFirst(objects []corev1.ConfigMap) []*corev1.ConfigMap {
	sorted, times := make([]*corev1.ConfigMap, len(objects)), make(map[*corev1.ConfigMap]time.Time, len(objects))
	for i := range objects {
		sorted[i] = &objects[i]
		times[sorted[i]], _ = ObsoleteAt(sorted[i])
	}
	slices.SortFunc(sorted, func(a, b *corev1.ConfigMap) int {
		return cmp.Or(times[b].Compare(times[a]), cmp.Compare(a.Name, b.Name))
	})
	return sorted
}
