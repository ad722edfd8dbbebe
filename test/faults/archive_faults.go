package main

import (
	"context"
	"errors"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
)

// namingTime is how long a trouble lasts at most. It allows for several changes of leader.
const namingTime = 2 * time.Minute

// The writes that follow an append, in their order.
var (
	checkpointWrite   = apitap.Write{Path: "/configmaps/actiongate-archive", Body: "checkpoint"}
	requestDeletion   = apitap.Write{Path: "/actionrequests/", Body: `"preconditions"`}
	operationDeletion = apitap.Write{Path: "/operations/", Body: `"preconditions"`}
	archiveWrites     = []apitap.Write{checkpointWrite, requestDeletion, operationDeletion}
)

var (
	databaseDown       = fault{"database is down", withDatabase((*run).haltDatabase)}
	databaseFull       = fault{"database is full (a trigger raises SQLSTATE 53100)", withDatabase((*run).fillDatabase)}
	databaseReadOnly   = fault{"database is read-only", withDatabase((*run).forbidWrites)}
	databaseRolledBack = fault{"database is restored to an earlier state", withDatabase((*run).rollBackDatabase)}

	killWhileArchiving = fault{"SIGKILL between archiving and deleting", (*run).killWhileArchiving}
	archiveWriteFails  = fault{"write between archiving and deleting fails",
		trap(apitap.FailBefore, 0, time.Millisecond, archiveWrites...)}
	archiveWriteErrs = fault{"write between archiving and deleting commits but returns an error",
		trap(apitap.FailAfter, 0, time.Millisecond, archiveWrites...)}
	nameIsReused = scene(workload.NameIsReused)
)

// killWhileArchiving keeps the operators from one of those writes, and kills one that has come that far.
func (r *run) killWhileArchiving(ctx context.Context, rng *rand.Rand, hit func()) {
	write := workload.OneOf(rng, archiveWrites...)
	kind := func(call apitap.Call) bool {
		return strings.Contains(call.Path, write.Path) && strings.Contains(call.Body, write.Body)
	}
	// With the database to itself, it can't keep a trouble from being named.
	r.database.Lock()
	defer r.database.Unlock()
	met, meet := context.WithCancel(ctx)
	defer meet()
	defer r.refusals.add(kind, errInternal, meet)()
	<-met.Done()
	r.killOperator(ctx, rng, hit)
}

func withDatabase(disturb func(*run, context.Context, *rand.Rand, func()) error) injector {
	return func(r *run, ctx context.Context, rng *rand.Rand, hit func()) {
		<-r.database.used
		r.database.Lock()
		defer r.database.Unlock()
		if err := disturb(r, ctx, rng, hit); err != nil {
			r.fail(err)
		}
	}
}

// endure makes a request during a trouble that has just begun, and returns when it is time to put the database right.
func (r *run) endure(ctx context.Context, rng *rand.Rand, trouble check.Trouble, atLeast time.Duration) {
	log.Print("the database's trouble is ", trouble.Reason)
	request := r.workload.Ask(ctx, rng)
	r.awaitAnchor(ctx, func(anchor check.Anchor) bool { return anchor.Data.Reason == trouble.Reason })
	request.AwaitReason(ctx, trouble.Reason)
	pause(ctx, time.Until(trouble.From.Add(atLeast)))
	trouble.To = time.Now()
	r.database.seen.Troubles = append(r.database.seen.Troubles, trouble)
}

// awaitAnchor gives up without complaint: what the ConfigMap must say is the checker's to judge.
func (r *run) awaitAnchor(ctx context.Context, reached func(check.Anchor) bool) {
	_ = wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, namingTime, true, func(context.Context) (bool, error) {
		return reached(r.history.Anchor()), nil
	})
}

// awaitRecovery keeps one trouble's name from counting for the next.
func (r *run) awaitRecovery(ctx context.Context, repairErr error) error {
	if repairErr == nil {
		r.awaitAnchor(ctx, func(anchor check.Anchor) bool { return anchor.Data.Reason == "" })
	}
	return repairErr
}

func begun(reason string) check.Trouble { return check.Trouble{Reason: reason, From: time.Now()} }

func (r *run) haltDatabase(ctx context.Context, rng *rand.Rand, hit func()) error {
	r.database.Server.Halt()
	hit()
	r.endure(ctx, rng, begun(check.ArchiveUnavailable), workload.Between(rng, time.Second, 4*time.Second))
	return r.awaitRecovery(ctx, r.database.Server.Resume(ctx))
}

func (r *run) fillDatabase(ctx context.Context, rng *rand.Rand, hit func()) error {
	if err := r.database.Exec(ctx,
		`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
			$$ BEGIN RAISE 'No space left on device' USING ERRCODE = '53100'; END $$`,
		`CREATE TRIGGER no_room BEFORE INSERT ON actiongate_log EXECUTE FUNCTION no_room()`); err != nil {
		return err
	}
	hit()
	r.endure(ctx, rng, begun(check.ArchiveFull), workload.Between(rng, time.Second, 4*time.Second))
	return r.awaitRecovery(ctx, r.database.Exec(ctx, `DROP FUNCTION no_room CASCADE`))
}

func (r *run) forbidWrites(ctx context.Context, rng *rand.Rand, hit func()) error {
	if err := r.database.SetReadOnly(ctx, true); err != nil {
		return err
	}
	hit()
	r.endure(ctx, rng, begun(check.ArchiveReadOnly), workload.Between(rng, time.Second, 4*time.Second))
	return r.awaitRecovery(ctx, r.database.SetReadOnly(ctx, false))
}

// rollBackDatabase serves a backup that lacks a request which has left the cluster, and one which is about to.
// An agent asks for the first again.
func (r *run) rollBackDatabase(ctx context.Context, rng *rand.Rand, hit func()) error {
	d := r.database
	backup, err := d.Copy(ctx)
	if err != nil {
		return err
	}
	kept, err := d.countEntries(ctx, backup)
	if err != nil {
		return err
	}
	lost := r.workload.Confirm(ctx, rng)
	lost.AwaitArchived(ctx)
	r.workload.Confirm(ctx, rng)
	size := r.history.Anchor().Size()
	r.awaitAnchor(ctx, func(anchor check.Anchor) bool { return anchor.Size() > size })
	whole, err := d.Swap(ctx, backup)
	if err != nil {
		return err
	}
	trouble := begun(check.ArchiveRolledBack)
	trouble.Kept = kept
	hit()
	lost.AskAgain(ctx)
	r.endure(ctx, rng, trouble, archiveAfter)
	if backup, err = d.Swap(ctx, whole); err != nil {
		return err
	}
	return r.awaitRecovery(ctx, d.Server.Exec(ctx, "postgres", "DROP DATABASE "+backup))
}

func (d *database) countEntries(ctx context.Context, name string) (count int, err error) {
	conn, err := pgx.Connect(ctx, d.Server.AdminURL(name))
	if err != nil {
		return 0, err
	}
	err = conn.QueryRow(ctx, `SELECT count(*) FROM actiongate_log`).Scan(&count)
	return count, errors.Join(err, conn.Close(ctx))
}
