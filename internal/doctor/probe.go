package doctor

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const probedWebhook = "validate-actionpolicy.actiongate.dev"

// probeWebhooks has the API server call a webhook, which is the only route that matters. The platform role can
// reach only some of them, so the rest must have the same address and CAs as the one that answered.
func (e *examination) probeWebhooks(ctx context.Context) error {
	if e.mixedCRDs {
		return nil // No operator answers, which has been reported.
	}
	// The schema admits this policy, and only the operator refuses it.
	probe := &v1alpha1.ActionPolicy{ObjectMeta: metav1.ObjectMeta{GenerateName: "doctor-"}}
	probe.Spec.Rules = []v1alpha1.Rule{{Name: "probe", When: "1 +", Level: v1alpha1.LevelReview}}
	err := e.client.Create(ctx, probe, client.DryRunAll)
	at := slices.IndexFunc(e.webhooks, func(hook liveWebhook) bool { return hook.Name == probedWebhook })
	service := "Service " + e.operatorNamespace() + "/actiongate-webhook"
	const stalled = "Nothing can be requested or decided: "
	switch reason, _ := apierrors.StatusCause(err, v1alpha1.CauseReason); {
	case reason.Message == string(v1alpha1.ReasonUpgradePending):
		e.report(Finding{SeverityError, VersionMismatch, service, stalled + err.Error(),
			"Let the rollout finish. If it has, install the CRDs and the operator of one release."})
	case apierrors.IsInternalError(err):
		e.report(Finding{SeverityError, WebhookUnreachable, service, stalled + err.Error(),
			"Check that the operator's Pods are ready and of the manifests' release, " +
				"that the API server may reach their port 9443, and that the webhooks have a caBundle."})
	case err != nil && !apierrors.IsInvalid(err):
		return err
	case at < 0:
		// It has been reported as missing.
	case err == nil:
		e.reportWebhook(WebhookWeakened, e.webhooks[at],
			"let a malformed policy through, so the operator is not answering it")
	default:
		e.compareEndpoints(e.webhooks[at].ClientConfig)
	}
	return nil
}

func (e *examination) compareEndpoints(working admissionv1.WebhookClientConfig) {
	operator, _ := endpoint(working)
	for _, hook := range e.webhooks {
		switch address, _ := endpoint(hook.ClientConfig); {
		case address != operator:
			e.reportWebhook(WebhookUnreachable, hook, "is sent to "+address+", but the operator answers at "+operator)
		case !trustsAll(hook.ClientConfig.CABundle, working.CABundle):
			e.reportWebhook(WebhookUnreachable, hook,
				"has a caBundle that lacks the authority of the operator's certificate")
		}
	}
}

// endpoint is where the API server sends a webhook's calls.
func endpoint(config admissionv1.WebhookClientConfig) (address, path string) {
	if service := config.Service; service != nil {
		return fmt.Sprintf("%s.%s.svc:%d", service.Name, service.Namespace, ptr.Deref(service.Port, 443)),
			ptr.Deref(service.Path, "")
	}
	parsed, err := url.Parse(ptr.Deref(config.URL, ""))
	if err != nil {
		return "", ""
	}
	return parsed.Host, parsed.Path
}

// trustsAll reports whether a bundle has every CA of another. An empty one means the API server's own.
func trustsAll(bundle, other []byte) bool {
	if bytes.Equal(bundle, other) {
		return true
	}
	have, haveErr := cert.ParseCertsPEM(bundle)
	want, wantErr := cert.ParseCertsPEM(other)
	for _, authority := range want {
		if !slices.ContainsFunc(have, authority.Equal) {
			return false
		}
	}
	return haveErr == nil && wantErr == nil
}
