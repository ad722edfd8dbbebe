// Package arguments checks a request's arguments against the action's schema, and finds and encrypts their secrets.
package arguments

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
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
func (s *Schema) Admit(
	budget *expr.Budget, given *runtime.RawExtension, vault *seal.Vault,
) (stored *runtime.RawExtension, values Values, err error) {
	if size := rawSize(given); size > maxRawArgumentBytes {
		return nil, values, argumentsTooLarge(size)
	}
	plain, err := redact.Decode(given)
	if err != nil {
		return nil, values, notAnObject()
	}
	if err := checkBounds(plain); err != nil {
		return nil, values, err
	}
	if values, err = s.prepare(budget, plain, nil, vault); err != nil {
		return nil, values, err
	}
	if asGiven := s.split(plain, nil, vault); len(asGiven.Withheld) > 0 {
		given, err = Encode(asGiven.Hashed)
	}
	return given, values, err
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
	completed, err := s.complete(budget, plain)
	if err != nil {
		return Values{}, err
	}
	values := s.split(completed, known, vault)
	if count := len(values.Withheld); count > maxWithheld {
		return values, deny.TooLarge("The arguments hold %d secrets; the limit is %d.", count, maxWithheld)
	}
	if slices.ContainsFunc(values.Withheld, func(w v1alpha1.Withheld) bool { return len(w.Path) > maxPointerBytes }) {
		return values, deny.TooLarge(
			"The path to a secret among the arguments is longer than the limit of %d bytes.", maxPointerBytes)
	}
	if s.json != nil {
		return values, nil
	}
	if items := searchedItems(s.structural, values.Plain); items > maxSearchedItems {
		return values, deny.TooLarge("The arguments hold %d items that the schema checks with a looping rule, "+
			"allOf, anyOf, oneOf or not; the limit is %d.", items, maxSearchedItems)
	}
	var problems string
	err = budget.Run(func(ctx context.Context) { problems = s.problems(ctx, values.Plain, values.Secrets) })
	if err == nil && problems != "" {
		return values, deny.InvalidArguments("%s", problems)
	}
	return values, err
}

// complete returns a copy of arguments with their defaults. JSON Schema checks them first, as they were given.
func (s *Schema) complete(budget *expr.Budget, plain map[string]any) (map[string]any, error) {
	if s.json != nil {
		return s.json.complete(budget, s.outline, plain)
	}
	completed := runtime.DeepCopyJSON(plain)
	defaulting.PruneNonNullableNullsWithoutDefaults(completed, s.structural)
	defaulting.Default(completed, s.structural)
	return completed, nil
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

// maxRawArgumentBytes refuses, before they are decoded, arguments that no JSON escapes could bring within the limit.
const maxRawArgumentBytes = len(`\u003c`) * v1alpha1.MaxArgumentBytes

func argumentsTooLarge(size int) error {
	return deny.TooLarge("The arguments are %d bytes; the limit is 128 KiB.", size)
}

func checkBounds(plain map[string]any) error {
	if err := checkNesting(plain, nil); err != nil {
		return err
	}
	canonical, err := binding.Canonical(plain)
	if err != nil {
		return deny.InvalidArguments("%v", err)
	}
	if len(canonical) > v1alpha1.MaxArgumentBytes {
		return argumentsTooLarge(len(canonical))
	}
	return nil
}

// checkNesting refuses what the schema can't: depth, inexact numbers, text that looks like one of our ciphertexts,
// and a credential in a key.
func checkNesting(value any, path expr.Path) error {
	switch value := value.(type) {
	case map[string]any:
		return checkObject(value, path)
	case []any:
		err := checkDepth(path)
		for i := 0; i < len(value) && err == nil; i++ {
			err = checkNesting(value[i], append(path, strconv.Itoa(i)))
		}
		return err
	case int64:
		return checkNesting(float64(value), path)
	case float64:
		if math.Abs(value) > binding.MaxExactInteger {
			return deny.InvalidArguments("arguments.%.200s is %v", path, binding.ErrInexactNumber)
		}
	default:
		if isCiphertext(value) {
			return deny.InvalidArguments(
				"arguments.%.200s is an encrypted value from another request; send the value itself", path)
		}
	}
	return nil
}

func checkObject(object map[string]any, path expr.Path) error {
	if err := checkDepth(path); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if len(key) > minCredentialLength && redact.CredentialShape(key) {
			return deny.InvalidArguments("a key in %.200s is shaped like a credential, and only values can be withheld",
				slices.Concat(expr.Path{"arguments"}, path))
		}
		if err := checkNesting(object[key], append(path, key)); err != nil {
			return err
		}
	}
	return nil
}

// checkDepth also bounds the path of a list or object, which is repeated for each of its items.
func checkDepth(path expr.Path) error {
	switch {
	case len(path) >= v1alpha1.MaxArgumentDepth:
		return deny.TooLarge("The arguments nest deeper than the limit of %d levels.", v1alpha1.MaxArgumentDepth)
	case pathBytes(path) > maxPointerBytes:
		return deny.TooLarge(
			"The path to a list or object among the arguments is longer than the limit of %d bytes.", maxPointerBytes)
	default:
		return nil
	}
}

// minCredentialLength saves time: no key as short as this is searched for a credential.
const minCredentialLength = 6
