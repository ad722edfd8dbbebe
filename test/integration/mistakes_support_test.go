package integration

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/policy/policytest"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

// The manifests that the specs make slips in. They are right as they stand.
const (
	payProvider = `apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata: {name: bank-$TENANT}
spec:
  namespaceSelector:
    matchLabels:
      kubernetes.io/metadata.name: $TENANT
  suspend: false
  http:
    url: $URL
    auth: {bearer: {secretName: outbox, key: token}}
    timeout: 10s
`
	payDefinition = `apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: pay-$TENANT}
spec:
  impact: Write
  arguments:
    type: object
    required: [cents]
    properties:
      cents:
        type: integer
        maximum: 1000000
      price: {type: number, default: 10}
      risky: {type: boolean, default: true}
      country: {type: string, enum: [DE, RU], default: DE}
      currency: {type: string, pattern: '^[A-Z]{3}$', default: EUR}
      pin: {type: string, format: password, default: "0000"}
  targets:
  - role: quote
    kubernetes: {apiVersion: demo.actiongate.dev/v1, kind: Quote}
    version: target.spec.amountCents
    exclusive: true
  preconditions:
  - name: positive
    require: args.cents > 0
  authority:
    level: Review
    rules:
    - name: safe
      when: "!args.risky"
      level: Autonomous
  expiresAfter: 24h
  effect:
    holdKey: pay/${args.country}
    http:
      provider: bank-$TENANT
      path: /messages
      json:
        reference: ${operation.key}
        amountCents: ${args.cents}
        text: ${args.pin}
      appliedWhen: response.status < 300
`
	payPolicy = `apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata: {name: payments-$TENANT}
spec:
  version: "1"
  match:
    actions: [pay-$TENANT]
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $TENANT}}
  rules:
  - name: large
    when: args.cents > 950000
    level: Quorum
    approvers:
    - count: 1
      groups: [finance]
  budgets:
  - name: daily
    amount: args.cents
    per: tenant.name
    limit: 2000000
    window: 24h
    level: Forbidden
`
	payPlatform = payProvider + "---\n" + payDefinition + "---\n" + payPolicy
)

// slip replaces pairs of text in a manifest. Each must occur in it once.
func slip(manifest string, pairs ...string) string {
	GinkgoHelper()
	for i := 0; i < len(pairs); i += 2 {
		Expect(strings.Count(manifest, pairs[i])).To(Equal(1), "times that %q occurs", pairs[i])
		manifest = strings.Replace(manifest, pairs[i], pairs[i+1], 1)
	}
	return manifest
}

// waysToApply differ in what becomes of a blank value or an unknown field. None has kubectl's own validation to help.
var waysToApply = map[string][]string{
	"apply":             {"apply", "--validate=false"},
	"create":            {"create", "--validate=false"},
	"server-side apply": {"apply", "--server-side", "--validate=false"},
}

// applyManifests runs kubectl on manifests, and deletes them when the spec ends.
func applyManifests(t *fixture.Tenant, manifests string, args ...string) testenv.Result {
	GinkgoHelper()
	for _, object := range testenv.Objects(t.Expand(manifests)) {
		DeferCleanup(func(ctx context.Context) error { return client.IgnoreNotFound(env.Admin.Delete(ctx, object)) })
	}
	return env.Admin.KubectlWithInput(t.Expand(manifests), append([]string{"apply", "-f", "-"}, args...)...)
}

// storeUnchecked applies manifests past admission, as an earlier version would have stored them.
// The webhooks exempt the operator's name, and the group supplies the rights that the operator lacks.
func storeUnchecked(t *fixture.Tenant, manifests string) {
	GinkgoHelper()
	operator := "system:serviceaccount:" + localcluster.Namespace + ":actiongate"
	applyManifests(t, manifests, "--as", operator, "--as-group", "system:masters").Succeeds()
}

func objectOf(t *fixture.Tenant, manifest string) *unstructured.Unstructured {
	return testenv.Objects(t.Expand(manifest))[0]
}

func pay(t *fixture.Tenant, name, arguments string) string {
	GinkgoHelper()
	return t.Request(name, fixture.Action(t.Unique("pay")), fixture.Arguments(arguments)).Name
}

// testOffline runs a policy test of manifests, and returns the mistake that it finds in them.
func testOffline(ctx context.Context, t *fixture.Tenant, manifests string) error {
	GinkgoHelper()
	kinds, err := os.ReadFile(filepath.Join(testenv.Root(), "config", "samples", "quote", localcluster.SampleKinds))
	Expect(err).NotTo(HaveOccurred())
	file := filepath.Join(GinkgoT().TempDir(), "pay.test.yaml")
	Expect(os.WriteFile(file, []byte(t.Expand(string(kinds)+"---\n"+manifests+`---
{apiVersion: v1, kind: Namespace, metadata: {name: $TENANT}}
---
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
tenant: $TENANT
cases:
- {name: missing, request: {action: pay-$TENANT, targets: [{name: none}], arguments: {cents: 1}}, expect: {reason: TargetMissing}}
`)), 0o600)).To(Succeed())
	_, err = policytest.Run(ctx, file)
	return err
}
