package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"
)

func TestArchitectureMatchesTheTree(t *testing.T) {
	page, err := os.ReadFile("architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, tree, _ := strings.Cut(string(page), "\ninternal/\n")
	tree, _, _ = strings.Cut(tree, "\napi/")
	named, packages := sets.New(regexp.MustCompile(`\w+/`).FindAllString(tree, -1)...), sets.New[string]()
	for _, pattern := range []string{"../internal/*/*.go", "../internal/*/*/*.go"} {
		files, _ := filepath.Glob(pattern) // The pattern is well formed.
		for _, file := range files {
			folders := strings.SplitAfter(strings.TrimPrefix(filepath.ToSlash(file), "../internal/"), "/")
			packages.Insert(folders[:len(folders)-1]...)
		}
	}
	if !named.Equal(packages) {
		t.Errorf("architecture.md lacks %v, and names %v, which don't exist",
			sets.List(packages.Difference(named)), sets.List(named.Difference(packages)))
	}
}
