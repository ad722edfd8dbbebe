package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// sqlType says how values of a type go to and from JSON. All travel as text, which the server itself converts.
type sqlType struct {
	// oid is that of the type under any domains or, for an array, of its elements.
	oid     uint32
	isArray bool
}

// commonTypes are neither arrays nor domains, so they need no look in the catalog.
var commonTypes = []uint32{
	pgtype.BoolOID, pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float8OID, pgtype.NumericOID, pgtype.TextOID,
	pgtype.VarcharOID, pgtype.UUIDOID, pgtype.DateOID, pgtype.TimestampOID, pgtype.TimestamptzOID, pgtype.JSONBOID,
}

// innerType gives a domain's base type or an array's element type, or 0, and whether it is an array in the usual form.
const innerType = `SELECT CASE WHEN is_array THEN typelem ELSE typbasetype END, is_array FROM pg_catalog.pg_type,
	LATERAL (SELECT typinput = 'pg_catalog.array_in'::regproc AND typdelim = ',') AS form (is_array) WHERE oid = $1`

func (t *transaction) typeOf(ctx context.Context, oid uint32) (sqlType, error) {
	if kind, known := t.types[oid]; known {
		return kind, nil
	}
	if slices.Contains(commonTypes, oid) {
		return sqlType{oid: oid}, nil
	}
	row, err := t.ownRow(ctx, 2, innerType, fmt.Sprint(oid))
	if err != nil {
		return sqlType{}, err
	}
	kind := sqlType{oid: oid}
	if t.types == nil {
		t.types = map[uint32]sqlType{}
	}
	t.types[oid] = kind
	inner, err := strconv.ParseUint(string(row[0]), 10, 32)
	if err != nil || inner == 0 {
		return kind, err
	}
	kind, err = t.typeOf(ctx, uint32(inner))
	if string(row[1]) == "t" && kind.isArray {
		// The elements are arrays under a domain, and stay text.
		kind.oid = pgtype.TextOID
	}
	kind.isArray = kind.isArray || string(row[1]) == "t"
	t.types[oid] = kind
	return kind, err
}

func (k sqlType) isJSON() bool { return k.oid == pgtype.JSONOID || k.oid == pgtype.JSONBOID }

// encode returns nil for NULL.
func (k sqlType) encode(value any) ([]byte, error) {
	list, isList := value.([]any)
	switch {
	case value == nil:
		return nil, nil
	case k.isArray && !isList:
		// The server would split a text into elements at its commas.
		return nil, errors.New("is an array, so its value must be a list")
	case k.isArray:
		return k.encodeArray(list)
	case k.isJSON():
		return binding.Canonical(value)
	}
	text, err := expr.Text(value)
	return []byte(text), err
}

var inArray = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (k sqlType) encodeArray(list []any) ([]byte, error) {
	items := make([]string, len(list))
	for i, item := range list {
		_, isList := item.([]any)
		itemType := sqlType{oid: k.oid, isArray: isList && !k.isJSON()}
		text, err := itemType.encode(item)
		switch {
		case err != nil:
			return nil, err
		case item == nil:
			items[i] = "NULL"
		case itemType.isArray:
			items[i] = string(text)
		default:
			items[i] = `"` + inArray.Replace(string(text)) + `"`
		}
	}
	return []byte("{" + strings.Join(items, ",") + "}"), nil
}

// decode gives a value that JSON keeps whole. Whatever has no such form stays the server's text.
func (k sqlType) decode(raw []byte) any {
	text := string(raw)
	switch {
	case raw == nil:
		return nil
	case k.isArray:
		return k.decodeArray(raw)
	case k.isJSON():
		return decodeJSON(text)
	}
	switch k.oid {
	case pgtype.BoolOID:
		return text == "t"
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float4OID, pgtype.Float8OID:
		return exactNumber(text)
	case pgtype.TimestamptzOID:
		for _, offset := range []string{"Z07", "Z07:00", "Z07:00:00"} {
			if at, err := time.Parse(time.DateTime+offset, text); err == nil {
				return at.UTC().Format(time.RFC3339Nano)
			}
		}
	case pgtype.TimestampOID:
		if _, err := time.Parse(time.DateTime, text); err == nil {
			return strings.Replace(text, " ", "T", 1)
		}
	}
	return text
}

func (k sqlType) decodeArray(raw []byte) any {
	var array pgtype.Array[pgtype.Text]
	// An array that doesn't begin at 1 is written with its bounds, which a list would lose.
	if !strings.HasPrefix(string(raw), "{") ||
		pgtype.NewMap().Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, raw, &array) != nil {
		return string(raw)
	}
	items := make([]any, len(array.Elements))
	for i, element := range array.Elements {
		if element.Valid {
			items[i] = sqlType{oid: k.oid}.decode([]byte(element.String))
		}
	}
	for depth := len(array.Dims) - 1; depth > 0; depth-- {
		var lists []any
		for list := range slices.Chunk(items, max(1, int(array.Dims[depth].Length))) {
			lists = append(lists, list)
		}
		items = lists
	}
	return items
}

func decodeJSON(text string) any {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil {
		return text
	}
	return expr.MapLeaves(value, nil, func(_ expr.Path, leaf any) any {
		if number, isNumber := leaf.(json.Number); isNumber {
			return exactNumber(number.String())
		}
		return leaf
	})
}

// exactNumber returns a number, or its text where a double would lose digits of it, or it is not finite.
func exactNumber(text string) any {
	digits := func(number string) string {
		mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
		return strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
	}
	number, err := strconv.ParseFloat(text, 64)
	inRange := err == nil && math.Abs(number) <= binding.MaxExactInteger
	if !inRange || digits(text) != digits(strconv.FormatFloat(number, 'e', -1, 64)) {
		return text
	}
	return number
}
