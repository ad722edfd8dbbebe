package review

import (
	"context"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/view"
)

func (r *Review) loadDiff(ctx context.Context, c client.Reader) error {
	if r.Approval.Spec.Previous == "" {
		return nil
	}
	previous, err := readable[v1alpha1.Approval](ctx, c, r.Approval.Namespace, r.Approval.Spec.Previous)
	if err != nil || previous == nil || previous.Spec.Subject == nil || previous.Spec.View == nil {
		return err
	}
	label := func(approval *v1alpha1.Approval) string {
		return fmt.Sprintf("revision %d", approval.Spec.Subject.Revision)
	}
	r.Diff = udiff.Unified(label(previous), label(r.Approval), outline(previous), outline(r.Approval))
	return nil
}

// outline writes what a revision binds, one value a line.
func outline(approval *v1alpha1.Approval) string {
	var text strings.Builder
	line := func(format string, args ...any) { text.WriteString(view.Inert(fmt.Sprintf(format, args...)) + "\n") }
	indented := func(fields []Field) {
		for _, field := range fields {
			for part := range strings.SplitSeq(field.Text, "\n") {
				line("  %s: %s", field.Path, part)
			}
		}
	}
	shown := approval.Spec.View
	line("summary: %s", shown.Summary)
	for _, target := range approval.Spec.Subject.Targets {
		line("target %s: %s %s, version %s", target.Role, target.Kind, target.Name, target.Version)
	}
	if shown.Arguments != nil {
		line("arguments")
		indented(FieldsOfJSON(shown.Arguments.Raw))
	}
	for _, step := range Steps(shown.Effect) {
		line("%s", step.Title)
		indented(step.Fields)
	}
	return text.String()
}
