package mutant

import (
	"testing"

	"actiongate.dev/actiongate/hack/localcluster"
)

// This notices that the source has moved on, without building anything.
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
