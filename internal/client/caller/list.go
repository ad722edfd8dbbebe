package caller

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Each lists a page at a time, and visits each object. empty gives the kind of list, and options may set a page size.
// It returns the resource version from which a watch should begin.
func Each[T client.Object](
	ctx context.Context, c client.Reader, empty client.ObjectList, visit func(T) error, options ...client.ListOption,
) (resourceVersion string, err error) {
	pages := pager.New(func(ctx context.Context, next metav1.ListOptions) (runtime.Object, error) {
		page := empty.DeepCopyObject().(client.ObjectList)
		paging := &client.ListOptions{Limit: next.Limit, Continue: next.Continue}
		err := c.List(ctx, page, paging.ApplyOptions(options))
		if next.Continue == "" {
			resourceVersion = page.GetResourceVersion()
		}
		return page, err
	})
	pages.PageBufferSize = 0 // Operations can be large, so read only one page ahead.
	err = pages.EachListItem(ctx, metav1.ListOptions{}, func(object runtime.Object) error { return visit(object.(T)) })
	return resourceVersion, err
}

// Since starts a watch at a resource version.
func Since(resourceVersion string) client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: resourceVersion}}
}
