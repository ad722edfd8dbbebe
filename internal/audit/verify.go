package audit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	strictjson "sigs.k8s.io/json"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/binding"
	"actiongate.dev/actiongate/internal/ledger"
)

// MaxRecordBytes bounds a line. The API server stores no object that could make a longer one.
const MaxRecordBytes = 16 << 20

// Verifier checks records against themselves, and their signatures against keys that the auditor trusts.
type Verifier struct {
	// Approvers hold the trusted keys. With none, a signature is checked only against the key in its record.
	Approvers []v1alpha1.Approver
	// RequireSignatures fails a direct decision, for which there is only the gate's word.
	RequireSignatures bool
}

// Report is what an export showed. Decisions are counted in the records that passed.
type Report struct {
	Records int `json:"records"`
	// Duplicates are repeats of an earlier record, as delivery at least once makes them.
	Duplicates int `json:"duplicates"`
	// Signed decisions have a good signature, by a trusted key if KeysTrusted. Direct ones have none.
	Signed      int       `json:"signedDecisions"`
	Direct      int       `json:"directDecisions"`
	KeysTrusted bool      `json:"keysTrusted"`
	Problems    []Problem `json:"problems"`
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
	seen := map[string]v1alpha1.Hash{}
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
		if err != nil {
			report.Problems = append(report.Problems, Problem{Line: number, Message: err.Error()})
			continue
		}
		if err = v.Check(record); err == nil {
			err = report.add(record, seen)
		}
		if err != nil {
			report.Problems = append(report.Problems, Problem{Line: number, Request: record.Tenant + "/" + record.Request, Message: err.Error()})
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

func (r *Report) add(record *Record, seen map[string]v1alpha1.Hash) error {
	// An open record may differ from a later one, and so may one that a restore has marked.
	if complete := record.Phase.Final() && (record.Phase != v1alpha1.PhasePartial || record.Resolution != nil); complete && !record.Restored {
		switch seen[record.Key] {
		case "":
			seen[record.Key] = record.Digest
		case record.Digest:
			r.Duplicates++
			return nil
		default:
			return errors.New("an earlier line holds a different record of the same request")
		}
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

// Check returns the first thing that is wrong with a record.
func (v Verifier) Check(record *Record) error {
	digest, err := record.digest()
	if err != nil {
		return err
	}
	if digest != record.Digest {
		return errors.New("the record does not match its digest")
	}
	if err := checkBinding(record); err != nil {
		return err
	}
	for _, decision := range record.Decisions {
		if err := v.checkDecision(record, decision); err != nil {
			return fmt.Errorf("the decision of %q: %w", decision.Approver, err)
		}
	}
	return checkAuthority(record)
}

func checkBinding(record *Record) error {
	subject, origin := record.Subject, record.Origin
	if record.Key != binding.OperationKey(origin.UID) {
		return errors.New("the key does not belong to the request's UID")
	}
	if subject == nil && record.View == nil {
		return nil
	}
	if err := binding.Verify(subject, record.View); err != nil {
		return err
	}
	if subject.Tenant != record.Tenant || subject.Request != record.Request || subject.RequestUID != origin.UID ||
		subject.Action != origin.Action || subject.Requester != origin.Principal.Username {
		return errors.New("the subject is that of another request")
	}
	return nil
}

func (v Verifier) checkDecision(record *Record, decision v1alpha1.CountedDecision) error {
	current := record.Subject != nil && decision.Digest == record.Subject.Digest
	// A refusal of an earlier revision ends a request too. An Approval's name ends in its digest's first digits.
	earlier := decision.Verdict.Refuses() && slices.ContainsFunc(record.Revisions, func(revision v1alpha1.Revision) bool {
		return strings.HasSuffix(revision.Approval, "-"+binding.Short(decision.Digest, 16))
	})
	switch {
	case !current && !earlier:
		return errors.New("it is for another binding")
	case decision.Approver == record.Origin.Principal.Username:
		return errors.New("it is the requester's own")
	case decision.Signature != "":
		return v.checkSignature(decision)
	case decision.DeliveredBy != "":
		return errors.New("it was delivered by someone else, and has no signature")
	case v.RequireSignatures:
		return errors.New("it was made directly, and has no signature")
	}
	return nil
}

func (v Verifier) checkSignature(decision v1alpha1.CountedDecision) error {
	signer, err := binding.Signer(binding.Statement(decision.Digest, decision.Approver, decision.Verdict, decision.Acknowledged), decision.Signature)
	if err != nil {
		return fmt.Errorf("the signature is not over this decision: %w", err)
	}
	key := binding.FormatKey(signer)
	if recorded, err := binding.ParseKey(decision.Key); err != nil || binding.FormatKey(recorded) != key {
		return errors.New("the signature was not made by the recorded key")
	}
	trusted := slices.ContainsFunc(v.Approvers, func(approver v1alpha1.Approver) bool {
		return approver.Spec.Username == decision.Approver && binding.HasKey(approver, key, decision.Time.Time)
	})
	if len(v.Approvers) > 0 && !trusted {
		return errors.New("the key is not one of that person's trusted keys, or had expired")
	}
	return nil
}

// checkAuthority finds a request that was tried without the approvals that its own record asks for.
func checkAuthority(record *Record) error {
	// After a restore the gate adds an attempt that it never made, to stand for any that were lost.
	if !slices.ContainsFunc(record.Attempts, func(attempt v1alpha1.Attempt) bool { return attempt.Token != ledger.RestoredToken }) {
		return nil
	}
	if record.Subject == nil || record.Authority == nil {
		return errors.New("there are attempts, but no binding or no authority")
	}
	need := *record.Authority
	if need.Level == v1alpha1.LevelForbidden {
		return errors.New("there are attempts at level Forbidden")
	}
	if record.Subject.Revision == 0 && need.Approvals == 0 && (need.Level == v1alpha1.LevelAutonomous || need.Level == v1alpha1.LevelNotify) {
		return nil
	}
	var decisions []binding.Judged
	for _, decision := range record.Decisions {
		decisions = append(decisions, binding.Judged{
			Decision: v1alpha1.Decision{Approver: decision.Approver, Verdict: decision.Verdict},
			Reason:   v1alpha1.ReasonCounted, Groups: decision.Groups, Key: decision.Key,
		})
	}
	switch tally := binding.Count(need, decisions); {
	case tally.Refusal != nil:
		return fmt.Errorf("there are attempts, though %q refused", tally.Refusal.Approver)
	case !tally.Approved():
		return fmt.Errorf("there are attempts, though the decisions lack %s", strings.Join(tally.Missing, " and "))
	}
	return nil
}
