package cli

import (
	"os"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/auditor"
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
	flags := command.Flags()
	flags.StringArrayVar(&trustFrom, "approvers", nil, "A file of Approver manifests, whose keys are the only ones trusted. May be repeated")
	flags.BoolVar(&verifier.RequireSignatures, "require-signatures", false, "Fail a decision that has no signature. Needs --approvers")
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
		export := s.Stdin
		if args[0] != "-" {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			export = file
		}
		report, err := verifier.Verify(export)
		if err != nil {
			return err
		}
		return s.finish(exitForCheck(len(report.Problems) > 0), report, func(p render.Page) { p.Verification(report) })
	}
	return s.withOutput(command)
}
