package integration

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fluxcd/pkg/ssa"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("A decision sent through Git", func() {
	var (
		t    *fixture.Tenant
		repo *decisionRepo
		seen *v1alpha1.Approval
		// key is the founder's.
		key string
	)
	BeforeEach(func() {
		t = fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
		repo, key = newDecisionRepo(t), enrolWithKey(t, t.Founder)
		t.Request("send")
		seen = t.Review("send")
	})
	deliverApproval := func() {
		GinkgoHelper()
		repo.sign(t.Founder, key, "approve", seen).Succeeds()
		repo.deliver()
		awaitJudgement(t, seen, t.Founder, v1alpha1.ReasonCounted)
	}
	expectNoDrift := func() {
		GinkgoHelper()
		before := fixture.Get[v1alpha1.Approval](t, seen.Name)
		Expect(repo.reconcile()).To(HaveEach(ssa.UnchangedAction))
		after := fixture.Get[v1alpha1.Approval](t, seen.Name)
		Expect(after.Spec).To(Equal(before.Spec))
		Expect(after.Generation).To(Equal(before.Generation))
	}

	It("reaches a quorum in one file, with no drift, and records who delivered", func() {
		t.AddPolicy("finance", v1alpha1.Rule{Name: "finance", Level: v1alpha1.LevelQuorum,
			Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}}})
		seen = t.NextReview(seen)
		deliverApproval()
		expectNoDrift()
		Expect(t.Outbox.Sends()).To(BeEmpty())

		Expect(repo.sign(t.Accountant, enrolWithKey(t, t.Accountant, "finance"), "approve", seen)).
			To(exitSaying(cli.ExitOK, t.Founder.Name+", "+t.Accountant.Name))
		Expect(repo.deliver()).To(Equal(map[string]ssa.Action{seen.Name: ssa.ConfiguredAction}))
		t.AwaitSentOnce("send")
		expectNoDrift()
		Expect(t.Operation("send").Spec.Decisions).To(And(
			ConsistOf(HaveField("Approver", t.Founder.Name), HaveField("Approver", t.Accountant.Name)),
			HaveEach(HaveField("DeliveredBy", t.GitOps.Name))))
	})

	It("puts nothing of the view into Git, and keeps Argo CD from deleting its Approval", func() {
		repo.sign(t.Founder, key, "approve", seen).Succeeds()
		text := textOfFile(repo.fileOf(seen))
		Expect(seen.Spec.View.Summary).To(ContainSubstring("buyer@acme.example"))
		for _, private := range []string{"acme", fixture.Quote, fmt.Sprint(fixture.QuoteCents), "sales-agent"} {
			Expect(text).NotTo(ContainSubstring(private))
		}
		repo.deliver()
		const options = "argocd.argoproj.io/sync-options"
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Annotations).To(
			HaveKeyWithValue(options, "ServerSideApply=true,Prune=false,Delete=false"))

		By("adding the protections to a file that was begun by hand")
		for annotations, want := range map[string]string{
			"":                    "",
			", annotations: null": "",
			", annotations: {" + options + ": 'Validate=false, Delete=confirm'}": ",Validate=false",
		} {
			repo.write(seen.Name+".yaml", fmt.Sprintf(
				"apiVersion: actiongate.dev/v1alpha1\nkind: Approval\nmetadata: {name: %s, namespace: %s%s}\nspec: {decisions: []}\n",
				seen.Name, t.Name, annotations))
			repo.sign(t.Founder, key, "approve", seen).Succeeds()
			Expect(testenv.Objects(textOfFile(repo.fileOf(seen)))[0].GetAnnotations()).To(And(
				HaveKeyWithValue(options, "ServerSideApply=true,Prune=false,Delete=false"+want),
				HaveKeyWithValue("kustomize.toolkit.fluxcd.io/prune", "disabled")))
		}
	})

	It("stands beside a direct decision, and outlasts its removal from the file", func() {
		t.Suspend(true)
		deliverApproval()
		Expect(approveByDigest(t.Partner, seen, "--wait=0")).To(exitSaying(cli.ExitOK))
		repo.reconcile()
		expectNoDrift()

		head, _, _ := strings.Cut(textOfFile(repo.fileOf(seen)), "  decisions:")
		repo.write(seen.Name+".yaml", head+"  decisions: []\n")
		repo.deliver()
		expectNoDrift()
		t.Suspend(false)
		t.AwaitSentOnce("send")
	})

	It("is not blocked by a stale or an orphaned file", func() {
		stale := seen
		repo.sign(t.Founder, key, "approve", stale).Succeeds()
		repo.write("orphan.yaml",
			strings.ReplaceAll(textOfFile(repo.fileOf(stale)), stale.Name, "gone-0123456789abcdef"))
		t.EditQuote("amountCents: 650000")
		seen = t.NextReview(stale)

		deliverApproval()
		awaitJudgement(t, stale, t.Founder, v1alpha1.ReasonTooLate)
		t.AwaitApproval("gone-0123456789abcdef", v1alpha1.ApprovalOrphaned)
		expectNoDrift()
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Status.Progress).To(Equal("1/2"))
	})

	It("is admitted, and doesn't count, unless that person signed just that", func() {
		repo.sign(t.Founder, key, "approve", seen).Succeeds()
		signed := textOfFile(repo.fileOf(seen))
		unsigned, _, _ := strings.Cut(signed, "    signature:")
		for _, step := range []struct {
			text   string
			reason v1alpha1.Reason
		}{
			{unsigned, v1alpha1.ReasonUnsigned},
			{strings.Replace(signed, `"Approve"`, `"Reject"`, 1), v1alpha1.ReasonBadSignature},
			{
				strings.Replace(signed, seen.Spec.Subject.Digest, "sha256:"+strings.Repeat("0", 64), 1),
				v1alpha1.ReasonWrongDigest,
			},
			{signed, v1alpha1.ReasonCounted},
			{unsigned, v1alpha1.ReasonCounted},
		} {
			repo.write(seen.Name+".yaml", step.text)
			repo.deliver()
			awaitJudgement(t, seen, t.Founder, step.reason)
		}
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions[0].Signature).
			NotTo(BeEmpty(), "an entry that counts is not displaced")

		By("signing in another's name")
		enrolWithKey(t, t.Partner)
		repo.sign(t.Founder, key, "approve", seen, "--approver", t.Partner.Name).Succeeds()
		repo.deliver()
		awaitJudgement(t, seen, t.Partner, v1alpha1.ReasonUnknownKey)
		Expect(t.Founder.Plugin("show", "send")).
			To(exitSaying(cli.ExitOK, "1/2", "Does not count (UnknownKey)", "delivered by "+t.GitOps.Name))
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	DescribeTable("is withdrawn before dispatch", func(withdraw func(), reason v1alpha1.Reason) {
		deliverApproval()
		t.Grant("partner", fixture.Approver, t.Partner)
		withdraw()

		Expect(approveByDigest(t.Partner, seen)).To(exitSaying(cli.ExitOK, "Your approval counts (1/2)"))
		awaitJudgement(t, seen, t.Founder, reason)
		Expect(t.Outbox.Sends()).To(BeEmpty())
	},
		Entry("by removing the key", func() {
			fixture.Update(t, fixture.Get[v1alpha1.Approver](t, t.Founder.Name), func(a *v1alpha1.Approver) {
				a.Spec.SSHKeys = nil
			})
		}, v1alpha1.ReasonUnknownKey),
		Entry("by the key's expiry", func() {
			past := metav1.NewTime(time.Now().Add(-time.Second))
			fixture.Update(t, fixture.Get[v1alpha1.Approver](t, t.Founder.Name), func(a *v1alpha1.Approver) {
				a.Spec.SSHKeys[0].NotAfter = &past
			})
		}, v1alpha1.ReasonUnknownKey),
		Entry("by removing the right", func() { t.Revoke("approver") }, v1alpha1.ReasonNotAuthorized),
	)

	It("is withdrawn even after it has completed a quorum, while nothing has been sent", func() {
		t.Outbox.OnSend(provider.Always(provider.Refuse(http.StatusTooManyRequests)))
		deliverApproval()
		Expect(approveByDigest(t.Partner, seen, "--wait=0")).To(exitSaying(cli.ExitOK, "Approved."))
		Eventually(t.Outbox.Sends).ShouldNot(BeEmpty())

		fixture.Update(t, fixture.Get[v1alpha1.Approver](t, t.Founder.Name), func(a *v1alpha1.Approver) {
			a.Spec.SSHKeys = nil
		})
		t.Await("send", v1alpha1.PhaseDenied)
		Expect(t.Outbox.Effects()).To(BeEmpty())
	})

	It("gives no authority when its Approval is pruned and created again", func(ctx context.Context) {
		deliverApproval()
		pruner := ssa.NewResourceManager(env.Admin, nil,
			ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"})
		options := ssa.DefaultDeleteOptions()
		options.Exclusions = map[string]string{"kustomize.toolkit.fluxcd.io/prune": "disabled"}
		Expect(pruner.Delete(ctx, repo.pushed()[0], options)).To(HaveField("Action", ssa.SkippedAction))

		By("pruning it regardless")
		repo.sign(t.Partner, enrolWithKey(t, t.Partner), "approve", seen).Succeeds()
		Expect(pruner.Delete(ctx, repo.pushed()[0], ssa.DefaultDeleteOptions())).
			To(HaveField("Action", ssa.DeletedAction))
		Expect(repo.deliver()).To(HaveKeyWithValue(seen.Name, ssa.CreatedAction))

		t.AwaitApproval(seen.Name, v1alpha1.ApprovalOrphaned)
		next := t.NextReview(seen)
		Expect(next.Spec.Decisions).To(BeEmpty())
		t.Stays("send", v1alpha1.PhaseAwaitingApproval)
		Expect(t.Outbox.Sends()).To(BeEmpty())
	})

	DescribeTable("never overrides a Reject when its Approve is delivered again", func(reject func()) {
		deliverApproval()
		repo.sign(t.Partner, enrolWithKey(t, t.Partner), "approve", seen).Succeeds()
		bothApprove := textOfFile(repo.fileOf(seen))
		runGit(repo.clone, "checkout", ".")
		reject()

		repo.write(seen.Name+".yaml", bothApprove)
		repo.deliver()
		t.AwaitUnsent("send", v1alpha1.PhaseDenied, v1alpha1.ReasonRejected)
		expectNoDrift()
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions).To(ContainElement(And(
			HaveField("Approver", t.Founder.Name), HaveField("Verdict", v1alpha1.VerdictReject))))
	},
		Entry("a direct one", func() { t.Founder.Plugin("reject", "send").Succeeds() }),
		Entry("a signed one", func() {
			repo.sign(t.Founder, key, "reject", seen).Succeeds()
			repo.deliver()
		}),
	)

	It("extends a file as people save it, and leaves alone one that it can't", func() {
		partnerKey := enrolWithKey(t, t.Partner)
		repo.sign(t.Founder, key, "approve", seen, "-m", "NO").Succeeds()
		clean := textOfFile(repo.fileOf(seen))

		for problem, text := range map[string]string{
			"yaml":         "<<<<<<< HEAD\n" + clean + "=======\n",
			"one Approval": clean + "---\n" + clean,
			"elsewhere":    strings.Replace(clean, fmt.Sprintf("%q", t.Name), "elsewhere", 1),
		} {
			repo.write(seen.Name+".yaml", text)
			Expect(repo.sign(t.Partner, partnerKey, "approve", seen)).
				To(exitSaying(cli.ExitError, seen.Name+".yaml", problem))
			Expect(textOfFile(repo.fileOf(seen))).To(Equal(text))
		}

		repo.write(seen.Name+".yaml", "\ufeff"+strings.ReplaceAll("# Agreed by phone.\n"+clean+"---\n", "\n", "\r\n"))
		repo.sign(t.Partner, partnerKey, "approve", seen).Succeeds()
		Expect(textOfFile(repo.fileOf(seen))).To(HavePrefix("# Agreed by phone.\n" + clean))
		repo.deliver()
		t.AwaitSentOnce("send")
		Expect(t.Operation("send").Spec.Decisions).To(ContainElement(HaveField("Comment", "NO")))
	})

	It("is tidied away only once it can't matter", func() {
		repo.sign(t.Founder, key, "decline", seen).Succeeds()
		Expect(repo.sign(t.Founder, key, "approve", seen)).
			To(exitSaying(cli.ExitError, "refusal can't become an approval"))
		t.EditQuote("amountCents: 650000")
		open := t.NextReview(seen)
		repo.sign(t.Partner, enrolWithKey(t, t.Partner), "approve", open).Succeeds()
		repo.write("missing.yml", strings.ReplaceAll(textOfFile(repo.fileOf(open)), open.Name, "gone-0123456789abcdef"))
		repo.write("other.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}")
		remaining := func() []string {
			paths, err := filepath.Glob(filepath.Join(repo.dir, "*.y*"))
			Expect(err).NotTo(HaveOccurred())
			return paths
		}

		Expect(t.Founder.Plugin("tidy", repo.dir)).
			To(exitSaying(cli.ExitOK, "could still end the request", "PENDING", "--missing"))
		t.Founder.Plugin("decline", "send").Succeeds()
		t.Await("send", v1alpha1.PhaseDenied)
		Expect(t.Founder.Plugin("tidy", repo.dir, "--dry-run")).To(exitSaying(cli.ExitOK, "would remove"))
		Expect(remaining()).To(HaveLen(4))

		repo.write("broken.yaml", "a: [")
		Expect(t.Founder.Plugin("tidy", repo.dir)).To(exitSaying(cli.ExitError, "broken.yaml"))
		Expect(remaining()).
			To(ConsistOf(HaveSuffix("broken.yaml"), HaveSuffix("missing.yml"), HaveSuffix("other.yaml")))
		Expect(os.Remove(filepath.Join(repo.dir, "broken.yaml"))).To(Succeed())
		t.Founder.Plugin("tidy", repo.dir, "--missing").Succeeds()
		Expect(remaining()).To(ConsistOf(HaveSuffix("other.yaml")))
	})
})
