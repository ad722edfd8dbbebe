package snapshot

import (
	"context"
	"fmt"
	"time"

	"k8s.io/utils/lru"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// Records reads outside targets and facts from providers, and keeps recent replies for cached evaluations.
type Records struct {
	reader connector.Reader
	recent *lru.Cache
}

type recentReply struct {
	reply *effect.Reply
	at    time.Time
}

// Only small replies are kept, which bounds the cache at 32 MiB.
const (
	recentReplies  = 2048
	maxRecentBytes = 16 << 10
)

func NewRecords(reader connector.Reader) *Records {
	return &Records{reader: reader, recent: lru.New(recentReplies)}
}

// Read makes a query, or reuses a reply younger than maxAge.
func (r *Records) Read(
	ctx context.Context, provider *v1alpha1.Provider, query effect.Query, maxAge time.Duration, now time.Time,
) (*effect.Reply, error) {
	key := fmt.Sprint(provider.UID, provider.Generation, query.Place)
	if cached, found := r.recent.Get(key); found && now.Sub(cached.(recentReply).at) < maxAge {
		return cached.(recentReply).reply, nil
	}
	reply, err := r.reader.Read(ctx, provider, query)
	if err == nil && reply.Status/100 == 2 && !reply.Incomplete && len(reply.Body) <= maxRecentBytes {
		r.recent.Add(key, recentReply{reply, now})
	} else {
		r.recent.Remove(key)
	}
	return reply, err
}
