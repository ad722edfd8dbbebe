package render

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/cli-runtime/pkg/printers"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/decisionfile"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/safetext"
)

const (
	summaryRunes     = 120
	descriptionRunes = 80
)

// table writes rows in columns as kubectl does. Every cell is made inert.
func (p Page) table(rows [][]string) {
	table := printers.GetNewTabWriter(p)
	for _, row := range rows {
		writeRow(table, row)
	}
	_ = table.Flush() // As with the rest of a page, whoever owns the stream sees its errors.
}

func writeRow(table io.Writer, cells []string) {
	for i := range cells {
		cells[i] = safetext.Readable(cells[i])
	}
	fmt.Fprintln(table, strings.Join(cells, "\t"))
}

// Approvals starts a table of Approvals, and returns a function that adds rows to it. A watch has a column of phases.
func (p Page) Approvals(watching bool) func(...approver.Item) error {
	const phaseColumn = 2
	table := printers.GetNewTabWriter(p)
	row := func(cells ...string) {
		if !watching {
			cells = slices.Delete(cells, phaseColumn, phaseColumn+1)
		}
		writeRow(table, cells)
	}
	row("NAMESPACE", "REQUEST", "PHASE    ", "APPROVED", "AGE", "EXPIRES", "SUMMARY")
	return func(items ...approver.Item) error {
		for _, item := range items {
			phase := string(item.Phase)
			if item.Phase == v1alpha1.ApprovalRejected && item.Reason == v1alpha1.ReasonDeclined {
				phase = "DECLINED"
			}
			row(item.Namespace, item.Request, phase, cmp.Or(item.Progress, "-"), ago(item.OpenedAt),
				fromNow(item.ExpiresAt), safetext.ClipMiddle(safetext.Rejoined(item.Summary), summaryRunes))
		}
		return table.Flush()
	}
}

func (p Page) Actions(actions []requester.Action) {
	rows := [][]string{{"NAME", "IMPACT", "DEFAULT LEVEL", "TARGETS", "DESCRIPTION"}}
	for _, action := range actions {
		var targets []string
		for _, target := range action.Targets {
			targets = append(targets, target.Role+"="+kindOf(target))
		}
		rows = append(rows, []string{
			action.Name, string(action.Impact), string(action.DefaultLevel),
			cmp.Or(strings.Join(targets, ","), "<none>"),
			safetext.Clip(approver.OneLine(action.Description), descriptionRunes),
		})
	}
	p.table(rows)
}

// Action describes an action by the flags that request it. schema is that of its arguments.
func (p Page) Action(action requester.Action, schema apiextensionsv1.JSONSchemaProps) {
	fmt.Fprintf(p, "%s (%s, by default %s)\n", p.Bold(action.Name), action.Impact, action.DefaultLevel)
	if action.Description != "" {
		fmt.Fprintln(p, safetext.InertLines(strings.TrimSpace(action.Description)))
	}
	rows := [][]string{{"FLAG", "TYPE", "DEFAULT", "DESCRIPTION"}}
	for _, target := range action.Targets {
		fallback := cmp.Or(target.Name, "<required>")
		rows = append(rows, []string{"--target " + target.Role + "=", kindOf(target), fallback, target.Description})
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		argument, flag, fallback := schema.Properties[name], "--arg-json ", "<none>"
		if argument.Type == "string" {
			flag = "--arg "
		}
		if argument.Default != nil {
			fallback = string(argument.Default.Raw)
		} else if slices.Contains(schema.Required, name) {
			fallback = "<required>"
		}
		var choices []string
		for _, choice := range argument.Enum {
			choices = append(choices, string(choice.Raw))
		}
		accepts := cmp.Or(strings.Join(choices, "|"), argument.Type, "any")
		rows = append(rows, []string{flag + name + "=", accepts, fallback, approver.OneLine(argument.Description)})
	}
	if len(rows) > 1 {
		fmt.Fprintln(p)
		p.table(rows)
	}
}

func kindOf(target requester.Target) string {
	if target.Many {
		return target.Kind + "..."
	}
	return target.Kind
}

// Tidied writes what became of each decision file.
func (p Page) Tidied(files []decisionfile.File, dryRun bool) {
	var rows [][]string
	for _, file := range files {
		action, why := "kept", cmp.Or(file.Problem, string(file.Phase))
		switch {
		case file.Removed && dryRun:
			action = "would remove"
		case file.Removed:
			action = "removed"
		}
		switch file.State {
		case decisionfile.FileUndelivered:
			why += ", but its refusal could still end the request"
		case decisionfile.FileMissing:
			why = "not in this cluster (see --missing)"
		}
		rows = append(rows, []string{action, file.Path, why})
	}
	p.table(rows)
}
