// Package cli holds the commands of `kubectl actiongate`, one file a command. commands.go lists them.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
)

// kubectl asks a program of this name on the PATH to complete the plugin's arguments.
const completerName = "kubectl_complete-actiongate"

// Run runs one command line, whose first word is the program's name.
func Run(ctx context.Context, version string, argv []string, streams genericiooptions.IOStreams) ExitCode {
	s := newSession(streams)
	s.version = cmp.Or(version, moduleVersion())
	root := s.root()
	args := argv[1:]
	if strings.TrimSuffix(filepath.Base(argv[0]), ".exe") == completerName {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
		root.SetErr(io.Discard)
	}
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !s.started {
		err = usageError("%v", err)
	}
	return s.report(command, err)
}

func (s *session) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "kubectl-actiongate",
		Short: "Review, approve and follow the actions that agents propose",
		Long: "ActionGate stands between an agent's proposal and its effect.\n" +
			"Every command acts with your own kubeconfig, and has no other authority.",
		Example: `  kubectl actiongate list
  kubectl actiongate approve send-17 -n studio
  kubectl actiongate history send-17 -n studio`,
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl actiongate"},
		SilenceUsage:      true,
		SilenceErrors:     true,
		DisableAutoGenTag: true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			// cobra checks these only after this hook, and what fails before started is set is a mistake in the command line.
			if err := command.ValidateRequiredFlags(); err != nil {
				return err
			}
			if err := command.ValidateFlagGroups(); err != nil {
				return err
			}
			s.started = true
			return nil
		},
	}
	root.SetIn(s.In)
	root.SetOut(s.Out)
	root.SetErr(s.ErrOut)
	s.kubeFlags.AddFlags(root.PersistentFlags())
	completeWith(root, "namespace", s.completeNamespaces)
	completeWith(root, "context", s.completeContexts)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "{{.InheritedFlags.FlagUsages | trimTrailingWhitespaces}}", kubectlFlagsNote, 1))
	for _, group := range groups() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, build := range group.commands {
			command := build(s)
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	root.AddCommand(versionCommand(s), optionsCommand(s), exitCodesTopic())
	root.SetHelpFunc(withoutKubectlFlags(root))
	return root
}

const kubectlFlagsNote = `  -n, --namespace, --context, --kubeconfig and kubectl's other flags: see "kubectl actiongate options".`

// withoutKubectlFlags keeps twenty familiar flags from burying the commands in the first help that people read.
func withoutKubectlFlags(root *cobra.Command) func(*cobra.Command, []string) {
	help := root.HelpFunc()
	return func(command *cobra.Command, args []string) {
		if command == root {
			root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "{{.LocalFlags.FlagUsages | trimTrailingWhitespaces}}", kubectlFlagsNote, 1))
		}
		help(command, args)
	}
}

func optionsCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "options",
		Short: "List kubectl's flags, which every command takes",
		Args:  cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			fmt.Fprint(s.Out, command.Root().PersistentFlags().FlagUsages())
		},
	}
}
