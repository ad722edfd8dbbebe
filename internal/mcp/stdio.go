package mcp

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/apimachinery/pkg/util/wait"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
)

const (
	// Rights can't be watched, so they are asked for again this often.
	rightsInterval = 30 * time.Second
	refreshPause   = time.Second
)

// session serves one client, under the caller's own credentials.
type session struct {
	agent *Agent
	mcp   *sdk.Server

	// refreshing keeps an older catalog from replacing a newer one.
	refreshing sync.Mutex
	catalog    atomic.Pointer[requester.Catalog]
}

// Serve answers one client until it leaves or ctx ends. It fails at once if the catalog can't be read,
// or with an ApproverError if the identity can decide.
func Serve(ctx context.Context, c requester.Client, transport sdk.Transport, version string, log *slog.Logger) error {
	identity := &identityGuard{client: c}
	if err := identity.check(ctx); err != nil {
		return err
	}
	s := &session{}
	s.agent = &Agent{Requests: c, Actions: s.actions, Known: &sync.Map{}, Waits: ctx, Log: log}
	s.mcp = NewServer(version, true, func(context.Context) *Agent { return s.agent })
	s.mcp.AddReceivingMiddleware(identity.beforeRequests, s.refreshBeforeListing)
	if err := s.refresh(ctx); err != nil {
		return err
	}
	if len(s.catalog.Load().Actions) == 0 {
		log.Warn("this identity may request no action here", "namespace", c.Tenant)
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go s.keepCurrent(ctx)
	return s.mcp.Run(ctx, transport)
}

func (s *session) actions(_ context.Context, picks Filter) (picked []v1alpha1.ActionDefinition, _ error) {
	all := s.catalog.Load().Actions
	for i := range all {
		if picks(&all[i]) {
			picked = append(picked, all[i])
		}
	}
	return picked, nil
}

func (s *session) keepCurrent(ctx context.Context) {
	var failed error
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		interval, stop := context.WithTimeout(ctx, rightsInterval)
		defer stop()
		if failed != nil || s.agent.Requests.AwaitChange(interval, *s.catalog.Load()) != nil {
			<-interval.Done()
		}
		failed = s.refresh(ctx)
		if failed != nil && ctx.Err() == nil {
			s.agent.Log.Warn("keeping the last list of tools", "error", failed)
		}
	}, refreshPause)
}

// refreshBeforeListing is for clients that ignore change notifications, and list again when they need to.
func (s *session) refreshBeforeListing(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if method == "tools/list" {
			if err := s.refresh(ctx); err != nil {
				s.agent.Log.Warn("keeping the last list of tools", "error", err)
			}
		}
		return next(ctx, method, request)
	}
}

// refresh tells the client only of a real change, since each notice makes it list all the tools again.
func (s *session) refresh(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, maxWait)
	defer stop()
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	catalog, err := s.agent.Requests.Catalog(ctx)
	if err != nil {
		return err
	}
	same := func(a, b v1alpha1.ActionDefinition) bool { return a.UID == b.UID && a.Generation == b.Generation }
	if before := s.catalog.Swap(&catalog); before != nil && !slices.EqualFunc(before.Actions, catalog.Actions, same) {
		// The SDK sends its notice only for a change to its own list, which is never listed or called.
		s.mcp.AddTool(waitTool, nil)
	}
	return nil
}
