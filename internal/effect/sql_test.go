package effect

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
)

func TestWhatMayStandAsAStatement(t *testing.T) {
	for _, c := range []struct {
		sql        string
		parameters int
		complaint  string
	}{
		{"update t set a = $1 where b = $2 or c = $1", 2, ""},
		{"/* a /* nested; */ COMMIT */ (SELECT 1); -- done; COMMIT", 0, ""},
		{`SELECT ';', 'it''s; $2', "a;""b", E'\'; $3', $$; $4$$, $é$ $$; $é$, a$5, $1`, 1, ""},
		{`SELECT '\', $1, name'\'`, 1, ""},
		{"SELECT 1; SELECT 2", 0, "more than one statement"},
		{`SELECT '\'; COMMIT --'`, 0, "more than one statement"},
		{"SELECT 1 --\r; COMMIT", 0, "more than one statement"},
		{"SELECT a$b$; COMMIT; SELECT $b$", 0, "more than one statement"},
		{"; COMMIT", 0, "more than one statement"},
		{"SELECT '${args.name}'", 0, "can't hold ${"},
		{"SELECT 1\x00", 0, "NUL"},
		{"SELECT $2", 1, "uses $2"},
		{"SELECT $0", 0, "uses $0"},
		{"SELECT $99999999999999999999", 1, "uses $"},
		{"SELECT '$1'", 1, "doesn't use $1"},
		{"SELECT $2", 2, "doesn't use $1"},
		{"SELECT 'open", 0, "never closed"},
		{"SELECT $a$ open $b$", 0, "never closed"},
		{"SELECT 1 /* /* */", 0, "never closed"},
		{"-- nothing", 0, "must begin with"},
		{"UPDTE t SET a = 1", 0, "must begin with"},
		{"COPY t FROM STDIN", 0, "must begin with"},
		{"-- why\n/**/commit and chain", 0, "can't begin with COMMIT"},
		{"End", 0, "can't begin with END"},
		{"\fROLLBACK", 0, "can't begin with ROLLBACK"},
		{"PREPARE TRANSACTION 'a'", 0, "can't begin with PREPARE"},
		{"SET TRANSACTION READ WRITE", 0, "can't begin with SET"},
	} {
		g, err := NewWithT(t), checkSQL(c.sql, writingVerbs, c.parameters)
		if c.complaint == "" {
			g.Expect(err).NotTo(HaveOccurred(), c.sql)
		} else {
			g.Expect(err).To(MatchError(ContainSubstring(c.complaint)), c.sql)
		}
	}
}

func TestADatabaseIsNamedByAHostAlone(t *testing.T) {
	g := NewWithT(t)
	errorsOf := func(host, database string) error {
		return ValidateProvider(&v1alpha1.Provider{Spec: v1alpha1.ProviderSpec{Postgres: &v1alpha1.PostgresProvider{
			Host: host, Database: database, Auth: v1alpha1.PasswordAuth{SecretName: "db"},
		}}}).ToAggregate()
	}
	g.Expect(errorsOf("db.example", "my shop")).To(Succeed())
	g.Expect(errorsOf("::1", "shop")).To(Succeed())
	for _, host := range []string{"/var/run/postgresql", "a,b", "db sslmode=disable", "db:5432", "@db", ""} {
		g.Expect(errorsOf(host, "shop")).To(MatchError(ContainSubstring("spec.postgres.host")), host)
	}
	for _, name := range []string{"shop\x00options", "postgres://gate:hunter2@db/shop", "shop password=hunter2"} {
		g.Expect(errorsOf("db", name)).
			To(MatchError(And(ContainSubstring("spec.postgres.database"), Not(ContainSubstring("hunter2")))))
	}
}

func TestADatabaseNeedsVerifiedTLSUnlessItIsLocalOrExcused(t *testing.T) {
	for database, want := range map[*v1alpha1.PostgresProvider]bool{
		{Host: "db.example"}: true, {Host: "db"}: true, {Host: "db.shop.svc"}: false, {Host: "127.0.0.1"}: false,
		{Host: "db.example", AllowInsecure: true}:                        false,
		{Host: "db.shop.svc", AllowInsecure: true, TLS: &v1alpha1.TLS{}}: true,
	} {
		NewWithT(t).Expect(NeedsVerifiedTLS(database)).To(Equal(want), "%+v", database)
	}
}

func TestAParameterThatChoosesARowIsNoContent(t *testing.T) {
	with := func(sql, parameters string) v1alpha1.RenderedEffect {
		statement := v1alpha1.RenderedStatement{SQL: sql, Parameters: &v1alpha1.JSON{Raw: []byte(parameters)}}
		return v1alpha1.RenderedEffect{SQL: &v1alpha1.RenderedSQL{Statements: []v1alpha1.RenderedStatement{statement}}}
	}
	for sql, isContent := range map[string]bool{
		"UPDATE t SET note = $1 WHERE id = $2":                                            true,
		"insert into t (note, id) values ($1, $2)":                                        true,
		"INSERT INTO t (id) VALUES ($2) ON CONFLICT (id) DO UPDATE SET note = $1":         true,
		"UPDATE t SET note = $2 WHERE name = $1":                                          false,
		"UPDATE t SET note = $1 WHERE id = $2 OR note = $1":                               false,
		"UPDATE t SET note = (SELECT note FROM u WHERE name = $1) WHERE id = $2":          false,
		"UPDATE t SET a = $2 FROM (VALUES ($1)) v (name) WHERE t.name = v.name":           false,
		"INSERT INTO t (name, a) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET a = $2": false,
		"DELETE FROM t WHERE name = $1 AND id = $2":                                       false,
		"CALL pay($1, $2)": false,
	} {
		same := SameWithout(with(sql, `["a",1]`), with(sql, `["b",1]`), Content)
		NewWithT(t).Expect(same).To(Equal(isContent), sql)
	}
}
