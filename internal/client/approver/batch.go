package approver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/status"
)

const (
	// MaxBatch is the most reviews that are shown, or decided, together.
	MaxBatch = 100
	// parallelRows bounds the calls that a batch has open at the API server.
	parallelRows = 8
)

// The standings that only a row of a batch has.
const (
	Signed Standing = "Signed" // It is in a decision file, and counts once that is delivered.
	Failed Standing = "Failed" // It could not be read or written.
)

// ErrBatchTooLarge refuses more than MaxBatch names.
var ErrBatchTooLarge = fmt.Errorf("a batch holds at most %d reviews; decide them in several", MaxBatch)

// AskForRole is the remedy for someone who may not read or decide a review.
const AskForRole = "Ask the platform team for the ClusterRole actiongate-approver in this namespace, " +
	"or ask someone who holds it."

// Shown names a review, with what a person saw of it. An empty Digest or Terms is not checked.
type Shown struct {
	// Name is a request or an Approval, as Load takes it.
	Name   string
	Digest string
	// Terms is a hash of what can change under the same digest.
	Terms string
}

// Decider is who decides a batch. The zero value only reads it.
type Decider struct {
	Username string
	// Verdict is empty until the person has chosen one.
	Verdict v1alpha1.Verdict
	// Signs is true where Git delivers the decisions, so that the caller's own rights say nothing.
	Signs bool
}

// Batch is several reviews of one action, as one table.
type Batch struct {
	Namespace string `json:"namespace"`
	Action    string `json:"action"`
	Table
	// LeftOut are the reviews that can't be decided with the others.
	LeftOut []Result `json:"leftOut,omitempty"`
	// More counts the reviews that match too, past MaxBatch.
	More int `json:"more,omitempty"`
}

// Result is what became of one review of a batch, or why it is left out.
type Result struct {
	Request string `json:"request"`
	Report
	// Alone is the Approval to open in order to decide it by itself, where that may still be done.
	Alone string `json:"alone,omitempty"`
	// File holds a signed decision.
	File string `json:"file,omitempty"`
	// Outcome is where the request went, if it was followed.
	Outcome *v1alpha1.State `json:"outcome,omitempty"`

	request *v1alpha1.ActionRequest
}

// Done reports whether the person has nothing more to do about it.
func (r Result) Done() bool { return r.Standing.Counts() || r.Standing == Signed }

// Words says the result in a sentence or two.
func (r Result) Words() string {
	switch r.Standing {
	case Approved, Signed:
		return string(r.Standing) + "."
	case Refused:
		return "Refused. Nothing will be sent."
	case Counted:
		return fmt.Sprintf("Your approval counts (%s). %s", r.Progress, r.Message)
	case Stale:
		return strings.TrimSpace("Left out: it is not what was shown. " + r.Message)
	case Unconfirmed, Failed:
		return strings.TrimSpace(r.Message + " " + r.Remedy)
	}
	return strings.TrimSpace("Left out. " + r.Message + " " + r.Remedy)
}

// FirstBatch names the first MaxBatch items, and counts the rest. Those that the person has approved come last, or
// they would fill every later batch while they wait for someone else.
func FirstBatch(items []Item, username string) (wanted []Shown, more int) {
	approved := func(item Item) bool { return slices.Contains(item.ApprovedBy, username) }
	items = slices.Concat(slices.DeleteFunc(slices.Clone(items), approved),
		slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !approved(item) }))
	for _, item := range items[:min(len(items), MaxBatch)] {
		wanted = append(wanted, Shown{Name: kindApproval + "/" + item.Approval})
	}
	return wanted, len(items) - len(wanted)
}

// LoadBatch reads and verifies each review. They must be of one action.
func LoadBatch(ctx context.Context, c client.Client, namespace string, wanted []Shown, by Decider) (*Batch, error) {
	if len(wanted) > MaxBatch {
		return nil, ErrBatchTooLarge
	}
	reviews, obstacles := make([]*Review, len(wanted)), make([]*Result, len(wanted))
	inParallel(len(wanted), func(i int) { reviews[i], obstacles[i] = Recheck(ctx, c, namespace, wanted[i], by) })
	batch := &Batch{Namespace: namespace}
	for _, r := range reviews {
		if r == nil || r.Approval.Spec.Subject == nil {
			continue
		}
		subject := r.Approval.Spec.Subject
		if batch.Action = cmp.Or(batch.Action, subject.Action); subject.Action != batch.Action {
			return nil, fmt.Errorf("a batch is of one action, but %s asks for %s and another for %s; name them apart",
				subject.Request, subject.Action, batch.Action)
		}
	}
	entitled, err := by.entitled(ctx, c, namespace, batch.Action)
	if err != nil {
		return nil, err
	}
	var included []*Review
	named := sets.New[string]()
	for i, r := range reviews {
		switch {
		case obstacles[i] != nil:
			batch.LeftOut = append(batch.LeftOut, *obstacles[i])
		case named.Has(r.Approval.Name):
		case !entitled:
			report := reportOn(r.Approval, NotCounted)
			report.Reason, report.Remedy = v1alpha1.ReasonNotAuthorized, AskForRole
			report.Message = fmt.Sprintf("You may not decide on %s in %s.", batch.Action, namespace)
			batch.LeftOut = append(batch.LeftOut, r.Result(report))
		default:
			named.Insert(r.Approval.Name)
			included = append(included, r)
		}
	}
	batch.Table = tabulate(included)
	return batch, ctx.Err()
}

func (d Decider) entitled(ctx context.Context, c client.Writer, namespace, action string) (bool, error) {
	if d.Username == "" || d.Signs || action == "" {
		return true, nil
	}
	review, err := caller.Review(ctx, c, caller.OnAction(v1alpha1.VerbApprove, namespace, action))
	return review.Allowed, err
}

// Recheck reads a review as it is now. The Result is nil unless the review must be left out of a batch.
func Recheck(ctx context.Context, c client.Reader, namespace string, seen Shown, by Decider) (*Review, *Result) {
	r, err := Load(ctx, c, namespace, seen.Name, nil)
	if err != nil {
		_, name := splitKind(seen.Name)
		return nil, &Result{Request: name, Report: FailureOf(err)}
	}
	if report := r.batchObstacle(seen, by); report != nil {
		return r, new(r.Result(r.Clarify(ctx, c, *report)))
	}
	return r, nil
}

func (r *Review) batchObstacle(seen Shown, by Decider) *Report {
	stop := func(standing Standing, format string, args ...any) *Report {
		report := reportOn(r.Approval, standing)
		report.Reason, report.Message = "", fmt.Sprintf(format, args...)
		return &report
	}
	subject, shown := r.Approval.Spec.Subject, r.Approval.Spec.View
	if subject == nil || shown == nil {
		return stop(Unverifiable, "It can't be verified: %s.", r.Problem)
	}
	choice := Choice{Verdict: by.Verdict, Digest: cmp.Or(seen.Digest, r.Digest())}
	if r.Approval.Status.Phase.Final() {
		return cmp.Or(r.Repeated(by.Username, choice), new(ended(r.Approval)))
	}
	if choice.Digest != r.Digest() {
		return stop(Stale, "The digest is not that of revision %d, the current one.", subject.Revision)
	}
	for _, earlier := range Decisions(r.Approval) {
		switch {
		case earlier.Approver != by.Username:
		case earlier.Reason == NotJudged:
			return stop(Unconfirmed, "Your decision (%s) is stored, but not judged yet.", earlier.Verdict)
		case earlier.Counted && earlier.Verdict == cmp.Or(by.Verdict, earlier.Verdict):
			return stop(Counted, "You have decided it already. %s", r.Approval.Status.Message)
		case earlier.Counted:
			return stop(NotCounted, "You have decided it already, with %s.", earlier.Verdict)
		}
	}
	switch {
	case subject.Requester == by.Username:
		return stop(NotCounted, "You made this request, so someone else must decide.")
	case !r.Verified:
		return stop(Unverifiable, "It can't be verified: %s.", r.Problem)
	case len(shown.Withheld) > 0 || shown.Effect.WithheldMAC != "":
		return stop(Unverifiable, "It has a withheld value, which can't be compared with the others.")
	case seen.Terms != "" && seen.Terms != r.batchTerms():
		return stop(Stale, "Since it was shown, its text was corrected or its warning of a repeat changed.")
	}
	return nil
}

func (r *Review) batchTerms() string {
	return binding.Short(binding.HashOf("batch terms", fmt.Sprintf("%q %q", r.Amendments, r.Repeats())), 16)
}

// Result is a report on this review as a row of a batch.
func (r *Review) Result(report Report) Result {
	result := Result{Request: r.Approval.Name, Report: report, request: r.Request}
	result.Approval = r.Approval.Name
	if subject := r.Approval.Spec.Subject; subject != nil {
		result.Request = subject.Request
		helps := report.Standing == Stale || report.Standing == Unverifiable || report.Standing == Failed ||
			report.Standing == NotCounted && report.Reason == ""
		if helps {
			result.Alone = cmp.Or(r.Successor(), r.Approval.Name)
		}
	}
	return result
}

// FailureOf reports one row's error, so that it costs the other rows nothing.
func FailureOf(err error) Report {
	switch {
	case apierrors.IsForbidden(err):
		return Report{
			Standing: NotCounted, Reason: v1alpha1.ReasonNotAuthorized, Message: err.Error() + ".", Remedy: AskForRole,
		}
	case errors.Is(err, ErrNotFound):
		return Report{Standing: Failed, Message: err.Error() + ".", Remedy: "Check the name and the namespace."}
	}
	return Report{Standing: Failed, Message: status.Plain(err) + ".", Remedy: "It is safe to try again."}
}

// DecideBatch stores the caller's verdict on each chosen review that is still as they saw it.
func DecideBatch(
	ctx context.Context, c client.Client, namespace string, chosen []Shown, by Decider, comment string,
) []Result {
	results := make([]Result, len(chosen))
	inParallel(len(chosen), func(i int) {
		r, obstacle := Recheck(ctx, c, namespace, chosen[i], by)
		if obstacle != nil {
			results[i] = *obstacle
			return
		}
		report, err := Decide(ctx, c, r, Choice{Verdict: by.Verdict, Digest: chosen[i].Digest, Comment: comment})
		if err != nil {
			report = FailureOf(err)
		}
		results[i] = r.Result(r.Clarify(ctx, c, report))
	})
	return results
}

// FollowBatch gives an Outcome to each approved request that moves on within the timeout.
func FollowBatch(ctx context.Context, c client.Reader, results []Result, timeout time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	inParallel(len(results), func(i int) {
		if result := &results[i]; result.Standing == Approved && result.request != nil {
			if state := Follow(ctx, c, result.request).Status.State; state.Phase != v1alpha1.PhaseAwaitingApproval {
				result.Outcome = &state
			}
		}
	})
}

func inParallel(count int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(parallelRows)
	for i := range count {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // Each row keeps its own error.
}
