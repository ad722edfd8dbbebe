package rig

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
)

const (
	// RecordGroup is the API group of the tenants' own kinds.
	RecordGroup = "demo.actiongate.dev"
	// credentialName is the sample's Secret.
	credentialName = "outbox"
)

// Record is an object of one of the tenants' own kinds. Spec may be nil where only the name is needed.
func Record(kind, tenant, name string, spec map[string]any) *unstructured.Unstructured {
	record := &unstructured.Unstructured{Object: map[string]any{"apiVersion": RecordGroup + "/v1", "kind": kind}}
	if spec != nil {
		record.Object["spec"] = spec
	}
	record.SetNamespace(tenant)
	record.SetName(name)
	return record
}

// Quote is a draft.
func Quote(tenant, name, customer string, cents int64) *unstructured.Unstructured {
	return Record("Quote", tenant, name, map[string]any{"customer": customer, "amountCents": cents, "state": "Draft"})
}

// Source reads one of the tenants' own kinds.
func Source(kind string) v1alpha1.Source {
	return v1alpha1.Source{Kubernetes: &v1alpha1.KubernetesSource{APIVersion: RecordGroup + "/v1", Kind: kind}}
}

// Provider is an HTTP endpoint with a bearer token.
func Provider(name, url string, timeout v1alpha1.Duration) *v1alpha1.Provider {
	return &v1alpha1.Provider{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: v1alpha1.ProviderSpec{HTTP: &v1alpha1.HTTPProvider{
			URL: url, Timeout: timeout,
			Auth: &v1alpha1.HTTPAuth{Bearer: &v1alpha1.SecretKey{SecretName: credentialName, Key: "token"}},
		}},
	}
}

// Definition is an action with one target, a Quote, one HTTP call and no changes.
func Definition(name, provider string, level v1alpha1.Level) *v1alpha1.ActionDefinition {
	return &v1alpha1.ActionDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: v1alpha1.ActionDefinitionSpec{
			Impact: v1alpha1.ImpactWrite,
			Arguments: &runtime.RawExtension{
				Raw: []byte(`{"type":"object","required":["message"],"properties":{"message":{"type":"string"}}}`),
			},
			Targets: []v1alpha1.TargetRole{{Role: "quote", Source: Source("Quote")}},
			Preconditions: []v1alpha1.Precondition{
				{
					Name: "quote-is-draft", Require: "targets.quote.spec.state == 'Draft'",
					Outcome: v1alpha1.PreconditionConflict,
				},
			},
			Authority: v1alpha1.AuthorityRules{Level: level},
			Effect: v1alpha1.Effect{HTTP: &v1alpha1.HTTPEffect{
				Provider: provider,
				HTTPRequest: v1alpha1.HTTPRequest{Path: "/messages", JSON: &v1alpha1.JSON{
					Raw: []byte(`{"reference":"${operation.key}","text":"${args.message}","amountCents":"${targets.quote.spec.amountCents}"}`),
				}},
				Receipt: map[string]string{"id": "${response.body.id}"},
			}},
		},
	}
}

// Request asks for an action made by Definition. The message must be printable ASCII.
func Request(tenant, name, action, quote, message string) *v1alpha1.ActionRequest {
	return &v1alpha1.ActionRequest{
		ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: name},
		Spec: v1alpha1.ActionRequestSpec{
			Action:    action,
			Targets:   []v1alpha1.TargetReference{{Name: quote}},
			Arguments: &runtime.RawExtension{Raw: fmt.Appendf(nil, `{"message":%q}`, message)},
		},
	}
}

// MergePatch formats a JSON merge patch.
func MergePatch(format string, values ...any) client.Patch {
	return client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, values...))
}

// Decide records the identity's own verdict on an Approval.
func (i *Identity) Decide(ctx context.Context, tenant, approval, digest string, verdict v1alpha1.Verdict) error {
	return i.Patch(ctx, &v1alpha1.Approval{ObjectMeta: metav1.ObjectMeta{Namespace: tenant, Name: approval}},
		MergePatch(`{"spec":{"decisions":[{"approver":%q,"verdict":%q,"digest":%q}]}}`, i.Name, verdict, digest))
}
