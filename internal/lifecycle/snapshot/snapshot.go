// Package snapshot is what an evaluation reads: from the caches for a cached evaluation, or with live reads for a
// live one. It also tracks what each request has read, so that a change requeues it.
package snapshot

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/grants"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

type Sources struct {
	Cache, Live client.Reader
	Objects     *Objects
	Records     *Records
	Budgets     *budgets.Store
	Grants      *grants.Store
	Refusals    *refusals.Store
	Unknowns    *unknowns.Store
	Access      *access.Reviewer
	// Archive is nil where there is none.
	Archive Archive
	// Namespace is the operator's own, where the holds are.
	Namespace string
	Clock     clock.WithDelayedExecution
	// Prefetch runs a live snapshot's read in the background. If it is nil, each read waits until it is needed.
	Prefetch func(read func())
}

// Snapshot is a policy.World that reads each thing once.
type Snapshot struct {
	*Sources

	request *v1alpha1.ActionRequest
	live    bool
	// track is told of each watched dependency before it is read.
	track func(Dependency)

	mutex sync.Mutex
	reads map[Dependency]*read

	unwatched atomic.Bool
}

type read struct {
	// fetch takes the Snapshot as an argument, so that a later live one can repeat the read.
	fetch  func(context.Context, *Snapshot) (any, error)
	result func() (any, error)
	// uncached is true for an object that came from the API server, as one does that no open request has read.
	uncached bool
}

// CachedSnapshot reads the caches, and assumes that the requester has its rights. It must never send or end a request.
func (s *Sources) CachedSnapshot(request *v1alpha1.ActionRequest, track func(Dependency)) *Snapshot {
	return &Snapshot{Sources: s, request: request, track: track, reads: map[Dependency]*read{}}
}

// LiveSnapshot returns a Snapshot whose reads all begin after this call. It prefetches what an earlier one read.
func (s *Sources) LiveSnapshot(
	ctx context.Context, request *v1alpha1.ActionRequest, track func(Dependency), earlier *Snapshot,
) *Snapshot {
	snapshot := s.CachedSnapshot(request, track)
	snapshot.live = true
	if earlier != nil {
		snapshot.prefetch(ctx, earlier)
	}
	return snapshot
}

// MadeLive returns a Snapshot whose reads all began after this cached one was made. It repeats none that went to the
// API server.
func (s *Snapshot) MadeLive(ctx context.Context) *Snapshot {
	live := s.LiveSnapshot(ctx, s.request, s.track, nil)
	for dependency, known := range s.reads {
		if known.uncached {
			live.reads[dependency] = known
		}
	}
	live.unwatched.Store(s.Unwatched())
	live.prefetch(ctx, s)
	return live
}

func (s *Snapshot) prefetch(ctx context.Context, earlier *Snapshot) {
	if s.Prefetch == nil {
		return
	}
	earlier.mutex.Lock()
	defer earlier.mutex.Unlock()
	for dependency, known := range earlier.reads {
		// An outside read costs the provider a call, so it is made only if the evaluation gets that far.
		if dependency.Subject != outsideRead {
			result := s.register(ctx, dependency, known.fetch)
			s.Prefetch(func() { _, _ = result() })
		}
	}
}

// Reader is the cache or the API server.
func (s *Snapshot) Reader() client.Reader {
	if s.live {
		return s.Live
	}
	return s.Cache
}

func (s *Snapshot) IsLive() bool { return s.live }

// ForShadows reads the caches, and tracks nothing. Only a live evaluation tries shadow policies, so a request that
// waits costs no more for them.
func (s *Snapshot) ForShadows() policy.World {
	if !s.live {
		return nil
	}
	return s.CachedSnapshot(s.request, func(Dependency) {})
}

// Unwatched reports whether something has been read whose changes won't requeue the request.
func (s *Snapshot) Unwatched() bool { return s.unwatched.Load() }

// register returns the function that makes a dependency's read, the first time that it is called.
func (s *Snapshot) register(
	ctx context.Context, dependency Dependency, fetch func(context.Context, *Snapshot) (any, error),
) func() (any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.reads[dependency] == nil {
		if dependency.Subject.watched() {
			s.track(dependency)
		}
		s.reads[dependency] = &read{fetch: fetch, result: sync.OnceValues(func() (any, error) { return fetch(ctx, s) })}
	}
	return s.reads[dependency].result
}

func once[T any](
	ctx context.Context, s *Snapshot, dependency Dependency, fetch func(context.Context, *Snapshot) (T, error),
) (T, error) {
	value, err := s.register(ctx, dependency, func(ctx context.Context, s *Snapshot) (any, error) {
		return fetch(ctx, s)
	})()
	return value.(T), err
}

func findOnce[T any, P reader.Object[T]](ctx context.Context, s *Snapshot, subject Subject, name string) (P, error) {
	return once(ctx, s, Dependency{Subject: subject, Name: name}, func(ctx context.Context, s *Snapshot) (P, error) {
		return reader.Find[T, P](ctx, s.Reader(), "", name)
	})
}

func (s *Snapshot) Definition(ctx context.Context, name string) (*v1alpha1.ActionDefinition, error) {
	return findOnce[v1alpha1.ActionDefinition](ctx, s, Definition, name)
}

func (s *Snapshot) Policies(ctx context.Context) ([]v1alpha1.ActionPolicy, error) {
	dependency := Dependency{Subject: Policies}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) ([]v1alpha1.ActionPolicy, error) {
		var list v1alpha1.ActionPolicyList
		err := s.Reader().List(ctx, &list, client.UnsafeDisableDeepCopy)
		return list.Items, err
	})
}

func (s *Snapshot) Provider(ctx context.Context, name string) (*v1alpha1.Provider, error) {
	return findOnce[v1alpha1.Provider](ctx, s, Provider, name)
}

func (s *Snapshot) TenantLabels(ctx context.Context, tenant string) (map[string]string, error) {
	dependency := Dependency{Subject: Tenant, Name: tenant}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) (map[string]string, error) {
		var namespace corev1.Namespace
		err := s.Reader().Get(ctx, client.ObjectKey{Name: tenant}, &namespace)
		return namespace.Labels, err
	})
}

func (s *Snapshot) Object(
	ctx context.Context, kind schema.GroupVersionKind, tenant, name string,
) (*unstructured.Unstructured, error) {
	namespace, err := s.Objects.namespaceOf(kind, tenant)
	if err != nil {
		return nil, err
	}
	key := Key{Kind: kind, Namespace: namespace, Name: name}
	return once(ctx, s, key.dependency(), func(ctx context.Context, s *Snapshot) (*unstructured.Unstructured, error) {
		object, source, err := s.Objects.Get(ctx, key, s.live)
		if source == Unwatched {
			s.unwatched.Store(true)
		}
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.reads[key.dependency()].uncached = source != Cached && err == nil
		return object, err
	})
}

func (s *Snapshot) Record(ctx context.Context, provider *v1alpha1.Provider, query effect.Query) (*effect.Reply, error) {
	dependency := Dependency{Subject: outsideRead, Namespace: provider.Name, Name: query.Place}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) (*effect.Reply, error) {
		maxAge := query.Record.PollInterval()
		if s.live {
			maxAge = 0
		}
		// Half, so that a reply from the last poll is too old for the next.
		return s.Records.Read(ctx, provider, query, maxAge/2, s.Clock.Now())
	})
}

func (s *Snapshot) MayRequest(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error) {
	return once(ctx, s, Dependency{Subject: requestRight}, func(ctx context.Context, s *Snapshot) (bool, error) {
		if !s.live {
			return true, nil
		}
		return s.Access.Can(ctx, access.User(principal), v1alpha1.VerbRequest, tenant, action)
	})
}

func (s *Snapshot) IsPerson(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error) {
	return once(ctx, s, Dependency{Subject: personCheck}, func(ctx context.Context, s *Snapshot) (bool, error) {
		if !s.live {
			return s.Access.Human(access.User(principal)), nil
		}
		return s.Access.IsPerson(ctx, access.User(principal), tenant, action)
	})
}

func (s *Snapshot) Spent(ctx context.Context, charge policy.Charge, now time.Time) (int64, error) {
	dependency := Dependency{Subject: budgetSum, Name: fmt.Sprint(charge)}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) (int64, error) {
		return s.Budgets.Spent(ctx, s.Reader(), charge, s.request.UID, now)
	})
}

func (s *Snapshot) Refusals(ctx context.Context, search policy.RefusalSearch) ([]policy.Refusal, error) {
	s.trackKeys(Refusals, search.Denying)
	dependency := Dependency{Subject: refusalSearch, Name: fmt.Sprint(search)}
	return once(ctx, s, dependency, func(ctx context.Context, s *Snapshot) ([]policy.Refusal, error) {
		return s.Sources.Refusals.Find(ctx, s.Reader(), search)
	})
}

func (s *Snapshot) trackKeys(subject Subject, keys []string) {
	for _, key := range keys {
		s.track(Dependency{Subject: subject, Name: key})
	}
}
