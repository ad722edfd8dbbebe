package arguments

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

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
