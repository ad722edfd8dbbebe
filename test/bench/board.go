package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// patience is how long a client waits for one step before the run fails.
const patience = 2 * time.Minute

// board tells the clients of their requests from one watch a kind, so that nobody polls.
type board struct {
	stop     context.CancelFunc
	expected sync.Map // of request names to *progress
}

// progress delivers the first Approval of a request, and the first status that is awaiting approval and that is final.
type progress struct {
	name            string
	approval        chan *v1alpha1.Approval
	awaiting, ended chan v1alpha1.State
}

func newBoard(ctx context.Context, admin client.WithWatch) (*board, error) {
	ctx, stop := context.WithCancel(ctx)
	b := &board{stop: stop}
	for _, list := range []client.ObjectList{&v1alpha1.ActionRequestList{}, &v1alpha1.ApprovalList{}} {
		if err := admin.List(ctx, list); err != nil {
			return b, err
		}
		events, err := watchtools.NewRetryWatcherWithContext(ctx, list.GetResourceVersion(), &cache.ListWatch{
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				return admin.Watch(ctx, list, &client.ListOptions{Raw: &options})
			},
		})
		if err != nil {
			return b, err
		}
		go b.follow(events)
	}
	return b, nil
}

func (b *board) follow(events watch.Interface) {
	for event := range events.ResultChan() {
		switch object := event.Object.(type) {
		case *v1alpha1.Approval:
			if p, ok := b.expected.Load(object.Spec.Subject.Request); ok {
				offer(p.(*progress).approval, object)
			}
		case *v1alpha1.ActionRequest:
			p, ok := b.expected.Load(object.Name)
			if ok && object.Status.Phase == v1alpha1.PhaseAwaitingApproval {
				offer(p.(*progress).awaiting, object.Status.State)
			} else if ok && object.Status.Phase.Final() {
				offer(p.(*progress).ended, object.Status.State)
				b.expected.Delete(object.Name)
			}
		}
	}
}

func (b *board) expect(name string) *progress {
	p := &progress{name, make(chan *v1alpha1.Approval, 1), make(chan v1alpha1.State, 1), make(chan v1alpha1.State, 1)}
	b.expected.Store(name, p)
	return p
}

func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}

func await[T any](ctx context.Context, p *progress, from <-chan T, what string) (value T, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, fmt.Errorf("waiting for %s of request %s: %w", what, p.name, ctx.Err())
	}
}
