package expr

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"actiongate.dev/actiongate/internal/spelling"
)

// Finding is the result of one static check on one part of an expression.
type Finding struct {
	// Node identifies the part. It is the same whatever the variables' shapes are.
	Node int64
	// Problem is empty where the check passed.
	Problem string
	// Silent is true where the mistake causes no error at run time: the test just never matches.
	Silent bool
	// Misspelt is true where something nearly the same would be right.
	Misspelt bool
	// Doubtful is true where the expression may be right about something that doesn't exist yet.
	Doubtful bool

	// absent names the field that doesn't exist, if that is the problem.
	absent string
}

// Inspect follows the variables' shapes through an expression. It finds the fields that can't exist and the
// comparisons that can't hold, even behind has() and optionals, where a type checker sees nothing wrong.
func (x *Expression) Inspect(shapes map[string]*Shape) (result *Shape, findings []Finding) {
	scope := names{}
	for name, shape := range shapes {
		scope[name] = operand{shape: shape, name: name}
	}
	in := &inspection{tested: map[string]bool{}}
	result = in.visit(x.root, scope).shape
	for i, finding := range in.findings {
		in.findings[i].Silent = finding.Silent || in.tested[finding.absent]
	}
	return result, in.findings
}

// operand is what is known of a part of an expression.
type operand struct {
	shape *Shape
	// name is how messages refer to it.
	name string
	// optional is true where absence is no error.
	optional bool
	// absent is true below a field that doesn't exist. Checks on it neither pass nor fail.
	absent bool
	// fallbacks are the constants that orValue gives in its place.
	fallbacks []string
}

type names map[string]operand

func (n names) with(name string, value operand) names {
	n = maps.Clone(n)
	n[name] = value
	return n
}

type inspection struct {
	findings []Finding
	// tested holds the absent fields that the expression asks about before it reads them.
	tested map[string]bool
}

func typed(name string) operand { return operand{shape: &Shape{Type: name}} }

var literalTypes = map[string]string{
	"string": TypeString, "int": TypeInteger, "double": TypeNumber, "bool": TypeBoolean,
}

func typedLiteral(e ast.Expr) operand { return typed(literalTypes[e.AsLiteral().Type().TypeName()]) }

func (in *inspection) visit(e ast.Expr, scope names) operand {
	switch e.Kind() {
	case ast.LiteralKind:
		in.literal(e)
		return typedLiteral(e)
	case ast.IdentKind:
		return scope[e.AsIdent()]
	case ast.SelectKind:
		selection := e.AsSelect()
		parent := in.visit(selection.Operand(), scope)
		selected := in.field(e.ID(), parent, selection.FieldName(), selection.IsTestOnly())
		if selection.IsTestOnly() {
			return typed(TypeBoolean)
		}
		return selected
	case ast.CallKind:
		return in.call(e, scope)
	case ast.ComprehensionKind:
		return in.loop(e.AsComprehension(), scope)
	case ast.ListKind:
		list := typed(TypeArray)
		for _, item := range e.AsList().Elements() {
			if value := in.visit(item, scope); e.AsList().Size() == 1 && len(value.fallbacks) == 0 {
				list.shape.Elem, list.name, list.absent = value.shape, value.name, value.absent
			}
		}
		return list
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			in.visit(entry.AsMapEntry().Key(), scope)
			in.visit(entry.AsMapEntry().Value(), scope)
		}
	}
	return operand{}
}

// field selects a constant key. tested is true for has(), .? and `in`.
func (in *inspection) field(node int64, parent operand, key string, tested bool) operand {
	shape := parent.shape
	child := operand{
		name: cmp.Or(parent.name, "…") + "." + key, optional: parent.optional || tested, absent: parent.absent,
	}
	finding := Finding{Node: node, Silent: child.optional}
	switch {
	case parent.absent:
		return child
	case shape == nil || shape.Type == "":
		child.shape = shape
	case shape.Type != TypeObject:
		finding.Problem = fmt.Sprintf("%s has no field %s: it is %s",
			cmp.Or(parent.name, "the value"), key, aValueOf(shape))
	case declares(shape, key):
		child.shape = shape.Fields[key]
	case shape.Open:
		child.shape = shape.Elem
		finding = impossible(node, shape.Key, key)
		if finding.Problem != "" {
			finding.Problem = fmt.Sprintf("%s never has the key %q: %s", parent.name, key, finding.Problem)
			finding.Silent = child.optional
		}
	default:
		known := slices.Sorted(maps.Keys(shape.Fields))
		finding.Problem = fmt.Sprintf("%s is not declared; %s", child.name, spelling.Hint(key, known))
		finding.Misspelt = spelling.Meant(key, known) != ""
	}
	if finding.Problem != "" {
		child.absent, finding.absent = true, child.name
		in.tested[child.name] = in.tested[child.name] || child.optional
	}
	in.findings = append(in.findings, finding)
	return child
}

func declares(shape *Shape, key string) bool {
	_, declared := shape.Fields[key]
	return declared
}

func item(list operand) operand {
	return operand{shape: list.shape.elem(), name: list.name + "[…]", optional: list.optional, absent: list.absent}
}

// accumulator is the variable in which all(), exists(), filter() and map() build their result.
const accumulator = "@result"

func isAccumulator(e ast.Expr) bool { return e.AsIdent() == accumulator }

func (in *inspection) loop(loop ast.ComprehensionExpr, scope names) operand {
	over, result := in.visit(loop.IterRange(), scope), in.visit(loop.AccuInit(), scope)
	key, value := operand{name: loop.IterVar(), absent: over.absent}, item(over)
	value.optional = false
	if over.shape.is(TypeObject) {
		key.shape = over.shape.Key
	}
	inner := scope.with(loop.AccuVar(), result)
	switch {
	case loop.HasIterVar2():
		inner[loop.IterVar()], inner[loop.IterVar2()] = key, value
	case over.shape.is(TypeObject):
		inner[loop.IterVar()] = key
	default:
		inner[loop.IterVar()] = value
	}
	in.visit(loop.LoopCondition(), inner)
	if step := in.visit(loop.LoopStep(), inner); result.shape.is(TypeArray) {
		result = step
		result.name = over.name
	}
	return in.visit(loop.Result(), scope.with(loop.AccuVar(), result))
}

func (in *inspection) call(e ast.Expr, scope names) operand {
	call := e.AsCall()
	parts := operandsOf(call)
	if taken, decided := shortCircuit(call.FunctionName(), parts, scope); decided {
		for _, part := range taken {
			in.visit(part, scope)
		}
		return operand{}
	}
	values := make([]operand, len(parts))
	for i, part := range parts {
		values[i] = in.visit(part, scope)
	}
	switch function := call.FunctionName(); function {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		tested := function != operators.Index
		if key, isText := parts[1].AsLiteral().(types.String); isText {
			return in.field(e.ID(), values[0], string(key), tested)
		}
		values[0].optional = values[0].optional || tested
		return item(values[0])
	case "orValue", "value":
		return unwrap(values[0], parts[1:])
	case operators.Equals, operators.NotEquals:
		in.equal(e.ID(), values[0], values[1], parts[0], parts[1])
	case operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		in.comparable(e.ID(), values[0], values[1], false)
	case operators.In:
		in.member(e.ID(), values[0], values[1], parts[0], parts[1])
	case operators.Conditional:
		if isAccumulator(parts[2]) {
			return values[1]
		}
	case operators.Add, operators.Subtract, operators.Multiply, operators.Divide, operators.Modulo:
		if isAccumulator(parts[0]) {
			return values[1]
		}
		return in.calculate(e.ID(), function, values[0], values[1])
	case "startsWith", "endsWith", "contains":
		in.part(function, values[0], parts[1])
	case "sets.intersects", "sets.contains", "sets.equivalent":
		in.overlap(e.ID(), values[0], values[1], parts[0], parts[1])
	case moneyFunction:
		return in.money(e.ID(), values, parts)
	case "timestamp":
		return typed(TypeTimestamp)
	case "duration":
		return typed(TypeDuration)
	case "lowerAscii":
		return operand{shape: LowerCase, name: values[0].name + ".lowerAscii()", absent: values[0].absent}
	case "upperAscii":
		return operand{shape: upperCase, name: values[0].name + ".upperAscii()", absent: values[0].absent}
	case "int", "size":
		return typed(TypeInteger)
	case "double":
		return typed(TypeNumber)
	default:
		if shape, isClock := clockFields[function]; isClock {
			in.timeZone(parts[1:])
			return operand{shape: shape, name: function + "()"}
		}
	}
	return operand{}
}

// unwrap is an optional's value, or its fallback.
func unwrap(value operand, fallback []ast.Expr) operand {
	value.optional = false
	if len(fallback) == 0 {
		return value
	}
	if text, isConstant := constantText(fallback[0]); isConstant {
		value.fallbacks = append(slices.Clip(value.fallbacks), text)
	} else if fallback[0].Kind() != ast.ListKind && fallback[0].Kind() != ast.MapKind || !isEmpty(fallback[0]) {
		return operand{absent: value.absent}
	}
	return value
}

func isEmpty(e ast.Expr) bool { return e.AsList().Size() == 0 && e.AsMap().Size() == 0 }
