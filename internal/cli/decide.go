package cli

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/approver"
)

const maxCommentRunes = 1024

var wholeDigest = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

func approveCommand(s *session) *cobra.Command {
	return decisionCommand(s, v1alpha1.VerdictApprove, &cobra.Command{
		Use:   "approve NAME",
		Short: "Approve exactly what you have read",
		Long: `Approve one revision of a request. NAME is a request or an Approval.

On a terminal this shows the review and then asks. Elsewhere it needs --digest, as "show"
printed it, so that nobody approves a revision that they never saw.
It exits with 0 only if your approval counts, even where others are still needed.`,
		Example: `  kubectl actiongate approve send-17 -n studio
  kubectl actiongate approve send-17 -n studio --digest sha256:…
  kubectl actiongate approve send-17 -n studio --sign ~/.ssh/id_ed25519 --to decisions/`,
	})
}

func rejectCommand(s *session) *cobra.Command {
	return decisionCommand(s, v1alpha1.VerdictReject, &cobra.Command{
		Use:   "reject NAME",
		Short: "Refuse a request, and the same effect under any other name",
		Long: `End a request. The gate remembers the refusal, so the same request is refused if it is made
again, and a reworded one needs a review that mentions yours. The agent is told your comment.
For "not now", use decline.`,
		Example: `  kubectl actiongate reject send-17 -n studio -m "The price is wrong."`,
	})
}

func declineCommand(s *session) *cobra.Command {
	return decisionCommand(s, v1alpha1.VerdictDecline, &cobra.Command{
		Use:   "decline NAME",
		Short: "Refuse a request for now; it may be proposed again",
		Long: `End a request, and tell the agent your comment. It may ask again.

With --suggest the agent also gets the arguments that you would rather see: the request's own, with
your changes, and without its secrets. If it asks again with those, that needs the usual approval.`,
		Example: `  kubectl actiongate decline send-17 -n studio -m "Ask again on Monday."
  kubectl actiongate decline refund-9 -n shop --suggest --arg-json amountCents=2500 -m "Only the postage."`,
	})
}

// decision is one run of approve, reject or decline.
type decision struct {
	*session
	choice  approver.Choice
	copies  []string
	yes     bool
	wait    time.Duration
	signing signingFlags

	suggestion suggestionFlags
}

func decisionCommand(s *session, verdict v1alpha1.Verdict, command *cobra.Command) *cobra.Command {
	d := &decision{session: s, choice: approver.Choice{Verdict: verdict}}
	flags := command.Flags()
	flags.StringVarP(&d.choice.Comment, "comment", "m", "",
		"A comment for the record; the requester is told that of a refusal")
	digestUsage := "The digest of any revision of the request; a refusal holds for them all"
	if !verdict.Refuses() {
		digestUsage = "The digest of the revision that you read"
		copyFlag(command, &d.copies)
		flags.BoolVar(&d.choice.AcknowledgeWithheld, "acknowledge-withheld", false,
			"Accept, unseen, withheld values that the action doesn't declare as secrets")
	}
	flags.StringVar(&d.choice.Digest, "digest", "", digestUsage)
	flags.BoolVarP(&d.yes, "yes", "y", false, "Don't show or ask, even on a terminal")
	flags.DurationVar(&d.wait, "wait", 10*time.Second,
		"How long to follow the request after the last decision that it needed")
	d.signing.addTo(command)
	if verdict == v1alpha1.VerdictDecline {
		d.suggestion.addTo(command)
	}
	command.Args, command.ValidArgsFunction = oneName, s.completeReviews
	command.PreRunE, command.RunE = d.checkFlags, s.connected(d.run)
	d.decideBatches(command)
	return s.withOutput(command)
}

func (d *decision) asks() bool { return !d.yes && d.screen() != nil }

func (d *decision) checkFlags(command *cobra.Command, args []string) error {
	if err := d.suggestion.read(d.Stdin); err != nil {
		return err
	}
	approving := !d.choice.Verdict.Refuses()
	if d.choice.Digest != "" {
		d.choice.Digest = typedDigest(d.choice.Digest)
	}
	switch err := d.checkCommonFlags(command); {
	case err != nil:
		return err
	case approving && d.choice.Digest == "" && !d.asks():
		return usageError("with --yes, or no terminal to ask on, approve needs --digest; %s prints it", d.hint("show", args[0]))
	case d.choice.Digest != "" && !wholeDigest.MatchString(d.choice.Digest):
		return usageError("--digest takes the whole digest: sha256: and 64 hex digits")
	case !d.yes && d.choice.Digest == "":
		return d.checkCanAsk(command.Name())
	}
	return nil
}

// checkCommonFlags checks those that mean the same for one review and for several.
func (d *decision) checkCommonFlags(command *cobra.Command) error {
	switch {
	// An empty shell variable must not turn a signed decision into a direct one.
	case command.Flags().Changed("sign") && (d.signing.key == "" || d.signing.dir == ""):
		return usageError("--sign and --to can't be empty")
	case utf8.RuneCountInString(d.choice.Comment) > maxCommentRunes:
		return usageError("--comment is longer than %d characters", maxCommentRunes)
	case d.signing.approver != "" && d.signing.key == "":
		return usageError("--approver needs --sign: a direct decision is always your own")
	}
	return nil
}

func typedDigest(text string) string {
	return "sha256:" + strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "sha256:")
}

func (d *decision) run(ctx context.Context, args []string) error {
	r, err := d.loadReview(ctx, args[0], d.copies)
	if err != nil {
		return err
	}
	if err := d.addSuggestion(ctx, r); err != nil {
		return err
	}
	if d.asks() {
		if err := d.showAndAsk(ctx, r); err != nil {
			return err
		}
	}
	if d.signing.key != "" {
		return d.sign(ctx, r)
	}
	report, err := approver.Decide(ctx, d.client, r, d.choice)
	if err != nil {
		return err
	}
	defer d.suggestion.hintAtJSON(d.Stderr, report.Reason)
	return d.reportResult(ctx, r, r.Clarify(ctx, d.client, report))
}

// showAndAsk binds the choice to the digest that it showed. It asks nothing if the choice can't be made.
func (d *decision) showAndAsk(ctx context.Context, r *approver.Review) error {
	if d.choice.Digest == "" {
		d.choice.Digest = r.Digest()
	}
	obstacle := r.Obstacle(d.choice)
	screen := d.pageOn(d.screen())
	if obstacle == nil || !r.Approval.Status.Phase.Final() {
		screen.Review(r)
	}
	if obstacle != nil && obstacle.Standing != approver.Unacknowledged {
		fmt.Fprintln(screen)
		return nil
	}
	screen.ReviewBrief(r)
	fmt.Fprintln(screen)
	if obstacle != nil {
		if err := d.confirm(ctx, "Accept the undeclared withheld values, unseen?"); err != nil {
			return err
		}
		d.choice.AcknowledgeWithheld = true
	}
	name := r.Approval.Name
	if subject := r.Approval.Spec.Subject; subject != nil {
		name = subject.Request
	}
	if d.choice.Suggestion != nil {
		screen.Suggestion(approver.JudgedDecision{
			CountedDecision: v1alpha1.CountedDecision{Verdict: d.choice.Verdict, Suggestion: d.choice.Suggestion},
		})
	}
	return d.confirm(ctx, fmt.Sprintf("%s %s?", d.choice.Verdict, name))
}

// endings gives each standing its headline and exit code.
var endings = map[approver.Standing]struct {
	headline string
	code     ExitCode
}{
	approver.Approved:       {"Approved.", ExitOK},
	approver.Counted:        {"", ExitOK},
	approver.Refused:        {"Refused. Nothing will be sent.", ExitOK},
	approver.Unconfirmed:    {"Not confirmed yet.", ExitPending},
	approver.NotCounted:     {"Not counted.", ExitDenied},
	approver.Unverifiable:   {"Not approved.", ExitUnverifiable},
	approver.Unacknowledged: {"Not approved.", ExitUnverifiable},
	approver.Stale:          {"Not counted: it is stale.", ExitStale},
	approver.Expired:        {"Not counted: it has expired.", ExitExpired},
	approver.TooLate:        {"Not counted: it had already ended.", ExitConflict},
}

// reportResult says what became of the choice and, if it decided the request, where the request then went.
func (d *decision) reportResult(ctx context.Context, r *approver.Review, report approver.Report) error {
	var request *v1alpha1.ActionRequestStatus
	decisive := report.Standing == approver.Approved || report.Standing == approver.Refused
	if decisive && r.Request != nil && d.wait > 0 {
		following, stop := context.WithTimeout(ctx, d.wait)
		defer stop()
		request = &approver.Follow(following, d.client, r.Request).Status
	}
	ending := endings[report.Standing]
	switch report.Standing {
	case approver.Unacknowledged:
		report.Remedy = "Add --acknowledge-withheld to accept them, or refuse the request."
	case approver.Counted:
		ending.headline = fmt.Sprintf("Your approval counts (%s). %s", report.Progress, report.Message)
	}
	return d.finish(ending.code, struct {
		approver.Report
		Request *v1alpha1.ActionRequestStatus `json:"request,omitempty"`
	}{report, request}, func(p render.Page) {
		if !report.Standing.Counts() {
			p = d.pageOn(d.Stderr)
			p.Headline(ending.headline, p.Red)
			p.Detail(report.Message, report.Remedy)
			return
		}
		p.Headline(ending.headline, p.Green)
		if request != nil {
			p.Outcome(request.State, request.Evidence)
		}
	})
}
