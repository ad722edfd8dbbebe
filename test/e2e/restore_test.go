package e2e

import (
	"context"
	"maps"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

// snapshotTenant reads a tenant's records and quotes from etcd.
func snapshotTenant(ctx context.Context, t *fixture.Tenant) map[string][]byte {
	GinkgoHelper()
	snapshot := map[string][]byte{}
	for _, resource := range []string{
		"actiongate.dev/actionrequests", "actiongate.dev/approvals",
		"actiongate.dev/operations", "demo.actiongate.dev/quotes",
	} {
		stored, err := t.Env.Stored(ctx, "/registry/"+resource+"/"+t.Name+"/")
		Expect(err).NotTo(HaveOccurred())
		maps.Copy(snapshot, stored)
	}
	return snapshot
}

// rollBackTenant makes etcd hold a snapshot again, and nothing later.
func rollBackTenant(ctx context.Context, t *fixture.Tenant, snapshot map[string][]byte) {
	GinkgoHelper()
	for key := range snapshotTenant(ctx, t) {
		Expect(t.Env.Store(ctx, key, snapshot[key])).To(Succeed())
	}
}

// restoreObject does what a restore tool does: it creates an object with a new UID and no status.
func restoreObject(
	ctx context.Context, who *testenv.Identity, saved *unstructured.Unstructured,
) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{Object: map[string]any{"spec": saved.DeepCopy().Object["spec"]}}
	object.SetGroupVersionKind(saved.GroupVersionKind())
	object.SetNamespace(saved.GetNamespace())
	object.SetName(saved.GetName())
	return object, who.Create(ctx, object)
}

var _ = Describe("Restoring", long, func() {
	It("from a backup repeats no effect, and keeps the endings that the backup has", func(ctx context.Context) {
		env := idleCluster()
		operator := env.StartOperator()
		t := fixture.NewTenant(env, fixture.NoLookup)
		for _, name := range []string{"done", "done-no-status"} {
			t.Request(name, ownQuote(t, name, 100))
			t.Await(name, v1alpha1.PhaseConfirmed)
		}
		t.Request("denied", ownQuote(t, "denied", fixture.QuoteCents))
		Expect(fixture.Decide(t.Founder, t.Review("denied"), v1alpha1.VerdictReject, "No.")).To(Succeed())
		t.Await("denied", v1alpha1.PhaseDenied)
		t.Outbox.NextSends(provider.LoseRequest())
		t.Request("unknown", ownQuote(t, "unknown", 100))
		t.Await("unknown", v1alpha1.PhaseOutcomeUnknown)
		t.Request("sent-since")
		openApproval := t.Review("sent-since").Name
		receipt := t.Status("done").Receipt
		backup, quotes := map[string][]*unstructured.Unstructured{}, map[string][]byte{}
		for key, value := range snapshotTenant(ctx, t) {
			object := testenv.Objects(string(value))[0]
			backup[object.GetKind()] = append(backup[object.GetKind()], object)
			if object.GetKind() == "Quote" {
				quotes[key] = value
			}
		}
		t.Approve("sent-since")
		t.Await("sent-since", v1alpha1.PhaseConfirmed)
		sends := len(t.Outbox.Sends())

		By("losing every record")
		Expect(operator.Stop()).To(Succeed())
		rollBackTenant(ctx, t, quotes)
		env.StartOperator("--restore-grace=2s")

		By("refusing a record whose seal doesn't fit")
		for kind, field := range map[string][]string{
			"ActionRequest": {"spec", "arguments", "message"}, "Operation": {"spec", "key"},
		} {
			edited := backup[kind][0].DeepCopy()
			Expect(unstructured.SetNestedField(edited.Object, "edited", field...)).To(Succeed())
			_, err := restoreObject(ctx, env.Admin, edited)
			Expect(fixture.RefusalOf(err).Code).To(BeEquivalentTo(403), "%s: %v", kind, err)
		}

		By("creating them again, with a status for some")
		for _, kind := range []string{"Operation", "Approval", "ActionRequest"} {
			for _, saved := range backup[kind] {
				restored, err := restoreObject(ctx, env.Admin, saved)
				Expect(err).NotTo(HaveOccurred())
				if kind == "Operation" && saved.GetName() == "done" {
					Eventually(func(g Gomega) {
						g.Expect(env.Admin.Get(ctx, t.Key("done"), restored)).To(Succeed())
						restored.Object["status"] = saved.Object["status"]
						g.Expect(env.Admin.Status().Update(ctx, restored)).To(Succeed())
					}).Should(Succeed())
				}
			}
		}
		Expect(t.Await("done", v1alpha1.PhaseConfirmed).Status.Receipt).To(Equal(receipt))
		t.Await("denied", v1alpha1.PhaseDenied)
		t.AwaitApproval(openApproval, v1alpha1.ApprovalOrphaned)
		for _, name := range []string{"done-no-status", "unknown", "sent-since"} {
			Expect(t.Await(name, v1alpha1.PhaseOutcomeUnknown).Status.Reason).To(Equal(v1alpha1.ReasonRestored))
		}

		By("letting a person end them, but not send them")
		// The backup has no Operation for this one, which gets its own after the grace.
		Eventually(t.Operation).WithArguments("sent-since").
			Should(HaveField("Status.Phase", v1alpha1.PhaseOutcomeUnknown))
		Expect(t.Resolve(t.Founder, "sent-since",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the outbox."})).To(Succeed())
		t.Await("sent-since", v1alpha1.PhaseConfirmed)
		Expect(t.Resolve(t.Founder, "unknown", v1alpha1.Resolution{
			Outcome: v1alpha1.ResultNotApplied, Evidence: "It is not.", Retry: true,
		})).NotTo(Succeed())
		Consistently(t.Outbox.Sends).Should(HaveLen(sends))
	})

	It("etcd repeats no effect under --quarantine-before", func(ctx context.Context) {
		env := idleCluster()
		operator := env.StartOperator()
		t := fixture.NewTenant(env, fixture.NoLookup)
		t.Request("done", ownQuote(t, "done", 100))
		t.Await("done", v1alpha1.PhaseConfirmed)
		t.Request("approved")
		t.Review("approved")

		By("taking a snapshot in which two requests are about to be sent")
		Expect(operator.Stop()).To(Succeed())
		operator = env.StartOperator("--shard=idle", "--namespace-selector=served-by=nobody")
		t.Approve("approved")
		t.Request("automatic", ownQuote(t, "automatic", 100))
		snapshot := snapshotTenant(ctx, t)
		Expect(operator.Stop()).To(Succeed())
		operator = env.StartOperator()
		t.Await("approved", v1alpha1.PhaseConfirmed)
		t.Await("automatic", v1alpha1.PhaseConfirmed)

		Expect(operator.Stop()).To(Succeed())
		t.ForgetPhases()
		rollBackTenant(ctx, t, snapshot)
		env.StartOperator("--quarantine-before=" + time.Now().UTC().Format(time.RFC3339Nano))
		for _, name := range []string{"approved", "automatic"} {
			Expect(t.Await(name, v1alpha1.PhaseOutcomeUnknown).Status.Reason).To(Equal(v1alpha1.ReasonRestored))
		}
		Expect(t.Status("done").Phase).To(Equal(v1alpha1.PhaseConfirmed))
		t.Request("later", ownQuote(t, "later", 100))
		t.Await("later", v1alpha1.PhaseConfirmed)

		By("asking a person about each part, since the rollback undid the quote's change too")
		Expect(t.Resolve(t.Founder, "approved",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the outbox."})).To(Succeed())
		Eventually(func() string {
			return t.Status("approved").Message
		}).Should(ContainSubstring("whether the update of Quote"))
		Expect(t.QuoteState()).To(Equal("Draft"))
		t.EditQuote("state: Sent")
		Eventually(func() error {
			last := t.Operation("approved").Status.AttemptCount
			return t.Resolve(t.Founder, "approved",
				v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "I marked it sent.", Attempt: last})
		}).Should(Succeed())
		t.Await("approved", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Sends()).To(HaveLen(4))
	})
})
