package inbox

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	feedIdleTimeout = 10 * time.Minute
	syncPoll        = 10 * time.Millisecond
)

// feed holds the rows of one kind in one namespace, kept current by a watch under the person's own credentials.
// The API server can neither sort nor search, so without it every page would have to fetch every object.
type feed struct {
	store  cache.Store
	synced cache.InformerSynced
	// failure is the error of the latest call to the API server.
	failure atomic.Pointer[error]
	stop    context.CancelFunc
	idle    *time.Timer
}

type feedKey struct {
	kind      *kind
	namespace string
}

// feeds are one session's. Each starts when a page first needs it, and stops when none has for a while.
type feeds struct {
	mu      sync.Mutex
	running map[feedKey]*feed
}

func (f *feeds) get(c client.WithWatch, key feedKey) *feed {
	f.mu.Lock()
	defer f.mu.Unlock()
	if found := f.running[key]; found != nil && found.idle.Stop() {
		found.idle.Reset(feedIdleTimeout)
		return found
	}
	started := startFeed(c, key)
	started.idle = time.AfterFunc(feedIdleTimeout, func() {
		started.stop()
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.running[key] == started {
			delete(f.running, key)
		}
	})
	f.running[key] = started
	return started
}

func (f *feeds) stopAll() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, running := range f.running {
		running.idle.Stop()
		running.stop()
	}
	clear(f.running)
}

func startFeed(c client.WithWatch, key feedKey) *feed {
	f := &feed{}
	options := func(raw metav1.ListOptions) *client.ListOptions {
		return &client.ListOptions{
			Namespace: key.namespace, FieldSelector: key.kind.selector, Limit: raw.Limit, Continue: raw.Continue,
			Raw: &raw,
		}
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			list := key.kind.list.DeepCopyObject().(client.ObjectList)
			err := c.List(ctx, list, options(raw))
			f.failure.Store(&err)
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			events, err := c.Watch(ctx, key.kind.list, options(raw))
			f.failure.Store(&err)
			return events, err
		},
	}
	store, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: source, ObjectType: key.kind.object, Transform: toRow,
		Handler: cache.ResourceEventHandlerFuncs{},
	})
	// Failures are shown on the page, not logged.
	ctx, stop := context.WithCancel(logr.NewContext(context.Background(), logr.Discard()))
	f.store, f.synced, f.stop = store, informer.HasSynced, stop
	go informer.RunWithContext(ctx)
	return f
}

func (f *feed) err() error { return ptr.Deref(f.failure.Load(), nil) }

// listing is the rows that a person may see, and what may be missing from them.
type listing struct {
	rows []*row
	// others are the reviews that wait for other people.
	others []*row
	// Namespaces are those that were looked in; one empty name stands for all.
	Namespaces []string
	// Loading is true until every feed has listed its objects once.
	Loading bool
	// Failure says why the rows may be out of date.
	Failure string
}

// list returns a kind's rows, waiting at most timeout for feeds that have only just started.
func (s *session) list(ctx context.Context, k *kind, timeout time.Duration) (listing, error) {
	namespaces, err := s.namespaces(ctx, k.resource)
	if err != nil {
		return listing{}, err
	}
	found := listing{Namespaces: namespaces}
	var sources []*feed
	for _, namespace := range namespaces {
		sources = append(sources, s.feeds.get(s.client, feedKey{k, namespace}))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, source := range sources {
		loaded := func(context.Context) (bool, error) { return source.synced() || source.err() != nil, nil }
		found.Loading = wait.PollUntilContextCancel(ctx, syncPoll, true, loaded) != nil || found.Loading
		if err := source.err(); err != nil {
			found.Failure = err.Error()
		}
		for _, stored := range source.store.List() {
			if r := stored.(*row); r.Request != "" {
				found.rows = append(found.rows, r)
			}
		}
	}
	return found, nil
}
