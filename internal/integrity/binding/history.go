package binding

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	maxValuesShown = 40
	maxValueRunes  = 160
	// leadRunes is how much of a long text is shown before the place where it changed.
	leadRunes = 30
)

// ChangedValues says what each field of the effect has been, over views from oldest to newest, for those who may read them.
// Nobody may have seen the revisions between, so a comparison with the last alone would hide a change.
func ChangedValues(views []*v1alpha1.View) (changes []string) {
	var paths []string
	revisions := make([]map[string]any, len(views))
	for i, shown := range views {
		revisions[i] = map[string]any{}
		flatten(revisions[i], "", asJSON(shown.Effect))
		paths = slices.AppendSeq(paths, maps.Keys(revisions[i]))
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		var values []any
		for _, fields := range revisions {
			values = append(values, fields[path])
		}
		if values = slices.CompactFunc(values, reflect.DeepEqual); len(values) > 1 {
			texts := brief(values)
			last := len(texts) - 1
			changes = append(changes, fmt.Sprintf("%.200s was %s and is %s", path, strings.Join(texts[:last], ", then "), texts[last]))
		}
	}
	if extra := len(changes) - maxValuesShown; extra > 0 {
		changes = append(changes[:maxValuesShown], fmt.Sprintf("%d more values changed", extra))
	}
	return changes
}

// flatten goes into objects and lists of objects. A list of plain values, such as recipients, reads better whole.
func flatten(fields map[string]any, path string, value any) {
	object, _ := value.(map[string]any)
	list, _ := value.([]any)
	isObject := func(item any) bool { _, is := item.(map[string]any); return is }
	switch {
	case len(object) > 0:
		for key, field := range object {
			flatten(fields, strings.TrimPrefix(path+"."+key, "."), field)
		}
	case slices.ContainsFunc(list, isObject):
		for i, item := range list {
			flatten(fields, fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		fields[path] = value
	}
}

// brief writes values as JSON. Long ones begin shortly before the first place where they differ.
func brief(values []any) (texts []string) {
	encoded := make([][]rune, len(values))
	for i, value := range values {
		// It was decoded from JSON, so it encodes.
		raw, _ := json.Marshal(value)
		if encoded[i] = []rune(string(raw)); value == nil {
			encoded[i] = []rune("nothing")
		}
	}
	same := 0
	for !slices.ContainsFunc(encoded, func(text []rune) bool { return same == len(text) || text[same] != encoded[0][same] }) {
		same++
	}
	long := slices.ContainsFunc(encoded, func(text []rune) bool { return len(text) > maxValueRunes })
	for _, text := range encoded {
		if long && same > leadRunes {
			text = append([]rune("…"), text[same-leadRunes:]...)
		}
		texts = append(texts, safetext.Clip(string(text), maxValueRunes))
	}
	return texts
}
