package audit

import (
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// ErasureFormat is the version of an Erasure's fields and digest.
const ErasureFormat = "actiongate.dev/erasure/v1"

// Erasure is the entry in the archive's log that accounts for the missing contents of earlier ones.
type Erasure struct {
	Format  string `json:"format"`
	Tenant  string `json:"tenant"`
	Request string `json:"request"`
	// Erases has the digest of each record.
	Erases  []v1alpha1.Hash  `json:"erases"`
	By      string           `json:"by"`
	Comment string           `json:"comment"`
	Time    metav1.MicroTime `json:"time"`
	Digest  v1alpha1.Hash    `json:"digest,omitempty"`
}

// Finish sets the format and the digest.
func (e *Erasure) Finish() (err error) {
	e.Format, e.Digest = ErasureFormat, ""
	e.Digest, err = binding.Hash(e)
	return err
}

// OpenErasure decodes an erasure, and checks it against its digest.
func OpenErasure(content []byte) (*Erasure, error) {
	erasure := &Erasure{}
	if err := decodeStrictly(content, erasure); err != nil {
		return nil, err
	}
	return erasure, erasure.checkDigest()
}

func (e *Erasure) checkDigest() error {
	again := *e
	if again.Finish() != nil || again.Digest != e.Digest || e.Format != ErasureFormat {
		return errors.New("the erasure does not match its digest")
	}
	return nil
}

// ErasedError is the answer to a question about a record that was erased on purpose.
type ErasedError struct{ *Erasure }

func (e ErasedError) Error() string {
	return fmt.Sprintf("the record of %s/%s was erased by %s at %s, and its name stays used: %s",
		e.Tenant, e.Request, e.By, e.Time.UTC().Format(time.RFC3339), e.Comment)
}
