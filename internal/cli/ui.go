package cli

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/inbox"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/store/archive"
)

// defaultUIPort is fixed, so that a notification can link to it.
const defaultUIPort = 18081

func uiCommand(s *session) *cobra.Command {
	var port uint16
	var archiveURL string
	command := &cobra.Command{
		Use:   "ui",
		Short: "Serve the review inbox to your browser",
		Long: "Serve the inbox on 127.0.0.1 until interrupted, and print the link that opens it.\n" +
			"It acts with your kubeconfig, so keep that link to yourself. It is good for this run only.\n" +
			"The lists cover every namespace where you are found to have rights, or with -n that one alone.",
		Example: "  kubectl actiongate ui\n  kubectl actiongate ui -n studio --port 0",
		Args:    cobra.NoArgs,
	}
	command.Flags().Uint16Var(&port, "port", defaultUIPort, "The port to listen on; 0 picks a free one")
	command.Flags().StringVar(&archiveURL, "archive-url", "",
		"Read this archive too, as postgres://ROLE@HOST/DATABASE; the password comes from PGPASSWORD")
	command.RunE = func(command *cobra.Command, _ []string) error {
		config, err := s.restConfig()
		if err != nil {
			return err
		}
		scope := inbox.Scope{Namespaces: []string{s.namespace}, Only: s.namespaceGiven()}
		if command.Flags().Changed("archive-url") {
			if scope.Archive, err = archive.Open(command.Context(), archiveURL); err != nil {
				return err
			}
			defer scope.Archive.Close()
		}
		local, err := inbox.ListenLocal(command.Context(), config, port, scope)
		if errors.Is(err, syscall.EADDRINUSE) {
			return fmt.Errorf("port %d is in use: choose another with --port, or any free one with --port 0", port)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(s.Stderr, "Serving the inbox of %s until Ctrl-C. Open this link, and keep it to yourself:\n",
			safetext.Inert(local.User))
		fmt.Fprintln(s.Stdout, local.Link)
		return local.Serve(command.Context())
	}
	return command
}
