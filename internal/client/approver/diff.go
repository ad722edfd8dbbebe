package approver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/safetext"
)

// Change is the step from one revision to a later one.
type Change struct {
	From, To int32
	// Diff is an inert unified diff.
	Diff string
}

// loadChanges shows each step, since a reader may have seen any earlier revision, or none.
func (r *Review) loadChanges(ctx context.Context, c client.Reader) error {
	later := r.Approval
	for name := later.Spec.Previous; name != "" && len(r.Changes)+r.MissingRevisions < v1alpha1.MaxRevisions; {
		earlier, err := readable[v1alpha1.Approval](ctx, c, r.Approval.Namespace, name)
		if err != nil {
			return err
		}
		if !precedes(earlier, later) {
			r.MissingRevisions++
			at := r.revisionIndex(name)
			if at < 1 {
				break
			}
			name = r.Request.Status.Revisions[at-1].Approval
			continue
		}
		change := Change{From: earlier.Spec.Subject.Revision, To: later.Spec.Subject.Revision}
		from, to := fmt.Sprint("revision ", change.From), fmt.Sprint("revision ", change.To)
		change.Diff = udiff.Unified(from, to, r.outline(earlier), r.outline(later))
		r.Changes, r.Diff = slices.Insert(r.Changes, 0, change), change.Diff+r.Diff
		later, name = earlier, earlier.Spec.Previous
	}
	return nil
}

// precedes is false for a revision that is gone, and for any other Approval that now has its name.
func precedes(earlier, later *v1alpha1.Approval) bool {
	if earlier == nil || binding.Verify(earlier.Spec.Subject, earlier.Spec.View) != nil {
		return false
	}
	was, is := earlier.Spec.Subject, later.Spec.Subject
	return was.RequestUID == is.RequestUID && was.Revision < is.Revision && binding.ApprovalName(was) == earlier.Name
}

// revisionIndex finds an Approval among the request's revisions. It is -1 if the request is gone or doesn't list it.
func (r *Review) revisionIndex(name string) int {
	if r.Request == nil {
		return -1
	}
	return slices.IndexFunc(r.Request.Status.Revisions, func(v v1alpha1.Revision) bool { return v.Approval == name })
}

// outline writes what a revision binds, one value a line.
func (r *Review) outline(approval *v1alpha1.Approval) string {
	var text strings.Builder
	line := func(format string, args ...any) {
		text.WriteString(safetext.Readable(fmt.Sprintf(format, args...)) + "\n")
	}
	indented := func(fields []effect.Field) {
		for _, field := range fields {
			for part := range strings.SplitSeq(strings.ReplaceAll(field.Text, "\r\n", "\n"), "\n") {
				line("  %s: %s", field.Path, part)
			}
		}
	}
	shown := approval.Spec.View
	line("summary: %s", safetext.Rejoined(shown.Summary))
	for _, target := range approval.Spec.Subject.Targets {
		line("target %s: %s %s, version %s", target.Role, target.Kind, target.Name, target.Version)
	}
	if shown.Arguments != nil {
		line("arguments")
		indented(effect.FieldsOfJSON(shown.Arguments.Raw))
	}
	for _, step := range effect.Steps(WithKey(shown, r.key(), r.Arguments)) {
		line("%s", step.Title)
		indented(step.Fields)
	}
	return text.String()
}
