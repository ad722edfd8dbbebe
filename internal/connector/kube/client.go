// Package kube changes objects through the API server. Each write is conditional on what was just read,
// and marks the object (it adds the operation's key to an annotation),
// so that making it again can't apply it twice.
package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
)

// maxConflicts bounds how often one try starts over because someone else wrote the object first.
const maxConflicts = 5

// Change is a rendered change with what it is bound to.
type Change struct {
	v1alpha1.RenderedChange
	// Namespace is the tenant, also for a cluster-scoped kind.
	Namespace string
	// UID and Version are the target's, as bound. A create has neither.
	UID, Version string
	// Key is the operation's key.
	Key string
	// InDoubt is true where an earlier try may have made the change.
	InDoubt bool
	// LeaveBy is the time from which no write may begin, if there is one.
	LeaveBy time.Time
	// VersionOf gives an object's version as the definition counts it.
	VersionOf func(*unstructured.Unstructured) (string, error)
}

func (c Change) object() string { return c.Kind + " " + c.Name }

// Client changes objects as the operator.
type Client struct {
	rest   rest.Interface
	mapper meta.RESTMapper
}

func New(config *rest.Config, mapper meta.RESTMapper) (*Client, error) {
	client, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(config))
	if err != nil {
		return nil, err
	}
	return &Client{rest: client, mapper: mapper}, nil
}

// DryRun asks whether a change would succeed: Applied if so, Rejected if the API server refuses it,
// and NotApplied if the question is worth asking again.
func (c *Client) DryRun(ctx context.Context, change Change) effect.Answer {
	return c.try(ctx, change, true)
}

// Apply makes a change, unless the object shows that it was made already.
func (c *Client) Apply(ctx context.Context, change Change) effect.Answer {
	return c.try(ctx, change, false)
}

// Find asks the object whether a try that is in doubt made a change. The result is Applied where the object shows so,
// NotApplied where it would show it and doesn't, and otherwise Unknown.
func (c *Client) Find(ctx context.Context, change Change) (effect.Answer, error) {
	endpoint, err := c.locate(change)
	if err != nil {
		return effect.Answer{}, err
	}
	current, err := endpoint.read(ctx)
	switch {
	case err != nil:
		return effect.Answer{}, err
	case change.Type == v1alpha1.ChangeDelete && gone(change, current):
		return foundGone(change), nil
	case current != nil && marked(current, change.Key):
		return answer(v1alpha1.ResultApplied, "The API server shows the change."), nil
	case change.Type == v1alpha1.ChangeCreate || gone(change, current):
		// An object that was deleted took its mark with it.
		return effect.Answer{Result: v1alpha1.ResultUnknown}, nil
	case change.Type == v1alpha1.ChangeDelete:
		return notApplied("%s is still there.", change.object()), nil
	case mayHaveLostMark(change, current):
		return effect.Answer{Result: v1alpha1.ResultUnknown}, nil
	}
	return notApplied("The object is unchanged, and does not have this operation's mark."), nil
}

// mayHaveLostMark reports whether an object could have been patched though its annotation lacks the operation's key.
// `kubectl replace` removes marks, later ones push them out, and not every patch moves the version.
func mayHaveLostMark(change Change, current *unstructured.Unstructured) bool {
	version, err := change.VersionOf(current)
	if err != nil || version != change.Version {
		return true
	}
	unwritten := version == current.GetResourceVersion() && current.GetGeneration() == 0
	return !unwritten && (len(marks(current)) >= keptMarks || hasPatchValues(change, current))
}

func (c *Client) try(ctx context.Context, change Change, dryRun bool) effect.Answer {
	endpoint, err := c.locate(change)
	if err != nil {
		return notApplied("The kind of %s can't be found: %v", change.object(), err)
	}
	if change.Type == v1alpha1.ChangeCreate && !endpoint.namespaced() {
		return answer(v1alpha1.ResultRejected,
			"%s is cluster-scoped, and an action creates only in its tenant.", change.Kind)
	}
	for range maxConflicts {
		current, err := endpoint.read(ctx)
		if lacksRight(err, "get") {
			return endpoint.rightMissing("get")
		}
		if err != nil {
			return notApplied("%s could not be read: %v", change.object(), err)
		}
		if found, settled := checkCurrent(change, current, dryRun); settled {
			return found
		}
		if connector.TooLate(change.LeaveBy) {
			return notApplied("%s was left as it is: %v.", change.object(), connector.ErrTooLate)
		}
		err = endpoint.write(ctx, current, dryRun)
		switch verb := effect.Verb(change.Type); {
		case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err), apierrors.IsNotFound(err) && current != nil:
			continue
		case lacksRight(err, verb):
			return endpoint.rightMissing(verb)
		case errors.Is(err, errUnfit):
			return answer(v1alpha1.ResultRejected, "%s: %v", change.object(), err)
		}
		return classify(change, err, dryRun)
	}
	return notApplied("Others wrote %s first, %d times in a row.", change.object(), maxConflicts)
}

// checkCurrent says whether the object as it is now, nil if there is none, settles a change without a write.
func checkCurrent(change Change, current *unstructured.Unstructured, dryRun bool) (effect.Answer, bool) {
	// In a dry run a changed target is no failure: the next evaluation sees the change, and explains it.
	changed := v1alpha1.ResultRejected
	if dryRun {
		changed = v1alpha1.ResultNotApplied
	}
	switch {
	case change.Type == v1alpha1.ChangeDelete && change.InDoubt && gone(change, current):
		return foundGone(change), true
	case change.Type != v1alpha1.ChangeDelete && current != nil && marked(current, change.Key):
		return classify(change, nil, dryRun), true
	case change.Type == v1alpha1.ChangeCreate:
		return answer(v1alpha1.ResultRejected, "%s already exists.", change.object()), current != nil
	case current == nil:
		return answer(changed, "%s no longer exists.", change.object()), true
	case string(current.GetUID()) != change.UID:
		return answer(changed, "%s was replaced by another object of that name.", change.object()), true
	case change.Type == v1alpha1.ChangeDelete && current.GetDeletionTimestamp() != nil:
		return answer(v1alpha1.ResultRejected, "Someone else is already deleting %s.", change.object()), true
	}
	version, err := change.VersionOf(current)
	if err != nil {
		return answer(changed, "The version of %s can no longer be computed: %v", change.object(), err), true
	}
	outdated := answer(changed, "%s changed from version %s to %s.", change.object(), change.Version, version)
	return outdated, version != change.Version
}

// gone reports whether the object that a change is bound to has been deleted.
// For a delete it is enough that the deletion has begun.
func gone(change Change, current *unstructured.Unstructured) bool {
	return current == nil || string(current.GetUID()) != change.UID ||
		change.Type == v1alpha1.ChangeDelete && current.GetDeletionTimestamp() != nil
}

// foundGone claims no more than is known: a deleted object keeps no trace of who deleted it.
func foundGone(change Change) effect.Answer {
	return answer(v1alpha1.ResultApplied,
		"%s is gone. Whether the unanswered attempt or someone else removed it can't be told.", change.object())
}

// classify says what the error of a write proves. With no error, the change was applied.
func classify(change Change, err error, dryRun bool) effect.Answer {
	// The Connector scrubs the plan's secrets from every answer of this package.
	part := effect.Part{Change: &change.RenderedChange}
	return effect.Kubernetes.Classify(effect.Exchange{Plan: &effect.Plan{}, Part: part, Err: err, NotSent: dryRun})
}

func (e endpoint) rightMissing(verb string) effect.Answer {
	return effect.NotSent(MissingRights(e.mapping.Resource.GroupResource(), verb))
}

func answer(result v1alpha1.Result, format string, args ...any) effect.Answer {
	return effect.Answer{Result: result, Message: fmt.Sprintf(format, args...)}
}

func notApplied(format string, args ...any) effect.Answer {
	return answer(v1alpha1.ResultNotApplied, format, args...)
}

// MissingRights says what the operator may not do, with the RBAC rule that would let it.
func MissingRights(resource schema.GroupResource, verbs ...string) string {
	group, list := cmp.Or(resource.Group, `""`), strings.Join(verbs, ", ")
	return fmt.Sprintf("The operator may not %s %s. Add this rule to a role bound to its ServiceAccount: "+
		"{apiGroups: [%s], resources: [%s], verbs: [%s]}", list, resource, group, resource.Resource, list)
}

// lacksRight tells the authorizer's 403 from that of a quota or an admission policy. Only its wording differs.
func lacksRight(err error, verb string) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), `" cannot `+verb+` resource "`)
}
