package e2e

import (
	"context"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

// recordVariable names the set that `make stored-objects` writes.
const recordVariable = "ACTIONGATE_RECORD"

const storedHeader = `# Written by ` + "`make stored-objects`" +
	`. Never edit or regenerate it: every later version must carry it on.
# The key below was made for this file and protects nothing.
`

var _ = Describe("Recording stored objects", func() {
	version := os.Getenv(recordVariable)
	if version == "" {
		return
	}
	It("leaves a request in every phase", func(ctx context.Context) {
		env := testenv.Start(testenv.Options{NoOperator: true})
		outbox := provider.Start()
		DeferCleanup(outbox.Close)
		operator := env.NewOperator()
		operator.Env = []string{"HTTP_PROXY=" + outbox.URL, "NO_PROXY=", "no_proxy="}
		Expect(operator.Start(ctx)).To(Succeed())
		const decades = "99999h99999h99999h99999h"
		t := fixture.NewTenant(env, withholdSubject, fixture.ExpiresAfter(decades), fixture.Timing("20s",
			"1s"), func(t *fixture.Tenant) {
			t.Outbox = outbox
			t.Provider.Spec.HTTP.URL, t.Provider.Spec.HTTP.AllowInsecure = storedProviderURL, true
		})
		recordEnded(t)
		recordOpen(t)

		By("killing the operator during a send")
		hang := provider.Hang()
		outbox.NextSends(hang)
		t.Request("sending", ownQuote(t, "sending", 100))
		Eventually(hang.Before.Reached()).Should(BeClosed())
		t.Await("sending", v1alpha1.PhaseDispatched)
		operator.Kill()

		By("admitting writes that no operator acts on")
		operator.Flags = []string{"--shard=idle", "--namespace-selector=served-by=nobody"}
		Expect(operator.Start(ctx)).To(Succeed())
		t.Approve("approved")
		t.Request("new", ownQuote(t, "new", 100))
		for name, phase := range storedPhases {
			Expect(t.Status(name).Phase).To(Equal(phase), name)
		}
		Expect(os.MkdirAll(storedSets(), 0o750)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(storedSets(), version+".yaml"), dumpStored(t), 0o600)).To(Succeed())
	})
})

func recordEnded(t *fixture.Tenant) {
	review := func(name string) *v1alpha1.Approval {
		t.Request(name, ownQuote(t, name, fixture.QuoteCents))
		return t.Review(name)
	}
	markSent := func(quote string) {
		Expect(fixture.PatchSpec(t.Env.Admin, t.Record("Quote", quote), "state: Sent")).To(Succeed())
	}
	Expect(fixture.Decide(t.Founder, review("confirmed"), v1alpha1.VerdictApprove, "Fine.")).To(Succeed())
	t.Await("confirmed", v1alpha1.PhaseConfirmed)
	Expect(fixture.Decide(t.Founder, review("denied"), v1alpha1.VerdictReject, "Too much.")).To(Succeed())
	review("cancelled")
	Expect(t.Cancel(t.Agent, "cancelled")).To(Succeed())
	review("stale")
	markSent("stale")
	t.Request("conflict", fixture.Targets("absent"))

	brief := &v1alpha1.ActionDefinition{Spec: *t.Definition.Spec.DeepCopy()}
	brief.Name, brief.Spec.ExpiresAfter = t.Unique("brief"), "3s"
	t.Create(brief)
	t.Request("expired", ownQuote(t, "expired", fixture.QuoteCents), fixture.Action(brief.Name))

	t.Outbox.NextSends(provider.Refuse(400))
	t.Request("failed", ownQuote(t, "failed", 100))
	t.Await("failed", v1alpha1.PhaseFailed)

	answer := provider.NewGate()
	t.Outbox.NextSends(provider.Reply{After: answer})
	t.Request("partial", ownQuote(t, "partial", 100))
	Eventually(answer.Reached()).Should(BeClosed())
	Expect(fixture.PatchSpec(t.Env.Admin, t.Record("Quote", "partial"), "amountCents: 200")).To(Succeed())
	answer.Open()
	for name, phase := range storedPhases {
		if phase.Final() {
			t.Await(name, phase)
		}
	}
}

func recordOpen(t *fixture.Tenant) {
	t.Request("in-review", ownQuote(t, "in-review", fixture.QuoteCents), withSecretSubject)
	t.Review("in-review")
	t.Request("approved", ownQuote(t, "approved", fixture.QuoteCents))
	t.Review("approved")
	t.Request("revised")
	first := t.Review("revised")
	t.EditQuote("amountCents: 650000")
	t.NextReview(first)

	t.Outbox.OnLookup(provider.Always(provider.Refuse(503)))
	t.Outbox.NextSends(provider.LoseReply())
	t.Request("unknown", ownQuote(t, "unknown", 100))
	t.Await("unknown", v1alpha1.PhaseOutcomeUnknown)
	t.Request("held", fixture.Targets("unknown"))
	t.AwaitReason("held", v1alpha1.ReasonTargetHeld)
}

// dumpStored puts the tenant's namespace first.
func dumpStored(t *fixture.Tenant) []byte {
	out := []byte(storedHeader)
	for _, selection := range [][]string{
		{"namespaces", "--field-selector=metadata.name=" + t.Name},
		{"secrets", "-n", localcluster.Namespace, "--field-selector=metadata.name=" + seal.SecretName},
		{"leases,configmaps", "-n", localcluster.Namespace, "-l", v1alpha1.LabelRecord + "," + v1alpha1.LabelRecord + "!=heartbeat"},
		{
			"providers,actiondefinitions,serviceaccounts,roles,rolebindings,customers,quotes,actionrequests,approvals,operations", "-n", t.Name,
		},
	} {
		var list unstructured.UnstructuredList
		Expect(list.UnmarshalJSON(
			[]byte(t.Env.Admin.Kubectl(append([]string{"get", "-o", "json"}, selection...)...).Succeeds()))).To(
			Succeed())
		for _, object := range list.Items {
			object.SetResourceVersion("")
			document, err := yaml.Marshal(object.Object)
			Expect(err).NotTo(HaveOccurred())
			out = append(append(out, "---\n"...), document...)
		}
	}
	return out
}
