// Package reader has the live read, which begins after it is asked for, and helpers for any client.Reader.
package reader

import (
	"context"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Reader is a client.Reader of the API server that batches concurrent reads of the same thing.
type Reader struct {
	live    client.Reader
	batcher *Batcher[runtime.Object]
}

// NewReader wraps a reader that has no cache.
func NewReader(live client.Reader, clock clock.Clock) *Reader {
	return &Reader{live: live, batcher: NewBatcher[runtime.Object](clock)}
}

func (r *Reader) Get(ctx context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	return r.read(ctx, key.String(), object, func(ctx context.Context, into runtime.Object) error {
		return r.live.Get(ctx, key, into.(client.Object))
	})
}

func (r *Reader) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	return r.read(ctx, fmt.Sprint(options), list, func(ctx context.Context, into runtime.Object) error {
		return r.live.List(ctx, into.(client.ObjectList), options...)
	})
}

func (r *Reader) read(
	ctx context.Context, key string, out runtime.Object, fill func(context.Context, runtime.Object) error,
) error {
	blank := out.DeepCopyObject()
	key = fmt.Sprintf("%T %v %s", out, out.GetObjectKind().GroupVersionKind(), key)
	result, err := r.batcher.Do(ctx, key, func(ctx context.Context) (runtime.Object, error) {
		into := blank.DeepCopyObject()
		return into, fill(ctx, into)
	})
	if err == nil {
		reflect.ValueOf(out).Elem().Set(reflect.ValueOf(result.DeepCopyObject()).Elem())
	}
	return err
}

// Object is a pointer to the API type T.
type Object[T any] interface {
	*T
	client.Object
}

// Find gets an object from any reader, or nil if there is none.
func Find[T any, P Object[T]](ctx context.Context, reader client.Reader, namespace, name string) (P, error) {
	object := P(new(T))
	if err := reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}
