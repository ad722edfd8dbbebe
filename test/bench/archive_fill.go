package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

const (
	fillBatch = 2000
	// copySpacing spreads a million copies over about a year.
	copySpacing = 30 * time.Second
)

func copyName(number int) string { return fmt.Sprint("copy-", number) }

// fillArchive appends copies of one real record with the product's own code and the cluster's key.
func (b *bench) fillArchive(ctx context.Context) error {
	p, err := b.request(ctx, 0, actionAutomatic, quoteOf(0))
	if err != nil {
		return err
	}
	if err := b.awaitConfirmed(ctx, p); err != nil {
		return err
	}
	if _, err := b.awaitArchived(ctx); err != nil {
		return err
	}
	key, err := anchor.ReadKey(ctx, b.Admin, config.DefaultNamespace)
	if key == nil {
		return errors.Join(errors.New("the archive has no key"), err)
	}
	// A plan that was made while the table was small must not scan it once it is large.
	store, err := archive.Open(ctx, b.database.URL+"&enable_seqscan=off")
	if err != nil {
		return err
	}
	defer store.Close()
	record, err := store.Record(ctx, types.NamespacedName{Namespace: tenant, Name: p.name})
	if record == nil {
		return errors.Join(errors.New("the archive lacks "+p.name), err)
	}
	m, err := newMould(record)
	if err != nil {
		return err
	}
	log.Printf("archiving %d copies", b.archived)
	entries := &archive.Log{Store: store, Key: *key}
	if err := b.withoutIndexes(ctx, func() error { return b.appendCopies(ctx, entries, m) }); err != nil {
		return err
	}
	b.copied = b.archived
	_, err = b.awaitArchived(ctx)
	return err
}

// appendCopies has two writers, so that one makes records while the database takes the other's.
func (b *bench) appendCopies(ctx context.Context, entries *archive.Log, m *mould) error {
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range 2 {
		group.Go(func() error {
			for {
				first := int(next.Add(fillBatch)) - fillBatch
				if first >= b.archived {
					return nil
				}
				if first > 0 && first%100_000 == 0 {
					log.Printf("%d copies", first)
				}
				var records []*audit.Record
				for number := first; number < min(first+fillBatch, b.archived); number++ {
					records = append(records, m.copy(number, time.Duration(b.archived-number)*copySpacing+time.Hour))
				}
				if _, err := entries.Append(ctx, proof.Checkpoint{}, records...); err != nil {
					return err
				}
			}
		})
	}
	return group.Wait()
}

// withoutIndexes builds the indexes that only readers need after a load, as restoring a dump does.
func (b *bench) withoutIndexes(ctx context.Context, load func() error) error {
	conn, err := pgx.Connect(ctx, b.database.Server.AdminURL(b.database.Name))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var drop, create string
	err = conn.QueryRow(ctx, `SELECT 'DROP INDEX ' || string_agg(indexname, ', '), string_agg(indexdef, '; ')
		FROM pg_indexes WHERE tablename = 'actiongate_requests' AND indexdef NOT LIKE 'CREATE UNIQUE%'`).
		Scan(&drop, &create)
	if err != nil {
		return err
	}
	if err := b.database.Exec(ctx, drop,
		"ALTER SYSTEM SET full_page_writes = off", "ALTER SYSTEM SET max_wal_size = '4GB'",
		"ALTER SYSTEM SET autovacuum = off", "SELECT pg_reload_conf()"); err != nil {
		return err
	}
	if err := load(); err != nil {
		return err
	}
	log.Print("indexing and vacuuming")
	return b.database.Exec(ctx, "SET maintenance_work_mem = '256MB'", create, "VACUUM ANALYZE",
		"ALTER SYSTEM RESET ALL", "SELECT pg_reload_conf()", "CHECKPOINT")
}

// mould makes copies of a record. It gets their digests by editing the original's canonical text, which costs far less
// than encoding each. Verifying the export shows that they are right.
type mould struct {
	original        *audit.Record
	record, subject []byte
}

func newMould(original *audit.Record) (*mould, error) {
	record, subject := *original, *original.Subject
	record.Digest, subject.Digest = "", ""
	recordText, recordErr := binding.Canonical(record)
	subjectText, subjectErr := binding.Canonical(subject)
	return &mould{original, recordText, subjectText}, errors.Join(recordErr, subjectErr)
}

// copy has a name, UID and key of its own, and was made and sent earlier.
func (m *mould) copy(number int, earlier time.Duration) *audit.Record {
	record, subject := *m.original, *m.original.Subject
	record.Subject, record.Attempts = &subject, slices.Clone(record.Attempts)
	text := m.subject
	replace := func(old, replacement string) {
		text = bytes.ReplaceAll(text, []byte(`"`+old+`"`), []byte(`"`+replacement+`"`))
	}
	uid := fmt.Sprintf("00000000-0000-4000-8000-%012d", number)
	record.Request, record.Origin.UID = copyName(number), types.UID(uid)
	subject.Request, subject.RequestUID = record.Request, record.Origin.UID
	rename := func() {
		replace(m.original.Request, record.Request)
		replace(string(m.original.Origin.UID), uid)
	}
	rename()
	subject.Digest, record.Key = binding.HashBytes(text), binding.OperationKey(record.Origin.UID)

	text = m.record
	rename()
	replace(m.original.Subject.Digest, subject.Digest)
	replace(m.original.Key, record.Key)
	shift := func(at metav1.MicroTime) *metav1.MicroTime {
		shifted := metav1.NewMicroTime(at.Add(-earlier))
		replace(at.UTC().Format(metav1.RFC3339Micro), shifted.UTC().Format(metav1.RFC3339Micro))
		return &shifted
	}
	record.Origin.CreatedAt, record.EndedAt = *shift(record.Origin.CreatedAt), shift(*record.EndedAt)
	for i := range record.Attempts {
		a := &record.Attempts[i]
		a.StartedAt, a.Deadline, a.AnsweredAt = *shift(a.StartedAt), *shift(a.Deadline), shift(*a.AnsweredAt)
	}
	record.Digest = binding.HashBytes(text)
	return &record
}
