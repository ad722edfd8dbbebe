package testenv

import (
	. "github.com/onsi/ginkgo/v2"
	"k8s.io/client-go/rest"
)

// Impersonating is a user with a UID or extras, as a cloud's authenticator gives them. Only its client works, not its kubeconfig.
func (e *Env) Impersonating(user rest.ImpersonationConfig) *Identity {
	GinkgoHelper()
	config := rest.CopyConfig(e.Config)
	config.Impersonate = user
	return e.newIdentity(user.UserName, config)
}
