package cli

import "github.com/spf13/cobra"

// group is one heading of the help, with its commands in the order shown.
type group struct {
	title    string
	commands []func(*session) *cobra.Command
}

func groups() []group {
	return []group{
		{"Review and decide:", []func(*session) *cobra.Command{
			listCommand,
			showCommand,
			approveCommand,
			rejectCommand,
			declineCommand,
			uiCommand,
			tidyCommand,
		}},

		{"Request, as an agent:", []func(*session) *cobra.Command{
			actionsCommand, requestCommand, waitCommand, mcpCommand,
		}},

		{"Follow up:", []func(*session) *cobra.Command{
			historyCommand,
			resolveCommand,
			cancelCommand,
			auditCommand,
		}},

		{"Run the gate:", []func(*session) *cobra.Command{
			testCommand,
			manifestsCommand,
			doctorCommand,
			rotateKeyCommand,
		}},
	}
}
