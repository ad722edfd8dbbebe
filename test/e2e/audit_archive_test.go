package e2e

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/hack/localpostgres"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("Auditing a gate with an archive", long, Ordered, ContinueOnFailure, func() {
	var (
		t                *fixture.Tenant
		admin            *testenv.Identity
		database         *localpostgres.Archive
		url, key, signed string
	)
	save := func(text string) string {
		file, err := os.Create(filepath.Join(GinkgoT().TempDir(), "saved"))
		Expect(err).NotTo(HaveOccurred())
		defer file.Close()
		Expect(file.WriteString(text)).To(Equal(len(text)))
		return file.Name()
	}
	plugin := func(args ...string) testenv.Result { return admin.Plugin(append(args, "-n", t.Name)...) }
	verify := func(export string, flags ...string) testenv.Result {
		return admin.PluginWithInput(export,
			append([]string{"audit", "verify", "-", "--public-key", key, "--checkpoint", signed}, flags...)...)
	}
	ends := func(code int, said string) OmegaMatcher {
		output := func(r testenv.Result) string { return strings.Join(strings.Fields(r.Stdout+r.Stderr), " ") }
		return And(HaveField("ExitCode", code), WithTransform(output, ContainSubstring(said)))
	}

	BeforeAll(func() {
		env := testenv.Start(testenv.Options{NoOperator: true})
		_, database = env.StartOperatorWithArchive("--archive-after=1s")
		admin, url = env.Admin, "--archive-url="+database.ReaderURL
		GinkgoT().Setenv("PGPASSWORD", database.ReaderPassword)
		t = fixture.NewTenant(env, fixture.NoChanges, fixture.NoLookup)
		t.Create(&v1alpha1.ActionPolicy{ObjectMeta: metav1.ObjectMeta{Name: t.Unique("trial")},
			Spec: v1alpha1.ActionPolicySpec{
				Mode: v1alpha1.ModeShadow, Rules: []v1alpha1.Rule{{Name: "none", Level: v1alpha1.LevelForbidden}},
			}})
		for _, name := range []string{"sent", "private"} {
			t.Request(name, fixture.Arguments("message: "+name))
			t.Approve(name)
			Eventually(func() testenv.Result { return plugin("history", name, url, "-o", "json") }, "30s", "300ms").
				Should(ends(0, `"archived": true`))
		}
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("unknown", fixture.Arguments("message: Lost."))
		t.Approve("unknown")
		t.Await("unknown", v1alpha1.PhaseOutcomeUnknown)
		key = save(admin.Kubectl("get", "configmap", anchor.ConfigMapName, "-n", config.DefaultNamespace,
			"-o", "jsonpath={.data.publicKey}").Succeeds())
		signed = save(admin.Plugin("audit", "checkpoint").Succeeds())
	})

	It("finds a request that has left, and never says just that there is none", func() {
		Expect(plugin("history", "sent", url)).To(And(ends(0, "CONFIRMED"), ends(0, "Approved By "+t.Founder.Name)))
		Expect(t.User("stranger").Plugin("history", "sent", "-n", t.Name, url)).To(ends(0, "from the archive alone"))
		Expect(plugin("history", "snet", url)).To(ends(1, "not found"))
		Expect(plugin("history", "sent", "--archive-url=")).To(ends(2, "blank"))
		for _, command := range [][]string{
			{"history"}, {"show"}, {"wait"}, {"cancel"}, {"lift", "-m", "A slip."},
			{"resolve", "--outcome", "Applied", "--evidence", "Seen."},
		} {
			Expect(plugin(append(command, "sent")...)).To(ends(1, "This gate has an archive"))
		}
		Expect(t.Founder.Plugin("history", "sent")).To(ends(1, "has an archive"))
		Expect(plugin("audit")).To(ends(0, "add --archive-url"))
		Expect(plugin("shadow", t.Unique("trial"))).To(ends(0, "Add --archive-url"))
		Expect(plugin("shadow", t.Unique("trial"), url, "-o", "json")).To(ends(0, `"applied": 3`))
	})

	It("proves an export, and tells what is only in the cluster from what is logged", func() {
		both := plugin("audit", "-A", url)
		Expect(both).To(ends(0, "open or not archived yet: 1"))
		Expect(verify(both.Stdout)).To(ends(3, t.Name+"/unknown: it was only in the cluster"))
		Expect(verify(both.Stdout, "--allow-unlogged")).To(ends(0, "first 2 entries"))
		logged := admin.Plugin("audit", "-A", url, "--archive-only", "--kubeconfig", os.DevNull)
		Expect(logged).To(ends(0, "are left out"))
		Expect(verify(logged.Stdout)).To(ends(0, "with none missing"))
		one := plugin("audit", url, "--request", "sent", "--approver", t.Founder.Name, "--since", "1h").Succeeds()
		Expect(verify(one, "--allow-filtered")).To(ends(0, "Records: 1 passed"))
	})

	It("erases a record only with the signing key, and keeps the proof and the name", func() {
		GinkgoT().Setenv("PGPASSWORD", database.Password)
		url := "--archive-url=" + database.URL
		erase := []string{"audit", "erase", url, "-m", "The customer asked.", "--yes"}
		Expect(t.Founder.Plugin(append(erase, "private")...)).To(ends(15, anchor.SecretName))
		Expect(plugin(append(erase, "unknown")...)).To(ends(16, "still in the cluster"))
		Expect(plugin(append(erase, "privat")...)).To(ends(1, "no record"))
		Expect(plugin(append(erase, "private")...)).To(ends(0, "Erased"))
		Expect(plugin(append(erase, "private")...)).To(ends(0, "Nothing to do"))

		Expect(plugin("history", "private", url)).To(ends(1, "The customer asked."))
		Expect(verify(plugin("audit", "-A", url, "--archive-only").Succeeds())).To(ends(0, "Erased records: 1"))
		Expect(plugin("audit", "checkpoint", url, "--public-key", key, "--checkpoint", signed)).
			To(ends(0, "has 3 entries"))
		t.Request("private", fixture.Arguments("message: private"))
		t.AwaitReason("private", v1alpha1.ReasonKeyReused)
	})

	It("says that the archive can't be read", func() {
		GinkgoT().Setenv("PGPASSWORD", "mistyped")
		Expect(plugin("history", "sent", url)).To(ends(1, "the archive could not be read"))
		Expect(plugin("history", "unknown", url)).To(ends(0, "OUTCOME_UNKNOWN"))
		Expect(plugin("audit", url)).To(And(ends(1, "the export is incomplete"), ends(1, `"request":"unknown"`)))
	})
})
