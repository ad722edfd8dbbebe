package policytest

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/spelling"
)

// usage compares what a test gives its cases with what they read. An object, record or sum under a misspelt name is
// never read, and leaves its case testing something else.
type usage struct {
	settings []givenSetting

	objects set[objectKey]
	// paths are the reads of each Provider, and sums the values of `per` in each budget.
	paths, sums map[string]set[string]
}

type set[T comparable] map[T]bool

type objectKey struct {
	kind schema.GroupVersionKind
	name string
}

type givenSetting struct {
	source string
	setting
	objects manifests
}

func newUsage() *usage {
	return &usage{objects: set[objectKey]{}, paths: map[string]set[string]{}, sums: map[string]set[string]{}}
}

func (u *usage) given(source string, given setting, objects manifests) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(object declaration) bool {
		return !object.inTest || object.decides() || object.GroupVersionKind() == crdKind
	})
	u.settings = append(u.settings, givenSetting{source, given, objects})
}

func (u *usage) wasRead(object declaration) bool {
	return u.objects[objectKey{object.GroupVersionKind(), object.Metadata.Name}]
}

// check runs after a test's last case.
func (u *usage) check() error {
	for _, given := range u.settings {
		if err := u.checkSetting(given); err != nil {
			return fmt.Errorf("%s: %w", given.source, err)
		}
	}
	return nil
}

func (u *usage) checkSetting(given givenSetting) error {
	for _, object := range given.objects {
		if !u.wasRead(object) {
			return fmt.Errorf("objects: no case reads %s %s; correct its apiVersion, kind or name, or remove it",
				object.APIVersion, object.header)
		}
	}
	for i, record := range given.Records {
		if read := u.paths[record.Provider]; !read[record.Path] {
			return fmt.Errorf("records[%d]: no case reads %s at Provider %s, only %q; correct the path, or remove it",
				i, record.Path, record.Provider, slices.Sorted(maps.Keys(read)))
		}
	}
	for i, spent := range given.Spent {
		// A sum that is plainly someone else's shows that it doesn't count.
		charged := u.sums[spent.Budget]
		if spent.Per == "" || charged[spent.Per] {
			continue
		}
		for _, per := range slices.Sorted(maps.Keys(charged)) {
			lacksPrefix := strings.HasSuffix(per, ":"+spent.Per) || strings.HasSuffix(per, "/"+spent.Per)
			if lacksPrefix || spelling.Typo(spent.Per, per) {
				return fmt.Errorf("spent[%d].per: no case is charged to %q; did you mean %q?", i, spent.Per, per)
			}
		}
	}
	return nil
}

// tracingWorld notes what an evaluation asks for.
type tracingWorld struct {
	*world
	usage *usage
}

func (t tracingWorld) TenantLabels(ctx context.Context, tenant string) (map[string]string, error) {
	t.usage.objects[objectKey{namespaceKind, tenant}] = true
	return t.world.TenantLabels(ctx, tenant)
}

func (t tracingWorld) Object(
	ctx context.Context, kind schema.GroupVersionKind, tenant, name string,
) (*unstructured.Unstructured, error) {
	t.usage.objects[objectKey{kind, name}] = true
	return t.world.Object(ctx, kind, tenant, name)
}

func (t tracingWorld) Record(
	ctx context.Context, provider *v1alpha1.Provider, call *v1alpha1.RenderedHTTP, maxAge time.Duration,
) (*effect.Reply, error) {
	escaped := strings.TrimPrefix(call.URL, strings.TrimSuffix(effect.Endpoint(provider), "/"))
	note(t.usage.paths, provider.Name, escaped)
	if path, err := url.PathUnescape(escaped); err == nil {
		note(t.usage.paths, provider.Name, path)
	}
	return t.world.Record(ctx, provider, call, maxAge)
}

func (t tracingWorld) Spent(ctx context.Context, charge policy.Charge, now time.Time) (int64, error) {
	note(t.usage.sums, charge.Policy+"/"+charge.Budget, charge.Per)
	return t.world.Spent(ctx, charge, now)
}

func note(sets map[string]set[string], key, value string) {
	if sets[key] == nil {
		sets[key] = set[string]{}
	}
	sets[key][value] = true
}
