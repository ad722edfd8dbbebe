package inbox

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/client/freezes"
	"actiongate.dev/actiongate/internal/client/granter"
	"actiongate.dev/actiongate/internal/policy"
)

const (
	grantsResource = "actiongrants"
	// grantOfferLifetime is how long a review may lag in offering a grant. Each check is a dry run.
	grantOfferLifetime = 5 * time.Minute
)

// grantsPart is the grants that a person can see.
type grantsPart struct {
	Standing, Ended []grantCard
	// Readable is false for someone who may list grants nowhere that the inbox knows of.
	Readable bool
}

type grantCard struct {
	granter.Item
	MayRevoke bool
}

func loadGrants(ctx context.Context, s *session) (p grantsPart, _ error) {
	namespaces, err := s.namespaces(ctx, grantsResource)
	if err != nil {
		return p, err
	}
	p.Readable = len(namespaces) > 0
	items, err := granter.List(ctx, s.client, namespaces...)
	for _, item := range items {
		if !item.Stands() {
			p.Ended = append(p.Ended, grantCard{Item: item})
			continue
		}
		mayRevoke, err := s.may(ctx, caller.Right{Verb: "delete", Resource: grantsResource, Namespace: item.Namespace})
		if err != nil {
			return p, err
		}
		p.Standing = append(p.Standing, grantCard{item, mayRevoke})
	}
	return p, err
}

func revokeGrant(w http.ResponseWriter, r *http.Request, s *session) error {
	uid := types.UID(r.PostForm.Get("seen"))
	if uid == "" {
		return newProblem(http.StatusUnprocessableEntity, "Nothing was revoked", "Tick the box first.")
	}
	switch _, err := granter.Revoke(r.Context(), s.client, r.PathValue("namespace"), r.PathValue("name"), uid); {
	case apierrors.IsConflict(err):
		return newProblem(http.StatusConflict, "Nothing was revoked", "A new grant has taken that name. Read it first.")
	case err != nil && !apierrors.IsNotFound(err):
		return err
	}
	http.Redirect(w, r, s.base+"/controls#grants", http.StatusSeeOther)
	return nil
}

// offersGrant reports whether a grant of this person's could serve requests like the one under review.
func (s *session) offersGrant(ctx context.Context, p reviewPage) bool {
	if !p.CanApprove() || len(p.Undeclared) > 0 || !policy.GrantCouldServe(s.user, p.Authority) {
		return false
	}
	key := [3]string{p.Subject.Tenant, p.Subject.Action, p.Subject.Requester}
	possible, known := s.rights.Get(key)
	if !known {
		possible = granter.Possible(ctx, s.client, key[0], key[1], key[2])
		s.rights.Set(key, possible, grantOfferLifetime)
	}
	return possible.(bool)
}

// grantPage is the form for a grant, as it was typed, or once admission has tried it, the Plan to confirm.
type grantPage struct {
	Team, Action, Requester, Uses, Length, Unit, When, Comment string
	// Teams, Actions and Requesters are suggestions, from the open reviews.
	Teams, Actions, Requesters []string
	Plan                       *granter.Plan
}

func showGrantForm(w http.ResponseWriter, r *http.Request, s *session) error {
	query := r.URL.Query()
	return renderGrant(w, r, s, grantPage{
		Team: query.Get("team"), Action: query.Get("action"), Requester: query.Get("requester"),
		Uses: "5", Length: "1", Unit: "h",
	}, nil)
}

func renderGrant(w http.ResponseWriter, r *http.Request, s *session, p grantPage, alert *problem) error {
	waiting, err := s.waiting(r.Context())
	if err != nil {
		return err
	}
	teams, actions, requesters := sets.New[string](), sets.New[string](), sets.New[string]()
	for _, row := range waiting.rows {
		teams.Insert(row.Namespace)
		actions.Insert(row.Action)
		requesters.Insert(approver.ShortName(row.Requester))
	}
	p.Teams, p.Actions, p.Requesters = sets.List(teams), sets.List(actions), sets.List(requesters)
	render(w, r, s, page{
		Template: "grant", Section: "controls", Title: "Approve ahead", Still: true, Alert: alert, Body: p,
	})
	return nil
}

// postGrant takes the form three times over: to check it, to go back and change it, and to confirm it.
func postGrant(w http.ResponseWriter, r *http.Request, s *session) error {
	p := grantPage{
		Team: typed(r, "team"), Action: typed(r, "action"), Requester: typed(r, "requester"), Uses: typed(r, "uses"),
		Length: typed(r, "length"), Unit: typed(r, "unit"), When: typed(r, "when"), Comment: typed(r, "comment"),
	}
	spec, err := p.spec()
	switch step := r.PostForm.Get("step"); {
	case err != nil, step == "change":
	case step == "confirm":
		if err = makeGrant(r, s, p.Team, spec); err == nil {
			http.Redirect(w, r, s.base+"/controls#grants", http.StatusSeeOther)
			return nil
		}
	default:
		p.Plan, err = granter.Prepare(r.Context(), s.client, p.Team, "", spec)
	}
	if errors.Is(err, granter.ErrNameTaken) {
		err = newProblem(http.StatusConflict, "Nothing was granted",
			"Another grant for this action was made meanwhile. Check yours again.")
	}
	if err != nil {
		return renderGrant(w, r, s, p, problemOf(err))
	}
	return renderGrant(w, r, s, p, nil)
}

func notGranted(why string) error {
	return newProblem(http.StatusUnprocessableEntity, "Nothing was granted", why)
}

func (p grantPage) spec() (spec v1alpha1.ActionGrantSpec, _ error) {
	uses, err := strconv.ParseInt(p.Uses, 10, 32)
	length := v1alpha1.Duration(p.Length + p.Unit).Or(0)
	switch {
	case len(validation.IsDNS1123Label(p.Team)) > 0 || p.Action == "" || p.Requester == "":
		return spec, notGranted("Name the team, the action and the agent, as a review shows them.")
	case err != nil || uses < 1 || length <= 0 || !slices.Contains([]string{"m", "h", "d"}, p.Unit):
		return spec, notGranted("Say how many requests, and for how long.")
	}
	return v1alpha1.ActionGrantSpec{
		Action: p.Action, Requester: freezes.Username(p.Requester), MaxUses: int32(uses),
		ExpiresAt: granter.After(length), When: p.When, Comment: p.Comment,
	}, nil
}

// makeGrant uses the name and the end that the person read, so that sending the form twice makes one grant.
func makeGrant(r *http.Request, s *session, team string, spec v1alpha1.ActionGrantSpec) error {
	until, err := time.Parse(time.RFC3339, r.PostForm.Get("until"))
	name := r.PostForm.Get("name")
	if err != nil || name == "" || r.PostForm.Get("sure") != "yes" {
		return notGranted("Check the grant, and tick the box before you confirm.")
	}
	spec.ExpiresAt = metav1.NewTime(until)
	_, err = (&granter.Plan{Namespace: team, Name: name, Spec: spec}).Make(r.Context(), s.client)
	return err
}
