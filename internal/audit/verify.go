package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	strictjson "sigs.k8s.io/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
)

// MaxRecordBytes bounds a line. The API server stores no object that could make a longer one.
const MaxRecordBytes = 16 << 20

// Verifier checks records against themselves, and their signatures against keys that the auditor trusts.
type Verifier struct {
	// Approvers hold the trusted keys. With none, a signature is checked only against the key in its record.
	Approvers []v1alpha1.Approver
	// RequireSignatures fails a direct decision or a grant, which only the gate vouches for.
	RequireSignatures bool
}

// Report is what an export showed. Decisions are counted in the records that passed.
type Report struct {
	Records int `json:"records"`
	// Duplicates are repeats of an earlier record, as delivery at least once makes them.
	Duplicates int `json:"duplicates"`
	// Unresolved records are not complete yet, and Restored ones may lack attempts and decisions.
	Unresolved int `json:"unresolved,omitempty"`
	Restored   int `json:"restored,omitempty"`
	// Signed decisions have a good signature, by a trusted key if KeysTrusted. Direct ones have none.
	Signed      int  `json:"signedDecisions"`
	Direct      int  `json:"directDecisions"`
	KeysTrusted bool `json:"keysTrusted"`
	// Granted records have a grant in the place of a decision.
	Granted  int       `json:"granted,omitempty"`
	Problems []Problem `json:"problems"`
}

// Problem is a line that failed.
type Problem struct {
	Line int `json:"line"`
	// Request is tenant/name, where the line could be read.
	Request string `json:"request,omitempty"`
	Message string `json:"message"`
}

// Verify checks every line of an export. The error is for input that can't be read at all.
func (v Verifier) Verify(export io.Reader) (Report, error) {
	report := Report{KeysTrusted: len(v.Approvers) > 0, Problems: []Problem{}}
	seen, grants := map[string]*earlierLines{}, spentGrants{}
	// PowerShell's redirection writes UTF-16 with a byte-order mark.
	lines := bufio.NewScanner(transform.NewReader(export, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, MaxRecordBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		report.Records++
		record, err := decode(lines.Bytes())
		request := ""
		if err == nil {
			request, err = record.Tenant+"/"+record.Request, v.Check(record)
		}
		if err == nil {
			err = grants.add(record)
		}
		if err == nil {
			err = report.add(record, seen)
		}
		if err != nil {
			report.Problems = append(report.Problems, Problem{number, request, err.Error()})
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return report, fmt.Errorf("line %d is longer than the limit of %d MiB", number, MaxRecordBytes>>20)
	case err == nil && report.Records == 0:
		return report, errors.New("the export holds no records")
	default:
		return report, err
	}
}

// earlierLines is what the records so far have said of one request.
type earlierLines struct {
	digests []v1alpha1.Hash
	// settled has a hash of each thing that never changes once it is set: the binding, the grant, the ending, each
	// finding and answered attempt, and the complete record but for a late answer or lookup.
	settled map[string]v1alpha1.Hash
}

// settle notes the first value under a name, and reports whether this one is the same.
func (e *earlierLines) settle(name string, value any) bool {
	hash, err := binding.Hash(value)
	e.settled[name] = cmp.Or(e.settled[name], hash)
	return err == nil && e.settled[name] == hash
}

// agree reports whether a record is consistent with the earlier ones. A restored one may differ from them.
func (e *earlierLines) agree(record *Record) bool {
	if record.Restored {
		return true
	}
	same := record.Subject == nil || e.settle("binding", record.Subject.Digest)
	if record.Subject != nil {
		same = same && e.settle("grant", []*v1alpha1.SpentGrant{record.Grant})
	}
	if record.Phase.Final() {
		same = same && e.settle("ending", record.Phase)
	}
	for i, finding := range record.Findings {
		same = same && e.settle(fmt.Sprint("finding ", i), finding)
	}
	if record.Unresolved() {
		return same
	}
	rest := *record
	// A lift comes after the ending, and only once.
	if rest.Lift = nil; record.Lift != nil {
		same = same && e.settle("lift", record.Lift)
	}
	byLookup := func(finding v1alpha1.Finding) bool { return finding.Witness == v1alpha1.WitnessLookup }
	rest.Attempts, rest.Findings = nil, slices.DeleteFunc(slices.Clone(record.Findings), byLookup)
	for _, attempt := range record.Attempts {
		if attempt.AnsweredAt != nil {
			same = same && e.settle(fmt.Sprint("attempt ", attempt.Number), attempt)
		}
		attempt.Result, attempt.Witness, attempt.AnsweredAt, attempt.Message = "", "", nil, ""
		rest.Attempts = append(rest.Attempts, attempt)
	}
	digest, err := rest.digest()
	return same && err == nil && e.settle("record", digest)
}

func (r *Report) add(record *Record, seen map[string]*earlierLines) error {
	earlier := cmp.Or(seen[record.Key], &earlierLines{settled: map[string]v1alpha1.Hash{}})
	seen[record.Key] = earlier
	if slices.Contains(earlier.digests, record.Digest) {
		r.Duplicates++
		return nil
	}
	if !earlier.agree(record) {
		return errors.New("an earlier line holds a different record of the same request")
	}
	earlier.digests = append(earlier.digests, record.Digest)
	if record.Unresolved() {
		r.Unresolved++
	}
	if record.Restored {
		r.Restored++
	}
	if record.Grant != nil {
		r.Granted++
	}
	for _, decision := range record.Decisions {
		if decision.Signature != "" {
			r.Signed++
		} else {
			r.Direct++
		}
	}
	return nil
}

// Open decodes one record, and checks it against its digest.
func Open(line []byte) (*Record, error) {
	record, err := decode(line)
	if err != nil {
		return nil, err
	}
	return record, record.checkDigest()
}

func (r *Record) checkDigest() error {
	digest, err := r.digest()
	if err == nil && digest != r.Digest {
		return errors.New("the record does not match its digest")
	}
	return err
}

// decode refuses unknown and repeated fields, which the digest would not cover.
func decode(line []byte) (*Record, error) {
	record := &Record{}
	strict, err := strictjson.UnmarshalStrict(line, record)
	switch {
	case err != nil:
		return nil, fmt.Errorf("not a record on one line of JSON: %w", err)
	case record.Format != Format:
		return nil, fmt.Errorf("the format is %.64q, and this program knows only %q", record.Format, Format)
	case len(strict) > 0:
		return nil, strict[0]
	}
	return record, nil
}

func decodeStrictly(line []byte, into any) error {
	strict, err := strictjson.UnmarshalStrict(line, into)
	if err == nil && len(strict) > 0 {
		return strict[0]
	}
	return err
}
