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

// completeNames completes a command's first argument with the names of one of our kinds.
func (s *session) completeNames(kind string, options ...client.ListOption) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return startingWith(typed, s.names(command.Context(), v1alpha1.GroupVersion.WithKind(kind+"List"), options...))
	}
}

func (s *session) completeNamespaces(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return startingWith(typed, s.names(command.Context(), corev1.SchemeGroupVersion.WithKind("NamespaceList")))
}

func (s *session) completeContexts(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	config, _ := s.kubeconfig().RawConfig() // A completion has nowhere to show an error.
	return startingWith(typed, slices.Sorted(maps.Keys(config.Contexts)))
}

// names is empty where the cluster can't be asked.
func (s *session) names(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) (names []string) {
	if s.connect() != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind)
	if s.client.List(ctx, &list, append(options, client.InNamespace(s.namespace))...) != nil {
		return nil
	}
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	return names
}

func startingWith(typed string, words []string) ([]string, cobra.ShellCompDirective) {
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
	return words, cobra.ShellCompDirectiveNoFileComp
}

func (s *session) completeReviews(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	waiting := client.MatchingFields{"status.phase": string(v1alpha1.PhaseAwaitingApproval)}
	if names, directive := s.completeNames("ActionRequest", waiting)(command, args, typed); len(names) > 0 {
		return names, directive
	}
	return s.completeNames("Approval", approver.Open())(command, args, typed)
}
