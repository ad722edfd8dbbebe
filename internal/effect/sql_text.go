package effect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// The words that a statement may begin with. Any other could end the transaction, or change the session.
var (
	readingVerbs  = []string{"SELECT", "WITH", "VALUES", "TABLE"}
	countingVerbs = []string{"INSERT", "UPDATE", "DELETE", "MERGE"}
	writingVerbs  = slices.Concat(readingVerbs, countingVerbs, []string{
		"CALL", "DO", "LOCK", "NOTIFY", "TRUNCATE", "REFRESH", "ANALYZE",
		"CREATE", "ALTER", "DROP", "COMMENT", "GRANT", "REVOKE",
	})
	controlVerbs = []string{
		"BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE", "PREPARE", "SET", "RESET",
	}
)

// sqlText is what can be told of a statement without PostgreSQL's grammar.
type sqlText struct {
	// verb is its first word, in capitals.
	verb string
	// bare lacks the final semicolon, and what follows that.
	bare string
	// parameters are the numbers after its dollar signs.
	parameters sets.Set[int]
	// choosing are those of them that may choose a row: all but the values that an INSERT or UPDATE only stores.
	choosing sets.Set[int]
}

// clauseWords begin the parts of a statement. Only SET and VALUES lead to values that are stored.
var clauseWords = []string{
	"SET", "VALUES", "SELECT", "FROM", "WHERE", "USING", "ON", "JOIN", "WHEN", "RETURNING", "CONFLICT",
}

// PostgreSQL's tokens, with standard_conforming_strings on. Every character past ASCII counts as a letter.
var (
	sqlSpace     = regexp.MustCompile(`^(\s|\v|--[^\r\n]*)+`)
	sqlQuoted    = regexp.MustCompile(`(?s)^([eE]'([^'\\]|\\.|'')*'|'[^']*'|"[^"]*")`)
	sqlWord      = regexp.MustCompile(`^[A-Za-z_[:^ascii:]][\w$[:^ascii:]]*`)
	sqlParameter = regexp.MustCompile(`^\$\d+`)
	sqlDollarTag = regexp.MustCompile(`^\$([A-Za-z_[:^ascii:]][\w[:^ascii:]]*)?\$`)
)

func scanSQL(sql string) (sqlText, error) {
	text, ended := sqlText{bare: sql, parameters: sets.New[int](), choosing: sets.New[int]()}, false
	clause, inValues := "", sets.New[int]()
	for rest := sql; rest != ""; {
		token, isSpace := nextToken(rest)
		switch {
		case token == "":
			return text, errors.New("has a quote or a comment that is never closed")
		case isSpace:
		case ended:
			return text, errors.New("holds more than one statement; give each an item of its own")
		case token == ";":
			text.bare, ended = sql[:len(sql)-len(rest)], true
		case sqlParameter.MatchString(token):
			number, _ := strconv.Atoi(token[1:]) // One that is too large matches no parameter either way.
			text.parameters.Insert(number)
			switch {
			case text.verb == "INSERT" && clause == "VALUES":
				inValues.Insert(number)
			case clause != "SET" || text.verb != "INSERT" && text.verb != "UPDATE":
				text.choosing.Insert(number)
			}
		case text.verb == "" && token != "(":
			text.verb = strings.ToUpper(token)
		case slices.Contains(clauseWords, strings.ToUpper(token)):
			clause = strings.ToUpper(token)
			if clause == "CONFLICT" {
				// The values that were to be inserted now say which row is updated.
				text.choosing = text.choosing.Union(inValues)
			}
		}
		rest = rest[len(token):]
	}
	return text, nil
}

// nextToken returns nothing for a quote or a comment that is never closed. A comment counts as space.
func nextToken(sql string) (token string, isSpace bool) {
	if strings.HasPrefix(sql, "/*") {
		return blockComment(sql), true
	}
	if tag := sqlDollarTag.FindString(sql); tag != "" {
		if inside, _, closed := strings.Cut(sql[len(tag):], tag); closed {
			return tag + inside + tag, false
		}
		return "", false
	}
	for _, pattern := range []*regexp.Regexp{sqlSpace, sqlQuoted, sqlWord, sqlParameter} {
		if token := pattern.FindString(sql); token != "" {
			return token, pattern == sqlSpace
		}
	}
	if sql[0] == '\'' || sql[0] == '"' {
		return "", false
	}
	return sql[:1], false
}

// blockComment returns the comment that a text begins with. Comments nest.
func blockComment(sql string) string {
	for at, depth := 0, 0; at+1 < len(sql); at++ {
		switch sql[at : at+2] {
		case "/*":
			at, depth = at+1, depth+1
		case "*/":
			at, depth = at+1, depth-1
		}
		if depth == 0 {
			return sql[:at+1]
		}
	}
	return ""
}

// checkSQL says why a text is not one constant statement with one of these verbs, and this many parameters.
func checkSQL(sql string, verbs []string, parameters int) error {
	text, err := scanSQL(sql)
	switch {
	case strings.Contains(sql, "${"):
		return errors.New("is constant, and can't hold ${…}; write $1 there, and put the template in parameters")
	case strings.Contains(sql, "\x00"):
		return errors.New("holds a NUL byte")
	case err != nil:
		return err
	case slices.Contains(controlVerbs, text.verb):
		return fmt.Errorf("can't begin with %s, since the gate controls the transaction and its session", text.verb)
	case !slices.Contains(verbs, text.verb):
		return fmt.Errorf("must begin with one of %s", strings.Join(verbs, ", "))
	}
	for _, number := range sets.List(text.parameters) {
		if number < 1 || number > parameters {
			return fmt.Errorf("uses $%d, but parameters has %d items", number, parameters)
		}
	}
	for number := 1; number <= parameters; number++ {
		if !text.parameters.Has(number) {
			return fmt.Errorf("doesn't use $%d, but parameters has %d items; in quotes it is only text",
				number, parameters)
		}
	}
	return nil
}

// validateStatement checks the SQL in the field of a name, and the parameters beside it.
func validateStatement(
	l Linter, path *field.Path, name string, statement v1alpha1.Statement, verbs, variables []string,
) {
	if err := checkSQL(statement.SQL, verbs, len(statement.Parameters)); err != nil {
		l.Add(field.Invalid(path.Child(name), field.OmitValueType{}, err.Error()))
	}
	for i := range statement.Parameters {
		validateTree(l, path.Child("parameters").Index(i), &statement.Parameters[i], variables)
	}
}

// uncountedWrites warns of each statement that changes rows, and doesn't say how many.
func uncountedWrites(spec v1alpha1.ActionDefinitionSpec) (warnings []string) {
	if spec.Effect.SQL == nil {
		return nil
	}
	for i, statement := range spec.Effect.SQL.Statements {
		text, _ := scanSQL(statement.SQL) // Validate reports that.
		if statement.Rows == nil && slices.Contains(countingVerbs, text.verb) {
			warnings = append(warnings, fmt.Sprintf(
				"spec.effect.sql.statements[%d] has no rows, so it is CONFIRMED whether it changes no row or all", i))
		}
	}
	return warnings
}
