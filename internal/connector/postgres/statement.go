package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

func refuse(format string, args ...any) error {
	return &effect.SQLRefusal{Message: fmt.Sprintf(format, args...)}
}

var errTooLarge = refuse("the rows are past the limit of 1 MiB")

// misfitError is the refusal of a value that its parameter's type can't hold.
type misfitError struct{ error }

func (e *misfitError) Unwrap() error { return e.error }

func misfitIfAboutAValue(err error) error {
	if refusal, refused := errors.AsType[*effect.SQLRefusal](err); refused && refusal.IsAboutAValue() {
		return &misfitError{err}
	}
	return err
}

// refusalOf keeps only the code and the message of the server's error. Its detail and context can quote any row.
func refusalOf(err error) error {
	if _, tooLarge := errors.AsType[*pgproto3.ExceededMaxBodyLenErr](err); tooLarge {
		return errTooLarge
	}
	if refusal, refused := errors.AsType[*pgconn.PgError](err); refused && !isFatal(refusal) {
		return &effect.SQLRefusal{Code: refusal.Code, Message: refusal.Message}
	}
	return err
}

// run runs one of a definition's statements. The extended protocol takes only one at a time, and its values apart.
func (t *transaction) run(ctx context.Context, statement v1alpha1.RenderedStatement) (effect.StatementResult, error) {
	var none effect.StatementResult
	described, err := t.conn.Prepare(ctx, "", statement.SQL, nil)
	if err != nil {
		return none, refusalOf(err)
	}
	values, err := t.bind(ctx, statement, described.ParamOIDs)
	if err != nil {
		return none, err
	}
	columns, err := t.columns(ctx, described.Fields)
	if err != nil {
		return none, err
	}
	reader := t.conn.ExecParams(ctx, statement.SQL, values, described.ParamOIDs, nil, nil)
	// The server describes the rows once it has taken the values.
	tookValues := len(reader.FieldDescriptions()) > 0
	rows, err := t.readRows(reader, columns)
	if err != nil {
		// The rest is left unread, and goes with the connection.
		return none, err
	}
	tag, err := reader.Close()
	switch {
	case err != nil && !tookValues:
		return none, misfitIfAboutAValue(refusalOf(err))
	case err != nil:
		return none, refusalOf(err)
	case t.conn.TxStatus() != 'T':
		// Admission refuses such a statement. What came before it may be committed.
		return none, fmt.Errorf("%w: it ended the transaction", errInDoubt)
	}
	return effect.StatementResult{Rows: rows, RowCount: tag.RowsAffected()}, nil
}

func (t *transaction) bind(ctx context.Context, statement v1alpha1.RenderedStatement, oids []uint32) ([][]byte, error) {
	values, err := effect.ParametersOf(statement)
	if err != nil || len(values) != len(oids) {
		return nil, refuse("it takes %d parameters, and has %d", len(oids), len(values))
	}
	texts := make([][]byte, len(values))
	for i, value := range values {
		kind, err := t.typeOf(ctx, oids[i])
		if err != nil {
			return nil, err
		}
		if texts[i], err = kind.encode(value); err != nil {
			return nil, &misfitError{refuse("parameter $%d %v", i+1, err)}
		}
	}
	return texts, nil
}

type column struct {
	name string
	sqlType
}

func (t *transaction) columns(ctx context.Context, fields []pgconn.FieldDescription) (columns []column, err error) {
	seen := map[string]bool{}
	for _, field := range fields {
		if seen[field.Name] {
			return nil, refuse("two columns are named %s; give one another name with AS", field.Name)
		}
		kind, err := t.typeOf(ctx, field.DataTypeOID)
		if err != nil {
			return nil, err
		}
		seen[field.Name], columns = true, append(columns, column{field.Name, kind})
	}
	return columns, nil
}

// readRows stops as soon as the transaction's rows are past the limit.
func (t *transaction) readRows(reader *pgconn.ResultReader, columns []column) ([]map[string]any, error) {
	// A row or a value takes some memory even if it is empty.
	const overhead = 8
	rows := []map[string]any{}
	for reader.NextRow() {
		texts, row := reader.Values(), map[string]any{}
		if len(texts) != len(columns) {
			return nil, errors.New("the server sent a row that doesn't match its description")
		}
		t.received += overhead
		for i, column := range columns {
			t.received += overhead + len(column.name) + len(texts[i])
			row[column.name] = column.decode(texts[i])
		}
		if t.received > v1alpha1.MaxReplyBytes {
			return nil, errTooLarge
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// readRow runs the query of a target or fact. Each has the whole limit on bytes to itself.
func (t *transaction) readRow(ctx context.Context, query v1alpha1.RenderedStatement) (*effect.Reply, error) {
	result, err := t.run(ctx, query)
	t.received = 0
	switch {
	case err != nil:
		return nil, err
	case len(result.Rows) == 0:
		return &effect.Reply{Status: http.StatusNotFound}, nil
	case len(result.Rows) > 1:
		return nil, refuse("the query gives more than one row")
	}
	body, err := json.Marshal(result.Rows[0])
	return &effect.Reply{Status: http.StatusOK, Body: body}, err
}
