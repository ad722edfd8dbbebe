package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/audit"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/auditor"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/store/archive"
)

// hintTimeout bounds a question whose answer only words a message.
const hintTimeout = 5 * time.Second

// archiveFlags say where the archive is, and what the cluster keeps of it.
type archiveFlags struct{ url, operatorNamespace string }

func addArchiveFlags(command *cobra.Command, usage string) *archiveFlags {
	f := &archiveFlags{}
	command.Flags().Var(filledFlag{&f.url}, "archive-url",
		usage+": a postgres:// `URL`, with the password in PGPASSWORD")
	f.operatorNamespace = config.DefaultNamespace
	command.Flags().Var(filledFlag{&f.operatorNamespace}, "operator-namespace",
		"The namespace that has the archive's checkpoint and key")
	return f
}

// filledFlag refuses a blank, which an unset variable leaves, and which would otherwise turn a check off.
type filledFlag struct{ text *string }

func (filledFlag) Type() string { return "string" }

func (f filledFlag) String() string { return *f.text }

func (f filledFlag) Set(text string) error {
	if *f.text = strings.TrimSpace(text); *f.text == "" {
		return errors.New("it is blank; give a value, or leave the flag out")
	}
	return nil
}

// with runs a command with the archive, which is nil if no URL was given.
func (f *archiveFlags) with(ctx context.Context, run func(*archive.Store) error) error {
	if f.url == "" {
		return run(nil)
	}
	store, err := archive.Open(ctx, f.url)
	if err != nil {
		return usageError("--archive-url: %v", err)
	}
	defer store.Close()
	return run(store)
}

// unreadArchive says, in a sentence, that ended requests leave this cluster or may do. It is empty where they don't.
func (s *session) unreadArchive(ctx context.Context, operatorNamespace string) (sentence string, certain bool) {
	ctx, stop := context.WithTimeout(ctx, hintTimeout)
	defer stop()
	switch has, err := auditor.HasArchive(ctx, s.client, operatorNamespace); {
	case err != nil:
		return "If this gate has an archive, ended requests move there.", false
	case has:
		return "This gate has an archive, and ended requests move there.", true
	}
	return "", false
}

// mayHaveLeft keeps "not found" from reading as "never happened", in a command that takes one request's name.
func (s *session) mayHaveLeft(command *cobra.Command) *cobra.Command {
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		err := run(command, args)
		if !errors.Is(err, approver.ErrNotFound) && !requester.IsMissing(err) {
			return err
		}
		sentence, _ := s.unreadArchive(command.Context(), config.DefaultNamespace)
		if sentence == "" {
			return err
		}
		return fmt.Errorf("%w\n%s One that has moved can't be changed, and `history NAME --archive-url URL` shows "+
			"how it ended", err, sentence)
	}
	return command
}

// loadHistory reads a request from either place, and says what it could not read.
func (s *session) loadHistory(ctx context.Context, f *archiveFlags, name string) (h *approver.History, err error) {
	err = f.with(ctx, func(store *archive.Store) (err error) {
		if store != nil {
			h, err = s.historyWithArchive(ctx, store, name)
			return err
		}
		h, err = approver.LoadHistory(ctx, s.client, s.namespace, name)
		lacksOperation := err == nil && h.Operation == nil && h.Phase.Final()
		if !lacksOperation && !errors.Is(err, approver.ErrNotFound) {
			return err
		}
		switch sentence, certain := s.unreadArchive(ctx, f.operatorNamespace); {
		case err != nil && sentence != "":
			return fmt.Errorf("%w\n%s Add --archive-url to look there too", err, sentence)
		case certain, sentence != "" && h.OperationGone():
			h.Gaps = append(h.Gaps, sentence+" Add --archive-url for what the cluster no longer has.")
		}
		return err
	})
	return h, err
}

// historyWithArchive falls back on the archive alone where the cluster is away, or refuses the caller.
func (s *session) historyWithArchive(
	ctx context.Context, store *archive.Store, name string,
) (*approver.History, error) {
	h, err := approver.LoadHistoryWith(ctx, s.client, store, s.namespace, name)
	_, erased := errors.AsType[audit.ErasedError](err)
	if err == nil || erased || errors.Is(err, approver.ErrArchiveUnread) {
		return h, err
	}
	record, archiveErr := store.Record(ctx, types.NamespacedName{Namespace: s.namespace, Name: requestName(name)})
	if record == nil {
		return nil, errors.Join(err, archiveErr)
	}
	h = approver.ArchivedHistory(record)
	h.Gaps = append(h.Gaps, fmt.Sprintf("This is from the archive alone. The cluster answered: %v", err))
	return h, nil
}
