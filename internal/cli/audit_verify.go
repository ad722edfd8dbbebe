package cli

import (
	"os"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/audit/proof"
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
		Short: "Check an export's digests, signatures and proof, with no cluster",
		Long: `Check that each record matches its digest, that its view and effect are the ones that were bound, that
each signature is over that binding, that what was sent had the approvals that the record asks for, and that its
attempts bear out its ending. FILE may be - for standard input.

With --public-key and --checkpoint, it proves that an export of the archive came from the gate, and lacks nothing that
the checkpoint covers. Without them it shows damage and not forgery, and only a signed decision, checked with
--approvers, proves something without trusting the export's source.`,
		Example: `  kubectl actiongate audit verify all.jsonl --public-key archive.pub --checkpoint checkpoint.txt
  kubectl actiongate audit verify week.jsonl --approvers approvers.yaml --require-signatures`,
		Args: cobra.ExactArgs(1),
	}
	trusted := addTrustFlags(command, "the export")
	flags := command.Flags()
	flags.StringArrayVar(&trustFrom, "approvers", nil,
		"A file of Approver manifests, whose keys are the only ones trusted. May be repeated")
	flags.BoolVar(&verifier.RequireSignatures, "require-signatures", false,
		"Fail a decision that has no signature, and a grant. Needs --approvers")
	flags.BoolVar(&verifier.AllowFiltered, "allow-filtered", false,
		"Pass a filtered export, which can't show that no record is missing")
	flags.BoolVar(&verifier.AllowUnlogged, "allow-unlogged", false,
		"Pass, unproved, the records that were only in the cluster")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		switch {
		case verifier.RequireSignatures && len(trustFrom) == 0:
			return usageError("--require-signatures needs --approvers, since anyone can sign with a key of their own")
		case (verifier.AllowFiltered || verifier.AllowUnlogged) && trusted.keyFile == "":
			return usageError("--allow-filtered and --allow-unlogged need --public-key, or nothing would be proved")
		}
		if verifier.Key, verifier.Checkpoints, err = trusted.read(); err != nil {
			return err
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

// trustFlags name the files that an auditor has from somewhere else than the database.
type trustFlags struct {
	keyFile         string
	checkpointFiles []string
}

func addTrustFlags(command *cobra.Command, checked string) *trustFlags {
	f := &trustFlags{}
	command.Flags().Var(filledFlag{&f.keyFile}, "public-key", "A `FILE` with the archive's public key")
	command.Flags().StringArrayVar(&f.checkpointFiles, "checkpoint", nil, "A `FILE` with a checkpoint that "+checked+
		" must extend, or with a durable channel's events. May be repeated. Needs --public-key")
	return f
}

// read returns the key, if one was given, and the checkpoints, which it has signed.
func (f *trustFlags) read() (*proof.PublicKey, []proof.Checkpoint, error) {
	if f.keyFile == "" && len(f.checkpointFiles) > 0 {
		return nil, nil, usageError("--checkpoint needs --public-key, since anyone can write a checkpoint")
	}
	if f.keyFile == "" {
		return nil, nil, nil
	}
	key, err := auditor.ReadPublicKey(f.keyFile)
	if err != nil {
		return nil, nil, err
	}
	checkpoints, err := readCheckpoints(f.checkpointFiles)
	for _, checkpoint := range checkpoints {
		if _, err := key.Open(checkpoint.Note); err != nil {
			return nil, nil, failWith(ExitCheckFailed,
				"your checkpoint of %d entries is not signed by the key in %s: %v", checkpoint.N, f.keyFile, err)
		}
	}
	return &key, checkpoints, err
}

func readCheckpoints(paths []string) (all []proof.Checkpoint, err error) {
	for _, path := range paths {
		if path == "" {
			return nil, usageError("--checkpoint is blank; name a file, or leave it out")
		}
		checkpoints, err := auditor.ReadCheckpoints(path)
		if err != nil {
			return nil, err
		}
		all = append(all, checkpoints...)
	}
	return all, nil
}
