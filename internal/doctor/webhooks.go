package doctor

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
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
		if err := e.client.Get(ctx, client.ObjectKey{Name: configurationName}, object); client.IgnoreNotFound(err) != nil {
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
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var shipped configuration
		if err := decoder.Decode(&shipped); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if len(shipped.Webhooks) > 0 {
			e.compareWebhooks(shipped, live[shipped.Kind])
		}
	}
}

func (e *examination) operatorNamespace() string {
	return cmp.Or(e.OperatorNamespace, config.DefaultNamespace)
}

func (e *examination) compareWebhooks(shipped, live configuration) {
	subject := shipped.Kind + " " + shipped.Name
	var missing []string
	for _, want := range shipped.Webhooks {
		at := slices.IndexFunc(live.Webhooks, func(hook admissionv1.ValidatingWebhook) bool { return hook.Name == want.Name })
		if at < 0 {
			missing = append(missing, want.Name)
		} else if how := weakness(want, live.Webhooks[at]); how != "" {
			e.report(Finding{SeverityError, WebhookWeakened, subject, "Webhook " + want.Name + " " + how + ".", reinstall})
		}
	}
	if len(missing) > 0 {
		e.report(Finding{SeverityError, WebhookMissing, subject,
			"These webhooks are missing, so writes are not stamped or checked: " + strings.Join(missing, ", ") + ".", reinstall})
	}
}

func weakness(want, live admissionv1.ValidatingWebhook) string {
	switch {
	case live.FailurePolicy != nil && *live.FailurePolicy != admissionv1.Fail:
		return "is skipped when it fails: its failurePolicy is not Fail"
	case live.ObjectSelector.Size() > 0:
		return "has an objectSelector, so a label can switch it off"
	case !equality.Semantic.DeepEqual(want.MatchConditions, live.MatchConditions):
		return "must exempt the operator and nobody else, with the one match condition " + want.MatchConditions[0].Expression
	case !slices.ContainsFunc(live.Rules, func(rule admissionv1.RuleWithOperations) bool { return covers(rule, want.Rules[0]) }):
		return "does not cover every write to " + strings.Join(want.Rules[0].Resources, " and ")
	case skipsTenants(live.NamespaceSelector):
		return "has a namespaceSelector that leaves out tenants"
	}
	return ""
}

func covers(live, want admissionv1.RuleWithOperations) bool {
	return holdsAll(live.APIGroups, want.APIGroups) && holdsAll(live.APIVersions, want.APIVersions) &&
		holdsAll(live.Resources, want.Resources) && holdsAll(live.Operations, want.Operations)
}

func holdsAll[T comparable](have, want []T) bool {
	return !slices.ContainsFunc(want, func(item T) bool { return !slices.Contains(have, item) })
}

// skipsTenants allows exclusions, since some managed clusters add one for their own namespaces to every webhook.
func skipsTenants(selector *metav1.LabelSelector) bool {
	if selector == nil {
		return false
	}
	return len(selector.MatchLabels) > 0 || slices.ContainsFunc(selector.MatchExpressions, func(term metav1.LabelSelectorRequirement) bool {
		return term.Operator == metav1.LabelSelectorOpIn || term.Operator == metav1.LabelSelectorOpExists
	})
}

// probeWebhooks has the API server call a webhook, which is the only route that matters.
func (e *examination) probeWebhooks(ctx context.Context) error {
	probe := &v1alpha1.ActionPolicy{ObjectMeta: metav1.ObjectMeta{GenerateName: "doctor-"}}
	err := e.client.Create(ctx, probe, client.DryRunAll)
	switch {
	case apierrors.IsInternalError(err):
		e.report(Finding{SeverityError, WebhookUnreachable, "Service " + e.operatorNamespace() + "/actiongate-webhook",
			"Nothing can be requested or decided: " + err.Error(),
			"Check that the operator's Pods are ready, that the API server may reach their port 9443, and that the webhooks have a caBundle."})
		return nil
	case apierrors.IsInvalid(err):
		return nil
	}
	return err
}
