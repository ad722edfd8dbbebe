package render

import (
	"cmp"
	"fmt"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/effect"
)

const stepIndent = "     "

// account writes each step's values, and then its exact call. since says when the earlier values were read.
func (p Page) account(title string, account approver.Account, since string) {
	if len(account.Steps) == 0 {
		return
	}
	p.heading(title)
	for i, step := range account.Steps {
		if step.Result != "" {
			step.Title = "[" + step.Result + "] " + step.Title
		}
		p.hanging(fmt.Sprintf("  %d. ", i+1), stepIndent+"  ", step.Title, unpainted)
		for _, value := range step.Values {
			p.value(value)
		}
		for _, field := range step.Deleted {
			p.field(stepIndent, effect.Field{Path: field.Path + " was", Text: field.Text})
		}
		if step.Call != "" {
			p.hanging(stepIndent, stepIndent+"  ", "Exact call: "+step.Call, unpainted)
		}
		for _, header := range step.Headers {
			p.field(stepIndent, header)
		}
	}
	if account.HasEarlier {
		p.item(p.Dim, "Earlier values are from %s.", since)
	}
	if account.Key != "" {
		p.item(p.Dim, "%s %s", account.Key, approver.KeyNote)
	}
}

// value gives before and after a line each, so that no text can pass for an earlier value.
func (p Page) value(value approver.Value) {
	value.Path = cmp.Or(value.Path, "body")
	if value.Unchanged() {
		value.Path += " (unchanged)"
	}
	if !value.Compared || value.Unchanged() {
		p.field(stepIndent, value.Field)
		return
	}
	const indent = stepIndent + "  "
	p.hanging(stepIndent, indent+"  ", value.Path, p.cyan)
	if value.Before == "" {
		fmt.Fprintln(p, indent+p.cyan("not set before"))
	} else {
		p.field(indent, effect.Field{Path: "before", Text: value.Before})
	}
	if !value.Whole {
		p.field(indent, effect.Field{Path: "after", Text: value.Text})
	}
}

func (p Page) arguments(arguments []approver.Argument) {
	if len(arguments) > 0 {
		p.heading("Arguments")
	}
	for _, argument := range arguments {
		if argument.ShownIn == "" {
			p.field("  ", argument.Field)
		} else {
			p.item(p.cyan, "%s is shown in full above, in %s", argument.Path, argument.ShownIn)
		}
	}
}
