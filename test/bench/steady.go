package main

import (
	"context"
	"fmt"
	"log"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"
)

const (
	// steadyWindow stands for the hour that a request stays, that an Event lives and that a repeat is refused.
	steadyWindow = 5 * time.Second
	steadyRate   = 10 // actions a second
	// maxGrowth is in objects for each action, which makes at least two.
	maxGrowth = 0.1
)

// census is what etcd held at one moment.
type census struct{ actions, objects float64 }

// repeatWindowFor is off for a short load. With any window, an effect leaves a Lease for 10 to 20 minutes longer.
func repeatWindowFor(load time.Duration) time.Duration {
	if load < 40*time.Minute {
		return 0
	}
	return steadyWindow
}

// steady is etcd under a constant load.
type steady struct {
	length time.Duration
	// quarters has the mean of each quarter of the time.
	quarters [4]census
	// before is from before the load, and last from its end.
	before, last census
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
	r.steady = s
	// No request may have left without its entry.
	_, err = b.awaitArchived(ctx)
	return err
}

func (b *bench) count(ctx context.Context, store clientv3.KV) (census, error) {
	all, err := store.Get(ctx, "/registry/", clientv3.WithPrefix(), clientv3.WithCountOnly())
	if err != nil {
		return census{}, err
	}
	return census{float64(b.confirmed.Load()), float64(all.Count)}, nil
}

func (t table) steady(s *steady) {
	q := s.quarters
	t.row(fmt.Sprintf("objects in etcd over %.0f actions in %s, with a repeat window of %s",
		s.last.actions, s.length, repeatWindowFor(s.length)), "level off", s.growth() < maxGrowth,
		"%.0f before; %.0f, %.0f, %.0f and %.0f by quarter: %+.2f for each action in the last",
		s.before.objects, q[0].objects, q[1].objects, q[2].objects, q[3].objects, s.growth())
}
