package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/decide"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
	"actiongate.dev/actiongate/test/apitap"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The archiver", Ordered, ContinueOnFailure, longSpecs, long, func() {
	var c *archivingCluster
	BeforeAll(func(ctx context.Context) {
		c = startArchivingCluster()
		Expect(c.operator.Start(ctx)).To(Succeed())
	})

	It("answers for archived names through kubectl, the plugin and MCP", func(ctx context.Context) {
		t, keyless := c.messageTenant(), c.messageTenant(func(t *fixture.Tenant) {
			t.Definition.Spec.Tool = &v1alpha1.Tool{Name: "say", Passthrough: true}
		})
		connect := func(t *fixture.Tenant, tool, input string) func() *sdk.CallToolResult {
			c.Admin.Kubectl("create", "clusterrolebinding", t.Name, "--clusterrole=actiongate-catalog",
				"--group=system:serviceaccounts:"+t.Name).Succeeds()
			server := t.Agent.Command(ctx, c.Program("kubectl-actiongate"), "mcp", "-n", t.Name)
			session, err := sdk.NewClient(&sdk.Implementation{Name: "spec", Version: "1"}, nil).
				Connect(ctx, &sdk.CommandTransport{Command: server}, nil)
			Expect(err).NotTo(HaveOccurred())
			DeferCleanup(func() { _ = session.Close() })
			return func() *sdk.CallToolResult {
				result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(input)})
				Expect(err).NotTo(HaveOccurred())
				return result
			}
		}
		callKeyed := connect(t, t.Definition.Name, `{"key": "mcp", "arguments": {"message": "mcp"}}`)
		callKeyless := connect(keyless, "say", `{"message": "Hello."}`)
		request := func(message string) testenv.Result {
			return t.Agent.Plugin("request", t.Definition.Name, "-n", t.Name, "--key", "plugin", "--wait",
				"--arg", "message="+message)
		}
		receipt := t.Await(say(t, "kubectl"), v1alpha1.PhaseConfirmed).Status.Receipt
		t.Await(say(t, "erased"), v1alpha1.PhaseConfirmed)
		request("first").Succeeds()
		Expect(callKeyed().IsError).To(BeFalse())
		Expect(callKeyless().IsError).To(BeFalse())
		Eventually(retained(t)).Should(BeEmpty())
		Eventually(retained(keyless)).Should(BeEmpty())
		applied := []string{"kubectl Applied", "erased Applied", "plugin Applied", "mcp Applied"}
		Expect(c.logged(t)(Default)).To(ConsistOf(applied))

		Expect(t.Await(say(t, "kubectl"), v1alpha1.PhaseConfirmed).Status.Receipt).To(Equal(receipt))
		Expect(callKeyed().StructuredContent).To(HaveKeyWithValue("outcome", "confirmed"))
		Expect(request("other").Stdout).To(ContainSubstring("used before"))
		Expect(callKeyless().IsError).To(BeFalse(), "a call with no key is a new one")
		Eventually(retained(t)).Should(BeEmpty())
		Expect(c.logged(t)(Default)).To(ConsistOf(append(applied, "plugin KeyReused")))

		By("refusing the name of an erased record")
		GinkgoT().Setenv("PGPASSWORD", c.database.Password)
		store, err := archive.Open(ctx, c.database.URL)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(store.Close)
		key, err := anchor.ReadKey(ctx, c.Admin, localcluster.Namespace)
		Expect(err).NotTo(HaveOccurred())
		_, err = (&archive.Log{Store: store, Key: *key}).Erase(ctx, c.state(Default).Checkpoint, &audit.Erasure{
			Tenant: t.Name, Request: "erased", By: "admin", Comment: "A test.", Time: metav1.NowMicro(),
		})
		Expect(err).NotTo(HaveOccurred())
		t.AwaitReason(say(t, "erased"), v1alpha1.ReasonKeyReused)
		request("first").Succeeds()
		Eventually(retained(t)).Should(BeEmpty())
		Expect(t.Outbox.Effects()).To(HaveLen(4))
		Expect(keyless.Outbox.Effects()).To(HaveLen(2))
	})

	It("loses nothing, logs nothing twice and frees no name, wherever it crashes", func(ctx context.Context) {
		t := c.messageTenant(fixture.Level(v1alpha1.LevelReview))
		crash := func(trap *apitap.Trap, next apitap.Write) *apitap.Trap {
			GinkgoHelper()
			Eventually(trap.Sprung).Should(BeClosed())
			c.operator.Kill()
			Expect(c.logged(t)(Default)).To(ConsistOf("send Applied"))
			trap = c.tap.Trap(next, apitap.HoldAfter)
			Expect(c.operator.Start(ctx)).To(Succeed())
			return trap
		}
		checkpoint := apitap.Write{Path: "configmaps/" + anchor.ConfigMapName, Body: anchor.CheckpointEntry}
		deletion := func(resource string) apitap.Write {
			return apitap.Write{Path: t.Name + "/" + resource + "/", Body: "preconditions"}
		}
		t.Review(say(t, "send"))
		Eventually(retainedAnywhere(c.Env)).Should(Equal(1), "earlier specs' requests must have gone")
		before := c.state(Default).Checkpoint.N
		trap := c.tap.Trap(checkpoint, apitap.HoldBefore)
		t.Approve("send")
		Eventually(trap.Sprung).Should(BeClosed())
		Expect(c.state(Default).Checkpoint.N).To(Equal(before))
		Expect(retained(t)(Default)).To(HaveLen(3))

		trap = crash(trap, checkpoint)
		trap = crash(trap, deletion("approvals"))
		Expect(c.state(Default).Checkpoint.N).To(Equal(before + 1))
		trap = crash(trap, deletion("actionrequests"))
		trap = crash(trap, deletion("operations"))
		Eventually(trap.Sprung).Should(BeClosed())
		Expect(retained(t)(Default)).To(BeEmpty())
		t.Await(say(t, "send"), v1alpha1.PhaseConfirmed)
		trap.Release()
		Eventually(retained(t)).Should(BeEmpty())
		Expect(c.logged(t)(Default)).To(ConsistOf("send Applied"))
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})

	It("keeps what is still needed, and lets no stray Operation answer for a name", func(ctx context.Context) {
		t, owed, reviewed := c.messageTenant(), c.messageTenant(), c.messageTenant(fixture.Level(v1alpha1.LevelReview))
		channel := owed.AddChannel(fixture.Durable, func(c *fixture.Channel) {
			c.Receiver.OnSend(provider.Always(provider.Refuse(503)))
		})
		owed.Await(say(owed, "owed"), v1alpha1.PhaseConfirmed)
		Expect(fixture.Decide(reviewed.Founder, reviewed.Review(say(reviewed, "no")), v1alpha1.VerdictReject, "")).
			To(Succeed())
		reviewed.Await("no", v1alpha1.PhaseDenied)
		t.Grant("gitops-requester", fixture.Requester, t.GitOps)
		Expect(t.GitOps.Create(ctx, t.NewRequest("flux", fixture.Targets(), func(r *v1alpha1.ActionRequest) {
			r.Labels = map[string]string{"kustomize.toolkit.fluxcd.io/name": "apps"}
		}))).To(Succeed())
		t.Await("flux", v1alpha1.PhaseConfirmed)
		t.Await(say(t, "awaited", func(r *v1alpha1.ActionRequest) {
			r.Annotations = map[string]string{v1alpha1.AnnotationAwaited: "true"}
		}), v1alpha1.PhaseConfirmed)
		t.Await(say(t, "send"), v1alpha1.PhaseConfirmed)
		origin := t.Operation("send").Spec.Origin
		Eventually(retained(t)).
			Should(ConsistOf("request flux", "operation flux", "request awaited", "operation awaited"))
		Expect(retained(owed)(Default)).To(HaveLen(2))
		Expect(retained(reviewed)(Default)).To(HaveLen(3))

		channel.Receiver.OnSend(nil)
		Expect(fixture.PatchSpec(reviewed.Founder, reviewed.Operation("no"), "lift: {comment: Wrong row.}")).
			To(Succeed())
		t.DeleteRequest("flux")
		fixture.Update(t, t.NewRequest("awaited"), func(r *v1alpha1.ActionRequest) { r.Annotations = nil })
		stray := &v1alpha1.Operation{
			ObjectMeta: metav1.ObjectMeta{Namespace: t.Name, Name: "send"}, Spec: decide.BlankOperation(origin),
		}
		stray.Spec.Closed = &decide.Deleted().State
		var err error
		stray.Spec.Seal, err = keyringOf(c.Env).Seal(seal.Operation(stray), time.Now())
		Expect(err).NotTo(HaveOccurred())
		Expect(asOperator(c.Env).Create(ctx, stray)).To(Succeed())
		t.Await(say(t, "send"), v1alpha1.PhaseConfirmed)
		for _, tenant := range []*fixture.Tenant{t, owed, reviewed} {
			Eventually(retained(tenant)).Should(BeEmpty())
		}
		Expect(c.logged(t)(Default)).To(ConsistOf("flux Applied", "awaited Applied", "send Applied"))
		Expect(c.records(Default, reviewed.Name)).
			To(HaveExactElements(HaveField("Lift", BeNil()), HaveField("Lift.Comment", "Wrong row.")))
		Expect(t.Outbox.Effects()).To(HaveLen(3))
	})

	It("keeps an ended request until a stalled sender has added its answer", func(ctx context.Context) {
		t := fixture.NewTenant(c.Env, fixture.Level(v1alpha1.LevelAutonomous), quickSettling)
		stalled := c.tap.Trap(recordWrite, apitap.HoldAfter)
		t.Request("send")
		Eventually(stalled.Sprung).Should(BeClosed())
		other := c.database.GiveTo(c.NewOperator("--archive-after=0s"))
		DeferCleanup(other.Kill)
		Expect(other.Start(ctx)).To(Succeed())
		t.AwaitSentOnce("send")
		// That is longer than any other ended request stays.
		Consistently(retained(t)).WithTimeout(8 * time.Second).Should(ContainElement("operation send"))

		stalled.Release()
		Eventually(retained(t)).WithTimeout(time.Minute).Should(BeEmpty())
		records := c.records(Default, t.Name)
		Expect(records[len(records)-1].Attempts).To(HaveEach(HaveField("AnsweredAt", Not(BeNil()))))
		Expect(t.Outbox.Sends()).To(HaveLen(1))
	})

	It("starts and carries open work on while the database is away, and deletes nothing", func(ctx context.Context) {
		t := c.messageTenant(fixture.Level(v1alpha1.LevelReview))
		t.Review(say(t, "open"))
		c.operator.Kill()
		c.database.Server.Halt()
		DeferCleanup(c.database.Server.Resume)
		Expect(c.operator.Start(ctx)).To(Succeed())
		c.awaitTrouble(v1alpha1.ReasonArchiveUnavailable)
		t.Approve("open")
		t.Await("open", v1alpha1.PhaseConfirmed)
		waiting := t.AwaitReason(say(t, "new"), v1alpha1.ReasonArchiveUnavailable).Status
		Expect(waiting.Message + waiting.Remedy).
			NotTo(Or(ContainSubstring("127.0.0.1"), ContainSubstring(c.database.Name)))
		Expect(c.Admin.Delete(ctx, t.Operation("open"))).To(fixture.BeRefused(v1alpha1.ReasonArchiveUnavailable))

		Expect(c.database.Server.Resume(ctx)).To(Succeed())
		c.awaitTrouble("")
		t.Review("new")
		t.DeleteRequest("new")
		Eventually(retained(t)).Should(BeEmpty())
		Expect(c.logged(t)(Default)).To(ConsistOf("open Applied", "new Deleted"))
	})

	It("names a read-only, full or damaged database, and a lost key, when idle", func(ctx context.Context) {
		t := c.messageTenant()
		Expect(c.database.SetReadOnly(ctx, true)).To(Succeed())
		c.awaitTrouble(v1alpha1.ReasonArchiveReadOnly)
		t.Await(say(t, "send"), v1alpha1.PhaseConfirmed)
		Expect(c.Admin.Delete(ctx, t.Operation("send"))).To(fixture.BeRefused(v1alpha1.ReasonUnresolved, "no record"))
		Expect(c.database.SetReadOnly(ctx, false)).To(Succeed())
		Eventually(retained(t)).Should(BeEmpty())

		Expect(c.database.Exec(ctx,
			`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'`,
			`CREATE TRIGGER no_room BEFORE INSERT ON actiongate_log EXECUTE FUNCTION no_room()`)).To(Succeed())
		c.awaitTrouble(v1alpha1.ReasonArchiveFull)
		misfile := func(from, to string) string {
			return fmt.Sprintf(`UPDATE actiongate_log SET request = '%s' WHERE tenant = '%s' AND request = '%s'`,
				to, t.Name, from)
		}
		Expect(c.database.Exec(ctx, misfile("send", "other"), `DROP FUNCTION no_room CASCADE`)).To(Succeed())
		c.awaitTrouble(v1alpha1.ReasonArchiveDamaged)
		Expect(c.database.Exec(ctx, misfile("other", "send"))).To(Succeed())
		c.awaitTrouble("")

		secret, was := &corev1.Secret{}, c.state(Default).Checkpoint
		key := client.ObjectKey{Namespace: localcluster.Namespace, Name: anchor.SecretName}
		Expect(c.Admin.Get(ctx, key, secret)).To(Succeed())
		Expect(c.Admin.Delete(ctx, secret)).To(Succeed())
		c.Admin.Kubectl("delete", "configmap", anchor.ConfigMapName, "-n", localcluster.Namespace).Succeeds()
		c.awaitTrouble(v1alpha1.ReasonKeyUnavailable)
		Expect(c.state(Default).Checkpoint).To(Equal(was))
		secret.ResourceVersion = ""
		Expect(c.Admin.Create(ctx, secret)).To(Succeed())
		c.awaitTrouble("")
	})

	It("frees no name with no URL or an older database, until the loss is accepted", func(ctx context.Context) {
		t := c.messageTenant()
		t.Await(say(t, "kept"), v1alpha1.PhaseConfirmed)
		Eventually(c.logged(t)).Should(HaveLen(1))
		backup, err := c.database.Copy(ctx)
		Expect(err).NotTo(HaveOccurred())
		t.Await(say(t, "lost"), v1alpha1.PhaseConfirmed)
		Eventually(retained(t)).Should(BeEmpty())

		c.operator.Kill()
		forgetful := c.StartOperator("--retention=1s")
		Expect(t.AwaitReason(say(t, "lost"), v1alpha1.ReasonArchiveUnavailable).Status.Message).
			To(ContainSubstring("missing from the operator's settings"))
		Eventually(c.state).Should(HaveField("Message", ContainSubstring("no --archive-url")))
		forgetful.Kill()

		Expect(c.database.Restore(ctx, backup)).To(Succeed())
		Expect(c.operator.Start(ctx)).To(Succeed())
		c.awaitTrouble(v1alpha1.ReasonArchiveRolledBack)
		accept := func(size int64) {
			c.Admin.Kubectl("annotate", "configmap", anchor.ConfigMapName, "-n", localcluster.Namespace, "--overwrite",
				fmt.Sprint(anchor.AcceptLossAnnotation, "=", size)).Succeeds()
		}
		size := c.state(Default).Checkpoint.N
		accept(size - 1)
		t.AwaitReason("lost", v1alpha1.ReasonArchiveRolledBack)
		Consistently(c.state).WithTimeout(2 * time.Second).Should(HaveField("Checkpoint.N", size))
		Expect(t.Outbox.Effects()).To(HaveLen(2))

		accept(size)
		c.awaitTrouble("")
		t.Await("lost", v1alpha1.PhaseConfirmed)
		t.Await(say(t, "kept"), v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(3))
	})

	It("takes the first release's records, whole or not, but no forgery", func(ctx context.Context) {
		text, err := os.ReadFile(filepath.Join(storedSets(), "v0.1.0.yaml"))
		Expect(err).NotTo(HaveOccurred())
		objects := testenv.Objects(string(text))
		t := &fixture.Tenant{Name: objects[0].GetName(), Env: c.Env}
		objects = slices.DeleteFunc(objects, func(object *unstructured.Unstructured) bool {
			name := object.GetName()
			switch object.GetKind() {
			case "Namespace", "Secret":
				return false
			case "Approval":
				name, _, _ = unstructured.NestedString(object.Object, "spec", "subject", "request")
			case "Operation":
				if name == "stale" {
					Expect(unstructured.SetNestedField(object.Object, "other", "spec", "origin", "action")).
						To(Succeed())
				}
				if name == "denied" || name == "partial" {
					return true
				}
			case "ActionRequest":
			default:
				return true
			}
			return !storedPhases[name].Final()
		})
		c.operator.Kill()
		loadStored(ctx, c.Env, objects)
		Expect(c.operator.Start(ctx)).To(Succeed())

		Eventually(retained(t)).Should(And(ContainElement("operation stale"), HaveEach(HaveSuffix(" stale"))))
		whole := func(name string) OmegaMatcher {
			return And(HaveField("Request", name), HaveField("Phase", storedPhases[name]),
				HaveField("OperationLost", false))
		}
		lost := func(name string) OmegaMatcher {
			return And(HaveField("Request", name), HaveField("Phase", storedPhases[name]),
				HaveField("OperationLost", true))
		}
		Expect(c.records(Default, t.Name)).To(ConsistOf(whole("confirmed"), whole("failed"), whole("conflict"),
			whole("expired"), whole("cancelled"), lost("denied"), lost("partial")))
		Eventually(func() string { return c.Admin.Kubectl("get", "events", "-n", t.Name).Succeeds() }).
			Should(ContainSubstring("stays out of the archive"))
		Expect(c.Admin.Delete(ctx, t.Operation("stale"))).To(Succeed())
	})
})

// retainedAnywhere counts the requests in a cluster.
func retainedAnywhere(env *testenv.Env) func(Gomega) int {
	return func(g Gomega) int {
		var requests v1alpha1.ActionRequestList
		g.Expect(env.Admin.List(context.Background(), &requests)).To(Succeed())
		return len(requests.Items)
	}
}
