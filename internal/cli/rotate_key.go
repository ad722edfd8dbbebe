package cli

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/config"
	"actiongate.dev/actiongate/internal/integrity/seal"
)

func rotateKeyCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "rotate-key",
		Short: "Seal new records under a new key",
		Long: `Add a key to the Secret ` + seal.SecretName + ` and make it the one in use. Earlier keys stay, so earlier seals and
withheld values can still be read. The operator needs no restart.

It needs get and update on that Secret, which is in ` + config.DefaultNamespace + ` unless -n names another namespace.`,
		Args: cobra.NoArgs,
		RunE: s.connected(func(ctx context.Context, _ []string) error {
			var secret corev1.Secret
			name := client.ObjectKey{Namespace: s.operatorNamespace(), Name: seal.SecretName}
			if err := s.client.Get(ctx, name, &secret); apierrors.IsNotFound(err) {
				return fmt.Errorf("there is no Secret %s: name the operator's namespace with -n, or restore the Secret from a backup", name)
			} else if err != nil {
				return err
			}
			previous, err := seal.Parse(secret.Data)
			if err != nil {
				return fmt.Errorf("the Secret %s is damaged, so restore it from a backup first: %w", name, err)
			}
			var key [seal.KeySize]byte
			rand.Read(key[:]) // It never fails.
			id := seal.AddKey(secret.Data, key)
			if err := s.client.Update(ctx, &secret); err != nil {
				return err
			}
			_, err = fmt.Fprintf(s.Stdout, "Key %s replaces %s, which stays readable. Back up the Secret %s again.\n",
				id, previous.Current(), name)
			return err
		}),
	}
}
