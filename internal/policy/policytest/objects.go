package policytest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strictjson "sigs.k8s.io/json"

	"actiongate.dev/actiongate/internal/manifest"
)

// declaration is an object as its file has it.
type declaration struct {
	manifest.Document
	header
	// declared is where it first stood, before any change.
	declared string
	// inTest is true once the `objects` of a test or case have added or changed it.
	inTest bool
}

type header struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        struct {
		Name      string `json:"name"`
		Namespace string `json:"namespace"`
	} `json:"metadata"`
	Items []json.RawMessage `json:"items"`
}

func (h header) String() string { return h.Kind + "/" + h.Metadata.Name }

// changes reports whether h names the same object. It may leave out the apiVersion and the namespace.
func (h header) changes(other header) bool {
	return h.String() == other.String() &&
		(h.APIVersion == "" || h.GroupVersionKind().Group == other.GroupVersionKind().Group) &&
		(h.Metadata.Namespace == "" || h.Metadata.Namespace == other.Metadata.Namespace || other.decides())
}

// manifests never change in place, so that cases can't affect each other.
type manifests []declaration

// parseManifests puts the items of each List in its place.
func parseManifests(documents []manifest.Document) (parsed manifests, err error) {
	for _, source := range documents {
		object := declaration{Document: source, declared: source.Source}
		err := strictjson.UnmarshalCaseSensitivePreserveInts(source.JSON, &object.header)
		switch {
		case err == nil && object.Kind == "List" && object.Items != nil:
			items, err := parseManifests(parts(source, source.Source+": ", "items", object.Items))
			if err != nil {
				return nil, err
			}
			parsed = append(parsed, items...)
		case err != nil || object.Kind == "" || object.Metadata.Name == "":
			return nil, fmt.Errorf("%s: an object needs kind and metadata.name, as strings", source.Source)
		default:
			parsed = append(parsed, object)
		}
	}
	return parsed, nil
}

// declare collects the objects of manifest files. In a cluster, the second of two with one name replaces the first.
func declare(documents []manifest.Document) (declared manifests, err error) {
	parsed, err := parseManifests(documents)
	if err != nil {
		return nil, err
	}
	for _, object := range parsed {
		earlier := first(declared, func(other *declaration) bool {
			return object.changes(other.header) || other.changes(object.header)
		})
		switch {
		case object.APIVersion == "":
			return nil, fmt.Errorf("%s: %s needs apiVersion", object.Source, object.header)
		case earlier == nil:
			declared = append(declared, object)
		// Several files often repeat the Namespace that they need.
		case object.decides() || !jsonpatch.Equal(object.JSON, earlier.JSON):
			return nil, fmt.Errorf("%s: %s is also declared at %s, and applying both would keep only one; "+
				"rename or remove one", object.Source, object.header, earlier.Source)
		}
	}
	return declared, nil
}

// with adds objects, and merges each that is there already as a JSON merge patch.
func (m manifests) with(documents ...manifest.Document) (manifests, error) {
	parsed, err := parseManifests(documents)
	if err != nil {
		return nil, err
	}
	m = slices.Clone(m)
	for _, added := range parsed {
		isChanged := func(other declaration) bool { return added.changes(other.header) }
		existing := slices.IndexFunc(m, isChanged)
		switch {
		case existing >= 0 && slices.ContainsFunc(m[existing+1:], isChanged):
			return nil, fmt.Errorf("%s: there is more than one %s; add its namespace or apiVersion",
				added.Source, added.header)
		case existing >= 0:
			if err := m[existing].merge(added); err != nil {
				return nil, fmt.Errorf("%s: %w", added.Source, err)
			}
		case added.APIVersion == "":
			return nil, fmt.Errorf("%s: there is no %s to change, and a new object needs apiVersion",
				added.Source, added.header)
		default:
			added.inTest = true
			m = append(m, added)
		}
	}
	return m, nil
}

func (d *declaration) merge(patch declaration) error {
	before, err := manifest.Value(d.JSON)
	if err != nil {
		return err
	}
	err = manifest.Walk(patch.JSON, func(path []string, value any) error { return checkPatchKeys(before, path, value) })
	if err != nil {
		return err
	}
	if d.JSON, err = jsonpatch.MergePatch(d.JSON, patch.JSON); err != nil {
		return err
	}
	d.Source, d.Slips, d.inTest = d.Source+", changed by "+patch.Source, slices.Concat(d.Slips, patch.Slips), true
	return json.Unmarshal(d.JSON, &d.TypeMeta)
}

// checkPatchKeys refuses a key that misses the one which it was meant to change or remove.
func checkPatchKeys(object any, path []string, value any) error {
	for _, key := range path {
		fields, _ := object.(map[string]any)
		object = fields[key]
	}
	existing, _ := object.(map[string]any)
	patch, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(patch)) {
		meant := meantBy(key, maps.Keys(existing))
		if _, givesBoth := patch[meant]; meant != "" && !givesBoth {
			return fmt.Errorf("there is no %s to change; did you mean %s?",
				manifest.FieldPath(append(path, key)), meant)
		}
	}
	return nil
}

func (m manifests) without(names []string) (manifests, error) {
	for i, name := range names {
		rest := slices.DeleteFunc(slices.Clone(m), func(object declaration) bool { return object.String() == name })
		if len(rest) == len(m) {
			return nil, fmt.Errorf("without[%d]: there is no %s; give it as Kind/name", i, name)
		}
		m = rest
	}
	return m, nil
}

// parts makes a document of each item in one of a document's lists.
func parts(source manifest.Document, prefix, field string, items []json.RawMessage) (documents []manifest.Document) {
	for i, item := range items {
		documents = append(documents,
			source.Part(fmt.Sprintf("%s%s[%d]", prefix, field, i), item, field, strconv.Itoa(i)))
	}
	return documents
}
