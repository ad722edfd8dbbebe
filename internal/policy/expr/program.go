package expr

import (
	"context"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apiserver/pkg/cel/library"
)

// cel-go's own cost tracker is not used. It searches a stack that grows with each item of a loop, which makes every
// loop quadratic. It charges a call only once that has returned, and one step for most calls on untyped values.

// runtimeEnv has the functions of env without its program options, since nothing else turns that tracker off.
func runtimeEnv(env *cel.Env) (*cel.Env, error) {
	bare, err := cel.NewCustomEnv(cel.OptionalTypes())
	if err != nil {
		return nil, err
	}
	options := []cel.EnvOption{
		cel.CustomTypeProvider(env.CELTypeProvider()), cel.CustomTypeAdapter(env.CELTypeAdapter()),
	}
	for _, function := range env.Functions() {
		options = append(options, cel.FunctionDecls(function))
	}
	return bare.Extend(options...)
}

// program is an expression that charges its budget for each iteration of a loop, and before each call.
type program struct {
	cel      cel.Program
	operands int
}

// No source text can have these names.
const (
	probeFunction = "@probe"
	runVariable   = "@run"
)

// run is the state of one execution.
type run struct {
	meter
	// operands has a place for each operand of each charged call. CEL has no recursion, so one is enough.
	operands []ref.Val
}

// probe sees the value of one node of a program.
type probe func(*run, ref.Val)

func newProgram(env *cel.Env, checked *ast.AST) (*program, error) {
	probed := ast.Copy(checked)
	in := &instrumenter{nextID: ast.MaxID(probed), probes: map[int64]probe{}}
	// List the nodes before changing any, so that the walk doesn't visit the probes.
	var nodes []ast.Expr
	ast.PreOrderVisit(probed.Expr(), ast.NewExprVisitor(func(node ast.Expr) { nodes = append(nodes, node) }))
	for _, node := range slices.Backward(nodes) {
		switch node.Kind() {
		case ast.ComprehensionKind:
			in.loop(node.AsComprehension())
		case ast.CallKind:
			in.call(node.AsCall())
		}
	}
	planned, err := env.PlanProgram(probed,
		cel.CustomDecoratorV2(mixNumbers), cel.CustomDecoratorV2(in.decorate), cel.EvalOptions(cel.OptOptimize),
		cel.OptimizeRegex(library.FindRegexOptimization, library.FindAllRegexOptimization))
	return &program{cel: planned, operands: in.operands}, err
}

// eval also charges for the result, which may hold one large value many times over.
func (p *program) eval(ctx context.Context, budget *Budget, variables map[string]any) (ref.Val, error) {
	variables[runVariable] = &run{meter{ctx: ctx, budget: budget}, make([]ref.Val, p.operands)}
	value, _, err := p.cel.Eval(variables)
	if err == nil {
		budget.steps += resultCost(value)
	}
	if budget.Exhausted() {
		return nil, ErrTooCostly
	}
	return value, err
}

// instrumenter puts probes into a syntax tree.
type instrumenter struct {
	nextID   int64
	probes   map[int64]probe
	operands int
}

func (in *instrumenter) loop(loop ast.ComprehensionExpr) {
	steps := countNodes(loop.LoopCondition()) + countNodes(loop.LoopStep())
	in.wrap(loop.LoopCondition(), func(r *run, _ ref.Val) { r.charge(steps) })
	in.wrap(loop.IterRange(), func(r *run, items ref.Val) { r.charge(rangeCost(items)) })
}

// countNodes counts a constant list as one node, since it is built once.
func countNodes(root ast.Expr) (count int64) {
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(node ast.Expr) {
		switch {
		case node.Kind() == ast.CallKind && node.AsCall().FunctionName() == probeFunction:
		case isConstantList(node):
			count += 1 - int64(node.AsList().Size())
		default:
			count++
		}
	}))
	return count
}

// operandsOf lists a call's arguments, after its receiver if it has one.
func operandsOf(call ast.CallExpr) []ast.Expr {
	if call.IsMemberFunction() {
		return slices.Concat([]ast.Expr{call.Target()}, call.Args())
	}
	return call.Args()
}

func isLiteral(node ast.Expr) bool { return node.Kind() == ast.LiteralKind }

func isConstantList(node ast.Expr) bool {
	return node.Kind() == ast.ListKind &&
		!slices.ContainsFunc(node.AsList().Elements(), func(item ast.Expr) bool { return !isLiteral(item) })
}

// call charges when the last operand is known. Literals get no probe, so that a regular expression is compiled once.
func (in *instrumenter) call(call ast.CallExpr) {
	operands := operandsOf(call)
	cost := costOf(call.FunctionName(), operands)
	// CEL makes a set of a constant list.
	if cost == nil || call.FunctionName() == operators.In && isConstantList(operands[1]) {
		return
	}
	literals := make([]ref.Val, len(operands))
	var computed []int
	for i, operand := range operands {
		if isLiteral(operand) {
			literals[i] = operand.AsLiteral()
		} else {
			computed = append(computed, i)
		}
	}
	// CEL converts a literal once, but makes any other call every time.
	if len(computed) == 0 && len(operands) > 0 && !overloads.IsTypeConversionFunction(call.FunctionName()) {
		computed = []int{0}
	}
	first := in.operands
	in.operands += len(operands)
	for _, i := range computed {
		in.wrap(operands[i], func(r *run, value ref.Val) {
			values := r.operands[first : first+len(literals)]
			if i == computed[0] {
				copy(values, literals)
			}
			values[i] = value
			if i == computed[len(computed)-1] {
				r.charge(cost(values))
			}
		})
	}
}

// wrap turns a node into @probe(node) in place. The inner node keeps the ID, by which its type and overload are known.
func (in *instrumenter) wrap(node ast.Expr, see probe) {
	factory := ast.NewExprFactory()
	inner := factory.NewUnspecifiedExpr(node.ID())
	inner.SetKindCase(node)
	in.nextID++
	node.SetKindCase(nil)
	node.RenumberIDs(func(int64) int64 { return in.nextID })
	node.SetKindCase(factory.NewCall(in.nextID, probeFunction, inner))
	in.probes[in.nextID] = see
}

func (in *instrumenter) decorate(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	if call, isCall := step.(interpreter.InterpretableCall); isCall && call.Function() == probeFunction {
		return &probedStep{call.Args()[0], in.probes[call.ID()]}, nil
	}
	return step, nil
}

type probedStep struct {
	interpreter.InterpretableV2
	see probe
}

func (p *probedStep) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := p.InterpretableV2.Exec(frame)
	state, _ := frame.ResolveName(runVariable)
	p.see(state.(*run), value)
	return value
}

func (p *probedStep) Eval(variables interpreter.Activation) ref.Val {
	return p.Exec(interpreter.AsFrame(variables))
}
