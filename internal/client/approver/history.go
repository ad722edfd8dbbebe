package approver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/integrity/seal"
	"actiongate.dev/actiongate/internal/lifecycle/ledger"
	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/policy/expr"
)

// History is one request from proposal to receipt, from whichever of its records remain and may be read.
type History struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Action    string `json:"action"`
	Summary   string `json:"summary,omitempty"`
	v1alpha1.State
	v1alpha1.Evidence
	// Targets and Arguments are those that were bound or, for a request that got no further, asked for.
	// Secrets are [REDACTED].
	Targets   []string       `json:"targets,omitempty"`
	Arguments map[string]any `json:"arguments,omitempty"`
	Notes     []Note         `json:"notes,omitempty"`
	Events    []Event        `json:"events"`
	// Gaps say what is missing because it is gone, or the caller may not read it.
	Gaps []string `json:"gaps,omitempty"`
	// Archived is true where the Operation has left the cluster, and was made from its record in the archive.
	Archived bool `json:"archived,omitempty"`

	// Request and Operation may each be nil, but not both.
	Request   *v1alpha1.ActionRequest `json:"-"`
	Operation *v1alpha1.Operation     `json:"-"`
	// View is the latest that was bound. A request that was refused at once has none.
	View *v1alpha1.View `json:"-"`
	// Background goes with View.
	Background *v1alpha1.Background `json:"-"`
	// Approvals are the revisions that remain, oldest first.
	Approvals []v1alpha1.Approval `json:"-"`

	requestUnread, operationUnread, approvalsUnread bool
}

// LoadHistory reads the records of the request that name stands for: its own, or one of its Approvals'.
func LoadHistory(ctx context.Context, c client.Reader, namespace, name string) (*History, error) {
	kind, name := splitKind(name)
	h := &History{Namespace: namespace, Name: name}
	if kind == "" {
		if _, err := RequestName(ctx, c, namespace, name); err != nil {
			return nil, err
		}
	}
	if kind != kindApproval {
		if err := h.loadRecords(ctx, c); err != nil {
			return nil, err
		}
	}
	if h.Request == nil && h.Operation == nil && kind != kindRequest {
		approval, err := readable[v1alpha1.Approval](ctx, c, namespace, name)
		if err == nil && approval != nil && approval.Spec.Subject != nil {
			h.Name = approval.Spec.Subject.Request
			err = h.loadRecords(ctx, c)
		}
		if err != nil {
			return nil, err
		}
	}
	if h.Request == nil && h.Operation == nil {
		return nil, fmt.Errorf("a record of %q was %w in namespace %s", name, ErrNotFound, namespace)
	}
	if err := h.loadApprovals(ctx, c); err != nil {
		return nil, err
	}
	h.describe()
	h.Notes, h.Events, h.Gaps = h.notes(), h.timeline(), h.gaps()
	return h, nil
}

func (h *History) loadRecords(ctx context.Context, c client.Reader) (err error) {
	var requestErr error
	h.Request, requestErr = reader.Find[v1alpha1.ActionRequest](ctx, c, h.Namespace, h.Name)
	h.Operation, err = reader.Find[v1alpha1.Operation](ctx, c, h.Namespace, h.Name)
	h.Operation = ledger.WithFirstAttempt(h.Operation)
	h.requestUnread, h.operationUnread = apierrors.IsForbidden(requestErr), apierrors.IsForbidden(err)
	if h.operationUnread {
		err = nil
	}
	if h.Operation != nil && h.requestUnread {
		requestErr = nil
	}
	return cmp.Or(requestErr, err)
}

// loadApprovals reads each by name: to answer a field selector the API server may scan the whole namespace.
func (h *History) loadApprovals(ctx context.Context, c client.Reader) error {
	var revisions []v1alpha1.Revision
	if h.Operation != nil {
		revisions = h.Operation.Spec.Revisions
	}
	if h.Request != nil {
		revisions = slices.Concat(revisions, h.Request.Status.Revisions)
	}
	requestUID, asked := h.Origin().UID, map[string]bool{}
	for _, revision := range revisions {
		if asked[revision.Approval] {
			continue
		}
		asked[revision.Approval] = true
		approval, err := reader.Find[v1alpha1.Approval](ctx, c, h.Namespace, revision.Approval)
		if apierrors.IsForbidden(err) {
			h.approvalsUnread = true
		} else if err != nil {
			return err
		}
		bound := approval != nil && approval.Spec.Subject != nil && approval.Status.Phase != v1alpha1.ApprovalOrphaned
		if bound && approval.Spec.Subject.RequestUID == requestUID {
			h.Approvals = append(h.Approvals, *approval)
		}
	}
	slices.SortFunc(h.Approvals, func(a, b v1alpha1.Approval) int {
		return cmp.Compare(a.Spec.Subject.Revision, b.Spec.Subject.Revision)
	})
	return nil
}

// Origin prefers the Operation's, since the request of that name may be a later one.
func (h *History) Origin() v1alpha1.Origin {
	if h.Operation != nil {
		return h.Operation.Spec.Origin
	}
	return policy.Origin(h.Request)
}

// ownRequest is nil where the request is gone, or a later one has its name.
func (h *History) ownRequest() *v1alpha1.ActionRequest {
	if h.Request == nil || h.Request.UID != h.Origin().UID {
		return nil
	}
	return h.Request
}

func (h *History) describe() {
	h.Action = h.Origin().Action
	var subject *v1alpha1.Subject
	if len(h.Approvals) > 0 {
		latest := h.Approvals[len(h.Approvals)-1].Spec
		subject, h.View, h.Background = latest.Subject, latest.View, latest.Background
	}
	if h.Operation == nil {
		h.State, h.Evidence = h.Request.Status.State, h.Request.Status.Evidence
	} else {
		spec := h.Operation.Spec
		h.State, h.Evidence = h.Operation.Status.State, h.Operation.Status.Evidence
		if spec.View != nil {
			subject, h.View, h.Background = spec.Subject, spec.View, spec.Background
		}
		// A final status never changes, so it still asks for what has since been done.
		if h.Phase == v1alpha1.PhasePartial && !h.Operation.Unresolved() {
			h.Remedy = "Don't repeat the action. A person has settled the rest, and its targets are free."
		}
		if spec.Lift != nil {
			h.Remedy = "The rejection was lifted, so a new request may be made."
		}
	}
	if h.View != nil {
		h.Summary, h.Arguments = h.View.Summary, shownArguments(h.View.Arguments)
	}
	if subject != nil {
		for _, target := range subject.Targets {
			h.Targets = append(h.Targets, target.Kind+" "+target.Name)
		}
	}
	if request := h.ownRequest(); request != nil {
		h.describeAsked(request.Spec)
	}
}

func (h *History) describeAsked(asked v1alpha1.ActionRequestSpec) {
	if h.View != nil {
		if full, err := redact.Verify(h.View, shownArguments(asked.Arguments)); err == nil {
			h.Arguments = full
		}
		return
	}
	h.Arguments = shownArguments(asked.Arguments)
	for _, target := range asked.Targets {
		h.Targets = append(h.Targets, strings.TrimSpace(cmp.Or(target.Kind, target.Role)+" "+target.Name))
	}
}

// shownArguments decodes stored arguments, with [REDACTED] for those that admission encrypted.
func shownArguments(stored *runtime.RawExtension) map[string]any {
	arguments, err := redact.Decode(stored)
	if err != nil {
		return nil
	}
	return expr.MapLeaves(arguments, nil, func(_ expr.Path, leaf any) any {
		if text, _ := leaf.(string); strings.HasPrefix(text, seal.WithheldPrefix) {
			return redact.Redacted
		}
		return leaf
	}).(map[string]any)
}

// OperationGone reports whether the Operation that recorded the request's ending was deleted or archived.
func (h *History) OperationGone() bool {
	return h.Operation == nil && !h.operationUnread && h.Phase.Final() && !h.Request.Status.Unrecorded
}

func (h *History) gaps() (gaps []string) {
	if h.OperationGone() {
		gaps = append(gaps, "Its Operation is no longer in the cluster, so any attempts and findings are missing.")
	}
	if h.operationUnread && !unsent(h.Phase) {
		gaps = append(gaps, "You may not read Operations here, so attempts and findings are missing.")
	}
	if h.approvalsUnread {
		gaps = append(gaps, "You may not read Approvals here, so decisions may be missing.")
	}
	if h.requestUnread && h.View == nil {
		gaps = append(gaps, "You may not read ActionRequests here, so its targets and arguments are missing.")
	}
	return gaps
}
