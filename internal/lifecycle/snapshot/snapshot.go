// Package snapshot gives an evaluation its facts, either from caches or from reads that begin now.
package snapshot

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/store/budgets"
	"actiongate.dev/actiongate/internal/store/refusals"
	"actiongate.dev/actiongate/internal/store/unknowns"
)

// Sources are where facts come from.
type Sources struct {
	Cache, Live client.Reader
	Objects     *Objects
	Records     *Records
	Budgets     *budgets.Store
	Refusals    *refusals.Store
	Unknowns    *unknowns.Store
	Access      *access.Reviewer
	// Namespace is the operator's own, where the holds are.
	Namespace string
	Clock     clock.WithDelayedExecution
	// Prefetch runs a live snapshot's read in the background. If it is nil, each read waits until it is needed.
	Prefetch func(read func())
}

// Snapshot is an authority.World that reads each thing once.
type Snapshot struct {
	*Sources
	// BeforeOutsideRead, if set, is called before each read that may go to a Provider.
	BeforeOutsideRead func()

	request *v1alpha1.ActionRequest
	live    bool
	// note is told of each topic before it is read.
	note func(Dependency)

	mutex sync.Mutex
	reads map[Dependency]*read

	unwatched atomic.Bool
}

// Unwatched reports whether something has been read whose changes won't wake the request.
func (s *Snapshot) Unwatched() bool { return s.unwatched.Load() }

type read struct {
	fetch  func(context.Context, *Snapshot) (any, error)
	result func() (any, error)
}

// CachedSnapshot returns a Snapshot of the caches, which assumes that rights are held. Nothing may be sent or ended on its word.
func (s *Sources) CachedSnapshot(request *v1alpha1.ActionRequest, note func(Dependency)) *Snapshot {
	return &Snapshot{Sources: s, request: request, note: note, reads: map[Dependency]*read{}}
}

// LiveSnapshot returns a Snapshot whose reads all begin after this call. What an earlier one read, it starts to read at once, side by side.
func (s *Sources) LiveSnapshot(ctx context.Context, request *v1alpha1.ActionRequest, note func(Dependency), earlier *Snapshot) *Snapshot {
	snapshot := s.CachedSnapshot(request, note)
	snapshot.live = true
	if earlier != nil && s.Prefetch != nil {
		earlier.mutex.Lock()
		defer earlier.mutex.Unlock()
		for topic, known := range earlier.reads {
			// An outside record costs the provider a call, so it is read only if the evaluation gets that far.
			if topic.Subject != record {
				result := snapshot.start(ctx, topic, known.fetch)
				s.Prefetch(func() { _, _ = result() })
			}
		}
	}
	return snapshot
}

// Reader is the cache or the API server.
func (s *Snapshot) Reader() client.Reader {
	if s.live {
		return s.Live
	}
	return s.Cache
}

// IsLive reports whether the reads begin after the Snapshot did.
func (s *Snapshot) IsLive() bool { return s.live }

func (s *Snapshot) start(ctx context.Context, topic Dependency, fetch func(context.Context, *Snapshot) (any, error)) func() (any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.reads[topic] == nil {
		if topic.Subject < requestRight {
			s.note(topic)
		}
		s.reads[topic] = &read{fetch, sync.OnceValues(func() (any, error) { return fetch(ctx, s) })}
	}
	return s.reads[topic].result
}

func once[T any](ctx context.Context, s *Snapshot, topic Dependency, fetch func(context.Context, *Snapshot) (T, error)) (T, error) {
	value, err := s.start(ctx, topic, func(ctx context.Context, s *Snapshot) (any, error) { return fetch(ctx, s) })()
	return value.(T), err
}

// Definition implements authority.World.
func (s *Snapshot) Definition(ctx context.Context, name string) (*v1alpha1.ActionDefinition, error) {
	return once(ctx, s, Dependency{Subject: Definition, Name: name}, func(ctx context.Context, s *Snapshot) (*v1alpha1.ActionDefinition, error) {
		return reader.Find[v1alpha1.ActionDefinition](ctx, s.Reader(), "", name)
	})
}

// Policies implements authority.World.
func (s *Snapshot) Policies(ctx context.Context) ([]v1alpha1.ActionPolicy, error) {
	return once(ctx, s, Dependency{Subject: Policies}, func(ctx context.Context, s *Snapshot) ([]v1alpha1.ActionPolicy, error) {
		var list v1alpha1.ActionPolicyList
		err := s.Reader().List(ctx, &list, client.UnsafeDisableDeepCopy)
		return list.Items, err
	})
}

// Provider implements authority.World.
func (s *Snapshot) Provider(ctx context.Context, name string) (*v1alpha1.Provider, error) {
	return once(ctx, s, Dependency{Subject: Provider, Name: name}, func(ctx context.Context, s *Snapshot) (*v1alpha1.Provider, error) {
		return reader.Find[v1alpha1.Provider](ctx, s.Reader(), "", name)
	})
}

// TenantLabels implements authority.World.
func (s *Snapshot) TenantLabels(ctx context.Context, tenant string) (map[string]string, error) {
	return once(ctx, s, Dependency{Subject: Tenant, Name: tenant}, func(ctx context.Context, s *Snapshot) (map[string]string, error) {
		var namespace corev1.Namespace
		err := s.Reader().Get(ctx, client.ObjectKey{Name: tenant}, &namespace)
		return namespace.Labels, err
	})
}

// Record implements authority.World.
func (s *Snapshot) Record(ctx context.Context, provider *v1alpha1.Provider, request *v1alpha1.RenderedHTTP, maxAge time.Duration) (*effect.Reply, error) {
	return once(ctx, s, Dependency{Subject: record, Namespace: provider.Name, Name: request.URL}, func(ctx context.Context, s *Snapshot) (*effect.Reply, error) {
		if s.live {
			maxAge = 0
		}
		if s.BeforeOutsideRead != nil {
			s.BeforeOutsideRead()
		}
		// Half, so that a reply from the last poll is too old for the next.
		return s.Records.Read(ctx, provider, request, maxAge/2, s.Clock.Now())
	})
}

// MayRequest implements authority.World.
func (s *Snapshot) MayRequest(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error) {
	return once(ctx, s, Dependency{Subject: requestRight}, func(ctx context.Context, s *Snapshot) (bool, error) {
		if !s.live {
			return true, nil
		}
		return s.Access.Can(ctx, access.User(principal), v1alpha1.VerbRequest, tenant, action)
	})
}

// IsPerson implements authority.World.
func (s *Snapshot) IsPerson(ctx context.Context, principal v1alpha1.Principal, tenant, action string) (bool, error) {
	return once(ctx, s, Dependency{Subject: personhood}, func(ctx context.Context, s *Snapshot) (bool, error) {
		if !s.live {
			return s.Access.Human(access.User(principal)), nil
		}
		return s.Access.IsPerson(ctx, access.User(principal), tenant, action)
	})
}

// Spent implements authority.World.
func (s *Snapshot) Spent(ctx context.Context, charge policy.Charge, now time.Time) (int64, error) {
	return once(ctx, s, Dependency{Subject: budgetSum, Name: fmt.Sprint(charge)}, func(ctx context.Context, s *Snapshot) (int64, error) {
		return s.Budgets.Spent(ctx, s.Reader(), charge, s.request.UID, now)
	})
}

// Refusals implements authority.World.
func (s *Snapshot) Refusals(ctx context.Context, search policy.RefusalSearch) ([]policy.Refusal, error) {
	s.noteKeys(Refusals, search.Denying)
	topic := Dependency{Subject: refusalSearch, Name: fmt.Sprint(search)}
	return once(ctx, s, topic, func(ctx context.Context, s *Snapshot) ([]policy.Refusal, error) {
		return s.Sources.Refusals.Find(ctx, s.Reader(), search)
	})
}

func (s *Snapshot) noteKeys(subject Subject, keys []string) {
	for _, key := range keys {
		s.note(Dependency{Subject: subject, Name: key})
	}
}
