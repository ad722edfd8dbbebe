package integration

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("Admitting a request", Ordered, ContinueOnFailure, func() {
	var t *fixture.Tenant
	BeforeAll(func() { t = fixture.NewTenant(env) })

	target := func(reference v1alpha1.TargetReference) fixture.RequestOption {
		return func(r *v1alpha1.ActionRequest) { r.Spec.Targets = []v1alpha1.TargetReference{reference} }
	}

	DescribeTable("refuses, names the cause and stores nothing",
		func(ctx context.Context, edit fixture.RequestOption, reason v1alpha1.Reason, phrase string) {
			Expect(t.Agent.Create(ctx, t.NewRequest("refused", edit))).To(fixture.BeRefused(reason, phrase))
			Expect(t.Agent.Get(ctx, t.Key("refused"), &v1alpha1.ActionRequest{})).
				To(MatchError(apierrors.IsNotFound, "IsNotFound"))
		},
		Entry("an unknown action", fixture.Action("send-invoice"), v1alpha1.ReasonUnknownAction, "send-invoice"),
		Entry("no target", fixture.Targets(), v1alpha1.ReasonInvalidTarget, "quote"),
		Entry("two targets for one place", fixture.Targets("quote-17", "quote-18"),
			v1alpha1.ReasonInvalidTarget, "quote"),
		Entry("a wrong role", target(v1alpha1.TargetReference{Role: "invoice", Name: fixture.Quote}),
			v1alpha1.ReasonInvalidTarget, "invoice"),
		Entry("a wrong kind",
			target(v1alpha1.TargetReference{Role: "quote", Kind: "Customer", Name: fixture.Customer}),
			v1alpha1.ReasonInvalidTarget, "Customer"),
		Entry("a target in another namespace",
			target(v1alpha1.TargetReference{Name: fixture.Quote, Namespace: "elsewhere"}),
			v1alpha1.ReasonWrongTenant, "elsewhere"),
		Entry("a missing argument", fixture.Arguments("subject: Hello"), v1alpha1.ReasonInvalidArguments, "message"),
		Entry("an argument of the wrong type", fixture.Arguments("message: 17"),
			v1alpha1.ReasonInvalidArguments, "message"),
		Entry("an undeclared argument", fixture.Arguments("{message: Hello, bcc: spy@elsewhere.example}"),
			v1alpha1.ReasonInvalidArguments, "bcc"),
		Entry("an argument past the schema's bound",
			fixture.Arguments("message: "+strings.Repeat("x", 20001)), v1alpha1.ReasonInvalidArguments, "20000"),
		Entry("arguments past the size limit",
			fixture.Arguments("{message: Hello, subject: "+strings.Repeat("x", v1alpha1.MaxArgumentBytes)+"}"),
			v1alpha1.ReasonLimitExceeded, "128"),
		Entry("arguments past the depth limit",
			fixture.Arguments("message: "+strings.Repeat("[", 40)+strings.Repeat("]", 40)),
			v1alpha1.ReasonLimitExceeded, "32"),
		Entry("another's name as principal", func(r *v1alpha1.ActionRequest) {
			r.Spec.Principal.Username = "founder"
		}, v1alpha1.ReasonForgedPrincipal, "founder"),
	)

	It("refuses a caller who may create requests but not request this action", func(ctx context.Context) {
		intern, otherAction := t.User("intern"), fixture.Allow("actiondefinitions", v1alpha1.VerbRequest)
		otherAction.ResourceNames = []string{"another-action"}
		t.Grant("intern", fixture.Rights{fixture.Allow("actionrequests", "create"), otherAction}, intern)
		Expect(intern.Create(ctx, t.NewRequest("refused"))).
			To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized, t.Definition.Name))
	})

	It("stamps and seals the caller's identity", func() {
		spec := t.Request("stamped").Spec
		Expect(spec.Principal.Username).To(Equal(t.Agent.Name))
		Expect(spec.Principal.UID).To(BeEquivalentTo(fixture.Get[corev1.ServiceAccount](t, "sales-agent").UID))
		Expect(spec.Principal.Groups).To(ContainElement("system:serviceaccounts:" + t.Name))
		Expect(spec.Seal).To(HaveField("MAC", Not(BeEmpty())))
	})

	It("never stores groups that the caller typed", func(ctx context.Context) {
		request := t.NewRequest("promoted")
		request.Spec.Principal = v1alpha1.Principal{Username: t.Agent.Name, Groups: []string{"system:masters"}}
		if err := t.Agent.Create(ctx, request); err != nil {
			Expect(err).To(fixture.BeRefused(v1alpha1.ReasonForgedPrincipal))
			return
		}
		Expect(request.Spec.Principal.Groups).NotTo(ContainElement("system:masters"))
	})

	It("takes the name as the idempotency key", func(ctx context.Context) {
		t.Request("keyed")
		Expect(t.Agent.Create(ctx, t.NewRequest("keyed"))).To(MatchError(apierrors.IsAlreadyExists, "IsAlreadyExists"))
	})

	It("refuses a change to the spec as a conflict, even from an administrator", func() {
		request := t.Request("frozen")
		for _, change := range []string{
			"arguments: {message: Other words}", "targets: [{name: quote-18}]", "provenance: {model: other}",
		} {
			for _, caller := range []*testenv.Identity{t.Agent, env.Admin} {
				err := fixture.PatchSpec(caller, request, change)
				Expect(err).To(fixture.BeRefused(v1alpha1.ReasonImmutable), change)
				Expect(fixture.RefusalOf(err).Outcome).To(BeEquivalentTo(v1alpha1.OutcomeConflict))
			}
		}
	})

	It("lets only the operator write a status", func(ctx context.Context) {
		t.Request("reported", fixture.Arguments("message: Reported"))
		approval := t.Review("reported")
		Expect(env.Admin.Status().Patch(ctx, t.NewRequest("reported"),
			client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"CONFIRMED"}}`)))).
			To(MatchError(apierrors.IsForbidden, "IsForbidden"))
		Expect(env.Admin.Status().Patch(ctx, approval,
			client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"CONSUMED"}}`)))).
			To(MatchError(apierrors.IsForbidden, "IsForbidden"))
	})

	DescribeTable("changes nothing when a manifest that leans on defaults is applied again",
		func(name string, flags ...string) {
			manifest := t.Expand(
				`{apiVersion: actiongate.dev/v1alpha1, kind: ActionRequest, metadata: {name: ` + name + `},
  spec: {action: $ACTION, targets: [{name: quote-17}], arguments: {message: ` + name + `}}}`)
			apply := append([]string{"apply", "-f", "-"}, flags...)
			t.Agent.KubectlWithInput("---\n"+manifest, apply...).Succeeds()
			before := t.Await(name, v1alpha1.PhaseAwaitingApproval)
			t.Agent.KubectlWithInput("---\n"+manifest, apply...).Succeeds()

			after := fixture.Get[v1alpha1.ActionRequest](t, name)
			Expect(after.Generation).To(Equal(before.Generation))
			Expect(after.Spec.Targets).To(Equal([]v1alpha1.TargetReference{{Name: fixture.Quote}}))
			Expect(after.Spec.Arguments.Raw).To(MatchJSON(`{"message":"` + name + `"}`))
		},
		Entry("client-side", "applied"),
		Entry("server-side", "applied-on-server", "--server-side"),
	)

	It("names a request under generateName and warns that a retry won't be recognised", func() {
		result := t.Agent.KubectlWithInput(t.Expand(`apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {generateName: send-}
spec: {action: $ACTION, targets: [{name: quote-17}], arguments: {message: Generated}}`),
			"create", "-f", "-", "-o", "jsonpath={.metadata.name}")
		Expect(result.Stderr).To(And(ContainSubstring("Warning"), ContainSubstring("retry")))
		t.Await(result.Succeeds(), v1alpha1.PhaseAwaitingApproval)
	})

	It("lets the requester or a resolver cancel, and nobody undo it", func() {
		otherAgent := env.ServiceAccount(t.Name, "other-agent")
		t.Grant("other-agent", fixture.Requester, otherAgent)
		t.Grant("cancel", fixture.Rights{fixture.Allow("actionrequests", "patch")}, t.Founder)
		mine := t.Request("mine")
		t.Request("theirs")

		Expect(t.Cancel(otherAgent, "mine")).To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
		Expect(t.Cancel(t.Agent, "mine")).To(Succeed())
		Expect(t.Cancel(t.Founder, "theirs")).To(Succeed())
		Expect(fixture.PatchSpec(t.Agent, mine, "cancel: false")).NotTo(Succeed())
		t.Await("mine", v1alpha1.PhaseCancelled)
		t.Await("theirs", v1alpha1.PhaseCancelled)
	})

	It("selects requests by action and phase, and lists the kinds by category", func() {
		t.Request("listed", fixture.Arguments("message: Listed"))
		t.Review("listed")
		list := func(phase v1alpha1.Phase) string {
			return t.Founder.Kubectl("get", "actionrequests", "--field-selector",
				fmt.Sprintf("spec.action=%s,status.phase=%s", t.Definition.Name, phase)).Succeeds()
		}
		Expect(list(v1alpha1.PhaseAwaitingApproval)).To(MatchRegexp(`listed +\S+ +AWAITING_APPROVAL +Review`))
		Expect(list(v1alpha1.PhaseConfirmed)).To(BeEmpty())
		Expect(env.Admin.Kubectl("get", "actiongate", "-n", t.Name, "-o", "name").Succeeds()).
			To(ContainSubstring("approval.actiongate.dev/listed-"))
	})
})

var _ = Describe("Admitting a definition or policy", Ordered, ContinueOnFailure, func() {
	var t *fixture.Tenant
	BeforeAll(func() { t = fixture.NewTenant(env) })

	type spec = v1alpha1.ActionDefinitionSpec

	DescribeTable("refuses a mistake in a definition with the field's path",
		func(ctx context.Context, mistake func(*spec), path, phrase string) {
			definition := &v1alpha1.ActionDefinition{
				ObjectMeta: metav1.ObjectMeta{Name: t.Unique("mistaken")}, Spec: *t.Definition.Spec.DeepCopy(),
			}
			mistake(&definition.Spec)
			err := env.Admin.Create(ctx, definition, client.DryRunAll)
			Expect(err).To(MatchError(apierrors.IsInvalid, "IsInvalid"))
			Expect(err).To(MatchError(And(ContainSubstring(path), ContainSubstring(phrase))))
		},
		Entry("bad syntax", func(s *spec) {
			s.Preconditions[1].Require = "1 +"
		}, "spec.preconditions[1].require", "Syntax"),
		Entry("a condition that is not a bool", func(s *spec) {
			s.Authority.Rules[0].When = "args.message"
		}, "spec.authority.rules[0].when", "bool"),
		Entry("a misspelt argument", func(s *spec) { s.Summary = "Send ${args.mesage}" }, "spec.summary", "mesage"),
		Entry("a misspelt argument deep in the body", func(s *spec) {
			s.Effect.HTTP.JSON.Raw = []byte(`{"mail":{"text":"${args.mesage}"}}`)
		}, "spec.effect.http.json", "mesage"),
		Entry("a misspelt role", func(s *spec) {
			s.Preconditions[0].Require = "targets.qoute.spec.state == 'Draft'"
		}, "spec.preconditions[0].require", "qoute"),
		Entry("a change to an undeclared role", func(s *spec) {
			s.Effect.Changes[0].Target = "customer"
		}, "spec.effect.changes[0].target", "customer"),
		Entry("a bad schema", func(s *spec) {
			s.Arguments = fixture.JSON("{type: object, properties: {message: {type: text}, subject: {type: string}}}")
		}, "spec.arguments", "text"),
		Entry("provenance in a rule", func(s *spec) {
			s.Authority.Rules[0].When = "provenance.model == 'trusted'"
		}, "spec.authority.rules[0].when", "provenance"),
		Entry("the clock in an effect", func(s *spec) {
			s.Effect.HTTP.Path = "/messages/${now}"
		}, "spec.effect.http.path", "now"),
		Entry("a Secret as a fact", func(s *spec) {
			s.Facts[0].Kubernetes = &v1alpha1.KubernetesSource{APIVersion: "v1", Kind: "Secret"}
		}, "spec.facts[0]", "Secret"),
	)

	DescribeTable("refuses a mistake in a policy with the field's path",
		func(ctx context.Context, when, phrase string) {
			policy := &v1alpha1.ActionPolicy{ObjectMeta: metav1.ObjectMeta{Name: t.Unique("mistaken")}}
			policy.Spec.Match.Actions = []string{t.Definition.Name}
			policy.Spec.Rules = []v1alpha1.Rule{{Name: "rule", When: when, Level: v1alpha1.LevelForbidden}}
			Expect(env.Admin.Create(ctx, policy, client.DryRunAll)).
				To(MatchError(And(ContainSubstring("spec.rules[0].when"), ContainSubstring(phrase))))
		},
		Entry("bad syntax", "1 +", "Syntax"),
		Entry("a misspelt argument", "args.mesage == ''", "mesage"),
		Entry("a misspelt role", "targets.qoute.spec.amountCents > 1", "qoute"),
	)

	It("takes a policy, its definition and its provider in that order", func() {
		name := t.Unique("backwards")
		definition := &v1alpha1.ActionDefinition{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: *t.Definition.Spec.DeepCopy(),
		}
		definition.Spec.Effect.HTTP.Provider = name
		policy := &v1alpha1.ActionPolicy{ObjectMeta: metav1.ObjectMeta{Name: name}}
		policy.Spec.Match.Actions = []string{name}
		policy.Spec.Rules = []v1alpha1.Rule{{Name: "has-note", When: "args.message != ''", Level: v1alpha1.LevelQuorum}}
		t.Create(policy, definition,
			&v1alpha1.Provider{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: t.Provider.Spec})

		t.Request("send", fixture.Action(name))
		t.Approve("send", t.Founder, t.Partner)
		Expect(t.Await("send", v1alpha1.PhaseConfirmed).Status.Authority.Level).To(Equal(v1alpha1.LevelQuorum))
		Expect(t.Outbox.Effects()).To(HaveLen(1))
	})
})
