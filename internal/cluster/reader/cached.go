package reader

import (
	"context"
	"fmt"

	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

// AllCached returns the cache's own objects of a kind that is watched in every namespace. They must not be changed.
func AllCached[T any, P Object[T]](ctx context.Context, informers cache.Informers) ([]P, error) {
	informer, err := informers.GetInformer(ctx, P(new(T)))
	if err != nil {
		return nil, err
	}
	whole, isWhole := informer.(toolscache.SharedInformer)
	if !isWhole {
		return nil, fmt.Errorf("%T is not cached in every namespace", P(nil))
	}
	items := whole.GetStore().List()
	objects := make([]P, len(items))
	for i, item := range items {
		objects[i] = item.(P)
	}
	return objects, nil
}
