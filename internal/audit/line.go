package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
	strictjson "sigs.k8s.io/json"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// ErasedFormat is the version of the line that stands for a record whose contents are gone.
const ErasedFormat = "actiongate.dev/erased/v1"

// Erased is what an export has in place of an erased record.
type Erased struct {
	Format  string        `json:"format"`
	Tenant  string        `json:"tenant"`
	Request string        `json:"request"`
	Digest  v1alpha1.Hash `json:"digest"`
}

// Mark is the field "log", which an export of the archive adds to each line. No digest covers it.
type Mark struct {
	// Position is the entry's place in the log. A record that is only in the cluster has none, and is Unlogged.
	Position *int64 `json:"position,omitempty"`
	Unlogged bool   `json:"unlogged,omitempty"`
	// Path proves, in a filtered export, that the entry is in the log.
	Path tlog.RecordProof `json:"path,omitempty"`

	// The rest is only on the first line. Checkpoint is the one as of which the log was read.
	Checkpoint string      `json:"checkpoint,omitempty"`
	Filtered   bool        `json:"filtered,omitempty"`
	Extends    []Extension `json:"extends,omitempty"`
}

// Extension proves that a filtered export's checkpoint extends an earlier one.
type Extension struct {
	Size int64          `json:"size"`
	Path tlog.TreeProof `json:"path"`
}

// AddTo makes a line of an export from a JSON object that has fields, and nothing after its closing brace.
func (m Mark) AddTo(object []byte) ([]byte, error) {
	mark, err := json.Marshal(m)
	return slices.Concat(object[:len(object)-1], []byte(`,"log":`), mark, []byte("}")), err
}

// line is one of an export. It has a record, an erasure or neither, which is an erased record.
type line struct {
	tenant, request string
	digest          v1alpha1.Hash
	mark            *Mark
	record          *Record
	erasure         *Erasure
}

// decodeLine refuses unknown and repeated fields, which the digest would not cover.
func decodeLine(text []byte) (*line, error) {
	var usual struct {
		Record
		Log *Mark `json:"log"`
	}
	strict, err := strictjson.UnmarshalStrict(text, &usual)
	if err != nil {
		return nil, fmt.Errorf("not a record on one line of JSON: %w", err)
	}
	decoded := &line{tenant: usual.Tenant, request: usual.Request, digest: usual.Digest, mark: usual.Log}
	switch usual.Format {
	case Format:
		decoded.record = &usual.Record
		if len(strict) > 0 {
			err = strict[0]
		}
	case ErasureFormat:
		var marked struct {
			Erasure
			Log *Mark `json:"log"`
		}
		decoded.erasure, err = &marked.Erasure, decodeStrictly(text, &marked)
	case ErasedFormat:
		err = decodeStrictly(text, &struct {
			Erased
			Log *Mark `json:"log"`
		}{})
	default:
		err = fmt.Errorf("the format is %.64q, and this program knows only %q", usual.Format, Format)
	}
	if err != nil {
		return nil, err
	}
	return decoded, nil
}

func decodeStrictly(text []byte, into any) error {
	strict, err := strictjson.UnmarshalStrict(text, into)
	if err == nil && len(strict) > 0 {
		return strict[0]
	}
	return err
}

// Open decodes one record, and checks it against its digest.
func Open(text []byte) (*Record, error) {
	decoded, err := decodeLine(text)
	switch {
	case err != nil:
		return nil, err
	case decoded.record == nil:
		return nil, errors.New("it is an erasure or an erased record")
	}
	return decoded.record, decoded.record.checkDigest()
}

func (r *Record) checkDigest() error {
	digest, err := r.digest()
	if err == nil && digest != r.Digest {
		return errors.New("the record does not match its digest")
	}
	return err
}
