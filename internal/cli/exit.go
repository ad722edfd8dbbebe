package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

// ExitCode is the plugin's exit status. Returned as an error, it ends a command with no further message.
type ExitCode int

func (c ExitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// The exit codes. Scripts rely on the numbers.
const (
	ExitOK           ExitCode = 0
	ExitError        ExitCode = 1
	ExitUsage        ExitCode = 2
	ExitCheckFailed  ExitCode = 3
	ExitUnverifiable ExitCode = 4
	ExitAborted      ExitCode = 5
	ExitPending      ExitCode = 10
	ExitReview       ExitCode = 11
	ExitUnknown      ExitCode = 12
	ExitPartial      ExitCode = 13
	ExitFailed       ExitCode = 14
	ExitDenied       ExitCode = 15
	ExitConflict     ExitCode = 16
	ExitStale        ExitCode = 17
	ExitExpired      ExitCode = 18
	ExitCancelled    ExitCode = 19
)

type ExitMeaning struct {
	Code ExitCode
	// Phase is the phase of a request that gives this code, if any does.
	Phase   v1alpha1.Phase
	Meaning string
}

// ExitCodes is the one table of exit codes, behind the help, the docs and exitFor.
func ExitCodes() []ExitMeaning {
	return []ExitMeaning{
		{ExitOK, v1alpha1.PhaseConfirmed, "Done: the effect is confirmed, or your decision counts."},
		{ExitError, "", "An error, such as an unreachable cluster, a missing object or an unreadable file."},
		{ExitUsage, "", "A mistake in the command line."},
		{ExitCheckFailed, "", "A check ran and found a fault."},
		{ExitUnverifiable, "", "The review can't be verified, or its withheld values were not acknowledged."},
		{ExitAborted, "", "You answered no, or interrupted the command."},
		{ExitPending, v1alpha1.PhasePending, "Still under way (also DISPATCHED), or not yet judged. Look again later."},
		{ExitReview, v1alpha1.PhaseAwaitingApproval, "People must approve it."},
		{ExitUnknown, v1alpha1.PhaseOutcomeUnknown, "It may or may not have been applied. Don't request it again."},
		{ExitPartial, v1alpha1.PhasePartial, "Only some parts were applied, or only some of a batch counts."},
		{ExitFailed, v1alpha1.PhaseFailed, "It was certainly not applied."},
		{ExitDenied, v1alpha1.PhaseDenied, "It was refused, you lack the right, or your decision doesn't count."},
		{ExitConflict, v1alpha1.PhaseConflict, "It conflicts with what is there, or came too late."},
		{ExitStale, v1alpha1.PhaseStale, "What was reviewed has changed."},
		{ExitExpired, v1alpha1.PhaseExpired, "The time ran out with nothing sent."},
		{ExitCancelled, v1alpha1.PhaseCancelled, "It was withdrawn with nothing sent."},
	}
}

// exitFor is the code of a request's phase, or of a refusal by admission, which has no phase.
func exitFor(state v1alpha1.State) ExitCode {
	switch state.Outcome {
	case v1alpha1.OutcomeDenied:
		return ExitDenied
	case v1alpha1.OutcomeConflict:
		return ExitConflict
	}
	for _, row := range ExitCodes() {
		if state.Phase != "" && row.Phase == state.Phase {
			return row.Code
		}
	}
	return ExitPending
}

// exitForCheck is the code of a command that looks for faults.
func exitForCheck(failed bool) ExitCode {
	if failed {
		return ExitCheckFailed
	}
	return ExitOK
}

type failure struct {
	code    ExitCode
	message string
}

func (f failure) Error() string { return f.message }

func failWith(code ExitCode, format string, args ...any) error {
	return failure{code, fmt.Sprintf(format, args...)}
}

func usageError(format string, args ...any) error { return failWith(ExitUsage, format, args...) }

// report prints a command's error, inert, and picks the exit code.
func (s *session) report(command *cobra.Command, err error) ExitCode {
	if err == nil {
		return ExitOK
	}
	if code, bare := errors.AsType[ExitCode](err); bare {
		return code
	}
	code, message, hint := explain(err)
	switch {
	case code == ExitUsage:
		hint = fmt.Sprintf("See \"%s --help\".", command.CommandPath())
	case s.forbiddenInDefaultNamespace(err):
		hint = "If your tenant is another namespace, name it with -n."
	case hint == "" && slices.Contains([]string{"approvals", "actionfreezes", "actiongrants"}, forbiddenKind(err)):
		hint = approver.AskForRole
	}
	fmt.Fprintln(s.Stderr, s.pageOn(s.Stderr).Red("error:"), safetext.InertLines(strings.TrimSpace(message)))
	if hint != "" {
		fmt.Fprintln(s.Stderr, safetext.Inert(hint))
	}
	return code
}

// forbiddenKind is the resource for which the caller lacks a right, if that is the error.
func forbiddenKind(err error) string {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	_, byAdmission := status.FromAdmission(err)
	if !ok || byAdmission || !apierrors.IsForbidden(err) || refusal.ErrStatus.Details == nil {
		return ""
	}
	return refusal.ErrStatus.Details.Kind
}

// forbiddenInDefaultNamespace is true of an error that probably comes from leaving out -n.
func (s *session) forbiddenInDefaultNamespace(err error) bool {
	namespaced := slices.Contains([]string{
		"actionrequests", "approvals", "operations", "actionfreezes", "actiongrants", "budgetusages",
	}, forbiddenKind(err))
	return namespaced && s.namespace == metav1.NamespaceDefault && !s.namespaceGiven() && !s.allNamespaces
}

func explain(err error) (code ExitCode, message, hint string) {
	if failed, ok := errors.AsType[failure](err); ok {
		return failed.code, err.Error(), ""
	}
	if refusal, typed := status.FromAdmission(err); typed {
		code = ExitDenied
		if refusal.Outcome == v1alpha1.OutcomeConflict {
			code = ExitConflict
		}
		return code, fmt.Sprintf("%s (%s): %s", refusal.Outcome, refusal.Reason, refusal.Message), refusal.Remedy
	}
	switch {
	case errors.Is(err, context.Canceled):
		return ExitAborted, "interrupted", ""
	case apierrors.IsForbidden(err):
		return ExitDenied, err.Error(), ""
	case meta.IsNoMatchError(err):
		return ExitError, err.Error(), "Is ActionGate installed in this cluster?"
	}
	return ExitError, status.Plain(err), ""
}

func exitCodesTopic() *cobra.Command {
	var text strings.Builder
	text.WriteString("Exit codes, with the phase of a request that gives each:\n\n")
	for _, row := range ExitCodes() {
		fmt.Fprintf(&text, "  %2d  %-17s  %s\n", int(row.Code), row.Phase, row.Meaning)
	}
	return &cobra.Command{Use: "exit-codes", Short: "What each exit code means", Long: text.String()}
}
