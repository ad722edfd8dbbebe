package expr

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// A policy over several actions may say `action == 'pay' && args.cents > 100`. In any other action the rest is
// never run, so it is no mistake that args.cents doesn't exist there.

// shortCircuit returns the parts of &&, || or ?: that are run, where the action's name alone decides that.
func shortCircuit(function string, parts []ast.Expr, scope names) (taken []ast.Expr, decided bool) {
	switch function {
	case operators.LogicalAnd, operators.LogicalOr:
		for _, part := range parts {
			if holds, known := aboutAction(part, scope); known && holds == (function == operators.LogicalOr) {
				return []ast.Expr{part}, true
			}
		}
	case operators.Conditional:
		if holds, known := aboutAction(parts[0], scope); known && holds {
			return parts[:2], true
		} else if known {
			return []ast.Expr{parts[0], parts[2]}, true
		}
	}
	return nil, false
}

// aboutAction works out a condition on the action's name, where that is known.
func aboutAction(e ast.Expr, scope names) (holds, known bool) {
	action := scope[Action].shape
	if e.Kind() != ast.CallKind || action == nil || len(action.Enum) != 1 {
		return false, false
	}
	function, parts := e.AsCall().FunctionName(), e.AsCall().Args()
	switch function {
	case operators.LogicalNot:
		holds, known = aboutAction(parts[0], scope)
		return !holds, known
	case operators.LogicalAnd, operators.LogicalOr:
		settles := function == operators.LogicalOr
		left, leftKnown := aboutAction(parts[0], scope)
		right, rightKnown := aboutAction(parts[1], scope)
		if leftKnown && left == settles || rightKnown && right == settles {
			return settles, true
		}
		return !settles, leftKnown && rightKnown
	case operators.Equals, operators.NotEquals, operators.In:
		candidates := parts[1:]
		if function == operators.In && parts[1].Kind() == ast.ListKind {
			candidates = parts[1].AsList().Elements()
		}
		var texts []string
		for _, candidate := range candidates {
			text, isConstant := constantText(candidate)
			if !isConstant {
				return false, false
			}
			texts = append(texts, text)
		}
		holds = slices.Contains(texts, action.Enum[0]) != (function == operators.NotEquals)
		return holds, parts[0].AsIdent() == Action
	default:
		return false, false
	}
}
