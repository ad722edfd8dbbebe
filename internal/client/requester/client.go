// Package requester is the requester's side of the gate, shared by the MCP server and the plugin's commands.
// It has only the authority of the client that it is given.
package requester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// Client makes and follows one caller's requests in one tenant.
type Client struct {
	Kube   client.WithWatch
	Tenant string
	// Agent, if set, is the user name that Kube acts as. The client then has keys of its own, and takes the requests
	// of others for missing, though RBAC lets it read them.
	Agent string
}

func (c Client) sees(request *v1alpha1.ActionRequest) bool {
	return c.Agent == "" || request.Spec.Principal.Username == c.Agent
}

func (c Client) username(ctx context.Context) (string, error) {
	if c.Agent != "" {
		return c.Agent, nil
	}
	me, err := caller.WhoAmI(ctx, c.Kube)
	return me.Username, err
}

const reconnectDelay = time.Second

// errNoRequest means that a request was never stored, or has been deleted.
var errNoRequest = errors.New("no such request")

// Get reads where a request stands.
func (c Client) Get(ctx context.Context, name string) (Report, error) {
	request, err := reader.Find[v1alpha1.ActionRequest](ctx, c.Kube, c.Tenant, name)
	if request == nil || !c.sees(request) {
		return Report{}, cmp.Or(err, c.missing(name))
	}
	return reportOn(request), nil
}

// Cancel withdraws a request. It can't undo an attempt, so only the final outcome tells whether it came in time.
func (c Client) Cancel(ctx context.Context, name string) (Report, error) {
	if report, err := c.Get(ctx, name); err != nil || report.Final {
		return report, err
	}
	request := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: c.Tenant, Name: name}}
	patch := client.RawPatch(types.MergePatchType, []byte(`{"spec":{"cancel":true}}`))
	if err := c.Kube.Patch(ctx, request, patch); err != nil {
		cause := cmp.Or(client.IgnoreNotFound(err), c.missing(name))
		// Not a refused Report, which would read as if the request itself had been denied.
		return Report{}, fmt.Errorf("the request was not cancelled: %w", cause)
	}
	return reportOn(request), nil
}

// Until says when to stop waiting: see Ended, Stopped and Settled.
type Until func(Report) bool

// Wait follows a request from an earlier report until done accepts one or ctx ends, and returns the latest.
// It survives an API server's restart. A timeout is an error only if the last read of the request failed.
// (watchtools.UntilWithSync would retry a Forbidden error for ever, and hide it.)
func (c Client) Wait(ctx context.Context, latest Report, done Until) (Report, error) {
	if done(latest) {
		return latest, nil
	}
	name, since, finished := latest.Request, latest.createdVersion, false
	var failure error
	// The only error that polling can give is the end of ctx.
	_ = wait.PollUntilContextCancel(ctx, reconnectDelay, true, func(ctx context.Context) (bool, error) {
		err := c.follow(ctx, name, since, func(report Report) bool {
			latest, finished, failure = report, done(report), nil
			return finished
		})
		since = ""
		if ctx.Err() == nil {
			failure = err
		}
		permanent := errors.Is(err, errNoRequest) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err)
		return finished || permanent, nil
	})
	return latest, failure
}

// follow passes each state of a request to done, until that returns true or the watch ends. It begins after the
// resource version since or, without one, with a read.
func (c Client) follow(ctx context.Context, name, since string, done Until) error {
	var list v1alpha1.ActionRequestList
	tenant, only := client.InNamespace(c.Tenant), client.MatchingFields{"metadata.name": name}
	if since == "" {
		if err := c.Kube.List(ctx, &list, tenant, only); err != nil {
			return err
		}
		if len(list.Items) == 0 || !c.sees(&list.Items[0]) {
			return c.missing(name)
		}
		if done(reportOn(&list.Items[0])) {
			return nil
		}
	}
	changes, err := c.Kube.Watch(ctx, &list, tenant, only, caller.Since(cmp.Or(since, list.ResourceVersion)))
	if err != nil {
		return err
	}
	_, err = watchtools.UntilWithoutRetry(ctx, changes, func(event watch.Event) (bool, error) {
		if event.Type == watch.Deleted {
			return false, c.missing(name)
		}
		request, isRequest := event.Object.(*v1alpha1.ActionRequest)
		return !isRequest || done(reportOn(request)), nil
	})
	if errors.Is(err, watchtools.ErrWatchClosed) {
		return nil
	}
	return err
}

func (c Client) missing(name string) error {
	return fmt.Errorf("%w: %s in namespace %s. If it was deleted it may have had its effect; "+
		"repeating the first call with the same key gives the stored result", errNoRequest, name, c.Tenant)
}
