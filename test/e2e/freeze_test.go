package e2e

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/rig"
)

var _ = It("A freeze can be made without the key, and what it holds back is not checked live", func(ctx context.Context) {
	env := idleCluster()
	operator := env.StartOperator()
	t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))

	key := &corev1.Secret{}
	Expect(env.Admin.Get(ctx, client.ObjectKey{Namespace: localcluster.Namespace, Name: seal.SecretName}, key)).
		To(Succeed())
	restoreKey := func() error {
		backup := &corev1.Secret{Data: key.Data}
		backup.Namespace, backup.Name = key.Namespace, key.Name
		return client.IgnoreAlreadyExists(env.Admin.Create(context.Background(), backup))
	}
	DeferCleanup(restoreKey)
	Expect(env.Admin.Delete(ctx, key)).To(Succeed())
	Eventually(func() error { return t.Agent.Create(ctx, t.NewRequest("probe"), client.DryRunAll) }).
		Should(MatchError(ContainSubstring("key is lost")))
	lift := t.Freeze("incident")
	Expect(fixture.Get[v1alpha1.ActionFreeze](t, "incident").Spec.Stamp).
		To(And(HaveField("By.Username", Not(BeEmpty())), HaveField("Seal.MAC", BeEmpty())))
	Expect(restoreKey()).To(Succeed())

	t.Request("send")
	t.AwaitReason("send", v1alpha1.ReasonFrozen)
	t.Stays("send", v1alpha1.PhasePending)
	sum := func(prefix, label string) (total float64) {
		for series, value := range metricsOf(operator) {
			if strings.HasPrefix(series, prefix) && strings.Contains(series, label) {
				total += value
			}
		}
		return total
	}
	passes := func() float64 { return sum("controller_runtime_reconcile_total", `"actionrequest"`) }
	// A live evaluation would post an access review. Reads are left out, since the changed object is read again.
	writes := func() float64 {
		return sum("rest_client_requests_total", "") - sum("rest_client_requests_total", `"GET"`)
	}
	Expect(writes()).To(BeNumerically(">", 0))
	By("waking it with a change that leaves it as it is")
	// The operator's background work makes calls too, so it takes only one wake-up with none to show that.
	Eventually(func() float64 {
		written, before := writes(), passes()
		Expect(env.Admin.Patch(ctx, t.Record("Customer", fixture.Customer),
			rig.MergePatch(`{"metadata":{"labels":{"seen":"%d"}}}`, int(before)))).To(Succeed())
		Eventually(passes).Should(BeNumerically(">", before))
		t.Stays("send", v1alpha1.PhasePending)
		return writes() - written
	}).Should(BeZero())
	Expect(t.Outbox.Sends()).To(BeEmpty())
	lift()
	t.AwaitSentOnce("send")
})
