package expr

import (
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// Path is a variable's name and the keys below it. A list's index is in decimal.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// Overlaps reports whether one path lies within the other.
func (p Path) Overlaps(other Path) bool {
	shared := min(len(p), len(other))
	return slices.Equal(p[:shared], other[:shared])
}

// Read is a place where an expression looks at a variable, down to the last constant key.
type Read struct {
	Path Path
	// PresenceOnly is true inside has(), which learns nothing of the value.
	PresenceOnly bool
	// Optional is true where absence is no error.
	Optional bool
}

// readOf follows a chain of constant selections down to a variable that no comprehension has shadowed.
func readOf(e ast.Expr, shadowed []string) (Read, bool) {
	switch e.Kind() {
	case ast.IdentKind:
		name, escaped := strings.CutPrefix(e.AsIdent(), ".")
		return Read{Path: Path{name}}, variables[name] != nil && (escaped || !slices.Contains(shadowed, name))
	case ast.SelectKind:
		selection := e.AsSelect()
		read, ok := readOf(selection.Operand(), shadowed)
		test := selection.IsTestOnly()
		path := append(slices.Clip(read.Path), selection.FieldName())
		return Read{Path: path, PresenceOnly: test, Optional: read.Optional || test}, ok
	case ast.CallKind:
		call := e.AsCall()
		optional := call.FunctionName() == operators.OptSelect || call.FunctionName() == operators.OptIndex
		if !optional && call.FunctionName() != operators.Index {
			return Read{}, false
		}
		key, constant := constantKey(call.Args()[1])
		read, ok := readOf(call.Args()[0], shadowed)
		return Read{Path: append(read.Path, key), Optional: read.Optional || optional}, ok && constant
	default:
		return Read{}, false
	}
}

func constantKey(e ast.Expr) (string, bool) {
	switch key := e.AsLiteral().(type) {
	case types.String:
		return string(key), true
	case types.Int:
		return strconv.FormatInt(int64(key), 10), true
	default:
		return "", false
	}
}

func collectReads(e ast.Expr, shadowed []string) []Read {
	if read, ok := readOf(e, shadowed); ok {
		return []Read{read}
	}
	var reads []Read
	visit := func(shadowed []string, children ...ast.Expr) {
		for _, child := range children {
			reads = append(reads, collectReads(child, shadowed)...)
		}
	}
	if e.Kind() != ast.ComprehensionKind {
		for _, child := range ast.NavigateExpr(nil, e).Children() {
			visit(shadowed, child)
		}
		return reads
	}
	loop := e.AsComprehension()
	visit(shadowed, loop.IterRange(), loop.AccuInit())
	shadowed = slices.Concat(shadowed, []string{loop.AccuVar()})
	visit(shadowed, loop.Result())
	visit(slices.Concat(shadowed, []string{loop.IterVar(), loop.IterVar2()}), loop.LoopCondition(), loop.LoopStep())
	return reads
}

// Prune keeps of value only what the paths reach, so that a record need not hold whole objects.
func Prune(value any, paths []Path) any {
	object, isObject := value.(map[string]any)
	below := map[string][]Path{}
	for _, path := range paths {
		if len(path) == 0 || !isObject {
			return value
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	pruned := map[string]any{}
	for key, rest := range below {
		if child, present := object[key]; present {
			pruned[key] = Prune(child, rest)
		}
	}
	return pruned
}
