package e2e

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/rig"
	"actiongate.dev/actiongate/test/testenv"
)

const nextVersion = v1alpha1.SchemaVersion + 1

// asOperator writes as another replica does, past the webhooks.
func asOperator(env *testenv.Env) *testenv.Identity {
	return env.Impersonating(rest.ImpersonationConfig{
		UserName: "system:serviceaccount:" + localcluster.Namespace + ":actiongate", Groups: []string{"system:masters"},
	})
}

// editCRD applies a JSON patch to one of the gate's CRDs, and its inverse when undo is called or the spec ends.
func editCRD(env *testenv.Env, resource, patch, inverse string) (undo func()) {
	GinkgoHelper()
	crd := testenv.Objects("{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}")[0]
	crd.SetName(resource + "." + v1alpha1.Group)
	apply := func(patch string) {
		Expect(env.Admin.Patch(context.Background(), crd, client.RawPatch(types.JSONPatchType, []byte(patch)))).
			To(Succeed())
	}
	apply(patch)
	undo = func() {
		apply(inverse)
		inverse = "[]"
	}
	DeferCleanup(undo)
	return undo
}

func raiseVersion(env *testenv.Env, resource string) (undo func()) {
	GinkgoHelper()
	const set = `[{"op": "replace", "path": "/metadata/labels/actiongate.dev~1schema-version", "value": "%d"}]`
	return editCRD(env, resource, fmt.Sprintf(set, nextVersion), fmt.Sprintf(set, v1alpha1.SchemaVersion))
}

// addField gives a kind the string field "novel", under a path of properties such as "spec".
func addField(env *testenv.Env, resource, under string) (undo func()) {
	GinkgoHelper()
	path := "/spec/versions/0/schema/openAPIV3Schema/properties/" + under + "/properties/novel"
	return editCRD(env, resource,
		`[{"op": "add", "path": "`+path+`", "value": {"type": "string"}}]`, `[{"op": "remove", "path": "`+path+`"}]`)
}

var _ = Describe("Beside a newer version, a replica", Ordered, ContinueOnFailure, longSpecs, long, func() {
	var (
		env   *testenv.Env
		lag   *apitap.Lag
		newer *testenv.Identity
	)
	pending := MatchError(ContainSubstring(string(v1alpha1.ReasonUpgradePending)))
	stored := func(t *fixture.Tenant, kind, name string) *unstructured.Unstructured {
		GinkgoHelper()
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
		Expect(env.Admin.Get(context.Background(), t.Key(name), object)).To(Succeed())
		return object
	}
	// labelOnce is a write that client-go doesn't repeat.
	labelOnce := func(t *fixture.Tenant, request string) func() error {
		raw := kubernetes.NewForConfigOrDie(env.Config).RESTClient()
		return func() error {
			return raw.Patch(types.MergePatchType).
				Body([]byte(`{"metadata": {"labels": {"team": "sales"}}}`)).MaxRetries(0).
				AbsPath("apis", v1alpha1.GroupVersion.String(), "namespaces", t.Name, "actionrequests", request).
				Do(context.Background()).Error()
		}
	}

	BeforeAll(func() {
		env = idleCluster()
		kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
		tap, err := apitap.Start(env.Access, kubeconfig)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(tap.Close)
		lag = tap.Lag()
		env.StartOperator("--kubeconfig=" + kubeconfig)
		newer = asOperator(env)
	})

	It("admits and sends nothing under newer CRDs, keeps their fields, and goes on when they are its own", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		Expect(fixture.PatchSpec(env.Admin, t.Provider, "suspend: true")).To(Succeed())
		request := t.Request("approved")
		t.Approve("approved")
		t.AwaitReason("approved", v1alpha1.ReasonProviderUnavailable)
		t.Request("open", fixture.Arguments("message: Another."))
		t.Review("open")
		awaitsPeople := t.Await("open", v1alpha1.PhaseAwaitingApproval).Status.State

		addField(env, "actionrequests", "status")
		rollBack := raiseVersion(env, "actionrequests")
		Eventually(labelOnce(t, "open")).Should(pending)
		Eventually(func(g Gomega) map[string]any {
			g.Expect(newer.Status().Patch(ctx, request, rig.MergePatch(`{"status": {"novel": "kept"}}`))).To(Succeed())
			return stored(t, "ActionRequest", "approved").Object
		}).Should(HaveKeyWithValue("status", HaveKey("novel")))
		Expect(fixture.PatchSpec(newer, t.Provider, "suspend: false")).To(Succeed())

		waiting := t.AwaitReason("approved", v1alpha1.ReasonUpgradePending).Status
		Expect(waiting.Message).To(ContainSubstring("has schema version " + strconv.Itoa(nextVersion)))
		Expect(stored(t, "ActionRequest", "approved").Object).
			To(HaveKeyWithValue("status", HaveKeyWithValue("novel", "kept")))
		Expect(t.AwaitReason("open", v1alpha1.ReasonUpgradePending).Status.Phase).
			To(Equal(v1alpha1.PhaseAwaitingApproval))
		repeated := make(chan error, 1)
		go func() {
			repeated <- t.Agent.Create(ctx, t.NewRequest("meanwhile", fixture.Arguments("message: A third.")))
		}()
		_, err := env.Cluster.StartOperator(ctx)
		Expect(err).To(MatchError(ContainSubstring("Install the CRDs and the operator of one release")))
		Expect(repeated).NotTo(Receive())
		Expect(t.Outbox.Sends()).To(BeEmpty())
		Expect(env.Admin.Get(ctx, client.ObjectKeyFromObject(t.Provider), t.Provider)).To(Succeed())
		Expect(t.Provider.Status.ObservedGeneration).To(BeNumerically("<", t.Provider.Generation))

		Expect(newer.Patch(ctx, request, rig.MergePatch(`{"spec": {"cancel": true}}`))).To(Succeed())
		rollBack()
		Eventually(repeated).Should(Receive(Succeed()))
		t.Await("approved", v1alpha1.PhaseCancelled)
		Eventually(func() v1alpha1.State { return t.Status("open").State }).Should(Equal(awaitsPeople))
		t.Approve("open")
		t.Await("open", v1alpha1.PhaseConfirmed)
	})

	It("admits nothing beside a kind that it doesn't know, which doctor names", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		t.Request("send")
		kind := testenv.Objects(fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: novelties.actiongate.dev, labels: {actiongate.dev/schema-version: "%d"}}
spec:
  group: actiongate.dev
  names: {kind: Novelty, plural: novelties}
  scope: Cluster
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]`,
			nextVersion))[0]
		Expect(env.Admin.Create(ctx, kind)).To(Succeed())
		remove := func() error { return env.Admin.Delete(context.Background(), kind) }
		DeferCleanup(func() { Eventually(remove).Should(MatchError(ContainSubstring("not found"))) })
		Eventually(labelOnce(t, "send")).Should(pending)
		Expect(env.Admin.Plugin("doctor", "-n", t.Name).Stdout).
			To(MatchRegexp(`VersionMismatch.*\n.*novelties.actiongate.dev`))
		Expect(remove()).To(Succeed())
		Eventually(labelOnce(t, "send")).Should(Succeed())
	})

	It("strips no field and sends nothing while its watch of the CRDs is behind", func(ctx context.Context) {
		t := fixture.NewTenant(env, fixture.NoChanges)
		request := t.Request("send")
		approval := t.Review("send")
		lag.Freeze("customresourcedefinitions", time.Hour)
		DeferCleanup(lag.Thaw)
		addField(env, "actionrequests", "spec")
		addField(env, "approvals", "spec/properties/decisions/items")
		rollBack := raiseVersion(env, "actionpolicies")

		novel := testenv.Objects(
			t.Expand(`{apiVersion: actiongate.dev/v1alpha1, kind: ActionRequest, metadata: {name: novel, namespace: $TENANT},
  spec: {action: send-quote-$TENANT, targets: [{name: quote-17}], arguments: {message: Hello.}, novel: x}}`))[0]
		decision := rig.MergePatch(
			`{"spec": {"decisions": [{"approver": %q, "verdict": "Approve", "digest": %q, "novel": "x"}]}}`,
			t.Founder.Name, approval.Spec.Subject.Digest)
		for _, write := range []func() error{
			func() error { return t.Agent.Create(ctx, novel.DeepCopy(), client.DryRunAll) },
			func() error {
				return t.Agent.Patch(ctx, request.DeepCopy(),
					rig.MergePatch(`{"spec": {"cancel": true, "novel": "x"}}`), client.DryRunAll)
			},
			func() error { return t.Founder.Patch(ctx, approval.DeepCopy(), decision, client.DryRunAll) },
		} {
			Eventually(write).Should(And(pending, MatchError(ContainSubstring(".novel"))))
		}

		t.Approve("send")
		t.AwaitReason("send", v1alpha1.ReasonUpgradePending)
		Expect(t.Outbox.Sends()).To(BeEmpty())
		rollBack()
		t.Await("send", v1alpha1.PhaseConfirmed)
	})

	It("does not deny a request whose seal it can't judge for a field or a format that it doesn't know", func(ctx context.Context) {
		t := fixture.NewTenant(env, fixture.NoChanges)
		addField(env, "actionrequests", "spec")
		coveringNovel := fmt.Sprintf(`{"novel": "x", "seal": {"mac": "%064d"}}`, 0)
		for name, edit := range map[string]string{"field": coveringNovel, "format": `{"seal": {"format": "v2"}}`} {
			request := t.Request(name, ownQuote(t, name, fixture.QuoteCents))
			t.Review(name)
			Eventually(func() error {
				return newer.Patch(ctx, request, rig.MergePatch(`{"spec": %s}`, edit), client.FieldValidation("Strict"))
			}).Should(Succeed())
			Expect(t.AwaitReason(name, v1alpha1.ReasonUpgradePending).Status.Phase).To(Equal(v1alpha1.PhasePending))
			t.DeleteRequest(name)
		}
	})

	It("after a rollback, writes nothing to records that the newer version sealed", func(ctx context.Context) {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous), fixture.NoChanges)
		t.Request("ended")
		t.Await("ended", v1alpha1.PhaseConfirmed)
		newerKeyID := fmt.Sprintf("%s:schema-%d", seal.KeyOf(t.Operation("ended").Spec.Seal.KeyID), nextVersion)

		request := t.NewRequest("open", fixture.Arguments("message: Another."))
		Expect(t.Agent.Create(ctx, request, client.DryRunAll)).To(Succeed())
		request.Spec.Seal.Format, request.Spec.Seal.KeyID, request.Spec.Cancel = seal.Format, newerKeyID, true
		Expect(newer.Create(ctx, request)).To(Succeed())
		Eventually(func(g Gomega) []corev1.Event {
			var events corev1.EventList
			g.Expect(env.Admin.List(ctx, &events, t.InNamespace())).To(Succeed())
			return events.Items
		}).Should(ContainElement(HaveField("Reason", string(v1alpha1.ReasonUpgradePending))))
		Expect(labelOnce(t, "open")()).To(pending)
		Expect(stored(t, "ActionRequest", "open").GetResourceVersion()).To(Equal(request.ResourceVersion))
		Expect(env.Admin.Plugin("doctor", "-n", t.Name).Stdout).To(MatchRegexp(`VersionMismatch.*\n.*such as open`))

		operation := t.Operation("ended")
		Expect(newer.Patch(ctx, operation, rig.MergePatch(`{"spec": {"seal": {"keyID": %q}}}`, newerKeyID))).
			To(Succeed())
		Expect(t.Founder.Patch(ctx, operation, rig.MergePatch(`{"metadata": {"labels": {"team": "sales"}}}`))).
			To(pending)
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("after a rollback, sends nothing under a definition, policy or Provider with a field that it doesn't know", func(ctx context.Context) {
		t := fixture.NewTenant(env, fixture.NoChanges)
		policy := t.AddPolicy("review", v1alpha1.Rule{Name: "all", Level: v1alpha1.LevelReview})
		for i, declared := range []client.Object{t.Definition, policy, t.Provider} {
			name := "send-" + strconv.Itoa(i)
			t.Request(name, fixture.Arguments("message: "+name))
			t.Review(name)
			Expect(fixture.PatchSpec(newer, declared, "novel: x")).To(Succeed())
			mend := func() error {
				return env.Admin.Patch(context.Background(), declared, rig.MergePatch(`{"spec": {"novel": null}}`))
			}
			DeferCleanup(mend)
			t.Approve(name)
			Expect(t.AwaitReason(name, v1alpha1.ReasonUpgradePending).Status.Message).To(
				And(ContainSubstring(declared.GetName()), ContainSubstring("spec.novel")))
			Eventually(func(g Gomega) client.Object {
				g.Expect(env.Admin.Get(ctx, client.ObjectKeyFromObject(declared), declared)).To(Succeed())
				return declared
			}).Should(HaveField("Status.Conditions",
				ContainElement(HaveField("Reason", string(v1alpha1.ReasonUpgradePending)))))
			Expect(t.Outbox.Sends()).To(HaveLen(i))
			Expect(mend()).To(Succeed())
			t.Await(name, v1alpha1.PhaseConfirmed)
		}
	})
})
