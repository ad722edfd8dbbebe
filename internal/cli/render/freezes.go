package render

import (
	"cmp"
	"strings"
	"time"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/freezes"
	"actiongate.dev/actiongate/internal/safetext"
)

func (p Page) Freezes(all []freezes.Freeze) {
	rows := [][]string{{"NAMESPACE", "NAME", "PHASE", "REQUESTERS", "ACTIONS", "BY", "UNTIL", "MESSAGE"}}
	for _, freeze := range all {
		namespace, until := freeze.Namespace, "<no end>"
		if freeze.AllTenants {
			namespace += " (all tenants)"
		}
		if !freeze.Until.IsZero() {
			until = freeze.Until.Format(time.RFC3339)
		}
		rows = append(rows, []string{
			namespace, freeze.Name, string(freeze.Phase), cmp.Or(strings.Join(freeze.Match.Requesters, ","), "<all>"),
			cmp.Or(strings.Join(freeze.Match.Actions, ","), "<all>"), freeze.By, until,
			safetext.Clip(approver.OneLine(freeze.Message), descriptionRunes),
		})
	}
	p.table(rows)
}
