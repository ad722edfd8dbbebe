package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/safetext"
)

// reviewPage is one Approval as one person sees it.
type reviewPage struct {
	*approver.Review
	Subject *v1alpha1.Subject
	View    *v1alpha1.View
	Status  v1alpha1.ApprovalStatus

	Progress  string
	Decisions []approver.JudgedDecision
	// Mine is this person's decision, if it counts or is yet to be judged.
	Mine *approver.JudgedDecision
	// Own is true for the requester, and Entitled for a holder of `approve`.
	Own, Entitled bool
	// Comment is what the person wrote in a form that was turned down.
	Comment string

	// Account leaves out a mail's HTML, which has a section of its own.
	Account approver.Account
	// Next is the review that the person should read after this one, once they are done with it.
	Next *row

	SuggestionForm suggestionForm
	// OffersGrant is true where a grant of this person's could serve such requests.
	OffersGrant bool
}

// loadReview never takes a request's name for its current Approval: a URL must always mean the same content.
func loadReview(r *http.Request, s *session) (*approver.Review, error) {
	loaded, err := approver.Load(r.Context(), s.client, r.PathValue("namespace"), "approval/"+r.PathValue("name"), nil)
	if err == nil && (loaded.Approval.Spec.Subject == nil || loaded.Approval.Spec.View == nil) {
		err = newProblem(http.StatusNotFound, "There is nothing to review here",
			"The gate did not open this Approval, so it binds nothing.")
	}
	return loaded, err
}

func showReview(w http.ResponseWriter, r *http.Request, s *session) error {
	err := renderReview(w, r, s, nil)
	if !errors.Is(err, approver.ErrNotFound) || !navigating(r) {
		return err
	}
	// A notification outlives its Approval.
	namespace := r.PathValue("namespace")
	request, err := s.archivedRequestOf(r.Context(), namespace, r.PathValue("name"), err)
	if err == nil {
		http.Redirect(w, r, s.base+"/requests/"+namespace+"/"+url.PathEscape(request), http.StatusSeeOther)
	}
	return err
}

func renderReview(w http.ResponseWriter, r *http.Request, s *session, alert *problem) error {
	loaded, err := loadReview(r, s)
	if err != nil {
		return err
	}
	approval := loaded.Approval
	p := reviewPage{
		Review: loaded, Subject: approval.Spec.Subject, View: approval.Spec.View, Status: approval.Status,
		Progress: approver.Progress(approval), Decisions: approver.Decisions(approval),
		Own: approval.Spec.Subject.Requester == s.user.Username, Comment: typed(r, "comment"),
	}
	p.SuggestionForm = newSuggestionForm(r, loaded)
	for _, entry := range p.Decisions {
		if entry.Approver == s.user.Username && (entry.Counted || entry.Reason == approver.NotJudged) {
			p.Mine = &entry
		}
	}
	p.Entitled, err = s.mayOnAction(r.Context(), v1alpha1.VerbApprove, approval.Namespace, p.Subject.Action)
	if err != nil {
		return err
	}
	p.Account = loaded.Account(effect.HTML)
	p.OffersGrant = s.offersGrant(r.Context(), p)
	if p.Mine != nil || !p.Open() {
		p.Next = s.nextReview(r.Context(), p.Subject)
	}
	render(w, r, s, page{
		Template: "review", Section: "waiting", Title: p.View.Summary, Binding: loaded.Digest(), Alert: alert, Body: p,
	})
	return nil
}

// nextReview is the first that waits for the person, other than a revision of this request. It may be nil.
func (s *session) nextReview(ctx context.Context, done *v1alpha1.Subject) *row {
	found, _ := s.waiting(ctx) // The list's own page shows any error.
	rows := slices.DeleteFunc(found.rows, func(r *row) bool {
		return r.Namespace == done.Tenant && r.Request == done.Request
	})
	if len(rows) == 0 {
		return nil
	}
	return slices.MinFunc(rows, func(a, b *row) int {
		return cmp.Or(soonestToExpire(a, b), cmp.Compare(a.Name, b.Name))
	})
}

// Open reports whether decisions are still taken.
func (p reviewPage) Open() bool { return !p.Status.Phase.Final() }

// CanRefuse is also true after the person's own approval, which a refusal may replace.
func (p reviewPage) CanRefuse() bool {
	return p.Open() && p.Entitled && !p.Own && (p.Mine == nil || !p.Mine.Verdict.Refuses())
}

// CanApprove is false for whatever could not be verified.
func (p reviewPage) CanApprove() bool { return p.CanRefuse() && p.Verified && p.Mine == nil }

// Outcome is where the request went after this Approval was consumed, if that may be read.
func (p reviewPage) Outcome() *v1alpha1.ActionRequestStatus {
	movedOn := p.Request != nil && p.Request.Status.Phase != v1alpha1.PhaseAwaitingApproval
	if p.Status.Phase != v1alpha1.ApprovalConsumed || !movedOn {
		return nil
	}
	return &p.Request.Status
}

// Unsent reports whether the review has ended, and nothing was sent under it.
func (p reviewPage) Unsent() bool { return !p.Open() && p.Status.Phase != v1alpha1.ApprovalConsumed }

// HTML is the source of a mail's HTML, if there is any.
func (p reviewPage) HTML() string { return effect.HTMLOf(p.Effect()) }

// Terms is a hash of what can change under the same digest. When it changes, the script clears the person's choice.
func (p reviewPage) Terms() (string, error) {
	hash, err := binding.Hash([]any{p.Amendments, p.Repeats()})
	return binding.Short(hash, 16), err
}

// Long reports whether the effect is too long to take in at once.
func (p reviewPage) Long() bool {
	const longText, manyLines = 300, 15
	size := 0
	for _, step := range effect.Steps(p.View.Effect) {
		for _, field := range step.Fields {
			size += 1 + strings.Count(field.Text, "\n") + len(field.Text)/longText*manyLines
		}
	}
	return size >= manyLines
}

// Points repeat beside the form where the effect goes and, if it is long, all its fields.
func (p reviewPage) Points() []approver.Point {
	const mostPoints = 12
	var points []approver.Point
	omitted, long := 0, p.Long()
	for _, point := range approver.Points(p.Effect()) {
		switch {
		case point.Destination && (point.Label != "" || long):
			points = append(points, point)
		case !long:
		case len(points) < mostPoints:
			point.Text = safetext.Clip(point.Text, 80)
			points = append(points, point)
		default:
			omitted++
		}
	}
	if omitted > 0 {
		points = append(points, approver.Point{Text: fmt.Sprintf("%d more don't fit here.", omitted)})
	}
	return points
}

// diffLine is a line of a unified diff. Its Kind is added or removed.
type diffLine struct{ Kind, Text string }

// diffLines keeps only what changed: each line names its field, and the whole effect follows on the page.
func diffLines(diff string) (lines []diffLine) {
	kinds := map[byte]string{'+': "added", '-': "removed"}
	_, hunks, _ := strings.Cut(diff, " @@\n")
	for line := range strings.Lines(hunks) {
		if kind, changed := kinds[line[0]]; changed {
			lines = append(lines, diffLine{kind, strings.TrimLeft(strings.TrimSuffix(line[1:], "\n"), " ")})
		}
	}
	return lines
}

func decide(w http.ResponseWriter, r *http.Request, s *session) error {
	choice := approver.Choice{
		Verdict: postedVerdict(r), Digest: r.PostForm.Get("digest"),
		Comment: typed(r, "comment"), AcknowledgeWithheld: r.PostForm.Get("acknowledge") == "yes",
	}
	if choice.Verdict != v1alpha1.VerdictApprove && !choice.Verdict.Refuses() {
		return newProblem(http.StatusBadRequest, "That is not a decision",
			"The verdict must be Approve, Reject or Decline.")
	}
	if alert := tooLong("comment", choice.Comment); alert != nil {
		return renderReview(w, r, s, alert)
	}
	loaded, err := loadReview(r, s)
	if err != nil {
		return err
	}
	if alert := addSuggestion(r, loaded, &choice); alert != nil {
		return renderReview(w, r, s, alert)
	}
	ctx, cancel := context.WithTimeout(r.Context(), operatorTimeout)
	defer cancel()
	report, err := approver.Decide(ctx, s.client, loaded, choice)
	report = loaded.Clarify(r.Context(), s.client, report)
	switch {
	case err != nil:
		return renderReview(w, r, s, problemOf(err))
	case !report.Standing.Counts() && report.Standing != approver.Unconfirmed:
		return renderReview(w, r, s, &problem{
			Status: http.StatusConflict, Title: "Your decision did not count",
			Message: cmp.Or(report.Message, "The review has ended."), Remedy: report.Remedy,
		})
	}
	http.Redirect(w, r, s.base+r.URL.Path+recorded, http.StatusSeeOther)
	return nil
}

const (
	mailPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
		"form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
	mailPrefix = `<!doctype html><style>body{font:15px/1.5 system-ui,sans-serif;margin:16px;overflow-wrap:anywhere}` +
		`a{color:#1a56c4;text-decoration:underline}</style>`
)

// A browser opens connections ahead of time for <link> hints and for links under the pointer, and no policy stops that.
// HTML has no way to escape a tag's or an attribute's name, so these two patterns find every one.
var (
	connectingTags = regexp.MustCompile(`(?i)<(link|meta|base|iframe|frame|object|embed|form)`)
	linkTargets    = regexp.MustCompile(`(?i)href(\s*=)`)
)

// showMail serves the agent's HTML for the review's sandboxed frame, where it can run nothing and load nothing.
func showMail(w http.ResponseWriter, r *http.Request, s *session) error {
	loaded, err := loadReview(r, s)
	if err != nil {
		return err
	}
	markup := effect.HTMLOf(loaded.Approval.Spec.View.Effect)
	// As a page of its own it could pass for a page of the inbox.
	if markup == "" || r.Header.Get("Sec-Fetch-Dest") != "iframe" {
		return errNoPage
	}
	header := w.Header()
	header.Set("Content-Security-Policy", mailPolicy)
	header.Set("X-Frame-Options", "SAMEORIGIN")
	header.Set("X-DNS-Prefetch-Control", "off")
	header.Set("Content-Type", "text/html; charset=utf-8")
	preview := connectingTags.ReplaceAllString(markup, "<x-$1")
	_, _ = io.WriteString(w, mailPrefix+linkTargets.ReplaceAllString(preview, "title$1"))
	return nil
}
