package cli

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/approver"
)

const completionTimeout = 5 * time.Second

// completeWith sets how a flag's value is completed. The flag must exist.
func completeWith(command *cobra.Command, flag string, complete cobra.CompletionFunc) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, complete))
}

func oneOf(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// completer completes with those of the words that begin with what was typed.
func completer(words func(ctx context.Context, args []string) []string) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		unwanted := func(word string) bool { return !strings.HasPrefix(word, typed) }
		return slices.DeleteFunc(words(command.Context(), args), unwanted), cobra.ShellCompDirectiveNoFileComp
	}
}

// completeNames completes a command's first argument with the names of one of our kinds.
func (s *session) completeNames(kind string, options ...client.ListOption) cobra.CompletionFunc {
	return completer(func(ctx context.Context, args []string) []string {
		if len(args) > 0 {
			return nil
		}
		return s.names(ctx, v1alpha1.GroupVersion.WithKind(kind+"List"), options...)
	})
}

// completeReviews falls back on the names of Approvals, for a caller who may not list requests.
func (s *session) completeReviews(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	waiting := client.MatchingFields{"status.phase": string(v1alpha1.PhaseAwaitingApproval)}
	if names, directive := s.completeNames("ActionRequest", waiting)(cmd, args, word); len(names) > 0 {
		return names, directive
	}
	return s.completeNames("Approval", approver.Open())(cmd, args, word)
}

// completeActionList completes the last of some actions that are joined by commas.
func (s *session) completeActionList(cmd *cobra.Command, _ []string, word string) ([]string, cobra.ShellCompDirective) {
	last := strings.LastIndex(word, ",") + 1
	names, directive := s.completeNames("ActionDefinition")(cmd, nil, word[last:])
	for i, name := range names {
		names[i] = word[:last] + name
	}
	return names, directive
}

func (s *session) namespaceNames(ctx context.Context, _ []string) []string {
	return s.names(ctx, corev1.SchemeGroupVersion.WithKind("NamespaceList"))
}

func (s *session) contextNames(context.Context, []string) []string {
	config, _ := s.kubeconfig().RawConfig() // A completion has nowhere to show an error.
	return slices.Sorted(maps.Keys(config.Contexts))
}

// names is empty where the cluster can't be asked.
func (s *session) names(ctx context.Context, kind schema.GroupVersionKind, opts ...client.ListOption) (names []string) {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind)
	if s.connect() != nil || s.client.List(ctx, &list, append(opts, client.InNamespace(s.namespace))...) != nil {
		return nil
	}
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	return names
}
