package inbox

import (
	"errors"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/status"
)

// problem is an error as a person reads it.
type problem struct {
	Status                 int
	Title, Message, Remedy string
	// SignIn, if set, is a page whose visit starts a login.
	SignIn string
}

var errNoPage = &problem{Status: http.StatusNotFound, Title: "There is no such page", Message: "Check that the whole link was copied."}

func (p *problem) Error() string { return p.Title + ": " + p.Message }

func problemOf(err error) *problem {
	if known, ok := errors.AsType[*problem](err); ok {
		return known
	}
	if refusal, ok := status.FromAdmission(err); ok {
		return &problem{Status: http.StatusForbidden, Title: "The gate refused that", Message: refusal.Message, Remedy: refusal.Remedy}
	}
	explained := func(code int, title, remedy string) *problem {
		return &problem{Status: code, Title: title, Message: err.Error(), Remedy: remedy}
	}
	switch {
	case errors.Is(err, approver.ErrNotFound), apierrors.IsNotFound(err):
		return explained(http.StatusNotFound, "That record was not found", "Old records are cleaned up. The history has those that remain.")
	case apierrors.IsUnauthorized(err):
		return explained(http.StatusUnauthorized, "The cluster no longer accepts your login", "Sign in again, then reload this page.")
	case apierrors.IsForbidden(err):
		return explained(http.StatusForbidden, "You don't have access to this", "Ask the platform team for the role actiongate-approver in that namespace.")
	case apierrors.IsInvalid(err):
		return explained(http.StatusUnprocessableEntity, "The cluster refused that as invalid", "")
	}
	return explained(http.StatusBadGateway, "The cluster could not be asked", "Reload to see where things stand before you try again.")
}

// show responds with the problem as a page. The session is nil for someone who has not signed in.
func (p *problem) show(w http.ResponseWriter, r *http.Request, s *session) {
	render(w, r, s, page{Template: "problem", Title: p.Title, Status: p.Status, Body: p})
}
