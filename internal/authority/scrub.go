package authority

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"

	"actiongate.dev/actiongate/internal/expr"
	"actiongate.dev/actiongate/internal/view"
)

// minScrubbed keeps a very short secret from blotting out every text that happens to hold it.
const minScrubbed = 4

// scrub removes secrets from text, also where they were quoted or escaped on the way.
func scrub(text string, secrets []string) string {
	var forms []string
	for _, secret := range secrets {
		if text == secret && secret != "" {
			return view.Redacted
		}
		quoted := strconv.Quote(secret)
		if len(secret) < minScrubbed {
			forms = append(forms, quoted)
			continue
		}
		// A string always encodes. JSON's encoders differ in whether they escape HTML.
		escaped, _ := json.Marshal(secret)
		listed, _ := expr.Text([]any{secret})
		forms = append(forms, string(escaped[1:len(escaped)-1]), listed[2:len(listed)-2])
		forms = append(forms, secret, quoted[1:len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret))
	}
	return view.Scrub(text, forms)
}

// scrubTree removes secrets that a provider echoed, before anything can be computed from them.
func scrubTree(value any, secrets []string) any {
	switch value := value.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, field := range value {
			object[scrub(key, secrets)] = scrubTree(field, secrets)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = scrubTree(item, secrets)
		}
		return list
	case string:
		return scrub(value, secrets)
	default:
		if text, err := expr.Text(value); err == nil && slices.Contains(secrets, text) {
			return scrub(text, secrets)
		}
		return value
	}
}
