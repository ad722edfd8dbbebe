package testenv

import (
	"context"
	"crypto/rand"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/test/rig"
)

// Identity is a rig.Identity that can also run commands.
type Identity struct {
	*rig.Identity
	// DefaultNamespace is the namespace in the identity's kubeconfig.
	DefaultNamespace string

	env *Env
}

// User is a person, or an agent with a user's name, who holds a client certificate.
func (e *Env) User(name string, groups ...string) *Identity {
	GinkgoHelper()
	return e.identity(e.Rig.User(name, groups...))
}

// ServiceAccount holds a token of that ServiceAccount, which is created if need be.
func (e *Env) ServiceAccount(namespace, name string) *Identity {
	GinkgoHelper()
	identity := e.identity(e.Rig.ServiceAccount(context.Background(), namespace, name))
	identity.DefaultNamespace = namespace
	return identity
}

// Impersonating is a user with a UID or extras. Only its client works, not its kubeconfig.
func (e *Env) Impersonating(user rest.ImpersonationConfig) *Identity {
	GinkgoHelper()
	return e.identity(e.Rig.Impersonating(user))
}

func (e *Env) identity(identity *rig.Identity, err error) *Identity {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return &Identity{Identity: identity, env: e}
}

// Kubeconfig writes a new kubeconfig for the identity and returns its path.
func (i *Identity) Kubeconfig() string {
	GinkgoHelper()
	path := filepath.Join(i.env.Dir, "kubeconfigs", rand.Text())
	Expect(localcluster.WriteKubeconfig(path, i.Config, i.DefaultNamespace)).To(Succeed())
	return path
}
