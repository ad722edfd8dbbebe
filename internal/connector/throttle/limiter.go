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
	firstPause    = 30 * time.Second
	longestPause  = 30 * time.Minute
	readPatience  = 2 * time.Second
	changesBuffer = 1024
)

// ProviderLimiter applies each Provider's limits within this process.
type ProviderLimiter struct {
	clock     clock.Clock
	mutex     sync.Mutex
	providers map[string]*state
	changes   chan event.TypedGenericEvent[string]
	lines     *WaitQueues
}

type state struct {
	uid        types.UID
	generation int64
	inFlight   int
	// unknown counts unknown outcomes in a row, and pauses the pauses that they have caused.
	unknown, pauses int32
	until           time.Time
	reads           chan struct{}
	// readsUntil is apart from until, since providers often limit reads and writes apart.
	readsUntil time.Time
}

// NewProviderLimiter returns a ProviderLimiter whose waiting requests stand in lines.
func NewProviderLimiter(lines *WaitQueues, clock clock.Clock) *ProviderLimiter {
	return &ProviderLimiter{
		clock: clock, lines: lines, providers: map[string]*state{},
		changes: make(chan event.TypedGenericEvent[string], changesBuffer),
	}
}

// Changes names the Providers whose pause has changed.
func (g *ProviderLimiter) Changes() <-chan event.TypedGenericEvent[string] { return g.changes }

func lineOf(provider *v1alpha1.Provider) string { return "provider/" + provider.Name }

func maxInFlight(provider *v1alpha1.Provider) int {
	return int(cmp.Or(provider.Spec.MaxInFlight, v1alpha1.DefaultMaxInFlight))
}

func threshold(provider *v1alpha1.Provider) int32 {
	return cmp.Or(provider.Spec.PauseAfterUnknown, v1alpha1.DefaultPauseAfterUnknown)
}

// stateOf starts afresh for an edited Provider, and from its status for one that was paused before this process began.
func (g *ProviderLimiter) stateOf(provider *v1alpha1.Provider) *state {
	s := g.providers[provider.Name]
	if s != nil && s.uid == provider.UID && s.generation >= provider.Generation {
		return s
	}
	if s == nil {
		s = &state{}
		g.providers[provider.Name] = s
	}
	*s = state{uid: provider.UID, generation: provider.Generation, inFlight: s.inFlight, reads: make(chan struct{}, maxInFlight(provider))}
	if status := provider.Status; status.ObservedGeneration == provider.Generation {
		s.unknown, s.pauses = status.ConsecutiveUnknown, max(0, status.ConsecutiveUnknown-threshold(provider)+1)
		if status.PausedUntil != nil {
			s.until = status.PausedUntil.Time
		}
	}
	return s
}

// Pause says until when a Provider is left alone, and after how many unknown outcomes. Both are zero while it is healthy.
func (g *ProviderLimiter) Pause(provider *v1alpha1.Provider) (until time.Time, consecutiveUnknown int32) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	s := g.stateOf(provider)
	if s.unknown >= threshold(provider) {
		consecutiveUnknown = s.unknown
	}
	if g.clock.Now().Before(s.until) {
		until = s.until
	}
	return until, consecutiveUnknown
}

// Throttled says why a request may not call a Provider now.
type Throttled struct {
	Message string
	// Until is when a pause ends. Without it, the request is woken.
	Until time.Time
	// QueuedSince is set where the request waits its turn.
	QueuedSince time.Time
}

// Enter takes one of a Provider's slots, which Exit must give back.
func (g *ProviderLimiter) Enter(provider *v1alpha1.Provider, request types.NamespacedName) *Throttled {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	s := g.stateOf(provider)
	if closed := s.halted(provider, g.clock.Now()); closed != nil {
		return closed
	}
	room := maxInFlight(provider)
	if s.unknown > 0 {
		// No more are risked than it would take to reach the pause; after it, one probe at a time.
		room = min(room, int(max(1, threshold(provider)-s.unknown)))
	}
	if g.lines.Ahead(lineOf(provider), request) >= room-s.inFlight {
		return &Throttled{
			Message:     fmt.Sprintf("Waiting for a turn at Provider %s, which has all the calls in flight that it may.", provider.Name),
			QueuedSince: g.lines.Join(lineOf(provider), request),
		}
	}
	s.inFlight++
	g.lines.TakeTurn(lineOf(provider), request)
	if s.inFlight < room {
		g.lines.WakeFirst(lineOf(provider))
	}
	return nil
}

// Halted says whether a Provider is suspended or paused, for a request that has a slot already.
func (g *ProviderLimiter) Halted(provider *v1alpha1.Provider) *Throttled {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.stateOf(provider).halted(provider, g.clock.Now())
}

func (s *state) halted(provider *v1alpha1.Provider, now time.Time) *Throttled {
	switch {
	case provider.Spec.Suspend:
		return &Throttled{Message: fmt.Sprintf("Provider %s is suspended.", provider.Name)}
	case !now.Before(s.until):
		return nil
	case s.unknown >= threshold(provider):
		return &Throttled{Message: fmt.Sprintf("Provider %s is paused after unknown outcomes in a row.", provider.Name), Until: s.until}
	default:
		return &Throttled{Message: fmt.Sprintf("Provider %s asked to be left alone for a while.", provider.Name), Until: s.until}
	}
}

// Exit gives a slot back.
func (g *ProviderLimiter) Exit(provider *v1alpha1.Provider) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.providers[provider.Name].inFlight--
	g.lines.WakeFirst(lineOf(provider))
}

// Observe learns from a call's result. NotApplied says nothing of whether the provider's answers can be trusted again.
func (g *ProviderLimiter) Observe(provider *v1alpha1.Provider, result v1alpha1.Result, retryAfter time.Duration) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	s, now := g.stateOf(provider), g.clock.Now()
	wasSick, wasUntil := s.unknown >= threshold(provider), s.until
	switch result {
	case v1alpha1.ResultUnknown:
		// Calls that were in flight when a pause began don't lengthen it.
		if s.unknown++; s.unknown >= threshold(provider) && (s.pauses == 0 || !now.Before(s.until)) {
			s.pauseUntil(now.Add(min(firstPause<<min(s.pauses, 10), longestPause)))
			s.pauses++
		}
	case v1alpha1.ResultApplied, v1alpha1.ResultRejected:
		if s.unknown, s.pauses = 0, 0; wasSick {
			s.until = time.Time{}
		}
	}
	if retryAfter > 0 && result != v1alpha1.ResultApplied {
		s.pauseUntil(now.Add(min(retryAfter, effect.MaxRetryAfter)))
	}
	if wasSick || !s.until.Equal(wasUntil) {
		trySend(g.changes, event.TypedGenericEvent[string]{Object: provider.Name})
	}
}

// pauseUntil never shortens a pause.
func (s *state) pauseUntil(end time.Time) {
	if end.After(s.until) {
		s.until = end
	}
}

// PauseReads makes reads of a Provider fail at once, for as long as it asked.
func (g *ProviderLimiter) PauseReads(provider *v1alpha1.Provider, asked time.Duration) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if s, end := g.stateOf(provider), g.clock.Now().Add(min(asked, effect.MaxRetryAfter)); end.After(s.readsUntil) {
		s.readsUntil = end
	}
}

// Read runs a lookup or the read of a record. Reads have slots of their own, so that a provider that hangs can't use up the workers.
func (g *ProviderLimiter) Read(ctx context.Context, provider *v1alpha1.Provider, read func() error) error {
	g.mutex.Lock()
	s := g.stateOf(provider)
	reads, until := s.reads, s.readsUntil
	g.mutex.Unlock()
	if g.clock.Now().Before(until) {
		return fmt.Errorf("the Provider %s asked for no reads until %s", provider.Name, until.UTC().Format(time.RFC3339))
	}
	if !g.takeReadSlot(ctx, reads) {
		return cmp.Or(ctx.Err(), fmt.Errorf("too many reads of Provider %s are in flight", provider.Name))
	}
	defer func() { <-reads }()
	return read()
}

// takeReadSlot starts a timer only if it has to wait.
func (g *ProviderLimiter) takeReadSlot(ctx context.Context, slots chan struct{}) bool {
	if trySend(slots, struct{}{}) {
		return true
	}
	select {
	case slots <- struct{}{}:
		return true
	case <-g.clock.After(readPatience):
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
