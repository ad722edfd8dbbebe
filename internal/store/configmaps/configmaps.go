// Package configmaps keeps JSON in ConfigMaps in the operator's namespace, for the stores of budgets, refusals and
// unknown outcomes. Every update is version-checked, so any number of operators may share them.
package configmaps

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/cluster/reader"
)

const (
	// DataKey is the key of a ConfigMap's content. It names the format.
	DataKey            = "v1.json"
	obsoleteAnnotation = "actiongate.dev/obsolete-at"

	editTries      = 5
	editRetryDelay = 10 * time.Millisecond
)

type Client struct {
	// Cache must have the index that each store declares.
	Cache, Live client.Reader
	Writer      client.Writer
	Namespace   string
	Clock       clock.Clock
	// Concurrency may be nil. The Client then starts no goroutine and takes no lock.
	Concurrency *Concurrency
}

// New returns a ConfigMap that is yet to be created.
func (c *Client) New(name string, labels map[string]string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: name, Labels: labels}}
}

// GetOrNew reads a ConfigMap. If there is none, it returns a New one with these labels.
func (c *Client) GetOrNew(
	ctx context.Context, source client.Reader, name string, labels map[string]string,
) (*corev1.ConfigMap, error) {
	object, err := reader.Find[corev1.ConfigMap](ctx, source, c.Namespace, name)
	if object == nil {
		object = c.New(name, labels)
	}
	return object, err
}

// Exists reports whether a ConfigMap came from the API server.
func Exists(object *corev1.ConfigMap) bool { return object.ResourceVersion != "" }

// Decode returns a ConfigMap's content, or the zero value if it doesn't exist yet.
func Decode[T any](object *corev1.ConfigMap) (content T, err error) {
	if !Exists(object) {
		return content, nil
	}
	if err := json.Unmarshal([]byte(object.Data[DataKey]), &content); err != nil {
		return content, fmt.Errorf("ConfigMap %s is damaged: %w", object.Name, err)
	}
	return content, nil
}

// Save creates or updates a ConfigMap. obsoleteAt is when it may be deleted, or zero if that isn't known yet.
func (c *Client) Save(ctx context.Context, object *corev1.ConfigMap, content any, obsoleteAt time.Time) error {
	encoded, err := json.Marshal(content)
	if err != nil {
		return err
	}
	object.Data = map[string]string{DataKey: string(encoded)}
	return c.write(ctx, object, obsoleteAt)
}

func (c *Client) write(ctx context.Context, object *corev1.ConfigMap, obsoleteAt time.Time) error {
	delete(object.Annotations, obsoleteAnnotation)
	if !obsoleteAt.IsZero() {
		metav1.SetMetaDataAnnotation(&object.ObjectMeta, obsoleteAnnotation, obsoleteAt.UTC().Format(time.RFC3339Nano))
	}
	if !Exists(object) {
		return c.Writer.Create(ctx, object)
	}
	return c.Writer.Update(ctx, object)
}

// Edit runs a read and a write of one ConfigMap, and repeats both if another operator wrote in between.
// It is client-go's retry.OnError, but on the injected clock.
func (c *Client) Edit(ctx context.Context, name string, readAndWrite func() error) error {
	return c.Concurrency.WithLocks(ctx, []string{name}, func() error {
		for try := 1; ; try++ {
			err := readAndWrite()
			lostRace := apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) || apierrors.IsNotFound(err)
			if !lostRace || try == editTries {
				return err
			}
			c.Clock.Sleep(editRetryDelay)
		}
	})
}

// ObsoleteAt is when a ConfigMap may be deleted, if that is known.
func ObsoleteAt(object client.Object) (time.Time, bool) {
	at, err := time.Parse(time.RFC3339Nano, object.GetAnnotations()[obsoleteAnnotation])
	return at, err == nil
}

// LatestFirst sorts ConfigMaps by ObsoleteAt, which needs no decoding of their content.
func LatestFirst(objects []corev1.ConfigMap) []*corev1.ConfigMap {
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
