package cli

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/caller"
)

const maxCommentRunes = 1024

var wholeDigest = regexp.MustCompile(`^sha256:[0-9a-f]{64}$`)

func approveCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "approve NAME",
		Short: "Approve exactly what you have read",
		Long: `Approve one revision of a request. NAME is a request or an Approval.

On a terminal this shows the review and then asks. Elsewhere it needs --digest, as "show"
printed it, so that nobody approves a revision that they never saw.
It exits with 0 only if your approval counts, even where others are still needed.`,
		Example: `  kubectl actiongate approve send-17 -n studio
  kubectl actiongate approve send-17 -n studio --digest sha256:…
  kubectl actiongate approve send-17 -n studio --sign ~/.ssh/id_ed25519 --to decisions/`,
	}
	d := newDecision(s, command, v1alpha1.VerdictApprove)
	d.copies = copyFlag(command)
	command.Flags().BoolVar(&d.answer.AcknowledgeWithheld, "acknowledge-withheld", false,
		"Accept, unseen, withheld values that the action doesn't declare as secrets")
	return command
}

func rejectCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:   "reject NAME",
		Short: "Refuse a request, and the same effect under any other name",
		Long: `End a request. The gate remembers the refusal, so the agent can't get the same effect by
rewording it, and is told your comment. For "not now", use decline.`,
		Example: `  kubectl actiongate reject send-17 -n studio -m "The price is wrong."`,
	}
	newDecision(s, command, v1alpha1.VerdictReject)
	return command
}

func declineCommand(s *session) *cobra.Command {
	command := &cobra.Command{
		Use:     "decline NAME",
		Short:   "Refuse a request for now; it may be proposed again",
		Example: `  kubectl actiongate decline send-17 -n studio -m "Ask again on Monday."`,
	}
	newDecision(s, command, v1alpha1.VerdictDecline)
	return command
}

// decision is one run of approve, reject or decline.
type decision struct {
	*session
	answer  approver.Choice
	copies  *[]string
	output  *outputFormat
	yes     bool
	wait    time.Duration
	signing signingFlags
}

func newDecision(s *session, command *cobra.Command, verdict v1alpha1.Verdict) *decision {
	d := &decision{session: s, answer: approver.Choice{Verdict: verdict}, copies: new([]string), output: outputFlag(command)}
	flags := command.Flags()
	flags.StringVarP(&d.answer.Comment, "comment", "m", "", "A comment for the record; the requester is told that of a refusal")
	digestUsage := "The digest of the revision that you read"
	if verdict.Refuses() {
		digestUsage = "The digest of any revision of the request; a refusal holds for them all"
	}
	flags.StringVar(&d.answer.Digest, "digest", "", digestUsage)
	flags.BoolVarP(&d.yes, "yes", "y", false, "Don't show or ask, even on a terminal")
	flags.DurationVar(&d.wait, "wait", 10*time.Second, "How long to follow the request after the last decision that it needed")
	d.signing.addTo(command)
	command.Args, command.ValidArgsFunction = oneName, s.completeReviews
	command.RunE = func(command *cobra.Command, args []string) error { return d.run(command.Context(), args[0]) }
	return d
}

func (d *decision) asks() bool { return !d.yes && d.screen() != nil }

func (d *decision) checkFlags(name string) error {
	approving := !d.answer.Verdict.Refuses()
	if d.answer.Digest != "" {
		d.answer.Digest = "sha256:" + strings.TrimPrefix(strings.ToLower(strings.TrimSpace(d.answer.Digest)), "sha256:")
	}
	switch {
	case approving && d.answer.Digest == "" && !d.asks():
		return usageError("with --yes, or no terminal to ask on, approve needs --digest; \"kubectl actiongate show %s\" prints it", name)
	case d.answer.Digest != "" && !wholeDigest.MatchString(d.answer.Digest):
		return usageError("--digest takes the whole digest: sha256: and 64 hex digits")
	case utf8.RuneCountInString(d.answer.Comment) > maxCommentRunes:
		return usageError("--comment is longer than %d characters", maxCommentRunes)
	case d.signing.approver != "" && d.signing.key == "":
		return usageError("--approver needs --sign: a direct decision is always your own")
	case !d.yes && d.answer.Digest == "":
		return d.checkCanAsk(strings.ToLower(string(d.answer.Verdict)))
	}
	return nil
}

func (d *decision) run(ctx context.Context, name string) error {
	if err := d.checkFlags(name); err != nil {
		return err
	}
	c, r, err := d.loadReview(ctx, name, *d.copies)
	if err != nil {
		return err
	}
	if d.asks() {
		if err := d.showAndAsk(ctx, r); err != nil {
			return err
		}
	}
	if obstacle := r.Obstacle(d.answer); obstacle != nil {
		return d.tellObstacle(ctx, c, r, *obstacle)
	}
	if d.signing.key != "" {
		return d.sign(ctx, c, r)
	}
	report, err := approver.Decide(ctx, c, r, d.answer)
	if err != nil {
		return err
	}
	return d.tell(report, d.follow(ctx, c, r, report))
}

// tellObstacle says why the answer can't be given, unless that is because this person has given it already.
func (d *decision) tellObstacle(ctx context.Context, c client.Client, r *approver.Review, obstacle approver.Report) error {
	me, err := caller.WhoAmI(ctx, c)
	if err != nil {
		return err
	}
	if report := r.Repeated(cmp.Or(d.signing.approver, me.Username), d.answer); report != nil {
		return d.tell(*report, d.follow(ctx, c, r, *report))
	}
	return d.tell(obstacle, nil)
}

// showAndAsk ties the answer to what it showed. It asks nothing where a yes could not be acted on.
func (d *decision) showAndAsk(ctx context.Context, r *approver.Review) error {
	if d.answer.Digest == "" {
		d.answer.Digest = r.Digest()
	}
	obstacle := r.Obstacle(d.answer)
	screen := d.pageOn(d.screen())
	if obstacle == nil || !r.Approval.Status.Phase.Final() {
		screen.review(r)
	}
	if obstacle != nil && obstacle.Standing != approver.Unacknowledged {
		screen.blank()
		return nil
	}
	screen.reviewBrief(r)
	screen.blank()
	if obstacle != nil {
		if err := d.confirm(ctx, "Accept the undeclared withheld values, unseen?"); err != nil {
			return err
		}
		d.answer.AcknowledgeWithheld = true
	}
	name := r.Approval.Name
	if subject := r.Approval.Spec.Subject; subject != nil {
		name = subject.Request
	}
	return d.confirm(ctx, fmt.Sprintf("%s %s?", d.answer.Verdict, name))
}

// follow returns the status of a request that the decision has set going or ended.
func (d *decision) follow(ctx context.Context, c client.Reader, r *approver.Review, report approver.Report) *v1alpha1.ActionRequestStatus {
	if r.Request == nil || d.wait <= 0 || report.Standing != approver.Approved && report.Standing != approver.Refused {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, d.wait)
	defer cancel()
	return &approver.Follow(ctx, c, r.Request).Status
}

// tellings gives each standing its headline and exit code.
var tellings = map[approver.Standing]struct {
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

func (d *decision) tell(report approver.Report, request *v1alpha1.ActionRequestStatus) error {
	telling := tellings[report.Standing]
	if report.Standing == approver.Unacknowledged {
		report.Remedy = "Add --acknowledge-withheld to accept them, or refuse the request."
	}
	if d.output.structured() {
		if err := d.output.print(d.Stdout, struct {
			approver.Report
			Request *v1alpha1.ActionRequestStatus `json:"request,omitempty"`
		}{report, request}); err != nil {
			return err
		}
		return telling.code
	}
	if !report.Standing.Counts() {
		p := d.pageOn(d.Stderr)
		p.hanging("", "  ", telling.headline, p.style.red)
		p.item(unpainted, "%s", sentences(report.Message, report.Remedy))
		return telling.code
	}
	p := d.pageOn(d.Stdout)
	headline := telling.headline
	if report.Standing == approver.Counted {
		headline = fmt.Sprintf("Your approval counts (%s). %s", report.Progress, report.Message)
	}
	p.hanging("", "  ", headline, p.style.green)
	if request != nil {
		p.outcome(request.State, request.Evidence)
	}
	return nil
}
