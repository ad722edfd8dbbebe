package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/store/anchor"
	"actiongate.dev/actiongate/internal/store/archive"
)

func auditEraseCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "erase REQUEST --archive-url URL --comment TEXT",
		Short: "Erase an archived request's contents, on the record",
		Long: `Remove the contents of a request's records from the archive, for good. Its name stays used, exports still
verify, and the log gains a signed entry with your user name and comment. The request must have left the cluster.

It needs get on the Secret ` + anchor.SecretName + `, and a role that may write to the database.`,
		Example: `  kubectl actiongate audit erase send-17 -n studio --archive-url "$URL" -m "Privacy case 114."`,
		Args:    oneName,
	}
	where := addArchiveFlags(command, "The archive")
	comment := command.Flags().StringP("comment", "m", "", "Why, for the record. It can never be erased")
	yes := command.Flags().BoolP("yes", "y", false, "Don't ask. It is needed where there is no terminal")
	command.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case where.url == "":
			return usageError("--archive-url must name the archive")
		case strings.TrimSpace(*comment) == "" || !utf8.ValidString(*comment):
			return usageError("--comment must say why the record is erased")
		case utf8.RuneCountInString(*comment) > maxCommentRunes:
			return usageError("--comment is longer than %d characters", maxCommentRunes)
		case !*yes && (s.screen() == nil || !render.IsTerminal(s.Stdin)):
			return usageError("erase can't be undone, so it asks first; add --yes to go on unasked")
		}
		return nil
	}
	command.RunE = s.connected(func(ctx context.Context, args []string) error {
		name := types.NamespacedName{Namespace: s.namespace, Name: requestName(args[0])}
		return where.with(ctx, func(store *archive.Store) error {
			erasure, err := s.erase(ctx, store, where.operatorNamespace, name, *comment, !*yes)
			headline := "Erased the record of " + name.String() + ". Its name stays used."
			if errors.Is(err, archive.ErrNothingToErase) {
				_, err = store.Record(ctx, name)
				err = cmp.Or(err, fmt.Errorf("the archive has no record of %s", name))
			}
			if earlier, already := errors.AsType[audit.ErasedError](err); already {
				erasure, headline, err = earlier.Erasure, "Nothing to do: "+earlier.Error(), nil
			}
			if err != nil {
				return asFailedCheck(err)
			}
			return s.finish(ExitOK, erasure, func(p render.Page) { p.Headline(headline, p.Bold) })
		})
	})
	return s.withOutput(command)
}

func (s *session) erase(
	ctx context.Context, store *archive.Store, operatorNamespace string, name types.NamespacedName, comment string,
	ask bool,
) (*audit.Erasure, error) {
	key, keyErr := anchor.ReadKey(ctx, s.client, operatorNamespace)
	state, stateErr := anchor.Read(ctx, s.client, operatorNamespace)
	request, requestErr := reader.Find[v1alpha1.ActionRequest](ctx, s.client, name.Namespace, name.Name)
	operation, operationErr := reader.Find[v1alpha1.Operation](ctx, s.client, name.Namespace, name.Name)
	me, err := caller.WhoAmI(ctx, s.client)
	switch err := cmp.Or(keyErr, stateErr, requestErr, operationErr, err); {
	case err != nil:
		return nil, err
	case key == nil || state == nil:
		return nil, fmt.Errorf("namespace %s lacks Secret %s or ConfigMap %s; name the operator's with "+
			"--operator-namespace", operatorNamespace, anchor.SecretName, anchor.ConfigMapName)
	case request != nil || operation != nil:
		return nil, failWith(ExitConflict, "%s is still in the cluster, which would keep its contents. "+
			"Erase it once it has ended and left", name)
	}
	if ask {
		if err := s.confirm(ctx, fmt.Sprintf("Erase the record of %s for good?", name)); err != nil {
			return nil, err
		}
	}
	erasure := &audit.Erasure{
		Tenant: name.Namespace, Request: name.Name, By: me.Username, Comment: comment, Time: metav1.NowMicro(),
	}
	_, err = (&archive.Log{Store: store, Key: *key}).Erase(ctx, state.Checkpoint, erasure)
	return erasure, err
}
