package inbox

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/index"
	"actiongate.dev/actiongate/internal/client/approver"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/safetext"
)

const maxRowSummary = 300

// row is what a list keeps of an object: a small part, so that thousands fit in memory.
// Sessions share rows, so none is ever changed.
type row struct {
	metav1.ObjectMeta
	// Request is empty for an orphaned Approval, which no list shows.
	Request, Action, Requester string
	Summary, Message           string
	Phase                      v1alpha1.Phase
	Reason                     v1alpha1.Reason
	Since                      time.Time
	// Key is the operation key.
	Key string
	// noOperation is true of a row that was made from an ActionRequest.
	noOperation bool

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
	basis  index.Basis
	ranAt  time.Time
	budget *approver.Budget

	// text is what a search looks in, in lower case.
	text string

	// summarised is the latest result of summarisedBy, and source is the row that such a result was made with.
	summarised *atomic.Pointer[row]
	source     *row
}

// summarisedBy is the row with the summary and the words of another record of its request. The result is kept, or every
// page being served would hold its own copy of each waiting request.
func (r *row) summarisedBy(other *row) *row {
	if kept := r.summarised.Load(); kept != nil && kept.source == other {
		return kept
	}
	both := *r
	both.Summary, both.text = other.Summary, r.text+" "+other.text
	both.summarised, both.source = new(atomic.Pointer[row]), other
	r.summarised.Store(&both)
	return &both
}

// GetObjectKind and DeepCopyObject let rows be the items of an informer's list.
func (*row) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (r *row) DeepCopyObject() runtime.Object { return new(*r) }

// toRow is an informer's transform, so it must return a row unchanged.
func toRow(object any) (any, error) {
	_, done := object.(*row)
	if record, isRecord := object.(client.Object); isRecord && !done {
		return rowOf(record), nil
	}
	return object, nil
}

func rowOf(object client.Object) *row {
	r := &row{}
	switch record := object.(type) {
	case *v1alpha1.Approval:
		r = approvalRow(record)
	case *v1alpha1.ActionRequest:
		r = requestRow(record)
	case *v1alpha1.Operation:
		r = operationRow(record)
	case *v1alpha1.BudgetUsage:
		r = budgetRow(record)
	}
	r.Name, r.Namespace, r.ResourceVersion = object.GetName(), object.GetNamespace(), object.GetResourceVersion()
	r.summarised = new(atomic.Pointer[row])
	r.Message = safetext.Clip(r.Message, index.MaxMessage)
	r.Summary = safetext.ClipMiddle(safetext.Rejoined(r.Summary), maxRowSummary)
	return r
}

func (r *row) searched(tenant string) index.Searched {
	return index.Searched{
		Tenant: tenant, Request: r.Request, Action: r.Action, Requester: r.Requester, Summary: r.Summary,
		Message: r.Message,
	}
}

func approvalRow(approval *v1alpha1.Approval) *row {
	item, _ := approver.ItemOf(approval)
	r := &row{
		Request: item.Request, Action: item.Action, Requester: item.Requester, Summary: item.Summary,
		Message: item.Message, Phase: v1alpha1.PhaseAwaitingApproval, Since: item.OpenedAt,
		Revision: item.Revision, Progress: item.Progress, ExpiresAt: item.ExpiresAt, Deciders: item.ApprovedBy,
	}
	searched := r.searched(approval.Namespace)
	searched.Claim = ptr.Deref(approval.Spec.Origin, v1alpha1.Origin{}).Provenance
	searched.Subject, searched.More = approval.Spec.Subject, slices.Concat([]string{approval.Name}, r.Deciders)
	r.text = searched.Text()
	return r
}

func requestRow(request *v1alpha1.ActionRequest) *row {
	// Key and Since are as in its Operation and its archived record, so that all three have one place in a list.
	r := &row{
		Request: request.Name, Action: request.Spec.Action, Requester: request.Spec.Principal.Username,
		Message: request.Status.Message, Phase: request.Status.Phase, Reason: request.Status.Reason,
		Key: binding.OperationKey(request.UID), Since: policy.Origin(request).CreatedAt.Time, noOperation: true,
	}
	var targets []string
	for _, target := range request.Spec.Targets {
		targets = append(targets, target.Name)
	}
	if len(targets) > 0 {
		r.Summary = r.Action + ": " + strings.Join(targets, ", ")
	}
	searched := r.searched(request.Namespace)
	searched.Claim = request.Spec.Provenance
	r.text = searched.Text()
	return r
}

func operationRow(operation *v1alpha1.Operation) *row {
	spec, status := operation.Spec, operation.Status
	r := &row{
		Request: operation.Name, Action: spec.Origin.Action, Requester: spec.Origin.Principal.Username,
		Message: status.Message, Phase: status.Phase, Reason: status.Reason,
		Key: spec.Key, Since: spec.Origin.CreatedAt.Time, Unresolved: operation.Unresolved(), Lifted: spec.Lift != nil,
		Notify: index.Notice(operation), text: index.Text(operation),
	}
	r.basis, r.ranAt = index.BasisOf(operation)
	if spec.Grant != nil {
		r.Grant = spec.Grant.Name
	}
	if spec.View != nil {
		r.Summary = spec.View.Summary
	}
	if r.Notify {
		for _, rule := range spec.Authority.Rules {
			if rule.Level == v1alpha1.LevelNotify {
				r.Why = safetext.Clip(strings.TrimSpace(r.Why+" "+rule.Message), index.MaxMessage)
			}
		}
	}
	return r
}
