package binding

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

// Bound is a subject with its view.
type Bound struct {
	Subject *v1alpha1.Subject
	View    *v1alpha1.View
}

const (
	maxTargetsNamed = 8
	maxFieldsNamed  = 8
)

// Differences says in words how a request's binding changed. It names fields and never their values,
// which requesters may not be allowed to read.
func Differences(before, after Bound) []string {
	was, now := before.Subject, after.Subject
	differences := TargetDifferences(was.Targets, now.Targets)
	if was.PolicyVersion != now.PolicyVersion {
		differences = append(differences, "The definition or a policy that applies changed")
	}
	if was.ArgumentHash != now.ArgumentHash {
		differences = append(differences, "The arguments' defaults changed")
	}
	if was.EffectHash != now.EffectHash && before.View != nil {
		fields := changedFields("", asJSON(before.View.Effect), asJSON(after.View.Effect))
		if len(fields) > maxFieldsNamed {
			fields = append(fields[:maxFieldsNamed], "…")
		}
		differences = append(differences, "The effect changed at "+strings.Join(fields, ", "))
	}
	if len(differences) == 0 && was.Digest != now.Digest {
		differences = append(differences, "The summary or the expiry changed")
	}
	return differences
}

// TargetDifferences says how bound targets changed.
func TargetDifferences(before, after []v1alpha1.BoundTarget) []string {
	var differences []string
	for _, was := range before {
		same := func(t v1alpha1.BoundTarget) bool { return t.Role == was.Role && t.Name == was.Name }
		name := was.Kind + " " + was.Name
		at := slices.IndexFunc(after, same)
		switch {
		case at < 0:
			differences = append(differences, fmt.Sprintf("%s is no longer the target %q", name, was.Role))
		case after[at].UID != was.UID:
			differences = append(differences, name+" was replaced by another of the same name")
		case after[at].Version != was.Version:
			differences = append(differences, name+" changed from version "+was.Version+" to "+after[at].Version)
		}
	}
	if extra := len(differences) - maxTargetsNamed; extra > 0 {
		differences = append(differences[:maxTargetsNamed], fmt.Sprintf("%d more targets changed", extra))
	}
	return differences
}

func asJSON(effect v1alpha1.RenderedEffect) (tree any) {
	// Both sides have been hashed, so they are known to encode.
	raw, _ := json.Marshal(effect)
	_ = json.Unmarshal(raw, &tree)
	return tree
}

// fieldNames turn a path in a rendered effect into the name that a review shows. The first that matches is used.
var fieldNames = []struct {
	path *regexp.Regexp
	name string
}{
	{regexp.MustCompile(`^(?:http\.json|http\.form|mcp\.arguments|smtp)\.(.+)`), "$1"},
	{regexp.MustCompile(`^changes\[\d+\]\.(?:body|http\.json|http\.form)\.(.+)`), "the new $1"},
	{regexp.MustCompile(`^(?:http|mcp|sql)\.(.+)`), "the call's $1"},
	{regexp.MustCompile(`^changes$`), "the changes to its targets"},
	{regexp.MustCompile(`^withheldMAC$`), "the fingerprint of what is withheld"},
}

func fieldName(path string) string {
	for _, known := range fieldNames {
		if known.path.MatchString(path) {
			return known.path.ReplaceAllString(path, known.name)
		}
	}
	return path
}

// changedFields lists the paths at which two JSON values differ.
func changedFields(path string, before, after any) (paths []string) {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	was, wasObject := before.(map[string]any)
	now, isObject := after.(map[string]any)
	if !wasObject || !isObject {
		return []string{fieldName(strings.TrimPrefix(path, "."))}
	}
	keys := maps.Clone(was)
	maps.Copy(keys, now)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		paths = append(paths, changedFields(path+"."+key, was[key], now[key])...)
	}
	return paths
}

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
			changes = append(changes, fmt.Sprintf("%.200s was %s and is %s", fieldName(path), earlier, texts[last]))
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
