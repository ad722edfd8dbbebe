package policy

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/spelling"
)

const (
	maxWithheld     = 256
	maxPointerBytes = 1024
)

// arguments are a request's completed arguments in their three forms.
type arguments struct {
	// plain goes to expressions, hashed has secrets as ciphertext, and shown has them as [REDACTED].
	plain, hashed, shown map[string]any
	withheld             []v1alpha1.Withheld
	secretPaths          []expr.Path
	secrets              []string
}

// causes maps the JSON pointer of each secret to why it is one.
type causes map[string]v1alpha1.WithheldCause

func pointer(path expr.Path) string {
	var out strings.Builder
	for _, key := range path {
		out.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1"))
	}
	return out.String()
}

// pathBytes is the least that a path's pointer can be long.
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

// mapArguments is expr.MapLeaves for a whole object of arguments.
func mapArguments(values map[string]any, replace func(path expr.Path, leaf any) any) map[string]any {
	return expr.MapLeaves(values, nil, replace).(map[string]any)
}

func isCiphertext(leaf any) bool {
	text, _ := leaf.(string)
	return strings.HasPrefix(text, seal.WithheldPrefix)
}

// decrypt opens stored arguments.
func decrypt(stored map[string]any, vault *seal.Vault) (plain map[string]any, known causes, err error) {
	known = causes{}
	plain = mapArguments(stored, func(path expr.Path, leaf any) any {
		if !isCiphertext(leaf) {
			return leaf
		}
		cause, raw, failure := vault.Decrypt(pointer(path), leaf.(string))
		if failure == nil {
			failure = kjson.Unmarshal(raw, &leaf)
		}
		if failure != nil {
			err = invalidArguments("arguments.%s: %v", path, failure)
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
	return mapArguments(values, func(path expr.Path, leaf any) any {
		if cause := c.at(path); cause != "" && !isCiphertext(leaf) {
			return encrypt(vault, cause, path, leaf)
		}
		return leaf
	})
}

// level is what one key of a path, with those before it, says of the leaves below.
type level struct {
	key    string
	schema *structural.Structural
	cause  v1alpha1.WithheldCause
}

// secretFinder remembers the levels of the last path, so that a key is looked at once and not for each leaf below it.
type secretFinder struct {
	root   *structural.Structural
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
	next := level{key: key, schema: childOf(l.schema, key), cause: l.cause}
	switch node := next.schema; {
	// A stored definition may have misspelt the format, and its requests are stored while they wait for it.
	case node != nil && node.ValueValidation != nil && node.ValueValidation.Format != "" &&
		spelling.Near(node.ValueValidation.Format, "password"):
		next.cause = v1alpha1.WithheldBySchema
	case next.cause == "" && redact.SensitiveKey(key):
		next.cause = v1alpha1.WithheldByKey
	}
	return next
}

// split finds the secrets among plain arguments. What was withheld once stays so, whatever the schema says now.
func (s *argumentSchema) split(plain map[string]any, known causes, vault *seal.Vault) arguments {
	split, finder := arguments{plain: plain}, secretFinder{root: s.shape}
	split.hashed = mapArguments(plain, func(path expr.Path, leaf any) any {
		cause := known.at(path)
		if cause == "" {
			cause = finder.causeOf(path, leaf)
		}
		if cause == "" {
			return leaf
		}
		text, _ := expr.Text(leaf)
		split.secrets = append(split.secrets, text)
		split.secretPaths = append(split.secretPaths, slices.Concat(expr.Path{expr.Args}, path))
		split.withheld = append(split.withheld, v1alpha1.Withheld{Path: pointer(path), Cause: cause})
		return encrypt(vault, cause, path, leaf)
	})
	split.shown = masked(split.hashed)
	return split
}

// masked returns stored arguments with each secret as [REDACTED].
func masked(stored map[string]any) map[string]any {
	return mapArguments(stored, func(_ expr.Path, leaf any) any {
		if isCiphertext(leaf) {
			return redact.Redacted
		}
		return leaf
	})
}

// prepare completes and checks plain arguments.
func (s *argumentSchema) prepare(
	budget *expr.Budget, plain map[string]any, known causes, vault *seal.Vault,
) (arguments, error) {
	prepared := s.split(s.complete(plain), known, vault)
	if len(prepared.withheld) > maxWithheld {
		return prepared, effects.TooLarge("The arguments hold %d secrets; the limit is %d.", len(prepared.withheld), maxWithheld)
	}
	if slices.ContainsFunc(prepared.withheld, func(w v1alpha1.Withheld) bool { return len(w.Path) > maxPointerBytes }) {
		return prepared, effects.TooLarge("The path to a secret among the arguments is longer than the limit of %d bytes.", maxPointerBytes)
	}
	if err := s.checkSearched(prepared.plain); err != nil {
		return prepared, err
	}
	var problems string
	if budget.Run(func(ctx context.Context) { problems = s.problems(ctx, prepared.plain, prepared.secrets) }) != nil {
		return prepared, timedOut()
	}
	if problems != "" {
		return prepared, invalidArguments("%s", problems)
	}
	return prepared, nil
}

func rawObject(object any) (*runtime.RawExtension, error) {
	raw, err := json.Marshal(object)
	return &runtime.RawExtension{Raw: raw}, err
}
