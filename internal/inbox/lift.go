package inbox

import (
	"context"
	"net/http"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

// liftForm is the form that lifts a request's Reject.
type liftForm struct {
	// Entitled is true for a holder of `approve`.
	Entitled bool
	// Comment is what the person wrote in a form that was turned down.
	Comment string
}

// newLiftForm is nil where there is nothing to lift.
func newLiftForm(r *http.Request, s *session, history *approver.History) (*liftForm, error) {
	if !history.Rejected() || history.Operation == nil || history.Archived || history.Operation.Spec.Lift != nil {
		return nil, nil
	}
	entitled, err := s.mayOnAction(r.Context(), v1alpha1.VerbApprove, history.Namespace, history.Action)
	return &liftForm{Entitled: entitled, Comment: typed(r, "lift")}, err
}

// liftOrResolve takes either form of a request's page.
func liftOrResolve(w http.ResponseWriter, r *http.Request, s *session) error {
	if !r.PostForm.Has("lift") {
		return resolve(w, r, s)
	}
	comment := typed(r, "lift")
	if alert := tooLong("comment", comment); alert != nil {
		return renderRequest(w, r, s, alert)
	}
	if comment == "" {
		return renderRequest(w, r, s,
			newProblem(http.StatusUnprocessableEntity, "The rejection was not lifted", "Say why it was a mistake."))
	}
	ctx, cancel := context.WithTimeout(r.Context(), operatorTimeout)
	defer cancel()
	if _, _, err := approver.Lift(ctx, s.client, r.PathValue("namespace"), r.PathValue("name"), comment); err != nil {
		return renderRequest(w, r, s, problemOf(err))
	}
	http.Redirect(w, r, s.base+r.URL.Path+recorded, http.StatusSeeOther)
	return nil
}
