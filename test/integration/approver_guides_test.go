package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

// shellGuide runs a page's sh blocks in order, on a terminal, with the sample's names changed to a tenant's.
type shellGuide struct {
	blocks []string
	names  *strings.Replacer
	// dir is where the commands are typed.
	dir   string
	homes map[string]string
}

func openShellGuide(t *fixture.Tenant, page, dir string) *shellGuide {
	GinkgoHelper()
	g := &shellGuide{dir: dir, homes: map[string]string{}, names: strings.NewReplacer(
		"studio", t.Name, "-n argocd", "-n "+t.Name, "namespace: argocd",
		"namespace: "+t.Name, "founder", t.Founder.Name, "accountant", t.Accountant.Name)}
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").
		FindAllStringSubmatch(textOfFile(filepath.Join(testenv.Root(), "docs", page)), -1) {
		g.blocks = append(g.blocks, g.names.Replace(block[1]))
	}
	return g
}

func (g *shellGuide) home(who *testenv.Identity) string {
	if g.homes[who.Name] == "" {
		g.homes[who.Name] = GinkgoT().TempDir()
	}
	return g.homes[who.Name]
}

func (g *shellGuide) start(who *testenv.Identity) *terminal {
	GinkgoHelper()
	Expect(g.blocks).NotTo(BeEmpty())
	cmd := who.Command(context.Background(), "sh", "-ec", g.blocks[0])
	g.blocks = g.blocks[1:]
	cmd.Dir = g.dir
	cmd.Env = append(append(cmd.Env, gitIsolation...), "HOME="+g.home(who), "NO_COLOR=1", "SSH_AUTH_SOCK=")
	return startOnTerminal(cmd)
}

func (g *shellGuide) next(who *testenv.Identity) string {
	GinkgoHelper()
	return g.start(who).result().Succeeds()
}

var _ = Describe("The guide", func() {
	const question = `\[y/N\]`

	It("to approving works as written", func() {
		t := fixture.NewTenant(env, fixture.NoLookup)
		g := openShellGuide(t, "approving.md", filepath.Dir(scratchFile("letter.txt", fixture.Message+"\n")))
		t.Request("send-17")
		for n := 18; n <= 22; n++ {
			t.AddQuote(fmt.Sprint("quote-", n), fixture.QuoteCents+n)
			t.Request(fmt.Sprint("send-", n), fixture.Targets(fmt.Sprint("quote-", n)))
		}
		for n := 17; n <= 22; n++ {
			t.Review(fmt.Sprint("send-", n))
		}

		Expect(g.next(t.Founder)).To(MatchRegexp(`send-17 +0/1`))
		Expect(g.next(t.Founder)).To(ContainSubstring(fixture.Message))
		Expect(g.next(t.Founder)).To(ContainSubstring("Your copy of message matches"))
		g.start(t.Founder).answer(question, "y\n").result().Succeeds()
		t.Await("send-17", v1alpha1.PhaseConfirmed)
		g.blocks[0] = strings.Replace(g.blocks[0], "sha256:…", t.Review("send-18").Spec.Subject.Digest, 1)
		g.next(t.Founder)
		t.Await("send-18", v1alpha1.PhaseConfirmed)
		g.start(t.Founder).answer(question, "y\n").answer(question, "y\n").result().Succeeds()
		t.AwaitReason("send-19", v1alpha1.ReasonDeclined)
		t.AwaitReason("send-20", v1alpha1.ReasonRejected)
		Expect(g.next(t.Founder)).To(ContainSubstring(t.Outbox.Effects()[0].ID))

		t.Grant("canceller", fixture.Rights{fixture.Allow("actionrequests", "patch")}, t.Founder)
		g.next(t.Founder)
		t.Await("send-21", v1alpha1.PhaseCancelled)
		t.Outbox.NextSends(provider.LoseReply())
		t.Approve("send-22")
		t.Await("send-22", v1alpha1.PhaseOutcomeUnknown)
		g.start(t.Founder).answer(question, "y\n").result().Succeeds()
		t.Await("send-22", v1alpha1.PhaseConfirmed)

		bin := filepath.Join(g.home(t.Founder), ".local", "bin")
		Expect(os.MkdirAll(bin, 0o755)).To(Succeed())
		g.next(t.Founder)
		Expect(filepath.Join(bin, "kubectl_complete-actiongate")).To(BeARegularFile())
		Expect(g.blocks).To(BeEmpty())
		Expect(t.Outbox.Effects()).To(HaveLen(3))
	})

	It("to the commands lists every exit code", func() {
		page := textOfFile(filepath.Join(testenv.Root(), "docs", "reference", "cli.md"))
		for _, row := range cli.ExitCodes() {
			Expect(page).To(MatchRegexp(`(?m)^ +%d +%s +%s$`, int(row.Code), row.Phase, regexp.QuoteMeta(row.Meaning)))
		}
	})

	It("to GitOps works as written", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum))
		repo := newDecisionRepo(t)
		g := openShellGuide(t, "gitops.md", repo.clone)
		for _, path := range []string{"flux/deliverer.yaml", "argocd/deliverer.yaml", "argocd/health.yaml"} {
			path = filepath.Join("config", "gitops", path)
			Expect(os.MkdirAll(filepath.Dir(filepath.Join(g.dir, path)), 0o755)).To(Succeed())
			Expect(os.WriteFile(filepath.Join(g.dir, path),
				[]byte(g.names.Replace(textOfFile(filepath.Join(testenv.Root(), path)))), 0o600)).To(Succeed())
		}
		for _, who := range []*testenv.Identity{t.Founder, t.Accountant} {
			Expect(os.Symlink(filepath.Dir(newSSHKey("ed25519", "")), filepath.Join(g.home(who), ".ssh"))).To(Succeed())
		}
		addApprover(t, t.Founder, nil, filepath.Join(g.home(t.Founder), ".ssh", "id_ed25519"))
		g.homes[env.Admin.Name] = g.home(t.Accountant)
		t.Create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "argocd-cm"}})
		t.Revoke("deliverer")
		t.Request("send-17")
		seen := t.Review("send-17")

		By("enrolling, and setting up delivery")
		g.next(env.Admin)
		DeferCleanup(env.Admin.Delete, context.Background(), fixture.Get[v1alpha1.Approver](t, t.Accountant.Name))
		g.next(env.Admin)
		g.next(env.Admin)
		Expect(fixture.Get[corev1.ConfigMap](t, "argocd-cm").Data).
			To(HaveKey("resource.customizations.health.actiongate.dev_Operation"))

		By("signing with the plugin, and with plain ssh-keygen")
		g.start(t.Accountant).answer(question, "y\n").result().Succeeds()
		repo.reconcile()
		awaitJudgement(t, seen, t.Accountant, v1alpha1.ReasonCounted)
		g.next(t.Founder)
		Expect(g.next(t.Founder)).To(ContainSubstring("Good"))
		repo.reconcile()
		t.AwaitSentOnce("send-17")

		Expect(g.next(t.Founder)).To(ContainSubstring("CONSUMED, 2/2"))
		g.next(t.Founder)
		Expect(repo.fileOf(seen)).NotTo(BeAnExistingFile())
		Expect(g.blocks).To(BeEmpty())
	})
})
