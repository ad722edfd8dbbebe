package inbox

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/caller"
)

const (
	// firstLoad is how long a list waits for its rows before it says that it is still reading them.
	firstLoad = 1500 * time.Millisecond
	// recent is how long a notice is counted in the navigation.
	recent = 24 * time.Hour
)

type loader func(*session, context.Context) (listing, error)

// showList serves one of the lists. name is both its template and its section of the navigation.
func showList(name, title string, load loader, order func(a, b *row) int) handler {
	return func(w http.ResponseWriter, r *http.Request, s *session) error {
		f, err := readFilter(r, s)
		if err != nil {
			return err
		}
		found, err := load(s, r.Context())
		if err != nil {
			return err
		}
		mine := len(found.rows)
		if f.Others && name == "waiting" {
			found.rows = found.others
		}
		list := paginate(r, found, f, order)
		list.Mine, list.Others = mine, len(found.others)
		render(w, r, s, page{Template: name, Section: name, Title: title, Body: list})
		return nil
	}
}

func soonestToExpire(a, b *row) int { return a.ExpiresAt.Compare(b.ExpiresAt) }
func oldestFirst(a, b *row) int     { return a.Since.Compare(b.Since) }
func newestFirst(a, b *row) int     { return b.Since.Compare(a.Since) }

// waiting splits the open reviews into those that this person can still approve, and the others.
func (s *session) waiting(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, openApprovals, firstLoad)
	all := found.rows
	found.rows = nil
	for _, r := range all {
		allowed, err := s.may(ctx, caller.OnAction(v1alpha1.VerbApprove, r.Namespace, r.Action))
		if err != nil {
			return found, err
		}
		if allowed && r.Requester != s.user.Username && !slices.Contains(r.Deciders, s.user.Username) {
			found.rows = append(found.rows, r)
		} else {
			found.others = append(found.others, r)
		}
	}
	return found, err
}

func (s *session) unresolved(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, uncertainOperations, firstLoad)
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Unresolved })
	return found, err
}

// history has every Operation, and the open requests that have none yet.
func (s *session) history(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, allOperations, firstLoad)
	if err != nil {
		return found, err
	}
	requests, err := s.list(ctx, openRequests, firstLoad)
	if err != nil {
		return found, err
	}
	reviews, err := s.list(ctx, openApprovals, firstLoad)
	if err != nil {
		return found, err
	}
	found.Loading = found.Loading || requests.Loading || reviews.Loading
	found.Failure = cmp.Or(found.Failure, requests.Failure)

	key := func(r *row) types.NamespacedName {
		return types.NamespacedName{Namespace: r.Namespace, Name: r.Request}
	}
	open := map[types.NamespacedName]*row{}
	for _, r := range requests.rows {
		open[key(r)] = r
	}
	for _, r := range reviews.rows {
		if request := open[key(r)]; request != nil {
			summarised := *request
			summarised.Summary, summarised.text = r.Summary, request.text+" "+r.text
			open[key(r)] = &summarised
		}
	}
	for _, r := range found.rows {
		delete(open, key(r))
	}
	found.rows = slices.AppendSeq(found.rows, maps.Values(open))
	return found, nil
}

// notices are the requests that went ahead at level Notify. They are listed even if no channel announces them.
func (s *session) notices(ctx context.Context) (listing, error) {
	found, err := s.list(ctx, allOperations, firstLoad)
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Notify })
	return found, err
}

// recentNotices doesn't wait for a long history to be read: the next refresh has the count.
func (s *session) recentNotices(ctx context.Context) int {
	found, _ := s.list(ctx, allOperations, firstLoad/10) // The list's own page shows any error.
	return len(slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Notify || time.Since(r.Since) > recent }))
}
