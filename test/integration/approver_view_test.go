package integration

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/provider"
)

// richArguments lets the action take nested values, a list and secrets, and sends them all.
func richArguments(t *fixture.Tenant) {
	spec := &t.Definition.Spec
	Expect(spec.Arguments.UnmarshalJSON(fixture.JSON(`
type: object
properties:
  message: {type: string, default: Hello}
  recipients: {type: array, items: {type: string}, default: []}
  details: {type: object, additionalProperties: {type: string}, default: {}}
  pin: {type: string, format: password, default: ""}
  max_tokens: {type: integer, default: 7}`).Raw)).To(Succeed())
	Expect(spec.Effect.HTTP.JSON.UnmarshalJSON(fixture.JSON(`
reference: ${operation.key}
text: ${args.message}
recipients: ${args.recipients}
details: ${args.details}
unlock: pin=${args.pin}`).Raw)).To(Succeed())
}

type richBody struct {
	Text, Unlock string
	Recipients   []string
	Details      map[string]string
}

func hexSHA256(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// alteredApprovals edits each Approval on its way to the reader, as nobody can at the API server.
type alteredApprovals struct {
	client.Client
	alter func(*v1alpha1.Approval)
}

func (a alteredApprovals) Get(
	ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption,
) error {
	err := a.Client.Get(ctx, key, object, options...)
	if approval, ok := object.(*v1alpha1.Approval); ok && err == nil {
		a.alter(approval)
	}
	return err
}

// rehash makes an altered Approval agree with itself, as one from a faulty operator would.
func rehash(approval *v1alpha1.Approval) {
	GinkgoHelper()
	var err error
	subject := approval.Spec.Subject
	subject.ViewHash, err = binding.Hash(approval.Spec.View)
	Expect(err).NotTo(HaveOccurred())
	subject.Digest, err = binding.Digest(*subject)
	Expect(err).NotTo(HaveOccurred())
	approval.Name = binding.ApprovalName(subject)
}

var _ = Describe("A view", func() {
	DescribeTable("of a long message is approvable, and the message arrives whole", func(message, kept string) {
		t := fixture.NewTenant(env)
		t.Request("send", coveringNote(message))
		seen := t.Review("send")

		Expect(decodedAs[map[string]string](string(seen.Spec.View.Arguments.Raw))).
			To(HaveKeyWithValue("message", kept+"…[TRUNCATED]"))
		Expect(seen.Spec.View.ArgumentDigests).To(Equal(map[string]string{"message": hexSHA256(message)}))
		Expect(t.Founder.Plugin("show", "send")).
			To(exitSaying(cli.ExitOK, message, fmt.Sprintf("All %d characters", len([]rune(message)))))
		Expect(approveByDigest(t.Founder, seen)).To(exitSaying(cli.ExitOK, "Approved."))
		Expect(deliveredText(t, "send")).To(Equal(message))
	},
		Entry("20,000 characters", strings.Repeat("a", 19997)+"end", strings.Repeat("a", 512)),
		Entry("multi-byte text at the cut", strings.Repeat("é", 511)+"🙂語 and more", strings.Repeat("é", 511)+"🙂"),
	)

	It("cuts neither 512 characters, a long nested string nor a list of 200, and all arrive whole", func() {
		t := fixture.NewTenant(env, richArguments)
		want := richBody{
			Text:    strings.Repeat("語", 512),
			Details: map[string]string{"terms": strings.Repeat("net 30; ", 1000) + "end"}, Unlock: "pin=",
		}
		for i := range 200 {
			want.Recipients = append(want.Recipients, fmt.Sprintf("buyer-%d@acme.example", i))
		}
		t.Request("send",
			fixture.Arguments(map[string]any{
				"message": want.Text, "details": want.Details, "recipients": want.Recipients,
			}))
		seen := t.Review("send")

		Expect(seen.Spec.View.ArgumentDigests).To(BeEmpty())
		Expect(string(seen.Spec.View.Arguments.Raw)).NotTo(ContainSubstring("TRUNCATED"))
		Expect(t.Founder.Plugin("show", "send")).
			To(exitSaying(cli.ExitOK, want.Details["terms"], "recipients[199]: buyer-199@acme.example"))
		approveByDigest(t.Founder, seen).Succeeds()
		t.AwaitSentOnce("send")
		Expect(decodedAs[richBody](string(t.Outbox.Effects()[0].Body))).To(Equal(want))
	})

	It("is approvable when the agent's own text only looks truncated", func() {
		t := fixture.NewTenant(env, richArguments)
		const quoted = "The log said …[TRUNCATED]"
		t.Request("send",
			fixture.Arguments(map[string]any{"message": quoted, "details": map[string]string{"log": quoted}}))

		approveByDigest(t.Founder, t.Review("send")).Succeeds()
		Expect(deliveredText(t, "send")).To(Equal(quoted))
	})

	It("is checked against the approver's own copy, to its last character", func() {
		t := fixture.NewTenant(env)
		letter := strings.Repeat("Dear buyer,\n", 60) + "Pay in 30 days."
		t.Request("send", coveringNote(letter))
		seen := t.Review("send")
		copyOf := func(text string) string { return "--copy=message=" + scratchFile("letter.txt", text) }

		By("refusing a copy that differs only after character 512")
		other := copyOf(strings.Replace(letter, "30", "90", 1))
		Expect(t.Founder.Plugin("show", "send", other)).To(exitSaying(cli.ExitUnverifiable, "differs"))
		Expect(approveByDigest(t.Founder, seen, other)).To(exitSaying(cli.ExitUnverifiable, "differs"))

		By("refusing a copy that it could not check")
		Expect(approveByDigest(t.Founder, seen, "--copy=mesage="+scratchFile("letter.txt", letter))).
			To(exitSaying(cli.ExitUnverifiable, `"mesage"`))
		Expect(approveByDigest(t.Founder, seen, "--copy=subject="+scratchFile("subject.txt", "Another"))).
			To(exitSaying(cli.ExitUnverifiable, "differs"))
		Expect(approveByDigest(t.Founder, seen, copyOf(strings.Repeat("a", 1<<20)))).
			To(exitSaying(cli.ExitError, "128 KiB"))

		By("accepting the file as a Windows editor saves it, and saying so")
		windows := copyOf("\ufeff" + strings.ReplaceAll(letter+"\n", "\n", "\r\n"))
		Expect(t.Founder.Plugin("show", "send", windows)).To(exitSaying(cli.ExitOK, "but for line ends"))

		By("needing a copy from someone who may not read the request")
		outsider := t.User("outsider")
		t.Grant("approvals-only", fixture.Rights{
			fixture.Allow("actiondefinitions", "approve"), fixture.Allow("approvals", "get", "patch"),
		}, outsider)
		Expect(approveByDigest(outsider, seen)).To(exitSaying(cli.ExitUnverifiable, "no full copy"))
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions).To(BeEmpty())
		approveByDigest(outsider, seen, copyOf(letter)).Succeeds()
		Expect(deliveredText(t, "send")).To(Equal(letter))
	})

	It("that can't be verified is never approved", func(ctx context.Context) {
		t := fixture.NewTenant(env)
		t.Request("send", coveringNote(strings.Repeat("a", 600)))
		seen := t.Review("send")

		for problem, alter := range map[string]func(*v1alpha1.Approval){
			"message is truncated and has no digest": func(a *v1alpha1.Approval) {
				a.Spec.View.ArgumentDigests = nil
				rehash(a)
			},
			"details.terms is truncated and has no digest": func(a *v1alpha1.Approval) {
				a.Spec.View.Arguments = &runtime.RawExtension{Raw: []byte(`{"details":{"terms":"net…[TRUNCATED]"}}`)}
				rehash(a)
			},
			"viewHash":         func(a *v1alpha1.Approval) { a.Spec.View.Summary = "Something harmless" },
			"digest":           func(a *v1alpha1.Approval) { a.Spec.Subject.Targets[0].Version = "9" },
			"another Approval": func(a *v1alpha1.Approval) { a.Name = "send-0123456789abcdef" },
		} {
			loaded, err := approver.Load(ctx, alteredApprovals{t.Founder, alter}, t.Name, seen.Name, nil)
			Expect(err).NotTo(HaveOccurred())
			Expect(approver.Decide(ctx, t.Founder, loaded,
				approver.Choice{Verdict: v1alpha1.VerdictApprove, Digest: loaded.Digest()})).To(And(
				HaveField("Standing", approver.Unverifiable), HaveField("Message", ContainSubstring(problem))))
		}
		Expect(fixture.Get[v1alpha1.Approval](t, seen.Name).Spec.Decisions).To(BeEmpty())
	})
})

var _ = Describe("A secret among the arguments", func() {
	const manifest = `
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: send}
spec:
  action: $ACTION
  targets: [{name: quote-17}]
  arguments: {pin: %q, message: %q, details: {api_key: %q, plan: gold}, max_tokens: 512}`

	It("reaches the provider and nothing else", func() {
		t := fixture.NewTenant(env, richArguments, func(t *fixture.Tenant) {
			t.Definition.Spec.Summary = "Unlock with ${args.pin}"
		})
		declared, named, shaped := t.Unique("declared-pin"), t.Unique("named-key"), "ghp_"+strings.Repeat(t.Name[2:], 4)
		message := strings.Repeat("Long enough to be cut. ", 30) + shaped
		// The provider repeats the secrets, in a refusal that is retried and then in the receipt.
		echo := fmt.Sprintf(`{"id":"%s %s"}`, declared, named)
		t.Outbox.NextSends(provider.Reply{Ignore: true, Status: http.StatusTooManyRequests, Body: echo},
			provider.Reply{Status: http.StatusCreated, Body: echo})
		t.Agent.KubectlWithInput(t.Expand(fmt.Sprintf(manifest, declared, message, named)),
			"apply", "-f", "-").Succeeds()
		seen := t.Review("send")

		Expect(seen.Spec.View.Withheld).To(ConsistOf(
			v1alpha1.Withheld{Path: "/pin", Cause: v1alpha1.WithheldBySchema},
			v1alpha1.Withheld{Path: "/details/api_key", Cause: v1alpha1.WithheldByKey},
			v1alpha1.Withheld{Path: "/message", Cause: v1alpha1.WithheldByShape}))
		Expect(seen.Spec.View.ArgumentDigests).To(BeEmpty())
		shown := t.Founder.Plugin("show", "send")
		Expect(shown).To(exitSaying(cli.ExitOK, "pin: [REDACTED]",
			"max_tokens: 512", "details.plan: gold", "could hide any text"))

		By("needing an acknowledgement for those that the schema did not declare")
		Expect(approveByDigest(t.Founder, seen)).
			To(exitSaying(cli.ExitUnverifiable, "/details/api_key", "--acknowledge-withheld"))
		Expect(pluginOnTerminal(t.Founder, "approve", "send").answer("unseen", "\n").result()).
			To(exitSaying(cli.ExitAborted))
		approved := pluginOnTerminal(t.Founder, "approve", "send").answer("unseen",
			"y\n").answer(`Approve send\?`, "y\n").result()
		Expect(approved).To(exitSaying(cli.ExitOK))
		t.Await("send", v1alpha1.PhaseConfirmed)
		Expect(t.Outbox.Effects()).To(HaveLen(1))
		Expect(decodedAs[richBody](string(t.Outbox.Effects()[0].Body))).To(And(
			HaveField("Text", message), HaveField("Unlock", "pin="+declared),
			HaveField("Details", HaveKeyWithValue("api_key", named))))

		places := map[string]string{
			"the plugin": shown.Stdout + approved.Stdout + t.Founder.Plugin("history", "send", "-o", "json").Succeeds(),
			"the log":    env.OperatorLog(),
		}
		// Events about cluster-scoped objects go to the namespace default.
		for _, namespace := range []string{t.Name, "actiongate-system", "default"} {
			places["an object"] += env.Admin.Kubectl("get",
				"actiongate,events,configmaps,leases,quotes", "-n", namespace,
				"--show-managed-fields", "-o", "json").Succeeds()
		}
		Expect(places["an object"]).To(ContainSubstring(seen.Name))
		for place, text := range places {
			for _, secret := range []string{declared, named, shaped, message} {
				for _, form := range []string{
					secret, hexSHA256(secret), hexSHA256(`"` + secret + `"`),
					base64.StdEncoding.EncodeToString([]byte(secret)),
				} {
					Expect(strings.Contains(text, form)).To(BeFalse(), "%s holds %.60q, as %.70q", place, secret, form)
				}
			}
		}
	})

	It("needs no acknowledgement where the schema declares it", func() {
		t := fixture.NewTenant(env, richArguments)
		t.Request("send", fixture.Arguments(`pin: "4711"`))

		approveByDigest(t.Founder, t.Review("send")).Succeeds()
		t.AwaitSentOnce("send")
		Expect(decodedAs[richBody](string(t.Outbox.Effects()[0].Body)).Unlock).To(Equal("pin=4711"))
	})

	DescribeTable("changes nothing when its manifest is applied again", func(flags ...string) {
		t := fixture.NewTenant(env, richArguments)
		apply := append([]string{"apply", "-f", "-"}, flags...)
		text := t.Expand(fmt.Sprintf(manifest, "first-pin", "Hello", "first-key"))
		t.Agent.KubectlWithInput(text, apply...).Succeeds()
		seen := t.Review("send")
		before := fixture.Get[v1alpha1.ActionRequest](t, "send")

		t.Agent.KubectlWithInput(text, apply...).Succeeds()
		By("telling another secret apart")
		Expect(t.Agent.KubectlWithInput(strings.Replace(text, "first-pin", "other-pin", 1), apply...).Fails()).
			To(ContainSubstring("denied the request"))

		after := fixture.Get[v1alpha1.ActionRequest](t, "send")
		Expect(after.Spec).To(Equal(before.Spec))
		Expect(after.Generation).To(Equal(before.Generation))
		Expect(after.Annotations).To(BeEmpty())
		Expect(after.Status.Approval).To(Equal(seen.Name))
	},
		Entry("client-side", "--server-side=false"),
		Entry("server-side", "--server-side"),
	)
})
