package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/client/decisionfile"
)

type tidiedFile struct {
	decisionfile.File
	// Removed is true, in a dry run, of a file that would be.
	Removed bool `json:"removed"`
}

func tidyCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "tidy DIR",
		Short: "Remove the decision files of Approvals that have ended",
		Long: `Remove the decision files below DIR whose Approvals have ended. Commit the result yourself.

A file stays if it holds anything but one Approval, or a refusal that could still end its
request. So does one whose Approval is missing, since that is what the wrong cluster looks like.`,
		Example:           `  kubectl actiongate tidy decisions/`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	output := outputFlag(command)
	dryRun := command.Flags().Bool("dry-run", false, "Say what would be removed, and remove nothing")
	missing := command.Flags().Bool("missing", false, "Also remove files whose Approval this cluster doesn't have")
	command.RunE = func(command *cobra.Command, args []string) error {
		c, namespace, err := s.connect()
		if err != nil {
			return err
		}
		files, err := decisionfile.Survey(command.Context(), c, args[0], namespace)
		if err != nil {
			return err
		}
		tidied, unreadable := []tidiedFile{}, 0
		for _, file := range files {
			remove := file.State == decisionfile.FileEnded || file.State == decisionfile.FileMissing && *missing
			if remove && !*dryRun {
				if err := os.Remove(file.Path); err != nil {
					file.State, file.Problem, remove = decisionfile.FileUnreadable, err.Error(), false
				}
			}
			if file.State == decisionfile.FileUnreadable {
				unreadable++
			}
			tidied = append(tidied, tidiedFile{file, remove})
		}
		if err := s.printTidied(output, tidied, *dryRun); err != nil || unreadable == 0 {
			return err
		}
		return fmt.Errorf("%d of %d files could not be tidied", unreadable, len(tidied))
	}
	return command
}

func (s *session) printTidied(output *outputFormat, files []tidiedFile, dryRun bool) error {
	if output.structured() {
		return output.print(s.Stdout, struct {
			Files []tidiedFile `json:"files"`
		}{files})
	}
	if len(files) == 0 {
		fmt.Fprintln(s.Stderr, "There are no decision files.")
	}
	var rows [][]string
	for _, file := range files {
		action, why := "kept", string(file.Phase)
		switch {
		case file.Removed && dryRun:
			action = "would remove"
		case file.Removed:
			action = "removed"
		}
		switch file.State {
		case decisionfile.FileUndelivered:
			why += ", but its refusal could still end the request"
		case decisionfile.FileMissing:
			why = "not in this cluster (see --missing)"
		case decisionfile.FileUnreadable:
			why = file.Problem
		}
		rows = append(rows, []string{action, file.Path, why})
	}
	return printTable(s.Stdout, rows)
}
