package integration

import (
	"context"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/test/fixture"
)

var _ = Describe("A slip in a manifest", Ordered, ContinueOnFailure, func() {
	var t *fixture.Tenant
	BeforeAll(func(ctx context.Context) {
		t = fixture.NewTenant(env)
		applyManifests(t, payPlatform).Succeeds()
		Expect(testOffline(ctx, t, payPlatform)).To(Succeed())
	})
	create := func(ctx context.Context, manifest string) error {
		object := objectOf(t, manifest)
		object.SetName("other-" + t.Name)
		return env.Admin.Create(ctx, object, client.DryRunAll, client.FieldValidation("Ignore"))
	}
	refused := func(manifest string) func(context.Context, string, string, string) {
		return func(ctx context.Context, right, wrong, message string) {
			mistaken, says := slip(manifest, right, wrong), MatchError(MatchRegexp(t.Expand(message)))
			Expect(create(ctx, mistaken)).To(And(MatchError(apierrors.IsInvalid, "IsInvalid"), says))
			// A policy test reads the file, and so sees a YAML tag for what it is.
			Expect(testOffline(ctx, t, slip(payPlatform, manifest, mistaken))).
				To(Or(says, MatchError(ContainSubstring("YAML"))))
		}
	}
	describe := func(_, wrong, _ string) string { return strings.Join(strings.Fields(wrong), " ") }
	const safe, large = `when: "!args.risky"`, "args.cents > 950000"

	DescribeTable("is refused in a definition", refused(payDefinition), describe,
		Entry(nil, safe, "when: !args.risky", `rules\[0\]\.when.*in quotes`),
		Entry(nil, safe, "wehn: args.cents < 5", `rules\[0\]\.wehn.*did you mean "when"`), //nolint:misspell // The typo is the input.
		Entry(nil, safe, "message: no condition", `rules\[0\]\.when.*needs a condition`),
		Entry(nil, "level: Review\n", "level: Review\n    approvers: [{count: 1, groups: []}]\n",
			`approvers\[0\]\.groups.*anyone could approve`),
		Entry(nil, safe, "when: ! (args.cents > 100)", `rules\[0\]\.when.*wholly in brackets`),
		Entry(nil, "args.cents > 0", "! (args.country == 'RU')", `preconditions\[0\]\.require.*wholly in brackets`),
		Entry(nil, "  preconditions:", "  Preconditions:", `spec\.Preconditions.*did you mean "preconditions"`),
		Entry(nil, "format: password", "format: pasword", `\[pin\]\.format.*did you mean "password"`),
		Entry(nil, "format: password", "format: Password", `\[pin\]\.format.*did you mean "password"`),
		Entry(nil, "maximum: 1000000", "maxLength: 6", `\[cents\]\.maxLength.*no effect on type integer`),
		Entry(nil, "maximum: 1000000", "exclusiveMaximum: true", `exclusiveMaximum.*without maximum`),
		Entry(nil, "maximum: 1000000", "maximun: 1000000", `maximun.*did you mean "maximum"`),
		Entry(nil, "maximum: 1000000", "x-kubernetes-validations: [{rule: self <= oldSelf}]", `rule.*never run`),
		Entry(nil, "maximum: 1000000",
			"x-kubernetes-validations:\n        - rule: ! (self > 5)", `rule.*wholly in brackets`),
		Entry(nil, "enum: [DE, RU]", "enum: [DE, NO]", `enum\[1\].*put it in quotes`),
		Entry(nil, "enum: [DE, RU]", "enum: []", `enum.*any value`),
		Entry(nil, safe, "when: args.country != 'ru'", `never "ru": did you mean "RU"`),
		Entry(nil, safe, "when: args.country.lowerAscii() != 'RU'", `lower case; did you mean "ru"`),
		Entry(nil, safe, "when: args.currency != 'usd'", `never "usd": it must match`),
		Entry(nil, safe, `when: "!has(targets.quote.metadata.lables)"`,
			`lables is not declared; did you mean "labels"`),
		Entry(nil, safe, "when: targets.quote.spec.?amountCnets.orValue(0) < 5", `did you mean "amountCents"`),
		Entry(nil, safe, "when: targets.quote.spec.state != 'sent'", `did you mean "Sent"`),
		Entry(nil, safe, "when: targets.quote.spec.amountCents != '0'", `is an integer, and is compared with a string`),
		Entry(nil, safe, "when: now.getHours('Europe/Berln') < 17", `"Europe/Berln" is not a time zone`),
		Entry(nil, "version: target.spec.amountCents", "version: target.spec.?amountCent.orValue(0)",
			`targets\[0\]\.version.*did you mean "amountCents"`),
		Entry(nil, "response.status < 300", `"!('X-Error' in response.headers)"`,
			`appliedWhen.*did you mean "x-error"`),
		Entry(nil, "response.status < 300", "response.body.paid / 100 > 0",
			`appliedWhen.*double\(response.body.paid\)`),
		Entry(nil, "pay/${args.country}", "pay/$(args.country)", `holdKey.*did you mean \$\{args.country\}`),
		Entry(nil, "${operation.key}", `"{operation.key}"`, `json\.reference.*did you mean \$\{operation.key\}`),
		Entry(nil, "${operation.key}", `"{{ operation.key }}"`, `json\.reference.*did you mean \$\{operation.key\}`),
		Entry(nil, "${args.cents}", "args.cents", `json\.amountCents.*did you mean \$\{args.cents\}`),
		Entry(nil, "version: target.spec.amountCents", `version: "'target.spec'"`, `version.*never change`),
		Entry(nil, "exclusive: true", "tenant: tenant.name", `tenant.*every tenant would own it`),
		Entry(nil, "expiresAfter: 24h", "expiresAfter: 1 day", `expiresAfter.*must be a duration such as`),
	)

	DescribeTable("is refused in a policy", refused(payPolicy), describe,
		Entry(nil, "[pay-$TENANT]", "[pya-$TENANT]", `actions\[0\].*did you mean "pay-$TENANT"`),
		Entry(nil, "[pay-$TENANT]", "[Refund]", `actions\[0\].*lower-case`),
		Entry(nil, "[pay-$TENANT]", "[]", `actions.*would match everything`),
		Entry(nil, "actions: [pay-$TENANT]", "targetKinds: [Qoute]", `targetKinds\[0\].*did you mean "Quote"`),
		Entry(nil, "actions: [pay-$TENANT]", "targetKinds: [Quote.demo]", `targetKinds\[0\].*did you mean "Quote"`),
		Entry(nil, "actions: [pay-$TENANT]", "targetKinds: [svc]", `targetKinds\[0\].*in full`),
		Entry(nil, "  budgets:", "budgets:", `budgets: Forbidden: unknown field`),
		Entry(nil, "groups: [finance]", "group: [finance]", `approvers\[0\]\.group.*did you mean "groups"`),
		Entry(nil, "groups: [finance]", "groups: []", `groups.*anyone could approve`),
		Entry(nil, "groups: [finance]", `groups: [""]`, `groups\[0\].*name of a group`),
		Entry(nil, "amount: args.cents", `amount: ""`, `budgets\[0\]\.amount.*blank`),
		Entry(nil, "amount: args.cents", "amount: args.country", `budgets\[0\]\.amount.*integer or number`),
		Entry(nil, "level: Quorum\n    approvers:\n    - count: 1\n      groups: [finance]",
			"level: Autonomous", `rules\[0\]\.level.*can only tighten`),
		Entry(nil, "level: Forbidden", "level: Autonomous # a budget", `budgets\[0\]\.level.*can only tighten`),
		Entry(nil, large, "args.country == 'ru'", `did you mean "RU"`),
		Entry(nil, large, "args.country in ['DE', 'Ru']", `did you mean "RU"`),
		Entry(nil, large, "args.country.startsWith('r')", `never true: it is one of DE, RU`),
		Entry(nil, large, "targets.quote.spec.customer.lowerAscii().endsWith('@Rival.example')",
			`did you mean "@rival.example"`),
		Entry(nil, large, "action == 'pya-$TENANT'", `did you mean "pay-$TENANT"`),
		Entry(nil, large, "has(targets.quote.metadata.lables)", `did you mean "labels"`),
		Entry(nil, large, "targets.quote.metadata.?ownerReferences.orValue([]).exists(o, has(o.knid))",
			`did you mean "kind"`),
		Entry(nil, large, "tenant.name == 'Prod'", `lower-case`),
		Entry(nil, large, "tenant.labels.?frozen.orValue('') == true", `is a string, and is compared with a boolean`),
		Entry(nil, large, "principal.username == 'system:serviceaccounts:shop:agent'",
			`system:serviceaccount:NAMESPACE:NAME`),
		Entry(nil, large, "now.getDayOfWeek() in [6, 7]", `0 is Sunday`),
		Entry(nil, large, "targets.quote.spec.customer == '${tenant.name}'", `not filled in inside CEL`),
		Entry(nil, large, "targets.quote.kind == 'quote'", `did you mean "Quote"`),
		Entry(nil, large, "targets.quote.metadata.namespace == 'Prod'", `lower-case`),
		Entry(nil, large, "tenant.name.startsWith('Prod')", `did you mean "prod"`),
		Entry(nil, large, "now - targets.quote.metadata.creationTimestamp < duration('1h')",
			`wrap the text in timestamp`),
		Entry(nil, large, "targets.quote.metadata.creationTimestamp > now - duration('1h')",
			`wrap the text in timestamp`),
		Entry(nil, "per: tenant.name", "per: ${tenant.name}", `per.*no template`),
		Entry(nil, "amount: args.cents", `amount: "0"`, `amount.*never add up`),
		Entry(nil, large, "args.price % 2 == 0", `int\(args.price\)`),
	)

	DescribeTable("is refused in a Provider", refused(payProvider), describe,
		Entry(nil, "suspend: false", "suspned: true", `spec\.suspned.*did you mean "suspend"`),
		Entry(nil, "timeout: 10s", "idempotency: {header: Idempotency-Kye, retention: 1d}",
			`idempotency\.header.*did you mean "idempotency-key"`),
		Entry(nil, "matchLabels:", "matchlabels:", `did you mean "matchLabels"`),
		Entry(nil, "matchLabels:\n      kubernetes.io/metadata.name: $TENANT",
			"matchLabels: {}", `namespaceSelector.*every tenant`),
	)

	It("is refused where a write has kept the impact Read", func(ctx context.Context) {
		read := func(call string) string {
			return slip(payDefinition, "impact: Write", "impact: Read",
				"path: /messages", "path: /messages\n      "+call)
		}
		Expect(create(ctx, read("method: POST"))).To(MatchError(ContainSubstring("sent again freely")))
		Expect(create(ctx, read("method: DELETE"))).To(MatchError(ContainSubstring("must be Write or Destructive")))
		Expect(create(ctx, read("method: POST\n      repeatable: true"))).To(Succeed())
	})

	It("is none where a rule converts a time, or a query has a cursor", func(ctx context.Context) {
		Expect(create(ctx,
			slip(payPolicy, large,
				"now - timestamp(targets.quote.metadata.creationTimestamp) < duration('1h')"))).To(Succeed())
		Expect(create(ctx,
			slip(payDefinition, "path: /messages", "path: /messages\n      query: {page_token: first}"))).To(Succeed())
	})

	It("is refused in a policy that is matched by impact, or that does nothing", func(ctx context.Context) {
		wide := slip(payPolicy, "actions: [pay-$TENANT]", "impacts: [Write]",
			"amount: args.cents", "amount: args.?cents.orValue(0)")
		Expect(create(ctx, slip(wide, large, "args.?cents.orValue(0) > 5"))).To(Succeed())
		Expect(create(ctx, slip(wide, large, "args.?cnets.orValue(0) > 5"))).
			To(MatchError(ContainSubstring(`did you mean "cents"`)))
		bare, _, _ := strings.Cut(slip(payPolicy, "  version: \"1\"\n", ""), "  rules:")
		Expect(create(ctx, bare)).To(MatchError(ContainSubstring("does nothing")))
	})

	It("is refused where it reads a field that a built-in kind lacks", func(ctx context.Context) {
		pods := slip(payDefinition, "{apiVersion: demo.actiongate.dev/v1, kind: Quote}", "{apiVersion: v1, kind: Pod}",
			"target.spec.amountCents", "target.metadata.uid", safe,
			`when: "!targets.quote.spec.containers.exists(c, has(c.securityContext))"`)
		Expect(create(ctx, pods)).To(Succeed())
		Expect(testOffline(ctx, t, pods)).To(Succeed())
		mistaken, says := slip(pods, "securityContext", "securitycontext"),
			MatchError(ContainSubstring(`did you mean "securityContext"`))
		Expect(create(ctx, mistaken)).To(says)
		Expect(testOffline(ctx, t, mistaken)).To(says)
	})

	DescribeTable("is not seen in what is meant", func(ctx context.Context, right, alsoRight string) {
		Expect(create(ctx, slip(payDefinition, right, alsoRight))).To(Succeed())
	}, func(_, alsoRight string) string { return alsoRight },
		Entry(nil, safe, `when: "true"`),
		Entry(nil, safe, "when: (args.cents < 5) || (args.cents == 7)"),
		Entry(nil, safe, "when: args.?country.orValue('') == ''"),
		Entry(nil, safe, "when: args.price * 2 < 5 && now.getHours('Europe/Berlin') < now.getHours('+02:00')"),
		Entry(nil, safe, "when: targets.quote.metadata.?labels[?'Any/Key'].orValue('') == 'x'"),
		Entry(nil, "${args.pin}", `"${null}"`),
		Entry(nil, "${args.pin}", `'${"{args.pin}"} costs $5 {or so}'`),
		Entry(nil, "  impact: Write", "  impact: Write\n  description:"),
		Entry(nil, "expiresAfter: 24h", "expiresAfter: 1w2d12h"),
	)

	blanks := []struct{ manifest, right, wrong, path string }{
		{payDefinition, safe, "when:", "spec.authority.rules[0].when"},
		{payDefinition, "maximum: 1000000", "maximum:", "spec.arguments.properties[cents].maximum"},
		{payDefinition, "required: [cents]", "required:", "spec.arguments.required"},
		{payDefinition, "{type: number, default: 10}", "", "spec.arguments.properties[price]"},
		{payDefinition, "version: target.spec.amountCents", "version:", "spec.targets[0].version"},
		{payDefinition, "exclusive: true", "exclusive:", "spec.targets[0].exclusive"},
		{payDefinition, "\n  - name: positive\n    require: args.cents > 0", "", "spec.preconditions"},
		{payDefinition, "holdKey: pay/${args.country}", "holdKey: #${args.country}", "spec.effect.holdKey"},
		{payDefinition, "amountCents: ${args.cents}", "amountCents:", "spec.effect.http.json.amountCents"},
		{payDefinition, "appliedWhen: response.status < 300", "appliedWhen:", "spec.effect.http.appliedWhen"},
		{payPolicy, "groups: [finance]", "groups:", "spec.rules[0].approvers[0].groups"},
		{payPolicy, "\n    - count: 1\n      groups: [finance]", "", "spec.rules[0].approvers"},
		{payPolicy, "amount: args.cents", "amount:", "spec.budgets[0].amount"},
		{payPolicy, "per: tenant.name", "per:", "spec.budgets[0].per"},
		{payPolicy, "  budgets:" + strings.Split(payPolicy, "  budgets:")[1], "  budgets:\n", "spec.budgets"},
		{payPolicy, "actions: [pay-$TENANT]", "actions:", "spec.match.actions"},
		{payProvider, "name: $TENANT", "name:", "spec.namespaceSelector.matchLabels.kubernetes.io/metadata.name"},
		{payProvider, "\n    matchLabels:\n      kubernetes.io/metadata.name: $TENANT", "", "spec.namespaceSelector"},
		{payProvider, "suspend: false", "suspend:", "spec.suspend"},
	}
	for way, args := range waysToApply {
		It("is refused as a blank, sent with "+way, func() {
			named := func(prefix, manifests string) string {
				return strings.ReplaceAll(manifests, "metadata: {name: ", "metadata: {name: "+prefix+"-")
			}
			var manifests []string
			for i, blank := range blanks {
				mistaken := slip(blank.manifest, blank.right, blank.wrong)
				manifests = append(manifests, named(fmt.Sprint("new-", i), mistaken))
				if way != "create" {
					manifests = append(manifests, named("existing", mistaken))
				}
			}
			if way != "create" {
				applyManifests(t, named("existing", payPlatform), args[1:]...).Succeeds()
			}
			result := env.Admin.KubectlWithInput(t.Expand(strings.Join(manifests, "---\n")),
				append(args, "--dry-run=server", "-f", "-")...)
			Expect(result.Stdout).To(BeEmpty())
			for _, blank := range blanks {
				Expect(result.Stderr).To(ContainSubstring(blank.path + ": Required value: is blank"))
			}
		})
	}

	It("is refused as a blank by a policy test", func(ctx context.Context) {
		for _, blank := range blanks {
			mistaken := slip(payPlatform, blank.manifest, slip(blank.manifest, blank.right, blank.wrong))
			Expect(testOffline(ctx, t, mistaken)).To(MatchError(ContainSubstring("is blank")), blank.path)
		}
	})

	It("is not seen in a field that is removed, however that is applied", func() {
		policy := slip(payPolicy, "payments-", "shrinking-")
		shrunk, _, _ := strings.Cut(slip(policy, "      groups: [finance]\n",
			"", "    actions: [pay-$TENANT]\n", "", large, "'false'"), "  budgets:")
		for _, flag := range []string{"--server-side=true", "--server-side=false"} {
			applyManifests(t, policy, flag).Succeeds()
			applyManifests(t, shrunk, flag).Succeeds()
			awaitReadiness(objectOf(t, policy), v1alpha1.ReasonReady)
			Expect(env.Admin.Delete(context.Background(), objectOf(t, policy))).To(Succeed())
		}
	})
})
