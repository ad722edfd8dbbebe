// Package docs checks the manual against the code, where that needs no cluster.
package docs

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTroubleshootingListsExactlyTheReasonsOfTheAPI(t *testing.T) {
	var listed []string
	firstCell := regexp.MustCompile("(?m)^\\| `(\\w+)` \\|")
	for _, row := range firstCell.FindAllStringSubmatch(read(t, "troubleshooting.md"), -1) {
		listed = append(listed, row[1])
	}
	declared := declaredReasons(t)
	for _, reason := range declared {
		if !slices.Contains(listed, reason) {
			t.Errorf("troubleshooting.md has no row for the reason %s", reason)
		}
	}
	for _, reason := range listed {
		if !slices.Contains(declared, reason) {
			t.Errorf("troubleshooting.md has a row for %s, which is not a Reason of the API", reason)
		}
	}
}

// declaredReasons returns the value of every constant of type Reason in the API.
func declaredReasons(t *testing.T) (reasons []string) {
	for _, path := range glob(t, "../api/v1alpha1/*.go") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || fmt.Sprint(spec.Type) != "Reason" {
				continue
			}
			for _, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok {
					reasons = append(reasons, strings.Trim(literal.Value, `"`))
				}
			}
		}
	}
	return reasons
}

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksLeadToFilesAndHeadings(t *testing.T) {
	for _, page := range slices.Concat(glob(t, "../*.md"), glob(t, "*.md"), glob(t, "reference/*.md")) {
		if page == "reference/api.md" {
			continue // crd-ref-docs writes its links.
		}
		prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(read(t, page), ""), "")
		for _, found := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(found[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(found[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", page, found[1], err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s links to %s, and that page has no such heading", page, found[1])
			}
		}
	}
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	return paths
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
