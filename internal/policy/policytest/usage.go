package policytest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"actiongate.dev/actiongate/internal/spelling"
)

// usage compares what a test gives its cases with what they read. An object, record or sum under a misspelt name is
// never read, and leaves its case testing something else.
type usage struct {
	settings []givenSetting

	objects sets.Set[objectKey]
	// paths are the reads of each Provider, and sums the values of `per` in each budget.
	paths, sums map[string][]string
}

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
	return &usage{objects: sets.New[objectKey](), paths: map[string][]string{}, sums: map[string][]string{}}
}

func (u *usage) given(source string, given setting, objects manifests) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(object declaration) bool {
		return !object.inTest || object.decides() || object.GroupVersionKind() == crdKind
	})
	u.settings = append(u.settings, givenSetting{source, given, objects})
}

func (u *usage) wasRead(object declaration) bool {
	return u.objects.Has(objectKey{object.GroupVersionKind(), object.Metadata.Name})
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
		if read := sets.New(u.paths[record.Provider]...); !read.Has(record.Path) {
			return fmt.Errorf("records[%d]: no case reads %s at Provider %s, only %q; correct the path, or remove it",
				i, record.Path, record.Provider, sets.List(read))
		}
	}
	for i, spent := range given.Spent {
		// A test may give someone else's sum to show that it doesn't count, so only a near miss is a mistake.
		charged := sets.New(u.sums[spent.Budget]...)
		if spent.Per == "" || charged.Has(spent.Per) {
			continue
		}
		for _, per := range sets.List(charged) {
			lacksPrefix := strings.HasSuffix(per, ":"+spent.Per) || strings.HasSuffix(per, "/"+spent.Per)
			if lacksPrefix || spelling.Typo(spent.Per, per) {
				return fmt.Errorf("spent[%d].per: no case is charged to %q; did you mean %q?", i, spent.Per, per)
			}
		}
	}
	return nil
}
