package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

func auditCheckpointCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "checkpoint",
		Short: "Print the archive's latest checkpoint",
		Long: `Print the latest checkpoint that the cluster knows: the log's size and root hash, signed by the gate.
Keep it where the database's administrator can't write, and verify later exports against it.

With --archive-url it prints the database's instead, and needs no cluster. With --public-key and --checkpoint too, the
exit code is 3 unless that extends each of yours, and so unless each of yours extends those before it.`,
		Example: `  kubectl actiongate audit checkpoint > checkpoint.txt
  kubectl actiongate audit checkpoint --archive-url "$URL" --public-key archive.pub \
    --checkpoint january.txt --checkpoint february.txt`,
		Args: cobra.NoArgs,
	}
	where := addArchiveFlags(command, "Read the database's checkpoint")
	trusted := addTrustFlags(command, "the database")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if where.url == "" && trusted.keyFile != "" {
			return usageError("--public-key and --checkpoint need --archive-url, since the proof is in the database")
		}
		key, earlier, err := trusted.read()
		if err != nil {
			return err
		}
		ctx := command.Context()
		return where.with(ctx, func(store *archive.Store) (err error) {
			var latest proof.Checkpoint
			switch {
			case store == nil:
				latest, err = s.clusterCheckpoint(ctx, where.operatorNamespace)
			case key == nil:
				latest.Note, err = store.Checkpoint(ctx)
			default:
				latest, err = store.ProvedCheckpoint(ctx, *key, earlier...)
			}
			switch {
			case err != nil:
				return asFailedCheck(err)
			case latest.Note == "":
				return errors.New("the archive is empty, so it has no checkpoint yet")
			case len(earlier) > 0:
				fmt.Fprintf(s.Stderr, "The log has %d entries, and extends each of your checkpoints.\n", latest.N)
			}
			_, err = fmt.Fprint(s.Stdout, safetext.InertLines(latest.Note))
			return err
		})
	}
	return command
}

func (s *session) clusterCheckpoint(ctx context.Context, operatorNamespace string) (proof.Checkpoint, error) {
	if err := s.connect(); err != nil {
		return proof.Checkpoint{}, err
	}
	state, err := anchor.Read(ctx, s.client, operatorNamespace)
	switch {
	case err != nil:
		return proof.Checkpoint{}, err
	case state == nil:
		return proof.Checkpoint{}, fmt.Errorf("there is no ConfigMap %s/%s: the gate has no archive, or you must name "+
			"its namespace with --operator-namespace", operatorNamespace, anchor.ConfigMapName)
	case state.Reason != "":
		s.warn("%s: %s", state.Reason, state.Message)
	}
	return state.Checkpoint, nil
}

// asFailedCheck gives the exit code of a fault to an archive that is not as the gate left it.
func asFailedCheck(err error) error {
	if errors.Is(err, archive.ErrDamaged) || errors.Is(err, archive.ErrRolledBack) {
		return failWith(ExitCheckFailed, "%v", err)
	}
	return err
}
