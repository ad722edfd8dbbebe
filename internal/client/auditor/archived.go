package auditor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

// maxExtensions keeps the first line of a filtered export, which has their proofs, short.
const maxExtensions = 1000

// selection is nil for a filter that picks everything.
func (f Filter) selection() *archive.Selection {
	selection := &archive.Selection{
		Tenant: f.Tenant, Request: f.Request, Requester: f.Requester, Actions: f.Actions, Phases: f.Phases,
		Since: f.Since, Until: f.Until,
	}
	switch {
	case f.Approver != "" || len(f.Grants) > 0 || !f.Since.IsZero() || !f.Until.IsZero():
		selection.Picks = f.picks
	case f.Tenant == "" && f.Request == "" && f.Requester == "" && len(f.Actions) == 0 && len(f.Phases) == 0:
		return nil
	}
	return selection
}

// Source is where an export comes from. Either of Cluster and Archive may be nil.
type Source struct {
	Cluster           client.Reader
	OperatorNamespace string
	Archive           *archive.Store
	// Earlier are checkpoints that the archive must extend. A filtered export gets the proof of that.
	Earlier []proof.Checkpoint
}

// Summary is what an export had, and what it could not have.
type Summary struct {
	Lines int
	// Actions has that of each record.
	Actions map[string]bool
	// Missing are the ended requests whose Operation is in no place that was read.
	Missing []client.ObjectKey
	// Erased counts the entries with no contents, and Unlogged the records that only the cluster has.
	Erased, Unlogged int
}

// Export hands emit each line of the export that a filter picks: the log's, and then the cluster's that the log lacks.
// If the archive fails, it still gives all that it can.
func (s Source) Export(ctx context.Context, filter Filter, emit func(line []byte) error) (Summary, error) {
	e := &sourceExport{Source: s, filter: filter, emit: emit, Summary: Summary{Actions: map[string]bool{}}}
	var err error
	switch {
	case s.Archive == nil:
		e.Missing, err = Export(ctx, s.Cluster, filter, e.writeRecord)
	case filter.selection() != nil && len(s.Earlier) > maxExtensions:
		err = fmt.Errorf("a filtered export takes at most %d checkpoints; give it only the latest", maxExtensions)
	default:
		err = e.exportBoth(ctx)
	}
	return e.Summary, err
}

type sourceExport struct {
	Source
	Summary
	filter Filter
	emit   func([]byte) error

	// held are the cluster's records that the log may lack. The archive has been asked about the first asked.
	held  []*heldRecord
	asked int
}

type heldRecord struct {
	key, action string
	digest      v1alpha1.Hash
	unresolved  bool
	// text is nil once the log has given the record, or the complete one that follows it.
	text []byte
}

func (e *sourceExport) write(action string, line []byte, err error) error {
	if err != nil {
		return err
	}
	e.Lines, e.Actions[action] = e.Lines+1, true
	return e.emit(line)
}

func (e *sourceExport) writeRecord(record *audit.Record) error {
	line, err := json.Marshal(record)
	if err == nil && e.Archive != nil {
		return e.writeUnlogged(record.Origin.Action, line)
	}
	return e.write(record.Origin.Action, line, err)
}

func (e *sourceExport) writeUnlogged(action string, record []byte) error {
	e.Unlogged++
	line, err := audit.Mark{Unlogged: true}.AddTo(record)
	return e.write(action, line, err)
}

// exportBoth reads the cluster first. A record is logged before it leaves, so one that is moving is never missed.
func (e *sourceExport) exportBoth(ctx context.Context) error {
	if _, away := e.Archive.Checkpoint(ctx); away != nil {
		var err error
		if e.Cluster != nil {
			_, err = Export(ctx, e.Cluster, e.filter, e.writeRecord)
		}
		return errors.Join(fmt.Errorf("the archive could not be read: %w", away), err)
	}
	if e.Cluster != nil {
		if err := e.readCluster(ctx); err != nil {
			return fmt.Errorf("reading the records that may be only in the cluster "+
				"(--archive-only leaves them out): %w", err)
		}
	}
	byKey := make(map[string]*heldRecord, len(e.held))
	for _, held := range e.held {
		byKey[held.key] = held
	}
	failure := e.Archive.Export(ctx, e.filter.selection(), e.Earlier, func(line *archive.Line, mark audit.Mark) error {
		if held := byKey[line.Key]; held != nil && (held.unresolved || held.digest == line.Digest) {
			held.text = nil
		}
		if line.Content == nil {
			e.Erased++
		}
		text, err := line.Marked(mark)
		return e.write(line.Action, text, err)
	})
	for _, held := range e.held {
		if held.text == nil {
			continue
		}
		if err := e.writeUnlogged(held.action, held.text); err != nil {
			return cmp.Or(failure, err)
		}
	}
	return failure
}

func (e *sourceExport) readCluster(ctx context.Context) (err error) {
	cluster := &exporter{reader: e.Cluster, filter: e.filter, archive: e.Archive}
	cluster.emit = func(record *audit.Record) error {
		text, err := json.Marshal(record)
		e.held = append(e.held, &heldRecord{record.Key, record.Origin.Action, record.Digest, record.Unresolved(), text})
		if err != nil || len(e.held)-e.asked < pageSize {
			return err
		}
		return e.dropLogged(ctx)
	}
	if e.Missing, err = cluster.run(ctx); err != nil {
		return err
	}
	// The cluster's checkpoint covers all that has left it, so it shows a database that is behind, or another gate's.
	if state, _ := anchor.Read(ctx, e.Cluster, e.OperatorNamespace); state != nil {
		e.Earlier = append(slices.Clip(e.Earlier), state.Checkpoint)
	}
	return e.dropLogged(ctx)
}

func (e *sourceExport) dropLogged(ctx context.Context) error {
	var digests []v1alpha1.Hash
	for _, held := range e.held[e.asked:] {
		digests = append(digests, held.digest)
	}
	logged, err := e.Archive.Logged(ctx, digests)
	isLogged := func(held *heldRecord) bool { return slices.Contains(logged, held.digest) }
	e.asked += len(slices.DeleteFunc(e.held[e.asked:], isLogged))
	e.held = e.held[:e.asked]
	return err
}
