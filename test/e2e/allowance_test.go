package e2e

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/store/allowance"
	"actiongate.dev/actiongate/test/fixture"
)

// bytesStored adds up the JSON that the API server has of a tenant's records.
func bytesStored(ctx context.Context, t *fixture.Tenant) (total int) {
	GinkgoHelper()
	for _, kind := range []string{"ActionRequest", "Approval", "Operation"} {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
		Expect(t.Env.Admin.List(ctx, list, t.InNamespace())).To(Succeed())
		for _, item := range list.Items {
			encoded, err := item.MarshalJSON()
			Expect(err).NotTo(HaveOccurred())
			total += len(encoded)
		}
	}
	return total
}

// createOnce makes a request as the agent, with none of client-go's retries.
func createOnce(ctx context.Context, t *fixture.Tenant, request *v1alpha1.ActionRequest) error {
	GinkgoHelper()
	config := rest.CopyConfig(t.Agent.Config)
	config.GroupVersion, config.APIPath = &v1alpha1.GroupVersion, "/apis"
	config.NegotiatedSerializer = serializer.NewCodecFactory(t.Agent.Scheme()).WithoutConversion()
	api, err := rest.RESTClientFor(config)
	Expect(err).NotTo(HaveOccurred())
	return api.Post().Namespace(t.Name).Resource("actionrequests").Body(request).MaxRetries(0).Do(ctx).Error()
}

var _ = Describe("What requests may store", long, func() {
	const limit = 128 << 10
	large := func(t *fixture.Tenant, name string) *v1alpha1.ActionRequest {
		request := t.NewRequest(name, fixture.Targets("none"))
		request.Annotations = map[string]string{"example.com/note": strings.Repeat("x", 12<<10)}
		return request
	}
	published := func(ctx context.Context, t *fixture.Tenant) allowance.Bytes {
		report, err := allowance.Read(ctx, t.Env.Admin, localcluster.Namespace)
		Expect(err).NotTo(HaveOccurred())
		return report.Tenants[t.Name].All
	}

	It("is bounded for a tenant and for all, even with no leader, and open work finishes", func(ctx context.Context) {
		env := idleCluster()
		operator := env.StartOperator("--tenant-allowance=128Ki")
		t, other := fixture.NewTenant(env, fixture.NoChanges), fixture.NewTenant(env)
		for _, name := range []string{"approved", "cancelled"} {
			t.Request(name, fixture.Arguments("message: "+name))
			t.Review(name)
		}

		By("filling the allowance as fast as admission lets it")
		made := 0
		Eventually(func() (err error) {
			for err == nil {
				made++
				Expect(made).To(BeNumerically("<", 500))
				err = createOnce(ctx, t, large(t, fmt.Sprint("large-", made)))
			}
			return err
		}).WithPolling(300 * time.Millisecond).WithTimeout(time.Minute).
			Should(fixture.BeRefused(v1alpha1.ReasonLimitExceeded, t.Name, "128 KiB", "--tenant-allowance"))
		Eventually(published).WithArguments(ctx, t).Should(BeNumerically(">=", limit))
		Expect(bytesStored(ctx, t)).To(BeNumerically("~", limit, 20<<10))
		Eventually(func() map[string]float64 { return metricsOf(operator) }).
			Should(HaveKeyWithValue(`actiongate_allowance_used_ratio{scope="tenant"}`, BeNumerically(">=", 1)))
		Expect(env.Admin.Plugin("doctor", "-n", t.Name).Stdout).To(ContainSubstring("AllowanceLow"))
		GinkgoWriter.Println(t.Agent.KubectlWithInput(fmt.Sprintf(`{"apiVersion": "actiongate.dev/v1alpha1",
			"kind": "ActionRequest", "metadata": {"name": "by-hand"}, "spec": {"action": %q,
			"targets": [{"name": "quote-17"}], "arguments": {"message": "Hello."}}}`, t.Definition.Name),
			"create", "-n", t.Name, "-f", "-").Fails())

		By("letting open work, retries and other tenants go on")
		t.Approve("approved")
		t.AwaitSentOnce("approved")
		Expect(t.Cancel(t.Agent, "cancelled")).To(Succeed())
		t.Await("cancelled", v1alpha1.PhaseCancelled)
		Expect(createOnce(ctx, t, large(t, "large-1"))).To(MatchError(apierrors.IsAlreadyExists, "IsAlreadyExists"))
		t.DeleteRequest("approved")
		Expect(createOnce(ctx, t, large(t, "approved"))).To(fixture.BeRefused(v1alpha1.ReasonLimitExceeded))
		t.Request("approved", fixture.Arguments("message: approved"))
		t.AwaitSentOnce("approved")
		other.Request("elsewhere")
		other.Review("elsewhere")
		closeToStored := func(g Gomega) {
			stored := bytesStored(ctx, t)
			g.Expect(published(ctx, t)).To(BeNumerically("~", stored, stored/20))
		}
		Eventually(closeToStored).Should(Succeed())

		By("refusing from the first moment in a replica that counts for nobody")
		operator.Kill()
		operator.Flags = []string{"--shard=idle", "--namespace-selector=served-by=nobody", "--total-allowance=128Ki"}
		Expect(operator.Start(ctx)).To(Succeed())
		Expect(createOnce(ctx, other, other.NewRequest("more"))).
			To(fixture.BeRefused(v1alpha1.ReasonLimitExceeded, "All tenants", "--total-allowance"))

		By("counting again from the stored records, and making room as they go")
		operator.Kill()
		Expect(env.Admin.Delete(ctx, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Namespace: localcluster.Namespace, Name: allowance.ConfigMapName},
		})).To(Succeed())
		operator.Flags = []string{"--tenant-allowance=128Ki"}
		Expect(operator.Start(ctx)).To(Succeed())
		Eventually(closeToStored).Should(Succeed())
		for i := range 3 {
			t.DeleteRequest(fmt.Sprint("large-", i+1))
		}
		Eventually(closeToStored).Should(Succeed())
		Eventually(createOnce).WithArguments(ctx, t, large(t, "room")).Should(Succeed())
		t.Await("room", v1alpha1.PhaseConflict)
	})

	It("comes no faster than a requester's rate, in which a large request counts for more", func(ctx context.Context) {
		env := idleCluster()
		env.StartOperator("--requests-per-hour=8")
		t, other := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous)), fixture.NewTenant(env)
		Expect(t.Agent.Create(ctx, large(t, "preview"), client.DryRunAll)).To(Succeed())
		t.Request("first")
		t.AwaitSentOnce("first")
		AddReportEntry("bytes of an automatic action", bytesStored(ctx, t))
		Expect(createOnce(ctx, t, large(t, "large"))).To(Succeed())

		err := createOnce(ctx, t, t.NewRequest("one-more"))
		Expect(fixture.RefusalOf(err)).To(And(HaveField("Code", BeEquivalentTo(429)),
			HaveField("Reason", string(v1alpha1.ReasonTooManyRequests)),
			HaveField("Remedy", ContainSubstring("--requests-per-hour"))))
		seconds, _ := apierrors.SuggestsClientDelay(err)
		Expect(seconds).To(BeNumerically("~", 400, 50))
		Expect(createOnce(ctx, t, t.NewRequest("first"))).To(MatchError(apierrors.IsAlreadyExists, "IsAlreadyExists"))

		other.Request("reviewed")
		other.Approve("reviewed")
		other.AwaitSentOnce("reviewed")
		AddReportEntry("bytes of a reviewed action", bytesStored(ctx, other))
	})
})
