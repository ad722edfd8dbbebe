package requester

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const reconnectDelay = time.Second

// ErrNoRequest means that a request was never stored, or has been deleted.
var ErrNoRequest = errors.New("no such request")

// Get reads where a request stands.
func (g Gate) Get(ctx context.Context, name string) (Answer, error) {
	request := &v1alpha1.ActionRequest{}
	if err := g.Client.Get(ctx, g.key(name), request); err != nil {
		return Answer{}, g.explain(name, err)
	}
	return answerOf(request), nil
}

// Cancel withdraws a request. It can't undo an attempt that has left, so only the ending tells whether it came in time.
func (g Gate) Cancel(ctx context.Context, name string) (Answer, error) {
	if answer, err := g.Get(ctx, name); err != nil || answer.Final {
		return answer, err
	}
	request := &v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Namespace: g.Tenant, Name: name}}
	if err := g.Client.Patch(ctx, request, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"cancel":true}}`))); err != nil {
		// Not a refused Answer, which would read as if the request itself had been denied.
		return Answer{}, fmt.Errorf("the request was not cancelled: %w", g.explain(name, err))
	}
	return answerOf(request), nil
}

// Wait follows a request from an earlier answer until done accepts one or ctx ends, and returns the latest.
// It rides out an API server's restart. Running out of time is no error, unless the request could not be read just then.
func (g Gate) Wait(ctx context.Context, latest Answer, done func(Answer) bool) (Answer, error) {
	if done(latest) {
		return latest, nil
	}
	name, finished := latest.Request, false
	var failure error
	// The only error that polling can give is the end of ctx.
	_ = wait.PollUntilContextCancel(ctx, reconnectDelay, true, func(ctx context.Context) (bool, error) {
		err := g.follow(ctx, name, func(answer Answer) bool {
			latest, finished, failure = answer, done(answer), nil
			return finished
		})
		if ctx.Err() == nil {
			failure = err
		}
		return finished || errors.Is(err, ErrNoRequest) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err), nil
	})
	return latest, failure
}

// follow reports each state of a request for as long as one watch lasts, or until report returns true.
func (g Gate) follow(ctx context.Context, name string, report func(Answer) bool) error {
	var list v1alpha1.ActionRequestList
	tenant, only := client.InNamespace(g.Tenant), client.MatchingFields{"metadata.name": name}
	if err := g.Client.List(ctx, &list, tenant, only); err != nil {
		return err
	}
	if len(list.Items) == 0 {
		return g.missing(name)
	}
	if report(answerOf(&list.Items[0])) {
		return nil
	}
	changes, err := g.Client.Watch(ctx, &list, tenant, only, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: list.ResourceVersion}})
	if err != nil {
		return err
	}
	defer changes.Stop()
	for event := range changes.ResultChan() {
		if event.Type == watch.Deleted {
			return g.missing(name)
		}
		if request, ok := event.Object.(*v1alpha1.ActionRequest); !ok || report(answerOf(request)) {
			break
		}
	}
	return nil
}

func (g Gate) explain(name string, err error) error {
	if apierrors.IsNotFound(err) {
		return g.missing(name)
	}
	return err
}

func (g Gate) missing(name string) error {
	return fmt.Errorf("%w: %s in namespace %s. If it was deleted it may have had its effect; repeating the first call with the same key gives the stored result", ErrNoRequest, name, g.Tenant)
}
