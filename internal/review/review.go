// Package review is what a person does at the gate: list, verify, decide, resolve and look back.
// The plugin and the inbox share it. It acts with the caller's own client, returns data and prints nothing.
// Text comes back as it is stored, so whoever shows it must make it inert.
package review

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/binding"
	"actiongate.dev/actiongate/internal/view"
)

// ErrNotFound marks a name that leads to nothing.
var ErrNotFound = errors.New("not found")

// Review is one Approval, checked and ready to be read.
type Review struct {
	Approval *v1alpha1.Approval `json:"approval"`
	// Request is nil where it is gone, or the caller may not read it.
	Request *v1alpha1.ActionRequest `json:"-"`
	// Verified is true where the hashes were recomputed and every shortened argument matches its digest.
	Verified bool `json:"verified"`
	// Problem says why the review is not verified. Such a review can be refused, never approved.
	Problem string `json:"problem,omitempty"`
	// Arguments are whole where Verified, else as the view has them. Secrets are [REDACTED].
	Arguments map[string]any `json:"arguments"`
	// Copies says how each of the caller's own copies matched.
	Copies []CopyMatch `json:"copies,omitempty"`
	// Undeclared are the withheld values that an approver must acknowledge.
	Undeclared []v1alpha1.Withheld `json:"undeclared,omitempty"`
	// Amendments are the requester's corrections so far, within the view's allowance.
	Amendments map[string]string `json:"amendments,omitempty"`
	// Authority is what the request needs now, which may be more than when the Approval opened.
	Authority v1alpha1.Authority `json:"authority"`
	// Diff is an inert unified diff from the previous revision, if that still exists.
	Diff string `json:"diff,omitempty"`
}

// Load reads and verifies the review that name stands for: an Approval, or a request's current one.
// copies are the caller's own texts of arguments. They take the place of the request's.
// A review that fails verification is returned, with its Problem.
func Load(ctx context.Context, c client.Reader, namespace, name string, copies map[string]string) (*Review, error) {
	approval, err := findApproval(ctx, c, namespace, name)
	if err != nil {
		return nil, err
	}
	review := &Review{Approval: approval}
	if approval.Spec.Authority != nil {
		review.Authority = *approval.Spec.Authority
	}
	if approval.Spec.Subject == nil || approval.Spec.View == nil {
		review.Problem = "the operator did not open this Approval, so it binds nothing"
		return review, nil
	}
	if err := review.loadRequest(ctx, c); err != nil {
		return nil, err
	}
	review.Undeclared = view.Undeclared(approval.Spec.View)
	if err := review.verify(copies); err != nil {
		review.Problem = err.Error()
		return review, nil //nolint:nilerr // The reader must still see what can't be approved.
	}
	review.Verified = true
	return review, review.loadDiff(ctx, c)
}

// Digest is what a decision on this review names. It is empty for an orphan.
func (r *Review) Digest() string {
	if r.Approval.Spec.Subject == nil {
		return ""
	}
	return r.Approval.Spec.Subject.Digest
}

// Successor names the request's current Approval, where that is another than this one.
func (r *Review) Successor() string {
	if r.Request == nil || r.Request.Status.Approval == r.Approval.Name {
		return ""
	}
	revisions := r.Request.Status.Revisions
	if len(revisions) == 0 || revisions[len(revisions)-1].Number <= r.Approval.Spec.Subject.Revision {
		return ""
	}
	return r.Request.Status.Approval
}

func (r *Review) loadRequest(ctx context.Context, c client.Reader) error {
	subject := r.Approval.Spec.Subject
	request, err := readable[v1alpha1.ActionRequest](ctx, c, r.Approval.Namespace, subject.Request)
	if err != nil || request == nil || request.UID != subject.RequestUID {
		return err
	}
	r.Request, r.Amendments = request, request.Spec.Amendments
	if request.Status.Approval == r.Approval.Name && request.Status.Authority != nil && !r.Approval.Status.Phase.Final() {
		r.Authority = *request.Status.Authority
	}
	return nil
}

func (r *Review) verify(copies map[string]string) (err error) {
	subject, shown := r.Approval.Spec.Subject, r.Approval.Spec.View
	if r.Arguments, err = view.Decode(shown.Arguments); err != nil {
		return err
	}
	if err := binding.Verify(subject, shown); err != nil {
		return err
	}
	if subject.Tenant != r.Approval.Namespace || binding.ApprovalName(subject) != r.Approval.Name {
		return errors.New("the subject belongs to another Approval")
	}
	held, err := r.fullCopies(copies)
	if err != nil {
		return err
	}
	full, err := view.Verify(shown, held)
	if err == nil {
		r.Arguments = full
	}
	return err
}

// findApproval prefers an Approval to a request of the same name. "approval/" or "actionrequest/" before the name picks one.
func findApproval(ctx context.Context, c client.Reader, namespace, name string) (*v1alpha1.Approval, error) {
	kind, name := splitKind(name)
	if kind != kindRequest {
		approval, err := optional[v1alpha1.Approval](ctx, c, namespace, name)
		if approval != nil || err != nil {
			return approval, err
		}
	}
	request, err := readable[v1alpha1.ActionRequest](ctx, c, namespace, name)
	switch {
	case err != nil:
		return nil, err
	case request == nil || kind == kindApproval:
		return nil, fmt.Errorf("an Approval or request named %q was %w in namespace %s", name, ErrNotFound, namespace)
	case request.Status.Approval == "":
		return nil, fmt.Errorf("an Approval of request %s was %w: the request is %s. %s", name, ErrNotFound, request.Status.Phase, request.Status.Message)
	}
	approval, err := optional[v1alpha1.Approval](ctx, c, namespace, request.Status.Approval)
	if approval == nil && err == nil {
		err = fmt.Errorf("the Approval %s of request %s was %w: the request is %s", request.Status.Approval, name, ErrNotFound, request.Status.Phase)
	}
	return approval, err
}

const (
	kindApproval = "approval"
	kindRequest  = "actionrequest"
)

// splitKind reads names as `kubectl get -o name` prints them.
func splitKind(reference string) (kind, name string) {
	prefix, name, _ := strings.Cut(reference, "/")
	switch strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(prefix), "."+v1alpha1.Group), "s") {
	case kindApproval:
		kind = kindApproval
	case kindRequest, "areq", "request", "operation", "op":
		kind = kindRequest
	}
	if kind == "" || name == "" {
		return "", reference
	}
	return kind, name
}

type objectPointer[T any] interface {
	*T
	client.Object
}

// optional reads an object, or nil where there is none.
func optional[T any, P objectPointer[T]](ctx context.Context, c client.Reader, namespace, name string) (*T, error) {
	object := new(T)
	if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, P(object)); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	P(object).SetManagedFields(nil)
	return object, nil
}

// readable is optional for an object that the caller may have no right to read.
func readable[T any, P objectPointer[T]](ctx context.Context, c client.Reader, namespace, name string) (*T, error) {
	object, err := optional[T, P](ctx, c, namespace, name)
	if apierrors.IsForbidden(err) {
		return nil, nil
	}
	return object, err
}
