package inbox

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
)

// requestPage is one request from proposal to receipt.
type requestPage struct {
	*approver.History
	Requester  string
	Provenance *v1alpha1.Provenance

	// Own is true for the requester, and Entitled for a holder of `resolve`.
	Own, Entitled bool
	// Checked is what the person wrote in a form that was turned down. They must choose their finding again.
	Checked  string
	LiftForm *liftForm
}

// findings are the choices of the form, by their values there.
var findings = map[string]v1alpha1.Resolution{
	"applied":     {Outcome: v1alpha1.ResultApplied},
	"not-applied": {Outcome: v1alpha1.ResultNotApplied},
	"retry":       {Outcome: v1alpha1.ResultNotApplied, Retry: true},
	"abandon":     {Abandon: true},
}

func showRequest(w http.ResponseWriter, r *http.Request, s *session) error {
	return renderRequest(w, r, s, nil)
}

func renderRequest(w http.ResponseWriter, r *http.Request, s *session, alert *problem) error {
	history, err := s.loadHistory(r.Context(), r.PathValue("namespace"), r.PathValue("name"))
	if err != nil {
		return err
	}
	origin := history.Origin()
	p := requestPage{
		History: history, Requester: origin.Principal.Username, Provenance: origin.Provenance,
		Own: origin.Principal.Username == s.user.Username, Checked: typed(r, "evidence"),
	}
	p.Entitled, err = s.mayOnAction(r.Context(), v1alpha1.VerbResolve, history.Namespace, history.Action)
	if err != nil {
		return err
	}
	if p.LiftForm, err = newLiftForm(r, s, history); err != nil {
		return err
	}
	section := "history"
	if p.Resolvable() && !certain(p.Phase) {
		section = "unknown"
	}
	render(w, r, s, page{
		Template: "request", Section: section, Title: cmp.Or(history.Summary, history.Name), Alert: alert, Body: p,
	})
	return nil
}

// Resolvable reports whether the outcome waits for a person's finding, or has remaining parts that they could abandon.
func (p requestPage) Resolvable() bool {
	if p.Operation == nil || p.Archived || !p.Operation.Unresolved() {
		return false
	}
	book, given := &p.Operation.Status.Ledger, p.Operation.Spec.Resolution
	pending := given != nil && ledger.FindingOf(book, given) == nil || ledger.Abandoned(book) != nil
	canAbandon := p.LaterPart() != "" && p.Reason != v1alpha1.ReasonSending
	return !pending && (!certain(p.Phase) || canAbandon)
}

// LaterPart names the part that is being tried, once the first is applied.
func (p requestPage) LaterPart() string {
	if current := ledger.Current(&p.Operation.Status.Ledger); current > 0 {
		return p.Operation.Status.Parts[current].Name
	}
	return ""
}

// SettlesAt is when an unanswered attempt can no longer arrive late. It is zero once that has passed.
func (p requestPage) SettlesAt() time.Time {
	if at := ledger.SettledAt(&p.Operation.Status.Ledger, p.Operation.SettleAfter()); at.After(time.Now()) {
		return at
	}
	return time.Time{}
}

// ResultOf is what is known of an attempt, findings included.
func (p requestPage) ResultOf(attempt v1alpha1.Attempt) v1alpha1.Result {
	return ledger.ResultOf(&p.Operation.Status.Ledger, attempt)
}

// CanRetry is false for a restored record, which is never sent, and for a request that is over.
func (p requestPage) CanRetry() bool {
	return !ledger.Restored(&p.Operation.Status.Ledger) && p.CannotRetry() == ""
}

// Reused is the later request that was refused for having this one's name, if there is one.
func (p requestPage) Reused() *v1alpha1.ActionRequest {
	if p.Operation == nil || p.Request == nil || p.Request.Status.Reason != v1alpha1.ReasonKeyReused {
		return nil
	}
	return p.Request
}

// DetailOf leaves out the phase that begins an ending's detail, since the page has words for that.
func (p requestPage) DetailOf(event approver.Event) string {
	return strings.TrimPrefix(event.Detail, string(p.Phase)+". ")
}

func resolve(w http.ResponseWriter, r *http.Request, s *session) error {
	resolution, chosen := findings[r.PostForm.Get("finding")]
	resolution.Evidence = typed(r, "evidence")
	refuse := func(status int, message string) error {
		return renderRequest(w, r, s, newProblem(status, "Your finding was not taken", message))
	}
	attempts, err := strconv.ParseInt(r.PostForm.Get("attempts"), 10, 32)
	if !chosen || resolution.Evidence == "" || err != nil {
		return refuse(http.StatusUnprocessableEntity, "Choose what happened, and say what you checked.")
	}
	if alert := tooLong("evidence", resolution.Evidence); alert != nil {
		return renderRequest(w, r, s, alert)
	}
	seen := approver.Seen{Attempts: int32(attempts), Partial: r.PostForm.Get("partial") == "true"}
	ctx, cancel := context.WithTimeout(r.Context(), operatorTimeout)
	defer cancel()
	report, err := approver.Resolve(ctx, s.client, r.PathValue("namespace"), r.PathValue("name"), resolution, &seen)
	switch {
	case err != nil:
		return renderRequest(w, r, s, problemOf(err))
	case report.Standing == approver.TooLate:
		return refuse(http.StatusConflict, report.Message)
	}
	http.Redirect(w, r, s.base+r.URL.Path+recorded, http.StatusSeeOther)
	return nil
}
