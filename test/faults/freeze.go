package main

import (
	"context"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/workload"
	"actiongate.dev/actiongate/test/provider"
)

var (
	apiServerFrozen = fault{"API server paused past the lease",
		freeze("the API server", (*localcluster.Cluster).PauseAPIServer, (*localcluster.Cluster).ResumeAPIServer)}
	etcdFrozen = fault{"etcd paused past the lease",
		freeze("etcd", (*localcluster.Cluster).PauseEtcd, (*localcluster.Cluster).ResumeEtcd)}
)

// freeze stops a process between a call and its reply, so that the leader loses its lease with a reply in hand.
func freeze(what string, stop, resume func(*localcluster.Cluster) error) injector {
	return func(r *run, ctx context.Context, rng *rand.Rand, hit func()) {
		reply := provider.NewGate()
		defer reply.Open()
		if !r.holdNextReply(ctx, reply) {
			return
		}
		defer r.restarting.Unlock()
		defer r.witness.outage()()
		if err := stop(r.Cluster); err != nil {
			r.fail(err)
			return
		}
		// A write that waits in a socket may land after its writer has gone, and would hide that it gave up.
		defer r.refusals.add(firstAnswered(), errTimeout, func() {})()
		reply.Open()
		log.Print("pausing ", what)
		hit()
		pause(ctx, workload.Between(rng, leaseDuration+time.Second, leaseDuration+2*time.Second))
		if err := resume(r.Cluster); err != nil {
			r.fail(err)
		}
		// A leader that doesn't wait for its replies to be stored is gone by then.
		pause(ctx, 2*time.Second)
	}
}

var errTimeout = apierrors.NewTimeoutError("the API server did not answer", 0)

// firstAnswered selects the status of the first Operation that is written with an applied part.
func firstAnswered() writeKind {
	var path string
	return func(call apitap.Call) bool {
		if path == "" && statusOf("operations")(call) && strings.Contains(call.Body, `"result":"Applied"`) {
			path = call.Path
		}
		return call.Path == path
	}
}

// holdNextReply returns true with r.restarting locked, once a call is on its way to the gate.
// It lets go of the lock now and then, since an operator that is being restarted may need it.
func (r *run) holdNextReply(ctx context.Context, gate *provider.Gate) bool {
	for ctx.Err() == nil {
		r.restarting.Lock()
		select {
		case r.outboxes.nextSend <- provider.Reply{After: gate}:
			return true
		case <-time.After(time.Second):
			r.restarting.Unlock()
		}
	}
	return false
}
