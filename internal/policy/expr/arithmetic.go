package expr

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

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
