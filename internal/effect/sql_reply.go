package effect

import (
	"errors"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// StatementResult is what one statement gave.
type StatementResult struct {
	Rows []map[string]any `json:"rows"`
	// RowCount is how many rows it touched.
	RowCount int64 `json:"rowCount"`
}

// SQLResponse is the body of a transaction's Reply, and the variable `response`.
type SQLResponse struct {
	// StatementResult is that of the last statement.
	StatementResult
	Statements []StatementResult `json:"statements"`
}

var (
	rowsShape        = &expr.Shape{Type: expr.TypeArray, Elem: rowShape}
	countShape       = &expr.Shape{Type: expr.TypeInteger}
	sqlResponseShape = expr.Object(map[string]*expr.Shape{
		"rows": rowsShape, "rowCount": countShape,
		"statements": {
			Type: expr.TypeArray, Elem: expr.Object(map[string]*expr.Shape{"rows": rowsShape, "rowCount": countShape}),
		},
	})
)

// SQLRefusal says why the database, or the gate, would not go on with the definition's own SQL.
type SQLRefusal struct {
	// Code is the database's SQLSTATE. The gate's own refusals have none.
	Code, Message string
}

// Error leaves out the value that a data exception quotes, which may be from any row.
func (r *SQLRefusal) Error() string {
	if r.Code == "" {
		return r.Message
	}
	message := r.Message
	if r.IsAboutAValue() {
		message = withoutQuoted(message)
	}
	return message + " (SQLSTATE " + r.Code + ")"
}

// withoutQuoted drops all from a message's first quotation mark to its last, in any of the server's languages.
func withoutQuoted(message string) string {
	const marks = `"«»„“`
	first := strings.IndexAny(message, marks)
	if first < 0 {
		return message
	}
	return message[:first] + `"…"` + strings.TrimLeft(message[strings.LastIndexAny(message, marks):], marks)
}

// IsAboutAValue reports whether it is a data exception, such as a text that is no number.
func (r *SQLRefusal) IsAboutAValue() bool { return strings.HasPrefix(r.Code, "22") }

// passingStates begin the SQLSTATEs that say nothing against the statements: the connection, a deadlock or
// serialization failure, the server's resources, a lock, a timeout or shutdown, and the server's own faults.
var passingStates = []string{"08", "40", "53", "55006", "55P03", "25P03", "25P04", "57", "58", "XX"}

// mayPass reports whether another attempt may well succeed.
func (r *SQLRefusal) mayPass(readOnly bool) bool {
	// A write that meets a read-only server can wait for the failover to end. A Read that writes is a mistake.
	if r.Code == "25006" {
		return !readOnly
	}
	return slices.ContainsFunc(passingStates, func(state string) bool { return strings.HasPrefix(r.Code, state) })
}

// Classify takes a Reply as the results of the statements, and its answer holds only once they are committed.
// NotSent means that no COMMIT was sent, or that the server answered it by rolling back.
func (sqlKind) Classify(x Exchange) Answer {
	provider := x.Part.Provider.Name
	refusal, refused := errors.AsType[*SQLRefusal](x.Err)
	if x.Err != nil && len(x.Plan.Secrets) > 0 {
		// The server may quote a secret in lower case or cut short, where scrubbing would miss it.
		x.Err = errors.New(withoutQuoted(x.Plan.Scrub(x.Err.Error(), x.Credentials)))
	}
	switch {
	case x.NotSent && refused && !refusal.mayPass(x.Part.ReadOnly):
		return x.answer(v1alpha1.ResultRejected, "The transaction at Provider %s was rolled back: %v.", provider, x.Err)
	case x.NotSent:
		return x.answer(v1alpha1.ResultNotApplied, "Nothing was committed at Provider %s: %v.", provider, x.Err)
	case x.Reply == nil:
		return x.answer(v1alpha1.ResultUnknown, "Provider %s did not confirm the COMMIT: %v.", provider, x.Err)
	}
	answer := Answer{Result: v1alpha1.ResultApplied, Message: "Provider " + provider + " committed the transaction"}
	if x.Part.ReadOnly {
		answer.Message = "Provider " + provider + " answered the query"
	}
	response, _ := x.Reply.Value()["body"].(map[string]any) // Without it, the message says what is missing.
	x.scopesOf(response).collect(&answer, x.Part.Receipt, x.Part.Result, x.Reply)
	if x.Part.ReadOnly && answer.Evidence.Result == nil {
		answer.Result = v1alpha1.ResultRejected
	}
	answer.Message += "."
	return answer
}
