package effect

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
)

// Earlier is what a target holds where a part of an effect writes. It may be a secret.
type Earlier struct {
	Part int
	// Path is that of one of the step's Fields, or of a list or an object that holds some. For a deletion it is any.
	Path string
	// Keys lead to the value in the target, with no entry for a place in a list.
	Keys []string
	// Holder is the object that has the value.
	Holder map[string]any
	// Value is nil where the target has none. Written is what the effect puts there, as people are shown it.
	Value, Written any
}

// EarlierValues finds what an effect overwrites or deletes in its targets. It leaves out whatever is not certain.
func EarlierValues(shown v1alpha1.RenderedEffect, targets []Target) []Earlier {
	var search earlierSearch
	if shown.HTTP != nil {
		search.request(shown.HTTP, targets)
	}
	for i, change := range shown.Changes {
		search.part = CountParts(shown) - len(shown.Changes) + i
		at := slices.IndexFunc(targets, func(target Target) bool {
			source := target.Spec.Kubernetes
			return source != nil && source.APIVersion == change.APIVersion &&
				target.Kind == change.Kind && target.Name == change.Name
		})
		switch {
		case change.HTTP != nil:
			search.request(change.HTTP, targets)
		case at < 0, change.Type == v1alpha1.ChangeCreate:
		case change.Type == v1alpha1.ChangeDelete:
			search.deleted(targets[at].Value)
		default:
			search.style = change.Type
			search.object(place{schema: patchSchema(change)}, decodeObject(change.Body), targets[at].Value)
		}
	}
	return search.found
}

type earlierSearch struct {
	part  int
	style v1alpha1.ChangeType
	found []Earlier
}

// place is where a search stands in a patch. schema is nil where it is not known how lists are merged.
type place struct {
	path   string
	keys   []string
	schema strategicpatch.LookupPatchMeta
}

func (p place) below(key string) place {
	return place{path: childPath(p.path, key), keys: append(slices.Clip(p.keys), key)}
}

func (s *earlierSearch) add(at place, holder map[string]any, value, written any) {
	s.found = append(s.found, Earlier{s.part, at.path, at.keys, holder, value, written})
}

const patchDirective = "$patch"

func (s *earlierSearch) object(at place, patch, current map[string]any) {
	strategic := s.style == v1alpha1.ChangeStrategic
	for _, key := range slices.Sorted(maps.Keys(patch)) {
		below, value := at.below(key), current[key]
		fields, isObject := patch[key].(map[string]any)
		items, isList := patch[key].([]any)
		switch {
		case standsIn(key), strategic && strings.HasPrefix(key, "$"):
		// An API may well take a field that it doesn't return, or returns in another form.
		case s.style == v1alpha1.ChangeHTTP && !sameForm(patch[key], value):
		case isObject && (!strategic || fields[patchDirective] == nil):
			if at.schema != nil {
				below.schema = knownSchema(at.schema.LookupPatchMetadataForStruct(key))
			}
			held, _ := value.(map[string]any)
			s.object(below, fields, held)
		case isList && strategic:
			s.strategicList(at, key, items, current)
		default:
			s.add(below, current, value, patch[key])
		}
	}
}

// strategicList pairs items as the API server does: by the list's merge key, and not by their places.
func (s *earlierSearch) strategicList(at place, key string, items []any, current map[string]any) {
	if at.schema == nil {
		return
	}
	itemSchema, rules, err := at.schema.LookupPatchMetadataForSlice(key)
	if err != nil {
		return
	}
	list, mergeKey := at.below(key), rules.GetPatchMergeKey()
	replaces := func(item any) bool { return fieldOf(item, patchDirective) == "replace" }
	if !slices.Contains(rules.GetPatchStrategies(), "merge") || slices.ContainsFunc(items, replaces) {
		s.add(list, current, current[key], items)
		return
	}
	held, _ := current[key].([]any)
	byKey := map[string][]map[string]any{}
	for _, item := range held {
		if fields, isObject := item.(map[string]any); isObject {
			id := fmt.Sprint(fields[mergeKey])
			byKey[id] = append(byKey[id], fields)
		}
	}
	for i, item := range items {
		fields, _ := item.(map[string]any)
		id := fmt.Sprint(fields[mergeKey])
		here := place{fmt.Sprintf("%s[%d]", list.path, i), list.keys, itemSchema}
		switch matches := byKey[id]; {
		case fields[mergeKey] == nil, standsIn(id), len(matches) > 1:
		case len(matches) == 0 && fields[patchDirective] == nil:
			s.object(here, fields, nil)
		case len(matches) == 0:
		case fields[patchDirective] == nil:
			s.object(here, fields, matches[0])
		default:
			s.add(here, nil, matches[0], item)
		}
	}
}

// deleted picks what tells a person which object this is: its age, owners and labels, and its plainest settings.
func (s *earlierSearch) deleted(object map[string]any) {
	metadata, _ := object["metadata"].(map[string]any)
	inMetadata := place{}.below("metadata")
	if created := metadata["creationTimestamp"]; created != nil {
		s.add(inMetadata.below("creationTimestamp"), nil, created, nil)
	}
	owners, _ := metadata["ownerReferences"].([]any)
	for i, owner := range owners {
		here := place{path: fmt.Sprintf("metadata.ownerReferences[%d]", i)}
		s.add(here, nil, fmt.Sprintf("%v %v", fieldOf(owner, "kind"), fieldOf(owner, "name")), nil)
	}
	s.plainFields(inMetadata.below("labels"), metadata["labels"])
	s.plainFields(place{}.below("spec"), object["spec"])
}

func (s *earlierSearch) plainFields(at place, object any) {
	const most = 12
	fields, _ := object.(map[string]any)
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool {
		return fields[key] == nil || !isScalar(fields[key])
	})
	for _, key := range keys[:min(len(keys), most)] {
		s.add(at.below(key), fields, fields[key], nil)
	}
}

const methodDelete = "DELETE"

// request is for a call that writes to the very address that a target was read from, or to one of its fields below it.
func (s *earlierSearch) request(call *v1alpha1.RenderedHTTP, targets []Target) {
	if !slices.Contains([]string{"PUT", "PATCH", methodDelete}, call.Method) {
		return
	}
	s.style = v1alpha1.ChangeHTTP
	body, deletes := decodeObject(call.JSON), call.Method == methodDelete
	for _, target := range targets {
		if target.Query == nil || target.Query.HTTP == nil || !sameAccount(call, target.Query.HTTP) {
			continue
		}
		record, _ := target.Value["body"].(map[string]any)
		address := target.Query.HTTP.URL
		field, isBelow := strings.CutPrefix(call.URL, address+"/")
		setsOneField := isBelow && len(body) == 1 && body[field] != nil && isScalar(body[field])
		switch {
		case deletes && call.URL == address:
			s.plainFields(place{}, record)
			return
		case !deletes && (call.URL == address || setsOneField):
			s.object(place{}, body, record)
			return
		}
	}
}

// sameAccount is false where a header might make the same address mean another record.
func sameAccount(write, read *v1alpha1.RenderedHTTP) bool {
	choosing := func(headers map[string]string) map[string]string {
		headers = maps.Clone(headers)
		maps.DeleteFunc(headers, func(name, _ string) bool {
			harmless := []string{"if-match", "if-unmodified-since", "content-type", "idempotency-key"}
			return slices.Contains(harmless, strings.ToLower(name))
		})
		return headers
	}
	return write.Provider == read.Provider && maps.Equal(choosing(write.Headers), choosing(read.Headers))
}

// standsIn reports whether a text is shown in place of another, which is the one that would be matched.
func standsIn(text string) bool {
	return strings.Contains(text, redact.Redacted) || strings.Contains(text, binding.KeyPlaceholder)
}

func sameForm(written, held any) bool {
	return held != nil && (isScalar(written) && isScalar(held) || reflect.TypeOf(written) == reflect.TypeOf(held))
}

func isScalar(value any) bool {
	switch value.(type) {
	case map[string]any, []any:
		return false
	}
	return true
}

func fieldOf(object any, key string) any {
	fields, _ := object.(map[string]any)
	return fields[key]
}

// decodeObject returns nil for anything but an object.
func decodeObject(body *v1alpha1.JSON) (fields map[string]any) {
	if body == nil || kjson.Unmarshal(body.Raw, &fields) != nil {
		return nil
	}
	return fields
}

// builtInKinds have the lists that are commonly patched. Other kinds' lists get no earlier values.
var builtInKinds = sync.OnceValue(func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme,
		networkingv1.AddToScheme, autoscalingv2.AddToScheme)
	_ = groups.AddToScheme(scheme) // A kind that is missing only goes without.
	return scheme
})

func patchSchema(change v1alpha1.RenderedChange) strategicpatch.LookupPatchMeta {
	if change.Type != v1alpha1.ChangeStrategic {
		return nil
	}
	object, err := builtInKinds().New(schema.FromAPIVersionAndKind(change.APIVersion, change.Kind))
	if err != nil {
		return nil
	}
	found, err := strategicpatch.NewPatchMetaFromStruct(object)
	return knownSchema(found, strategicpatch.PatchMeta{}, err)
}

func knownSchema(
	found strategicpatch.LookupPatchMeta, _ strategicpatch.PatchMeta, err error,
) strategicpatch.LookupPatchMeta {
	if err != nil {
		return nil
	}
	return found
}

// TextOf writes a value as a Field's Text, and a list or an object as JSON.
func TextOf(value any) string {
	if text, isText := value.(string); isText {
		return quoteIfAmbiguous(text)
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It was decoded from JSON.
	return strings.TrimSuffix(encoded.String(), "\n")
}
