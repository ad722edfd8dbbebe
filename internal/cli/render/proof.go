package render

import (
	"fmt"

	"actiongate.dev/actiongate/internal/audit"
)

// proof says what an export that passed proves, and what it doesn't.
func (p Page) proof(report audit.Report) {
	if report.Erased > 0 {
		fmt.Fprintf(p, "Erased records: %d, each with an entry that says who erased it and why\n", report.Erased)
	}
	if report.Unlogged > 0 {
		fmt.Fprintf(p, "Unlogged records: %d, which were only in the cluster. Nothing proves where they came from\n",
			report.Unlogged)
	}
	proved, not := p.Green("Proved:"), p.Yellow("Not proved:")
	switch proof := report.Proof; {
	case len(report.Problems) > 0:
		fmt.Fprintln(p, p.Red("The export failed, so don't rely on the records that passed."))
		return
	case proof == nil:
		fmt.Fprintln(p, not, "that the records came from the gate, or that none is missing. "+
			"That takes an export of the archive, --public-key and --checkpoint.")
		return
	case proof.Whole:
		fmt.Fprintf(p, "%s these are the log's first %d entries, as the gate wrote them, in order, with none missing.\n",
			proved, proof.Size)
	default:
		fmt.Fprintf(p, "%s each logged record is as the gate wrote it, in its place among the log's %d entries.\n",
			proved, proof.Size)
		fmt.Fprintln(p, not, "that no record is missing. The export is filtered, so any record may have been left out, "+
			"even one that matches the filter, or a later one of the same request.")
	}
	if report.Proof.Extends == 0 {
		fmt.Fprintln(p, not, "that the export is recent. It was checked only against its own checkpoint, "+
			"so it may lack the last records. Add --checkpoint.")
	} else {
		fmt.Fprintf(p, "%s the log extends your checkpoint of %d entries.\n", proved, report.Proof.Extends)
	}
}
