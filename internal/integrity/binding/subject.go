package binding

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// Format is the version of a Subject's fields and hashes.
const Format = "v1"

// KeyPlaceholder stands for operation.key wherever an effect is hashed or shown. It has a real key's shape.
const KeyPlaceholder = "ag-placeholder-for-operation-key-00"

// OperationKey is the provider's idempotency key for a request. It is a valid DNS label.
func OperationKey(request types.UID) string {
	return "ag-" + Short(HashOf("operation key", string(request)), 32)
}

// Digest hashes every field of the subject but the digest itself.
func Digest(subject v1alpha1.Subject) (v1alpha1.Hash, error) {
	subject.Digest = ""
	return Hash(subject)
}

// ApprovalName names the Approval of a subject.
func ApprovalName(subject *v1alpha1.Subject) string {
	// A cut must not leave a dot or dash where a name can't have one.
	return strings.TrimRight(fmt.Sprintf("%.40s", subject.Request), ".-") + "-" + Short(subject.Digest, 16)
}

// Verify recomputes what needs no key: the subject's digest, and the hashes of its view and effect.
func Verify(subject *v1alpha1.Subject, view *v1alpha1.View) error {
	if subject == nil || view == nil {
		return errors.New("there is no subject or no view")
	}
	if subject.Format != Format {
		return fmt.Errorf("the subject has format %q, and this program knows only %q", subject.Format, Format)
	}
	undigested := *subject
	undigested.Digest = ""
	for _, field := range []struct {
		name, want string
		value      any
	}{
		{"digest", subject.Digest, undigested},
		{"viewHash", subject.ViewHash, view},
		{"effectHash", subject.EffectHash, view.Effect},
	} {
		got, err := Hash(field.value)
		if err != nil {
			return fmt.Errorf("recomputing %s: %w", field.name, err)
		}
		if got != field.want {
			return fmt.Errorf("the subject's %s does not match what it covers", field.name)
		}
	}
	return nil
}
