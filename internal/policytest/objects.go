package policytest

import (
	"encoding/json"
	"fmt"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/internal/document"
)

// manifest is an object as its file has it.
type manifest struct {
	document.Document
	header
	// declared is where it first stood, before any change.
	declared string
}

type header struct {
	metav1.TypeMeta
	Metadata struct{ Name, Namespace string } `json:"metadata"`
	Items    []json.RawMessage                `json:"items"`
}

func (h header) String() string { return h.Kind + "/" + h.Metadata.Name }

// changes reports whether h speaks of the same object. It may leave out the apiVersion and the namespace.
func (h header) changes(other header) bool {
	return h.String() == other.String() &&
		(h.APIVersion == "" || h.GroupVersionKind().Group == other.GroupVersionKind().Group) &&
		(h.Metadata.Namespace == "" || h.Metadata.Namespace == other.Metadata.Namespace)
}

// manifests never change in place, so that cases can't affect each other.
type manifests []manifest

// with adds objects, and merges each that is there already as a JSON merge patch.
func (m manifests) with(documents ...document.Document) (manifests, error) {
	m = slices.Clone(m)
	for _, source := range documents {
		added := manifest{Document: source, declared: source.Source}
		err := json.Unmarshal(source.JSON, &added.header)
		existing := slices.IndexFunc(m, func(other manifest) bool { return added.changes(other.header) })
		switch {
		case err == nil && added.Kind == "List":
			if m, err = m.with(inline(source.Source+": items", added.Items)...); err != nil {
				return nil, err
			}
		case err != nil || added.Kind == "" || added.Metadata.Name == "":
			return nil, fmt.Errorf("%s: an object needs kind and metadata.name, as strings", source.Source)
		case existing >= 0:
			if m[existing].JSON, err = jsonpatch.MergePatch(m[existing].JSON, source.JSON); err != nil {
				return nil, fmt.Errorf("%s: %w", source.Source, err)
			}
			m[existing].Source += ", changed by " + source.Source
		case added.APIVersion == "":
			return nil, fmt.Errorf("%s: there is no %s to change, and a new object needs apiVersion", source.Source, added.header)
		default:
			m = append(m, added)
		}
	}
	return m, nil
}

func (m manifests) without(names []string) (manifests, error) {
	for i, name := range names {
		rest := slices.DeleteFunc(slices.Clone(m), func(object manifest) bool { return object.String() == name })
		if len(rest) == len(m) {
			return nil, fmt.Errorf("without[%d]: there is no %s; give it as Kind/name", i, name)
		}
		m = rest
	}
	return m, nil
}

func inline(field string, objects []json.RawMessage) (documents []document.Document) {
	for i, object := range objects {
		documents = append(documents, document.Document{Source: fmt.Sprintf("%s[%d]", field, i), JSON: object})
	}
	return documents
}
