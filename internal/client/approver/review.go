// Package approver is what a person does at the gate: list, verify, decide, resolve and read the history.
// The plugin and the inbox share it. It acts with the caller's own client, returns data and prints nothing.
// Text comes back as it is stored, so whoever shows it must make it inert.
package approver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/integrity/redact"
	"actiongate.dev/actiongate/internal/manifest"
)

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
	// Diff is every change since the first revision: the inert unified diffs of Changes, one after another.
	Diff string `json:"diff,omitempty"`
	// Changes lead from the first revision to this one, through those that remain.
	Changes []Change `json:"-"`
	// MissingRevisions counts the earlier revisions that are gone, and so are left out of Changes.
	MissingRevisions int `json:"missingRevisions,omitempty"`
}

// Load reads and verifies the review that name stands for: an Approval, or a request's current one.
// copies are the caller's own texts of arguments. They take the place of the request's.
// A review that fails verification is returned, with its Problem.
func Load(ctx context.Context, c client.Reader, namespace, name string, copies map[string]string) (*Review, error) {
	approval, err := findApproval(ctx, c, namespace, name)
	if err != nil {
		return nil, err
	}
	approval.ManagedFields = nil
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
	review.Undeclared = redact.Undeclared(approval.Spec.View)
	if err := review.verify(copies); err != nil {
		review.Problem = err.Error()
		return review, nil //nolint:nilerr // The reader must still see what can't be approved.
	}
	review.Verified = true
	return review, review.loadChanges(ctx, c)
}

// Digest is what a decision on this review names. It is empty for an orphan.
func (r *Review) Digest() string {
	if r.Approval.Spec.Subject == nil {
		return ""
	}
	return r.Approval.Spec.Subject.Digest
}

// UndeclaredPaths lists the Undeclared values for a sentence.
func (r *Review) UndeclaredPaths() string {
	var paths []string
	for _, withheld := range r.Undeclared {
		paths = append(paths, withheld.Path)
	}
	return strings.Join(paths, ", ")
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
	isCurrent := request.Status.Approval == r.Approval.Name && !r.Approval.Status.Phase.Final()
	if isCurrent && request.Status.Authority != nil {
		r.Authority = *request.Status.Authority
	}
	return nil
}

func (r *Review) verify(copies map[string]string) (err error) {
	subject, shown := r.Approval.Spec.Subject, r.Approval.Spec.View
	if r.Arguments, err = redact.Decode(shown.Arguments); err != nil {
		return err
	}
	if err := binding.Verify(subject, shown); err != nil {
		return err
	}
	if subject.Tenant != r.Approval.Namespace || binding.ApprovalName(subject) != r.Approval.Name {
		return errors.New("the subject belongs to another Approval")
	}
	arguments, err := r.fullCopies(copies)
	if err != nil {
		return err
	}
	full, err := redact.Verify(shown, arguments)
	if err == nil {
		r.Arguments = full
	}
	return err
}

// CopyMatch says that the caller's own copy of an argument matched.
type CopyMatch struct {
	Argument string `json:"argument"`
	// Exact is false where the copy matched only but for an editor's marks:
	// a byte-order mark, CRLF line ends or the final line end.
	Exact bool `json:"exact"`
}

// fullCopies returns the request's arguments with the caller's own copies laid over them.
func (r *Review) fullCopies(copies map[string]string) (map[string]any, error) {
	arguments := map[string]any{}
	if r.Request != nil {
		var err error
		if arguments, err = redact.Decode(r.Request.Spec.Arguments); err != nil {
			return nil, err
		}
	}
	shown := r.Approval.Spec.View
	for _, name := range slices.Sorted(maps.Keys(copies)) {
		text, isText := r.Arguments[name].(string)
		digest, shortened := shown.ArgumentDigests[name]
		switch {
		case !isText:
			return nil, fmt.Errorf("there is no text argument %q to check a copy against", name)
		case !shortened && text == redact.Redacted:
			return nil, fmt.Errorf("argument %q is withheld, so no copy can be checked against it", name)
		case !shortened:
			digest = redact.Digest(text)
		}
		forms := savedForms(copies[name])
		at := slices.IndexFunc(forms, func(form string) bool { return redact.Digest(form) == digest })
		if at < 0 {
			return nil, fmt.Errorf("your copy of argument %q differs from what would be sent", name)
		}
		arguments[name] = forms[at]
		r.Copies = append(r.Copies, CopyMatch{Argument: name, Exact: at == 0})
	}
	return arguments, nil
}

// savedForms lists the texts that an editor may have saved as this file, the file itself first.
// Whichever matches the digest is the value that is shown, so nothing can hide in the difference.
func savedForms(file string) []string {
	decoded, err := manifest.Text("the copy", strings.NewReader(file))
	if err != nil {
		return []string{file}
	}
	forms := []string{file, string(decoded)}
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\n"), "\n")
	for _, lineEnd := range []string{"\n", "\r\n"} {
		text := strings.Join(lines, lineEnd)
		forms = append(forms, text, text+lineEnd)
	}
	return forms
}
