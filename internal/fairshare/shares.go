// Package fairshare divides the operator's CPU time among tenants, and within a tenant among its requesters.
package fairshare

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// The API server is shared too, so a requester with a backlog slows down while a tenant without one is at work:
// each place that it gives back stays empty for a multiple of the time that it was used.
const (
	backlog     = 4
	restFactor  = 2
	longestRest = time.Second
	// atWorkFor is how long a tenant counts as being at work after it was given a place.
	atWorkFor = 250 * time.Millisecond
)

// Owner is whom a piece of work is for.
type Owner struct{ Tenant, Requester string }

// Shares bounds how much work one requester, and one tenant, has under way. The rest waits in order.
// Tenants never wait for each other.
type Shares struct {
	perRequester, perTenant int

	mutex   sync.Mutex
	tickets int64
	tenants map[string]*tenantShare
	// unqueued are the last two tenants that were given a place without waiting, the later one first.
	unqueued [2]visit
}

type visit struct {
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

// claim is a wish for one place.
type claim struct {
	owner  Owner
	urgent bool
	// granted is called with the Shares locked, so it must not block or call them.
	granted func()

	ticket int64
	// since is zero until the claim is granted.
	since time.Time
}

// NewShares returns Shares with so many places for each requester and for each tenant.
func NewShares(perRequester, perTenant int) *Shares {
	return &Shares{perRequester: perRequester, perTenant: perTenant, tenants: map[string]*tenantShare{}}
}

// ask grants a claim now, or when a place is free.
func (s *Shares) ask(c *claim) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	tenant := s.tenants[c.owner.Tenant]
	if tenant == nil {
		tenant = &tenantShare{requesters: map[string]*requesterShare{}}
		s.tenants[c.owner.Tenant] = tenant
	}
	requester := tenant.requesters[c.owner.Requester]
	if requester == nil {
		requester = &requesterShare{}
		tenant.requesters[c.owner.Requester] = requester
	}
	s.tickets++
	c.ticket = s.tickets
	at := len(requester.waiting)
	if c.urgent {
		at, _ = slices.BinarySearchFunc(requester.waiting, c, byTurn)
	}
	requester.waiting = slices.Insert(requester.waiting, at, c)
	s.grant(tenant)
	if !c.since.IsZero() {
		if s.unqueued[0].tenant != c.owner.Tenant {
			s.unqueued[1] = s.unqueued[0]
		}
		s.unqueued[0] = visit{c.owner.Tenant, c.since}
	}
}

func byTurn(a, b *claim) int {
	switch {
	case a.urgent == b.urgent:
		return cmp.Compare(a.ticket, b.ticket)
	case a.urgent:
		return -1
	default:
		return 1
	}
}

// drop gives back a claim's place, or takes it out of the queue. It is called once for each claim.
func (s *Shares) drop(c *claim) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.mustRest(c) {
		s.remove(c)
		return
	}
	time.AfterFunc(min(restFactor*time.Since(c.since), longestRest), func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.remove(c)
	})
}

func (s *Shares) mustRest(c *claim) bool {
	othersAtWork := slices.ContainsFunc(s.unqueued[:], func(last visit) bool {
		return last.tenant != c.owner.Tenant && time.Since(last.at) < atWorkFor
	})
	waiting := s.tenants[c.owner.Tenant].requesters[c.owner.Requester].waiting
	return othersAtWork && !c.since.IsZero() && len(waiting) >= backlog
}

func (s *Shares) remove(c *claim) {
	tenant := s.tenants[c.owner.Tenant]
	requester := tenant.requesters[c.owner.Requester]
	if c.since.IsZero() {
		requester.waiting = slices.DeleteFunc(requester.waiting, func(other *claim) bool { return other == c })
	} else {
		tenant.running--
		requester.running--
	}
	if requester.running == 0 && len(requester.waiting) == 0 {
		delete(tenant.requesters, c.owner.Requester)
	}
	if len(tenant.requesters) == 0 {
		delete(s.tenants, c.owner.Tenant)
	}
	s.grant(tenant)
}

// grant gives each free place to the waiting requester who has the fewest.
func (s *Shares) grant(tenant *tenantShare) {
	for tenant.running < s.perTenant {
		var next *requesterShare
		for _, requester := range tenant.requesters {
			if len(requester.waiting) > 0 && requester.running < s.perRequester && requester.precedes(next) {
				next = requester
			}
		}
		if next == nil {
			return
		}
		c := next.waiting[0]
		next.waiting, c.since = next.waiting[1:], time.Now()
		next.running++
		tenant.running++
		c.granted()
	}
}

func (r *requesterShare) precedes(other *requesterShare) bool {
	return other == nil || cmp.Or(r.running-other.running, byTurn(r.waiting[0], other.waiting[0])) < 0
}
