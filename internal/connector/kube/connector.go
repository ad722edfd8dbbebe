package kube

import (
	"context"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/connector"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/status"
)

// Connector makes an effect's changes to Kubernetes objects.
type Connector struct{ Client *Client }

func changeOf(call connector.Call) Change {
	part := call.Planned()
	return Change{
		RenderedChange: *part.Change, Namespace: call.Tenant, UID: part.Bound.UID, Version: part.Bound.Version,
		Key: call.Key, InDoubt: call.InDoubt, VersionOf: part.VersionOf,
	}
}

func scrubbed(call connector.Call, answer effect.Answer) effect.Answer {
	answer.Message = call.Plan.Scrub(answer.Message, nil)
	return answer
}

// Prepare can't fail, since the operator's own credentials are at hand.
func (c Connector) Prepare(_ context.Context, call connector.Call) (connector.Sender, error) {
	return connector.SenderFunc(func(ctx context.Context, leaveBy time.Time) effect.Answer {
		change := changeOf(call)
		change.LeaveBy = leaveBy
		return scrubbed(call, c.Client.Apply(ctx, change))
	}), nil
}

// DryRun asks the API server whether it would make the change.
func (c Connector) DryRun(ctx context.Context, call connector.Call) error {
	answer := scrubbed(call, c.Client.DryRun(ctx, changeOf(call)))
	switch answer.Result {
	case v1alpha1.ResultApplied:
		return nil
	case v1alpha1.ResultRejected:
		return status.Fail(v1alpha1.ReasonChangeRefused, "A dry run failed. "+answer.Message)
	default:
		return status.Wait(v1alpha1.ReasonReadFailed, "A dry run could not be made. "+answer.Message,
			"Wait: the gate keeps trying. If this lasts, tell the platform team.")
	}
}

// LookUp reads the object, and looks for the operation's mark on it.
func (c Connector) LookUp(ctx context.Context, call connector.Call) (effect.Answer, error) {
	change := changeOf(call)
	// After a restore every object has a new UID, which is no sign that this Operation deleted the old one.
	if change.Type == v1alpha1.ChangeDelete && call.Restored {
		return effect.Answer{}, nil
	}
	answer, err := c.Client.Find(ctx, change)
	return scrubbed(call, answer), err
}
