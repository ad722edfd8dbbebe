package throttle

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

const (
	firstPause      = 30 * time.Second
	maxPause        = 30 * time.Minute
	readSlotTimeout = 2 * time.Second
	changesBuffer   = 1024
)

// ProviderLimiter applies each Provider's limits within this process.
type ProviderLimiter struct {
	clock     clock.Clock
	mutex     sync.Mutex
	providers map[string]*state
	changes   chan event.TypedGenericEvent[string]
	queues    *WaitQueues
}

type state struct {
	uid        types.UID
	generation int64
	inFlight   int
	// unknown counts unknown outcomes in a row, and pauses the pauses that they have caused.
	unknown, pauses int32
	until           time.Time
	reads           chan struct{}
	// readsUntil pauses reads, and until pauses sends. Providers often limit the two separately.
	readsUntil time.Time
}

func NewProviderLimiter(queues *WaitQueues, clock clock.Clock) *ProviderLimiter {
	return &ProviderLimiter{
		clock: clock, queues: queues, providers: map[string]*state{},
		changes: make(chan event.TypedGenericEvent[string], changesBuffer),
	}
}

// Changes names the Providers whose pause has changed. Names are dropped while the channel is full.
func (l *ProviderLimiter) Changes() <-chan event.TypedGenericEvent[string] { return l.changes }

func queueOf(provider *v1alpha1.Provider) string { return "provider/" + provider.Name }

func maxInFlight(provider *v1alpha1.Provider) int {
	return int(cmp.Or(provider.Spec.MaxInFlight, v1alpha1.DefaultMaxInFlight))
}

func threshold(provider *v1alpha1.Provider) int32 {
	return cmp.Or(provider.Spec.PauseAfterUnknown, v1alpha1.DefaultPauseAfterUnknown)
}

// stateOf resets the state of an edited Provider. A pause from before this process began is read from the status.
func (l *ProviderLimiter) stateOf(provider *v1alpha1.Provider) *state {
	s := l.providers[provider.Name]
	if s != nil && s.uid == provider.UID && s.generation >= provider.Generation {
		return s
	}
	if s == nil {
		s = &state{}
		l.providers[provider.Name] = s
	}
	*s = state{
		uid: provider.UID, generation: provider.Generation,
		inFlight: s.inFlight, reads: make(chan struct{}, maxInFlight(provider)),
	}
	if status := provider.Status; status.ObservedGeneration == provider.Generation {
		s.unknown, s.pauses = status.ConsecutiveUnknown, max(0, status.ConsecutiveUnknown-threshold(provider)+1)
		if status.PausedUntil != nil {
			s.until = status.PausedUntil.Time
		}
	}
	return s
}

// Pause says when a Provider's pause ends, and after how many unknown outcomes. Both are zero while it is healthy.
func (l *ProviderLimiter) Pause(provider *v1alpha1.Provider) (until time.Time, consecutiveUnknown int32) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	s := l.stateOf(provider)
	if s.unknown >= threshold(provider) {
		consecutiveUnknown = s.unknown
	}
	if l.clock.Now().Before(s.until) {
		until = s.until
	}
	return until, consecutiveUnknown
}

// Throttled says why a request may not call a Provider now.
type Throttled struct {
	Message string
	// Until is when a pause ends. If it is zero, the request is woken when it may go on.
	Until time.Time
	// QueuedSince is set while the request waits for a slot.
	QueuedSince time.Time
}

// Enter takes one of a Provider's slots, which Exit must give back.
func (l *ProviderLimiter) Enter(provider *v1alpha1.Provider, request types.NamespacedName) *Throttled {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	s := l.stateOf(provider)
	if halted := s.halted(provider, l.clock.Now()); halted != nil {
		return halted
	}
	slots := maxInFlight(provider)
	if s.unknown > 0 {
		// Risk no more calls than it would take to reach the pause. After the pause, send one probe at a time.
		slots = min(slots, int(max(1, threshold(provider)-s.unknown)))
	}
	if l.queues.Ahead(queueOf(provider), request) >= slots-s.inFlight {
		return &Throttled{
			Message: fmt.Sprintf("Waiting for a turn at Provider %s, which has all the calls in flight that it may.",
				provider.Name),
			QueuedSince: l.queues.Join(queueOf(provider), request),
		}
	}
	s.inFlight++
	l.queues.Dequeue(queueOf(provider), request)
	if s.inFlight < slots {
		l.queues.WakeFirst(queueOf(provider))
	}
	return nil
}

// Halted says whether a Provider is suspended or paused, for a request that has a slot already.
func (l *ProviderLimiter) Halted(provider *v1alpha1.Provider) *Throttled {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.stateOf(provider).halted(provider, l.clock.Now())
}

func (s *state) halted(provider *v1alpha1.Provider, now time.Time) *Throttled {
	subject := "Provider " + provider.Name
	switch {
	case provider.Spec.Suspend:
		return &Throttled{Message: subject + " is suspended."}
	case !now.Before(s.until):
		return nil
	case s.unknown >= threshold(provider):
		return &Throttled{Message: subject + " is paused after unknown outcomes in a row.", Until: s.until}
	default:
		return &Throttled{Message: subject + " asked to be left alone for a while.", Until: s.until}
	}
}

func (l *ProviderLimiter) Exit(provider *v1alpha1.Provider) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.providers[provider.Name].inFlight--
	l.queues.WakeFirst(queueOf(provider))
}

// Observe starts or ends a pause after a call. NotApplied ends none, since the call may not have reached the provider.
func (l *ProviderLimiter) Observe(provider *v1alpha1.Provider, result v1alpha1.Result, retryAfter time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	s, now := l.stateOf(provider), l.clock.Now()
	wasUnhealthy, wasUntil := s.unknown >= threshold(provider), s.until
	switch result {
	case v1alpha1.ResultUnknown:
		s.unknown++
		// Calls that were in flight when a pause began don't lengthen it.
		if s.unknown >= threshold(provider) && (s.pauses == 0 || !now.Before(s.until)) {
			extend(&s.until, now.Add(min(firstPause<<min(s.pauses, 10), maxPause)))
			s.pauses++
		}
	case v1alpha1.ResultApplied, v1alpha1.ResultRejected:
		s.unknown, s.pauses = 0, 0
		if wasUnhealthy {
			s.until = time.Time{}
		}
	}
	if retryAfter > 0 && result != v1alpha1.ResultApplied {
		extend(&s.until, now.Add(min(retryAfter, effect.MaxRetryAfter)))
	}
	if wasUnhealthy || !s.until.Equal(wasUntil) {
		trySend(l.changes, event.TypedGenericEvent[string]{Object: provider.Name})
	}
}

// extend never shortens a pause.
func extend(until *time.Time, end time.Time) {
	if end.After(*until) {
		*until = end
	}
}

// PauseReads makes reads of a Provider fail at once, for as long as it asked.
func (l *ProviderLimiter) PauseReads(provider *v1alpha1.Provider, retryAfter time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	extend(&l.stateOf(provider).readsUntil, l.clock.Now().Add(min(retryAfter, effect.MaxRetryAfter)))
}

// Read runs a lookup or the read of an outside target or fact.
// Reads have slots of their own, so that a provider that hangs can't use up the workers.
func (l *ProviderLimiter) Read(ctx context.Context, provider *v1alpha1.Provider, read func() error) error {
	l.mutex.Lock()
	s := l.stateOf(provider)
	reads, until := s.reads, s.readsUntil
	l.mutex.Unlock()
	if l.clock.Now().Before(until) {
		return fmt.Errorf("the Provider %s asked for no reads until %s",
			provider.Name, until.UTC().Format(time.RFC3339))
	}
	if !l.takeReadSlot(ctx, reads) {
		return cmp.Or(ctx.Err(), fmt.Errorf("too many reads of Provider %s are in flight", provider.Name))
	}
	defer func() { <-reads }()
	return read()
}

// takeReadSlot starts a timer only if it has to wait.
func (l *ProviderLimiter) takeReadSlot(ctx context.Context, slots chan struct{}) bool {
	if trySend(slots, struct{}{}) {
		return true
	}
	select {
	case slots <- struct{}{}:
		return true
	case <-l.clock.After(readSlotTimeout):
		// select picks at random if a slot is free too. One more try makes the result the same either way.
		return trySend(slots, struct{}{})
	case <-ctx.Done():
		return false
	}
}

func trySend[T any](channel chan T, value T) bool {
	select {
	case channel <- value:
		return true
	default:
		return false
	}
}
