package e2e

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

// Approvals are bound to the Provider's URL, so the sets use a fixed one and reach the test's provider as their proxy.
const storedProviderURL = "http://outbox.invalid"

func storedSets() string { return filepath.Join("testdata", "stored") }

// storedPhases is the phase in which each set holds each request.
var storedPhases = map[string]v1alpha1.Phase{
	"new": v1alpha1.PhasePending, "held": v1alpha1.PhasePending,
	"in-review": v1alpha1.PhaseAwaitingApproval,
	"revised":   v1alpha1.PhaseAwaitingApproval, "approved": v1alpha1.PhaseAwaitingApproval,
	"sending": v1alpha1.PhaseDispatched, "unknown": v1alpha1.PhaseOutcomeUnknown,
	"confirmed": v1alpha1.PhaseConfirmed, "partial": v1alpha1.PhasePartial,
	"failed": v1alpha1.PhaseFailed, "denied": v1alpha1.PhaseDenied,
	"conflict": v1alpha1.PhaseConflict, "stale": v1alpha1.PhaseStale,
	"expired": v1alpha1.PhaseExpired, "cancelled": v1alpha1.PhaseCancelled,
}

// loadStored puts objects straight into etcd, since seals and digests depend on their UIDs and ages.
func loadStored(ctx context.Context, env *testenv.Env, objects []*unstructured.Unstructured) {
	GinkgoHelper()
	for _, object := range objects {
		kind := object.GroupVersionKind()
		if kind.Kind == "Secret" {
			// The cluster may have keys already, which other specs' records need.
			keys, current := testenv.As[corev1.Secret](object), &corev1.Secret{}
			if err := env.Admin.Get(ctx, client.ObjectKeyFromObject(keys), current); !apierrors.IsNotFound(err) {
				delete(keys.Data, seal.CurrentEntry)
				maps.Copy(current.Data, keys.Data)
				Expect(env.Admin.Update(ctx, current)).To(Succeed())
				continue
			}
		}
		mapping, err := env.Admin.RESTMapper().RESTMapping(kind.GroupKind())
		Expect(err).NotTo(HaveOccurred())
		key := path.Join(mapping.Resource.Resource, object.GetNamespace(), object.GetName())
		if strings.HasSuffix(kind.Group, v1alpha1.Group) {
			key = path.Join(kind.Group, key)
		}
		key = path.Join("/registry", key)
		Expect(env.Store(ctx, key, fixture.JSON(object).Raw)).To(Succeed())
		if kind.Kind != "Secret" {
			DeferCleanup(env.Store, key, []byte(nil))
		}
	}
}

var _ = Describe("What an earlier version stored", func() {
	sets, _ := filepath.Glob(filepath.Join(storedSets(), "*.yaml"))
	It("is kept for every version", func() { Expect(sets).NotTo(BeEmpty()) })

	for _, set := range sets {
		It("is carried to its end: "+filepath.Base(set), func(ctx context.Context) {
			text, err := os.ReadFile(set)
			Expect(err).NotTo(HaveOccurred())
			objects := testenv.Objects(string(text))
			env := idleCluster()
			loadStored(ctx, env, objects)
			t := &fixture.Tenant{Name: objects[0].GetName(), Env: env, Outbox: provider.Start()}
			t.Founder, t.Agent = t.User("founder"), env.ServiceAccount(t.Name, "sales-agent")
			DeferCleanup(t.Outbox.Close)
			DeferCleanup(rollBackTenant, t, map[string][]byte{})
			before := map[string]v1alpha1.ActionRequestStatus{}
			for name, phase := range storedPhases {
				before[name] = t.Status(name)
				Expect(before[name].Phase).To(Equal(phase), name)
			}
			unknownKey := t.Operation("unknown").Spec.Key
			t.Outbox.OnLookup(func(call provider.Call) provider.Reply {
				if call.Reference == unknownKey {
					return provider.Refuse(503)
				}
				return provider.Reply{}
			})

			operator := env.NewOperator()
			operator.Env = []string{"HTTP_PROXY=" + t.Outbox.URL, "NO_PROXY=", "no_proxy="}
			Expect(operator.Start(ctx)).To(Succeed())
			DeferCleanup(operator.Kill)

			By("finishing what needs nobody")
			for _, name := range []string{"new", "approved", "sending"} {
				t.Await(name, v1alpha1.PhaseConfirmed)
			}

			By("keeping open reviews as they were, with their withheld values")
			for _, name := range []string{"in-review", "revised"} {
				Expect(t.Approve(name).Name).To(Equal(before[name].Approval))
				t.Await(name, v1alpha1.PhaseConfirmed)
			}
			Expect(t.Outbox.Effects()).To(ContainElement(HaveField("Body", ContainSubstring(withheldSubject))))

			By("keeping the hold of an unknown outcome until a person resolves it")
			Expect(t.Status("held").Reason).To(Equal(v1alpha1.ReasonTargetHeld))
			Expect(t.Resolve(t.Founder, "unknown",
				v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "It is in the outbox."})).To(Succeed())
			t.Await("unknown", v1alpha1.PhaseConfirmed)
			t.Await("held", v1alpha1.PhaseConflict)

			By("keeping every ending, and answering a repeated request from its Operation")
			for name, status := range before {
				if status.Phase.Final() {
					Expect(t.Status(name)).To(Equal(status), name)
					Expect(t.Operation(name).Status.Phase).To(Equal(status.Phase), name)
				}
			}
			t.Definition = fixture.Get[v1alpha1.ActionDefinition](t, t.Unique("send-quote"))
			t.DeleteRequest("confirmed")
			t.Request("confirmed", fixture.Targets("confirmed"))
			Expect(t.Await("confirmed", v1alpha1.PhaseConfirmed).Status.Receipt).To(Equal(before["confirmed"].Receipt))
			Expect(t.Outbox.Sends()).To(HaveLen(5))
		})
	}
})
