package expr_test

import (
	"reflect"
	"testing"

	"actiongate.dev/actiongate/internal/policy/expr"
)

func TestArithmeticMixesWholeAndDecimalNumbers(t *testing.T) {
	scope := expr.NewScope(map[string]any{expr.Args: map[string]any{"whole": int64(5), "decimal": 2.5, "text": "a"}}, nil)
	for source, want := range map[string]any{
		"args.decimal * 2": 5.0, "2 * args.decimal": 5.0, "args.whole * args.decimal": 12.5, "args.whole - 0.5": 4.5,
		"args.decimal + 1": 3.5, "args.whole / 2.0": 2.5, "int(args.decimal * 100)": int64(250), "string(args.decimal * 3)": "7.5",
		// These mean what they do in Kubernetes.
		"args.whole / 2": int64(2), "args.whole * 2": int64(10), "args.text + 'b'": "ab",
		"[args.whole * 2, 3]": []any{int64(10), int64(3)}, "[1, 2].map(n, n + 1)": []any{int64(2), int64(3)},
		"string(timestamp('2026-01-01T00:00:00Z') + duration('1h'))": "2026-01-01T01:00:00Z",
	} {
		if got, err := scope.Eval(source); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %#v, %v; want %#v", source, got, err, want)
		}
	}
	for _, source := range []string{"args.text * 2", "args.whole + args.text", "args.whole / 0", "args.whole * 9223372036854775807"} {
		if got, err := scope.Eval(source); err == nil {
			t.Errorf("%s gives %#v, want an error", source, got)
		}
	}
}
