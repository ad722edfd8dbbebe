package archiver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

const (
	// checkInterval is how often an idle archive is checked, and retryInterval one that is in trouble.
	checkInterval = 5 * time.Second
	retryInterval = time.Second
	// gatherTime lets records share a transaction, and bounds the writes to the ConfigMap.
	gatherTime     = 200 * time.Millisecond
	countInterval  = 10 * time.Minute
	roundTimeout   = 20 * time.Second
	migrateTimeout = 10 * time.Minute
)

// submission is a record that a caller waits to have appended.
type submission struct {
	record *audit.Record
	done   chan<- error
}

// Append returns once the log has a record, and the ConfigMap a checkpoint that covers it.
func (a *Archive) Append(ctx context.Context, record *audit.Record) error {
	// The log would refuse it in every round from now on, and so stop the whole gate.
	if err := archive.CheckComplete(record); err != nil {
		return err
	}
	done := make(chan error, 1)
	select {
	case a.submissions <- submission{record, done}:
		return <-done
	case <-ctx.Done():
		return ctx.Err()
	}
}

// rounds is the state of the one goroutine that writes. Each round appends what has been submitted, if anything.
type rounds struct {
	*Archive
	// last is what the ConfigMap said last.
	last *anchor.State
	// unwritten are the records of a round that failed. Only they may show whether a full disk has room again.
	unwritten []*audit.Record

	migrated bool
	// cleared is true once this process has no report left in the ConfigMap.
	cleared bool
	// unpublished is true while the ConfigMap has yet to get a change of reason.
	unpublished bool
	// accepted is true from the acceptance of a loss until the archive works again.
	accepted               bool
	inspectedAt, countedAt time.Time
	// told is the cause that was last reported.
	told      string
	toldAt    time.Time
	scrubFrom int64
}

// Start makes rounds until ctx ends. It is a runnable of the leader's.
func (a *Archive) Start(ctx context.Context) error {
	ctx = log.IntoContext(ctx, log.FromContext(ctx).WithName("archive"))
	r := &rounds{Archive: a}
	for waiting := []submission(nil); ; waiting = r.await(ctx) {
		for _, submitted := range waiting {
			r.unwritten = append(r.unwritten, submitted.record)
		}
		err := r.run(ctx)
		if ctx.Err() == nil {
			r.report(ctx, troubleOf(err))
		}
		for _, submitted := range waiting {
			submitted.done <- waitFor(err)
		}
		select {
		case <-ctx.Done():
			return nil
		default:
		}
	}
}

// await returns when the next round is due.
func (r *rounds) await(ctx context.Context) (waiting []submission) {
	pause, doubts := checkInterval, r.doubts
	if r.trouble.Load() != nil {
		pause, doubts = retryInterval, nil
	}
	due := time.NewTimer(pause)
	defer due.Stop()
	for hurried := false; ; {
		select {
		case submitted := <-r.submissions:
			waiting = append(waiting, submitted)
		case <-doubts:
		case <-due.C:
			return waiting
		case <-ctx.Done():
			return waiting
		}
		if !hurried {
			hurried = true
			due.Reset(gatherTime)
		}
	}
}

func (r *rounds) run(ctx context.Context) error {
	if !r.Configured() {
		return r.checkUnneeded(ctx)
	}
	// Any trouble may come of a database that was replaced, and lacks the tables.
	troubled := r.trouble.Load() != nil
	if troubled || !r.migrated {
		// The ConfigMap must be there to name a migration's failure. Its own troubles show when the round writes.
		_, _, _ = anchor.Ensure(ctx, r.Client, r.Namespace, r.last)
		migrating, cancel := context.WithTimeout(ctx, migrateTimeout)
		defer cancel()
		if err := r.Store.Migrate(migrating); err != nil {
			return err
		}
		r.migrated = true
	}
	ctx, cancel := context.WithTimeout(ctx, roundTimeout)
	defer cancel()
	// Appending is idempotent. After a conflict it proves that the log extends what the other shard stored.
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error { return r.write(ctx) }); err != nil {
		return err
	}
	r.unwritten = nil
	if !troubled && time.Since(r.inspectedAt) < checkInterval {
		return nil
	}
	return r.inspect(ctx)
}

// write appends, and then stores the checkpoint over the very one that it was proved to extend.
func (r *rounds) write(ctx context.Context) error {
	key, stored, err := anchor.Ensure(ctx, r.Client, r.Namespace, r.last)
	if err != nil {
		return inCluster(err)
	}
	state, err := anchor.Parse(stored)
	if err != nil {
		return err
	}
	r.last = state
	entries, known := &archive.Log{Store: r.Store, Key: *key}, state.Checkpoint
	head, err := entries.Append(ctx, known, r.unwritten...)
	// The annotation is spent by the first round that gets an answer, so it can't accept some later loss.
	size, annotated := stored.Annotations[anchor.AcceptLossAnnotation]
	accepts := errors.Is(err, archive.ErrRolledBack) && size == strconv.FormatInt(known.N, 10)
	if accepts {
		head, err = entries.Append(ctx, proof.Checkpoint{}, r.unwritten...)
		anchor.Set(stored, anchor.LostCheckpointEntry, known.Note)
	}
	if err != nil || head.Note == known.Note && !annotated {
		return err
	}
	delete(stored.Annotations, anchor.AcceptLossAnnotation)
	anchor.Set(stored, anchor.CheckpointEntry, head.Note)
	if err := r.Client.Update(ctx, stored); err != nil {
		return inCluster(err)
	}
	r.last.Checkpoint = head
	if accepts {
		r.accepted = true
		log.FromContext(ctx).Info("A loss of archived records was accepted, and their names are free again",
			"had", known.N, "has", head.N)
	}
	return nil
}

func inCluster(err error) error {
	if errors.Is(err, anchor.ErrNoKey) {
		return err
	}
	return fmt.Errorf("%w: %w", errCluster, err)
}

// inspect looks for what appending would not show. A check that fails is made again, from the same place.
func (r *rounds) inspect(ctx context.Context) (err error) {
	entries, known := &archive.Log{Store: r.Store, Key: proof.Key{PublicKey: r.last.PublicKey}}, r.last.Checkpoint
	if r.inspectedAt.IsZero() {
		// An operator that restarts often must reach the later entries too.
		r.scrubFrom = rand.Int64N(known.N + 1)
	}
	r.inspectedAt = time.Now()
	if time.Since(r.countedAt) >= countInterval {
		if err := entries.CheckCount(ctx, known); err != nil {
			return err
		}
		r.countedAt = time.Now()
	}
	if r.scrubFrom, err = entries.Scrub(ctx, known, r.scrubFrom); err != nil {
		return err
	}
	return r.Store.CheckWritable(ctx)
}
