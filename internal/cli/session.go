package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/safetext"
)

// session is what every command shares: the streams, kubectl's flags and the way to the cluster.
type session struct {
	Environment
	kubeFlags *genericclioptions.ConfigFlags
	// kubeconfig may be called only after the flags are parsed.
	kubeconfig func() clientcmd.ClientConfig
	// style is for what goes to Stdout.
	style style
	// started is set once the command line has been accepted.
	started bool
}

func newSession(env Environment) *session {
	s := &session{Environment: env, kubeFlags: genericclioptions.NewConfigFlags(false)}
	s.style = s.styleFor(env.Stdout)
	s.kubeconfig = sync.OnceValue(s.loadKubeconfig)
	return s
}

// loadKubeconfig follows kubectl's rules, but takes KUBECONFIG from the Environment instead of the process.
func (s *session) loadKubeconfig() clientcmd.ClientConfig {
	loader := s.kubeFlags.ToRawKubeConfigLoader()
	if rules, ok := loader.ConfigAccess().(*clientcmd.ClientConfigLoadingRules); ok {
		paths := cmp.Or(s.Getenv(clientcmd.RecommendedConfigPathEnvVar), clientcmd.RecommendedHomeFile)
		rules.Precedence = filepath.SplitList(paths)
	}
	return loader
}

// restConfig is the caller's kubeconfig or, in a pod, its ServiceAccount.
func (s *session) restConfig() (*rest.Config, error) {
	config, err := s.kubeconfig().ClientConfig()
	if err != nil {
		return nil, err
	}
	config.QPS = -1 // The API server has its own flow control.
	config.UserAgent = "kubectl-actiongate/" + s.Version
	config.WarningHandler = s
	return config, nil
}

// connect returns a client that knows the built-in kinds and ours, and the namespace from -n or the context.
func (s *session) connect() (c client.WithWatch, namespace string, err error) {
	config, err := s.restConfig()
	if err != nil {
		return nil, "", err
	}
	if namespace, _, err = s.kubeconfig().Namespace(); err != nil {
		return nil, "", err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, "", err
	}
	c, err = client.NewWithWatch(config, client.Options{Scheme: scheme})
	return c, namespace, err
}

// gate is the caller's way to request in the namespace.
func (s *session) gate() (requester.Client, error) {
	c, namespace, err := s.connect()
	return requester.Client{Kube: c, Tenant: namespace}, err
}

// namespaceGiven reports whether the command line has -n.
func (s *session) namespaceGiven() bool { return *s.kubeFlags.Namespace != "" }

// HandleWarningHeader shows the API server's warnings, as kubectl does.
func (s *session) HandleWarningHeader(_ int, _, text string) { s.warn("%s", text) }

// warn writes one inert line to Stderr.
func (s *session) warn(format string, args ...any) {
	fmt.Fprintln(s.Stderr, s.styleFor(s.Stderr).yellow("Warning:"), safetext.Inert(fmt.Sprintf(format, args...)))
}
