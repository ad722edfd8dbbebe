package policytest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"actiongate.dev/actiongate/internal/manifest"
)

var (
	// kubectlExtensions are those that `kubectl apply -f` reads in a folder.
	kubectlExtensions = []string{".yaml", ".yml", ".json"}
	testFileName      = regexp.MustCompile(`(?i)\.test\.(ya?ml|json)$`)
	// testKindLine recognises a test that doesn't parse.
	testKindLine = regexp.MustCompile(`(?i)kind\W*policy\W?test`)
)

// mayBeManifest allows for a misspelt extension, so that such a file is not passed over.
func mayBeManifest(name string) bool {
	return slices.ContainsFunc(kubectlExtensions, func(ext string) bool { return resembles(filepath.Ext(name), ext) })
}

// isTest is also true of a test with a misspelt or missing kind, so that decoding it names the mistake.
func isTest(source manifest.Document) bool {
	var fields map[string]json.RawMessage
	if json.Unmarshal(source.JSON, &fields) != nil {
		return false
	}
	for key, value := range fields {
		var kind string
		var cases []struct{ Request, Expect json.RawMessage }
		switch {
		case resembles(key, "kind") && json.Unmarshal(value, &kind) == nil && resembles(kind, Kind):
			return true
		case key == "cases" && json.Unmarshal(value, &cases) == nil && len(cases) > 0:
			// Other tools' fixtures have cases too, but no action.
			var request struct{ Action string }
			if json.Unmarshal(cases[0].Request, &request) == nil && request.Action != "" && cases[0].Expect != nil {
				return true
			}
		}
	}
	return false
}

// found is what the paths of a run hold.
type found struct {
	tests []string
	// declared are the definitions and policies below its folders.
	declared []Untested
}

// find returns the files that are named, and those below the named folders that hold a test, whatever their names.
func find(paths []string) (all found, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return all, err
		}
		if !info.IsDir() {
			all.tests = append(all.tests, filepath.Clean(root))
			continue
		}
		before := len(all.tests)
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !mayBeManifest(path) {
				return err
			}
			return all.add(filepath.Join(root, path))
		})
		if err != nil {
			return all, fmt.Errorf("%s: %w", root, err)
		}
		if len(all.tests) == before {
			return all, fmt.Errorf("%s holds no YAML or JSON file with kind: %s", root, Kind)
		}
	}
	slices.Sort(all.tests)
	all.tests = slices.Compact(all.tests)
	return all, nil
}

// add passes over a file that doesn't parse, such as a Helm template, unless it looks like a test.
func (f *found) add(file string) error {
	documents, unparsed := manifest.ReadFile(file)
	holdsTest := testFileName.MatchString(file) || slices.ContainsFunc(documents, isTest)
	if unparsed != nil && !holdsTest {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		// Without its zero bytes, UTF-16 reads as ASCII.
		holdsTest = testKindLine.MatchString(strings.ReplaceAll(string(text), "\x00", ""))
	}
	if holdsTest {
		f.tests = append(f.tests, file)
		return nil
	}
	for _, source := range documents {
		// What is no Kubernetes object is no definition or policy either.
		objects, _ := parseManifests([]manifest.Document{source})
		for _, object := range objects {
			declared := Untested{Source: object.Source, Name: object.String()}
			if object.hasRules() && !slices.Contains(f.declared, declared) {
				f.declared = append(f.declared, declared)
			}
		}
	}
	return nil
}

// readFile refuses the slips that are mistakes in any kind of document.
func readFile(file string) ([]manifest.Document, error) {
	documents, err := manifest.ReadFile(file)
	for _, source := range documents {
		for _, slip := range source.Slips {
			if slip.Kind == manifest.Tag || slip.Kind == manifest.RepeatedKey {
				return nil, slip
			}
		}
	}
	return documents, err
}

// readIncludes reads each file once, however many entries lead to it.
func readIncludes(folder string, includes []string) (documents []manifest.Document, err error) {
	read := map[string]bool{}
	for i, path := range includes {
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		more, err := readInclude(path, read)
		if err != nil {
			return nil, fmt.Errorf("include[%d]: %w", i, err)
		}
		documents = append(documents, more...)
	}
	return documents, nil
}

// readInclude reads a file, or as `kubectl apply -f` does the manifests directly in a folder.
func readInclude(path string, read map[string]bool) (documents []manifest.Document, err error) {
	files, isFolder, err := filesOf(path)
	if err != nil {
		return nil, err
	}
	empty := true
	for _, file := range files {
		if isFolder && !slices.Contains(kubectlExtensions, filepath.Ext(file)) {
			if holdsManifests(file) {
				return nil, fmt.Errorf("kubectl would not apply %s with its folder; end its name in .yaml, .yml or .json", file)
			}
			continue
		}
		more, err := readFile(file)
		switch {
		case err != nil:
			return nil, err
		case len(more) == 0, isFolder && slices.ContainsFunc(more, isTest):
			continue
		case !read[file]:
			documents = append(documents, more...)
		}
		read[file], empty = true, false
	}
	if empty {
		return nil, fmt.Errorf("%s holds no manifest; the folders within a folder are not read", path)
	}
	return documents, nil
}

// holdsManifests tells policy.ymal from pom.xml, whose extension is as near.
func holdsManifests(file string) bool {
	documents, _ := manifest.ReadFile(file) // What doesn't parse holds none.
	objects, _ := parseManifests(documents)
	return len(objects) > 0
}

func filesOf(path string) (files []string, isFolder bool, err error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return []string{path}, false, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && mayBeManifest(name) && name != "kustomization.yaml" && name != "kustomization.yml" {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files, true, err
}
