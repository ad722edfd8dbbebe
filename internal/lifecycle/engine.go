// Package lifecycle carries one request from proposal to ending: review, hold, check, consume, reserve, record, send, store.
// Every step that matters is a version-checked write, so any number of operators may run it at once.
package lifecycle

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/status"
	"actiongate.dev/actiongate/internal/store/holds"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// Engine holds what all requests share.
type Engine struct {
	*snapshot.Sources
	// Client writes requests, Approvals and Operations, and its cached Get waits for its own writes.
	Client       client.Client
	Keys         keyring.Source
	Holds        *holds.Store
	Limiter      *throttle.ProviderLimiter
	Queues       *throttle.WaitQueues
	Reviews      fairshare.Semaphore
	Dependencies *snapshot.DependencyTracker
	Connectors   connector.Connector
	Events       events.EventRecorder
	// Wake asks for a pass over a name.
	Wake func(types.NamespacedName)

	RefusalMemory time.Duration
	// RestoreGrace is how long a restored request waits for its Operation to be restored too.
	RestoreGrace time.Duration
	// QuarantineBefore marks unfinished requests older than it as possibly sent.
	QuarantineBefore time.Time

	// schedules has a *schedule for each unfinished name, and deleted the last sight of each request deleted while open.
	schedules, deleted sync.Map
	// storing has the last error of each name whose reply is not stored yet, and blockages each name's lasting error.
	storing, blockages sync.Map
	// unstored counts the attempts under way and the replies in hand, which an exit would lose.
	unstored atomic.Int64
}

// schedule spaces out retries. Losing it costs only an early one.
type schedule struct {
	faults     int
	lookups    int
	nextLookup time.Time
	// lookedUpAfter is the attempt count that the lookups were for.
	lookedUpAfter int32
	// lookupFault says why the lookups have been failing, if they have.
	lookupFault *status.Stop

	// trouble is the fault that every pass since troubledSince has met. failingSince is since when each has returned an error.
	trouble                     v1alpha1.State
	troubledSince, failingSince time.Time
	// A pass that keeps failing on the inputs failedOn is not repeated before retryAt, whatever wakes it.
	failedOn string
	retryAt  time.Time
	// withdrawnSince is when a failing request was first seen cancelled, expired or deleted.
	withdrawnSince time.Time
}

// errMoved means that what a pass read is out of date.
var errMoved = errors.New("the records changed meanwhile")

// errBackingOff means that a pass would only fail again.
var errBackingOff = errors.New("backing off")

// Deleted notes a request that was deleted before it was sent, so that it gets its record.
func (e *Engine) Deleted(request *v1alpha1.ActionRequest) {
	if phase := request.Status.Phase; phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseAwaitingApproval {
		e.deleted.Store(client.ObjectKeyFromObject(request), request)
	}
}

// Advance takes the request of a name as far as it can go now, and says when to come back. Zero means on a change only.
// It must not run twice at once for one name.
func (e *Engine) Advance(ctx context.Context, key types.NamespacedName) time.Duration {
	stored, _ := e.schedules.LoadOrStore(key, &schedule{})
	p := &pass{Engine: e, key: key, schedule: stored.(*schedule)}
	err := p.run(ctx)
	failedOn := p.inputs()
	switch {
	case errors.Is(err, errBackingOff):
		return max(time.Until(p.schedule.retryAt), time.Millisecond)
	case err == nil || ctx.Err() != nil:
		p.schedule.failingSince = time.Time{}
	case errors.Is(err, errMoved), apierrors.IsConflict(err), apierrors.IsAlreadyExists(err), apierrors.IsNotFound(err),
		// No Operation can be created in a namespace that is going, and its requests go next.
		apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		log.FromContext(ctx).V(1).Info("Starting over", "cause", err.Error())
		p.backOff()
		p.reportFailure(ctx, err, true)
	default:
		log.FromContext(ctx).Error(err, "A step failed and will be tried again")
		p.backOff()
		p.reportFailure(ctx, err, false)
	}
	if err != nil {
		p.schedule.failedOn, p.schedule.retryAt = failedOn, p.wake
	}
	if !p.troubled && err == nil {
		p.schedule.trouble, p.schedule.troubledSince = v1alpha1.State{}, time.Time{}
		e.blockages.Delete(key)
	}
	if !p.inLine {
		e.Queues.Leave(key)
	}
	if p.schedule.faults++; !p.faulted {
		p.schedule.faults = 0
	}
	if err == nil && p.finished() {
		e.Forget(key)
	}
	if p.wake.IsZero() {
		return 0
	}
	return max(time.Until(p.wake), time.Millisecond)
}

// Forget drops what is kept in memory about a name.
func (e *Engine) Forget(key types.NamespacedName) {
	e.Dependencies.Forget(key)
	e.Queues.Leave(key)
	e.schedules.Delete(key)
	e.deleted.Delete(key)
	e.blockages.Delete(key)
}
