// Package redact hides secrets and shortens long values in a view, and lets an approver verify what was shortened.
package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// Limit is how many code points of a top-level string argument a view keeps.
	Limit = 512
	// Truncated follows the kept part of a longer string.
	Truncated = "…[TRUNCATED]"
)

// Digest is the hex SHA-256 of a full value.
func Digest(value string) string {
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:])
}

// Truncate shortens the long top-level strings of redacted arguments and digests them.
// It leaves alone those that the request doesn't carry, the schema's defaults, since no approver has a copy of them.
func Truncate(
	arguments map[string]any, carried func(name string) bool,
) (shown map[string]any, digests map[string]string) {
	shown = maps.Clone(arguments)
	for name, value := range arguments {
		text, isText := value.(string)
		// Short text that ends like a cut one gets a digest too, or it would read as unverifiable.
		if !isText || !carried(name) || cut(text) == text && !strings.HasSuffix(text, Truncated) {
			continue
		}
		if digests == nil {
			digests = map[string]string{}
		}
		shown[name], digests[name] = cut(text), Digest(text)
	}
	return shown, digests
}

func cut(text string) string {
	if utf8.RuneCountInString(text) <= Limit {
		return text
	}
	return fmt.Sprintf("%.*s%s", Limit, text, Truncated)
}

// Decode reads an object of arguments, with integers exact. It returns an empty map if there are none.
func Decode(raw *runtime.RawExtension) (map[string]any, error) {
	var arguments map[string]any
	if raw != nil && len(raw.Raw) > 0 {
		if err := json.Unmarshal(raw.Raw, &arguments); err != nil {
			return nil, fmt.Errorf("the arguments must be an object: %w", err)
		}
	}
	if arguments == nil {
		arguments = map[string]any{}
	}
	return arguments, nil
}

// Verify returns a view's arguments in full, each truncated one checked against its digest.
// copies holds the client's own full arguments: the request's, with any files laid over them.
// An error means that the view must not be approved.
func Verify(view *v1alpha1.View, copies map[string]any) (map[string]any, error) {
	arguments, err := Decode(view.Arguments)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		digest, digested := view.ArgumentDigests[name]
		if !digested {
			if path, found := undigested(name, arguments[name], copies[name]); found {
				return nil, fmt.Errorf("argument %s is truncated and has no digest", safetext.Inert(path))
			}
			continue
		}
		full, held := copies[name].(string)
		switch {
		case !held:
			return nil, fmt.Errorf("argument %s is truncated, and there is no full copy to check", safetext.Inert(name))
		case Digest(full) != digest || cut(full) != arguments[name]:
			return nil, fmt.Errorf("the copy of argument %s does not match its digest", safetext.Inert(name))
		}
		arguments[name] = full
	}
	return arguments, nil
}

// undigested finds a string that was truncated. One that equals the client's copy only looks truncated.
func undigested(path string, shown, held any) (string, bool) {
	switch shown := shown.(type) {
	case string:
		return path, strings.HasSuffix(shown, Truncated) && held != shown
	case map[string]any:
		fields, _ := held.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(shown)) {
			if path, found := undigested(path+"."+key, shown[key], fields[key]); found {
				return path, true
			}
		}
	case []any:
		items, _ := held.([]any)
		for i, item := range shown {
			var heldItem any
			if i < len(items) {
				heldItem = items[i]
			}
			if path, found := undigested(path+"["+strconv.Itoa(i)+"]", item, heldItem); found {
				return path, true
			}
		}
	}
	return "", false
}

// Undeclared lists the withheld values that the schema didn't mark. An approver must acknowledge them.
func Undeclared(view *v1alpha1.View) []v1alpha1.Withheld {
	return slices.DeleteFunc(slices.Clone(view.Withheld), func(w v1alpha1.Withheld) bool {
		return w.Cause == v1alpha1.WithheldBySchema
	})
}
