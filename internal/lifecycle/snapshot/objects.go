package snapshot

import (
	"context"
	"fmt"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/metadata"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

// Objects reads Kubernetes targets and facts, and caches those that are tracked. A metadata watch for each kind
// says which have changed. An informer would store every object of the kind, so memory would grow with the cluster.
type Objects struct {
	Live     client.Reader
	Metadata metadata.Interface
	Mapper   meta.RESTMapper
	Clock    clock.PassiveClock

	// changed is told when a tracked object may have changed.
	changed  func(Key)
	mutex    sync.Mutex
	lifetime context.Context
	watches  map[schema.GroupVersionKind]*kindWatch
	tracked  map[Key]*entry
}

// entry is replaced at each change, so a read that began before the change fills in an entry that is discarded.
type entry struct{ stored *storedObject }

// storedObject is kept as JSON, a tenth of the size of its maps. It is empty for an object that does not exist.
type storedObject struct {
	json            []byte
	resourceVersion string
}

// track starts to cache an object and to report its changes, from its next Get.
func (o *Objects) track(key Key) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.tracked == nil {
		o.tracked = map[Key]*entry{}
	}
	o.tracked[key] = &entry{}
}

func (o *Objects) untrack(key Key) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	delete(o.tracked, key)
}

// Source is where Get found its answer.
type Source int

const (
	// Cached is a copy that a watch keeps current.
	Cached Source = iota
	// Watched is a live read of an object whose next change will be reported.
	Watched
	// Unwatched is a live read of an object whose next change won't be.
	Unwatched
)

// Get returns an object, or nil. Unless live is set, it may come from the cache.
func (o *Objects) Get(ctx context.Context, key Key, live bool) (*unstructured.Unstructured, Source, error) {
	current, stored := o.lookup(key)
	if stored != nil && !live {
		object, err := stored.decode()
		return object, Cached, err
	}
	// The watch starts before the read, so that no change falls between them.
	source := Unwatched
	if current != nil && o.watchKind(key.Kind) {
		source = Watched
	}
	object, err := o.Read(ctx, key.Kind, key.Namespace, key.Name)
	if err != nil || source == Unwatched {
		return object, source, err
	}
	stored = &storedObject{}
	if object != nil {
		stored.resourceVersion = object.GetResourceVersion()
		if stored.json, err = object.MarshalJSON(); err != nil {
			return nil, source, err
		}
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	current.stored = stored
	return object, source, nil
}

func (o *Objects) lookup(key Key) (*entry, *storedObject) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if current := o.tracked[key]; current != nil {
		return current, current.stored
	}
	return nil, nil
}

func (s *storedObject) decode() (*unstructured.Unstructured, error) {
	if s.json == nil {
		return nil, nil
	}
	object := &unstructured.Unstructured{}
	return object, object.UnmarshalJSON(s.json)
}

// namespaceOf says which namespace an object of a tenant is in: none, if its kind is cluster-scoped.
func (o *Objects) namespaceOf(kind schema.GroupVersionKind, tenant string) (string, error) {
	mapping, err := o.Mapper.RESTMapping(kind.GroupKind(), kind.Version)
	switch {
	case meta.IsNoMatchError(err):
		return "", unreadable("The API server does not serve the kind %s in %s.", kind.Kind, kind.GroupVersion())
	case err != nil:
		return "", err
	case mapping.Scope.Name() == meta.RESTScopeNameRoot:
		return "", nil
	default:
		return tenant, nil
	}
}

// Read gets an object from the API server, or nil.
func (o *Objects) Read(
	ctx context.Context, kind schema.GroupVersionKind, namespace, name string,
) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	err := o.Live.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, object)
	switch {
	case err == nil:
		object.SetManagedFields(nil)
		return object, nil
	case isMissing(err, name):
		return nil, nil
	case apierrors.IsForbidden(err):
		return nil, unreadable("The operator may not read %s %s.", kind.Kind, name)
	default:
		return nil, fmt.Errorf("reading %s %s: %w", kind.Kind, name, err)
	}
}

// isMissing tells a missing object from a kind that has been removed, whose 404 names no object.
func isMissing(err error, name string) bool {
	refusal, isStatus := err.(apierrors.APIStatus)
	if !isStatus || !apierrors.IsNotFound(err) || apierrors.IsUnexpectedServerError(err) {
		return false
	}
	details := refusal.Status().Details
	return details != nil && details.Name == name
}

func unreadable(format string, args ...any) error {
	return status.Wait(v1alpha1.ReasonReadFailed, fmt.Sprintf(format, args...),
		"Tell the platform team: the ActionDefinition's status says what to add. The request then goes on.")
}
