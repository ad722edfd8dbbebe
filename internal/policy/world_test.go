package policy_test

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/test/property"
)

const baseURL = "https://api.example/v1"

// world has one action with no target. What it leaves to the nil World, no evaluation here asks for.
type world struct {
	policy.World
	definition v1alpha1.ActionDefinition
	policies   []v1alpha1.ActionPolicy
	records    map[string]string
}

// newWorld makes an autonomous action that takes any arguments, from the YAML of its effect.
func newWorld(t rapid.TB, effect string) *world {
	w := &world{definition: v1alpha1.ActionDefinition{ObjectMeta: metav1.ObjectMeta{Name: "act"},
		Spec: v1alpha1.ActionDefinitionSpec{
			Impact: v1alpha1.ImpactWrite, Authority: v1alpha1.AuthorityRules{Level: v1alpha1.LevelAutonomous},
			Arguments: &runtime.RawExtension{Raw: []byte(`{"type":"object","x-kubernetes-preserve-unknown-fields":true}`)},
		}}}
	if err := yaml.UnmarshalStrict([]byte(effect), &w.definition.Spec.Effect); err != nil {
		t.Fatal(err)
	}
	return w
}

func (w *world) Definition(context.Context, string) (*v1alpha1.ActionDefinition, error) {
	return &w.definition, nil
}
func (w *world) Policies(context.Context) ([]v1alpha1.ActionPolicy, error)     { return w.policies, nil }
func (*world) TenantLabels(context.Context, string) (map[string]string, error) { return nil, nil }
func (*world) Refusals(context.Context, policy.RefusalSearch) ([]policy.Refusal, error) {
	return nil, nil
}
func (*world) Freezes(context.Context, string) ([]v1alpha1.ActionFreeze, error) { return nil, nil }
func (*world) Spent(context.Context, policy.Charge, time.Time) (int64, error)   { return 0, nil }
func (*world) MayRequest(context.Context, v1alpha1.Principal, string, string) (bool, error) {
	return true, nil
}
func (*world) IsPerson(context.Context, v1alpha1.Principal, string, string) (bool, error) {
	return true, nil
}

func (*world) Provider(_ context.Context, name string) (*v1alpha1.Provider, error) {
	provider := &v1alpha1.Provider{ObjectMeta: metav1.ObjectMeta{Name: name}}
	if name == "relay" {
		provider.Spec.SMTP = &v1alpha1.SMTPProvider{Host: "mail.example"}
	} else {
		provider.Spec.HTTP = &v1alpha1.HTTPProvider{URL: baseURL}
	}
	return provider, nil
}

// evaluate admits a request, as it would be stored, and evaluates it. The error is admission's refusal.
func (w *world) evaluate(
	t rapid.TB, arguments map[string]any, edits ...func(*v1alpha1.ActionRequestSpec),
) (*v1alpha1.ActionRequest, policy.Verdict, error) {
	secret := map[string][]byte{}
	keyID := seal.AddKey(secret, [seal.KeySize]byte{1})
	ring, parseErr := seal.Parse(secret)
	vault, vaultErr := ring.Vault(keyID, "studio", "r", "agent")
	if err := errors.Join(parseErr, vaultErr); err != nil {
		t.Fatal(err)
	}
	request := &v1alpha1.ActionRequest{
		ObjectMeta: metav1.ObjectMeta{Namespace: "studio", Name: "r", UID: "uid"},
		Spec: v1alpha1.ActionRequestSpec{Action: "act",
			Arguments: &runtime.RawExtension{Raw: []byte(property.JSON(t, arguments))}},
	}
	for _, edit := range edits {
		edit(&request.Spec)
	}
	if err := policy.Admit(context.Background(), &w.definition, request, vault); err != nil {
		return request, policy.Verdict{}, err
	}
	return request, policy.Evaluate(context.Background(), w, request, vault, time.Unix(1800000000, 0)), nil
}

// allow is evaluate for a request that must get through.
func (w *world) allow(t rapid.TB, arguments map[string]any) (policy.Verdict, *effect.Plan) {
	t.Helper()
	_, verdict, err := w.evaluate(t, arguments)
	if err != nil || verdict.Stop != nil {
		t.Fatalf("refused: %v, %v", err, verdict.Stop)
	}
	plan, err := verdict.Plan()
	if err != nil {
		t.Fatal(err)
	}
	return verdict, plan
}
