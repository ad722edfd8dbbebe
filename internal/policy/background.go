package policy

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/safetext"
)

// The bounds of a Background. A value past them has no earlier one shown.
const (
	maxDescriptionRunes = 2048
	maxEarlierValues    = 256
	maxEarlierPathBytes = 1024
	maxEarlierRunes     = 512
	maxEarlierBytes     = 24 << 10
)

// Background is what an Approval keeps to help people read the verdict's view. It is nil if there is nothing.
func (v Verdict) Background() *v1alpha1.Background {
	background := v1alpha1.Background{Values: v.EarlierValues()}
	if v.sent != nil && v.sent.definition != nil {
		description := strings.TrimSpace(v.sent.definition.Spec.Description)
		background.Description = safetext.Clip(description, maxDescriptionRunes)
	}
	if background.Description == "" && background.Values == nil {
		return nil
	}
	return &background
}

// EarlierValues are what the targets hold where the effect writes, with secrets redacted.
func (v Verdict) EarlierValues() (values []v1alpha1.EarlierValue) {
	if v.sent == nil || v.View == nil {
		return nil
	}
	size := 0
	for _, earlier := range effect.EarlierValues(v.View.Effect, v.sent.targets) {
		if len(earlier.Path) > maxEarlierPathBytes {
			continue
		}
		value := v1alpha1.EarlierValue{Part: int32(earlier.Part), Path: earlier.Path}
		if earlier.Value != nil {
			text := effect.Scrub(effect.TextOf(redacted(earlier)), v.sent.arguments.Secrets)
			value.Before = new(safetext.Clip(text, maxEarlierRunes))
			size += len(*value.Before)
		}
		if size += len(value.Path); size > maxEarlierBytes || len(values) == maxEarlierValues {
			break
		}
		values = append(values, value)
	}
	return values
}

func redacted(earlier effect.Earlier) any {
	// What a secret replaces was most likely a secret too.
	if strings.Contains(effect.TextOf(earlier.Written), redact.Redacted) {
		return redact.Redacted
	}
	return withoutSecrets(earlier.Value, earlier.Keys, earlier.Holder)
}

// withoutSecrets redacts what would be withheld among arguments, and the further places where objects keep secrets.
func withoutSecrets(value any, keys []string, holder map[string]any) any {
	switch value := value.(type) {
	case nil, bool:
		return value
	case map[string]any:
		shown := make(map[string]any, len(value))
		for key, field := range value {
			shown[key] = withoutSecrets(field, append(slices.Clip(keys), key), value)
		}
		return shown
	case []any:
		shown, previous := make([]any, len(value)), ""
		for i, item := range value {
			shown[i] = withoutSecrets(item, keys, holder)
			if strings.HasPrefix(previous, "-") && !strings.Contains(previous, "=") && redact.SensitiveKey(previous) {
				shown[i] = redact.Redacted
			}
			previous, _ = item.(string)
		}
		return shown
	}
	text, _ := value.(string)
	if value != "" && (isSecretPlace(keys, holder) || holdsSecret(text)) {
		return redact.Redacted
	}
	return value
}

func isSecretPlace(keys []string, holder map[string]any) bool {
	if slices.ContainsFunc(keys, redact.SensitiveKey) || slices.Contains(keys, corev1.LastAppliedConfigAnnotation) {
		return true
	}
	if len(keys) == 0 {
		return false
	}
	// Variables go by too many names to tell which are secrets.
	last := keys[len(keys)-1]
	if slices.Contains(keys, "env") && last != "name" && last != "env" && !slices.Contains(keys, "valueFrom") {
		return true
	}
	name, _ := holder["name"].(string)
	key, _ := holder["key"].(string)
	return last == "value" && (redact.SensitiveKey(name) || redact.SensitiveKey(key))
}

// setting finds the names in a text such as a command line or a configuration file.
var setting = regexp.MustCompile(`[\w.-]+["']?\s*[=:]|--[\w-]+\s`)

func holdsSecret(text string) bool {
	return redact.CredentialShape(text) || slices.ContainsFunc(setting.FindAllString(text, -1), redact.SensitiveKey)
}
