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

// ChangedValues lists the values that each field of the effect has had, over views from oldest to newest.
// It is only for people who may read the views. An approver may have missed a revision, so all of them are compared.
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
		values = slices.CompactFunc(values, reflect.DeepEqual)
		if len(values) > 1 {
			texts := brief(values)
			last := len(texts) - 1
			earlier := strings.Join(texts[:last], ", then ")
			changes = append(changes, fmt.Sprintf("%.200s was %s and is %s", path, earlier, texts[last]))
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
		encoded[i] = []rune(string(raw))
		if value == nil {
			encoded[i] = []rune("nothing")
		}
	}
	same := 0
	diverges := func(text []rune) bool { return same == len(text) || text[same] != encoded[0][same] }
	for !slices.ContainsFunc(encoded, diverges) {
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
