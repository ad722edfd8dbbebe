package webhook

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/access"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
)

const (
	// grantPreviewTimeout leaves room within the webhook's 10 s. Requests that it cuts off are reported as unchecked.
	grantPreviewTimeout = 4 * time.Second
	parallelPreviews    = 4
)

// previewGrant tries a grant on the requests that wait. A client couldn't: the condition may read their targets.
func (w *Webhooks) previewGrant(
	ctx context.Context, grant *v1alpha1.ActionGrant, limits v1alpha1.GrantLimits, warnings []string,
) error {
	var open v1alpha1.ActionRequestList
	err := w.Cache.List(ctx, &open,
		client.InNamespace(grant.Namespace), client.MatchingFields{openRequestsIndex: grant.Spec.Requester})
	if err != nil {
		return err
	}
	waiting := slices.DeleteFunc(open.Items, func(request v1alpha1.ActionRequest) bool {
		return request.Spec.Action != grant.Spec.Action || request.Status.Phase != v1alpha1.PhaseAwaitingApproval
	})
	ctx, cancel := context.WithTimeout(ctx, grantPreviewTimeout)
	defer cancel()
	served, failures := make([]bool, len(waiting)), make([]error, len(waiting))
	var checks errgroup.Group
	checks.SetLimit(parallelPreviews)
	for i := range waiting {
		checks.Go(func() error {
			served[i], failures[i] = w.wouldServe(ctx, grant, &waiting[i])
			return nil
		})
	}
	_ = checks.Wait() // Each failure is kept by itself.
	preview := policy.GrantPreview{Limits: limits, Warnings: warnings}
	for i, request := range waiting {
		if failures[i] != nil {
			preview.Unchecked = append(preview.Unchecked, request.Name)
		} else if served[i] {
			preview.Covered = append(preview.Covered, request.Name)
		}
	}
	encoded, err := json.Marshal(preview)
	grant.Annotations[v1alpha1.AnnotationPreview] = string(encoded)
	return err
}

func (w *Webhooks) wouldServe(
	ctx context.Context, grant *v1alpha1.ActionGrant, request *v1alpha1.ActionRequest,
) (bool, error) {
	requester := request.Spec.Principal
	own, _ := w.Access.SamePerson(access.User(grant.Spec.Stamp.By), access.User(requester))
	if own || request.Spec.Seal == nil || ctx.Err() != nil {
		return false, ctx.Err()
	}
	ring, err := w.Keys.Ring(ctx, request.Spec.Seal)
	if err != nil {
		return false, err
	}
	vault, err := ring.Vault(request.Spec.Seal.KeyID, request.Namespace, request.Name, requester.Username)
	if err != nil {
		return false, err
	}
	world := withGrant{w.LiveSnapshot(ctx, request, func(snapshot.Dependency) {}, nil), grant}
	verdict := policy.Evaluate(ctx, world, request, vault, time.Now())
	switch {
	case verdict.Stop == nil:
		// The open review keeps what it has asked for.
		need := policy.Stricter(ptr.Deref(request.Status.Authority, v1alpha1.Authority{}), *verdict.Authority)
		return len(verdict.GrantsFor(policy.Reviewed(need))) > 0, nil
	case verdict.Stop.Phase.Final():
		return false, nil
	}
	return false, verdict.Stop
}

// withGrant is a world whose only grant is one that has yet to be made.
type withGrant struct {
	policy.World
	grant *v1alpha1.ActionGrant
}

func (w withGrant) Grants(context.Context, string, string) ([]v1alpha1.ActionGrant, error) {
	return []v1alpha1.ActionGrant{*w.grant}, nil
}

func (withGrant) GrantStands(context.Context, *v1alpha1.ActionGrant, v1alpha1.Principal) (bool, error) {
	return true, nil
}
