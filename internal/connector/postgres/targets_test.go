package postgres

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/status"
)

func TestATargetIsLockedAndMustBeAsItWasBound(t *testing.T) {
	r := newRig(t)
	const query = "SELECT name, disputed FROM customers WHERE id = $1 -- by ID\n; -- done"
	r.Expect(r.read(query, "C-9", "response.body.name")).To(HaveKey("body"))
	r.db.Exec("BEGIN; UPDATE customers SET name = 'Acme Ltd'")
	waiting := r.start(r.call(r.statement(correction)))
	r.Eventually(r.db.Sessions).Should(ContainElement("blocked"))
	r.db.Exec("COMMIT")
	r.Expect(<-waiting).To(answers(notApplied, "Customer C-9 changed after the last check"))

	r.Expect(r.read(query, "C-10", "target.body")).To(BeNil())
	r.Expect(r.send("SELECT 1")).To(HaveField("Result", applied))
	r.db.Exec("INSERT INTO customers VALUES ('C-10', 'studio', 'New', 'new@new.example')")
	r.Expect(r.send(correction)).To(answers(notApplied, "C-10 changed"))
	r.Expect(r.read(query, "C-10", "target.body")).To(HaveKey("body"))
	r.db.Exec("DELETE FROM customers WHERE id = 'C-10'")
	r.Expect(r.send(correction)).To(answers(notApplied, "C-10 changed"))
	r.Expect(r.db.Changes()).To(BeEmpty())

	r.Expect(r.read(query, "C-9", "target.body.name")).To(HaveKey("body"))
	r.db.Exec("UPDATE customers SET disputed = true")
	r.Expect(r.send(correction)).To(gives(corrected), "a column outside the version may change")
}

func TestAnEditIsNotOverwrittenAtAStricterIsolationLevel(t *testing.T) {
	r := newRig(t)
	for _, level := range []string{"'repeatable read'", "'serializable'"} {
		r.db.Exec("ALTER ROLE " + r.db.Name + " SET default_transaction_isolation = " + level)
		r.Expect(r.read("SELECT * FROM customers WHERE id = $1", "C-9", "target.body")).To(HaveKey("body"))
		r.db.Exec("BEGIN; UPDATE customers SET name = " + level)
		call := r.call(r.statement(correction))
		waiting := r.start(call)
		r.Eventually(r.db.Sessions).Should(ContainElement("blocked"))
		r.db.Exec("COMMIT")
		r.Expect(<-waiting).To(answers(notApplied, "40001"))
		call.Attempt++
		r.Expect(<-r.start(call)).To(answers(notApplied, "changed after the last check"))
	}
	r.Expect(r.db.Changes()).To(BeEmpty())
}

func TestATargetThatCantBeLockedIsRefused(t *testing.T) {
	r := newRig(t)
	r.db.Exec(`CREATE VIEW plain AS SELECT * FROM customers;
		CREATE TABLE plans (id text, level int) PARTITION BY LIST (id); CREATE TABLE others PARTITION OF plans DEFAULT;
		INSERT INTO plans VALUES ('C-9', 1); GRANT ALL ON plain, plans TO gate;
		CREATE FUNCTION level_of(text) RETURNS int LANGUAGE plpgsql
			AS 'BEGIN RETURN (SELECT max(level) FROM plans); END'`)
	unlocked := answers(rejected, "where FOR UPDATE locks nothing")
	for query, want := range map[string]OmegaMatcher{
		"SELECT name FROM plain WHERE id = $1":                                  gives(`[{"n":1}]`),
		"SELECT name, level FROM customers JOIN plans USING (id) WHERE id = $1": gives(`[{"n":1}]`),
		"SELECT count(*) FROM customers WHERE id = $1":                          answers(rejected, "aggregate"),
		"SELECT level FROM customers LEFT JOIN plans USING (id) WHERE id = $1":  answers(rejected, "outer join"),
		"WITH c AS (SELECT * FROM customers) SELECT name FROM c WHERE id = $1":  unlocked,
		"SELECT (SELECT level FROM plans) FROM customers WHERE id = $1":         unlocked,
		"SELECT level_of($1)": unlocked,
	} {
		r.Expect(r.read(query, "C-9", "target.body")).To(HaveKey("body"))
		r.Expect(r.send("SELECT 1 AS n")).To(want, query)
	}
}

func TestATargetsQueryWorksOrIsRefusedAtItsFirstRead(t *testing.T) {
	r := newRig(t)
	r.vetted = true
	r.db.Exec(`CREATE VIEW plain AS SELECT * FROM customers; CREATE TABLE plans (id text, level int);
		CREATE VIEW totals AS SELECT id, count(*) FROM plans GROUP BY id; CREATE TABLE regions AS TABLE plans;
		INSERT INTO plans VALUES ('C-9', 1); GRANT ALL ON plain, plans, totals TO gate; GRANT SELECT ON regions TO gate`)
	for query, complaint := range map[string]string{
		"SELECT * FROM customers WHERE id = $1;":                               "",
		"SELECT * FROM customers WHERE id = $1 ORDER BY name LIMIT 1":          "",
		"SELECT * FROM plain WHERE id = $1":                                    "",
		"SELECT * FROM customers JOIN plans USING (id) WHERE id = $1":          "",
		"SELECT * FROM customers c JOIN plans p ON p.id = c.id AND c.id = $1":  "another name with AS",
		"SELECT * FROM customers LEFT JOIN plans USING (id) WHERE id = $1":     "read the rest as a fact",
		"SELECT * FROM totals WHERE id = $1":                                   "read the rest as a fact",
		"WITH c AS (SELECT * FROM customers) SELECT name FROM c WHERE id = $1": "read it as a fact",
		"SELECT (SELECT level FROM plans) FROM customers WHERE id = $1":        "read it as a fact",
		"SELECT * FROM regions WHERE id = $1":                                  "UPDATE on some column",
		"SELECT emial FROM customers WHERE id = $1":                            `"emial" does not exist`,
	} {
		row, err := r.read(query, "C-9", "target.body")
		if complaint != "" {
			r.Expect(err).To(MatchError(ContainSubstring(complaint)), query)
			continue
		}
		r.Expect(row, err).To(HaveKey("body"), query)
		r.Expect(r.send("SELECT 1")).To(HaveField("Result", applied), query)
	}
}

func TestARowHasOneName(t *testing.T) {
	r := newRig(t)
	r.vetted = true
	r.db.Exec("CREATE DOMAIN serial_number AS int")
	const uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
	for kind, names := range map[string][]string{
		"bigint": {"17", "017", "+17", " 17"}, "serial_number": {"17", "017"}, "char(5)": {"C-9", "C-9 "},
		"numeric": {"170", "170.0", "17e1"}, "uuid": {uuid, strings.ToUpper(uuid), "{" + uuid + "}"},
		"timestamptz": {"2030-01-02T03:00:00Z", "2030-01-02T04:00:00+01:00"}, "varchar": {"017"}, "text": {" 17"},
	} {
		r.db.Exec("DROP TABLE IF EXISTS things; CREATE TABLE things (id " + kind + "); GRANT ALL ON things TO gate;" +
			"INSERT INTO things VALUES ('" + names[0] + "')")
		const query = "SELECT * FROM things WHERE id = $1"
		r.Expect(r.read(query, names[0], "target.body")).To(HaveKey("body"), kind)
		for _, other := range names[1:] {
			_, err := r.read(query, other, "target.body")
			r.Expect(err).To(MatchError(ContainSubstring("writes that name as %q", names[0])), other)
			r.Expect(status.Of(err).Reason).To(Equal(v1alpha1.ReasonInvalidTarget))
		}
	}
	const byNumber = "SELECT id FROM customer_notes WHERE id = $1"
	r.db.Exec("GRANT ALL ON customer_notes TO gate")
	_, err := r.read(byNumber, "seven", "target.body")
	r.Expect(status.Of(err).Reason).To(Equal(v1alpha1.ReasonInvalidTarget))

	source := v1alpha1.Source{SQL: &v1alpha1.SQLSource{Query: byNumber, Parameters: r.statement("", "17").Parameters}}
	query, err := effect.RecordOf(source).Query(expr.NewScope(nil, nil), r.provider, "017")
	r.Expect(err).NotTo(HaveOccurred())
	r.Expect(r.Read(t.Context(), r.provider, query)).Error().NotTo(HaveOccurred(), "a fact holds nothing")
	query.OfTarget = true
	r.Expect(r.Read(t.Context(), r.provider, query)).Error().
		To(MatchError(ContainSubstring(`as "17"`)), "as with int(target.name)")
}
