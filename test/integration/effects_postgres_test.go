package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localpostgres"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/shop"
	"actiongate.dev/actiongate/test/testenv"
)

var _ = Describe("The postgres sample", Ordered, ContinueOnFailure, func() {
	const right = "buyer@acme.example"
	var server *localpostgres.Server
	BeforeAll(func() { server = fixture.StartPostgres() })

	It("corrects the row that a person saw, and keeps the agent's text as text", func() {
		const reason = "O'Brien said: \"yes\"'); DELETE FROM customers; -- $1 ${args.email} \\"
		t := fixture.NewShopTenant(env, server)
		action := t.Unique("correct-customer-email")
		Expect(t.Agent.Plugin("request", action, "-n", t.Name, "--key", "try", "--target", "C-9", "--dry-run",
			"--arg", "email="+right, "--arg", "reason=why").Stdout).
			To(ContainSubstring("UPDATE customers SET email = $1"))
		first := t.Approve(t.Correct("first", "first@acme.example", "A guess."))
		t.Await(first.Spec.Subject.Request, v1alpha1.PhaseConfirmed)

		review := t.Review(t.Correct("fix", right, reason))
		Expect(t.Founder.Plugin("show", "fix", "-n", t.Name).Succeeds()).To(And(
			ContainSubstring("from first@acme.example to "+right),
			ContainSubstring("Transaction in postgres://127.0.0.1:"),
			ContainSubstring("statement1.$1: "+right), ContainSubstring("statement1.rows: exactly 1")))
		t.DB.Exec("UPDATE customers SET name = 'Acme Ltd'")
		Expect(fixture.Decide(t.Founder, review, v1alpha1.VerdictApprove, "")).To(Succeed())
		Expect(t.NextReview(review).Spec.View.Summary).To(ContainSubstring("Acme Ltd"))
		Expect(t.DB.Changes()).To(HaveLen(1))

		t.Approve("fix")
		Expect(t.Await("fix", v1alpha1.PhaseConfirmed).Status.Receipt.Raw).To(MatchJSON(`{"note":2}`))
		Expect(t.DB.Exec("SELECT note FROM customer_notes WHERE id = 2")).To(ConsistOf(reason))
		t.AwaitReason(t.Correct("again", right, reason), v1alpha1.ReasonDuplicateEffect)
		Expect(t.DB.Changes()).To(HaveLen(2))

		t.Request("find", fixture.Action(t.Unique("find-customers")), fixture.Targets(), fixture.Arguments("name: Ac"))
		Expect(t.Await("find", v1alpha1.PhaseConfirmed).Status.Result.Raw).
			To(MatchJSON(`[{"id":"C-9","name":"Acme Ltd","email":"` + right + `"}]`))
		Expect(t.Founder.Plugin("history", "fix", "-n", t.Name).Succeeds()).
			To(ContainSubstring("committed the transaction"))
		Eventually(t.DB.Sessions).Should(BeEmpty())
	})

	It("changes a row once, with no person, if the connection is cut before, during or after COMMIT", func() {
		tenants, stalls := map[shop.Point]*fixture.ShopTenant{}, map[shop.Point]*shop.Stall{}
		for _, point := range shop.Points {
			t := fixture.NewShopTenant(env, server,
				"level: Review", "level: Autonomous", "  postgres:", "  pauseAfterUnknown: 1\n  postgres:")
			tenants[point], stalls[point] = t, t.DB.StallAt(point)
			t.Correct("fix", right, "It bounced.")
			stalls[point].Await()
			stalls[point].Cut()
		}
		meanwhile := tenants[shop.DuringCommit]
		Eventually(meanwhile.DB.Sessions).Should(ConsistOf("blocked", "blocked"))
		meanwhile.AwaitReason(meanwhile.Correct("meanwhile", "next@acme.example", "Next."), v1alpha1.ReasonTargetHeld)
		// The second request must not change the row before the first one's changes are counted.
		meanwhile.DB.Proxy.Down.Store(true)
		stalls[shop.DuringCommit].Finish()
		for point, t := range tenants {
			t.AwaitSettled("fix", point)
			Expect(t.DB.Email()).To(Equal(right))
			Expect(fixture.Get[v1alpha1.Provider](t.Tenant, t.Unique("shop-db")).Status.PausedUntil).To(BeNil())
		}

		meanwhile.DB.Proxy.Down.Store(false)
		Expect(meanwhile.Await("meanwhile", v1alpha1.PhaseConfirmed).Status.Revisions).To(BeEmpty())
	})

	It("does not overwrite a row that is edited after the last check", func() {
		t := fixture.NewShopTenant(env, server)
		t.Review(t.Correct("fix", right, "It bounced."))
		t.DB.Exec("BEGIN; UPDATE customers SET email = 'theirs@acme.example'")
		t.Approve("fix")
		Eventually(t.DB.Sessions).Should(ContainElement("blocked"))
		t.DB.Exec("COMMIT")
		Expect(t.Await("fix", v1alpha1.PhaseStale).Status.Message).To(ContainSubstring("Customer C-9 changed"))
		Expect(t.Results("fix")).To(ConsistOf(v1alpha1.ResultNotApplied))
		Expect(t.DB.Email()).To(Equal("theirs@acme.example"))
	})

	It("asks no person about a row that can't be locked, or that goes by a second name", func() {
		t := fixture.NewShopTenant(env, server, "FROM customers WHERE id = $1", "FROM numbered WHERE number = $1")
		t.DB.Exec(`CREATE VIEW numbered AS SELECT DISTINCT 9 AS number, * FROM customers;
			GRANT ALL ON numbered TO gate`)
		correct := func(name, number string) string {
			return t.Request(name, fixture.Action(t.Unique("correct-customer-email")), fixture.Targets(number),
				fixture.Arguments(map[string]string{"email": right, "reason": name})).Name
		}
		waiting := t.AwaitReason(correct("distinct", "9"), v1alpha1.ReasonReadFailed).Status
		Expect(waiting.Message).To(ContainSubstring("can't be locked"))
		Expect(waiting.Revisions).To(BeEmpty())

		t.DB.Exec("CREATE OR REPLACE VIEW numbered AS SELECT 9 AS number, * FROM customers")
		Expect(t.AwaitReason(correct("padded", "09"), v1alpha1.ReasonInvalidTarget).Status.Message).
			To(ContainSubstring(`writes that name as "9"`))
	})

	It("waits for its table with the approval unspent, and fails whole on a wrong count of rows", func() {
		t := fixture.NewShopTenant(env, server, "rows: 1\n      receipt", "rows: 2\n      receipt",
			"${principal.username}", "${args.?author}",
			"      reason: {", "      author: {type: string}\n      reason: {")
		t.DB.Exec("DROP SCHEMA actiongate; ALTER TABLE customer_notes ALTER author DROP NOT NULL")
		approval := t.Approve(t.Correct("fix", right, "It bounced."))
		message := t.AwaitReason("fix", v1alpha1.ReasonProviderUnavailable).Status.Message
		Expect(message).To(ContainSubstring("CREATE TABLE actiongate.operations"))
		t.AwaitApproval(approval.Name, v1alpha1.ApprovalPending)
		Expect(approval.Spec.View.Effect.SQL.Statements[1].Parameters.Raw).To(MatchJSON(`["C-9",null,"It bounced."]`))

		t.DB.Exec(testenv.FindInDocs("postgres.md", "(?s)```sql\n(CREATE SCHEMA.*?)```")[0][1])
		Expect(t.Await("fix", v1alpha1.PhaseFailed).Status.Message).
			To(ContainSubstring("statement 2: it touched 1 rows, and must touch 2"))
		Expect(t.DB.Email()).NotTo(Equal(right))
	})
})

var _ = Describe("A definition with SQL", func() {
	const definition = `apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: sql-slip}
spec:
  description: A test.
  impact: Write
  authority: {level: Review}
  effect:
    sql:
      provider: db
      statements:
      - sql: DELETE FROM notes WHERE id = $1
        parameters:
        - %s
`
	apply := func(parameter string) testenv.Result {
		file := filepath.Join(GinkgoT().TempDir(), "definition.yaml")
		Expect(os.WriteFile(file, fmt.Appendf(nil, definition, parameter), 0o600)).To(Succeed())
		return env.Admin.Kubectl("apply", "--dry-run=server", "-f", file)
	}

	It("is refused with a blank parameter, and draws a warning with no rows", func() {
		Expect(apply("").Fails()).To(ContainSubstring("parameters[0]"))
		result := apply("7")
		result.Succeeds()
		Expect(result.Stderr).To(ContainSubstring("statements[0] has no rows"))
	})

	It("is admitted as the guide shows it", func() {
		for _, block := range testenv.FindInDocs("postgres.md", "(?s)```yaml\n(apiVersion.*?)```") {
			for _, object := range testenv.Objects(block[1]) {
				Expect(env.Admin.Create(context.Background(), object, client.DryRunAll)).To(Succeed())
			}
		}
	})
})
