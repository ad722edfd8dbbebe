package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/workload"
)

// The faults that refuse every write of one kind, from both operators, for longer than a hurried request lives.
var (
	noOperations      = fault{"creating Operations is refused for a while", (*run).refuseOperations}
	noOperationStatus = fault{"Operations' status is refused for a while", (*run).refuseOperationStatus}
	noRequestStatus   = fault{"requests' status is refused for a while", refuseAll(statusOf("actionrequests"))}
	noApprovalStatus  = fault{"Approvals' status is refused for a while", refuseAll(statusOf("approvals"))}
	noLeases          = fault{"Leases are refused for a while", refuseAll(anyOf("leases"))}
	noConfigMaps      = fault{"ConfigMaps are refused for a while", refuseAll(anyOf("configmaps"))}
)

// The errors of an admission policy or a quota, and of a full store or a failing webhook.
var (
	errForbidden = apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("a cluster policy denied the write"))
	errInternal  = apierrors.NewInternalError(errors.New("the write could not be made"))
)

type writeKind func(apitap.Call) bool

func anyOf(resource string) writeKind {
	return func(call apitap.Call) bool { return strings.Contains(call.Path, "/"+resource) }
}

func statusOf(resource string) writeKind {
	return func(call apitap.Call) bool { return anyOf(resource)(call) && strings.HasSuffix(call.Path, "/status") }
}

// refusals are the kinds of write that the taps refuse just now.
type refusals struct {
	mu     sync.Mutex
	active []*refusal
}

type refusal struct {
	kind writeKind
	err  *apierrors.StatusError
	met  func()
}

// add refuses a kind of write until it is lifted, and calls met for each one.
func (all *refusals) add(kind writeKind, err *apierrors.StatusError, met func()) (lift func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	added := &refusal{kind, err, met}
	all.active = append(all.active, added)
	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.active = slices.DeleteFunc(all.active, func(other *refusal) bool { return other == added })
	}
}

func (all *refusals) decide(call apitap.Call) (err *apierrors.StatusError) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, refusal := range all.active {
		if refusal.kind(call) {
			refusal.met()
			err = refusal.err
		}
	}
	return err
}

func refuseAll(kind writeKind) injector {
	return func(r *run, ctx context.Context, rng *rand.Rand, hit func()) {
		met, meet := context.WithCancel(ctx)
		defer meet()
		defer r.refusals.add(kind, workload.OneOf(rng, errForbidden, errInternal), func() { hit(); meet() })()
		<-met.Done()
		pause(ctx, workload.Between(rng, workload.HurriedLife+time.Second, 2*workload.HurriedLife))
	}
}

func (r *run) refuseOperationStatus(ctx context.Context, rng *rand.Rand, hit func()) {
	defer r.witness.outage()()
	refuseAll(statusOf("operations"))(r, ctx, rng, hit)
}

// refuseOperations lasts until one request has shown why it waits, and has ended on its agent's cancel.
func (r *run) refuseOperations(ctx context.Context, rng *rand.Rand, hit func()) {
	creating := func(call apitap.Call) bool { return call.Method == http.MethodPost && anyOf("operations")(call) }
	defer r.refusals.add(creating, workload.OneOf(rng, errForbidden, errInternal), hit)()
	r.workload.CancelWhileFailing(ctx, rng)
}
