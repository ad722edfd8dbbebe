// Package cli holds the commands of `kubectl actiongate`. They parse flags, call the client packages, and print
// through render.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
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

// Run runs one command line, without the program's name, and returns one of the ExitCodes.
// It keeps no state in the process, so any number of runs can share a process.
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

// keepCommandOrder sets cobra's one global option, once, so that concurrent runs don't race on it.
var keepCommandOrder = sync.OnceFunc(func() { cobra.EnableCommandSorting = false })

func (s *session) root() *cobra.Command {
	keepCommandOrder()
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
			// Any error before started is set is a usage error, and cobra would check the flags only after this hook.
			err := cmp.Or(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
			s.started = err == nil
			return err
		},
	}
	root.SetIn(s.Stdin)
	root.SetOut(s.Stdout)
	root.SetErr(s.Stderr)
	s.kubeFlags.AddFlags(root.PersistentFlags())
	completeWith(root, "namespace", completer(s.namespaceNames))
	completeWith(root, "context", completer(s.contextNames))
	hideKubectlFlags(root, "InheritedFlags")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Review and decide:", listCommand(s), s.mayHaveLeft(showCommand(s)), approveCommand(s), rejectCommand(s),
		declineCommand(s), s.mayHaveLeft(liftCommand(s)), uiCommand(s), tidyCommand(s))
	group("Stop sending:", freezeCommand(s), unfreezeCommand(s), freezesCommand(s))
	group("Approve ahead:", grantCommand(s), grantsCommand(s), revokeCommand(s))
	group("Request, as an agent:", actionsCommand(s), requestCommand(s), s.mayHaveLeft(waitCommand(s)), mcpCommand(s))
	group("Follow up:", historyCommand(s), s.mayHaveLeft(resolveCommand(s)), s.mayHaveLeft(cancelCommand(s)),
		auditCommand(s))
	group("Run the gate:", importCommand(s), testCommand(s), manifestsCommand(s), enrolCommand(s),
		doctorCommand(s), rotateKeyCommand(s))
	group("See what policies do:", budgetsCommand(s), shadowCommand(s))
	root.AddCommand(versionCommand(s), optionsCommand(s), exitCodesTopic())
	help := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		if command == root {
			hideKubectlFlags(root, "LocalFlags")
		}
		help(command, args)
	})
	return root
}

// hideKubectlFlags replaces a section of the help by one line, so that twenty familiar flags don't bury the rest.
func hideKubectlFlags(root *cobra.Command, section string) {
	const note = `  -n, --namespace, --context, --kubeconfig and kubectl's other flags: see "kubectl actiongate options".`
	flags := "{{." + section + ".FlagUsages | trimTrailingWhitespaces}}"
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), flags, note, 1))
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

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionCommand(s *session) *cobra.Command {
	command := &cobra.Command{Use: "version", Short: "Print the plugin's version", Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error {
		build := struct {
			Version    string `json:"version"`
			APIVersion string `json:"apiVersion"`
			Go         string `json:"go"`
			Platform   string `json:"platform"`
		}{s.Version, v1alpha1.GroupVersion.String(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
		return s.finish(ExitOK, build, func(p render.Page) {
			fmt.Fprintf(p, "kubectl-actiongate %s (%s, %s, %s)\n",
				build.Version, build.APIVersion, build.Go, build.Platform)
		})
	}
	return s.withOutput(command)
}
