package inbox

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/client/caller"
	"actiongate.dev/actiongate/internal/client/freezes"
)

const freezesResource = "actionfreezes"

// freezesPart is the freezes that a person can see, and the form for another.
type freezesPart struct {
	Active, Ended []freezeCard
	// Readable is false for someone who may list freezes nowhere that the inbox knows of.
	Readable bool
	// Places are the namespaces that the person may freeze. The form is for Place, which is empty until one is chosen.
	Places []string
	Place  string
	// Requesters and Actions have been seen in Place.
	Requesters, Actions []string
	// Message is what the person wrote in a form that was turned down.
	Message string
}

type freezeCard struct {
	freezes.Freeze
	// Held counts the open requests that it covers, of those that the person can see.
	Held int
	// Own is true if it is on the person's own requests.
	Own, MayLift bool
}

// AllTeams is the namespace whose freezes cover every tenant, in a default installation.
func (freezesPart) AllTeams() string { return config.DefaultNamespace }

func loadFreezes(r *http.Request, s *session, chosen string) (p freezesPart, _ error) {
	ctx := r.Context()
	namespaces, err := s.namespaces(ctx, freezesResource)
	if err != nil {
		return p, err
	}
	seen, err := s.history(ctx)
	if err != nil {
		return p, err
	}
	p.Readable, p.Message = len(namespaces) > 0, typed(r, "message")
	if err := p.addCards(ctx, s, namespaces); err != nil {
		return p, err
	}
	places := sets.New(namespaces...).Insert(chosen, config.DefaultNamespace).Insert(s.scope.Namespaces...)
	for _, row := range seen.rows {
		places.Insert(row.Namespace)
	}
	places.Delete("")
	p.Places, err = caller.Allowed(ctx, sets.List(places), func(ctx context.Context, in string) (bool, error) {
		return s.may(ctx, caller.Right{Verb: "create", Resource: freezesResource, Namespace: in})
	})
	if slices.Contains(p.Places, chosen) {
		p.Place = chosen
	} else if len(p.Places) == 1 {
		p.Place = p.Places[0]
	}
	requesters, actions := sets.New[string](), sets.New[string]()
	for _, row := range seen.rows {
		if row.Namespace == p.Place || p.Place == p.AllTeams() {
			requesters.Insert(row.Requester)
			actions.Insert(row.Action)
		}
	}
	p.Requesters, p.Actions = sets.List(requesters.Delete("")), sets.List(actions.Delete(""))
	return p, err
}

func (p *freezesPart) addCards(ctx context.Context, s *session, namespaces []string) error {
	open, err := s.list(ctx, openRequests, firstLoad)
	if err != nil {
		return err
	}
	for _, namespace := range namespaces {
		found, err := freezes.List(ctx, s.client, namespace)
		if err != nil {
			return err
		}
		for _, freeze := range found {
			card := freezeCard{Freeze: freeze, Own: slices.Contains(freeze.Match.Requesters, s.user.Username)}
			if !freeze.Active() {
				p.Ended = append(p.Ended, card)
				continue
			}
			for _, row := range open.rows {
				if freeze.Covers(row.Namespace, row.Requester, row.Action) {
					card.Held++
					card.Own = card.Own || row.Requester == s.user.Username
				}
			}
			right := caller.Right{Verb: "delete", Resource: freezesResource, Namespace: freeze.Namespace}
			if card.MayLift, err = s.may(ctx, right); err != nil {
				return err
			}
			p.Active = append(p.Active, card)
		}
	}
	return nil
}

// changeFreezes takes both forms at the page's own address, so that a page with a refusal on it stays live.
func changeFreezes(w http.ResponseWriter, r *http.Request, s *session) error {
	change := makeFreeze
	if r.PostForm.Has("lift") {
		change = liftFreeze
	}
	if err := change(r, s); err != nil {
		return renderControls(w, r, s, problemOf(err))
	}
	http.Redirect(w, r, s.base+r.URL.RequestURI(), http.StatusSeeOther)
	return nil
}

func makeFreeze(r *http.Request, s *session) error {
	terms := freezes.Terms{Namespace: r.PostForm.Get("place"), Message: typed(r, "message")}
	terms.AllTenants = terms.Namespace == config.DefaultNamespace
	incomplete := newProblem(http.StatusUnprocessableEntity, "Nothing was frozen", "Choose what to stop, and how long.")
	switch kind, name, _ := strings.Cut(r.PostForm.Get("what"), " "); kind {
	case "everything":
	case "requester":
		terms.Match.Requesters = []string{name}
	case "action":
		terms.Match.Actions = []string{name}
	default:
		return incomplete
	}
	length := v1alpha1.Duration(cmp.Or(r.PostForm.Get("for"), "0s")).Or(-1)
	if length < 0 || terms.Namespace == "" {
		return incomplete
	} else if length > 0 {
		terms.Until = time.Now().Add(length)
	}
	_, _, err := freezes.Make(r.Context(), s.client, terms)
	if errors.Is(err, freezes.ErrNameTaken) {
		// Someone has edited the freeze of the usual name, and this page has no field for another.
		terms.Name = freezes.NameFor(terms.Match) + time.Now().UTC().Format("-20060102-1504")
		_, _, err = freezes.Make(r.Context(), s.client, terms)
	}
	return err
}

func liftFreeze(r *http.Request, s *session) error {
	key := client.ObjectKey{Namespace: r.PostForm.Get("place"), Name: r.PostForm.Get("lift")}
	seen := r.PostForm.Get("seen")
	if seen == "" || key.Namespace == "" || key.Name == "" {
		return newProblem(http.StatusUnprocessableEntity, "Nothing was lifted", "Tick the box first.")
	}
	_, err := freezes.Lift(r.Context(), s.client, key, seen)
	switch {
	case errors.Is(err, freezes.ErrChanged):
		return newProblem(http.StatusConflict, "Nothing was lifted", "Someone has changed this freeze. Read it again.")
	case apierrors.IsNotFound(err):
		return nil
	}
	return err
}
