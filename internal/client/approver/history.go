package approver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// History is one request from proposal to receipt, from whichever of its records remain and may be read.
type History struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Action    string `json:"action"`
	Summary   string `json:"summary,omitempty"`
	v1alpha1.State
	v1alpha1.Evidence
	Events []Event `json:"events"`

	// Request and Operation may each be nil, but not both.
	Request   *v1alpha1.ActionRequest `json:"-"`
	Operation *v1alpha1.Operation     `json:"-"`
	// Approvals are the revisions that remain, oldest first.
	Approvals []v1alpha1.Approval `json:"-"`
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
	h.Events = h.timeline()
	return h, nil
}

func (h *History) loadRecords(ctx context.Context, c client.Reader) (err error) {
	var requestErr error
	h.Request, requestErr = reader.Find[v1alpha1.ActionRequest](ctx, c, h.Namespace, h.Name)
	h.Operation, err = readable[v1alpha1.Operation](ctx, c, h.Namespace, h.Name)
	if h.Operation != nil && apierrors.IsForbidden(requestErr) {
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
	var found []v1alpha1.Approval
	asked := map[string]bool{}
	for _, revision := range revisions {
		if asked[revision.Approval] {
			continue
		}
		asked[revision.Approval] = true
		approval, err := readable[v1alpha1.Approval](ctx, c, h.Namespace, revision.Approval)
		if err != nil {
			return err
		}
		if approval != nil && approval.Spec.Subject != nil {
			found = append(found, *approval)
		}
	}
	h.Approvals = slices.DeleteFunc(found, func(approval v1alpha1.Approval) bool {
		return approval.Spec.Subject.RequestUID != h.origin().UID || approval.Status.Phase == v1alpha1.ApprovalOrphaned
	})
	slices.SortFunc(h.Approvals, func(a, b v1alpha1.Approval) int { return cmp.Compare(a.Spec.Subject.Revision, b.Spec.Subject.Revision) })
	return nil
}

// origin prefers the Operation's, since a request of that name may be a later one.
func (h *History) origin() v1alpha1.Origin {
	if h.Operation != nil {
		return h.Operation.Spec.Origin
	}
	spec := h.Request.Spec
	origin := v1alpha1.Origin{UID: h.Request.UID, Action: spec.Action, Principal: spec.Principal, Provenance: spec.Provenance}
	origin.CreatedAt.Time = h.Request.CreationTimestamp.Time
	if spec.Seal != nil {
		origin.CreatedAt = spec.Seal.Time
	}
	return origin
}

func (h *History) describe() {
	h.Action = h.origin().Action
	if last := len(h.Approvals) - 1; last >= 0 && h.Approvals[last].Spec.View != nil {
		h.Summary = h.Approvals[last].Spec.View.Summary
	}
	if h.Operation == nil {
		h.State, h.Evidence = h.Request.Status.State, h.Request.Status.Evidence
		return
	}
	h.State, h.Evidence = h.Operation.Status.State, h.Operation.Status.Evidence
	if shown := h.Operation.Spec.View; shown != nil {
		h.Summary = shown.Summary
	}
}
