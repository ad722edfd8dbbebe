package webhook

import (
	"context"
	"fmt"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"

	"actiongate.dev/actiongate/internal/policy"
	"actiongate.dev/actiongate/internal/spelling"
)

// unknownAction suggests the action that was meant, but only to a caller who could list the actions anyway.
func (w *Webhooks) unknownAction(ctx context.Context, caller authenticationv1.UserInfo, action string) error {
	refusal := policy.UnknownAction(fmt.Sprintf("%.253s", action))
	names, err := actionNames(ctx, w.Cache)
	if err != nil {
		return refusal
	}
	slices.Sort(names)
	// The cache may still hold a definition that has just been deleted.
	if meant := spelling.Meant(action, names); meant != "" && meant != action {
		if allowed, _ := w.Access.Can(ctx, caller, "list", "", ""); allowed {
			refusal.Message += fmt.Sprintf(" Did you mean %q?", meant)
		}
	}
	return refusal
}
