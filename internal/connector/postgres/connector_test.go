package postgres

import (
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

var never time.Time

func TestValuesGoAndComeBackWhole(t *testing.T) {
	r := newRig(t)
	r.db.Exec("CREATE DOMAIN document AS jsonb; CREATE TYPE mood AS ENUM ('glad', 'sad')")
	for _, setting := range []string{
		"timezone = 'Asia/Kolkata'", "datestyle = 'German'", "bytea_output = 'escape'", "extra_float_digits = -5",
	} {
		r.db.Exec("ALTER ROLE " + r.db.Name + " SET " + setting)
	}
	r.impact = v1alpha1.ImpactRead
	// Each is a type, a parameter and, if that is written otherwise, what comes back.
	for _, c := range [][]string{
		{"int", `-7`}, {"int", `"7"`, `7`}, {"int", `"${null}"`, `null`}, {"int", `"${args.?none}"`, `null`},
		{"bigint", `9007199254740991`}, {"bigint", `"9007199254740993"`},
		{"numeric", `"12345678901234567890.120"`}, {"numeric", `0.1`, `"0.1"`}, {"numeric", `"NaN"`},
		{"float8", `0.30000000000000004`}, {"float8", `"NaN"`}, {"float8", `"-Infinity"`}, {"bool", `true`},
		{"text", `""`}, {"text", `"'; -- $2 \\ \"é😀"`}, {"text", `12`, `"12"`},
		{"text", `{"a":[1]}`, `"{\"a\":[1]}"`},
		{"timestamptz", `"2030-01-02T03:04:05.000006+02:00"`, `"2030-01-02T01:04:05.000006Z"`},
		{"timestamptz", `"infinity"`}, {"timestamp", `"2030-01-02T03:04:05.5"`}, {"date", `"2030-01-02"`},
		{"interval", `"P1DT2H"`}, {"uuid", `"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"`}, {"bytea", `"\\x00ff"`},
		{"jsonb", `{"a":[1,null,"x",1.5]}`}, {"jsonb", `"{\"only\":\"text\"}"`},
		{"json", `[1]`}, {"document", `"text"`},
		{"text::jsonb", `"[9007199254740993, 0.12345678901234567891, 1.50]"`,
			`["9007199254740993","0.12345678901234567891",1.5]`},
		{"text[]", `["a,b","NULL",null,"","\"}\\"," "]`}, {"int[]", `[[1,2],[3,null]]`}, {"int[]", `[]`},
		{"jsonb[]", `[{"a":"\""},[1],"x"]`}, {"mood[]", `["sad"]`}, {"text::int[]", `"[0:1]={1,2}"`},
	} {
		r.Expect(r.send("SELECT $1::"+c[0]+" AS v", c[1])).To(gives(`[{"v":`+c[len(c)-1]+`}]`), "%q", c)
	}
	r.Expect(r.send("SELECT $1::int", `1.5`)).To(answers(rejected, "22P02"))
	r.Expect(r.send("SELECT $1::text[]", `"{a,b}"`)).To(answers(rejected, "must be a list"))
	_, err := r.input(r.statement("SELECT $1", `[{"a": "\0"}]`)).Render()
	r.Expect(err).To(MatchError(ContainSubstring("parameter $1 holds a NUL byte")))
}

func TestAReadCantWriteAndIsBounded(t *testing.T) {
	r := newRig(t)
	r.impact = v1alpha1.ImpactRead
	const hidden = "WITH c AS (UPDATE customers SET email = $1 RETURNING id) SELECT * FROM c"
	r.Expect(r.send(hidden, "x")).To(answers(rejected, "read-only"))
	r.Expect(r.send("SELECT set_config('transaction_read_only', 'off', true)")).To(answers(rejected, "25001"))
	r.Expect(r.send("SELECT repeat('x', 70000)")).To(answers(rejected, "64 KiB"))
	r.Expect(r.read(hidden, "x", "")).Error().To(MatchError(ContainSubstring("read-only")))
	r.Expect(r.read("SELECT generate_series(1, $1::int)", "2", "")).Error().
		To(MatchError(ContainSubstring("more than one row")))
	r.Expect(r.db.Changes()).To(BeEmpty())
	r.Expect(r.db.Exec("SELECT to_regclass('actiongate.operations')")).To(ConsistOf(""))

	_, err := r.read("SELECT id FROM customer_notes WHERE id = $1", "seven", "")
	r.Expect(status.Of(err).Reason).To(Equal(v1alpha1.ReasonInvalidTarget), "a name that no row can have")
	_, err = r.read("SELECT email::int FROM customers WHERE id = $1", "C-9", "")
	r.Expect(status.Of(err)).To(And(
		HaveField("Reason", v1alpha1.ReasonReadFailed), HaveField("Message", Not(ContainSubstring("buyer")))))
}

func TestACommitIsDurableWhateverTheRolesDefault(t *testing.T) {
	r := newRig(t)
	for setting, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
		r.db.Exec("ALTER ROLE " + r.db.Name + " SET synchronous_commit = " + setting)
		r.Expect(r.send("SELECT current_setting('synchronous_commit') AS v")).To(gives(`[{"v":"` + want + `"}]`))
	}
}

func TestTLS(t *testing.T) {
	r := newRig(t)
	r.impact = v1alpha1.ImpactRead
	const encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
	spec, private := r.provider.Spec.Postgres, &v1alpha1.TLS{CA: &v1alpha1.SecretKey{SecretName: "s", Key: "ca"}}
	r.Expect(r.send(encrypted)).To(gives(`[{"ssl":false}]`), "the proxy has no TLS")
	spec.TLS = private
	r.Expect(r.send(encrypted)).To(answers(notApplied, "refused TLS"))

	spec.Port = int32(netip.MustParseAddrPort(server.Address).Port())
	r.Expect(r.send(encrypted)).To(gives(`[{"ssl":true}]`))
	spec.Host = "localhost"
	r.Expect(r.send(encrypted)).To(HaveField("Result", notApplied), "the certificate is for another name")
	spec.Host, spec.TLS = "127.0.0.1", &v1alpha1.TLS{}
	r.Expect(r.send(encrypted)).To(answers(notApplied, "unknown authority"))
	spec.TLS = nil
	r.Expect(r.send(encrypted)).To(gives(`[{"ssl":true}]`))
}

func TestNothingComesFromTheEnvironment(t *testing.T) {
	r := newRig(t)
	r.impact = v1alpha1.ImpactRead
	for _, name := range []string{
		"HOST", "PORT", "DATABASE", "USER", "PASSFILE", "APPNAME", "CONNECT_TIMEOUT", "SSLMODE", "SSLKEY", "SSLCERT",
		"SSLCERTMODE", "SSLSNI", "SSLROOTCERT", "SSLPASSWORD", "SSLNEGOTIATION", "TARGETSESSIONATTRS", "SERVICE",
		"SERVICEFILE", "TZ", "OPTIONS", "MINPROTOCOLVERSION", "MAXPROTOCOLVERSION", "CHANNELBINDING", "REQUIREAUTH",
	} {
		t.Setenv("PG"+name, "no-such-thing")
	}
	services := filepath.Join(t.TempDir(), "services")
	const service = "[no-such-thing]\nport=x\nsslmode=x\ndbname=x\noptions=-c x=x\n"
	r.Expect(os.WriteFile(services, []byte(service), 0o600)).To(Succeed())
	t.Setenv("PGSERVICEFILE", services)
	t.Setenv("PGPASSWORD", string(r.secret["password"]))
	r.Expect(r.send("SELECT 1 AS n")).To(gives(`[{"n":1}]`))
	r.Expect(os.Getenv("PGSERVICE")).NotTo(BeEmpty(), "the environment is the whole process's")
	r.secret["password"] = nil
	r.Expect(r.send("SELECT 1")).To(answers(notApplied, "password authentication failed"))
	r.secret["username"] = []byte(r.db.Name + "\x00options\x00-c role=postgres")
	r.Expect(r.Prepare(t.Context(), r.call(r.statement("SELECT 1")))).Error().To(MatchError(ContainSubstring("NUL")))
}
