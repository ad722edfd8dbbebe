package render

import (
	"cmp"
	"fmt"
	"time"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/granter"
)

func until(end time.Time) string {
	return fmt.Sprintf("%s (%s)", end.Local().Format("2 Jan 2006, 15:04:05 MST"), fromNow(end))
}

// GrantPlan writes what a grant would allow. Its terms come last, so that no list can push them off the screen.
func (p Page) GrantPlan(plan *granter.Plan) {
	titles := []string{"Waiting, and covered", "Waiting, and perhaps covered: the check did not finish"}
	for i, reviews := range [][]approver.Item{plan.Covered, plan.Unchecked} {
		if len(reviews) == 0 {
			continue
		}
		fmt.Fprintln(p, p.Bold(titles[i]))
		for _, review := range reviews {
			p.item(unpainted, "%s  %s", review.Request, review.Summary)
		}
		fmt.Fprintln(p)
	}
	spec := plan.Spec
	p.Headline(fmt.Sprintf("You approve ahead, unread, up to %s for %s in %s.",
		granter.Requests(spec.MaxUses), spec.Action, plan.Namespace), p.Bold)
	p.Row("Requester", spec.Requester)
	p.Row("When", cmp.Or(spec.When, "always, whatever the arguments and targets"))
	p.Row("Until", until(spec.ExpiresAt.Time))
	p.Row("Comment", spec.Comment)
	p.Row("Now", plan.AtOnce())
	for _, warning := range plan.Warnings {
		p.paintedRow("Warning", warning, p.Yellow)
	}
}

// Granted says that a grant was made, and how to end it.
func (p Page) Granted(grant granter.Item) {
	p.Headline(fmt.Sprintf("Granted: %s, for up to %s until %s.",
		grant.Name, granter.Requests(grant.MaxUses), until(grant.ExpiresAt)), p.Green)
	p.Detail(fmt.Sprintf("To end it sooner: kubectl actiongate revoke %s -n %s", grant.Name, grant.Namespace))
}

// Grants writes a table, and below it what keeps any of them from serving.
func (p Page) Grants(grants []granter.Item) {
	rows := [][]string{{"NAMESPACE", "NAME", "PHASE", "ACTION", "REQUESTER", "LEFT", "EXPIRES", "BY", "WHEN"}}
	for _, grant := range grants {
		rows = append(rows, []string{
			grant.Namespace, grant.Name, string(grant.Phase), grant.Action, grant.Requester,
			fmt.Sprintf("%d of %d", grant.Left, grant.MaxUses), fromNow(grant.ExpiresAt), grant.By,
			cmp.Or(grant.When, "always"),
		})
	}
	p.table(rows)
	for _, grant := range grants {
		if grant.Obstacle != "" {
			p.Headline(grant.Namespace+"/"+grant.Name+": "+grant.Obstacle, p.Yellow)
		}
	}
}
