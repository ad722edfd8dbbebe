// Package inventory reads what definitions and policies are validated against: the kinds' schemas and the namespaces.
package inventory

import (
	"context"
	"errors"
	"path"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/cel/openapi/resolver"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/internal/policy/expr"
)

// Kinds caches each kind's OpenAPI schema for as long as the API server publishes it under the same hash.
type Kinds struct {
	discovery discovery.DiscoveryInterface
	shapes    *lru.Cache
}

func NewKinds(discovery discovery.DiscoveryInterface) *Kinds {
	return &Kinds{discovery: discovery, shapes: lru.New(256)}
}

// Lookup is one validation's view of the kinds.
type Lookup struct {
	// Live reads custom kinds again. For about a second after a CRD changes, the published hash is still the old one.
	Live bool
	// Incomplete becomes true once a kind's schema could not be read.
	Incomplete bool

	kinds *Kinds
	log   logr.Logger
	urls  func() (map[string]string, error)
	found map[schema.GroupVersionKind]*expr.Shape
}

// Lookup makes no call until a shape is asked for.
func (k *Kinds) Lookup(ctx context.Context) *Lookup {
	return &Lookup{
		kinds: k, log: logr.FromContextOrDiscard(ctx), urls: sync.OnceValues(k.urls),
		found: map[schema.GroupVersionKind]*expr.Shape{},
	}
}

// urls gives the address of each group version's document, which holds its hash.
func (k *Kinds) urls() (map[string]string, error) {
	documents, err := k.discovery.OpenAPIV3().Paths()
	urls := map[string]string{}
	for name, document := range documents {
		urls[name] = document.ServerRelativeURL()
	}
	return urls, err
}

// Shape returns nil for a kind that is not served, or whose schema can't be read now.
func (l *Lookup) Shape(kind schema.GroupVersionKind) *expr.Shape {
	shape, asked := l.found[kind]
	if asked {
		return shape
	}
	shape, err := l.read(kind)
	if err != nil && !errors.Is(err, resolver.ErrSchemaNotFound) {
		l.log.Error(err, "Reading a kind's schema", "kind", kind.String())
	}
	l.found[kind], l.Incomplete = shape, l.Incomplete || shape == nil
	return shape
}

func (l *Lookup) read(kind schema.GroupVersionKind) (*expr.Shape, error) {
	urls, err := l.urls()
	if err != nil {
		return nil, err
	}
	root := "apis"
	if kind.Group == "" {
		root = "api"
	}
	url := urls[path.Join(root, kind.Group, kind.Version)]
	if url == "" {
		return nil, resolver.ErrSchemaNotFound
	}
	key := [2]string{url, kind.Kind}
	if known, found := l.kinds.shapes.Get(key); found && (!l.Live || scheme.Scheme.Recognizes(kind)) {
		return known.(*expr.Shape), nil
	}
	published, err := (&resolver.ClientDiscoveryResolver{Discovery: l.kinds.discovery}).ResolveSchema(kind)
	if err != nil {
		return nil, err
	}
	shape := expr.ShapeOfKind(published)
	l.kinds.shapes.Add(key, shape)
	return shape, nil
}
