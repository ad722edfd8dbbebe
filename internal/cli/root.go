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
)

// kubectl asks a program of this name on the PATH to complete the plugin's arguments.
const completerName = "kubectl_complete-actiongate"

// Environment is what a run of the plugin takes from its process. Relative paths are resolved against the process's
// working directory.
type Environment struct {
	// Stdin, Stdout and Stderr are all required. One is a terminal only if it is a terminal's *os.File.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Getenv looks up KUBECONFIG, SSH_AUTH_SOCK, NO_COLOR and TERM. It is required.
	Getenv func(name string) string
	// Program is the name that the plugin was started under. It may be empty.
	Program string
	// Version defaults to the one that go install recorded.
	Version string
}

// cobra has no setting for this on a command. Setting it in Run would race with other runs.
func init() { cobra.EnableCommandSorting = false }

// Run runs one command line, without the program's name, and returns one of the ExitCodes.
// It changes no process-wide state, so any number of runs can share a process.
func Run(ctx context.Context, args []string, env Environment) (exitCode int) {
	env.Version = cmp.Or(env.Version, moduleVersion())
	s := newSession(env)
	root := s.root()
	line := []string{} // Given nil, cobra would read os.Args.
	if strings.TrimSuffix(filepath.Base(env.Program), ".exe") == completerName {
		line = append(line, cobra.ShellCompRequestCmd)
		root.SetErr(io.Discard)
	}
	root.SetArgs(append(line, args...))
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !s.started {
		err = usageError("%v", err)
	}
	return int(s.report(command, err))
}

func (s *session) root() *cobra.Command {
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
	root.SetIn(s.Stdin)
	root.SetOut(s.Stdout)
	root.SetErr(s.Stderr)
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
			fmt.Fprint(s.Stdout, command.Root().PersistentFlags().FlagUsages())
		},
	}
}
