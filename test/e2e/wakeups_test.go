package e2e

import (
	"fmt"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

var _ = Describe("A change wakes only what it concerns", Ordered, ContinueOnFailure, func() {
	// Five unknown outcomes would pause the Provider, which concerns all of its requests.
	const changes = 4
	var (
		operator *localcluster.Operator
		t, other *fixture.Tenant
		secret   *corev1.Secret
		channel  *fixture.Channel
	)
	// passes counts the reconciles that controller-runtime has logged.
	passes := func(controller, key string) (count int) {
		log, err := operator.Log()
		Expect(err).NotTo(HaveOccurred())
		for line := range strings.Lines(log) {
			begins := strings.Contains(line, `"Reconciling"`) && strings.Contains(line, `"controller":"`+controller+`"`)
			if begins && strings.Contains(line, key) {
				count++
			}
		}
		return count
	}
	reviewPasses := func(tenant *fixture.Tenant) int {
		return passes("actionrequest", fmt.Sprintf(`"namespace":%q,"name":"review"`, tenant.Name))
	}
	waking := func(tenant *fixture.Tenant, change func()) {
		GinkgoHelper()
		before := reviewPasses(tenant)
		change()
		Eventually(reviewPasses).WithArguments(tenant).Should(BeNumerically(">", before))
	}
	addQuote := func(prefix string, i int) (string, fixture.RequestOption) {
		name := fmt.Sprint(prefix, "-", i)
		t.AddQuote(name, 1000)
		return name, fixture.Targets(name)
	}

	BeforeAll(func() {
		operator = idleCluster().StartOperator("--zap-log-level=5")
		t, other = fixture.NewTenant(idleCluster(), fixture.NoLookup), fixture.NewTenant(idleCluster())
		secret = &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: localcluster.Namespace, Name: other.Name,
				Labels: map[string]string{v1alpha1.LabelCredential: "true"},
			},
			StringData: map[string]string{"token": "first"},
		}
		other.Create(secret)
		fixture.Update(other, other.Provider, func(p *v1alpha1.Provider) {
			p.Spec.HTTP.Auth = &v1alpha1.HTTPAuth{Bearer: &v1alpha1.SecretKey{SecretName: secret.Name, Key: "token"}}
		})
		channel = other.AddChannel(fixture.Hears(v1alpha1.EventRequestEnded))
		t.Review(t.Request("review").Name)
		other.Review(other.Request("review").Name)
	})

	DescribeTable("so an open review sleeps through", func(change func(i int)) {
		before := reviewPasses(t)
		for i := range changes {
			change(i)
		}
		// A timer gives it a pass some seconds after it opened, and the last write of its opening may give another.
		Expect(reviewPasses(t) - before).To(BeNumerically("<=", 2))
	},
		Entry("another Provider's Secret", func(i int) {
			waking(other, func() {
				fixture.Update(other, secret, func(secret *corev1.Secret) {
					secret.Data["token"] = fmt.Append(nil, "token-", i)
				})
			})
		}),
		Entry("a policy for another action", func(i int) {
			waking(other, func() {
				never := v1alpha1.Rule{Name: "never", When: "args.message == 'never'", Level: v1alpha1.LevelQuorum}
				other.AddPolicy(fmt.Sprint("policy-", i), never)
			})
		}),
		Entry("a policy for another tenant", func(i int) {
			waking(other, func() {
				other.CreateYAML(
					fmt.Sprintf(`{apiVersion: actiongate.dev/v1alpha1, kind: ActionPolicy, metadata: {name: $TENANT-%d}, spec: {
					match: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $TENANT}}},
					rules: [{name: never, when: "principal.username == 'nobody'", level: Quorum}]}}`, i))
			})
		}),
		Entry("an Approver who has not decided on it", func(i int) {
			name := t.Unique(fmt.Sprint("approver-", i))
			t.Create(&v1alpha1.Approver{
				ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.ApproverSpec{Username: name},
			})
			Eventually(func() int64 {
				return fixture.Get[v1alpha1.Approver](t, name).Status.ObservedGeneration
			}).ShouldNot(BeZero())
		}),
		Entry("a Reject of another effect", func(i int) {
			name := t.Request(fmt.Sprint("rejected-", i), saying(fmt.Sprint("Rejected ", i))).Name
			Expect(fixture.Decide(t.Founder, t.Review(name), v1alpha1.VerdictReject, "")).To(Succeed())
			t.Await(name, v1alpha1.PhaseDenied)
		}),
		Entry("an unknown outcome on another target", func(i int) {
			t.Outbox.NextSends(provider.Refuse(http.StatusBadGateway))
			t.Await(t.Request(addQuote("unknown", i)).Name, v1alpha1.PhaseOutcomeUnknown)
		}),
	)

	It("so a channel sleeps through another tenant's endings, and another channel's deliveries", func() {
		busy := t.AddChannel(fixture.Hears(v1alpha1.EventRequestEnded))
		before := passes("notificationchannel", channel.Name)
		Expect(before).To(BeNumerically(">", 0))
		for i := range 3 {
			name := t.Request(fmt.Sprint("missing-", i), fixture.Targets("missing")).Name
			busy.AwaitEvent("request.ended " + name)
		}
		Expect(passes("notificationchannel", channel.Name) - before).To(BeNumerically("<=", 1))
	})

	It("which for the installation's key is every open request", func() {
		key := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: localcluster.Namespace, Name: seal.SecretName}}
		waking(t, func() {
			fixture.Update(t, key, func(key *corev1.Secret) {
				metav1.SetMetaDataLabel(&key.ObjectMeta, "changed-by", t.Name)
			})
		})
	})
})
