package notify

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// UnmatchedFilter finds a filter that names what doesn't exist. A misspelt one would otherwise leave a channel
// Ready and silent. It stops no message that does pass the filters.
func UnmatchedFilter(ctx context.Context, informers cache.Informers, channel *v1alpha1.NotificationChannel) (*Failure, error) {
	subscription, invalid := Subscribe(channel)
	if invalid != nil {
		return FailureOf(invalid), nil
	}
	namespaces, namespacesErr := reader.AllCached[corev1.Namespace](ctx, informers)
	definitions, definitionsErr := reader.AllCached[v1alpha1.ActionDefinition](ctx, informers)
	if err := errors.Join(namespacesErr, definitionsErr); err != nil {
		return nil, err
	}
	defined := map[string]bool{}
	for _, definition := range definitions {
		defined[definition.Name] = true
	}
	unknown := slices.DeleteFunc(slices.Clone(channel.Spec.Actions), func(action string) bool { return defined[action] })
	switch {
	case len(unknown) > 0:
		return failuref(v1alpha1.ReasonFilterUnmatched,
			"No ActionDefinition is named %s. Correct spec.actions.", strings.Join(unknown, " or ")), nil
	case !slices.ContainsFunc(namespaces, subscription.Covers):
		return failuref(v1alpha1.ReasonFilterUnmatched,
			"spec.namespaceSelector matches no namespace. Correct it, or label the tenants."), nil
	}
	return nil, nil
}
