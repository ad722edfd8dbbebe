package effect

import (
	"errors"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// sqlRecord is the one row that a query gives. A reply's body is that row, as an object.
type sqlRecord struct{ *v1alpha1.SQLSource }

var rowShape = &expr.Shape{Type: expr.TypeObject, Open: true, Elem: expr.AnyJSON}

func (sqlKind) record(source v1alpha1.Source) *Record {
	row := source.SQL
	if row == nil {
		return nil
	}
	return &Record{Call{Protocol: SQL, Provider: row.Provider}, row.Kind, row.PollInterval, sqlRecord{row}}
}

func (s sqlRecord) validate(l Linter, path *field.Path, variables []string) {
	statement := v1alpha1.Statement{SQL: s.Query, Parameters: s.Parameters}
	validateStatement(l, path, "query", statement, readingVerbs, variables)
}

func (s sqlRecord) query(r renderer, provider *v1alpha1.Provider) (Query, error) {
	text, err := scanSQL(s.Query)
	if err != nil {
		return Query{}, err
	}
	statement := &v1alpha1.RenderedStatement{SQL: text.bare}
	if statement.Parameters, err = r.parameters(s.Parameters); err != nil {
		return Query{}, err
	}
	hash, err := binding.Hash(statement)
	return Query{SQL: statement, Place: binding.HashOf("row", Endpoint(provider), hash)}, err
}

func (sqlRecord) found(_ expr.Scope, _ string, reply *Reply) (*Found, error) {
	row, isObject := reply.Value()["body"].(map[string]any)
	if !isObject {
		return nil, errors.New("a row must be an object, with a field for each column")
	}
	return &Found{Fields: map[string]any{"body": row}, Response: map[string]any{"body": row}}, nil
}

func (sqlRecord) replyWith(body []byte) *Reply { return &Reply{Status: 200, Body: body} }

func (sqlRecord) shapes() (map[string]*expr.Shape, *expr.Shape) {
	return map[string]*expr.Shape{"body": rowShape}, expr.Object(map[string]*expr.Shape{"body": rowShape})
}

// LocksRows reports whether a definition's transaction is sure to lock the rows of a source.
func LocksRows(spec v1alpha1.ActionDefinitionSpec, source v1alpha1.Source) bool {
	writes := spec.Effect.SQL != nil && spec.Impact != v1alpha1.ImpactRead
	return writes && source.SQL != nil && source.SQL.Provider == spec.Effect.SQL.Provider
}

// RowUnchanged reports whether a second read of a row shows it at the version at which it was bound, or still absent.
func RowUnchanged(target Target, reply *Reply) bool {
	now, err := target.Query.Record.Found(expr.Scope{}, target.Provider.Name, reply)
	bound, existed := target.Value["body"]
	if err != nil || now == nil || !existed {
		return err == nil && now == nil && !existed
	}
	versionOf := func(row any) (string, error) {
		value := map[string]any{"name": target.Name, "body": row}
		scope := expr.NewScope(map[string]any{expr.Target: value, expr.Response: map[string]any{"body": row}}, nil)
		return VersionOf(scope, target.Spec.Version, value)
	}
	was, wasErr := versionOf(bound)
	is, isErr := versionOf(now.Fields["body"])
	return wasErr == nil && isErr == nil && was == is
}
