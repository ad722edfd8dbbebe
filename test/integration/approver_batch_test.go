package integration

import (
	"fmt"
	"os"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("A batch in the plugin", Ordered, func() {
	const rows, question = `Rows to \w+:`, `\[y/N\]`
	var t *fixture.Tenant
	var action string
	// propose asks to send a quote of the request's own name.
	propose := func(name string, cents int, options ...fixture.RequestOption) *v1alpha1.Approval {
		GinkgoHelper()
		t.AddQuote(name, cents)
		t.Request(name, append(options, fixture.Targets(name))...)
		return t.Review(name)
	}
	unasked := func(who *testenv.Identity, verb string, seen []*v1alpha1.Approval, flags ...string) testenv.Result {
		var names, digests []string
		for _, approval := range seen {
			names, digests = append(names, approval.Spec.Subject.Request), append(digests, approval.Spec.Subject.Digest)
		}
		return who.Plugin(slices.Concat([]string{verb, "--digest", strings.Join(digests, ",")}, names, flags)...)
	}
	undecided := func(names ...string) {
		GinkgoHelper()
		for _, name := range names {
			Expect(t.Review(name).Spec.Decisions).To(BeEmpty(), name)
		}
	}
	BeforeAll(func() {
		t = fixture.NewTenant(env)
		action = t.Definition.Name
		for i, cents := range []int{60001, 60002, 60003, 9000000} {
			propose(fmt.Sprint("a", i+1), cents)
		}
		propose("hidden", 60005, coveringNote("Use the key sk-"+strings.Repeat("a1B2", 10)+" to pay."))
	})

	It("lists by action and requester, and says when a filter is mistyped", func() {
		list := func(flags ...string) testenv.Result {
			return t.Founder.Plugin(append([]string{"list", "-n", t.Name}, flags...)...)
		}
		for _, requester := range []string{t.Name + "/sales-agent", t.Agent.Name} {
			Expect(list("--action", action, "--requester", requester)).To(exitSaying(cli.ExitOK, "a1", "hidden"))
		}
		Expect(list("--action", "x"+action)).To(exitSaying(cli.ExitError, `did you mean "`+action))
		Expect(list("--requester", "sales-agent")).To(exitSaying(cli.ExitError, `did you mean "`+t.Name+"/sales-agent"))
		Expect(list("--requester", "someone")).To(And(exitSaying(cli.ExitOK, "Nothing by"), HaveField("Stdout", "")))
		Expect(list("--action", "")).To(exitSaying(cli.ExitUsage, "can't be empty"))
	})

	It("states once what is shared, shows what differs, and leaves out what hides a value", func() {
		shown := t.Founder.Plugin("show", "--action", action)
		Expect(shown).To(exitSaying(cli.ExitUnverifiable, "4 reviews", "60001", "9000000", "150 times the median",
			"hidden: Left out", "show approval/"+t.Review("hidden").Name, t.Review("a3").Spec.Subject.Digest))
		Expect(strings.Count(shown.Stdout, t.Agent.Name)).To(Equal(1))
		batch := decodedAs[approver.Batch](t.Founder.Plugin("show", "a2", "a1", "a2", "-o", "json").Succeeds())
		Expect(batch.Rows).To(HaveExactElements(HaveField("Request", "a2"), HaveField("Request", "a1")))
	})

	It("gives a script no way to approve without each name and digest", func() {
		digest := t.Review("a1").Spec.Subject.Digest
		for _, line := range [][]string{
			{"approve", "--action", action, "--yes"}, {"reject", "--action", action},
			{"approve", "--action", action, "--digest", digest}, {"approve", "a1", "a2", "--yes"},
			{"approve", "a1", "a2", "--digest", digest}, {"approve", "a1", "a2", "--digest", digest + ","},
			{"approve", "a1", "hidden", "--digest", digest + "," + digest, "--acknowledge-withheld"},
			{"decline", "a1", ""}, {"decline", "--requester", t.Agent.Name}, {"decline", "a1", "--action", action},
			append([]string{"decline"}, slices.Repeat([]string{"a1"}, approver.MaxBatch+1)...),
		} {
			Expect(t.Founder.Plugin(line...)).To(exitSaying(cli.ExitUsage), "%v", line)
		}
		swapped := t.Review("a2").Spec.Subject.Digest + "," + digest
		Expect(t.Founder.Plugin("approve", "a1", "a2", "--digest", swapped)).To(exitSaying(cli.ExitStale, "0 of 2"))
		undecided("a1", "a2", "hidden")
	})

	It("tells someone without the right what to ask for, for one review or several", func() {
		reader, patcher := t.User("reader"), t.User("patcher")
		t.Grant("reader", fixture.Rights{fixture.Allow("approvals,actionrequests", "get", "list")}, reader, patcher)
		t.Grant("patcher", fixture.Rights{fixture.Allow("approvals", "patch")}, patcher)
		seen := []*v1alpha1.Approval{t.Review("a1"), t.Review("a2")}
		for _, who := range []*testenv.Identity{reader, patcher, t.User("stranger")} {
			Expect(unasked(who, "approve", seen[:1])).To(exitSaying(cli.ExitDenied, "Ask the platform team"))
			Expect(unasked(who, "approve", seen)).To(exitSaying(cli.ExitDenied, "Ask the platform team", "0 of 2"))
		}
		undecided("a1", "a2")
	})

	It("decides the chosen rows as they were shown, and no later arrival", func() {
		Expect(pluginOnTerminal(t.Founder, "approve", "a1", "a2").answer(rows, "all\n").
			answer(question, "\n").result()).To(exitSaying(cli.ExitAborted, "Nothing was decided"))
		undecided("a1", "a2")

		term := pluginOnTerminal(t.Founder, "approve", "--action", action).answer(rows, "y\n")
		before := t.Review("a2")
		Expect(fixture.PatchSpec(env.Admin, t.Record("Quote", "a2"), "amountCents: 70000")).To(Succeed())
		t.NextReview(before)
		propose("late", 60006)
		result := term.answer(rows, "all but 4\n").answer(`Approve 3 reviews\?`, "y\n").result()
		Expect(result).To(exitSaying(cli.ExitPartial, "2 of 3", "a2: Left out",
			"approve approval/"+t.Review("a2").Name))
		t.Await("a1", v1alpha1.PhaseConfirmed)
		t.Await("a3", v1alpha1.PhaseConfirmed)
		undecided("a2", "a4", "late", "hidden")
		Expect(t.Outbox.Effects()).To(HaveLen(2))
	})

	It("loses no row to another's failure, and is harmless to repeat", func() {
		missing := t.Review("a2").DeepCopy()
		missing.Spec.Subject.Request = "mistyped"
		seen := []*v1alpha1.Approval{t.Review("a2"), t.Review("late"), missing, t.Review("hidden")}
		Expect(unasked(t.Founder, "approve", seen)).To(exitSaying(cli.ExitPartial, "2 of 4", "mistyped", "withheld"))
		Expect(unasked(t.Founder, "approve", seen[:2])).To(exitSaying(cli.ExitOK, "2 of 2"))
		t.Await("a2", v1alpha1.PhaseConfirmed)
		t.Await("late", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(4))

		propose("b", 60007)
		for range 2 {
			Expect(t.Founder.Plugin("decline", "a4", "b", "-m", "Not today.")).To(exitSaying(cli.ExitOK, "2 of 2"))
		}
		Expect(t.AwaitReason("b", v1alpha1.ReasonDeclined).Status.Message).To(ContainSubstring("Not today."))
	})

	It("signs a file for each row with one passphrase", func() {
		propose("s1", 60008)
		propose("s2", 60009)
		key, repo := newSSHKey("ed25519", "open sesame"), newDecisionRepo(t)
		addApprover(t, t.Founder, nil, key)
		result := pluginOnTerminal(t.Founder, "approve", "s1", "s2", "--sign", key, "--to", repo.dir).
			answer(rows, "1-2\n").answer(question, "y\n").answer("Passphrase", "open sesame\n").result()
		Expect(result).To(exitSaying(cli.ExitOK, "Signed 2 of 2"))
		Expect(os.ReadDir(repo.dir)).To(HaveLen(3), "two decisions and .gitkeep")
		undecided("s1", "s2")
		Expect(os.Remove(repo.dir + "/.gitkeep")).To(Succeed())
		repo.deliver()
		t.Await("s1", v1alpha1.PhaseConfirmed)
		t.Await("s2", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(6))
	})

	It("suggests the action that was meant, only to someone who may list actions", func() {
		curious := t.User("curious")
		t.Grant("curious", fixture.Requester, curious)
		request := func() testenv.Result { return curious.Plugin("request", "x"+action, "--key", "typo") }
		Expect(request()).To(And(exitSaying(cli.ExitDenied, "no action named"),
			Not(exitSaying(cli.ExitDenied, "mean"))))
		name := metav1.ObjectMeta{Name: t.Unique("catalog")}
		catalog := fixture.Rights{fixture.Allow("actiondefinitions", "list")}
		t.Create(&rbacv1.ClusterRole{ObjectMeta: name, Rules: catalog},
			&rbacv1.ClusterRoleBinding{
				ObjectMeta: name, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: name.Name},
				Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: curious.Name}},
			})
		Eventually(request).Should(exitSaying(cli.ExitDenied, "Did you mean", `"`+action+`"?`))
		Expect(curious.Plugin("actions", "x"+action)).To(exitSaying(cli.ExitError, `did you mean "`+action))
	})
})

var _ = It("A batch leaves out a row that was amended, can't be checked, or has the person's approval", func() {
	t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelQuorum), func(t *fixture.Tenant) {
		t.Definition.Spec.Amendable = []v1alpha1.Amendable{{Argument: "message", MaxEdits: 2}}
	})
	for name, note := range map[string]string{
		"plain": "Hello", "amended": "Helo there", "approved": "Hi", "long": strings.Repeat("Long. ", 200),
	} {
		t.AddQuote(name, fixture.QuoteCents)
		t.Request(name, fixture.Targets(name), coveringNote(note))
		t.Review(name)
	}
	unchecked := t.User("unchecked")
	t.Grant("unchecked", fixture.Rights{fixture.Allow("approvals", "get", "list")}, unchecked)
	Expect(unchecked.Plugin("show", "--action", t.Definition.Name)).
		To(exitSaying(cli.ExitUnverifiable, "3 reviews", "long: Left out. It can't be verified"))

	approveByDigest(t.Founder, t.Review("approved")).Succeeds()
	term := pluginOnTerminal(t.Founder, "approve", "--action", t.Definition.Name).answer("Rows to approve:", "all\n")
	Expect(fixture.PatchSpec(t.Agent, fixture.Get[v1alpha1.ActionRequest](t, "amended"),
		"amendments: {message: Hello there}")).To(Succeed())
	Expect(term.answer(`Approve 3 reviews\?`, "y\n").result()).
		To(exitSaying(cli.ExitPartial, "decided it already", "amended: Left out", "2 of 3"))
	Expect(t.Review("amended").Spec.Decisions).To(BeEmpty())
	Expect(t.Outbox.Sends()).To(BeEmpty())
	t.Approve("plain", t.Partner)
	t.AwaitSentOnce("plain")
})
