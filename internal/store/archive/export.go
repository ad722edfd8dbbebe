package archive

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	fastjson "github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"golang.org/x/mod/sumdb/tlog"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
)

// The paths of a filtered export are read for this many lines at once, or this many bytes of them.
const (
	pathBatchLines = 500
	pathBatchBytes = 4 << 20
)

// Selection picks records. A field that is left out picks all. Of an erased record only the name is known, so it and
// its erasure are picked by Tenant and Request alone.
type Selection struct {
	Tenant, Request, Requester string
	Actions                    []string
	Phases                     []v1alpha1.Phase
	// Since and Until pick the records that ended between them, and all that were resolved.
	Since, Until time.Time
	// Containing is text that a record's JSON must have.
	Containing string
	// Picks has the last word on each record.
	Picks func(*audit.Record) bool
}

const selectLines = `
	SELECT position, digest, content, key, tenant, request, owns_name, action, requester, phase, ended_at
	FROM actiongate_log
	WHERE ($1 = '' OR tenant = $1) AND ($2 = '' OR request = $2) AND (phase = '' OR
		($3 = '' OR requester = $3) AND ($4::text[] IS NULL OR action = ANY($4))
		AND ($5::text[] IS NULL OR phase = ANY($5))
		AND (ended_at >= $6 AND ($7::timestamptz IS NULL OR ended_at < $7) OR strpos(content, '"resolution":') > 0)
		AND ($8 = '' OR strpos(content, $8) > 0))
	ORDER BY position`

func (s Selection) arguments() []any {
	var until *time.Time
	if !s.Until.IsZero() {
		until = &s.Until
	}
	// Nil, unlike an empty list, is NULL.
	actions, phases := append([]string(nil), s.Actions...), []string(nil)
	for _, phase := range s.Phases {
		phases = append(phases, string(phase))
	}
	return []any{s.Tenant, s.Request, s.Requester, actions, phases, s.Since, until, s.Containing}
}

// Line is an entry with its columns.
type Line struct {
	Entry
	Key, Tenant, Request     string
	OwnsName                 bool
	Action, Requester, Phase string
	EndedAt                  time.Time
}

// Marked is the line as an export has it.
func (l *Line) Marked(mark audit.Mark) (text []byte, err error) {
	if text = l.Content; text == nil {
		erased := audit.Erased{Format: audit.ErasedFormat, Tenant: l.Tenant, Request: l.Request, Digest: l.Digest}
		if text, err = json.Marshal(erased); err != nil {
			return nil, err
		}
	}
	return mark.AddTo(text)
}

// skim is the part of an entry's contents that its columns repeat.
type skim struct {
	Digest  v1alpha1.Hash   `json:"digest"`
	Key     string          `json:"key"`
	Tenant  string          `json:"tenant"`
	Request string          `json:"request"`
	Phase   string          `json:"phase"`
	Reason  v1alpha1.Reason `json:"reason"`
	EndedAt time.Time       `json:"endedAt"`
	Erases  []v1alpha1.Hash `json:"erases"`
	Origin  struct {
		Action    string `json:"action"`
		Principal struct {
			Username string `json:"username"`
		} `json:"principal"`
	} `json:"origin"`
}

// files reports whether a line's columns are those of its contents. No proof covers them, and lookups rely on them.
func (s *skim) files(l *Line) bool {
	isRecord, record := s.Key != "", audit.Record{State: v1alpha1.State{Reason: s.Reason}}
	return l.Key == s.Key && l.Tenant == s.Tenant && l.Request == s.Request && l.Phase == s.Phase &&
		l.Action == storable(s.Origin.Action) && l.Requester == storable(s.Origin.Principal.Username) &&
		l.OwnsName == (isRecord && record.OwnsName()) && (!isRecord || l.EndedAt.Equal(s.EndedAt))
}

// reading goes on past damage, so that all that is left can be had, and remembers the first.
type reading struct {
	damage error
	// unexplained counts the entries with no contents, less those that erasures name.
	unexplained int
}

func (r *reading) note(err error) { r.damage = cmp.Or(r.damage, err) }

func (r *reading) each(ctx context.Context, database querier, selection Selection, visit func(*Line) error) error {
	rows, err := database.Query(ctx, selectLines, selection.arguments()...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		line, err := pgx.RowToAddrOfStructByPos[Line](rows)
		if err == nil && r.picks(selection, line) {
			err = visit(line)
		}
		if err != nil {
			// Or closing the rows would read the rest of them.
			_ = rows.Conn().Close(ctx)
			return err
		}
	}
	if r.unexplained > 0 {
		r.note(fmt.Errorf("%w: entries whose contents are gone, with no erasure: %d", ErrDamaged, r.unexplained))
	}
	return rows.Err()
}

func (r *reading) picks(selection Selection, line *Line) bool {
	if line.Content == nil {
		r.unexplained++
		return true
	}
	var contents skim
	oneLine := bytes.HasSuffix(line.Content, []byte("}")) && !bytes.Contains(line.Content, []byte("\n"))
	if !oneLine || fastjson.Unmarshal(line.Content, &contents) != nil || contents.Digest != line.Digest {
		r.note(fmt.Errorf("%w: entry %d is not what the gate wrote, and is left out", ErrDamaged, line.Position))
		return false
	}
	if !contents.files(line) {
		r.note(misfiled(line.Position))
	}
	r.unexplained -= len(contents.Erases)
	if contents.Key == "" || selection.Picks == nil {
		return true
	}
	record, err := line.Record()
	r.note(err)
	return err != nil || selection.Picks(record)
}

// Each visits the entries that a selection picks, in order and unproved.
func (s *Store) Each(ctx context.Context, selection Selection, visit func(*Line) error) error {
	var r reading
	err := r.each(ctx, s.pool, selection, visit)
	return cmp.Or(err, r.damage)
}

// Export streams the log as of one moment, each line with the mark that proves it. With no selection it is the whole
// log. If that is damaged, or doesn't extend each earlier checkpoint, the error says so after all that could be read.
// It doesn't check contents against their digests, or any signature: verifying the export does.
func (s *Store) Export(
	ctx context.Context, selection *Selection, earlier []proof.Checkpoint, emit func(*Line, audit.Mark) error,
) error {
	e := &export{pool: s.pool, emit: emit, filtered: selection != nil}
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error {
		if err := e.begin(ctx, tx, earlier); err != nil {
			return err
		}
		add := func(line *Line) error { return e.add(ctx, line) }
		if err := e.each(ctx, tx, *cmp.Or(selection, &Selection{}), add); err != nil {
			return err
		}
		if !e.filtered && e.lines != e.head.N {
			e.note(fmt.Errorf("%w: it has %d entries, and its checkpoint %d", ErrDamaged, e.lines, e.head.N))
		}
		return e.flush(ctx)
	})
	return cmp.Or(err, e.damage)
}

type export struct {
	reading
	// pool reads hashes while the transaction's connection is busy with the rows. They never change.
	pool     querier
	emit     func(*Line, audit.Mark) error
	filtered bool

	head proof.Checkpoint
	// mark is what the next line gets besides its own place: something only for the first.
	mark  audit.Mark
	lines int64
	// batch waits for its paths.
	batch      []*Line
	batchBytes int
}

func (e *export) begin(ctx context.Context, tx pgx.Tx, earlier []proof.Checkpoint) error {
	text, err := readCheckpoint(ctx, tx)
	if err != nil {
		return err
	}
	if e.head, err = proof.Unverified(text); err != nil {
		return fmt.Errorf("%w: its checkpoint: %w", ErrDamaged, err)
	}
	e.mark = audit.Mark{Checkpoint: text, Filtered: e.filtered}
	hashes := newTree(ctx, tx)
	for _, checkpoint := range earlier {
		err := hashes.checkExtends(e.head, checkpoint)
		if err == nil && e.filtered && checkpoint.N > 0 && checkpoint.N < e.head.N {
			extension := audit.Extension{Size: checkpoint.N}
			extension.Path, err = tlog.ProveTree(e.head.N, checkpoint.N, hashes)
			e.mark.Extends = append(e.mark.Extends, extension)
		}
		e.note(err)
	}
	return nil
}

func (e *export) add(ctx context.Context, line *Line) error {
	if !e.filtered {
		return e.write(line, nil)
	}
	e.batch, e.batchBytes = append(e.batch, line), e.batchBytes+len(line.Content)
	if len(e.batch) < pathBatchLines && e.batchBytes < pathBatchBytes {
		return nil
	}
	return e.flush(ctx)
}

func (e *export) flush(ctx context.Context) error {
	// A dry run learns which hashes the paths need, so that one query reads them all.
	var needed []int64
	noting := tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		needed = append(needed, indexes...)
		return nil, context.Canceled
	})
	for _, line := range e.batch {
		_, _ = tlog.ProveRecord(e.head.N, line.Position, noting)
	}
	hashes := newTree(ctx, e.pool)
	if err := hashes.load(needed); err != nil {
		return err
	}
	for _, line := range e.batch {
		path, err := tlog.ProveRecord(e.head.N, line.Position, hashes)
		if err != nil {
			e.note(fmt.Errorf("%w: entry %d can't be proved: %w", ErrDamaged, line.Position, err))
		}
		if err := e.write(line, path); err != nil {
			return err
		}
	}
	e.batch, e.batchBytes = nil, 0
	return nil
}

func (e *export) write(line *Line, path tlog.RecordProof) error {
	mark := e.mark
	mark.Position, mark.Path = &line.Position, path
	e.mark, e.lines = audit.Mark{}, e.lines+1
	return e.emit(line, mark)
}

// Logged returns those of the digests that the log has.
func (s *Store) Logged(ctx context.Context, digests []v1alpha1.Hash) ([]v1alpha1.Hash, error) {
	rows, err := s.pool.Query(ctx, `SELECT digest FROM actiongate_log WHERE digest = ANY($1)`, digests)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[v1alpha1.Hash])
}

// ProvedCheckpoint is the latest checkpoint, once it is shown to be signed by the key and to extend each earlier one.
func (s *Store) ProvedCheckpoint(
	ctx context.Context, key proof.PublicKey, earlier ...proof.Checkpoint,
) (proof.Checkpoint, error) {
	text, err := s.Checkpoint(ctx)
	if err != nil {
		return proof.Checkpoint{}, err
	}
	head, err := key.Open(text)
	if err != nil {
		return head, fmt.Errorf("%w: its checkpoint is not signed by this key: %w", ErrDamaged, err)
	}
	hashes := newTree(ctx, s.pool)
	for _, checkpoint := range earlier {
		if err := hashes.checkExtends(head, checkpoint); err != nil {
			return head, err
		}
	}
	return head, hashes.checkRoot(head)
}
