package postgres

import (
	"regexp"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/test/shop"
)

const corrected = `[{"email":"new@acme.example"}]`

func TestALookupSettlesALostCommitWhileItsBackendLives(t *testing.T) {
	for _, point := range shop.Points {
		t.Run(string(point), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			call, stall := r.call(r.statement(correction)), r.db.StallAt(point)
			lost := r.start(call)
			stall.Await()
			stall.Cut()
			r.Expect(<-lost).To(HaveField("Result", v1alpha1.ResultUnknown))

			var found effect.Answer
			var err error
			var lookup sync.WaitGroup
			lookup.Go(func() { found, err = r.LookUp(t.Context(), call) })
			stall.Finish()
			lookup.Wait()
			if point == shop.BeforeCommit {
				r.Expect(found, err).To(And(HaveField("Result", notApplied), HaveField("Fenced", true)))
			} else {
				r.Expect(found, err).To(gives(corrected))
			}
			call.Attempt++
			r.Expect(<-r.start(call)).To(gives(corrected))
			r.Expect(r.db.Changes()).To(HaveLen(1))
		})
	}
}

func TestAnAttemptThatComesAfterItsLookupAppliesNothing(t *testing.T) {
	r := newRig(t)
	call := r.call(r.statement(correction))
	r.Expect(r.LookUp(t.Context(), call)).Error().To(HaveOccurred(), "a missing table proves nothing")
	r.Expect(r.Prepare(t.Context(), call)).Error().NotTo(HaveOccurred())
	r.Expect(r.LookUp(t.Context(), call)).To(HaveField("Fenced", true))
	r.Expect(<-r.start(call)).To(answers(notApplied, "ruled this attempt out"))
	r.Expect(r.db.Changes()).To(BeEmpty())

	var racing []<-chan effect.Answer
	for range 5 {
		call.Attempt++
		racing = append(racing, r.start(call))
	}
	for _, answer := range racing {
		r.Expect(<-answer).To(gives(corrected))
	}
	r.Expect(r.db.Changes()).To(HaveLen(1))
}

func TestALostRowProvesNothing(t *testing.T) {
	r := newRig(t)
	for _, loss := range []string{"DELETE FROM actiongate.operations", "DROP TABLE actiongate.operations"} {
		call := r.call(r.statement(correction))
		r.Expect(<-r.start(call)).To(gives(corrected))
		r.db.Exec(loss)
		r.Expect(r.send("SELECT 1")).To(HaveField("Result", applied), "another request makes the table again")
		r.Expect(r.LookUp(t.Context(), call)).Error().To(MatchError(ContainSubstring("its row is gone")), loss)
		call.Attempt, call.InDoubt = 2, true
		r.Expect(<-r.start(call)).To(answers(notApplied, "its row is gone"))
	}
	r.Expect(r.db.Changes()).To(HaveLen(2))
}

func TestAStatementThatEndsTheTransactionIsNotRepeated(t *testing.T) {
	r := newRig(t)
	call := r.call(r.statement(correction), r.statement("COMMIT"), r.statement(correction))
	r.Expect(<-r.start(call)).To(answers(v1alpha1.ResultUnknown, "ended the transaction"))
	r.Expect(r.LookUp(t.Context(), call)).To(HaveField("Result", applied))
	r.Expect(r.db.Changes()).To(HaveLen(1))
}

func TestWhatFailsIsRolledBackWhole(t *testing.T) {
	r := newRig(t)
	r.db.Exec(`CREATE TABLE seats (n int UNIQUE DEFERRABLE INITIALLY DEFERRED); GRANT ALL ON seats TO gate;
		CREATE FUNCTION shout(text) RETURNS int LANGUAGE plpgsql AS $$ BEGIN RAISE 'no %', $1; END $$;
		INSERT INTO customers VALUES ('C-1', 'rival', 'Hidden', 'hidden@rival.example')`)
	miscounted := r.statement("UPDATE customers SET email = email WHERE false")
	miscounted.Rows = new(int32(1))
	raise := func(state string) v1alpha1.Statement {
		return r.statement("DO $$ BEGIN RAISE SQLSTATE '" + state + "'; END $$")
	}
	for _, c := range []struct {
		second v1alpha1.Statement
		want   OmegaMatcher
	}{
		{miscounted, answers(rejected, "statement 2: it touched 0 rows, and must touch 1")},
		{r.statement("INSERT INTO seats VALUES (1), (1)"), answers(rejected, "seats_n_key")},
		{r.statement("UPDATE customers SET email = 'hidden@rival.example'"), answers(rejected, "customers_email_key")},
		{r.statement("SELECT email::int FROM customers WHERE id = 'C-1'"), answers(rejected, `integer: "…"`)},
		{r.statement("SELECT $1::text::regclass", `"${args.secret}"`), answers(rejected, `relation "…" does`)},
		{r.statement("SELECT shout($1)", `"${args.secret}"`), answers(rejected, "[REDACTED]")},
		{r.statement("DELETE FROM customers"), answers(rejected, "permission denied")},
		{r.statement("SELECT 1; DELETE FROM seats"), answers(rejected, "multiple commands")},
		{r.statement("SELECT $1::int"), answers(rejected, "takes 1 parameters")},
		{r.statement("SELECT 1 AS a, 2 AS a"), answers(rejected, "two columns are named a")},
		{r.statement("SELECT generate_series(1, 1e12)"), answers(rejected, "1 MiB")},
		{r.statement("SELECT repeat('x', 2000000)"), answers(rejected, "1 MiB")},
		{raise("40P01"), answers(notApplied, "40P01")},
		{raise("40001"), answers(notApplied, "40001")},
		{r.statement("SELECT pg_terminate_backend(pg_backend_pid())"), answers(notApplied, "57P01")},
	} {
		answer := <-r.start(r.call(r.statement(correction), c.second))
		r.Expect(answer).To(c.want)
		r.Expect(answer.Message).NotTo(Or(ContainSubstring("hidden"), ContainSubstring("q7")))
	}
	r.Expect(r.db.Changes()).To(BeEmpty())
	r.Eventually(r.db.Sessions).Should(BeEmpty())
}

func TestAServerThatCantWriteNowIsWaitedFor(t *testing.T) {
	r := newRig(t)
	call := r.call(r.statement(correction))
	r.provider.Spec.Postgres.Timeout = "1s"
	r.db.Exec("BEGIN; LOCK customers")
	r.Expect(<-r.start(call)).To(HaveField("Result", notApplied))
	r.db.Exec("COMMIT")
	r.provider.Spec.Postgres.Timeout = ""

	sender, err := r.Prepare(t.Context(), call)
	r.Expect(err).NotTo(HaveOccurred())
	for setting, phrase := range map[string]string{
		"SET default_transaction_read_only = on": "read-only", "CONNECTION LIMIT 0": "too many connections",
	} {
		r.db.Exec("ALTER ROLE " + r.db.Name + " CONNECTION LIMIT -1; ALTER ROLE " + r.db.Name + " " + setting)
		r.Expect(r.Prepare(t.Context(), call)).Error().To(MatchError(ContainSubstring(phrase)))
		r.Expect(sender.Send(t.Context(), never)).To(answers(notApplied, phrase))
	}
	r.Expect(r.db.Changes()).To(BeEmpty())
}

func TestARoleThatMayNotMakeTheTableIsToldWhatToRun(t *testing.T) {
	r := newRig(t)
	call := r.call(r.statement(correction))
	for _, breakage := range []string{
		"DROP SCHEMA actiongate", "REVOKE UPDATE ON actiongate.operations FROM " + r.db.Name,
	} {
		r.db.Exec(breakage)
		_, err := r.Prepare(t.Context(), call)
		r.Expect(err).To(MatchError(ContainSubstring("owner must run")))
		r.db.Exec(regexp.MustCompile("`(.*)`").FindStringSubmatch(err.Error())[1])
		r.Expect(<-r.start(call)).To(gives(corrected))
	}
}
