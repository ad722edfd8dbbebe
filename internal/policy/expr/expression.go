// Package expr is the CEL environment and the ${…} templates built on it.
package expr

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	_ "time/tzdata" // A time zone must be the same to admission, the operator and policy tests, on any machine.

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/lru"
)

// The variables. Which of them an expression may read depends on the field that holds it.
const (
	Args      = "args"
	Targets   = "targets"
	Facts     = "facts"
	Principal = "principal"
	Tenant    = "tenant"
	Action    = "action"
	Now       = "now"
	Operation = "operation"
	Target    = "target"
	Response  = "response"
)

var variables = map[string]*cel.Type{
	Args: cel.DynType, Targets: cel.DynType, Facts: cel.DynType, Principal: cel.DynType, Tenant: cel.DynType,
	Action: cel.StringType, Now: cel.TimestampType, Operation: cel.DynType, Target: cel.DynType, Response: cel.DynType,
}

// The version is pinned so that upgrading a library can't change what a stored policy means.
var baseEnv = sync.OnceValues(func() (env environments, err error) {
	kubernetes := environment.MustBaseEnvSet(version.MajorMinor(1, 34)).NewExpressionsEnv()
	if env.plain, err = kubernetes.Extend(append(declare(variables), declareMoney())...); err != nil {
		return env, err
	}
	if env.mixed, err = env.plain.Extend(mixedOverloads()...); err != nil {
		return env, err
	}
	env.runtime, err = runtimeEnv(env.mixed)
	return env, err
})

type environments struct {
	Checker
	runtime *cel.Env
}

// Checker finds type errors in Kubernetes' CEL, with and without mixed arithmetic. An expression may fit either:
// with it, args.n * 2 is no longer known to be an int, so the list [args.n * 2, 3] would not have one type.
type Checker struct{ mixed, plain *cel.Env }

func (c *Checker) compile(source string) (*cel.Ast, error) {
	checked, issues := c.mixed.Compile(source)
	if issues.Err() == nil {
		return checked, nil
	}
	if checked, others := c.plain.Compile(source); others.Err() == nil {
		return checked, nil
	}
	return nil, describe(issues)
}

func declare(types map[string]*cel.Type) (options []cel.EnvOption) {
	for name, celType := range types {
		options = append(options, cel.Variable(name, celType))
	}
	return options
}

// Expression is compiled CEL.
type Expression struct {
	// Reads are the parts of variables that it looks at.
	Reads   []Read
	isPath  bool
	root    ast.Expr
	program *program
}

var compiled = lru.New(4096)

// Compile parses and checks an expression. Results are cached.
func Compile(source string) (*Expression, error) {
	if cached, found := compiled.Get(source); found {
		return cached.(*Expression), nil
	}
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	checked, err := env.compile(source)
	if err != nil {
		return nil, err
	}
	program, err := newProgram(env.runtime, checked.NativeRep())
	if err != nil {
		return nil, err
	}
	root := checked.NativeRep().Expr()
	_, isPath := readOf(root, nil)
	expression := &Expression{Reads: collectReads(root, nil), isPath: isPath, root: root, program: program}
	compiled.Add(source, expression)
	return expression, nil
}

func describe(issues *cel.Issues) error {
	first := issues.Errors()[0]
	message := strings.TrimSuffix(first.Message, " (in container '')")
	if message == "invalid duration argument" {
		message += ": duration() takes h, m, s and ms, so a week is '168h'"
	}
	return fmt.Errorf("%s (column %d)", message, first.Location.Column()+1)
}

// NewChecker takes the types of some paths, such as args.amount.
func NewChecker(paths map[string]*cel.Type) (*Checker, error) {
	env, err := baseEnv()
	if err != nil {
		return nil, err
	}
	mixed, mixedErr := env.mixed.Extend(declare(paths)...)
	plain, plainErr := env.plain.Extend(declare(paths)...)
	return &Checker{mixed, plain}, errors.Join(mixedErr, plainErr)
}

// Check refuses an expression that can't be well typed, or a condition that can't give a bool.
func (c *Checker) Check(source string, condition bool) error {
	checked, err := c.compile(source)
	if err != nil {
		return err
	}
	result := checked.OutputType()
	if condition && !result.IsExactType(cel.BoolType) && !result.IsExactType(cel.DynType) {
		return errors.New("must give a bool, not " + result.String())
	}
	return nil
}

// JSON has one kind of number, so a rate is an int when it is 1 and a double when it is 1.08.
// CEL refuses to mix the two; here the int becomes a double.

var arithmetic = map[string]func(left, right ref.Val) ref.Val{
	operators.Add:      operation(traits.Adder.Add),
	operators.Subtract: operation(traits.Subtractor.Subtract),
	operators.Multiply: operation(traits.Multiplier.Multiply),
	operators.Divide:   operation(traits.Divider.Divide),
}

func operation[T any](apply func(T, ref.Val) ref.Val) func(left, right ref.Val) ref.Val {
	return func(left, right ref.Val) ref.Val {
		switch {
		case left.Type() == types.IntType && right.Type() == types.DoubleType:
			left = left.ConvertToType(types.DoubleType)
		case left.Type() == types.DoubleType && right.Type() == types.IntType:
			right = right.ConvertToType(types.DoubleType)
		}
		if operand, supported := left.(T); supported {
			return apply(operand, right)
		}
		return types.NoSuchOverloadErr()
	}
}

// mixedOverloads declares the mixed operators to the type checker.
func mixedOverloads() (options []cel.EnvOption) {
	for operator := range arithmetic {
		options = append(options, cel.Function(operator,
			cel.Overload(operator+"int_double", []*cel.Type{cel.IntType, cel.DoubleType}, cel.DoubleType),
			cel.Overload(operator+"double_int", []*cel.Type{cel.DoubleType, cel.IntType}, cel.DoubleType),
		))
	}
	return options
}

// mixNumbers replaces the operators in a program, since CEL lets no overload of its own operators be bound.
func mixNumbers(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, isCall := step.(interpreter.InterpretableCall)
	if !isCall || arithmetic[call.Function()] == nil {
		return step, nil
	}
	operator := arithmetic[call.Function()]
	apply := func(operands ...ref.Val) ref.Val { return operator(operands[0], operands[1]) }
	return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), apply), nil
}
