package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/workload"
)

// replica is an operator that reaches the API server through a tap of its own.
type replica struct {
	// Mutex is held by the fault that has the process.
	sync.Mutex
	*localcluster.Operator
	tap    *apitap.Tap
	lag    *apitap.Lag
	number int
	// lives counts the processes that the replica has been, and crashes those that ended for no good reason.
	lives   atomic.Int64
	crashes int
	lease   renewals
}

const (
	leaderLease = "/leases/actiongate-leader"
	// renewDeadline is how long a leader goes on without renewing its lease, and leaseDuration how long the
	// other waits.
	renewDeadline, leaseDuration = 10 * time.Second, 15 * time.Second

	lostLease = "the leader loses its lease, and exits"
)

// renewals are a process's stored writes of the leader's lease.
type renewals struct {
	mu     sync.Mutex
	last   time.Time
	lapsed bool
}

func (l *renewals) note() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lapsed, l.last = l.lapsed || l.overdue(), time.Now()
}

func (l *renewals) overdue() bool { return !l.last.IsZero() && time.Since(l.last) >= renewDeadline }

func (l *renewals) latest() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.last
}

// end reports whether the process that has ended had led, and then missed its renewals.
func (l *renewals) end() (lost bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lost = l.lapsed || l.overdue()
	l.lapsed, l.last = false, time.Time{}
	return lost
}

func (r *run) addReplica(ctx context.Context, number int) error {
	kubeconfig := filepath.Join(r.Dir, fmt.Sprintf("tap-%d.kubeconfig", number+1))
	tap, err := apitap.Start(r.Access, kubeconfig)
	if err != nil {
		return err
	}
	operator := r.NewOperator("--kubeconfig="+kubeconfig, fmt.Sprint("--leader-elect=", r.leaderElect),
		"--tenant-allowance=64Gi", "--total-allowance=64Gi", "--requests-per-hour=100000000")
	operator.Program = r.operator
	if r.database != nil {
		operator = r.database.GiveTo(operator)
		operator.Flags = append(operator.Flags, fmt.Sprint("--archive-after=", archiveAfter))
	}
	p := &replica{Operator: operator, tap: tap, lag: tap.Lag(), number: number + 1}
	tap.SetHooks(r.hooksFor(p))
	r.replicas = append(r.replicas, p)
	return p.Start(ctx)
}

// process names the replica's current process.
func (p *replica) process() string {
	return fmt.Sprintf("operator %d, life %d", p.number, p.lives.Load())
}

// worker picks a replica that is at work: the leader, where there is one.
func (r *run) worker(rng *rand.Rand) *replica {
	if !r.leaderElect {
		return workload.OneOf(rng, r.replicas...)
	}
	return slices.MaxFunc(r.replicas, func(a, b *replica) int { return a.lease.latest().Compare(b.lease.latest()) })
}

// kill ends a replica's process, which the caller has locked.
func (r *run) kill(p *replica) {
	if !r.noticeExit(p) {
		r.witness.noteKill(p.process())
		p.Kill()
		p.lease.end()
	}
}

// noticeExit reports whether a process has ended by itself. Only a lost lease excuses that, and its status must say so.
func (r *run) noticeExit(p *replica) bool {
	select {
	case <-p.Exited():
	default:
		return false
	}
	if p.lease.end() && p.ExitCode() > 0 {
		log.Printf("operator %d lost its lease and exited", p.number)
		r.workload.Events.Add(lostLease, 1)
	} else {
		p.crashes++
	}
	return true
}

// supervise restarts a replica whenever it exits, until ctx ends.
func (r *run) supervise(ctx context.Context, p *replica) {
	for ; ctx.Err() == nil; pause(ctx, 200*time.Millisecond) {
		p.Lock()
		if ctx.Err() == nil && r.noticeExit(p) {
			r.revive(ctx, p)
		}
		p.Unlock()
	}
}

// revive starts the operator as a kubelet would: it may exit at once while the API server is away, and is
// then started again.
func (r *run) revive(ctx context.Context, p *replica) {
	var err error
	for range 10 {
		p.lives.Add(1)
		if err = p.Start(ctx); err == nil || ctx.Err() != nil {
			return
		}
		r.restarting.Lock()
		pause(ctx, time.Second)
		r.restarting.Unlock()
	}
	r.fail(err)
}

// operatorsWereSound reports crashes, recovered panics, and what a binary built with -race found.
func (r *run) operatorsWereSound() (err error) {
	for i, p := range r.replicas {
		text, readErr := p.Log()
		err = errors.Join(err, readErr)
		if p.crashes > 0 {
			err = errors.Join(err,
				fmt.Errorf("operator %d exited by itself %d times; see its log in %s", i+1, p.crashes, r.Dir))
		}
		signs := []string{"WARNING: DATA RACE", "panic:", "Observed a panic", "panic serving", "fatal error:"}
		for _, sign := range signs {
			if strings.Contains(text, sign) {
				err = errors.Join(err, fmt.Errorf("operator %d logged %q; see its log in %s", i+1, sign, r.Dir))
			}
		}
	}
	return err
}
