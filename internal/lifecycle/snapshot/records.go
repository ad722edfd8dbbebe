package snapshot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/connector/http"
	"actiongate.dev/actiongate/internal/connector/throttle"
	"actiongate.dev/actiongate/internal/fairshare"
	"actiongate.dev/actiongate/internal/policy"
)

// Records reads from providers: outside targets and facts, and lookups.
type Records struct {
	credentials connector.Credentials
	gate        *throttle.ProviderLimiter
	recent      *lru.Cache
}

type recentReply struct {
	reply *policy.Reply
	at    time.Time
}

// Only small replies are kept, which bounds the cache at 32 MiB.
const (
	recentReplies  = 2048
	maxRecentBytes = 16 << 10
)

// NewRecords returns a reader of outside records.
func NewRecords(credentials connector.Credentials, gate *throttle.ProviderLimiter) *Records {
	return &Records{credentials: credentials, gate: gate, recent: lru.New(recentReplies)}
}

// Read gets a record, or reuses a reply younger than maxAge.
func (r *Records) Read(ctx context.Context, provider *v1alpha1.Provider, request *v1alpha1.RenderedHTTP, maxAge time.Duration) (*policy.Reply, error) {
	key := fmt.Sprint(provider.UID, provider.Generation, request.URL)
	if cached, found := r.recent.Get(key); found && time.Since(cached.(recentReply).at) < maxAge {
		return cached.(recentReply).reply, nil
	}
	began := time.Now()
	reply, _, err := r.Fetch(ctx, provider, request)
	if err == nil && reply.Status/100 == 2 && !reply.Incomplete && len(reply.Body) <= maxRecentBytes {
		r.recent.Add(key, recentReply{reply, began})
	} else {
		r.recent.Remove(key)
	}
	return reply, err
}

// Fetch makes a request that changes nothing. It also returns the credentials that it showed, for scrubbing.
func (r *Records) Fetch(ctx context.Context, provider *v1alpha1.Provider, request *v1alpha1.RenderedHTTP) (reply *policy.Reply, secrets []string, err error) {
	fairshare.Yield(ctx)
	err = r.gate.Read(ctx, provider, func() error {
		ctx, cancel := context.WithTimeout(ctx, policy.Timeout(provider))
		defer cancel()
		caller, err := http.New(ctx, provider, r.credentials)
		if err != nil {
			return err
		}
		secrets = caller.Secrets()
		answer, err := caller.Do(ctx, request, "")
		if err != nil {
			// It may quote a malformed reply, and so a credential.
			return errors.New(policy.Scrub(err.Error(), secrets))
		}
		// On a success or a 404, Retry-After is about that one record.
		if answer.Status == 403 || answer.Status == 429 || answer.Status == 503 {
			r.gate.PauseReads(provider, answer.RetryAfter)
		}
		reply = ReplyOf(answer)
		return nil
	})
	return reply, secrets, err
}

// ReplyOf is a connector's reply as expressions judge it.
func ReplyOf(reply *http.Reply) *policy.Reply {
	return &policy.Reply{Status: reply.Status, Headers: reply.Headers, Body: reply.Body, Incomplete: reply.Incomplete}
}
