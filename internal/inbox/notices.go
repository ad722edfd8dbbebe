package inbox

import (
	"context"
	"net/http"
	"slices"
	"time"
)

// recent is how long a notice is counted in the navigation.
const recent = 24 * time.Hour

// notices are the requests that went ahead at level Notify. They show here whether or not a channel tells of them.
func (s *session) notices(ctx context.Context, patience time.Duration) (listing, error) {
	found, err := s.list(ctx, allOperations, patience)
	found.rows = slices.DeleteFunc(found.rows, func(r *row) bool { return !r.Notify })
	return found, err
}

// recentNotices doesn't wait for a long history to be read: the next refresh has the count.
func (s *session) recentNotices(ctx context.Context) int {
	found, _ := s.notices(ctx, firstLoad/10) // The list's own page says why it can't be had.
	return len(slices.DeleteFunc(found.rows, func(r *row) bool { return time.Since(r.Since) > recent }))
}

func showNotices(w http.ResponseWriter, r *http.Request, s *session) error {
	f, err := readFilter(r, s)
	if err != nil {
		return err
	}
	found, err := s.notices(r.Context(), firstLoad)
	if err != nil {
		return err
	}
	list := paginate(r, found, f, func(a, b *row) int { return b.Since.Compare(a.Since) })
	render(w, r, s, page{Template: "notices", Section: "notices", Title: "Notices", Body: list})
	return nil
}
