// Package memory keeps what the gate must remember across requests: the sums of budgets, refusals, and unknown outcomes.
// Each record is a ConfigMap in the operator's namespace, changed only by version-checked writes.
package memory

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fresh"
)

// The values of the record label.
const (
	BudgetRecord   = "budget"
	RefusalsRecord = "refusals"
)

const (
	// dataEntry names the format of a record's content.
	dataEntry          = "v1.json"
	obsoleteAnnotation = "actiongate.dev/obsolete-at"
)

// Store reads and writes records.
type Store struct {
	Cache, Live client.Reader
	Writer      client.Writer
	Namespace   string

	// Workers of one process take turns, so that only another process can cause a conflict.
	budgets, refusals sync.Mutex
}

type record[T any] struct {
	object  *corev1.ConfigMap
	content T
}

func load[T any](ctx context.Context, reader client.Reader, namespace, name, kind string) (record[T], error) {
	object, err := fresh.Find[corev1.ConfigMap](ctx, reader, namespace, name)
	if err != nil || object == nil {
		blank := metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{v1alpha1.LabelRecord: kind}}
		return record[T]{object: &corev1.ConfigMap{ObjectMeta: blank}}, err
	}
	return decode[T](object)
}

func decode[T any](object *corev1.ConfigMap) (record[T], error) {
	loaded := record[T]{object: object}
	if err := json.Unmarshal([]byte(object.Data[dataEntry]), &loaded.content); err != nil {
		return loaded, fmt.Errorf("ConfigMap %s is damaged: %w", object.Name, err)
	}
	return loaded, nil
}

// save stores a record. obsoleteAt is when it will hold nothing that matters, or zero if that isn't known yet.
func (r record[T]) save(ctx context.Context, writer client.Writer, obsoleteAt time.Time) error {
	encoded, err := json.Marshal(r.content)
	if err != nil {
		return err
	}
	r.object.Data = map[string]string{dataEntry: string(encoded)}
	delete(r.object.Annotations, obsoleteAnnotation)
	if !obsoleteAt.IsZero() {
		metav1.SetMetaDataAnnotation(&r.object.ObjectMeta, obsoleteAnnotation, obsoleteAt.UTC().Format(time.RFC3339Nano))
	}
	if r.object.ResourceVersion == "" {
		return writer.Create(ctx, r.object)
	}
	return writer.Update(ctx, r.object)
}

// ObsoleteAt is when a record may be deleted.
func ObsoleteAt(object client.Object) (time.Time, bool) {
	at, err := time.Parse(time.RFC3339Nano, object.GetAnnotations()[obsoleteAnnotation])
	return at, err == nil
}
