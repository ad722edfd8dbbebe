package gateway

import (
	"net/http"
	"sync"
)

// A request takes one slot, and another for each slotBytes of its body. So the slots bound memory as well.
const (
	slotBytes   = 32 << 10
	agentSlots  = 256
	tenantSlots = 512
	allSlots    = 1024
)

// slots keeps one agent, or one tenant, from taking all that a replica can serve at once.
type slots struct {
	mu sync.Mutex
	// taken is by agent, by tenant with no name, and for all under the zero account.
	taken map[account]int
}

func newSlots() *slots { return &slots{taken: map[account]int{}} }

// take never waits. A negative length is an unknown one.
func (s *slots) take(who account, bodyLength int64) (release func(), err error) {
	if bodyLength < 0 {
		bodyLength = maxBodyBytes
	}
	need, tenant := 1+int(bodyLength/slotBytes), account{tenant: who.tenant}
	add := func(count int) {
		for _, holder := range []account{who, tenant, {}} {
			s.taken[holder] += count
			if s.taken[holder] == 0 {
				delete(s.taken, holder)
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.taken[who]+need > agentSlots, s.taken[tenant]+need > tenantSlots:
		return nil, refusef(http.StatusTooManyRequests,
			"This agent or its tenant has too many calls under way. Nothing was done. Try again, with fewer at once.")
	case s.taken[account{}]+need > allSlots:
		return nil, refusef(http.StatusServiceUnavailable, "The gateway is full. Nothing was done. Try again.")
	}
	add(need)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		add(-need)
	}, nil
}
