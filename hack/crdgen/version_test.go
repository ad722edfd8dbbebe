package main

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestSchemaVersionFollowsTheSchemas(t *testing.T) {
	const folder = "../../config/crd/bases"
	const requests = folder + "/actiongate.dev_actionrequests.yaml"
	type crds = map[string]*unstructured.Unstructured
	spec := func(all crds) node { return schemasOf(all[requests])[0]["properties"].(node)["spec"].(node) }
	addField := func(name string) func(crds) {
		return func(all crds) { spec(all)["properties"].(node)[name] = node{"type": "string"} }
	}
	for name, test := range map[string]struct {
		edit  func(crds)
		raise int
	}{
		"the CRDs as they are":      {func(crds) {}, 0},
		"a reworded description":    {func(all crds) { spec(all)["description"] = "Other words." }, 0},
		"a new field":               {addField("urgency"), 1},
		"a field named description": {addField("description"), 1},
		"a new kind": {func(all crds) {
			all["new"] = all[requests].DeepCopy()
			all["new"].SetName("others.actiongate.dev")
		}, 1},
	} {
		all, err := readAll(folder)
		if err != nil {
			t.Fatal(err)
		}
		test.edit(all)
		digest, err := digestOf(all)
		if got, want := versionFor(digest), v1alpha1.SchemaVersion+test.raise; err != nil || got != want {
			t.Errorf("%s: version %d, %v; want %d. After changing a type, run `make generate`.", name, got, err, want)
		}
	}
}
