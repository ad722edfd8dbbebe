package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/hack/localpostgres"
	"actiongate.dev/actiongate/test/faults/check"
)

// archiveAfter outlasts the time that the checker allows a deletion which is under way when the database goes back.
const archiveAfter = 8 * time.Second

// database is the archive of a run that has one.
type database struct {
	*localpostgres.Archive
	// Mutex is held by the fault that has the database.
	sync.Mutex
	// early is the ConfigMap when it first had a checkpoint. It is set once used is closed.
	early check.Anchor
	used  chan struct{}
	// seen is guarded by the Mutex.
	seen check.Archive
}

func (r *run) startArchive(ctx context.Context) error {
	archive, err := localpostgres.StartFor(ctx, r.Access)
	if err != nil {
		return err
	}
	d := &database{Archive: archive, used: make(chan struct{})}
	r.database = d
	go func() {
		defer close(d.used)
		_ = wait.PollUntilContextCancel(ctx, 20*time.Millisecond, true, func(context.Context) (bool, error) {
			d.early = r.history.Anchor()
			return d.early.Size() > 0, nil
		})
	}()
	return nil
}

// awaitArchive gives the operators time to log the last endings. What is left is the checker's to report.
func (r *run) awaitArchive(ctx context.Context) error {
	if r.database == nil {
		return nil
	}
	for more := time.Now().Add(min(r.settle, time.Minute)); time.Now().Before(more); pause(ctx, time.Second) {
		if _, err := r.export(ctx); err != nil || len(r.history.CheckArchive(r.log())) == 0 {
			return err
		}
	}
	return nil
}

// export reads the log with the real plugin.
func (r *run) export(ctx context.Context) ([]byte, error) {
	d := r.database
	command := r.Command(ctx, os.DevNull, r.Program("kubectl-actiongate"),
		"audit", "-A", "--archive-only", "--archive-url="+d.ReaderURL)
	var complaint bytes.Buffer
	command.Env, command.Stderr = append(command.Env, "PGPASSWORD="+d.ReaderPassword), &complaint
	export, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("exporting the archive: %w: %s", err, &complaint)
	}
	d.Lock()
	defer d.Unlock()
	d.seen.Entries = nil
	for line := range bytes.Lines(export) {
		var entry check.Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, err
		}
		d.seen.Entries = append(d.seen.Entries, entry)
	}
	return export, nil
}

// verifyArchive takes the last export, and holds it to the first checkpoint.
func (r *run) verifyArchive(ctx context.Context) error {
	d := r.database
	if d == nil {
		return nil
	}
	select {
	case <-d.used:
	default:
		return errors.New("the cluster never had a checkpoint of the archive")
	}
	export, err := r.export(ctx)
	file, key, early := filepath.Join(r.Dir, "archive.jsonl"), filepath.Join(r.Dir, "archive.pub"),
		filepath.Join(r.Dir, "early.checkpoint")
	if err := errors.Join(err, os.WriteFile(file, export, 0o600),
		os.WriteFile(key, []byte(d.early.Data.PublicKey), 0o600),
		os.WriteFile(early, []byte(d.early.Data.Checkpoint), 0o600)); err != nil {
		return err
	}
	said, err := r.Command(ctx, os.DevNull, r.Program("kubectl-actiongate"),
		"audit", "verify", file, "--public-key="+key, "--checkpoint="+early).CombinedOutput()
	if err != nil {
		d.seen.Unverified = fmt.Sprintf("%v: %s", err, said)
	}
	return nil
}

func (d *database) log(removals map[string]time.Time) *check.Archive {
	d.Lock()
	defer d.Unlock()
	seen := d.seen
	seen.Removals = removals
	return &seen
}
