package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/money"
	"actiongate.dev/actiongate/internal/policy/deny"
	"actiongate.dev/actiongate/internal/policy/expr"
	"actiongate.dev/actiongate/internal/policy/levels"
)

const (
	// DefaultPer gives each tenant a sum of its own.
	DefaultPer = "tenant.name"
	// maxReportedSums is the API's bound on a BudgetReport.
	maxReportedSums = 50
)

// Charge is what a request adds to one rolling sum.
type Charge struct {
	Policy, Budget, Per string
	Amount, Limit       int64
	Window              time.Duration
	// Exceeded is true where the verdict has already raised the level for passing the limit.
	Exceeded bool
	// Unreviewed is true where the charge is dropped if people approve the request.
	Unreviewed bool
	// Shadow is true for a shadow policy's sum, which is kept apart from the enforced one.
	Shadow bool
}

// applyBudgets takes the budgets that count all requests first, since a review that they call for keeps the request
// out of those that count only unreviewed ones.
func (e *evaluation) applyBudgets(ctx context.Context) error {
	for _, unreviewed := range []bool{false, true} {
		needsApproval := !levels.Below(e.authority.Level, v1alpha1.LevelReview)
		for _, policy := range e.policies {
			for _, budget := range policy.Spec.Budgets {
				if (budget.Counts == v1alpha1.CountsUnreviewed) != unreviewed {
					continue
				}
				if err := e.applyBudget(ctx, &policy, budget, needsApproval); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (e *evaluation) applyBudget(
	ctx context.Context, policy *v1alpha1.ActionPolicy, budget v1alpha1.Budget, needsApproval bool,
) error {
	e.judging = "budget " + budget.Name
	level := budget.Level
	if budget.Counts == v1alpha1.CountsUnreviewed {
		// A request that people review is outside the budget, so the most that it can ask is that no grant serves.
		underReview := e.request.Status.ReviewRequired && !levels.Below(level, v1alpha1.LevelHumanOnly)
		switch {
		case needsApproval && len(e.grants) == 0:
			return nil
		case (needsApproval || underReview) && !levels.Below(level, v1alpha1.LevelReview):
			level = v1alpha1.LevelReview
		}
	}
	charge, err := e.charge(policy, budget)
	if err != nil {
		return deny.Failed(fmt.Sprintf("budget %s of policy %s", budget.Name, policy.Name), err)
	}
	if charge.Amount == 0 {
		return nil
	}
	spent, err := e.world.Spent(ctx, charge, e.now)
	if err != nil {
		return err
	}
	charge.Exceeded = spent > charge.Limit-charge.Amount
	if charge.Exceeded {
		e.raise(v1alpha1.MatchedRule{
			Source: v1alpha1.SourceBudget, Owner: policy.Name, Name: budget.Name, Level: level,
			Message: fmt.Sprintf("Another %s would pass the limit of %s in %s.",
				BudgetAmount(charge.Amount, budget.Currency), BudgetAmount(budget.Limit, budget.Currency),
				budget.Window),
		}, nil)
	}
	e.charges = append(e.charges, charge)
	return nil
}

func (e *evaluation) charge(policy *v1alpha1.ActionPolicy, budget v1alpha1.Budget) (Charge, error) {
	charge := Charge{
		Policy: policy.Name, Budget: budget.Name, Limit: budget.Limit, Window: budget.Window.Or(0),
		Unreviewed: budget.Counts == v1alpha1.CountsUnreviewed, Shadow: policy.InShadow(),
	}
	scope := e.scope.Secretless()
	per, err := scope.Eval(cmp.Or(budget.Per, DefaultPer))
	if err != nil {
		return charge, err
	}
	if charge.Per, err = expr.Text(per); err != nil {
		return charge, fmt.Errorf("per: %w", err)
	}
	amount, err := scope.Eval(cmp.Or(budget.Amount, "1"))
	if err != nil {
		return charge, err
	}
	// Rounding up keeps many small fractions from costing nothing.
	if decimal, isDouble := amount.(float64); isDouble && decimal >= 0 && decimal <= binding.MaxExactInteger {
		amount = int64(math.Ceil(decimal))
	}
	whole, isInteger := amount.(int64)
	// A negative amount would buy room for the next request.
	if !isInteger || whole < 0 || whole > binding.MaxExactInteger {
		return charge, errors.New("the amount must be a number that is not negative, such as cents")
	}
	charge.Amount = whole
	return charge, nil
}

// BudgetAmount writes an amount as money if the budget has a currency, and else as the bare number.
func BudgetAmount(amount int64, currency string) string {
	if text, err := money.Format(amount, currency); err == nil {
		return text
	}
	return strconv.FormatInt(amount, 10)
}

// ReportOf describes a budget with its sums, which must have the fullest first.
func ReportOf(policy *v1alpha1.ActionPolicy, budget v1alpha1.Budget, sums []v1alpha1.BudgetSum) v1alpha1.BudgetReport {
	shown := min(len(sums), maxReportedSums)
	return v1alpha1.BudgetReport{
		Policy: policy.Name, Mode: policy.Spec.Mode, Budget: budget.Name, Limit: budget.Limit,
		Currency: budget.Currency, Window: budget.Window, Counts: budget.Counts, Level: budget.Level,
		Sums: sums[:shown], Omitted: int32(len(sums) - shown),
	}
}
