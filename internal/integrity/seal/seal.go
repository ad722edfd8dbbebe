package seal

import (
	"crypto/hmac"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// Format is the version of seals and withheld values.
const Format = "v1"

// ErrInvalid means that a seal is missing, or was made for other content.
var ErrInvalid = errors.New("the seal is missing or wrong")

// Content is what one seal covers.
type Content struct {
	kind, namespace, name string
	value                 any
}

// Request is a request's spec without cancel, which can only stop the request.
func Request(request *v1alpha1.ActionRequest) Content {
	spec := request.Spec
	spec.Seal, spec.Cancel = nil, false
	return Content{"ActionRequest", request.Namespace, request.Name, spec}
}

// Approval is what the operator wrote in an Approval's spec.
func Approval(approval *v1alpha1.Approval) Content {
	spec := approval.Spec
	spec.Seal, spec.Decisions = nil, nil
	return Content{"Approval", approval.Namespace, approval.Name, spec}
}

// Operation is what the operator wrote in an Operation's spec.
func Operation(operation *v1alpha1.Operation) Content {
	spec := operation.Spec
	spec.Seal, spec.Backup, spec.Resolution, spec.Lift = nil, nil, nil, nil
	return Content{"Operation", operation.Namespace, operation.Name, spec}
}

// Ledger is an Operation's ending. It is tied to the key and not the UID, which a restore changes.
func Ledger(operation *v1alpha1.Operation, ledger v1alpha1.Ledger) Content {
	ledger.Seal = nil
	return Content{"Ledger", operation.Namespace, operation.Name, []any{operation.Spec.Key, ledger}}
}

// Decision is a stamped decision on one Approval object.
func Decision(approval *v1alpha1.Approval, decision v1alpha1.Decision) Content {
	stamp := unsealed(decision.Stamp)
	decision.Stamp = nil
	return Content{"Decision", approval.Namespace, approval.Name, []any{approval.UID, decision, stamp}}
}

// Resolution is a stamped resolution of one Operation.
func Resolution(operation *v1alpha1.Operation, resolution v1alpha1.Resolution) Content {
	stamp := unsealed(resolution.Stamp)
	resolution.Stamp = nil
	return Content{"Resolution", operation.Namespace, operation.Name, []any{operation.Spec.Key, resolution, stamp}}
}

// Lift is the stamped lifting of one Operation's Reject.
func Lift(operation *v1alpha1.Operation, lift v1alpha1.Lift) Content {
	stamp := unsealed(lift.Stamp)
	lift.Stamp = nil
	return Content{"Lift", operation.Namespace, operation.Name, []any{operation.Spec.Key, lift, stamp}}
}

// Grant is a grant's spec, with its maker.
func Grant(grant *v1alpha1.ActionGrant) Content {
	spec := grant.Spec
	spec.Stamp = nil
	return Content{"ActionGrant", grant.Namespace, grant.Name, []any{spec, unsealed(grant.Spec.Stamp)}}
}

// Freeze is a freeze's spec, with the person who last wrote it.
func Freeze(freeze *v1alpha1.ActionFreeze) Content {
	spec := freeze.Spec
	spec.Stamp = nil
	return Content{"ActionFreeze", freeze.Namespace, freeze.Name, []any{spec, unsealed(freeze.Spec.Stamp)}}
}

func unsealed(stamp *v1alpha1.Stamp) []any {
	if stamp == nil {
		return nil
	}
	return []any{stamp.By, stamp.Delivered}
}

// Seal seals content under the key in use.
func (k *Keyring) Seal(content Content, now time.Time) (*v1alpha1.Seal, error) {
	return k.Reseal(content, k.Blank(now, false))
}

// Blank is a seal under the key in use that covers nothing yet.
func (k *Keyring) Blank(now time.Time, restored bool) v1alpha1.Seal {
	return v1alpha1.Seal{
		Format: Format, KeyID: k.current + versionMark + strconv.Itoa(v1alpha1.SchemaVersion),
		Time: metav1.NewMicroTime(now.Truncate(time.Microsecond)), Restored: restored,
	}
}

// Reseal seals content with an earlier seal's key, time and restored mark.
func (k *Keyring) Reseal(content Content, seal v1alpha1.Seal) (*v1alpha1.Seal, error) {
	key, err := k.key(seal.KeyID)
	if err != nil {
		return nil, err
	}
	canonical, err := binding.Canonical(content.value)
	if err != nil {
		return nil, fmt.Errorf("sealing a %s: %w", content.kind, err)
	}
	seal.MAC = hex.EncodeToString(mac(key, "seal", seal.KeyID, content.kind, content.namespace, content.name,
		strconv.FormatInt(seal.Time.UnixMicro(), 10), strconv.FormatBool(seal.Restored), string(canonical)))
	return &seal, nil
}

// Verify returns ErrInvalid for a bad seal, and ErrUnknownKey for one that it can't check.
func (k *Keyring) Verify(content Content, seal *v1alpha1.Seal) error {
	if seal == nil || seal.Format != Format {
		return ErrInvalid
	}
	want, err := k.Reseal(content, *seal)
	switch {
	case errors.Is(err, ErrUnknownKey):
		return err
	case err != nil || !hmac.Equal([]byte(want.MAC), []byte(seal.MAC)):
		return ErrInvalid
	}
	return nil
}

// maxSealAge is the longest that may pass between sealing an object and its creation, clock skew included.
const maxSealAge = 5 * time.Minute

// Restored reports whether an object was re-created around an old seal. Admission marks those;
// the age catches one that was restored while the webhooks were not installed.
func Restored(object metav1.Object, seal *v1alpha1.Seal) bool {
	return seal != nil && (seal.Restored || object.GetCreationTimestamp().Sub(seal.Time.Time) > maxSealAge)
}
