package effect

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"

	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// minScrubbed is the shortest secret that is removed from within a longer text. Shorter ones occur by chance.
const minScrubbed = 4

// Scrub removes secrets from text, also where they were quoted or escaped on the way.
func Scrub(text string, secrets []string) string { return NewScrubber(secrets).Text(text) }

// Scrubber works out the forms of its secrets once, for any number of texts.
type Scrubber struct {
	secrets sets.Set[string]
	// forms has the shortest first.
	forms []string
}

func NewScrubber(secrets []string) Scrubber {
	forms := sets.New[string]()
	for _, secret := range secrets {
		quoted := strconv.Quote(secret)
		if len(secret) < minScrubbed {
			forms.Insert(quoted)
			continue
		}
		// A string always encodes. JSON's encoders differ in whether they escape HTML.
		escaped, _ := json.Marshal(secret)
		listed, _ := expr.Text([]any{secret})
		forms.Insert(string(escaped[1:len(escaped)-1]), listed[2:len(listed)-2])
		forms.Insert(secret, quoted[1:len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret))
	}
	sorted := forms.UnsortedList()
	slices.SortFunc(sorted, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	return Scrubber{secrets: sets.New(secrets...).Delete(""), forms: sorted}
}

func (s Scrubber) Text(text string) string {
	if s.secrets.Has(text) {
		return redact.Redacted
	}
	bySize := func(form string, size int) int { return len(form) - size }
	fitting, _ := slices.BinarySearchFunc(s.forms, len(text)+1, bySize)
	return redact.Scrub(text, s.forms[:fitting])
}

// tree removes secrets that a provider echoed, before anything can be computed from them.
func (s Scrubber) tree(value any) any {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, field := range value {
			object[s.Text(key)] = s.tree(field)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = s.tree(item)
		}
		return list
	case string:
		return s.Text(value)
	default:
		if text, err := expr.Text(value); err == nil && s.secrets.Has(text) {
			return redact.Redacted
		}
		return value
	}
}
