package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/internal/client/approver"
)

func historyCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "history NAME",
		Short: "Show one request's timeline, from proposal to receipt",
		Long: `Show who proposed, who decided, each attempt and how it ended. NAME is a request or one of
its Approvals. It works after the request is deleted, for as long as its Operation is kept.`,
		Example:           `  kubectl actiongate history send-17 -n studio`,
		Args:              oneName,
		ValidArgsFunction: s.completeNames("ActionRequest"),
	}
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		c, namespace, err := s.connect()
		if err != nil {
			return err
		}
		history, err := approver.LoadHistory(command.Context(), c, namespace, args[0])
		if err != nil {
			return err
		}
		if output.structured() {
			return output.print(s.Stdout, history)
		}
		s.pageOn(s.Stdout).history(history)
		return nil
	}
	return command
}

func (p page) history(h *approver.History) {
	if h.Summary != "" {
		p.hanging("", "  ", h.Summary, p.style.bold)
		p.blank()
	}
	p.labelled("Request", fmt.Sprintf("%s in %s, for %s", h.Name, h.Namespace, h.Action), unpainted)
	p.outcome(h.State, h.Evidence)
	p.labelled("Remedy", h.Remedy, unpainted)
	day := ""
	for _, event := range h.Events {
		if date := event.Time.Format(time.DateOnly); date != day {
			day = date
			p.heading(date + ", UTC")
		}
		lead, text := fmt.Sprintf("  %s  %-14s", event.Time.Format(time.TimeOnly), event.Kind), event.Detail
		if event.Actor != "" {
			text = "By " + event.Actor + ". " + text
		}
		p.hanging(lead, strings.Repeat(" ", len(lead)), text, unpainted)
	}
}
