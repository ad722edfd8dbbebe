package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/store/anchor"
)

// appendDelay is how long the operator lets an ending wait, so that records share a transaction.
const appendDelay = 1200 * time.Millisecond

// archiveCost is what a large archive costs those who write to it and read it.
type archiveCost struct {
	entries     int64
	empty, full *cost
	lookups     []*lookup
	streams     []*stream
}

func (b *bench) measureArchive(ctx context.Context, r *report) (err error) {
	if _, err := drive(ctx, b.plain, times(3*clients)); err != nil {
		return err
	}
	a := &archiveCost{}
	if a.empty, err = b.measureWarm(ctx, "empty-archive"); err != nil {
		return err
	}
	// Each figure is reported even if a later one fails, since the filling takes long.
	r.archive = a
	if err := b.fillArchive(ctx); err != nil {
		return err
	}
	if a.full, err = b.measureWarm(ctx, "full-archive"); err != nil {
		return err
	}
	state, err := b.awaitArchived(ctx)
	if err != nil {
		return err
	}
	a.entries = state.Checkpoint.N
	return errors.Join(b.measureLookups(ctx, a), b.measureStreams(ctx, a, state))
}

func (b *bench) measureWarm(ctx context.Context, name string) (*cost, error) {
	if _, err := drive(ctx, b.automatic, times(3*clients)); err != nil {
		return nil, err
	}
	if _, err := b.awaitArchived(ctx); err != nil {
		return nil, err
	}
	return b.measureCost(ctx, name, b.automatic)
}

// awaitArchived returns once the cluster's checkpoint has every action and copy so far.
func (b *bench) awaitArchived(ctx context.Context) (state *anchor.State, err error) {
	want := b.confirmed.Load() + int64(b.copied)
	caughtUp := func(ctx context.Context) (_ bool, err error) {
		state, err = anchor.Read(ctx, b.Admin, config.DefaultNamespace)
		return state != nil && state.Reason == "" && state.Checkpoint.N >= want, err
	}
	if err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, patience, true, caughtUp); err != nil {
		return nil, fmt.Errorf("waiting for a checkpoint of %d entries, and seeing %+v: %w", want, state, err)
	}
	return state, nil
}

// plugin prepares the real program, as a person who may only read the archive.
func (b *bench) plugin(ctx context.Context, args ...string) *exec.Cmd {
	command := b.Command(ctx, b.AdminKubeconfig(), b.Program("kubectl-actiongate"), args...)
	command.Env = append(command.Env, "PGPASSWORD="+b.database.ReaderPassword)
	return command
}

func (b *bench) archiveFlag() string { return "--archive-url=" + b.database.ReaderURL }

// stream is one run of a program that reads the whole log.
type stream struct {
	name      string
	took, cpu time.Duration
	// peak is in bytes.
	peak float64
}

func (b *bench) measureStreams(ctx context.Context, a *archiveCost, state *anchor.State) error {
	key, checkpoint := filepath.Join(b.Dir, "archive.pub"), filepath.Join(b.Dir, "archive.checkpoint")
	file, err := os.CreateTemp(b.Dir, "export-*.jsonl")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := errors.Join(os.WriteFile(key, []byte(state.PublicKey.String()), 0o600),
		os.WriteFile(checkpoint, []byte(state.Checkpoint.Note), 0o600)); err != nil {
		return err
	}
	export := b.plugin(ctx, "audit", "-A", "--archive-only", b.archiveFlag())
	export.Stdout = file
	if err := a.run("export", export); err != nil {
		return err
	}
	// It fails unless the export has every entry of the checkpoint.
	verify := b.plugin(ctx, "audit", "verify", file.Name(), "--public-key="+key, "--checkpoint="+checkpoint)
	verify.Stdout = os.Stderr
	return a.run("verify", verify)
}

// highWater is Linux's record of a process's peak. The one that wait(2) gives would include this program's own.
var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func (a *archiveCost) run(name string, command *exec.Cmd) error {
	log.Print("running ", name)
	var complaint strings.Builder
	command.Stderr = &complaint
	s, started := &stream{name: name}, time.Now()
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)) // It may have just ended.
		if found := highWater.FindSubmatch(status); found != nil {
			kib, _ := strconv.ParseFloat(string(found[1]), 64) // It has only digits.
			s.peak = max(s.peak, 1024*kib)
		}
		select {
		case <-time.After(20 * time.Millisecond):
		case err := <-ended:
			if err != nil {
				return fmt.Errorf("%s: %w: %s", name, err, complaint.String())
			}
			if s.peak == 0 {
				return fmt.Errorf("the memory of %s could not be read from /proc", name)
			}
			s.took, s.cpu = time.Since(started), command.ProcessState.UserTime()+command.ProcessState.SystemTime()
			a.streams = append(a.streams, s)
			return nil
		}
	}
}

func (t table) archive(a *archiveCost) {
	if a.full == nil {
		return
	}
	with := fmt.Sprintf("%d archived: ", a.entries)
	change := a.full.ratio()/a.empty.ratio() - 1
	t.row(with+"cost of an automatic action", "within 20%", change <= maxSlowdown,
		"%+.0f%%: %s, against %s", 100*change, a.full, a.empty)
	for _, l := range a.lookups {
		t.row(with+l.name+", median", "under 200 ms", l.median < maxLookup,
			"%d ms, and at most %d ms", l.median.Milliseconds(), l.slowest.Milliseconds())
	}
	for _, s := range a.streams {
		t.row(with+"peak memory of "+s.name, "under 200 MiB", s.peak < maxStreamMiB*mib,
			"%.0f MiB, in %s with %s of CPU", s.peak/mib, s.took.Round(time.Second/10), s.cpu.Round(time.Second/10))
	}
}
