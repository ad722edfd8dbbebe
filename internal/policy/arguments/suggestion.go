package arguments

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

// WithheldNames lists the top-level arguments that hold a withheld value. A suggestion leaves them to the requester.
func WithheldNames(withheld []v1alpha1.Withheld) (names []string) {
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for _, value := range withheld {
		name, _, _ := strings.Cut(strings.TrimPrefix(value.Path, "/"), "/")
		names = append(names, unescape.Replace(name))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ReadSuggestion decodes suggested arguments that are within the limits and hold no secret.
func (s *Schema) ReadSuggestion(suggestion *runtime.RawExtension) (map[string]any, error) {
	if size := rawSize(suggestion); size > maxRawArgumentBytes {
		return nil, argumentsTooLarge(size)
	}
	plain, err := redact.Decode(suggestion)
	if err != nil {
		return nil, notAnObject()
	}
	if err := checkBounds(plain); err != nil {
		return nil, err
	}
	finder := secretFinder{root: s.outline}
	mapLeaves(plain, func(path expr.Path, leaf any) any {
		if err == nil && finder.causeOf(path, leaf) != "" {
			err = SecretInSuggestion(path.String())
		}
		return leaf
	})
	return plain, err
}

// SecretInSuggestion refuses a suggestion for what it holds at a path.
func SecretInSuggestion(path string) error {
	return status.Deny(v1alpha1.ReasonInvalidArguments,
		status.Text("A suggestion is stored in the clear, so it can't hold arguments."+path+", which is withheld."),
		"Leave that argument out: the requester gives its own.")
}

// CheckSuggestion checks suggested arguments as those of a new request. Where they leave out an argument that holds a
// secret in the declined request, the stored one stands in, since the requester will give it again.
func (s *Schema) CheckSuggestion(
	budget *expr.Budget, suggestion, stored *runtime.RawExtension, vault *seal.Vault,
) error {
	suggested, err := s.ReadSuggestion(suggestion)
	if err != nil {
		return err
	}
	own, err := redact.Decode(stored)
	if err != nil {
		return notAnObject()
	}
	maps.DeleteFunc(own, func(name string, value any) bool {
		_, given := suggested[name]
		return given || !holdsCiphertext(value)
	})
	own, known, err := decrypt(own, vault)
	if err != nil {
		return err
	}
	maps.Copy(suggested, own)
	_, err = s.prepare(budget, suggested, known, vault)
	return err
}

func holdsCiphertext(value any) (found bool) {
	expr.MapLeaves(value, nil, func(_ expr.Path, leaf any) any {
		found = found || isCiphertext(leaf)
		return leaf
	})
	return found
}
