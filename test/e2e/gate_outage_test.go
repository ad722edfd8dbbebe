package e2e

import (
	"context"
	"fmt"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

// fillEtcd raises the alarm that etcd raises when it is out of space, under which it takes no write.
func fillEtcd(env *testenv.Env) (free func()) {
	GinkgoHelper()
	ctx := context.Background()
	store, err := clientv3.New(clientv3.Config{Endpoints: []string{env.EtcdURL()}, Logger: zap.NewNop()})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(store.Close)
	status, err := store.Status(ctx, env.EtcdURL())
	Expect(err).NotTo(HaveOccurred())
	Expect(etcdserverpb.NewMaintenanceClient(store.ActiveConnection()).Alarm(ctx, &etcdserverpb.AlarmRequest{
		Action:   etcdserverpb.AlarmRequest_ACTIVATE,
		MemberID: status.Header.MemberId, Alarm: etcdserverpb.AlarmType_NOSPACE,
	})).Error().NotTo(HaveOccurred())
	free = func() { Expect(store.AlarmDisarm(ctx, &clientv3.AlarmMember{})).Error().NotTo(HaveOccurred()) }
	DeferCleanup(free)
	return free
}

func pauseAPIServer(env *testenv.Env) (resume func()) {
	GinkgoHelper()
	Expect(env.Cluster.PauseAPIServer()).To(Succeed())
	resume = func() { Expect(env.Cluster.ResumeAPIServer()).To(Succeed()) }
	DeferCleanup(resume)
	return resume
}

var _ = DescribeTable("A leader that loses its lease stores the replies in hand before it exits",
	func(shard string, interrupt func(*testenv.Env) func()) {
		const calls = 8
		env := idleCluster()
		operator := env.StartOperator("--leader-elect=true", "--shard="+shard)
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous),
			fixture.NoLookup, fixture.NoChanges, fixture.Timing("2m", "5m"))
		answer := provider.NewGate()
		t.Outbox.OnSend(provider.Always(provider.Reply{After: answer}))
		for n := range calls {
			name := fmt.Sprint("r", n)
			t.Request(name, ownQuote(t, name, 100+n))
		}
		Eventually(t.Outbox.Effects).Should(HaveLen(calls))

		stopping := Or(ContainSubstring("Stopping once"), ContainSubstring("leader election lost"))
		Expect(operator.Log()).NotTo(stopping)
		restore := interrupt(env)
		answer.Open()
		Eventually(operator.Log).WithTimeout(time.Minute).Should(stopping)
		Eventually(func(g Gomega) {
			reply, err := http.Get("http://" + operator.HealthAddress + "/healthz")
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(reply.Body.Close()).To(Succeed())
			g.Expect(reply.StatusCode).To(Equal(http.StatusOK))
		}).Should(Succeed())
		restore()

		Eventually(operator.Exited()).Should(BeClosed())
		Expect(operator.ExitCode()).To(Equal(1))
		for n := range calls {
			Expect(t.Operation(fmt.Sprint("r", n)).Status).
				To(And(HaveField("Phase", v1alpha1.PhaseConfirmed), HaveField("Receipt", Not(BeNil()))))
		}
	},
	Entry("when the API server is away", "paused", pauseAPIServer),
	Entry("when etcd is full", "full", fillEtcd),
)

var _ = It("A patch whose mark was removed stays in doubt", func(ctx context.Context) {
	env := idleCluster()
	operator, tap := startTappedOperator(env)
	t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), func(t *fixture.Tenant) {
		t.Definition.Spec.Effect.HTTP, t.Definition.Spec.Effect.SettleAfter = nil, "100ms"
	})
	trap := tap.Trap(changeWrite.In(t.Name), apitap.HoldAfter)
	t.Request("send")
	Eventually(trap.Sprung).Should(BeClosed())
	operator.Kill()

	// The attempt has settled long since by the time the next operator looks.
	operation := ledger.WithFirstAttempt(t.Operation("send"))
	operation.Status.Attempts[0].Deadline = operation.Status.Attempts[0].StartedAt
	gate := env.ServiceAccount(localcluster.Namespace, "actiongate")
	Expect(gate.Status().Update(ctx, operation)).To(Succeed())
	quote := t.Record("Quote", fixture.Quote)
	Expect(env.Admin.Get(ctx, client.ObjectKeyFromObject(quote), quote)).To(Succeed())
	quote.SetAnnotations(nil)
	Expect(env.Admin.Update(ctx, quote)).To(Succeed())

	Expect(operator.Start(ctx)).To(Succeed())
	t.Await("send", v1alpha1.PhaseOutcomeUnknown)
	t.Stays("send", v1alpha1.PhaseOutcomeUnknown)
	Expect(t.Operation("send").Status.Findings).To(BeEmpty())
})

var _ = It("Requests whose key is retired can be cancelled, expire, and be resolved", func(ctx context.Context) {
	env := idleCluster()
	operator, tap := startTappedOperator(env)
	// Its operator is stuck after recording the attempt, so it has no status when its key goes.
	unanswered := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.Timing("3s", "2s"))
	t, brief := fixture.NewTenant(env, fixture.NoLookup), fixture.NewTenant(env, fixture.ExpiresAfter("10s"))
	t.Outbox.NextSends(provider.LoseReply())
	t.Request("sent", ownQuote(t, "sent", 100))
	t.Await("sent", v1alpha1.PhaseOutcomeUnknown)
	partial := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
	partial.EndPartly("partial")
	partial.DeleteRequest("partial")
	retired := seal.KeyOf(t.Request("reviewed").Spec.Seal.KeyID)
	approval := t.Review("reviewed")
	brief.Request("brief")
	brief.Review("brief")

	trap := tap.Trap(recordWrite.In(unanswered.Name), apitap.HoldAfter)
	unanswered.Request("unanswered")
	Eventually(trap.Sprung).Should(BeClosed())

	env.Admin.Plugin("rotate-key").Succeeds()
	secret := &corev1.Secret{}
	Expect(env.Admin.Get(ctx, client.ObjectKey{Namespace: localcluster.Namespace, Name: seal.SecretName}, secret)).
		To(Succeed())
	key := secret.Data["key-"+retired]
	fixture.Update(t, secret, func(s *corev1.Secret) { delete(s.Data, "key-"+retired) })
	DeferCleanup(func() { fixture.Update(t, secret, func(s *corev1.Secret) { s.Data["key-"+retired] = key }) })
	t.AwaitReason("reviewed", v1alpha1.ReasonKeyUnavailable)
	Eventually(metricsOf).WithArguments(operator).Should(HaveKeyWithValue(
		`actiongate_blocked_requests{action="`+t.Definition.Name+`",reason="KeyUnavailable"}`, 2.0))
	Expect(env.Admin.Delete(ctx, unanswered.Operation("unanswered"))).To(fixture.BeRefused(v1alpha1.ReasonUnresolved))
	operator.Kill()
	Expect(operator.Start(ctx)).To(Succeed())

	Expect(t.Cancel(t.Agent, "reviewed")).To(Succeed())
	t.Await("reviewed", v1alpha1.PhaseCancelled)
	t.AwaitApproval(approval.Name, v1alpha1.ApprovalCancelled)
	brief.Await("brief", v1alpha1.PhaseExpired)
	Expect(t.Resolve(t.Founder, "sent",
		v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Abandon: true, Evidence: "It went out."})).To(Succeed())
	t.Await("sent", v1alpha1.PhasePartial)
	unanswered.Await("unanswered", v1alpha1.PhaseOutcomeUnknown)
	Eventually(t.Holds).Should(BeEmpty())
	Eventually(brief.Holds).Should(BeEmpty())
	Expect(partial.Resolve(partial.Founder, "partial", v1alpha1.Resolution{Abandon: true, Evidence: "It stays so."})).
		To(Succeed())
	Eventually(partial.Holds).Should(BeEmpty())
	Expect(partial.Operation("partial").Status.ObservedGeneration).To(Equal(partial.Operation("partial").Generation))
})
