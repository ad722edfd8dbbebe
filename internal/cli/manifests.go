package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/config"
)

func manifestsCommand(s *session) *cobra.Command {
	var image string
	command := &cobra.Command{
		Use:   "manifests",
		Short: "Print the manifests that install the operator",
		Long: `Print the same objects as config/default and the Helm chart. It needs no cluster.
They go into the namespace ` + config.DefaultNamespace + ` unless -n names another.`,
		Example: "  kubectl actiongate manifests --image registry.example.com/actiongate:v0.1.0 | kubectl apply --server-side -f -",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			manifests, err := config.Manifests(s.operatorNamespace(), image)
			if err != nil {
				return usageError("%v", err)
			}
			_, err = io.WriteString(s.Stdout, manifests)
			return err
		},
	}
	command.Flags().StringVar(&image, "image", config.DefaultImage, "The image that you built from the Dockerfile")
	return command
}

// operatorNamespace ignores the context's namespace, which is usually a tenant.
func (s *session) operatorNamespace() string {
	return cmp.Or(*s.kubeFlags.Namespace, config.DefaultNamespace)
}
