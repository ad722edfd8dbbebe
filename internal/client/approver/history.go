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
	"actiongate.dev/actiongate/internal/policy"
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
	// View is the latest that was bound. A request that was refused at once has none.
	View *v1alpha1.View `json:"-"`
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
	requestUID, asked := h.Origin().UID, map[string]bool{}
	for _, revision := range revisions {
		if asked[revision.Approval] {
			continue
		}
		asked[revision.Approval] = true
		approval, err := readable[v1alpha1.Approval](ctx, c, h.Namespace, revision.Approval)
		if err != nil {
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

func (h *History) describe() {
	h.Action = h.Origin().Action
	if len(h.Approvals) > 0 {
		h.View = h.Approvals[len(h.Approvals)-1].Spec.View
	}
	if h.Operation == nil {
		h.State, h.Evidence = h.Request.Status.State, h.Request.Status.Evidence
	} else {
		h.State, h.Evidence = h.Operation.Status.State, h.Operation.Status.Evidence
		h.View = cmp.Or(h.Operation.Spec.View, h.View)
	}
	if h.View != nil {
		h.Summary = h.View.Summary
	}
}
