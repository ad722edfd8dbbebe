package main

import (
	"net/http"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// memoMapper remembers the mappings of compiled-in kinds, which can't change.
// Every read of a cached Lease, Secret or ConfigMap asks for one, and finding it costs more than the read.
type memoMapper struct {
	meta.RESTMapper
	scheme   *runtime.Scheme
	mappings sync.Map
}

func newMapper(scheme *runtime.Scheme) func(*rest.Config, *http.Client) (meta.RESTMapper, error) {
	return func(config *rest.Config, client *http.Client) (meta.RESTMapper, error) {
		mapper, err := apiutil.NewDynamicRESTMapper(config, client)
		return &memoMapper{RESTMapper: mapper, scheme: scheme}, err
	}
}

// RESTMapping implements meta.RESTMapper.
func (m *memoMapper) RESTMapping(kind schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	if len(versions) > 1 || !m.scheme.IsGroupRegistered(kind.Group) {
		return m.RESTMapper.RESTMapping(kind, versions...)
	}
	key := kind.WithVersion(strings.Join(versions, ""))
	if known, found := m.mappings.Load(key); found {
		return known.(*meta.RESTMapping), nil
	}
	mapping, err := m.RESTMapper.RESTMapping(kind, versions...)
	if err == nil {
		m.mappings.Store(key, mapping)
	}
	return mapping, err
}
