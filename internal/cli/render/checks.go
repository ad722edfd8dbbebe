package render

import (
	"fmt"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/doctor"
	"actiongate.dev/actiongate/internal/safetext"
)

// Findings writes what doctor found, of which failed are errors.
func (p Page) Findings(findings []doctor.Finding, failed int) {
	if len(findings) == 0 {
		fmt.Fprintln(p, p.Green("No problems found."))
		return
	}
	for _, finding := range findings {
		paint := p.Yellow
		if finding.Severity == doctor.SeverityError {
			paint = p.Red
		}
		fmt.Fprintf(p, "%s %s: %s\n  %s\n  Fix: %s\n\n",
			paint(string(finding.Severity)), p.Bold(string(finding.Problem)),
			safetext.Inert(finding.Subject), safetext.Inert(finding.Message), safetext.Inert(finding.Fix))
	}
	fmt.Fprintf(p, "Errors: %d. Warnings: %d.\n", failed, len(findings)-failed)
}

// Verification writes what audit verify found.
func (p Page) Verification(report audit.Report) {
	for _, problem := range report.Problems {
		place := strings.TrimSuffix(fmt.Sprintf("line %d, %s", problem.Line, problem.Request), ", ")
		if problem.Line == 0 {
			place = "the export"
		}
		fmt.Fprintln(p, p.Red("FAILED"),
			safetext.Inert(safetext.Clip(place+": "+problem.Message, v1alpha1.MaxMessageRunes)))
	}
	if report.Failed > audit.MaxProblems {
		fmt.Fprintf(p, "Only the first %d lines that failed are listed.\n", audit.MaxProblems)
	}
	fmt.Fprintf(p, "Records: %d passed, %d failed", report.Records-report.Failed, report.Failed)
	if report.Duplicates > 0 {
		fmt.Fprintf(p, " (%d repeated)", report.Duplicates)
	}
	fmt.Fprintln(p)
	switch {
	case report.Signed > 0 && report.KeysTrusted:
		fmt.Fprintf(p, "Signed decisions: %d, by trusted keys\n", report.Signed)
	case report.Signed > 0:
		fmt.Fprintf(p, "Signed decisions: %d, by the keys in the records. Use --approvers to check whose keys those are\n", report.Signed)
	}
	if report.Direct > 0 {
		fmt.Fprintf(p, "Direct decisions: %d, which have no signature and rest on the gate's word\n", report.Direct)
	}
	if report.Granted > 0 {
		fmt.Fprintf(p, "Records under a grant: %d, which have no signature and rest on the gate's word\n", report.Granted)
	}
	if report.Unresolved > 0 {
		fmt.Fprintf(p, "Unresolved records: %d, which a later export will complete\n", report.Unresolved)
	}
	if report.Restored > 0 {
		fmt.Fprintf(p, "Restored records: %d, which may lack attempts and decisions\n", report.Restored)
	}
	p.proof(report)
}
