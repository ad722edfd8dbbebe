package snapshot

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Object implements authority.World.
func (s *Snapshot) Object(ctx context.Context, kind schema.GroupVersionKind, tenant, name string) (*unstructured.Unstructured, error) {
	namespace, err := s.Objects.Locate(kind, tenant)
	if err != nil {
		return nil, err
	}
	key := Key{Kind: kind, Namespace: namespace, Name: name}
	return once(ctx, s, objectTopic(key), func(ctx context.Context, s *Snapshot) (*unstructured.Unstructured, error) {
		object, watched, err := s.Objects.Get(ctx, key, s.live)
		if !watched {
			s.unwatched.Store(true)
		}
		return object, err
	})
}

func objectTopic(key Key) Dependency {
	return Dependency{Subject: Object, Kind: key.Kind, Namespace: key.Namespace, Name: key.Name}
}

func objectKey(topic Dependency) Key {
	return Key{Kind: topic.Kind, Namespace: topic.Namespace, Name: topic.Name}
}
