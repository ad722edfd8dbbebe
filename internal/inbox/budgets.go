package inbox

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/fields"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

const (
	maxGauges = 5
	// nearlySpent is in percent.
	nearlySpent = 80
)

var budgetUsages = &kind{"budgetusages", fields.Everything(), &v1alpha1.BudgetUsage{}, &v1alpha1.BudgetUsageList{}}

func budgetRow(usage *v1alpha1.BudgetUsage) *row {
	return &row{Request: usage.Name, budget: new(approver.BudgetOf(usage.Namespace, usage.Report))}
}

// budgetsPart is the overview's budgets.
type budgetsPart struct {
	listing
	Cards []budgetCard
	// Unseen are the namespaces in which the person works, and may not list budgets.
	Unseen []string
}

type budgetCard struct {
	approver.Budget
	// Gauges are for the fullest sums, and More counts the others.
	Gauges []gauge
	More   int
}

type gauge struct {
	approver.Sum
	Width float64
	// Word says what the Tone shows.
	Tone, Word string
}

func loadBudgets(ctx context.Context, s *session, f filter, wanted []string) (p budgetsPart, err error) {
	if p.listing, err = s.list(ctx, budgetUsages, firstLoad); err != nil {
		return p, err
	}
	p.Unseen = uncovered(wanted, p.Namespaces, f)
	for _, r := range f.apply(p.rows) {
		p.Cards = append(p.Cards, cardOf(*r.budget))
	}
	slices.SortFunc(p.Cards, func(a, b budgetCard) int { return approver.CompareBudgets(a.Budget, b.Budget) })
	return p, nil
}

func cardOf(budget approver.Budget) budgetCard {
	shown := min(len(budget.Sums), maxGauges)
	card := budgetCard{Budget: budget, More: len(budget.Sums) - shown + int(budget.Omitted)}
	for _, sum := range budget.Sums[:shown] {
		g := gauge{Sum: sum, Width: percent(sum.Spent, budget.Limit), Tone: "good"}
		switch {
		case sum.Spent > budget.Limit:
			g.Tone, g.Word = "bad", budget.Amount(sum.Spent-budget.Limit)+" over"
		case sum.Left == 0:
			g.Tone, g.Word = "bad", "Used up"
		case g.Width >= nearlySpent:
			g.Tone, g.Word = "warn", "Nearly used up"
		}
		card.Gauges = append(card.Gauges, g)
	}
	return card
}

// Period is the window in words, where that loses nothing.
func (c budgetCard) Period() string {
	switch window := c.Window.Or(0); {
	case window == time.Hour:
		return "hour"
	case window > recent && window%recent == 0:
		return fmt.Sprintf("%d days", window/recent)
	case window%time.Hour == 0:
		return fmt.Sprintf("%d hours", window/time.Hour)
	}
	return string(c.Window)
}

// PastTheLimit completes "Past the limit, …".
func (c budgetCard) PastTheLimit() string {
	switch c.Level {
	case v1alpha1.LevelNotify:
		return "requests still run, and people are told"
	case v1alpha1.LevelReview:
		return "a person must approve"
	case v1alpha1.LevelQuorum:
		return "two people must approve"
	case v1alpha1.LevelHumanOnly:
		return "only a person may ask"
	}
	return "requests are refused"
}
