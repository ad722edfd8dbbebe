package expr_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/policy/expr"
)

func TestMoney(t *testing.T) {
	g := NewWithT(t)
	scope := expr.NewScope(map[string]any{expr.Args: map[string]any{"n": int64(1250), "half": 12.5, "in": "kwd"}}, nil)
	g.Expect(scope.Eval("money(args.n, args['in'])")).To(Equal("1.250 KWD"))
	g.Expect(scope.Eval("money(args.n * 2, 'ISK', 2)")).To(Equal("25.00 ISK"))
	for _, source := range []string{
		"money(args.half, 'USD')", "money(args['in'], args.n)", "money(args.n, 'UDS')", "money(1, 'USD', args.half)",
	} {
		g.Expect(scope.Eval(source)).Error().To(HaveOccurred(), source)
	}
}

func TestMistakesWithMoneyAreFoundBeforeARequest(t *testing.T) {
	shapes := map[string]*expr.Shape{expr.Args: expr.Object(map[string]*expr.Shape{
		"cents": {Type: expr.TypeInteger}, "price": {Type: expr.TypeNumber}, "any": expr.AnyJSON,
		"code": {Type: expr.TypeString, Enum: []string{"eur", "yen"}},
	})}
	for source, problem := range map[string]string{
		"money(args.cents, 'usd')": "", "money(args.any, args.any)": "", "money(args.cents, 'ISK', 2)": "",
		"money(args.price, 'USD')": "args.price is a number", "money(args.cents, args.cents)": "args.cents is an integer",
		"money(args.cents, 'UDS')": `"UDS" is not a currency`, "money(args.cents, args.code)": `"yen" is not a currency`,
		"money(args.cents, 'ISK')": "providers differ", "money(args.cents, 'USD', 100)": "from 0 to 9",
	} {
		g := NewWithT(t)
		expression, err := expr.Compile(source)
		g.Expect(err).NotTo(HaveOccurred())
		result, findings := expression.Inspect(shapes)
		g.Expect(result.Type).To(Equal(expr.TypeString))
		if problem == "" {
			g.Expect(findings).To(HaveEach(HaveField("Problem", "")), source)
		} else {
			g.Expect(findings).To(ContainElement(HaveField("Problem", ContainSubstring(problem))), source)
		}
	}
}
