package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/auditor"
	"actiongate.dev/actiongate/internal/safetext"
)

func auditVerifyCommand(s *session) *cobra.Command {
	var (
		verifier  audit.Verifier
		trustFrom []string
	)
	command := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check an export's digests and signatures, with no cluster",
		Long: "Check that each record matches its digest, that its view and effect are the ones that were bound, that each signature\n" +
			"is over that binding, that what was sent had the approvals that the record asks for, and that its attempts bear out\n" +
			"its ending. FILE may be - for standard input.\n\n" +
			"Digests have no key, so they show damage and not forgery. Only a signed decision, checked with --approvers, proves\n" +
			"something without trusting the export's source. Nothing here shows that no record is missing.",
		Example: `  kubectl actiongate audit verify week.jsonl
  kubectl actiongate audit verify week.jsonl --approvers approvers.yaml --require-signatures`,
		Args: cobra.ExactArgs(1),
	}
	format := outputFlag(command)
	command.Flags().StringArrayVar(&trustFrom, "approvers", nil, "A file of Approver manifests, whose keys are the only ones trusted. May be repeated")
	command.Flags().BoolVar(&verifier.RequireSignatures, "require-signatures", false, "Fail a decision that has no signature. Needs --approvers")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if verifier.RequireSignatures && len(trustFrom) == 0 {
			return usageError("--require-signatures needs --approvers, since anyone can sign with a key of their own")
		}
		for _, path := range trustFrom {
			approvers, err := auditor.ReadApprovers(path)
			if err != nil {
				return err
			}
			verifier.Approvers = append(verifier.Approvers, approvers...)
		}
		report, err := s.verifyExport(verifier, args[0])
		if err != nil {
			return err
		}
		if format.structured() {
			err = format.print(s.Stdout, report)
		} else {
			s.printAuditReport(report)
		}
		if err == nil && len(report.Problems) > 0 {
			return ExitCheckFailed
		}
		return err
	}
	return command
}

func (s *session) verifyExport(verifier audit.Verifier, path string) (audit.Report, error) {
	export := s.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return audit.Report{}, err
		}
		defer file.Close()
		export = file
	}
	return verifier.Verify(export)
}

func (s *session) printAuditReport(report audit.Report) {
	for _, problem := range report.Problems {
		place := strings.TrimSuffix(fmt.Sprintf("line %d, %s", problem.Line, problem.Request), ", ")
		fmt.Fprintln(s.Stdout, s.style.red("FAILED"), safetext.Inert(safetext.Clip(place+": "+problem.Message, v1alpha1.MaxMessageRunes)))
	}
	fmt.Fprintf(s.Stdout, "Records: %d passed, %d failed", report.Records-len(report.Problems), len(report.Problems))
	if report.Duplicates > 0 {
		fmt.Fprintf(s.Stdout, " (%d repeated)", report.Duplicates)
	}
	fmt.Fprintln(s.Stdout)
	switch {
	case report.Signed > 0 && report.KeysTrusted:
		fmt.Fprintf(s.Stdout, "Signed decisions: %d, by trusted keys\n", report.Signed)
	case report.Signed > 0:
		fmt.Fprintf(s.Stdout, "Signed decisions: %d, by the keys in the records. Use --approvers to check whose keys those are\n", report.Signed)
	}
	if report.Direct > 0 {
		fmt.Fprintf(s.Stdout, "Direct decisions: %d, which have no signature and rest on the gate's word\n", report.Direct)
	}
	if report.Unresolved > 0 {
		fmt.Fprintf(s.Stdout, "Unresolved records: %d, which a later export will complete\n", report.Unresolved)
	}
	if report.Restored > 0 {
		fmt.Fprintf(s.Stdout, "Restored records: %d, which may lack attempts and decisions\n", report.Restored)
	}
}
