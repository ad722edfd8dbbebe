// Package policytest runs tests of definitions and policies offline, through the operator's own evaluation.
package policytest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/document"
)

// Kind marks a test. It is a file format and not a resource: no cluster serves it.
const Kind = "PolicyTest"

type test struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Include lists files and folders of manifests, relative to the test's file.
	Include []string `json:"include"`
	setting
	// Cases are decoded one by one, so that a mistake names its case.
	Cases []json.RawMessage `json:"cases"`
}

// setting is the world that a request meets. A case's is laid over its test's.
type setting struct {
	Tenant    string     `json:"tenant"`
	Principal *principal `json:"principal"`
	Now       string     `json:"now"`
	// Objects are added, or merged into the object of the same kind and name.
	Objects []json.RawMessage `json:"objects"`
	Records []record          `json:"records"`
	Spent   []spending        `json:"spent"`
}

type principal struct {
	v1alpha1.Principal
	Person bool `json:"person"`
}

// record is a Provider's reply to the read of an outside target or fact.
type record struct {
	Provider string            `json:"provider"`
	Path     string            `json:"path"`
	Status   int               `json:"status"`
	Headers  map[string]string `json:"headers"`
	Body     json.RawMessage   `json:"body"`
}

// spending is what other requests have taken from a budget.
type spending struct {
	// Budget is policy/budget.
	Budget string `json:"budget"`
	// Per limits the entry to one value of the budget's per.
	Per    string `json:"per"`
	Amount int64  `json:"amount"`
}

type testCase struct {
	Name string `json:"name"`
	setting
	// Without removes objects, each given as Kind/name.
	Without []string                   `json:"without"`
	Request v1alpha1.ActionRequestSpec `json:"request"`
	Expect  expectation                `json:"expect"`
}

// defaultNow is fixed, so that a test gives the same result on every day. It is a Monday.
var defaultNow = time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC)

var (
	testFileName     = regexp.MustCompile(`\.test\.(ya?ml|json)$`)
	manifestFileName = regexp.MustCompile(`\.(ya?ml|json)$`)
)

// find returns the files that are named, and the test files below the folders that are.
func find(paths []string) (files []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, filepath.Clean(root))
			continue
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && testFileName.MatchString(path) {
				files = append(files, filepath.Join(root, path))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", root, err)
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no file named *.test.yaml, *.test.yml or *.test.json", root)
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

func decodeTest(source document.Document) (parsed test, cases []testCase, err error) {
	if err := source.Decode(&parsed); err != nil {
		return parsed, nil, err
	}
	if parsed.APIVersion != v1alpha1.GroupVersion.String() {
		return parsed, nil, fmt.Errorf("%s: apiVersion must be %s", source.Source, v1alpha1.GroupVersion)
	}
	if len(parsed.Cases) == 0 {
		return parsed, nil, fmt.Errorf("%s: cases is empty", source.Source)
	}
	cases = make([]testCase, len(parsed.Cases))
	for i, raw := range parsed.Cases {
		err := document.Unmarshal(raw, &cases[i])
		if err == nil {
			err = cases[i].check(cases[:i])
		}
		if err != nil {
			return parsed, nil, fmt.Errorf("%s: cases[%d] %q: %w", source.Source, i, cases[i].Name, err)
		}
	}
	return parsed, cases, nil
}

func (c testCase) check(earlier []testCase) error {
	switch {
	case c.Name == "":
		return errors.New("name is required")
	case slices.ContainsFunc(earlier, func(other testCase) bool { return other.Name == c.Name }):
		return errors.New("name is used by an earlier case")
	case c.Request.Action == "":
		return errors.New("request.action is required")
	case c.Request.Principal.Username != "" || len(c.Request.Principal.Groups) > 0:
		return errors.New("request.principal belongs beside request, as principal")
	}
	return c.Expect.check()
}

// readIncluded reads a file, or as `kubectl apply -f` does the manifests directly in a folder.
func readIncluded(path string) (documents []document.Document, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return document.ReadFile(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !manifestFileName.MatchString(entry.Name()) || testFileName.MatchString(entry.Name()) || entry.Name() == "kustomization.yaml" {
			continue
		}
		more, err := document.ReadFile(filepath.Join(path, entry.Name()))
		if err != nil {
			return nil, err
		}
		documents = append(documents, more...)
	}
	return documents, nil
}
