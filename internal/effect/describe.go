package effect

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Field is one value of a JSON tree, under a path such as items[0].price.
type Field struct {
	Path string
	// Text is the value. A string that could be taken for another type, or has unseen space around it, is in quotes.
	Text string
}

// Step is one part of an effect: the call, the mail or one change.
type Step struct {
	// Title says what is done, such as "POST https://…" or "Update Quote quote-17".
	Title string
	// Plain says it with no address or method. It is empty where Title has neither.
	Plain string
	// Provider is empty for a change in the cluster.
	Provider string
	Fields   []Field
}

// Steps lays a whole effect out for reading, in the order in which it runs.
func Steps(rendered v1alpha1.RenderedEffect) (steps []Step) {
	for _, kind := range Kinds() {
		steps = append(steps, kind.describe(rendered)...)
	}
	return steps
}

// CountParts returns how many parts the plan of an effect has.
func CountParts(rendered v1alpha1.RenderedEffect) int {
	if hasCall(rendered) {
		return 1 + len(rendered.Changes)
	}
	return len(rendered.Changes)
}

func hasCall(rendered v1alpha1.RenderedEffect) bool {
	return slices.ContainsFunc(protocols, func(protocol Protocol) bool { return protocol.describe(rendered) != nil })
}

var plainKey = regexp.MustCompile(`^[\pL\pN_-]+$`)

// Fields flattens a decoded JSON tree, with keys in order and nothing left out.
func Fields(tree map[string]any) []Field {
	if len(tree) == 0 {
		return nil
	}
	return flatten("", tree)
}

// FieldsOfJSON is Fields for encoded JSON of any type.
func FieldsOfJSON(raw []byte) []Field {
	if len(raw) == 0 {
		return nil
	}
	var tree any
	if err := kjson.Unmarshal(raw, &tree); err != nil {
		return []Field{{Text: string(raw)}}
	}
	return flatten("", tree)
}

func flatten(path string, value any) (fields []Field) {
	switch value := value.(type) {
	case string:
		return []Field{{path, quoteIfAmbiguous(value)}}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields = append(fields, flatten(childPath(path, key), value[key])...)
		}
	case []any:
		for i, item := range value {
			fields = append(fields, flatten(fmt.Sprintf("%s[%d]", path, i), item)...)
		}
	}
	if fields == nil {
		encoded, _ := json.Marshal(value) // It was decoded from JSON.
		return []Field{{path, string(encoded)}}
	}
	return fields
}

func childPath(path, key string) string {
	switch {
	case !plainKey.MatchString(key):
		return path + "[" + strconv.Quote(key) + "]"
	case path == "":
		return key
	default:
		return path + "." + key
	}
}

func quoteIfAmbiguous(text string) string {
	inQuotes := strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`)
	ambiguous := text == "" || text != strings.TrimSpace(text) || json.Valid([]byte(text)) || inQuotes
	if ambiguous && !strings.Contains(text, "\n") {
		return `"` + text + `"`
	}
	return text
}
