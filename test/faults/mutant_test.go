package main

import (
	"testing"

	"actiongate.dev/actiongate/hack/localcluster"
)

// CI doesn't run the mutants, so this is what notices that the source has moved on.
func TestEveryMutantStillFitsTheSource(t *testing.T) {
	root, err := localcluster.FindRoot()
	if err != nil {
		t.Fatal(err)
	}
	for guard, m := range mutants {
		if _, err := m.mutate(root); err != nil {
			t.Errorf("%s: %v", guard, err)
		}
	}
}
