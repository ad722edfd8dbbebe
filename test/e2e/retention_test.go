package e2e

import (
	"context"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/rig"
	"actiongate.dev/actiongate/test/testenv"
)

// retained lists a tenant's requests, Approvals and Operations, the Approvals by their request's name.
func retained(t *fixture.Tenant) func(Gomega) []string {
	return func(g Gomega) (names []string) {
		var (
			requests   v1alpha1.ActionRequestList
			approvals  v1alpha1.ApprovalList
			operations v1alpha1.OperationList
		)
		for _, list := range []client.ObjectList{&requests, &approvals, &operations} {
			g.Expect(t.Env.Admin.List(context.Background(), list, t.InNamespace())).To(Succeed())
		}
		for _, request := range requests.Items {
			names = append(names, "request "+request.Name)
		}
		for _, approval := range approvals.Items {
			if subject := approval.Spec.Subject; subject != nil {
				approval.Name = subject.Request
			}
			names = append(names, "approval "+approval.Name)
		}
		for _, operation := range operations.Items {
			names = append(names, "operation "+operation.Name)
		}
		return names
	}
}

// retentionWatch returns a function that waits for a deletion, and gives its place in etcd's history.
func retentionWatch(t *fixture.Tenant, list client.ObjectList) func() int {
	changes, err := t.Env.Admin.Watch(context.Background(), list, t.InNamespace(),
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(changes.Stop)
	return func() int {
		var deletion watch.Event
		Eventually(changes.ResultChan()).WithPolling(time.Millisecond).
			Should(Receive(&deletion, HaveField("Type", watch.Deleted)))
		revision, err := strconv.Atoi(deletion.Object.(client.Object).GetResourceVersion())
		Expect(err).NotTo(HaveOccurred())
		return revision
	}
}

var _ = Describe("Retention", Ordered, ContinueOnFailure, longSpecs, long, func() {
	const retention = 2 * time.Second
	var env *testenv.Env
	automatic := fixture.Level(v1alpha1.LevelAutonomous)
	applied := v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "Checked at the provider."}
	// outlast returns once a request that ends now has been removed, so what ended earlier has had its turn.
	outlast := func() {
		GinkgoHelper()
		witness := fixture.NewTenant(env, automatic)
		gone := retentionWatch(witness, &v1alpha1.OperationList{})
		witness.Request("witness")
		gone()
	}

	BeforeAll(func() {
		env = idleCluster()
		env.StartOperator("--retention=" + retention.String())
	})

	It("removes the Approval, the request and last the Operation, once their time is up", func() {
		t := fixture.NewTenant(env)
		approval, request, operation := retentionWatch(t, &v1alpha1.ApprovalList{}),
			retentionWatch(t, &v1alpha1.ActionRequestList{}), retentionWatch(t, &v1alpha1.OperationList{})
		t.Request("send")
		t.Approve("send")
		first := approval()
		Expect(time.Since(t.Outbox.Effects()[0].Applied)).To(BeNumerically(">=", retention))
		Expect(request()).To(And(BeNumerically(">", first), BeNumerically("<", operation())))
	})

	It("keeps what is open, unknown or partial until it is resolved", func() {
		open, unknown, partial := fixture.NewTenant(env),
			fixture.NewTenant(env, automatic, fixture.NoLookup), fixture.NewTenant(env, automatic)
		open.Request("send")
		first := open.Review("send")
		open.EditQuote("amountCents: 650000")
		open.NextReview(first)
		unknown.Outbox.NextSends(provider.LoseReply())
		unknown.Request("send")
		unknown.Await("send", v1alpha1.PhaseOutcomeUnknown)
		unknown.DeleteRequest("send")
		partial.EndPartly("send")
		outlast()
		Expect(retained(open)(Default)).To(ConsistOf("request send", "approval send", "approval send"))
		Expect(retained(unknown)(Default)).To(ConsistOf("operation send"))
		Expect(retained(partial)(Default)).To(ConsistOf("request send", "operation send"))

		resolved := time.Now()
		Expect(partial.Resolve(partial.Founder, "send", applied)).To(Succeed())
		Expect(unknown.Resolve(unknown.Founder, "send", applied)).To(Succeed())
		open.DeleteRequest("send")
		for _, t := range []*fixture.Tenant{partial, unknown, open} {
			Eventually(retained(t)).Should(BeEmpty())
			Expect(time.Since(resolved)).To(BeNumerically(">=", retention))
		}
	})

	flux := map[string]string{"kustomize.toolkit.fluxcd.io/name": "apps"}

	It("leaves the requests that a deliverer would create again, and counts anew when one goes", func(ctx context.Context) {
		t := fixture.NewTenant(env, automatic, fixture.NoChanges)
		t.Grant("gitops-requester", fixture.Requester, t.GitOps)
		Expect(t.GitOps.Create(ctx, t.NewRequest("flux", func(r *v1alpha1.ActionRequest) { r.Labels = flux }))).
			To(Succeed())
		t.Await("flux", v1alpha1.PhaseConfirmed)
		Expect(t.GitOps.Create(ctx, t.NewRequest("argo", fixture.Arguments(
			"message: Another."), func(r *v1alpha1.ActionRequest) {
			r.Annotations = map[string]string{
				"argocd.argoproj.io/tracking-id": "app:actiongate.dev/ActionRequest:" + t.Name + "/argo",
			}
		}))).To(Succeed())
		t.Await("argo", v1alpha1.PhaseConfirmed)
		outlast()
		Expect(retained(t)(Default)).To(ConsistOf("request flux", "operation flux", "request argo", "operation argo"))

		deleted := time.Now()
		t.DeleteRequest("flux")
		Eventually(retained(t)).ShouldNot(ContainElement("operation flux"))
		Expect(time.Since(deleted)).To(BeNumerically(">=", retention))
	})

	It("removes Approvals that Git delivered to, and records that others marked or that were stored with a finalizer", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		request := t.Request("send")
		approval := t.Review("send")
		marked := rig.MergePatch(`{"metadata": {"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}}`)
		Expect(t.GitOps.Patch(ctx, approval, marked)).To(Succeed())
		for _, record := range []client.Object{request, approval} {
			Expect(asOperator(env).Patch(ctx, record,
				rig.MergePatch(`{"metadata": {"finalizers": ["example.com/keep"]}}`))).To(Succeed())
		}
		Expect(t.GitOps.Create(ctx, &v1alpha1.Approval{
			ObjectMeta: metav1.ObjectMeta{Namespace: t.Name, Name: "in-git", Labels: flux},
		})).To(Succeed())
		Expect(t.GitOps.Create(ctx,
			&v1alpha1.Approval{ObjectMeta: metav1.ObjectMeta{Namespace: t.Name, Name: "by-hand"}})).To(Succeed())
		t.Approve("send")
		t.Await("send", v1alpha1.PhaseConfirmed)
		Expect(t.Founder.Patch(ctx, t.Operation("send"), marked)).To(Succeed())
		Eventually(retained(t)).Should(BeEmpty())
	})

	It("removes a request that an agent marked, and keeps its Operation for as long as it is created again", func() {
		t := fixture.NewTenant(env, automatic, fixture.NoChanges, func(t *fixture.Tenant) {
			t.Definition.Spec.Effect.RepeatWindow = "0s"
		})
		for _, labels := range []map[string]string{flux, {"app.kubernetes.io/instance": "agent"}} {
			t.Request("send", func(r *v1alpha1.ActionRequest) { r.Labels = labels })
			t.Await("send", v1alpha1.PhaseConfirmed)
			Eventually(retained(t)).Should(ConsistOf("operation send"))
		}
		Eventually(retained(t)).Should(BeEmpty())
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})

	It("waits until every durable channel that wants a record has it, and for no other channel", func(ctx context.Context) {
		t := fixture.NewTenant(env, automatic)
		refusing := func(c *fixture.Channel) { c.Receiver.OnSend(provider.Always(provider.Refuse(503))) }
		archive, retired := t.AddChannel(fixture.Durable, refusing), t.AddChannel(fixture.Durable, refusing)
		t.AddChannel(refusing)
		t.AddChannel(fixture.Durable, refusing, func(c *fixture.Channel) {
			c.Spec.Actions = []string{"another-action"}
		})
		t.Request("send")
		t.Await("send", v1alpha1.PhaseConfirmed)
		t.ReuseKey("send")
		outlast()
		Expect(env.Admin.Delete(ctx, retired.NotificationChannel)).To(Succeed())
		Consistently(retained(t)).Should(ConsistOf("request send", "operation send"))

		archive.Receiver.OnSend(nil)
		Eventually(retained(t)).Should(BeEmpty())
		Expect(archive.Accepted()).To(ConsistOf(
			HaveField("Call.Body", ContainSubstring(`"reason":"Applied"`)),
			HaveField("Call.Body", ContainSubstring(`"reason":"KeyReused"`))))
	})

	It("removes an ended request whose Operation was deleted by hand", func(ctx context.Context) {
		t := fixture.NewTenant(env, automatic)
		request := t.Request("send", func(r *v1alpha1.ActionRequest) {
			r.Labels = map[string]string{"argocd.argoproj.io/instance": "app"}
		})
		t.Await("send", v1alpha1.PhaseConfirmed)
		Expect(env.Admin.Delete(ctx, t.Operation("send"))).To(Succeed())
		fixture.Update(t, request, func(r *v1alpha1.ActionRequest) { r.Labels = nil })
		Eventually(retained(t)).Should(BeEmpty())
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})
})

var _ = Describe("With no retention", func() {
	It("only a read's result goes, and its Operation can still be restored", func(ctx context.Context) {
		env := idleCluster()
		env.StartOperator("--result-retention=2s")
		answering := func(impact v1alpha1.Impact) *fixture.Tenant {
			t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoTarget, fixture.NoLookup,
				func(t *fixture.Tenant) {
					call := t.Definition.Spec.Effect.HTTP
					t.Definition.Spec.Impact, call.Repeatable = impact, new(true)
					call.Result = &v1alpha1.JSON{Raw: []byte(`"${response.body}"`)}
				})
			Expect(t.Await(say(t, "ask"), v1alpha1.PhaseConfirmed).Status.Result).NotTo(BeNil())
			return t
		}
		write, read := answering(v1alpha1.ImpactWrite), answering(v1alpha1.ImpactRead)
		before, err := audit.FromOperation(read.Operation("ask"))
		Expect(err).NotTo(HaveOccurred())
		Eventually(func() *v1alpha1.JSON { return read.Status("ask").Result }).Should(BeNil())
		operation := read.Operation("ask")
		Expect(operation.Status.Result).To(BeNil())
		Expect(audit.FromOperation(operation)).To(HaveField("Digest", before.Digest))
		Expect(write.Status("ask").Result).NotTo(BeNil())
		Expect(write.Operation("ask").Status.Result).NotTo(BeNil())

		Expect(env.Admin.Delete(ctx, operation)).To(Succeed())
		operation.ObjectMeta = metav1.ObjectMeta{Namespace: read.Name, Name: "ask"}
		Expect(env.Admin.Create(ctx, operation)).To(Succeed())
		Eventually(func() v1alpha1.Phase { return read.Operation("ask").Status.Phase }).
			Should(Equal(v1alpha1.PhaseConfirmed))
	})
})
