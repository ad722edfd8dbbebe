package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	// MaxRecordBytes bounds a line. The API server stores no object that could make a longer one.
	MaxRecordBytes = 16 << 20
	// MaxProblems bounds the failed lines that a Report lists.
	MaxProblems = 1000

	// A batch of lines is checked on several cores.
	batchLines = 512
	batchBytes = 1 << 20
	maxWorkers = 8
	// From largeExport lines on, the heap is mostly the verifier's memory, and may grow only by tightGCPercent.
	largeExport    = 200_000
	tightGCPercent = 25
)

// Verifier checks records against themselves, their signatures against keys that the auditor trusts, and an export of
// the archive against the log's checkpoints.
type Verifier struct {
	// Approvers hold the trusted keys. With none, a signature is checked only against the key in its record.
	Approvers []v1alpha1.Approver
	// RequireSignatures fails a direct decision or a grant, which only the gate vouches for.
	RequireSignatures bool

	// Key is the archive's. With it, every line must be proved to be in the log.
	Key *proof.PublicKey
	// Checkpoints have been opened with Key. The export must extend each.
	Checkpoints []proof.Checkpoint
	// AllowFiltered passes an export that is not the whole log, and AllowUnlogged records that are not in it yet.
	// The file has no say in either, since anyone can make a filtered export from a whole one, or add a line.
	AllowFiltered, AllowUnlogged bool
}

// Report is what an export showed. Decisions are counted in the records that passed.
type Report struct {
	Records int `json:"records"`
	Failed  int `json:"failed,omitempty"`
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
	Granted int `json:"granted,omitempty"`
	// Erased records have no contents, and Unlogged ones were only in the cluster.
	Erased   int `json:"erased,omitempty"`
	Unlogged int `json:"unlogged,omitempty"`
	// Proof is nil unless the export passed, and was checked with the archive's key.
	Proof *Proof `json:"proof,omitempty"`
	// Problems has the first MaxProblems lines that failed, and what is wrong with the export as a whole.
	Problems []Problem `json:"problems"`
}

// Problem is a line that failed or, with line 0, the export.
type Problem struct {
	Line int `json:"line"`
	// Request is tenant/name, where the line could be read.
	Request string `json:"request,omitempty"`
	Message string `json:"message"`
}

func (r *Report) fail(number int, request string, err error) {
	r.Failed++
	if r.Failed <= MaxProblems {
		clip := func(text string) string { return safetext.Clip(text, v1alpha1.MaxMessageRunes) }
		r.Problems = append(r.Problems, Problem{number, clip(request), clip(err.Error())})
	}
}

// numberedLine is a line of the export, and what checking it alone found.
type numberedLine struct {
	number int
	text   []byte
	// line is nil if the text can't be decoded.
	*line
	facts []fact
	err   error
}

// verification is one run of a Verifier.
type verification struct {
	Verifier
	report Report
	memory *memory
	log    *logCheck
}

// Verify checks every line of an export. The error is for input that can't be read at all.
func (v Verifier) Verify(export io.Reader) (Report, error) {
	run := &verification{Verifier: v, memory: newMemory()}
	run.report = Report{KeysTrusted: len(v.Approvers) > 0, Problems: []Problem{}}
	run.log = newLogCheck(v, run.memory)
	// PowerShell's redirection writes UTF-16 with a byte-order mark.
	lines := bufio.NewScanner(transform.NewReader(export, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, batchBytes), MaxRecordBytes)
	var batch []numberedLine
	number, size, empty := 1, 0, true
	for ; lines.Scan(); number++ {
		if number == largeExport {
			defer debug.SetGCPercent(debug.SetGCPercent(tightGCPercent))
		}
		text := bytes.TrimSpace(lines.Bytes())
		if len(text) == 0 {
			continue
		}
		batch = append(batch, numberedLine{number: number, text: bytes.Clone(text)})
		size, empty = size+len(text), false
		if len(batch) == batchLines || size >= batchBytes {
			run.check(batch)
			batch, size = nil, 0
		}
	}
	run.check(batch)
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return run.report, fmt.Errorf("line %d is longer than the limit of %d MiB", number, MaxRecordBytes>>20)
	case err != nil:
		return run.report, err
	case empty && v.Key == nil:
		return run.report, errors.New("the export holds no records")
	}
	run.log.finish(&run.report)
	return run.report, nil
}

// check checks each line alone, several at once, and then each against those before it.
func (v *verification) check(batch []numberedLine) {
	var workers sync.WaitGroup
	count := min(runtime.GOMAXPROCS(0), maxWorkers)
	for first := range count {
		workers.Go(func() {
			for i := first; i < len(batch); i += count {
				v.checkAlone(&batch[i])
			}
		})
	}
	workers.Wait()
	for i := range batch {
		v.checkInOrder(&batch[i])
	}
}

func (v *verification) checkAlone(l *numberedLine) {
	l.line, l.err = decodeLine(l.text)
	switch {
	case l.err != nil:
	case l.erasure != nil:
		l.err = l.erasure.checkDigest()
	case l.record != nil:
		if l.err = v.Check(l.record); l.err == nil {
			l.facts = v.memory.factsOf(l.record)
		}
	}
}

func (v *verification) checkInOrder(l *numberedLine) {
	request, err := "", l.err
	if l.line != nil {
		// A line that has failed still takes its place, so that those after it are not blamed too.
		request, err = l.tenant+"/"+l.request, cmp.Or(err, v.log.add(l.line))
	}
	switch {
	case err != nil:
	case l.erasure != nil:
		v.log.accountFor(l.erasure)
		return
	case l.record == nil:
		v.log.expectErasure(l.line, l.number)
		v.report.Erased++
	default:
		err = v.count(l)
	}
	v.report.Records++
	if err != nil {
		v.report.fail(l.number, request, err)
	}
}

func (v *verification) count(l *numberedLine) error {
	r, record := &v.report, l.record
	repeat, err := v.memory.add(record, l.facts)
	if err != nil {
		return err
	}
	if l.mark != nil && l.mark.Unlogged {
		r.Unlogged++
	}
	if repeat {
		r.Duplicates++
		return nil
	}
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
