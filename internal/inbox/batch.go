package inbox

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

const (
	// batchTimeout leaves time to write the results before the server gives up on the response.
	batchTimeout = 45 * time.Second
	// tableColumns is the most that fit side by side. With more, each row is a card, as on a phone.
	tableColumns = 5
)

// batchOffer is an action for which several reviews wait in one namespace.
type batchOffer struct {
	Namespace, Action string
	Count             int
}

// Batches are in the order of their names, so that an offer doesn't change places as reviews come and go.
func (l listPage) Batches() (offers []batchOffer) {
	if l.Filter.Others {
		return nil
	}
	counts := map[batchOffer]int{}
	for _, r := range l.rows[:l.Total] {
		counts[batchOffer{Namespace: r.Namespace, Action: r.Action}]++
	}
	byName := func(a, b batchOffer) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Action, b.Action))
	}
	for _, offer := range slices.SortedFunc(maps.Keys(counts), byName) {
		if offer.Count = counts[offer]; offer.Count > 1 {
			offers = append(offers, offer)
		}
	}
	return offers
}

// batchPage is a table to decide on or, with Results, what became of one.
type batchPage struct {
	*approver.Batch
	// Chosen has the names of the rows that the person ticked before the form came back to them.
	Chosen  map[string]bool
	Comment string
	Results []approver.Result
}

// Narrow reports whether the columns fit side by side on a wide screen.
func (p batchPage) Narrow() bool { return len(p.Columns) <= tableColumns }

// Span is the number of columns, with that of the requests.
func (p batchPage) Span() int { return len(p.Columns) + 1 }

// Done counts the results that need nothing more.
func (p batchPage) Done() (count int) {
	for _, result := range p.Results {
		if result.Done() {
			count++
		}
	}
	return count
}

func (s *session) loadBatch(ctx context.Context, namespace string, wanted []approver.Shown) (*approver.Batch, error) {
	return approver.LoadBatch(ctx, s.client, namespace, wanted, approver.Decider{Username: s.user.Username})
}

func showBatch(w http.ResponseWriter, r *http.Request, s *session) error {
	namespace := r.PathValue("namespace")
	waiting, _, err := approver.Waiting(r.Context(), s.client, namespace)
	if err != nil {
		return err
	}
	matching := approver.Filter{Action: r.PathValue("name"), Requester: r.URL.Query().Get("requester")}.Apply(waiting)
	wanted, more := approver.FirstBatch(matching, s.user.Username)
	batch, err := s.loadBatch(r.Context(), namespace, wanted)
	if err != nil {
		return err
	}
	batch.More = more
	renderBatch(w, r, s, batchPage{Batch: batch}, nil)
	return nil
}

// renderBatch gives a page that the script never refreshes, so no row moves and none joins the table unread.
func renderBatch(w http.ResponseWriter, r *http.Request, s *session, p batchPage, alert *problem) {
	p.Action = cmp.Or(p.Action, r.PathValue("name"))
	render(w, r, s, page{
		Template: "batch", Section: "waiting", Title: "Reviews of " + p.Action, Still: true, Alert: alert, Body: p,
	})
}

// readBatch returns the rows that the form showed, and those of them that were ticked.
func readBatch(r *http.Request) (shown, chosen []approver.Shown, err error) {
	rows := r.PostForm["shown"]
	if len(rows) > approver.MaxBatch {
		return nil, nil, newProblem(http.StatusBadRequest, "That is too many", approver.ErrBatchTooLarge.Error())
	}
	for i, row := range rows {
		parts := strings.Fields(row)
		if len(parts) != 3 {
			return nil, nil, newProblem(http.StatusBadRequest, "That form can't be read",
				"Each row must name its review and the digest that was shown.")
		}
		seen := approver.Row{Approval: parts[0], Digest: parts[1], Terms: parts[2]}.Shown()
		shown = append(shown, seen)
		if slices.Contains(r.PostForm["row"], strconv.Itoa(i+1)) {
			chosen = append(chosen, seen)
		}
	}
	return shown, chosen, nil
}

func decideBatch(w http.ResponseWriter, r *http.Request, s *session) error {
	shown, chosen, err := readBatch(r)
	if err != nil {
		return err
	}
	namespace, verdict := r.PathValue("namespace"), v1alpha1.Verdict(r.PostForm.Get("verdict"))
	p := batchPage{Batch: &approver.Batch{Namespace: namespace}, Comment: typed(r, "comment")}
	alert := tooLong("comment", p.Comment)
	refuse := func(message string) { alert = newProblem(http.StatusBadRequest, "Nothing was decided", message) }
	switch {
	// Without script, the buttons that choose all or none send the form, and get the same rows back.
	case r.PostForm.Get("choose") == "all":
		chosen = shown
	case r.PostForm.Has("choose"):
		chosen = nil
	case len(chosen) == 0:
		refuse("Choose at least one row.")
	case verdict != v1alpha1.VerdictApprove && !verdict.Refuses():
		refuse("Choose Approve, Decline or Reject.")
	case alert == nil:
		// A closed tab or a second click must not stop the batch halfway.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), batchTimeout)
		defer cancel()
		by := approver.Decider{Username: s.user.Username, Verdict: verdict}
		p.Results = approver.DecideBatch(ctx, s.client, namespace, chosen, by, p.Comment)
		renderBatch(w, r, s, p, nil)
		return nil
	}
	p.Batch, err = s.loadBatch(r.Context(), namespace, shown)
	if err != nil {
		return err
	}
	p.Chosen = map[string]bool{}
	for _, seen := range chosen {
		p.Chosen[seen.Name] = true
	}
	renderBatch(w, r, s, p, alert)
	return nil
}
