package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// steadyWindow stands for the hour that a request stays, that an Event lives and that a repeat is refused.
	steadyWindow = 5 * time.Second
	steadyRate   = 10 // actions a second
	// maxGrowth is in objects for each action, which makes at least two.
	maxGrowth = 0.1
)

// census is what etcd held at one moment.
type census struct {
	actions float64
	// objects leaves out the Leases. Those that mark applied effects go only in a sweep, every ten minutes.
	objects, leases float64
}

// steady is etcd under a constant load.
type steady struct {
	length time.Duration
	// quarters has the mean of each quarter of the time.
	quarters [4]census
	// before is from before the load, last from its end, and swept from after the next sweep.
	before, last, swept census
}

func (s *steady) growth() float64 {
	third, fourth := s.quarters[2], s.quarters[3]
	return (fourth.objects - third.objects) / (fourth.actions - third.actions)
}

func (b *bench) measureSteady(ctx context.Context, r *report) (err error) {
	store, err := clientv3.New(clientv3.Config{Endpoints: []string{b.EtcdURL()}, Context: ctx, Logger: zap.NewNop()})
	if err != nil {
		return err
	}
	defer store.Close()
	s := &steady{length: b.steady}
	if s.before, err = b.count(ctx, store); err != nil {
		return err
	}
	log.Printf("%d actions a second for %s", steadyRate, b.steady)
	due, more := time.NewTicker(time.Second/steadyRate), lasting(b.steady)
	defer due.Stop()
	group, loading := errgroup.WithContext(ctx)
	group.Go(func() error {
		_, err := drive(loading, b.automatic, func() bool {
			if more() {
				<-due.C
			}
			return more()
		})
		return err
	})
	group.Go(func() (err error) {
		const samples = 10
		for i := range len(s.quarters) * samples {
			pause(loading, b.steady/time.Duration(len(s.quarters)*samples))
			if s.last, err = b.count(loading, store); err != nil {
				return err
			}
			mean := &s.quarters[i/samples]
			mean.actions, mean.objects = mean.actions+s.last.actions/samples, mean.objects+s.last.objects/samples
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if _, err := b.awaitArchived(ctx); err != nil {
		return err
	}
	// An operator sweeps when it starts. One that fails to is the report's to show.
	pause(ctx, steadyWindow)
	if err := errors.Join(b.running.Stop(), b.running.Start(ctx)); err != nil {
		return err
	}
	_ = wait.PollUntilContextTimeout(ctx, trailing, patience, true, func(ctx context.Context) (bool, error) {
		s.swept, err = b.count(ctx, store)
		return s.swept.leases <= s.before.leases, err
	})
	r.steady = s
	return err
}

func (b *bench) count(ctx context.Context, store clientv3.KV) (c census, err error) {
	all, err := store.Get(ctx, "/registry/", clientv3.WithPrefix(), clientv3.WithCountOnly())
	if err != nil {
		return c, err
	}
	leases, err := store.Get(ctx, "/registry/leases/",
		clientv3.WithPrefix(), clientv3.WithCountOnly(), clientv3.WithRev(all.Header.Revision))
	if err != nil {
		return c, err
	}
	return census{float64(b.confirmed.Load()), float64(all.Count - leases.Count), float64(leases.Count)}, nil
}

func (t table) steady(s *steady) {
	q := s.quarters
	t.row(fmt.Sprintf("objects in etcd but Leases, over %.0f actions in %s", s.last.actions, s.length),
		"level off", s.growth() < maxGrowth, "%.0f before; %.0f, %.0f, %.0f and %.0f by quarter: %+.2f for each action",
		s.before.objects, q[0].objects, q[1].objects, q[2].objects, q[3].objects, s.growth())
	t.row("Leases in etcd", "none left by a sweep", s.swept.leases <= s.before.leases,
		"%.0f before, %.0f at the end, and %.0f after the next sweep", s.before.leases, s.last.leases, s.swept.leases)
}
