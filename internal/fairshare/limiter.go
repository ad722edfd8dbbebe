// Package fairshare divides the operator's CPU time among tenants, and within a tenant among its requesters.
package fairshare

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// The API server is shared too, so a requester with a backlog is slowed down while another tenant is active:
// each slot that it releases stays empty for a multiple of the time that it was used.
const (
	backlog     = 4
	pauseFactor = 2
	maxPause    = time.Second
	// activeFor is how long a tenant counts as active after it got a slot without waiting.
	activeFor = 250 * time.Millisecond
)

// Owner is whom a piece of work is for.
type Owner struct{ Tenant, Requester string }

// Limiter bounds how many tasks one requester, and one tenant, runs at once. Each needs a slot, and waits for it
// in order. Tenants never wait for each other.
type Limiter struct {
	perRequester, perTenant int

	mutex   sync.Mutex
	claims  int64
	tenants map[string]*tenantShare
	// active are the last two tenants that got a slot without waiting, the later one first.
	// Two are enough to tell whether any tenant other than a given one is active.
	active [2]activity
}

type activity struct {
	tenant string
	at     time.Time
}

type tenantShare struct {
	running    int
	requesters map[string]*requesterShare
}

type requesterShare struct {
	running int
	// waiting has the urgent claims first.
	waiting []*claim
}

// claim is a request for one slot.
type claim struct {
	owner  Owner
	urgent bool
	// granted is called with the Limiter locked, so it must not block or call it.
	granted func()

	// sequence orders claims by arrival.
	sequence int64
	// grantedAt is zero until the claim is granted.
	grantedAt time.Time
}

func NewLimiter(perRequester, perTenant int) *Limiter {
	return &Limiter{perRequester: perRequester, perTenant: perTenant, tenants: map[string]*tenantShare{}}
}

// acquire grants a claim now, or when a slot is free.
func (l *Limiter) acquire(c *claim) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	tenant := l.tenants[c.owner.Tenant]
	if tenant == nil {
		tenant = &tenantShare{requesters: map[string]*requesterShare{}}
		l.tenants[c.owner.Tenant] = tenant
	}
	requester := tenant.requesters[c.owner.Requester]
	if requester == nil {
		requester = &requesterShare{}
		tenant.requesters[c.owner.Requester] = requester
	}
	l.claims++
	c.sequence = l.claims
	at := len(requester.waiting)
	if c.urgent {
		at, _ = slices.BinarySearchFunc(requester.waiting, c, byPriority)
	}
	requester.waiting = slices.Insert(requester.waiting, at, c)
	l.grant(tenant)
	if !c.grantedAt.IsZero() {
		if l.active[0].tenant != c.owner.Tenant {
			l.active[1] = l.active[0]
		}
		l.active[0] = activity{c.owner.Tenant, c.grantedAt}
	}
}

func byPriority(a, b *claim) int {
	switch {
	case a.urgent == b.urgent:
		return cmp.Compare(a.sequence, b.sequence)
	case a.urgent:
		return -1
	default:
		return 1
	}
}

// release frees a claim's slot, or takes it out of the queue. It is called once for each claim.
func (l *Limiter) release(c *claim) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.mustPause(c) {
		l.remove(c)
		return
	}
	time.AfterFunc(min(pauseFactor*time.Since(c.grantedAt), maxPause), func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.remove(c)
	})
}

func (l *Limiter) mustPause(c *claim) bool {
	othersActive := slices.ContainsFunc(l.active[:], func(last activity) bool {
		return last.tenant != c.owner.Tenant && time.Since(last.at) < activeFor
	})
	waiting := l.tenants[c.owner.Tenant].requesters[c.owner.Requester].waiting
	return othersActive && !c.grantedAt.IsZero() && len(waiting) >= backlog
}

func (l *Limiter) remove(c *claim) {
	tenant := l.tenants[c.owner.Tenant]
	requester := tenant.requesters[c.owner.Requester]
	if c.grantedAt.IsZero() {
		requester.waiting = slices.DeleteFunc(requester.waiting, func(other *claim) bool { return other == c })
	} else {
		tenant.running--
		requester.running--
	}
	if requester.running == 0 && len(requester.waiting) == 0 {
		delete(tenant.requesters, c.owner.Requester)
	}
	if len(tenant.requesters) == 0 {
		delete(l.tenants, c.owner.Tenant)
	}
	l.grant(tenant)
}

// grant gives each free slot to the waiting requester who holds the fewest.
func (l *Limiter) grant(tenant *tenantShare) {
	for tenant.running < l.perTenant {
		var next *requesterShare
		for _, requester := range tenant.requesters {
			if len(requester.waiting) > 0 && requester.running < l.perRequester && requester.precedes(next) {
				next = requester
			}
		}
		if next == nil {
			return
		}
		c := next.waiting[0]
		next.waiting, c.grantedAt = next.waiting[1:], time.Now()
		next.running++
		tenant.running++
		c.granted()
	}
}

func (r *requesterShare) precedes(other *requesterShare) bool {
	return other == nil || cmp.Or(r.running-other.running, byPriority(r.waiting[0], other.waiting[0])) < 0
}
