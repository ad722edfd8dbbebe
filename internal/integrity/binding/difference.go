package binding

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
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

// changedFields lists the paths at which two JSON values differ.
func changedFields(path string, before, after any) (paths []string) {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	was, wasObject := before.(map[string]any)
	now, isObject := after.(map[string]any)
	if !wasObject || !isObject {
		return []string{strings.TrimPrefix(path, ".")}
	}
	keys := maps.Clone(was)
	maps.Copy(keys, now)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		paths = append(paths, changedFields(path+"."+key, was[key], now[key])...)
	}
	return paths
}
