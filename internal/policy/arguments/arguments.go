// Package arguments checks a request's arguments against the action's schema, and finds and encrypts their secrets.
package arguments

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// Values are a request's arguments, with their defaults.
type Values struct {
	// Plain goes to expressions. Hashed has each secret as ciphertext, and Shown has it as [REDACTED].
	Plain, Hashed, Shown map[string]any
	// Withheld, SecretPaths and Secrets each have one item for each secret.
	Withheld    []v1alpha1.Withheld
	SecretPaths []expr.Path
	Secrets     []string
}

// Admit checks the arguments of a new request, and returns them as they are stored: with their secrets encrypted, and
// with no defaults, so that applying the same manifest again changes nothing.
// Its error is a *status.Stop, or expr.ErrTimedOut.
func Admit(
	ctx context.Context, definition *v1alpha1.ActionDefinition, given *runtime.RawExtension, vault *seal.Vault,
) (*runtime.RawExtension, error) {
	if size := rawSize(given); size > maxRawArgumentBytes {
		return nil, argumentsTooLarge(size)
	}
	plain, err := redact.Decode(given)
	if err != nil {
		return nil, notAnObject()
	}
	if err := checkBounds(plain); err != nil {
		return nil, err
	}
	schema, err := SchemaOf(definition)
	if err != nil {
		return nil, deny.BrokenDefinition(definition, err.Error())
	}
	if _, err := schema.prepare(expr.NewBudget(ctx), plain, nil, vault); err != nil {
		return nil, err
	}
	if values := schema.split(plain, nil, vault); len(values.Withheld) > 0 {
		return Encode(values.Hashed)
	}
	return given, nil
}

func notAnObject() error { return deny.InvalidArguments("they must be an object") }

func rawSize(raw *runtime.RawExtension) int { return len(ptr.Deref(raw, runtime.RawExtension{}).Raw) }

// Load decrypts stored arguments, applies any amendments, and checks the result against the schema as it is now.
func (s *Schema) Load(
	budget *expr.Budget, raw *runtime.RawExtension, amendments map[string]string, vault *seal.Vault,
) (Values, error) {
	stored, err := redact.Decode(raw)
	if err != nil {
		return Values{}, notAnObject()
	}
	plain, known, err := decrypt(stored, vault)
	if err != nil {
		return Values{}, err
	}
	for name, text := range amendments {
		plain[name] = text
	}
	return s.prepare(budget, plain, known, vault)
}

// prepare adds the defaults to plain arguments, finds their secrets and checks them.
func (s *Schema) prepare(budget *expr.Budget, plain map[string]any, known causes, vault *seal.Vault) (Values, error) {
	completed := runtime.DeepCopyJSON(plain)
	defaulting.PruneNonNullableNullsWithoutDefaults(completed, s.Structural)
	defaulting.Default(completed, s.Structural)
	values := s.split(completed, known, vault)
	if count := len(values.Withheld); count > maxWithheld {
		return values, deny.TooLarge("The arguments hold %d secrets; the limit is %d.", count, maxWithheld)
	}
	if slices.ContainsFunc(values.Withheld, func(w v1alpha1.Withheld) bool { return len(w.Path) > maxPointerBytes }) {
		return values, deny.TooLarge(
			"The path to a secret among the arguments is longer than the limit of %d bytes.", maxPointerBytes)
	}
	if items := searchedItems(s.Structural, values.Plain); items > maxSearchedItems {
		return values, deny.TooLarge("The arguments hold %d items that the schema checks with a looping rule, "+
			"allOf, anyOf, oneOf or not; the limit is %d.", items, maxSearchedItems)
	}
	var problems string
	err := budget.Run(func(ctx context.Context) { problems = s.problems(ctx, values.Plain, values.Secrets) })
	if err == nil && problems != "" {
		return values, deny.InvalidArguments("%s", problems)
	}
	return values, err
}

// Oversized reports whether the arguments of an update are too large to be the stored ones, or to be worth decoding.
func Oversized(stored, updated *runtime.RawExtension) bool {
	return rawSize(updated) > max(maxRawArgumentBytes, rawSize(stored))
}

// Equal reports whether the arguments of an update, whose secrets may be in the clear, are the stored ones.
func Equal(stored, updated *runtime.RawExtension, vault *seal.Vault) bool {
	was, _ := redact.Decode(stored)
	now, err := redact.Decode(updated)
	hidden := causes{}
	mapLeaves(was, func(path expr.Path, leaf any) any {
		if isCiphertext(leaf) {
			hidden[pointer(path)] = v1alpha1.WithheldCause(seal.Label(leaf.(string)))
		}
		return leaf
	})
	return err == nil && reflect.DeepEqual(was, hidden.encrypt(now, vault))
}

// Reencrypt returns stored arguments as they would be with their secrets in another vault.
func Reencrypt(raw *runtime.RawExtension, from, to *seal.Vault) (*runtime.RawExtension, error) {
	stored, err := redact.Decode(raw)
	if err != nil {
		return nil, err
	}
	plain, hidden, err := decrypt(stored, from)
	if err != nil {
		return nil, err
	}
	return Encode(hidden.encrypt(plain, to))
}

// Encode returns arguments as the API holds them.
func Encode(values any) (*runtime.RawExtension, error) {
	raw, err := json.Marshal(values)
	return &runtime.RawExtension{Raw: raw}, err
}
