package world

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
	topic := Topic{Subject: Object, Kind: kind, Namespace: namespace, Name: name}
	return once(ctx, s, topic, func(ctx context.Context, s *Snapshot) (*unstructured.Unstructured, error) {
		object, watched := s.Objects.Cached(kind, namespace, name)
		if watched && !s.live {
			return object, nil
		}
		if !watched {
			s.unwatched.Store(true)
		}
		return s.Objects.Read(ctx, kind, namespace, name)
	})
}
