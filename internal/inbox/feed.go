package inbox

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/safetext"
	"actiongate.dev/actiongate/internal/status"
)

const (
	feedIdleTimeout = 10 * time.Minute
	syncPoll        = 10 * time.Millisecond
)

// feed holds the rows of one kind in one namespace, kept current by a watch under the person's own credentials.
// The API server can neither sort nor search, so without it every page would have to fetch every object.
type feed struct {
	store  cache.Store
	synced cache.InformerSynced
	// failure is the error of the latest call to the API server.
	failure atomic.Pointer[error]
	stop    context.CancelFunc
	idle    *time.Timer
}

type feedKey struct {
	kind      *kind
	namespace string
}

// feeds are one session's. Each starts when a page first needs it, and stops when none has for a while.
type feeds struct {
	mu      sync.Mutex
	running map[feedKey]*feed
}

func (f *feeds) get(c client.WithWatch, key feedKey) *feed {
	f.mu.Lock()
	defer f.mu.Unlock()
	if found := f.running[key]; found != nil && found.idle.Stop() {
		found.idle.Reset(feedIdleTimeout)
		return found
	}
	started := startFeed(c, key)
	started.idle = time.AfterFunc(feedIdleTimeout, func() {
		started.stop()
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.running[key] == started {
			delete(f.running, key)
		}
	})
	f.running[key] = started
	return started
}

func (f *feeds) stopAll() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, running := range f.running {
		running.idle.Stop()
		running.stop()
	}
	clear(f.running)
}

func startFeed(c client.WithWatch, key feedKey) *feed {
	f := &feed{}
	options := func(raw metav1.ListOptions) *client.ListOptions {
		return &client.ListOptions{
			Namespace: key.namespace, FieldSelector: key.kind.selector, Limit: raw.Limit, Continue: raw.Continue,
			Raw: &raw,
		}
	}
	source := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, raw metav1.ListOptions) (runtime.Object, error) {
			list := key.kind.list.DeepCopyObject().(client.ObjectList)
			err := c.List(ctx, list, options(raw))
			f.failure.Store(&err)
			return list, err
		},
		WatchFuncWithContext: func(ctx context.Context, raw metav1.ListOptions) (watch.Interface, error) {
			events, err := c.Watch(ctx, key.kind.list, options(raw))
			f.failure.Store(&err)
			return events, err
		},
	}
	store, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: source, ObjectType: key.kind.object, Transform: toRow,
		Handler: cache.ResourceEventHandlerFuncs{},
	})
	// Failures are shown on the page, not logged.
	ctx, stop := context.WithCancel(logr.NewContext(context.Background(), logr.Discard()))
	f.store, f.synced, f.stop = store, informer.HasSynced, stop
	go informer.RunWithContext(ctx)
	return f
}

func (f *feed) err() error { return ptr.Deref(f.failure.Load(), nil) }

// listing is the rows that a person may see, and what may be missing from them.
type listing struct {
	rows []*row
	// others are the reviews that wait for other people.
	others []*row
	// Namespaces are those that were looked in; one empty name stands for all.
	Namespaces []string
	// Loading is true until every feed has listed its objects once.
	Loading bool
	// Failure says why the rows may be out of date.
	Failure string
	// Gaps say what is missing for lack of rights.
	Gaps []string
	// Fixed are the only namespaces that the inbox was started for, if it was.
	Fixed []string
}

// list returns a kind's rows, waiting at most timeout for feeds that have only just started.
func (s *session) list(ctx context.Context, k *kind, timeout time.Duration) (listing, error) {
	namespaces, err := s.namespaces(ctx, k.resource)
	if err != nil {
		return listing{}, err
	}
	found := listing{Namespaces: namespaces}
	if s.scope.Only {
		found.Fixed = s.scope.Namespaces
	}
	var sources []*feed
	for _, namespace := range namespaces {
		sources = append(sources, s.feeds.get(s.client, feedKey{k, namespace}))
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, source := range sources {
		loaded := func(context.Context) (bool, error) { return source.synced() || source.err() != nil, nil }
		found.Loading = wait.PollUntilContextCancel(ctx, syncPoll, true, loaded) != nil || found.Loading
		if err := source.err(); err != nil {
			found.Failure = status.Plain(err)
		}
		for _, stored := range source.store.List() {
			if r := stored.(*row); r.Request != "" {
				found.rows = append(found.rows, r)
			}
		}
	}
	return found, nil
}

const (
	maxRowMessage = 240
	maxRowSummary = 300
)

// row is what a list keeps of an object: a small part, so that thousands fit in memory.
type row struct {
	metav1.ObjectMeta
	// Request is empty for an orphaned Approval, which no list shows.
	Request, Action, Requester string
	Summary, Message           string
	Phase                      v1alpha1.Phase
	Reason                     v1alpha1.Reason
	Since                      time.Time

	// Of an Approval:
	Revision  int32
	Progress  string
	ExpiresAt time.Time
	// Deciders are the people whose decision counts.
	Deciders []string

	// Of an Operation:
	Unresolved bool
	// Notify is true where it went ahead unreviewed, on condition that people are told. Why holds the rules' messages.
	Notify bool
	Why    string
	// Grant names the grant that stood for its approval.
	Grant  string
	Lifted bool

	// For the overview: an Operation's basis and first attempt, or a BudgetUsage's report.
	basis  basis
	ranAt  time.Time
	budget *approver.Budget

	// text is what a search looks in, in lower case.
	text string
}

// kind is a selection of objects that a list is made from.
type kind struct {
	resource string
	selector fields.Selector
	object   client.Object
	list     client.ObjectList
}

// phases are in the order in which the history's filter offers them.
var phases = []v1alpha1.Phase{
	v1alpha1.PhasePending, v1alpha1.PhaseAwaitingApproval, v1alpha1.PhaseDispatched, v1alpha1.PhaseOutcomeUnknown,
	v1alpha1.PhaseConfirmed, v1alpha1.PhasePartial, v1alpha1.PhaseFailed, v1alpha1.PhaseDenied,
	v1alpha1.PhaseConflict, v1alpha1.PhaseStale, v1alpha1.PhaseExpired, v1alpha1.PhaseCancelled,
}

var (
	openApprovals = &kind{"approvals", fields.SelectorFromSet(fields.Set(approver.Open())), &v1alpha1.Approval{},
		&v1alpha1.ApprovalList{}}
	openRequests = &kind{"actionrequests", phasesExcept(v1alpha1.Phase.Final), &v1alpha1.ActionRequest{},
		&v1alpha1.ActionRequestList{}}
	unsentRequests = &kind{"actionrequests", phasesExcept(wasSent), &v1alpha1.ActionRequest{},
		&v1alpha1.ActionRequestList{}}
	allOperations       = &kind{"operations", fields.Everything(), &v1alpha1.Operation{}, &v1alpha1.OperationList{}}
	uncertainOperations = &kind{"operations", phasesExcept(certain), &v1alpha1.Operation{}, &v1alpha1.OperationList{}}
)

// wasSent is true of the endings whose Operation says all that a list needs.
func wasSent(phase v1alpha1.Phase) bool {
	return phase == v1alpha1.PhaseConfirmed || phase == v1alpha1.PhasePartial || phase == v1alpha1.PhaseFailed
}

// certain reports whether a phase leaves nothing for a person to resolve.
func certain(phase v1alpha1.Phase) bool {
	return phase != v1alpha1.PhaseOutcomeUnknown && phase != v1alpha1.PhasePartial
}

// phasesExcept names what to leave out, since a field selector has no "or".
func phasesExcept(unwanted func(v1alpha1.Phase) bool) fields.Selector {
	var terms []fields.Selector
	for _, phase := range phases {
		if unwanted(phase) {
			terms = append(terms, fields.OneTermNotEqualSelector("status.phase", string(phase)))
		}
	}
	return fields.AndSelectors(terms...)
}

// toRow is an informer's transform, so it must return a row unchanged.
func toRow(object any) (any, error) {
	var r *row
	switch record := object.(type) {
	case *v1alpha1.Approval:
		item, _ := approver.ItemOf(record)
		r = &row{
			Request: item.Request, Action: item.Action, Requester: item.Requester, Summary: item.Summary,
			Message: item.Message, Phase: v1alpha1.PhaseAwaitingApproval, Since: item.OpenedAt,
			Revision: item.Revision, Progress: item.Progress, ExpiresAt: item.ExpiresAt, Deciders: item.ApprovedBy,
		}
		if origin := record.Spec.Origin; origin != nil {
			r.text = claimText(origin.Provenance)
		}
		r.text += targetText(record.Spec.Subject)
	case *v1alpha1.ActionRequest:
		r = &row{
			Request: record.Name, Action: record.Spec.Action, Requester: record.Spec.Principal.Username,
			Message: record.Status.Message, Phase: record.Status.Phase, Since: record.CreationTimestamp.Time,
			Reason: record.Status.Reason, text: claimText(record.Spec.Provenance),
		}
		var targets []string
		for _, target := range record.Spec.Targets {
			targets = append(targets, target.Name)
		}
		if len(targets) > 0 {
			r.Summary = r.Action + ": " + strings.Join(targets, ", ")
		}
	case *v1alpha1.Operation:
		r = operationRow(record)
		r.basis, r.ranAt = basisOf(record)
	case *v1alpha1.BudgetUsage:
		r = budgetRow(record)
	default:
		return object, nil
	}
	record := object.(client.Object)
	r.Name, r.Namespace, r.ResourceVersion = record.GetName(), record.GetNamespace(), record.GetResourceVersion()
	r.Message = safetext.Clip(r.Message, maxRowMessage)
	r.Summary = safetext.Rejoined(r.Summary)
	words := []string{
		r.text, r.Namespace + "/" + r.Request, r.Name, r.Action, r.Requester, approver.ShortName(r.Requester),
		r.Summary, r.Message,
	}
	r.text = strings.ToLower(strings.Join(slices.Concat(words, r.Deciders), " "))
	r.Summary = safetext.ClipMiddle(r.Summary, maxRowSummary)
	return r, nil
}

func claimText(claim *v1alpha1.Provenance) string {
	if claim == nil {
		return ""
	}
	return " " + claim.Agent + " " + claim.Model + " " + claim.RunID
}

func targetText(subject *v1alpha1.Subject) (text string) {
	for _, target := range ptr.Deref(subject, v1alpha1.Subject{}).Targets {
		text += " " + target.Name
	}
	return text
}

func operationRow(operation *v1alpha1.Operation) *row {
	spec, status := operation.Spec, operation.Status
	r := &row{
		Request: operation.Name, Action: spec.Origin.Action, Requester: spec.Origin.Principal.Username,
		Message: status.Message, Phase: status.Phase, Since: spec.Origin.CreatedAt.Time,
		Reason: status.Reason, Unresolved: operation.Unresolved(), Lifted: spec.Lift != nil,
		text: spec.Key + claimText(spec.Origin.Provenance) + targetText(spec.Subject),
	}
	if grant := spec.Grant; grant != nil {
		r.Grant, r.text = grant.Name, r.text+" "+grant.Name+" "+grant.By
	}
	for _, freeze := range slices.Concat(spec.Freezes, status.Freezes) {
		r.text += " " + freeze.Name
	}
	for _, finding := range status.Findings {
		r.text += " " + finding.By
	}
	if found := spec.Resolution; found != nil && found.Stamp != nil {
		r.text += " " + found.Stamp.By.Username
	}
	if lift := spec.Lift; lift != nil && lift.Stamp != nil {
		r.text += " " + lift.Stamp.By.Username
	}
	if spec.View != nil {
		r.Summary = spec.View.Summary
	}
	if need := spec.Authority; need != nil && need.Level == v1alpha1.LevelNotify && spec.Closed == nil {
		r.Notify = true
		for _, rule := range need.Rules {
			if rule.Level == v1alpha1.LevelNotify {
				r.Why = safetext.Clip(strings.TrimSpace(r.Why+" "+rule.Message), maxRowMessage)
			}
		}
	}
	if status.Receipt != nil {
		r.text += " " + safetext.Clip(string(status.Receipt.Raw), maxRowMessage)
	}
	for _, decision := range spec.Decisions {
		r.Deciders = append(r.Deciders, decision.Approver)
	}
	return r
}
