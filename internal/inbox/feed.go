package inbox

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/status"
)

const (
	feedIdleTimeout = 10 * time.Minute
	syncPoll        = 10 * time.Millisecond
	// listPageSize is small, since many feeds may be starting at once, each with a few pages of whole objects.
	listPageSize = 100
)

var errNoCredentials = errors.New("it is being read again with your credentials")

// feed holds the rows of one kind in one namespace, or in all, kept current by a watch. The API server can neither
// sort nor search, so without it every page would have to fetch every object.
//
// Everyone who may list exactly that shares it. The inbox has no credentials, so it uses those of one of its readers.
type feed struct {
	key    feedKey
	store  cache.Store
	synced cache.InformerSynced
	stop   context.CancelFunc
	idle   *time.Timer

	mu sync.Mutex
	// readers says when each last needed the feed.
	readers map[*session]time.Time
	// watch runs with the credentials of watcher.
	watch   watch.Interface
	watcher *session
	// failure is the error of the latest call. Refusals name a person, so each is kept for that reader alone.
	failure  error
	refusals map[*session]error
}

type feedKey struct {
	kind      *kind
	namespace string
}

// feeds are those of one inbox. Each starts when a page first needs it, and stops when none has for a while.
type feeds struct {
	mu      sync.Mutex
	running map[feedKey]*feed
}

func newFeeds() *feeds { return &feeds{running: map[feedKey]*feed{}} }

// join is only for a session that has been found to have the right to list what key names.
func (f *feeds) join(s *session, key feedKey) *feed {
	f.mu.Lock()
	defer f.mu.Unlock()
	readers := map[*session]time.Time{s: time.Now()}
	if found := f.running[key]; found != nil && found.idle.Stop() {
		found.mu.Lock()
		defer found.mu.Unlock()
		found.readers[s] = time.Now()
		// Someone whose credentials have not been tried need not wait out the backoff that others' caused.
		if untried := errors.Is(found.failure, errNoCredentials) && found.refusals[s] == nil; !untried {
			found.idle.Reset(feedIdleTimeout)
			return found
		}
		found.stop()
		readers = maps.Clone(found.readers)
	}
	started := startFeed(key, readers)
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

// leave ends every use of a session's credentials. A feed that has other readers goes on with theirs.
func (f *feeds) leave(s *session) {
	s.ended.Store(true)
	f.mu.Lock()
	defer f.mu.Unlock()
	for key, running := range f.running {
		running.mu.Lock()
		delete(running.readers, s)
		if len(running.readers) == 0 {
			running.idle.Stop()
			running.stop()
			delete(f.running, key)
		} else if running.watcher == s {
			running.watch.Stop()
		}
		running.mu.Unlock()
	}
}

func startFeed(key feedKey, readers map[*session]time.Time) *feed {
	f := &feed{key: key, readers: readers}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			return asReader(f, func(s *session) (runtime.Object, error) { return f.listAs(ctx, s) })
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			return asReader(f, func(s *session) (watch.Interface, error) { return f.watchAs(ctx, s, raw) })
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

// listAs makes rows of each page as it arrives, so that the whole objects are never in memory together.
func (f *feed) listAs(ctx context.Context, s *session) (_ runtime.Object, err error) {
	list := &metav1.List{}
	list.ResourceVersion, err = caller.Each(ctx, s.client, f.key.kind.list, func(object client.Object) error {
		if s.ended.Load() {
			return errNoCredentials
		}
		list.Items = append(list.Items, runtime.RawExtension{Object: rowOf(object)})
		return nil
	}, &client.ListOptions{Namespace: f.key.namespace, FieldSelector: f.key.kind.selector, Limit: listPageSize})
	return list, err
}

func (f *feed) watchAs(ctx context.Context, s *session, raw metav1.ListOptions) (watch.Interface, error) {
	events, err := s.client.Watch(ctx, f.key.kind.list,
		&client.ListOptions{Namespace: f.key.namespace, FieldSelector: f.key.kind.selector, Raw: &raw})
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if s.ended.Load() {
		events.Stop()
		return nil, errNoCredentials
	}
	f.watch, f.watcher = events, s
	return events, nil
}

// asReader makes a call with the credentials of each reader in turn, until the API server takes some.
func asReader[T any](f *feed, call func(*session) (T, error)) (result T, err error) {
	failure, refusals := errNoCredentials, map[*session]error{}
	err = failure
	for _, s := range f.recentReaders() {
		result, err = call(s)
		if err == nil || !apierrors.IsForbidden(err) && !apierrors.IsUnauthorized(err) && s.signedIn() {
			failure, refusals = err, nil
			break
		}
		refusals[s] = err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.failure, f.refusals = failure, refusals
	return result, err
}

// recentReaders come latest first, since the latest was the last to have their right checked.
func (f *feed) recentReaders() []*session {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.DeleteFunc(f.readers, func(s *session, at time.Time) bool {
		return s.ended.Load() || time.Since(at) > feedIdleTimeout
	})
	return slices.SortedFunc(maps.Keys(f.readers), func(a, b *session) int { return f.readers[b].Compare(f.readers[a]) })
}

// errFor says why the feed may be out of date, in words that a reader may see.
func (f *feed) errFor(s *session) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if own := f.refusals[s]; own != nil {
		return own
	}
	return f.failure
}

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
	// Gaps say what is missing for lack of rights.
	Gaps []string
	// Incomplete says what may be missing of the requests that have left the cluster.
	Incomplete []string
	// ClusterOnly is true of a list that would have archived requests, in an inbox that was given no archive.
	ClusterOnly bool
	// Fixed are the only namespaces that the inbox was started for, if it was.
	Fixed []string
}

// list returns a kind's rows, waiting at most timeout for feeds that have only just started. It is the only way to a
// feed, and asks for the person's own rights each time.
func (s *session) list(ctx context.Context, k *kind, timeout time.Duration) (listing, error) {
	namespaces, err := s.namespaces(ctx, k.resource)
	if err != nil {
		return listing{}, err
	}
	found := listing{Namespaces: namespaces}
	if s.scope.Only {
		found.Fixed = s.scope.Namespaces
	}
	var sources []*feed
	for _, namespace := range namespaces {
		sources = append(sources, s.feeds.join(s, feedKey{k, namespace}))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, source := range sources {
		loaded := func(context.Context) (bool, error) { return source.synced() || source.errFor(s) != nil, nil }
		found.Loading = wait.PollUntilContextCancel(ctx, syncPoll, true, loaded) != nil || found.Loading
		if err := source.errFor(s); err != nil {
			found.Failure = status.Plain(err)
		}
		all := source.store.List()
		found.rows = slices.Grow(found.rows, len(all))
		for _, stored := range all {
			if r := stored.(*row); r.Request != "" {
				found.rows = append(found.rows, r)
			}
		}
	}
	return found, nil
}
