package arguments

import (
	"encoding/json"
	"slices"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

const (
	maxWithheld     = 256
	maxPointerBytes = 1024
)

// causes maps the JSON pointer of each secret to why it is one.
type causes map[string]v1alpha1.WithheldCause

func pointer(path expr.Path) string {
	var out strings.Builder
	for _, key := range path {
		out.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1"))
	}
	return out.String()
}

// pathBytes is the length of a path's JSON pointer, not counting escapes.
func pathBytes(path expr.Path) int {
	size := len(path)
	for _, key := range path {
		size += len(key)
	}
	return size
}

// at says why the leaf at a path is a secret, if it is known to be one.
func (c causes) at(path expr.Path) v1alpha1.WithheldCause {
	if len(c) == 0 || pathBytes(path) > maxPointerBytes {
		return ""
	}
	return c[pointer(path)]
}

// mapLeaves is expr.MapLeaves for a whole object of arguments.
func mapLeaves(values map[string]any, replace func(path expr.Path, leaf any) any) map[string]any {
	return expr.MapLeaves(values, nil, replace).(map[string]any)
}

func isCiphertext(leaf any) bool {
	text, _ := leaf.(string)
	return strings.HasPrefix(text, seal.WithheldPrefix)
}

func decrypt(stored map[string]any, vault *seal.Vault) (plain map[string]any, known causes, err error) {
	known = causes{}
	plain = mapLeaves(stored, func(path expr.Path, leaf any) any {
		if !isCiphertext(leaf) {
			return leaf
		}
		cause, raw, failure := vault.Decrypt(pointer(path), leaf.(string))
		if failure == nil {
			failure = kjson.Unmarshal(raw, &leaf)
		}
		if failure != nil {
			err = deny.InvalidArguments("arguments.%s: %v", path, failure)
		}
		known[pointer(path)] = v1alpha1.WithheldCause(cause)
		return leaf
	})
	return plain, known, err
}

func encrypt(vault *seal.Vault, cause v1alpha1.WithheldCause, path expr.Path, leaf any) string {
	// A leaf came from JSON, so it encodes.
	raw, _ := json.Marshal(leaf)
	return vault.Encrypt(string(cause), pointer(path), raw)
}

// encrypt hides the known secrets that are still plain.
func (c causes) encrypt(values map[string]any, vault *seal.Vault) map[string]any {
	return mapLeaves(values, func(path expr.Path, leaf any) any {
		if cause := c.at(path); cause != "" && !isCiphertext(leaf) {
			return encrypt(vault, cause, path, leaf)
		}
		return leaf
	})
}

// level is one key of a path, with the schema there and the reason, if any, why all below it is secret.
type level struct {
	key    string
	schema *outline
	cause  v1alpha1.WithheldCause
}

// secretFinder remembers the levels of the last path, so that a key is looked at once and not for each leaf below it.
type secretFinder struct {
	root   *outline
	levels []level
}

// causeOf says why a leaf is a secret, if it is one.
func (f *secretFinder) causeOf(path expr.Path, leaf any) v1alpha1.WithheldCause {
	if _, isBool := leaf.(bool); isBool || leaf == nil || leaf == "" {
		return ""
	}
	current := level{schema: f.root}
	for depth, key := range path {
		if depth >= len(f.levels) || f.levels[depth].key != key {
			f.levels = append(f.levels[:depth], current.below(key))
		}
		current = f.levels[depth]
	}
	if text, _ := leaf.(string); current.cause == "" && redact.CredentialShape(text) {
		return v1alpha1.WithheldByShape
	}
	return current.cause
}

func (l level) below(key string) level {
	next := level{key: key, schema: l.schema.child(key), cause: l.cause}
	switch {
	case next.schema != nil && next.schema.secret:
		next.cause = v1alpha1.WithheldBySchema
	case next.cause == "" && redact.SensitiveKey(key):
		next.cause = v1alpha1.WithheldByKey
	}
	return next
}

// IsPlainText reports whether a top-level argument is declared as a string that is no secret.
func (s *Schema) IsPlainText(name string) bool {
	argument := level{schema: s.outline}.below(name)
	return argument.schema != nil && argument.schema.kind == expr.TypeString && argument.cause == ""
}

// IsSecret reports whether any value at a path among the arguments would be withheld.
func (s *Schema) IsSecret(path expr.Path) bool {
	current := level{schema: s.outline}
	for _, key := range path {
		current = current.below(key)
	}
	return current.cause != ""
}

// split finds the secrets among plain arguments. What was withheld once stays so, whatever the schema says now.
func (s *Schema) split(plain map[string]any, known causes, vault *seal.Vault) Values {
	values, finder := Values{Plain: plain}, secretFinder{root: s.outline}
	values.Hashed = mapLeaves(plain, func(path expr.Path, leaf any) any {
		cause := known.at(path)
		if cause == "" {
			cause = finder.causeOf(path, leaf)
		}
		if cause == "" {
			return leaf
		}
		text, _ := expr.Text(leaf)
		values.Secrets = append(values.Secrets, text)
		values.SecretPaths = append(values.SecretPaths, slices.Concat(expr.Path{expr.Args}, path))
		values.Withheld = append(values.Withheld, v1alpha1.Withheld{Path: pointer(path), Cause: cause})
		return encrypt(vault, cause, path, leaf)
	})
	values.Shown = mapLeaves(values.Hashed, func(_ expr.Path, leaf any) any {
		if isCiphertext(leaf) {
			return redact.Redacted
		}
		return leaf
	})
	return values
}
