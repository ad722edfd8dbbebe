package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/cert"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/policy/match"
)

const (
	configurationName = "actiongate"
	reinstall         = "Apply the installation's manifests again, or run helm upgrade."
)

// configuration reads either kind: a mutating webhook has every field of a validating one.
type configuration = admissionv1.ValidatingWebhookConfiguration

func (e *examination) checkWebhooks(ctx context.Context) error {
	live := map[string]configuration{}
	for _, kind := range []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"} {
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(admissionv1.SchemeGroupVersion.WithKind(kind))
		err := e.client.Get(ctx, client.ObjectKey{Name: configurationName}, object)
		if client.IgnoreNotFound(err) != nil {
			return err
		}
		var found configuration
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &found); err != nil {
			return err
		}
		live[kind] = found
		if len(found.Webhooks) > 0 && found.Webhooks[0].ClientConfig.Service != nil {
			e.OperatorNamespace = cmp.Or(e.OperatorNamespace, found.Webhooks[0].ClientConfig.Service.Namespace)
		}
	}
	manifests, err := config.Manifests(e.operatorNamespace(), config.DefaultImage)
	if err != nil {
		return err
	}
	documents, err := manifest.Parse("the installation", []byte(manifests))
	for _, document := range documents {
		var shipped configuration
		if err := json.Unmarshal(document.JSON, &shipped); err != nil {
			return err
		}
		e.compareWebhooks(shipped, live[shipped.Kind])
	}
	return err
}

func (e *examination) operatorNamespace() string {
	return cmp.Or(e.OperatorNamespace, config.DefaultNamespace)
}

// liveWebhook is one of our webhooks, as it is in the cluster.
type liveWebhook struct {
	admissionv1.ValidatingWebhook
	// subject names its configuration.
	subject string
}

func (e *examination) reportWebhook(problem Problem, hook liveWebhook, how string) {
	// Applying again leaves a field that the manifests don't set, such as a selector.
	e.report(Finding{SeverityError, problem, hook.subject, "Webhook " + hook.Name + " " + how + ".",
		"Undo that edit, or delete the configuration and apply the installation's manifests again."})
}

func (e *examination) compareWebhooks(shipped, live configuration) {
	subject := shipped.Kind + " " + shipped.Name
	var missing []string
	for _, want := range shipped.Webhooks {
		at := slices.IndexFunc(live.Webhooks, func(w admissionv1.ValidatingWebhook) bool { return w.Name == want.Name })
		if at < 0 {
			missing = append(missing, want.Name)
			continue
		}
		hook := liveWebhook{live.Webhooks[at], subject}
		e.webhooks = append(e.webhooks, hook)
		if how := weakness(want, hook.ValidatingWebhook); how != "" {
			e.reportWebhook(WebhookWeakened, hook, how)
		}
	}
	if len(missing) > 0 {
		e.report(Finding{SeverityError, WebhookMissing, subject,
			"These webhooks are missing, so writes are not stamped or checked: " + strings.Join(missing, ", ") + ".",
			reinstall})
	}
}

func weakness(want, live admissionv1.ValidatingWebhook) string {
	_, wantPath := endpoint(want.ClientConfig)
	_, path := endpoint(live.ClientConfig)
	coversWrites := func(rule admissionv1.RuleWithOperations) bool { return covers(rule, want.Rules[0]) }
	switch {
	case mustFail(want) && !mustFail(live):
		return "is skipped when it fails: its failurePolicy is not Fail"
	case live.ObjectSelector.Size() > 0:
		return "has an objectSelector, so a label can switch it off"
	case !equality.Semantic.DeepEqual(want.MatchConditions, live.MatchConditions):
		return "must exempt the operator and nobody else, with the one match condition " +
			want.MatchConditions[0].Expression
	case !slices.ContainsFunc(live.Rules, coversWrites):
		return "does not cover every write to " + strings.Join(want.Rules[0].Resources, " and ")
	case needsLabel(live.NamespaceSelector):
		return "has a namespaceSelector that leaves out tenants"
	case path != wantPath:
		return "is sent to the path " + cmp.Or(path, "/") + " instead of " + wantPath
	}
	return ""
}

func mustFail(hook admissionv1.ValidatingWebhook) bool {
	return ptr.Deref(hook.FailurePolicy, admissionv1.Fail) == admissionv1.Fail
}

func covers(live, want admissionv1.RuleWithOperations) bool {
	scope := admissionv1.ClusterScope
	if slices.Contains(tenantResources, want.Resources[0]) || want.Resources[0] == "budgetusages" {
		scope = admissionv1.NamespacedScope
	}
	return slices.Contains([]admissionv1.ScopeType{scope, admissionv1.AllScopes}, ptr.Deref(live.Scope, scope)) &&
		sets.New(live.APIGroups...).HasAll(want.APIGroups...) &&
		sets.New(live.APIVersions...).HasAll(want.APIVersions...) &&
		sets.New(live.Resources...).HasAll(want.Resources...) && sets.New(live.Operations...).HasAll(want.Operations...)
}

// needsLabel is true of a selector that leaves out a new namespace, whatever labels the existing ones have.
func needsLabel(selector *metav1.LabelSelector) bool {
	selected, err := match.Selects(selector, nil)
	return err == nil && !selected
}

// checkWebhookTenants allows an exclusion that leaves out no tenant,
// since some managed clusters add one for their own namespaces to every webhook.
func (e *examination) checkWebhookTenants() {
	tenants := e.tenants()
	for _, hook := range e.webhooks {
		leftOut := slices.DeleteFunc(slices.Clone(tenants), func(tenant string) bool {
			return e.selects(hook.NamespaceSelector, tenant)
		})
		if len(leftOut) > 0 && !needsLabel(hook.NamespaceSelector) {
			e.reportWebhook(WebhookWeakened, hook, "has a namespaceSelector that leaves out "+describeTenants(leftOut))
		}
	}
}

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
