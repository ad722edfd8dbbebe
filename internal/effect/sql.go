package effect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// sqlKind is a transaction in PostgreSQL. The other sql_*.go files hold its text, its records and its replies.
type sqlKind struct{}

// Transaction is what one attempt runs.
type Transaction struct {
	Statements []v1alpha1.RenderedStatement
	// Targets are the rows at the same Provider, which must still be as they were bound.
	Targets []Target
}

func (sqlKind) Name() string { return "sql" }

func (sqlKind) providerField() string { return "postgres" }

// DatabasePort is the port that a database is reached at.
func DatabasePort(database *v1alpha1.PostgresProvider) uint16 {
	return uint16(cmp.Or(database.Port, 5432))
}

// NeedsVerifiedTLS reports whether a database may be reached only with TLS, and a certificate that verifies.
func NeedsVerifiedTLS(database *v1alpha1.PostgresProvider) bool {
	return database.TLS != nil || !database.AllowInsecure && !isLocal(database.Host)
}

func (sqlKind) connection(spec v1alpha1.ProviderSpec) *Connection {
	database := spec.Postgres
	if database == nil {
		return nil
	}
	address := net.JoinHostPort(database.Host, strconv.Itoa(int(DatabasePort(database))))
	tls := ptr.Deref(database.TLS, v1alpha1.TLS{})
	return &Connection{
		Endpoint: "postgres://" + address + "/" + url.PathEscape(database.Database), Timeout: database.Timeout,
		Auth: v1alpha1.HTTPAuth{Basic: &database.Auth}, TLS: tls,
		account: struct {
			Login       v1alpha1.PasswordAuth       `json:"login"`
			Certificate *v1alpha1.ClientCertificate `json:"certificate,omitempty"`
		}{database.Auth, tls.ClientCertificate},
	}
}

func (sqlKind) validateProvider(spec v1alpha1.ProviderSpec, path *field.Path) field.ErrorList {
	database := spec.Postgres
	return slices.Concat(
		validateHost(database.Host, path.Child("host")), validateTimeout(database.Timeout, path.Child("timeout")),
		validateDatabaseName(database.Database, path.Child("database")))
}

func validateDatabaseName(name string, path *field.Path) field.ErrorList {
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return field.ErrorList{field.Forbidden(path, "must be the database's name, in one line")}
	}
	return nil
}

// findProviderCredentials finds a connection string that was pasted in the place of a name.
func (sqlKind) findProviderCredentials(search *credentialSearch, spec v1alpha1.ProviderSpec) {
	if database := spec.Postgres; database != nil {
		names := map[string]string{"host": database.Host, "database": database.Database}
		for _, name := range []string{"host", "database"} {
			hasLogin := strings.Contains(names[name], ":") && strings.Contains(names[name], "@")
			if hasLogin || strings.Contains(names[name], "password=") {
				search.errs = append(search.errs, field.Forbidden(field.NewPath("spec", "postgres", name), valueRemedy))
			}
		}
	}
}

// findCredentials finds none, since a statement has no field that authenticates it.
func (sqlKind) findCredentials(*credentialSearch, v1alpha1.ActionDefinitionSpec) {}

func (sqlKind) call(spec v1alpha1.ActionDefinitionSpec) *Call {
	if spec.Effect.SQL == nil {
		return nil
	}
	return &Call{Protocol: SQL, Provider: spec.Effect.SQL.Provider, Repeatable: spec.Impact == v1alpha1.ImpactRead}
}

func (sqlKind) validate(l Linter, path *field.Path, spec v1alpha1.ActionDefinitionSpec) {
	call, path, onReply := spec.Effect.SQL, path.Child("sql"), With(inEffects, expr.Response)
	l.UseResponse(sqlResponseShape)
	l.Template(path.Child("provider"), call.Provider, InRequests)
	if len(call.Statements) == 0 {
		l.Add(field.Required(path.Child("statements"), "a transaction needs a statement"))
	}
	for i, statement := range call.Statements {
		validateStatement(l, path.Child("statements").Index(i), "sql", statement, writingVerbs, inEffects)
	}
	validateTemplates(l, path.Child("receipt"), call.Receipt, onReply)
	validateTree(l, path.Child("result"), call.Result, onReply)
}

// validateRead catches the plain cases early. The read-only transaction stops the rest.
func (sqlKind) validateRead(l Linter, path *field.Path, effect v1alpha1.Effect) {
	for i, statement := range effect.SQL.Statements {
		text, _ := scanSQL(statement.SQL) // validate reports that.
		if slices.Contains(writingVerbs, text.verb) && !slices.Contains(readingVerbs, text.verb) {
			l.Invalid(path.Child("sql", "statements").Index(i).Child("sql"), text.verb,
				"changes something, so the impact must be Write or Destructive, not Read")
		}
	}
}

func (sqlKind) render(r renderer, into *v1alpha1.RenderedEffect) error {
	call := r.Definition.Spec.Effect.SQL
	if call == nil {
		return nil
	}
	into.SQL = &v1alpha1.RenderedSQL{Provider: r.Provider.Name, Database: Endpoint(r.Provider)}
	for _, statement := range call.Statements {
		parameters, err := r.parameters(statement.Parameters)
		if err != nil {
			return err
		}
		into.SQL.Statements = append(into.SQL.Statements,
			v1alpha1.RenderedStatement{SQL: statement.SQL, Parameters: parameters, Rows: statement.Rows})
	}
	return nil
}

// parameters fills in each template by itself, so that an absent value is NULL, and doesn't move the next one up.
func (r renderer) parameters(templates []v1alpha1.JSON) (*v1alpha1.JSON, error) {
	if len(templates) == 0 {
		return nil, nil
	}
	values := make([]any, len(templates))
	for i, template := range templates {
		value, err := renderTree(r.Scope, template.Raw)
		switch {
		case err != nil:
			return nil, err
		case holdsNUL(value):
			return nil, deny.InvalidEffect("parameter $%d holds a NUL byte, which PostgreSQL can't take", i+1)
		case value != (expr.Absent{}):
			values[i] = value
		}
	}
	return canonicalBody(values)
}

func holdsNUL(value any) bool {
	switch value := value.(type) {
	case string:
		return strings.Contains(value, "\x00")
	case []any:
		return slices.ContainsFunc(value, holdsNUL)
	case map[string]any:
		for key, item := range value {
			if holdsNUL(key) || holdsNUL(item) {
				return true
			}
		}
	}
	return false
}

// ParametersOf returns the values of a statement's parameters.
func ParametersOf(statement v1alpha1.RenderedStatement) (values []any, err error) {
	if statement.Parameters != nil {
		err = kjson.Unmarshal(statement.Parameters.Raw, &values)
	}
	return values, err
}

func (sqlKind) plan(r renderer, plain, _ v1alpha1.RenderedEffect, into *Plan) error {
	if plain.SQL == nil {
		return nil
	}
	call, isRead := r.Definition.Spec.Effect.SQL, r.Definition.Spec.Impact == v1alpha1.ImpactRead
	targets := slices.DeleteFunc(slices.Clone(r.Targets), func(target Target) bool {
		return target.Query == nil || target.Query.SQL == nil || target.Provider.Name != r.Provider.Name
	})
	// Two transactions that lock rows in the same order can't deadlock on them.
	slices.SortFunc(targets, func(a, b Target) int { return cmp.Compare(a.Place, b.Place) })
	part := Part{
		Name: "the transaction at " + r.Provider.Name, Provider: Identity(r.Provider),
		Transaction: &Transaction{Statements: plain.SQL.Statements, Targets: targets},
		Repeatable:  isRead, ReadOnly: isRead, KeyRow: !isRead, Receipt: call.Receipt, Result: call.Result,
	}
	if len(part.Receipt) == 0 {
		part.Receipt = map[string]string{"rowCount": "${response.rowCount}"}
	}
	if part.Result == nil && isRead {
		part.Result = &v1alpha1.JSON{Raw: []byte(`"${response.rows}"`)}
	}
	into.Parts = append(into.Parts, part)
	return nil
}

func (sqlKind) applies(part Part) bool { return part.Transaction != nil || part.KeyRow }

func (sqlKind) describe(rendered v1alpha1.RenderedEffect) []Step {
	sent := rendered.SQL
	if sent == nil {
		return nil
	}
	step := Step{Title: "Transaction in " + sent.Database, Provider: sent.Provider}
	step.Plain = "Use the database " + sent.Provider
	for i, statement := range sent.Statements {
		prefix := ""
		if len(sent.Statements) > 1 {
			prefix = fmt.Sprintf("statement%d.", i+1)
		}
		step.Fields = append(step.Fields, Field{prefix + "sql", strings.TrimSpace(statement.SQL)})
		values, err := ParametersOf(statement)
		if err != nil {
			step.Fields = append(step.Fields, Field{prefix + "parameters", string(statement.Parameters.Raw)})
		}
		for j, value := range values {
			step.Fields = append(step.Fields, flatten(fmt.Sprintf("%s$%d", prefix, j+1), value)...)
		}
		if statement.Rows != nil {
			step.Fields = append(step.Fields, Field{prefix + "rows", fmt.Sprint("exactly ", *statement.Rows)})
		}
	}
	return []Step{step}
}

func (sqlKind) omit(rendered *v1alpha1.RenderedEffect, detail Detail) {
	switch sent := rendered.SQL; {
	case sent == nil:
	case detail == ProviderName:
		sent.Provider = ""
	case detail == Content:
		for i := range sent.Statements {
			omitStoredValues(&sent.Statements[i])
		}
	}
}

// omitStoredValues keeps the parameters that may choose a row, since they say where the effect goes.
func omitStoredValues(statement *v1alpha1.RenderedStatement) {
	text, err := scanSQL(statement.SQL)
	var values []json.RawMessage
	if err != nil || statement.Parameters == nil || json.Unmarshal(statement.Parameters.Raw, &values) != nil {
		return
	}
	for i := range values {
		if !text.choosing.Has(i + 1) {
			values[i] = nil
		}
	}
	statement.Parameters.Raw, _ = json.Marshal(values) // They were decoded from JSON.
}
