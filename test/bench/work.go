package main

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/rig"
)

const (
	plainSpecBytes = 600
	writesPerPlain = 2
)

// work is one unit of load, done by the client of that number.
type work func(ctx context.Context, client int) error

// plain creates a custom resource and updates its status, with an agent's credentials.
func (b *bench) plain(ctx context.Context, client int) error {
	object := rig.Record("Plain", tenant, b.name("plain"),
		map[string]any{"text": strings.Repeat("x", plainSpecBytes-len(`{"text":""}`))})
	if err := b.agents[client].Create(ctx, object); err != nil {
		return err
	}
	object.Object["status"] = map[string]any{"phase": "Done"}
	return b.agents[client].Status().Update(ctx, object)
}

func (b *bench) automatic(ctx context.Context, client int) error {
	p, err := b.request(ctx, client, actionAutomatic, quoteOf(client))
	if err != nil {
		return err
	}
	return b.awaitConfirmed(ctx, p)
}

func (b *bench) reviewed(ctx context.Context, client int) error {
	p, approval, err := b.openReview(ctx, client, quoteOf(client))
	if err != nil {
		return err
	}
	if err := b.approve(ctx, approval); err != nil {
		return err
	}
	return b.awaitConfirmed(ctx, p)
}

func (b *bench) request(ctx context.Context, client int, action, quote string) (*progress, error) {
	p := b.board.expect(b.name(action))
	return p, b.agents[client].Create(ctx,
		rig.Request(tenant, p.name, action, quote, "Here is the quote that we discussed, as "+p.name))
}

// openReview returns once the request says that it awaits approval, so that no step of a real review is skipped.
func (b *bench) openReview(ctx context.Context, client int, quote string) (*progress, *v1alpha1.Approval, error) {
	p, err := b.request(ctx, client, actionReviewed, quote)
	if err != nil {
		return nil, nil, err
	}
	if _, err := await(ctx, p, p.awaiting, "the review"); err != nil {
		return nil, nil, err
	}
	approval, err := await(ctx, p, p.approval, "the Approval")
	return p, approval, err
}

func (b *bench) approve(ctx context.Context, approval *v1alpha1.Approval) error {
	return b.approver.Decide(ctx, tenant, approval.Name, approval.Spec.Subject.Digest, v1alpha1.VerdictApprove)
}

func (b *bench) awaitConfirmed(ctx context.Context, p *progress) error {
	state, err := await(ctx, p, p.ended, "the end")
	if err != nil {
		return err
	}
	if state.Phase != v1alpha1.PhaseConfirmed {
		return fmt.Errorf("request %s ended %s: %s", p.name, state.Phase, state.Message)
	}
	b.confirmed.Add(1)
	return nil
}

// tally is work done and the time that it took.
type tally struct {
	done    int
	elapsed time.Duration
}

func (t tally) plus(other tally) tally { return tally{t.done + other.done, t.elapsed + other.elapsed} }

func (t tally) perSecond() float64 { return float64(t.done) / t.elapsed.Seconds() }

// drive has every client repeat the work while more says so. The time includes the last client's last unit.
func drive(ctx context.Context, do work, more func() bool) (tally, error) {
	var done atomic.Int64
	started := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for client := range clients {
		group.Go(func() error {
			for more() {
				if err := do(ctx, client); err != nil {
					return err
				}
				done.Add(1)
			}
			return nil
		})
	}
	err := group.Wait()
	return tally{int(done.Load()), time.Since(started)}, err
}

func lasting(length time.Duration) func() bool {
	end := time.Now().Add(length)
	return func() bool { return time.Now().Before(end) }
}

func times(count int) func() bool {
	var begun atomic.Int64
	return func() bool { return begun.Add(1) <= int64(count) }
}
