package expr

import (
	"cmp"
	"fmt"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"actiongate.dev/actiongate/internal/money"
)

const moneyFunction = "money"

// declareMoney adds money(amount, currency) and money(amount, currency, decimals).
func declareMoney() cel.EnvOption {
	binding := cel.FunctionBinding(formatMoney)
	return cel.Function(moneyFunction,
		cel.Overload("money_int_string", []*cel.Type{cel.IntType, cel.StringType}, cel.StringType, binding),
		cel.Overload("money_int_string_int", []*cel.Type{cel.IntType, cel.StringType, cel.IntType}, cel.StringType,
			binding))
}

// formatMoney is called only with operands of the declared types.
func formatMoney(operands ...ref.Val) ref.Val {
	units, code := int64(operands[0].(types.Int)), string(operands[1].(types.String))
	text, err := money.Format(units, code)
	if len(operands) > 2 {
		text, err = money.FormatDecimals(units, code, int64(operands[2].(types.Int)))
	}
	if err != nil {
		return types.WrapErr(err)
	}
	return types.String(text)
}

// money checks what is known of a call's amount, currency and decimals before any request is made.
func (in *inspection) money(node int64, values []operand, parts []ast.Expr) operand {
	amount, currency := values[0], values[1]
	if amount.absent || currency.absent {
		return typed(TypeString)
	}
	var codes []string
	if code, isConstant := parts[1].AsLiteral().(types.String); isConstant {
		codes = []string{string(code)}
	} else if currency.shape != nil {
		codes = currency.shape.Enum
	}
	finding := Finding{Node: node}
	known := func(value operand) bool { return value.shape != nil && value.shape.Type != "" }
	switch {
	case known(amount) && !amount.shape.is(TypeInteger):
		finding.Problem = fmt.Sprintf("money() takes an integer of minor units, such as cents, and %s is %s",
			cmp.Or(amount.name, "its amount"), aValueOf(amount.shape))
	case known(currency) && !currency.shape.is(TypeString):
		finding.Problem = fmt.Sprintf("money() takes a currency's code, and %s is %s",
			cmp.Or(currency.name, "its currency"), aValueOf(currency.shape))
	}
	for _, code := range codes {
		finding.Problem = cmp.Or(finding.Problem, currencyProblem(code, parts[2:]))
	}
	in.findings = append(in.findings, finding)
	return typed(TypeString)
}

func currencyProblem(code string, decimals []ast.Expr) string {
	var count types.Int
	if len(decimals) > 0 {
		count, _ = decimals[0].AsLiteral().(types.Int)
	} else if money.Disputed(code) {
		return fmt.Sprintf("providers differ on the minor unit of %s; "+
			"give your provider's decimals, as in money(amount, '%[1]s', 2)", code)
	}
	if _, err := money.FormatDecimals(0, code, int64(count)); err != nil {
		return "money(): " + err.Error()
	}
	return ""
}
