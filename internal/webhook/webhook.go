// Package webhook has the admission webhooks, a file for each kind. They record and seal who made a write, and refuse
// what must not be stored. The operator's own writes bypass them. They have no side effects, since an admitted write
// may still not be stored.
package webhook

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/archiver"
	"actiongate.dev/actiongate/internal/cluster/inventory"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/store/allowance"
	"actiongate.dev/actiongate/internal/store/keyring"
)

const (
	// pathPrefix is served only by replicas that check the CRDs' version. A replica of the first release would strip
	// the fields that it doesn't know, so it must answer 404 instead.
	pathPrefix = "/v1alpha1"
	// upgradeRetrySeconds makes client-go repeat a write, up to ten times. That carries most callers over an upgrade.
	upgradeRetrySeconds = 2
)

type Webhooks struct {
	*snapshot.Sources
	Keys     keyring.Source
	Kinds    *inventory.Kinds
	Archiver *archiver.Archive
	// Allowance is the one thing that an admitted write is charged to, in memory, whether or not it is stored.
	Allowance *allowance.Guard
}

// SetupWithManager serves /mutate-<kind> and /validate-<kind> under pathPrefix.
func (w *Webhooks) SetupWithManager(mgr ctrl.Manager) error {
	scheme := mgr.GetScheme()
	mutateGrant := mutating(scheme, withMetadataRules(w, w.mutateGrant))
	for path, handler := range map[string]admission.Handler{
		"/mutate-actionrequest":         fairly(mutating(scheme, withMetadataRules(w, w.mutateRequest))),
		"/validate-actionrequest":       validating(scheme, w.validateRequest),
		"/mutate-approval":              mutating(scheme, withMetadataRules(w, w.mutateApproval)),
		"/validate-approval":            validating(scheme, w.validateApproval),
		"/mutate-operation":             mutating(scheme, withMetadataRules(w, w.mutateOperation)),
		"/validate-operation":           validating(scheme, w.validateOperation),
		"/mutate-actionfreeze":          mutating(scheme, w.mutateFreeze),
		"/validate-actionfreeze":        validating(scheme, w.validateFreeze),
		"/mutate-actiongrant":           withoutSlips[v1alpha1.ActionGrant](mutateGrant),
		"/validate-actiongrant":         validating(scheme, w.validateGrant),
		"/validate-actiondefinition":    validating(scheme, w.validateDefinition),
		"/validate-actionpolicy":        validating(scheme, w.validatePolicy),
		"/validate-provider":            validating(scheme, w.validateProvider),
		"/validate-approver":            validating(scheme, validateApprover),
		"/validate-notificationchannel": validating(scheme, validateChannel),
	} {
		mgr.GetWebhookServer().Register(pathPrefix+path, &admission.Webhook{Handler: w.unlessUpgrading(handler)})
	}
	// An upgrade doesn't hold back a deletion, which may be how a request is withdrawn.
	mgr.GetWebhookServer().Register(pathPrefix+"/validate-actionrequest-deletion",
		&admission.Webhook{Handler: validating(scheme, w.validateRequestDeletion)})
	indexer := mgr.GetFieldIndexer()
	return indexer.IndexField(context.Background(), &v1alpha1.ActionRequest{}, openRequestsIndex, openRequestOwner)
}

// unlessUpgrading admits nothing while the CRDs are of another version: even a write with only known fields may be
// subject to a rule that this replica doesn't know.
func (w *Webhooks) unlessUpgrading(next admission.Handler) admission.HandlerFunc {
	return func(ctx context.Context, request admission.Request) admission.Response {
		err := upgrade.Check(ctx, w.Cache)
		if err == nil {
			return next.Handle(ctx, request)
		}
		result := statusOf(err)
		if result.Details != nil {
			result.Details.RetryAfterSeconds = upgradeRetrySeconds
		}
		return refuse(result)
	}
}
