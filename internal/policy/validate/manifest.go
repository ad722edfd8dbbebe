package validate

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/arguments"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

// Declared is a kind whose manifests decide what the gate allows.
type Declared interface {
	v1alpha1.ActionDefinition | v1alpha1.ActionPolicy | v1alpha1.Provider | v1alpha1.ActionFreeze | v1alpha1.ActionGrant
}

// Manifest finds the blank values and unknown fields in an object's JSON, which its Go type can't show.
// `kubectl apply` drops some before it sends the object; those are found in the copy that it leaves in an annotation.
func Manifest[T Declared](raw []byte) (sent, dropped field.ErrorList) {
	var object, applied unstructured.Unstructured
	if err := json.Unmarshal(raw, &object.Object); err != nil {
		return field.ErrorList{field.InternalError(nil, err)}, nil
	}
	shape := expr.ShapeOfType(reflect.TypeFor[T]())
	shape.Fields["metadata"], shape.Fields["status"] = nil, nil
	sent = manifestWalk{}.object(nil, shape, object.Object, nil)
	if json.Unmarshal([]byte(object.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &applied.Object) == nil {
		dropped = Without(manifestWalk{mayBeOutdated: true}.object(nil, shape, applied.Object, object.Object), sent)
	}
	return sent, dropped
}

// Stored is Manifest for an object that has been decoded.
func Stored[T Declared](object *T) field.ErrorList {
	raw, err := json.Marshal(object)
	if err != nil {
		return field.ErrorList{field.InternalError(nil, err)}
	}
	sent, dropped := Manifest[T](raw)
	for _, err := range dropped {
		err.Detail += " (this is in the file that kubectl last applied, so correct that and apply it again)"
	}
	return append(sent, dropped...)
}

// manifestWalk walks a manifest and the current object side by side.
type manifestWalk struct {
	// mayBeOutdated is true for the annotation, which a later patch or edit doesn't update.
	mayBeOutdated bool
}

var (
	// mayBeBlank matches the fields that only people read, and the stamp, which admission checks by itself.
	mayBeBlank = regexp.MustCompile(`^spec\.(description|comment|stamp)$` +
		`|^spec\.(targets\[\d+\]\.description|effect\.smtp\.subject)$` +
		`|^spec\.(preconditions|(authority\.)?rules)\[\d+\]\.(message|remedy)$`)
	// safeIfBlank matches the fields whose absence makes nothing laxer, or that an evaluation checks by itself.
	safeIfBlank    = regexp.MustCompile(`^spec\.(match\b|version$|summary$|(authority\.)?rules\[\d+\]\.when$)`)
	conditionField = regexp.MustCompile(`\.(when|require|\w+When)$`)
)

func blank(path *field.Path, advice string) field.ErrorList {
	if conditionField.MatchString(path.String()) {
		advice = "give a condition. " + unquotedNegation
	}
	return field.ErrorList{failsClosedIfSafe(field.Required(path, "is blank; "+advice), path)}
}

func failsClosedIfSafe(err *field.Error, path *field.Path) *field.Error {
	if safeIfBlank.MatchString(path.String()) {
		return failsClosed(err)
	}
	return err
}

const fillOrRemove = "give it a value, or remove the field"

func (w manifestWalk) object(
	path *field.Path, shape *expr.Shape, written, current map[string]any,
) (errs field.ErrorList) {
	for _, key := range slices.Sorted(maps.Keys(written)) {
		at, value := path.Child(key), written[key]
		child, declared := shape.Fields[key]
		switch {
		case !declared && !shape.Open:
			known := slices.Sorted(maps.Keys(shape.Fields))
			if meant := spelling.Meant(key, known); !w.mayBeOutdated || current[meant] == nil {
				err := field.Forbidden(at, "unknown field; "+spelling.Hint(key, known))
				errs = append(errs, failsClosedIfSafe(err, path.Child(cmp.Or(meant, key))))
			}
		case path == nil && key != "spec", w.outdated(value, current[key]), mayBeBlank.MatchString(at.String()):
		case value == nil, value == "" && declared:
			errs = append(errs, blank(at, fillOrRemove)...)
		case declared && child == nil && at.String() == "spec.arguments":
			errs = append(errs, w.schema(at, value, current[key])...)
		case declared:
			errs = append(errs, w.value(at, child, value, current[key])...)
		}
	}
	return errs
}

// outdated reports whether a later write has filled in a blank, or removed something that was more than blanks.
func (w manifestWalk) outdated(written, current any) bool {
	if !w.mayBeOutdated {
		return false
	}
	if written == nil || written == "" {
		return current != nil && current != ""
	}
	hasValue := false
	expr.MapLeaves(written, nil, func(_ expr.Path, leaf any) any {
		hasValue = hasValue || leaf != nil
		return leaf
	})
	return hasValue && current == nil
}

// value checks a field's value. A nil shape stands for a template, in which any key may stand.
func (w manifestWalk) value(path *field.Path, shape *expr.Shape, written, current any) (errs field.ErrorList) {
	switch written := written.(type) {
	case nil:
		return blank(path, `give it a value, or write "${null}" where null is meant`)
	case []any:
		return w.list(path, written, current, ptr.Deref(shape, expr.Shape{}).Elem)
	case map[string]any:
		current, _ := current.(map[string]any)
		if shape != nil {
			return w.object(path, shape, written, current)
		}
		for _, key := range slices.Sorted(maps.Keys(written)) {
			if !w.outdated(written[key], current[key]) {
				errs = append(errs, w.value(path.Child(key), nil, written[key], current[key])...)
			}
		}
	}
	return errs
}

// list pairs each item with the current one of its name or role, or else in its place.
func (w manifestWalk) list(path *field.Path, written []any, current any, shape *expr.Shape) (errs field.ErrorList) {
	identity := func(item any) string {
		object, _ := item.(map[string]any)
		role, _ := object["role"].(string)
		name, _ := object["name"].(string)
		return cmp.Or(role, name)
	}
	items, _ := current.([]any)
	for i, item := range written {
		at := i
		if name := identity(item); name != "" {
			at = slices.IndexFunc(items, func(other any) bool { return identity(other) == name })
		}
		var now any
		if at >= 0 && at < len(items) {
			now = items[at]
		}
		if !w.outdated(item, now) {
			errs = append(errs, w.value(path.Index(i), shape, item, now)...)
		}
	}
	return errs
}

// schema finds the blank keywords and properties in the schema of the arguments.
func (w manifestWalk) schema(path *field.Path, written, current any) (errs field.ErrorList) {
	if arguments.IsJSONSchema(written) {
		return w.jsonSchema(path, written, current)
	}
	nodes := map[string]map[string]any{}
	arguments.WalkSchema(current, path, func(node map[string]any, path *field.Path) { nodes[path.String()] = node })
	arguments.WalkSchema(written, path, func(node map[string]any, path *field.Path) {
		now := nodes[path.String()]
		if w.mayBeOutdated && now == nil && w.outdated(node, nil) {
			return
		}
		for _, keyword := range slices.Sorted(maps.Keys(node)) {
			value := node[keyword]
			isBlank := value == nil || value == "" && keyword != "default"
			onlyForPeople := slices.Contains([]string{"description", "title", "example"}, keyword)
			if isBlank && !onlyForPeople && !w.outdated(value, now[keyword]) {
				errs = append(errs, blank(path.Child(keyword), fillOrRemove)...)
			}
		}
		properties, _ := node["properties"].(map[string]any)
		currentProperties, _ := now["properties"].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			if properties[name] == nil && !w.outdated(nil, currentProperties[name]) {
				errs = append(errs, blank(path.Child("properties").Key(name), fillOrRemove)...)
			}
		}
	})
	return errs
}
