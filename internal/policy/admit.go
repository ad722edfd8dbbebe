package policy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	effects "actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// Admit checks a new request against its definition and encrypts its secrets in place.
// It stores no default, so that applying the same manifest again changes nothing.
func Admit(
	ctx context.Context, definition *v1alpha1.ActionDefinition, request *v1alpha1.ActionRequest, vault *seal.Vault,
) error {
	if err := checkPlainText(request.Spec); err != nil {
		return err
	}
	if _, err := assignTargets(definition, request); err != nil {
		return err
	}
	if size := rawSize(request); size > maxRawArgumentBytes {
		return argumentsTooLarge(size)
	}
	plain, err := redact.Decode(request.Spec.Arguments)
	if err != nil {
		return invalidArguments("they must be an object")
	}
	if err := checkBounds(plain); err != nil {
		return err
	}
	schema, err := schemaOf(definition)
	if err != nil {
		return brokenDefinition(definition, err)
	}
	if _, err := schema.prepare(expr.NewBudget(ctx), plain, nil, vault); err != nil {
		return err
	}
	if given := schema.split(plain, nil, vault); len(given.withheld) > 0 {
		if request.Spec.Arguments, err = rawObject(given.hashed); err != nil {
			return err
		}
	}
	redactProvenance(request.Spec.Provenance)
	return CheckAmendments(definition, request)
}

// checkPlainText covers the fields that kubectl prints raw. Arguments are exempt, since an effect may need any text.
func checkPlainText(spec v1alpha1.ActionRequestSpec) error {
	claims := ptr.Deref(spec.Provenance, v1alpha1.Provenance{})
	errs := []error{
		CheckPlainText("provenance.agent", claims.Agent, false), CheckPlainText("provenance.model", claims.Model, false),
		CheckPlainText("provenance.runID", claims.RunID, false), CheckPlainText("provenance.reason", claims.Reason, true),
	}
	for i, target := range spec.Targets {
		errs = append(errs, CheckPlainText(fmt.Sprintf("targets[%d]", i), target.Name+target.Version, false))
	}
	return cmp.Or(errs...)
}

// CheckPlainText refuses text that would act on the terminal of someone who reads the stored object.
func CheckPlainText(field, text string, lines bool) error {
	if control, found := safetext.Control(text, lines); found {
		return status.Deny(v1alpha1.ReasonInvalidArguments,
			fmt.Sprintf("%s holds the control character %U.", field, control),
			"Remove it, and try again.")
	}
	return nil
}

// maxRawArgumentBytes refuses, before they are decoded, arguments that no JSON escapes could bring within the limit.
const maxRawArgumentBytes = len(`\u003c`) * v1alpha1.MaxArgumentBytes

func rawSize(request *v1alpha1.ActionRequest) int {
	return len(ptr.Deref(request.Spec.Arguments, runtime.RawExtension{}).Raw)
}

func argumentsTooLarge(size int) error {
	return effects.TooLarge("The arguments are %d bytes; the limit is 128 KiB.", size)
}

func checkBounds(plain map[string]any) error {
	if err := checkNesting(plain, nil); err != nil {
		return err
	}
	canonical, err := binding.Canonical(plain)
	if err != nil {
		return invalidArguments("%v", err)
	}
	if len(canonical) > v1alpha1.MaxArgumentBytes {
		return argumentsTooLarge(len(canonical))
	}
	return nil
}

// checkNesting refuses what the schema can't: depth, inexact numbers, and text that would pass for a withheld value or hide one.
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
			return invalidArguments("arguments.%.200s is %v", path, binding.ErrInexactNumber)
		}
	default:
		if isCiphertext(value) {
			return invalidArguments("arguments.%.200s is an encrypted value from another request; send the value itself", path)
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
			return invalidArguments("a key in %.200s is shaped like a credential, and only values can be withheld", slices.Concat(expr.Path{"arguments"}, path))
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
		return effects.TooLarge("The arguments nest deeper than the limit of %d levels.", v1alpha1.MaxArgumentDepth)
	case pathBytes(path) > maxPointerBytes:
		return effects.TooLarge("The path to a list or object among the arguments is longer than the limit of %d bytes.", maxPointerBytes)
	default:
		return nil
	}
}

// minCredentialLength spares short keys the search for credentials.
const minCredentialLength = 6

func redactProvenance(provenance *v1alpha1.Provenance) {
	if provenance == nil {
		return
	}
	for _, claim := range []*string{&provenance.Agent, &provenance.Model, &provenance.RunID, &provenance.Reason} {
		if redact.CredentialShape(*claim) {
			*claim = redact.Redacted
		}
	}
}

// Withholds reports whether an admitted request has had anything hidden.
func Withholds(request *v1alpha1.ActionRequest) bool {
	claims := ptr.Deref(request.Spec.Provenance, v1alpha1.Provenance{})
	return slices.Contains([]string{claims.Agent, claims.Model, claims.RunID, claims.Reason}, redact.Redacted) ||
		request.Spec.Arguments != nil && strings.Contains(string(request.Spec.Arguments.Raw), `"`+seal.WithheldPrefix)
}

// Readmit hides in an update what admission hid in the stored request, and names the first field that then still differs.
// The vault is the caller's own, so only the requester can match a secret.
func Readmit(stored, updated *v1alpha1.ActionRequest, vault *seal.Vault) (changed string) {
	redactProvenance(updated.Spec.Provenance)
	if rawSize(updated) > max(maxRawArgumentBytes, rawSize(stored)) {
		return "arguments"
	}
	was, _ := redact.Decode(stored.Spec.Arguments)
	now, err := redact.Decode(updated.Spec.Arguments)
	hidden := causes{}
	mapArguments(was, func(path expr.Path, leaf any) any {
		if isCiphertext(leaf) {
			hidden[pointer(path)] = v1alpha1.WithheldCause(seal.Label(leaf.(string)))
		}
		return leaf
	})
	now = hidden.encrypt(now, vault)
	switch {
	case stored.Spec.Action != updated.Spec.Action:
		return "action"
	case !slices.Equal(stored.Spec.Targets, updated.Spec.Targets):
		return "targets"
	case err != nil || !reflect.DeepEqual(was, now):
		return "arguments"
	case stored.Spec.RepeatOf != updated.Spec.RepeatOf:
		return "repeatOf"
	case !reflect.DeepEqual(stored.Spec.Provenance, updated.Spec.Provenance):
		return "provenance"
	}
	updated.Spec.Arguments = stored.Spec.Arguments
	return ""
}
