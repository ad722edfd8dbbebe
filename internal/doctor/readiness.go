package doctor

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/cluster/upgrade"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/store/keyring"
)

// unseenTimeout is how long a request may go without a status before that is reported.
const unseenTimeout = time.Minute

var fixes = map[v1alpha1.Reason]string{
	v1alpha1.ReasonInvalid:         "Correct the spec.",
	v1alpha1.ReasonNeverMatches:    "Correct the spec. Until then, the requests that it is meant for wait.",
	v1alpha1.ReasonKindMissing:     "Install the kind's CustomResourceDefinition, or correct its apiVersion and kind.",
	v1alpha1.ReasonAccessMissing:   "Grant that right to the operator's ServiceAccount with a ClusterRoleBinding.",
	v1alpha1.ReasonProviderMissing: "Create the Provider, or correct its name.",
	v1alpha1.ReasonToolChanged:     "Restore the server's tool, or review the change and import it again.",
	v1alpha1.ReasonBadCredential: "Put the Secret in the operator's namespace, labelled " + v1alpha1.LabelCredential +
		"=true.",
	v1alpha1.ReasonSuspended:      "Set spec.suspend to false when it should send again.",
	v1alpha1.ReasonUpgradePending: "Remove those fields, or upgrade to the release that has them. Until then, requests wait.",
	v1alpha1.ReasonPaused:         "Check the endpoint's health. Sending resumes by itself.",
}

func (e *examination) checkReadiness(ctx context.Context) error {
	var providers v1alpha1.ProviderList
	var channels v1alpha1.NotificationChannelList
	if err := e.list(ctx, &e.definitions, &e.policies, &e.approvers, &providers, &channels); err != nil {
		return err
	}
	for _, item := range e.definitions.Items {
		e.checkReady("ActionDefinition", item.ObjectMeta, item.Status)
	}
	for _, item := range e.policies.Items {
		e.checkReady("ActionPolicy", item.ObjectMeta, item.Status)
	}
	for _, item := range e.approvers.Items {
		e.checkReady("Approver", item.ObjectMeta, item.Status)
	}
	for _, item := range providers.Items {
		e.checkReady("Provider", item.ObjectMeta, item.Status.Observed)
	}
	for _, item := range channels.Items {
		e.checkReady("NotificationChannel", item.ObjectMeta, item.Status.Observed)
	}
	return nil
}

func (e *examination) checkReady(kind string, object metav1.ObjectMeta, status v1alpha1.Observed) {
	subject := kind + " " + object.Name
	switch ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady); {
	case ready == nil || status.ObservedGeneration != object.Generation:
		e.report(Finding{SeverityError, NotReady, subject, "The operator has not seen its current spec.",
			"If this lasts, check that an operator is running and leads, and read its log."})
	case ready.Status != metav1.ConditionTrue:
		fix := cmp.Or(fixes[v1alpha1.Reason(ready.Reason)], "See `kubectl describe "+strings.ToLower(subject)+"`.")
		e.report(Finding{SeverityError, NotReady, subject, ready.Reason + ": " + ready.Message, fix})
	}
}

// checkKey is silent for a caller who may not read the key, which no shipped role allows.
func (e *examination) checkKey(ctx context.Context) error {
	find := func(kind, name string) error {
		object := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
		return e.client.Get(ctx, client.ObjectKey{Namespace: e.operatorNamespace(), Name: name}, object)
	}
	err := find("Secret", seal.SecretName)
	if apierrors.IsNotFound(err) {
		err = find("ConfigMap", keyring.MarkerName)
		if err == nil {
			e.report(Finding{SeverityError, KeyLost, "Secret " + e.operatorNamespace() + "/" + seal.SecretName,
				"The installation's key is missing, so nothing can be sealed or checked.",
				"Restore the Secret from a backup."})
		}
	}
	if apierrors.IsForbidden(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

// checkRequests finds tenants that no operator serves, and notes who has made requests.
func (e *examination) checkRequests(ctx context.Context) error {
	unseen, awaitingUpgrade, noted := map[string]int{}, map[string][]string{}, map[string]bool{}
	_, err := caller.Each(ctx, e.client, &v1alpha1.ActionRequestList{}, func(request *v1alpha1.ActionRequest) error {
		tenant, principal := request.Namespace, request.Spec.Principal
		if e.awaitsUpgrade(request) {
			awaitingUpgrade[tenant] = append(awaitingUpgrade[tenant], request.Name)
		} else if request.Status.ObservedGeneration < 0 && time.Since(request.CreationTimestamp.Time) > unseenTimeout {
			unseen[tenant]++
		}
		who := requester{identity{principal.Username, principal.Groups}, tenant}
		if who.user != "" && !noted[who.key()] {
			noted[who.key()] = true
			e.principals = append(e.principals, who)
		}
		return nil
	}, client.InNamespace(e.Tenant))
	if err != nil {
		return err
	}
	for tenant, requests := range awaitingUpgrade {
		e.report(Finding{SeverityError, VersionMismatch, "Namespace " + tenant,
			fmt.Sprintf("%d of its requests wait for an operator of another version, such as %s.",
				len(requests), requests[0]),
			"`kubectl describe` on that request gives the cause. " +
				"Finish the upgrade, or after a rollback upgrade again."})
	}
	for tenant, count := range unseen {
		e.report(Finding{SeverityError, RequestsUnseen, "Namespace " + tenant,
			fmt.Sprintf("No operator has looked at %d of its requests for over a minute.", count),
			"Check that an operator leads, and that one shard's --namespace-selector matches this namespace."})
	}
	return nil
}

// checkVersions compares the CRDs with each other and with the plugin. probeWebhooks finds an operator that differs.
func (e *examination) checkVersions(ctx context.Context) error {
	installed, err := upgrade.Installed(ctx, e.client)
	if err != nil {
		return err
	}
	e.schemaVersion = installed[upgrade.RequestsCRD]
	requests := installed.Describe(upgrade.RequestsCRD)
	if other := installed.Mismatch(e.schemaVersion); other != "" {
		e.mixedCRDs = true
		e.report(Finding{SeverityError, VersionMismatch, "CustomResourceDefinitions",
			fmt.Sprintf("No operator works under these: %s, and %s.", installed.Describe(other), requests),
			"Apply the CRDs of one release. " +
				"After a rollback, delete the CRDs of kinds that only the newer release has."})
	} else if e.schemaVersion != v1alpha1.SchemaVersion {
		e.report(Finding{SeverityWarning, VersionMismatch, "kubectl-actiongate",
			fmt.Sprintf("%s, and this plugin has version %d, so other findings may be wrong.",
				requests, v1alpha1.SchemaVersion),
			"Use the plugin of the installed release."})
	}
	return nil
}

// awaitsUpgrade is also true of a request that a rollback left behind, whose status the operator can't write.
func (e *examination) awaitsUpgrade(request *v1alpha1.ActionRequest) bool {
	leftBehind := e.schemaVersion > 0 && upgrade.SealedBy(request) > e.schemaVersion
	return !request.Status.Phase.Final() && (leftBehind || request.Status.Reason == v1alpha1.ReasonUpgradePending)
}
