package mcp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/event"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

const (
	// listingTimeout is for a Provider whose own is long, for the sake of slow tools.
	listingTimeout = 30 * time.Second
	// listingPause spaces out the listings of a Provider that is asked for again and again.
	listingPause  = time.Second
	changesBuffer = 1024
)

// Listings keeps what each Provider's server last listed, for the status of definitions. No call relies on it.
// It lists in the background, one listing at a time for a Provider, so a server that hangs holds nobody up.
type Listings struct {
	connector Connector
	changes   chan event.TypedGenericEvent[string]

	mutex     sync.Mutex
	providers map[string]*lister
}

// Listing is empty until a Provider's first one has ended.
type Listing struct {
	// Tools are from the last listing that worked, and Err is from the last of all.
	Tools effect.Tools
	Err   error
}

// lister is the state of one version of a Provider.
type lister struct {
	Listing
	provider       *v1alpha1.Provider
	running, again bool
}

func NewListings(credentials connector.Credentials) *Listings {
	return &Listings{
		connector: Connector{Credentials: credentials}, providers: map[string]*lister{},
		changes: make(chan event.TypedGenericEvent[string], changesBuffer),
	}
}

// Changes names the Providers whose listing has changed.
func (l *Listings) Changes() <-chan event.TypedGenericEvent[string] { return l.changes }

func (l *Listings) listerOf(provider *v1alpha1.Provider) *lister {
	known := l.providers[provider.Name]
	if known == nil || known.provider.UID != provider.UID || known.provider.Generation < provider.Generation {
		known = &lister{provider: provider}
		l.providers[provider.Name] = known
	}
	return known
}

func (l *Listings) Latest(provider *v1alpha1.Provider) Listing {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.listerOf(provider).Listing
}

// Start begins a listing, unless one is under way.
func (l *Listings) Start(ctx context.Context, provider *v1alpha1.Provider) {
	l.start(ctx, provider, false)
}

// Refresh makes sure that a listing begins after now.
func (l *Listings) Refresh(ctx context.Context, provider *v1alpha1.Provider) {
	l.start(ctx, provider, true)
}

// Poll starts a listing of each of some Providers, and forgets all others.
func (l *Listings) Poll(ctx context.Context, providers []*v1alpha1.Provider) {
	l.mutex.Lock()
	maps.DeleteFunc(l.providers, func(name string, known *lister) bool {
		named := func(provider *v1alpha1.Provider) bool { return provider.Name == name }
		return !known.running && !slices.ContainsFunc(providers, named)
	})
	l.mutex.Unlock()
	for _, provider := range providers {
		l.Start(ctx, provider)
	}
}

func (l *Listings) start(ctx context.Context, provider *v1alpha1.Provider, again bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch known := l.listerOf(provider); {
	case provider.Spec.Suspend || provider.Spec.MCP == nil:
	case known.running:
		known.again = known.again || again
	default:
		known.running = true
		go l.run(context.WithoutCancel(ctx), known)
	}
}

func (l *Listings) run(ctx context.Context, known *lister) {
	for again := true; again; {
		bounded, cancel := context.WithTimeout(ctx, listingTimeout)
		tools, err := l.connector.tools(bounded, known.provider)
		cancel()
		if l.store(known, tools, err) {
			l.changes <- event.TypedGenericEvent[string]{Object: known.provider.Name}
		}
		time.Sleep(listingPause)
		l.mutex.Lock()
		again, known.running, known.again = known.again, known.again, false
		l.mutex.Unlock()
	}
}

// store ignores the wording of an error, which may differ each time.
func (l *Listings) store(known *lister, tools effect.Tools, err error) (changed bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err != nil {
		changed = known.Err == nil
		if changed {
			known.Err = err
		}
		return changed
	}
	changed = known.Err != nil || known.Tools == nil || !maps.Equal(known.Tools, tools)
	known.Listing = Listing{Tools: tools}
	return changed
}
