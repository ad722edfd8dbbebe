package cli

import (
	"errors"
	"fmt"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/safetext"
)

// session is what every command shares: the streams, kubectl's flags and the way to the cluster.
type session struct {
	genericiooptions.IOStreams
	kubeFlags *genericclioptions.ConfigFlags
	version   string
	// style is for what goes to Out.
	style style
	// started is set once the command line has been accepted.
	started bool
}

func newSession(streams genericiooptions.IOStreams) *session {
	return &session{IOStreams: streams, kubeFlags: genericclioptions.NewConfigFlags(true), style: styleFor(streams.Out)}
}

// restConfig is the caller's kubeconfig or, in a pod, its ServiceAccount.
func (s *session) restConfig() (*rest.Config, error) {
	config, err := s.kubeFlags.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	config.QPS = -1 // The API server has its own flow control.
	config.UserAgent = "kubectl-actiongate/" + s.version
	config.WarningHandler = s
	return config, nil
}

// connect returns a client that knows the built-in kinds and ours, and the namespace from -n or the context.
func (s *session) connect() (c client.WithWatch, namespace string, err error) {
	config, err := s.restConfig()
	if err != nil {
		return nil, "", err
	}
	if namespace, _, err = s.kubeFlags.ToRawKubeConfigLoader().Namespace(); err != nil {
		return nil, "", err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, "", err
	}
	log.SetLogger(logr.Discard())
	c, err = client.NewWithWatch(config, client.Options{Scheme: scheme})
	return c, namespace, err
}

// gate is the caller's way to request in the namespace.
func (s *session) gate() (requester.Gate, error) {
	c, namespace, err := s.connect()
	return requester.Gate{Client: c, Tenant: namespace}, err
}

// namespaceGiven reports whether the command line has -n.
func (s *session) namespaceGiven() bool { return *s.kubeFlags.Namespace != "" }

// HandleWarningHeader shows the API server's warnings, as kubectl does.
func (s *session) HandleWarningHeader(_ int, _, text string) { s.warn("%s", text) }

// warn writes one inert line to ErrOut.
func (s *session) warn(format string, args ...any) {
	fmt.Fprintln(s.ErrOut, styleFor(s.ErrOut).yellow("Warning:"), safetext.Inert(fmt.Sprintf(format, args...)))
}
