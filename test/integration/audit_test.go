package integration

import (
	"crypto/ed25519"
	"encoding/json"
	"os"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/decisionfile"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
	"actiongate.dev/actiongate/test/testenv"
)

func auditKey() *decisionfile.Key {
	_, private, err := ed25519.GenerateKey(nil)
	Expect(err).NotTo(HaveOccurred())
	signer, err := ssh.NewSignerFromKey(private)
	Expect(err).NotTo(HaveOccurred())
	return &decisionfile.Key{Signer: signer}
}

func auditRecords(export string) (records []audit.Record) {
	GinkgoHelper()
	for line := range strings.Lines(export) {
		var record audit.Record
		Expect(json.Unmarshal([]byte(line), &record)).To(Succeed())
		records = append(records, record)
	}
	return records
}

// auditForge edits a record and makes its digest again, as anyone can.
func auditForge(line string, edit func(*audit.Record)) string {
	GinkgoHelper()
	record := auditRecords(line)[0]
	edit(&record)
	record.Digest = ""
	digest, err := binding.Hash(record)
	Expect(err).NotTo(HaveOccurred())
	record.Digest = digest
	return string(fixture.JSON(record).Raw) + "\n"
}

var _ = Describe("The audit trail", Ordered, ContinueOnFailure, func() {
	var (
		t                     *fixture.Tenant
		export, sent, trusted string
		midway                time.Time
	)
	// verify runs with no cluster to reach.
	verify := func(input string, flags ...string) testenv.Result {
		return t.Founder.PluginWithInput(input,
			append([]string{"audit", "verify", "-", "--kubeconfig", os.DevNull}, flags...)...)
	}

	BeforeAll(func() {
		t = fixture.NewTenant(env, fixture.NoChanges, fixture.NoLookup)
		t.AddPolicy("two", v1alpha1.Rule{Name: "two-people",
			Level: v1alpha1.LevelQuorum, When: "args.message.startsWith('Here')",
			Approvers: []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}}})
		key := auditKey()
		t.Create(&v1alpha1.Approver{ObjectMeta: metav1.ObjectMeta{Name: t.Founder.Name}, Spec: v1alpha1.ApproverSpec{
			Username: t.Founder.Name, SSHKeys: []v1alpha1.SSHKey{{Key: binding.FormatKey(key.PublicKey()) + " laptop"}},
		}})
		listed := env.Admin.Kubectl("get", "approvers", "--field-selector",
			"spec.username="+t.Founder.Name, "-o", "yaml").Succeeds()
		trusted = scratchFile("approvers.yaml", "\ufeff# Keys\r\n"+strings.ReplaceAll(listed, "\n", "\r\n"))

		t.Outbox.NextSends(provider.Refuse(429))
		t.Request("sent",
			fixture.Arguments(map[string]string{"message": "Here <b>\u202e\U000e0041" + strings.Repeat("é", 600)}))
		review := t.Approve("sent", t.Accountant)
		signed := v1alpha1.Decision{
			Approver: t.Founder.Name, Verdict: v1alpha1.VerdictApprove, Digest: review.Spec.Subject.Digest,
		}
		Expect(key.SignDecision(&signed)).To(Succeed())
		Expect(fixture.SendDecision(t.GitOps, review, signed)).To(Succeed())
		t.Await("sent", v1alpha1.PhaseConfirmed)
		midway = time.Now()

		t.Request("rejected", fixture.Arguments("message: No."))
		first := t.Review("rejected")
		t.EditQuote("amountCents: 650000")
		t.NextReview(first)
		Expect(fixture.Decide(t.Partner, first, v1alpha1.VerdictDecline, "Not now.")).To(Succeed())
		t.Await("rejected", v1alpha1.PhaseDenied)
		t.Request("missing", fixture.Targets("quote-0"))
		t.Await("missing", v1alpha1.PhaseConflict)
		t.ReuseKey("missing")
		t.Outbox.NextSends(provider.LoseReply())
		t.Request("unknown", fixture.Arguments("message: Lost."))
		t.Approve("unknown")
		t.Await("unknown", v1alpha1.PhaseOutcomeUnknown)

		export, sent = t.Founder.Plugin("audit").Succeeds(), t.Founder.Plugin("audit", "--request", "sent").Succeeds()
	})

	It("has one record for each ended request, even one whose name was taken, and for an unknown outcome", func() {
		records := auditRecords(export)
		Expect(records).To(ConsistOf(
			HaveField("Reason", v1alpha1.ReasonApplied), HaveField("Reason", v1alpha1.ReasonDeclined),
			HaveField("Reason", v1alpha1.ReasonTargetMissing), HaveField("Reason", v1alpha1.ReasonKeyReused),
			HaveField("Reason", v1alpha1.ReasonNoEvidence)))
		Expect(records).To(HaveEach(HaveField("Origin.Principal.Username", t.Agent.Name)))
		Expect(records).To(HaveEach(Or(HaveField("EndedAt", Not(BeNil())), HaveField("Request", "unknown"))))
		Expect(records).To(ContainElement(HaveField("Decisions", ConsistOf(HaveField("Comment", "Not now.")))))
	})

	It("says under which rules, who decided and delivered, what was tried and what came back", func() {
		record := auditRecords(sent)[0]
		Expect(record.Key).To(Equal(t.Outbox.Effects()[0].Reference))
		Expect(record.Authority.Rules).To(ContainElement(HaveField("Name", "two-people")))
		Expect(record.Authority.Policies).To(ConsistOf(v1alpha1.PolicyReference{Name: t.Unique("two"), Version: "1"}))
		Expect(record.Decisions).To(ConsistOf(
			And(HaveField("Approver", t.Accountant.Name), HaveField("DeliveredBy", "")),
			And(HaveField("Approver", t.Founder.Name), HaveField("DeliveredBy", t.GitOps.Name))))
		Expect(record.Attempts).To(HaveExactElements(
			HaveField("Result", v1alpha1.ResultNotApplied), HaveField("Result", v1alpha1.ResultApplied)))
		Expect(record.Receipt.Raw).To(MatchJSON(`{"id": "msg-1"}`))
		Expect(strings.ContainsAny(sent, "\u202e\U000e0041")).To(BeFalse(), "hidden characters reach the terminal")
	})

	It("filters", func() {
		names := func(flags ...string) (names []string) {
			for _, record := range auditRecords(
				env.Admin.Plugin(
					append([]string{"audit", "-A", "--action", t.Definition.Name}, flags...)...).Succeeds()) {
				names = append(names, record.Request)
			}
			return names
		}
		Expect(names("--phase", "denied,OUTCOME_UNKNOWN", "--since", "7d")).To(ConsistOf("rejected", "unknown"))
		Expect(names("--approver", t.Partner.Name, "--requester", t.Agent.Name)).To(ConsistOf("rejected"))
		Expect(names("--until", midway.Format(time.RFC3339Nano))).To(ConsistOf("sent"))
		Expect(names("--since", midway.Format(time.RFC3339Nano))).
			To(ConsistOf("rejected", "missing", "missing", "unknown"))
		Expect(names("--since", time.Now().Add(time.Hour).Format(time.RFC3339))).To(ConsistOf("unknown"))
		Expect(t.Founder.Plugin("audit", "--action", t.Definition.Name+",sned").Stderr).
			To(ContainSubstring(`no record of the action "sned"`))
		Expect(names("--requester", t.Founder.Name)).To(BeEmpty())
		Expect(t.Founder.Plugin("audit", "--phase", "DONE").Fails()).To(ContainSubstring("not one of CONFIRMED"))
		Expect(t.Agent.Plugin("audit").Fails()).To(ContainSubstring("forbidden"))
	})

	It("verifies an export offline, however it was saved", func() {
		report := verify(export, "--approvers", trusted).Succeeds()
		Expect(report).To(
			ContainSubstring("Records: 5 passed, 0 failed\nSigned decisions: 1, by trusted keys\nDirect decisions: 3,"))
		Expect(report).To(ContainSubstring("Unresolved records: 1,"))
		windows, err := unicode.UTF16(unicode.LittleEndian,
			unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(export, "\n", "\r\n\r\n"))
		Expect(err).NotTo(HaveOccurred())
		Expect(verify(windows, "--approvers", trusted).Succeeds()).To(Equal(report))
		Expect(verify("\ufeff"+export+sent, "-o", "json").Succeeds()).To(MatchJSON(
			`{"records": 6, "duplicates": 1, "unresolved": 1, "signedDecisions": 1, "directDecisions": 3, "keysTrusted": false, "problems": []}`))
		Expect(verify("").Fails()).To(ContainSubstring("no records"))
		Expect(verify(export, "--approvers", os.DevNull).Fails()).To(ContainSubstring("no Approver"))
		misspelt := scratchFile("approvers.yaml",
			"{kind: Approver, spec: {username: a, sshKeys: [{key: k, not_after: 2020-01-01T00:00:00Z}]}}")
		Expect(verify(export, "--approvers", misspelt).Fails()).
			To(ContainSubstring(`unknown field "sshKeys[0].not_after"`))
		Expect(verify(sent, "--approvers", trusted, "--require-signatures")).
			To(And(HaveField("ExitCode", 3), HaveField("Stdout", ContainSubstring("has no signature"))))
	})

	It("names what was changed in each altered record", func() {
		signedBy := func(r *audit.Record) *v1alpha1.CountedDecision {
			if r.Decisions[0].Signature != "" {
				return &r.Decisions[0]
			}
			return &r.Decisions[1]
		}
		rebind := func(r *audit.Record) {
			r.Subject.Targets[0].Version = "9"
			r.Subject.Digest, _ = binding.Digest(*r.Subject)
		}
		for complaint, altered := range map[string]string{
			"does not match its digest": strings.Replace(sent, "msg-1", "msg-2", 1),
			"unknown field":             strings.Replace(sent, "{", `{"note":"fine",`, 1),
			"duplicate field":           strings.Replace(sent, "{", `{"phase":"DENIED",`, 1),
			"not a record":              sent[:len(sent)/2],
			"knows only":                auditForge(sent, func(r *audit.Record) { r.Format += "0" }),
			"viewHash":                  auditForge(sent, func(r *audit.Record) { r.View.Effect.HTTP.URL += "/other" }),
			"another request":           auditForge(sent, func(r *audit.Record) { r.Request = "other" }),
			"another binding":           auditForge(sent, rebind),
			"not over this decision": auditForge(sent, func(r *audit.Record) {
				rebind(r)
				r.Decisions[0].Digest, r.Decisions[1].Digest = r.Subject.Digest, r.Subject.Digest
			}),
			"signature is not over": auditForge(sent, func(r *audit.Record) {
				signedBy(r).Acknowledged = true
			}),
			"someone else, and has no signature": auditForge(sent, func(r *audit.Record) {
				signedBy(r).Signature = ""
			}),
			"1 approver from finance": auditForge(sent, func(r *audit.Record) {
				r.Decisions = []v1alpha1.CountedDecision{*signedBy(r)}
			}),
			"lack 1 approver": auditForge(sent, func(r *audit.Record) {
				r.Decisions, r.Authority = nil, &v1alpha1.Authority{Level: v1alpha1.LevelAutonomous}
			}),
			"different record of the same": sent + auditForge(sent, func(r *audit.Record) { r.Message = "Other." }),
			"trusted keys": auditForge(sent, func(r *audit.Record) {
				key, counted := auditKey(), signedBy(r)
				decision := v1alpha1.Decision{
					Approver: counted.Approver, Verdict: counted.Verdict, Digest: counted.Digest,
				}
				Expect(key.SignDecision(&decision)).To(Succeed())
				counted.Signature, counted.Key = decision.Signature, binding.FormatKey(key.PublicKey())
			}),
		} {
			Expect(verify(altered, "--approvers", trusted)).To(And(
				HaveField("ExitCode", 3), HaveField("Stdout", MatchRegexp("FAILED line .*"+complaint))), complaint)
		}
	})

	It("doesn't take a restore's stand-in for an attempt that lacked approval", func() {
		verify(auditForge(sent, func(r *audit.Record) {
			r.Restored, r.Decisions, r.Attempts, r.AttemptCount = true, nil, r.Attempts[1:], 1
			r.Attempts[0].Number, r.Attempts[0].Token, r.Attempts[0].Witness = 1,
				ledger.RestoredToken, v1alpha1.WitnessLookup
		})).Succeeds()
	})

	It("gives a new durable channel every earlier record", func() {
		channel := t.AddChannel(fixture.Durable)
		Eventually(channel.Heard).Should(HaveLen(4))
		var received strings.Builder
		for _, event := range channel.Accepted() {
			received.WriteString(string(event.Data) + "\n")
		}
		Expect(verify(export + received.String()).Succeeds()).To(ContainSubstring("9 passed, 0 failed (4 repeated)"))
	})

	It("verifies a record that came back from a backup, with its ending or without", func(ctx SpecContext) {
		saved := t.Operation("sent")
		t.DeleteRequest("sent")
		restore := func(status v1alpha1.OperationStatus, phase v1alpha1.Phase) string {
			Expect(env.Admin.Delete(ctx, t.Operation("sent"))).To(Succeed())
			t.Create(&v1alpha1.Operation{
				ObjectMeta: metav1.ObjectMeta{Name: "sent"}, Spec: *saved.Spec.DeepCopy(), Status: status,
			})
			Eventually(func() v1alpha1.Phase { return t.Operation("sent").Status.Phase }).Should(Equal(phase))
			return t.Founder.Plugin("audit", "--request", "sent", "--phase", string(phase)).Succeeds()
		}
		ended := restore(saved.Status, v1alpha1.PhaseConfirmed)
		unknown := restore(v1alpha1.OperationStatus{}, v1alpha1.PhaseOutcomeUnknown)

		Expect(auditRecords(ended + unknown)).To(And(HaveEach(HaveField("Restored", true)), HaveExactElements(
			HaveField("Attempts", HaveLen(2)),
			HaveField("Attempts", HaveExactElements(HaveField("Token", ledger.RestoredToken))))))
		Expect(verify(sent+ended+unknown, "--approvers", trusted).Succeeds()).
			To(HavePrefix("Records: 3 passed, 0 failed\n"))
	})
})

var _ = Describe("An audit export", func() {
	It("has a partial outcome again in the period in which it was resolved", func() {
		t := fixture.NewTenant(env, fixture.Level(v1alpha1.LevelAutonomous))
		t.EndPartly("send")
		between := time.Now().Format(time.RFC3339Nano)
		first := t.Founder.Plugin("audit", "--until", between).Succeeds()
		Expect(t.Resolve(t.Founder, "send",
			v1alpha1.Resolution{Outcome: v1alpha1.ResultApplied, Evidence: "Marked by hand."})).To(Succeed())
		second := t.Founder.Plugin("audit", "--since", between).Succeeds()

		Expect(auditRecords(first + second)).To(HaveExactElements(
			HaveField("Resolution", BeNil()), HaveField("Resolution.Evidence", "Marked by hand.")))
		Expect(t.Founder.PluginWithInput(first+second, "audit", "verify", "-").Succeeds()).
			To(HavePrefix("Records: 2 passed"))
	})

	It("has a signed acknowledgement, a duplicate and a deliberate repeat, and verifies", func() {
		t := fixture.NewTenant(env, fixture.NoChanges)
		repo, key := newDecisionRepo(t), enrolWithKey(t, t.Founder)
		t.Request("hidden", fixture.Arguments("message: Pay sk-aaaaaaaaaaaaaaaaaaaa"))
		repo.sign(t.Founder, key, "approve", t.Review("hidden"), "--acknowledge-withheld").Succeeds()
		repo.deliver()
		t.Await("hidden", v1alpha1.PhaseConfirmed)
		t.Request("first")
		t.Approve("first")
		t.Await("first", v1alpha1.PhaseConfirmed)
		t.Request("retry")
		t.AwaitDuplicate("retry", "first")
		t.Request("again", fixture.RepeatOf("first"))
		t.Approve("again")
		t.Await("again", v1alpha1.PhaseConfirmed)

		export := t.Founder.Plugin("audit").Succeeds()
		Expect(auditRecords(export)).To(HaveExactElements(
			HaveField("Origin.RepeatOf", "first"), HaveField("Request", "first"),
			HaveField("Decisions", ConsistOf(HaveField("Acknowledged", true))),
			HaveField("DuplicateOf.Request", "first")))
		Expect(t.Founder.PluginWithInput(export, "audit", "verify", "-").Succeeds()).To(
			HavePrefix("Records: 4 passed, 0 failed\nSigned decisions: 1,"))
	})

	It("fails, with all that is left, where a request's Operation was deleted", func(ctx SpecContext) {
		t := fixture.NewTenant(env)
		for _, name := range []string{"erased", "kept"} {
			t.Request(name, fixture.Targets(name))
			t.Await(name, v1alpha1.PhaseConflict)
		}
		Expect(env.Admin.Delete(ctx, t.Operation("erased"))).To(Succeed())

		result := t.Founder.Plugin("audit")
		Expect(result).To(And(HaveField("ExitCode", 3), HaveField("Stderr", ContainSubstring(t.Name+"/erased"))))
		Expect(auditRecords(result.Stdout)).To(ConsistOf(HaveField("Request", "kept")))
		t.Founder.Plugin("audit", "--phase", "CONFIRMED").Succeeds()
	})

	It("has a restored request that still lacks its Operation", func() {
		t := fixture.NewTenant(env)
		t.Request("lost")
		t.Review("lost")
		saved := fixture.Get[v1alpha1.ActionRequest](t, "lost")
		t.DeleteRequest("lost")
		Eventually(func() int {
			return env.Admin.Kubectl("delete", "operation", "lost", "-n", t.Name).ExitCode
		}).Should(BeZero())
		t.Create(&v1alpha1.ActionRequest{ObjectMeta: metav1.ObjectMeta{Name: "lost"}, Spec: saved.Spec})
		t.AwaitReason("lost", v1alpha1.ReasonRestored)

		export := t.Founder.Plugin("audit").Succeeds()
		Expect(auditRecords(export)).
			To(ConsistOf(And(HaveField("Phase", v1alpha1.PhaseOutcomeUnknown), HaveField("Restored", true))))
		Expect(t.Founder.PluginWithInput(export, "audit", "verify", "-").Succeeds()).
			To(ContainSubstring("Restored records: 1,"))
	})
})
