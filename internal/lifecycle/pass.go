package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/lifecycle/snapshot"
	"actiongate.dev/actiongate/internal/policy"
)

// RequestField indexes Approvals by the name of their request.
const RequestField = "spec.subject.request"

const (
	cachePatience = 10 * time.Second
	firstBackoff  = 100 * time.Millisecond
	lastBackoff   = 30 * time.Second
)

// pass is one run over the records of a name. Each may be nil, and is replaced as the pass writes it.
type pass struct {
	*Engine
	key      types.NamespacedName
	schedule *schedule

	request   *v1alpha1.ActionRequest
	operation *v1alpha1.Operation
	approvals []*v1alpha1.Approval
	// cleared are the Approvals on which a check found no refusal.
	cleared []*v1alpha1.Approval
	// trusted is true once the Operation is known to be whole, and sealed by the gate.
	trusted bool
	// plan is the open Operation's, once it has been opened.
	plan *effect.Plan
	// decided is true once the request is known to need no more from people.
	decided bool
	// twinHold, held and charged are what this pass took, which the caches may not show yet.
	twinHold *coordinationv1.Lease
	held     []*coordinationv1.Lease
	charged  []policy.Charge
	// slot is the Provider at which this pass has one of the calls in flight.
	slot *v1alpha1.Provider

	wake            time.Time
	faulted, inLine bool
	// troubled is true where the pass met a fault, and throttled where it met a Provider's limits.
	troubled, throttled bool
}

func (p *pass) run(ctx context.Context) error {
	if err := p.load(ctx); err != nil {
		return err
	}
	if p.failing(faultPatience) && p.inputs() == p.schedule.failedOn && time.Now().Before(p.schedule.retryAt) {
		return errBackingOff
	}
	if p.request != nil && p.request.Status.Unrecorded {
		return p.recordEnding(ctx)
	}
	if err := p.awaitStore(); err != nil {
		return err
	}
	if err := p.settleLeftUnknowns(ctx); err != nil {
		return err
	}
	if p.operation == nil {
		if err := p.closeAbandoned(ctx); err != nil {
			return err
		}
	}
	if p.operation == nil && p.requestOpen() {
		if err := p.propose(ctx); err != nil {
			return err
		}
	}
	if p.operation == nil {
		return p.noteLateDecisions(ctx)
	}
	return p.follow(ctx)
}

func (p *pass) load(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, cachePatience)
	defer cancel()
	if p.request, err = reader.Find[v1alpha1.ActionRequest](ctx, p.Client, p.key.Namespace, p.key.Name); err != nil {
		return err
	}
	if p.operation, err = reader.Find[v1alpha1.Operation](ctx, p.Client, p.key.Namespace, p.key.Name); err != nil {
		return err
	}
	var listed v1alpha1.ApprovalList
	if err := p.Cache.List(ctx, &listed, client.InNamespace(p.key.Namespace), client.MatchingFields{RequestField: p.key.Name}, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	var names []string
	for i := range listed.Items {
		names = append(names, listed.Items[i].Name)
	}
	if p.request != nil && p.request.Status.Approval != "" && !slices.Contains(names, p.request.Status.Approval) {
		names = append(names, p.request.Status.Approval)
	}
	p.approvals, err = findApprovals(ctx, p.Client, p.key.Namespace, names)
	return err
}

// liveRequest and liveOperation read the name's record from the API server, and return nil if there is none.
func (p *pass) liveRequest(ctx context.Context) (*v1alpha1.ActionRequest, error) {
	return reader.Find[v1alpha1.ActionRequest](ctx, p.Live, p.key.Namespace, p.key.Name)
}

func (p *pass) liveOperation(ctx context.Context) (*v1alpha1.Operation, error) {
	return reader.Find[v1alpha1.Operation](ctx, p.Live, p.key.Namespace, p.key.Name)
}

// findApprovals leaves out those that the operator can't have opened for a living request.
func findApprovals(ctx context.Context, source client.Reader, namespace string, names []string) (approvals []*v1alpha1.Approval, err error) {
	for _, name := range names {
		approval, err := reader.Find[v1alpha1.Approval](ctx, source, namespace, name)
		if err != nil {
			return nil, err
		}
		if approval != nil && !Orphan(approval) {
			approvals = append(approvals, approval)
		}
	}
	return approvals, nil
}

// inputs sums up what people and other operators can change in the records, so that the pass's own writes don't count as news.
func (p *pass) inputs() string {
	var versions []any
	if p.request != nil {
		versions = append(versions, p.request.UID, p.request.Generation, p.request.Status.Unrecorded)
	}
	if p.operation != nil {
		versions = append(versions, p.operation.ResourceVersion)
	}
	var edits int64
	for _, approval := range p.approvals {
		edits += approval.Generation
	}
	return fmt.Sprint(versions, edits)
}

func (p *pass) requestOpen() bool { return p.request != nil && !p.request.Status.Phase.Final() }

func (p *pass) finished() bool {
	return !p.requestOpen() && (p.operation == nil || p.operation.Status.Phase.Final())
}

func (p *pass) note(topic snapshot.Dependency) { p.Dependencies.Add(p.key, topic) }

// wakeAt asks for another pass at a time, unless one is due sooner.
func (p *pass) wakeAt(at time.Time) {
	if !at.IsZero() && (p.wake.IsZero() || at.Before(p.wake)) {
		p.wake = at
	}
}

func (p *pass) backOff() {
	p.faulted = true
	p.wakeAt(time.Now().Add(min(firstBackoff<<min(p.schedule.faults, 16), lastBackoff)))
}
