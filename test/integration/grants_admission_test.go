package integration

import (
	"context"
	"fmt"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/rig"
	"actiongate.dev/actiongate/test/testenv"
)

type grantSpec = v1alpha1.ActionGrantSpec

func onlyWhen(condition string) func(*grantSpec) { return func(s *grantSpec) { s.When = condition } }

func endingIn(left time.Duration) func(*grantSpec) {
	return func(s *grantSpec) { s.ExpiresAt = metav1.NewTime(time.Now().Add(left)) }
}

var _ = Describe("Admission of a grant", Ordered, ContinueOnFailure, func() {
	var t *fixture.Tenant
	ctx := context.Background()
	BeforeAll(func() {
		t = grantTenant(func(t *fixture.Tenant) {
			t.Definition.Spec.Arguments = fixture.JSON(
				`{type: object, properties: {message: {type: string}, pin: {type: string, format: password}}}`)
		})
		t.Grant("grants-only", fixture.Rights{fixture.Allow("actiongrants,actiongrants/status", "*")},
			t.Agent, t.User("clerk"), t.Partner)
	})
	// The docs' manifest, for this tenant.
	manifest := func(name, when string) string {
		return t.Expand(strings.NewReplacer(
			"name: restarts, namespace: ops", "name: "+name+", namespace: $TENANT", "restart-pod", "$ACTION",
			"system:serviceaccount:ops:agent", t.Agent.Name, "when: targets.pod.metadata.labels.app == 'web'", when,
			"2027-01-05T18:00:00Z",
			t.Definition.CreationTimestamp.Add(time.Hour).In(time.FixedZone("", 3600)).Format(time.RFC3339),
		).Replace(testenv.FindInDocs("grants.md", "(?s)```yaml\n(apiVersion: [^`]*kind: ActionGrant.*?)```")[0][1]))
	}

	It("refuses an agent, a person without the right, and the requester", func() {
		Expect(t.Agent.Create(ctx, t.NewActionGrant("g", 1))).To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
		Expect(t.User("clerk").Create(ctx, t.NewActionGrant("g", 1))).
			To(fixture.BeRefused(v1alpha1.ReasonNotAuthorized))
		own := t.NewActionGrant("g", 1, func(s *grantSpec) { s.Requester = t.Founder.Name })
		Expect(t.Founder.Create(ctx, own)).To(fixture.BeRefused(v1alpha1.ReasonOwnRequest))
	})

	DescribeTable("refuses", func(edit func(*grantSpec), reason v1alpha1.Reason, phrase string) {
		Expect(t.Founder.Create(ctx, t.NewActionGrant("g", 1, edit))).To(fixture.BeRefused(reason, phrase))
	},
		Entry("too many uses", func(s *grantSpec) { s.MaxUses = 101 }, v1alpha1.ReasonLimitExceeded, "at most 100"),
		Entry("too long a time", endingIn(9*time.Hour), v1alpha1.ReasonLimitExceeded, "at most 8h"),
		Entry("an end that has passed", endingIn(-time.Second), v1alpha1.ReasonExpired, "has passed"),
		Entry("an unknown action", func(s *grantSpec) { s.Action += "x" }, v1alpha1.ReasonUnknownAction, "no action"),
		Entry("a mistyped requester", func(s *grantSpec) { s.Requester += "x" },
			v1alpha1.ReasonInvalid, "may not request"),
		Entry("a misspelt argument", onlyWhen("args.mesage == 'a'"), v1alpha1.ReasonInvalid, `"message"`),
		Entry("a condition of another type", onlyWhen("args.message"), v1alpha1.ReasonInvalid, "spec.when"),
		Entry("a condition of spaces", onlyWhen(" "), v1alpha1.ReasonInvalid, "spec.when"),
		Entry("a condition on a secret", onlyWhen("args.pin == '1'"), v1alpha1.ReasonInvalid, "is a secret"),
		Entry("control characters", func(s *grantSpec) { s.Comment = "\x1b[2J" },
			v1alpha1.ReasonInvalidArguments, "U+001B"),
	)

	DescribeTable("doesn't let a slip widen it", func(when, phrase string, command ...string) {
		Expect(t.Founder.KubectlWithInput(manifest("slip", when), append(command, "-f", "-")...).Fails()).
			To(ContainSubstring(phrase))
	},
		Entry("blank, applied", "when:", "spec.when: is blank", "apply"),
		Entry("blank, created", "when:", "spec.when: is blank", "create"),
		Entry("blank, applied on the server", "when:", "spec.when: is blank", "apply", "--server-side"),
		Entry("an unquoted negation", "when: !has(args.pin)", "spec.when: is blank", "apply"),
		Entry("misspelt", "wen: 'false'", `did you mean "when"`, "create", "--validate=false"),
	)

	It("admits the same manifest again without renewing it, and no change", func() {
		same := manifest("applied", "when: args.message == 'a'")
		t.Founder.KubectlWithInput(same, "apply", "-f", "-").Succeeds()
		was := t.AwaitGrant("applied", v1alpha1.GrantActive, v1alpha1.ReasonReady)
		Expect(was.Spec.Stamp.By.Username).To(Equal(t.Founder.Name))
		Expect(was.Spec.Terms.DefinitionUID).To(Equal(t.Definition.UID))
		t.Partner.KubectlWithInput(same, "apply", "-f", "-").Succeeds()
		t.Partner.KubectlWithInput(same, "replace", "-f", "-").Succeeds()
		Expect(fixture.Get[v1alpha1.ActionGrant](t, "applied")).
			To(And(HaveField("Spec", was.Spec), HaveField("Generation", was.Generation)))

		for _, who := range []*testenv.Identity{t.Agent, t.Founder} {
			for _, change := range []string{"maxUses: 99", "when: null", "requester: someone"} {
				Expect(fixture.PatchSpec(who, was, change)).To(fixture.BeRefused(v1alpha1.ReasonImmutable))
			}
		}
		Expect(t.Partner.Status().Patch(ctx, was, rig.MergePatch(`{"status":{"used":5}}`))).
			To(fixture.BeRefused(v1alpha1.ReasonImmutable, "status"))
		Expect(t.Agent.Patch(ctx, was, rig.MergePatch(`{"metadata":{"finalizers":["example.com/keep"]}}`))).
			To(fixture.BeRefused(v1alpha1.ReasonInvalidArguments, "finalizer"))
		Expect(t.Agent.Delete(ctx, was)).To(Succeed())
	})

	It("gives a copy no authority, and refuses a forged one", func() {
		grant := t.MakeGrant("copied", 5)
		Expect(t.Founder.Delete(ctx, grant)).To(Succeed())
		grant.ResourceVersion, grant.UID = "", ""
		wider, renamed := grant.DeepCopy(), grant.DeepCopy()
		wider.Spec.MaxUses, renamed.Name = 50, "renamed"
		Expect(t.Agent.Create(ctx, wider)).To(fixture.BeRefused(v1alpha1.ReasonUnsealed))
		Expect(t.Agent.Create(ctx, renamed)).To(fixture.BeRefused(v1alpha1.ReasonUnsealed))
		Expect(t.Founder.Create(ctx, grant)).To(Succeed())
		expectReview(t, "under-a-copy")
		t.AwaitGrant("copied", v1alpha1.GrantStale, v1alpha1.ReasonRestored)
	})

	It("gives a dry run no seal that an agent could use", func() {
		grant := t.NewActionGrant("dry", 5)
		Expect(t.Founder.Create(ctx, grant, client.DryRunAll)).To(Succeed())
		Expect(grant.Spec.Stamp.Seal.MAC).To(BeEmpty())
		grant.UID = ""
		Expect(t.Agent.Create(ctx, grant)).To(fixture.BeRefused(v1alpha1.ReasonNotAPerson))
	})

	DescribeTable("refuses one that could never serve", func(authority string, reason v1alpha1.Reason, phrase string) {
		fixture.Update(t, t.Definition, func(d *v1alpha1.ActionDefinition) {
			d.Spec.Authority = decodedAs[v1alpha1.AuthorityRules](string(fixture.JSON(authority).Raw))
		})
		Expect(t.Founder.Create(ctx, t.NewActionGrant("g", 1))).To(fixture.BeRefused(reason, phrase))
	},
		Entry("with no authority.grants", "level: Review", v1alpha1.ReasonForbidden, "allows no grants"),
		Entry("at Quorum", withLimits("level: Quorum"), v1alpha1.ReasonInvalid, "asks for level Quorum"),
		Entry("with no review", withLimits("level: Notify"), v1alpha1.ReasonInvalid, "never at level Review"),
		Entry("outside the groups", withLimits("level: Review, approvers: [{count: 1, groups: [finance]}]"),
			v1alpha1.ReasonInvalid, "finance"),
	)

	It("counts the rules of policies too", func() {
		Expect(fixture.PatchSpec(env.Admin, t.Definition, "authority: {level: Autonomous, approvers: null}")).
			To(Succeed())
		finance := []v1alpha1.ApproverRequirement{{Count: 1, Groups: []string{"finance"}}}
		t.AddPolicy("some", v1alpha1.Rule{Name: "all", Level: v1alpha1.LevelReview},
			v1alpha1.Rule{Name: "big", When: "args.message == 'big'", Level: v1alpha1.LevelReview, Approvers: finance})
		Expect(t.Founder.Plugin("grant", t.Definition.Name, "--requester", t.Agent.Name, "--for=1h", "--max-uses=1",
			"--dry-run").Succeeds()).To(ContainSubstring("Some requests will still be reviewed: rule big"))
		t.AddPolicy("two", v1alpha1.Rule{Name: "always", Level: v1alpha1.LevelQuorum})
		Expect(t.Founder.Create(ctx, t.NewActionGrant("g", 1))).
			To(fixture.BeRefused(v1alpha1.ReasonInvalid, "rule always"))
	})

	It("refuses a definition whose grants could last no time", func() {
		Expect(fixture.PatchSpec(env.Admin, t.Definition, "authority: {grants: {maxDuration: 0s}}")).
			To(MatchError(ContainSubstring("spec.authority.grants.maxDuration")))
	})
})

func withLimits(authority string) string {
	return fmt.Sprintf("{%s, grants: {maxDuration: 1d, maxUses: 5}}", authority)
}
