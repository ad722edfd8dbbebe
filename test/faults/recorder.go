package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/test/faults/check"
)

// recorder feeds the history from one watch on etcd. A watch through the API server would have
// a gap at each of its restarts, and would not order the writes of different kinds.
type recorder struct {
	store   *clientv3.Client
	history *check.History
}

func record(ctx context.Context, url string, history *check.History, fail func(error)) (*recorder, error) {
	store, err := clientv3.New(clientv3.Config{Endpoints: []string{url}, Context: ctx, Logger: zap.NewNop()})
	if err != nil {
		return nil, err
	}
	go func() {
		defer store.Close()
		fail(follow(store.Watch(ctx, "", clientv3.WithPrefix(), clientv3.WithRev(1)), history))
	}()
	return &recorder{store, history}, nil
}

func follow(batches clientv3.WatchChan, history *check.History) error {
	for batch := range batches {
		if err := batch.Err(); err != nil {
			return fmt.Errorf("watching etcd: %w", err)
		}
		seen := time.Now()
		for _, event := range batch.Events {
			kv := event.Kv
			write := check.Event{Revision: kv.ModRevision, Seen: seen, Key: string(kv.Key), Value: kv.Value}
			if err := history.Add(write); err != nil {
				return err
			}
		}
	}
	return errors.New("the watch on etcd ended")
}

// catchUp returns once the history has every write so far.
func (r *recorder) catchUp(ctx context.Context) error {
	now, err := r.store.Get(ctx, "any key")
	if err != nil {
		return err
	}
	caughtUp := func(context.Context) (bool, error) { return r.history.Revision() >= now.Header.Revision, nil }
	return wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, caughtUp)
}
