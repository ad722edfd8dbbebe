package main

import (
	"context"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/faults/check"
	"actiongate.dev/actiongate/test/faults/workload"
	"actiongate.dev/actiongate/test/provider"
)

// realCluster is the workload.Cluster of a run on real processes.
type realCluster struct{ run *run }

func (realCluster) Now() time.Time { return time.Now() }

func (realCluster) Sleep(ctx context.Context, length time.Duration) { pause(ctx, length) }

func (realCluster) Go(work func()) { go work() }

func (realCluster) Await(ctx context.Context, _ check.Name, timeout time.Duration, done func() bool) {
	_ = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, timeout, true, func(context.Context) (bool, error) {
		return done(), nil
	})
}

func (c realCluster) Break(how workload.Breakage, story *workload.Story, hit func()) (repair func()) {
	if how == workload.QuotePatchFails {
		patching := func(call apitap.Call) bool { return strings.HasSuffix(call.Path, "/quotes/"+story.Quote) }
		return c.run.refusals.add(patching, errInternal, hit)
	}
	text, reply := "/records/"+story.Quote+"/", provider.LoseReply()
	switch how {
	case workload.RecordChangeGets429:
		reply = provider.Refuse(http.StatusTooManyRequests)
	case workload.MailReplyIsLost:
		text = story.Message()
	case workload.KeyedCallGets503:
		text, reply = story.Message(), provider.Refuse(http.StatusServiceUnavailable)
	}
	return c.run.outboxes.aim(text, func() provider.Reply { hit(); return reply })
}

func (c realCluster) Applied(key string) bool { return c.run.outboxes.applied(key) }

func (c realCluster) Fail(err error) { c.run.fail(err) }

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
