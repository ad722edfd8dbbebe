package webhook

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/status"
)

const (
	admissionsPerRequester = 1
	admissionsPerTenant    = 8
	// queueTimeout and an evaluation's deadline together stay within the webhook's timeout of 10 s.
	queueTimeout = 5 * time.Second
	// longestRetryAfter, in seconds, spreads out the retries of writes that were rejected together.
	longestRetryAfter = 8

	// The queue is bounded in bytes. A small write counts as minQueuedBytes, which bounds their number too.
	queuedBytesPerRequester = 8 << 20
	queuedBytesPerTenant    = 32 << 20
	minQueuedBytes          = 64 << 10
)

// fairQueue limits a caller's concurrent writes. Queueing slows a flood at its source, which a quick refusal would not.
type fairQueue struct {
	next    admission.Handler
	limiter *fairshare.Limiter

	mutex sync.Mutex
	// queued has the bytes of each requester, and under an Owner with no requester those of each tenant.
	queued map[fairshare.Owner]int
}

func fairly(next admission.Handler) admission.Handler {
	limiter := fairshare.NewLimiter(admissionsPerRequester, admissionsPerTenant)
	return &fairQueue{next: next, limiter: limiter, queued: map[fairshare.Owner]int{}}
}

func (q *fairQueue) Handle(ctx context.Context, request admission.Request) admission.Response {
	owner := fairshare.Owner{Tenant: request.Namespace, Requester: request.UserInfo.Username}
	size := max(minQueuedBytes, len(request.Object.Raw)+len(request.OldObject.Raw))
	defer q.add(owner, -size)
	if !q.add(owner, size) {
		return tooManyRequests(owner)
	}
	waiting, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	task, err := q.limiter.Wait(waiting, owner)
	defer task.End()
	if err != nil {
		return tooManyRequests(owner)
	}
	return q.next.Handle(task.Begin(ctx), request)
}

// add reports whether the owner is then within its limits.
func (q *fairQueue) add(owner fairshare.Owner, size int) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	tenant := fairshare.Owner{Tenant: owner.Tenant}
	for _, key := range []fairshare.Owner{owner, tenant} {
		if q.queued[key] += size; q.queued[key] == 0 {
			delete(q.queued, key)
		}
	}
	return q.queued[owner] <= queuedBytesPerRequester && q.queued[tenant] <= queuedBytesPerTenant
}

// tooManyRequests has a Retry-After, on which kubectl and client-go send the write again by themselves.
func tooManyRequests(owner fairshare.Owner) admission.Response {
	state := status.Wait(v1alpha1.ReasonTooManyRequests,
		fmt.Sprintf("More writes of %s or of tenant %s are waiting than the gate will queue, "+
			"so this one was not stored.", owner.Requester, owner.Tenant),
		"Make the same call again in a few seconds, and send fewer at once.").State
	return refuse(retryLater(state, 1+rand.Int32N(longestRetryAfter)))
}
