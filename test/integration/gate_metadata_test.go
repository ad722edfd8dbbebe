package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("A record's metadata", func() {
	type meta = metav1.ObjectMeta
	patchOf := func(metadata meta) client.Patch {
		patch, err := json.Marshal(metav1.PartialObjectMetadata{ObjectMeta: metadata})
		Expect(err).NotTo(HaveOccurred())
		return client.RawPatch(types.MergePatchType, patch)
	}
	note := func(bytes int) meta {
		return meta{Annotations: map[string]string{"note": strings.Repeat("x", bytes-len("note"))}}
	}
	with := func(metadata meta) fixture.RequestOption {
		return func(r *v1alpha1.ActionRequest) {
			metadata.Namespace, metadata.Name = r.Namespace, r.Name
			r.ObjectMeta = metadata
		}
	}
	owned := meta{
		OwnerReferences: []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: "run", UID: "1"}},
	}
	finalized := meta{Finalizers: []string{"example.com/keep"}}
	tooLarge := fixture.BeRefused(v1alpha1.ReasonLimitExceeded, "the limit is 16 KiB")

	It("has a limit and takes no finalizer, whoever writes it and when", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		labelled, longOwner := meta{Labels: map[string]string{}}, *owned.DeepCopy()
		for i := range 300 {
			labelled.Labels[strconv.Itoa(i)] = strings.Repeat("x", 60)
		}
		longOwner.OwnerReferences[0].Name = strings.Repeat("x", 20_000)
		request := t.Request("send", with(note(16<<10)))
		approval := t.Approve("send")
		t.Await("send", v1alpha1.PhaseConfirmed)
		operation, backup := t.Operation("send"), fixture.Get[v1alpha1.ActionRequest](t, "send")

		refusedEverywhere := func(metadata meta, refused OmegaMatcher) {
			GinkgoHelper()
			Expect(t.Agent.Create(ctx, t.NewRequest("other", with(metadata)))).To(refused)
			Expect(t.Agent.Patch(ctx, request, patchOf(metadata))).To(refused)
			Expect(t.GitOps.Patch(ctx, approval, patchOf(metadata))).To(refused)
			Expect(t.Founder.Patch(ctx, operation, patchOf(metadata))).To(refused)
			restored := &v1alpha1.ActionRequest{ObjectMeta: backup.ObjectMeta, Spec: backup.Spec}
			with(metadata)(restored)
			Expect(t.Agent.Create(ctx, restored.DeepCopy())).To(refused)
			Expect(env.Admin.Create(ctx, restored)).To(MatchError(ContainSubstring("already exists")))
		}
		for _, metadata := range []meta{note(16<<10 + 1), labelled, longOwner} {
			refusedEverywhere(metadata, tooLarge)
		}
		refusedEverywhere(finalized, fixture.BeRefused(v1alpha1.ReasonInvalidArguments, "example.com/keep"))
	})

	It("gives nobody a way to have another's record deleted or kept", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		other := env.ServiceAccount(t.Name, "other-agent")
		t.Grant("other", fixture.Requester, other)
		t.Request("owned", with(owned), fixture.Arguments("message: Another."))
		request := t.Request("send")
		approval := t.Approve("send")
		t.Await("send", v1alpha1.PhaseConfirmed)
		refused := fixture.BeRefused(v1alpha1.ReasonNotAuthorized, "deleted with its owner")
		Expect(other.Patch(ctx, request, patchOf(owned))).To(refused)
		Expect(t.GitOps.Patch(ctx, approval, patchOf(owned))).To(refused)
		Expect(t.Founder.Patch(ctx, t.Operation("send"), patchOf(owned))).To(refused)
		Expect(t.Agent.Patch(ctx, request, patchOf(owned))).To(Succeed())

		never := meta{Annotations: map[string]string{v1alpha1.AnnotationGitOpsReleased: "9999-01-01T00:00:00Z"}}
		Expect(t.Founder.Patch(ctx, t.Operation("send"), patchOf(never))).
			To(fixture.BeRefused(v1alpha1.ReasonImmutable))
	})

	It("lets a request that was stored past the limit be cancelled, but not grow", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		request := t.Request("send")
		t.Review("send")
		unchecked := env.Impersonating(rest.ImpersonationConfig{
			UserName: "system:serviceaccount:" + localcluster.Namespace + ":actiongate",
			Groups:   []string{"system:masters"},
		})
		for _, metadata := range []meta{note(250_000), finalized} {
			Expect(unchecked.Patch(ctx, request, patchOf(metadata))).To(Succeed())
		}
		Expect(t.Agent.Patch(ctx, request, patchOf(note(250_001)))).To(tooLarge)
		Expect(t.Cancel(t.Agent, "send")).To(Succeed())
		Expect(t.Await("send", v1alpha1.PhaseCancelled).Annotations).To(Equal(note(250_000).Annotations))
	})

	It("stays on an Operation whose resolution the operator clears", func(ctx context.Context) {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous),
			fixture.NoLookup, fixture.Timing("1s", "1ms"))
		t.Outbox.NextSends(provider.Refuse(500), provider.Refuse(500))
		t.Request("send")
		t.Await("send", v1alpha1.PhaseOutcomeUnknown)
		Expect(t.Founder.Patch(ctx, t.Operation("send"), patchOf(note(10)))).To(Succeed())
		retry := v1alpha1.Resolution{Outcome: v1alpha1.ResultNotApplied, Evidence: "Not in the outbox.", Retry: true}
		Eventually(func() error { return t.Resolve(t.Founder, "send", retry) }).Should(Succeed())
		Eventually(func() *v1alpha1.Resolution { return t.Operation("send").Spec.Resolution }).Should(BeNil())
		Expect(t.Operation("send").Annotations).To(Equal(note(10).Annotations))
	})

	DescribeTable("holds no copy of large arguments, which can still be applied twice", func(flags ...string) {
		t := fixture.NewTenant(env, func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(
				`{type: object, required: [message], properties: {message: {type: string}, subject: {type: string, default: Hi},
  fields: {type: object, additionalProperties: {type: integer}}}}`)
		})
		var fields strings.Builder
		for i := range 600 {
			fmt.Fprintf(&fields, "%s%d: 1, ", strings.Repeat("a", 180), i)
		}
		manifest := t.Expand(`---
{apiVersion: actiongate.dev/v1alpha1, kind: ActionRequest, metadata: {name: send, namespace: $TENANT},
  spec: {action: send-quote-$TENANT, targets: [{name: quote-17}], arguments: {message: Hello., fields: {` +
			fields.String() + `}}}}`)
		apply := func() *v1alpha1.ActionRequest {
			t.Agent.KubectlWithInput(manifest, append([]string{"apply", "-f", "-"}, flags...)...).Succeeds()
			return t.Await("send", v1alpha1.PhaseAwaitingApproval)
		}
		first := apply()
		Expect(first.Annotations).NotTo(HaveKey(corev1.LastAppliedConfigAnnotation))
		Expect(first.ObjectMeta.Size()).To(BeNumerically("<", 1<<10))
		Expect(apply().ResourceVersion).To(Equal(first.ResourceVersion))
	},
		Entry("by kubectl"),
		Entry("by the API server", "--server-side"),
	)
})
