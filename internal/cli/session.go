package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
	"actiongate.dev/actiongate/internal/client/requester"
	"actiongate.dev/actiongate/internal/safetext"
)

// session is what every command shares: the streams, kubectl's flags and the client.
type session struct {
	Environment
	kubeFlags *genericclioptions.ConfigFlags
	// kubeconfig may be called only after the flags are parsed.
	kubeconfig func() clientcmd.ClientConfig
	// output and allNamespaces are the flags -o and -A, for the commands that have them.
	output        render.Format
	allNamespaces bool
	// started is set once the command line has been accepted.
	started bool

	// connect sets these. The namespace is from -n or the context.
	client    client.WithWatch
	namespace string
}

func newSession(env Environment) *session {
	s := &session{Environment: env, kubeFlags: genericclioptions.NewConfigFlags(false)}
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

// restConfig is the caller's kubeconfig or, in a pod, its ServiceAccount. It also sets the namespace.
func (s *session) restConfig() (*rest.Config, error) {
	config, err := s.kubeconfig().ClientConfig()
	if err != nil {
		return nil, err
	}
	config.QPS = -1 // The API server has its own flow control.
	config.UserAgent = "kubectl-actiongate/" + s.Version
	config.WarningHandler = s
	s.namespace, _, err = s.kubeconfig().Namespace()
	return config, err
}

// connect makes a client that knows the built-in kinds and ours.
func (s *session) connect() error {
	config, err := s.restConfig()
	if err != nil {
		return err
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return err
	}
	s.client, err = client.NewWithWatch(config, client.Options{Scheme: scheme})
	return err
}

// connected is the RunE of a command that needs the cluster.
func (s *session) connected(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := s.connect(); err != nil {
			return err
		}
		return run(command.Context(), args)
	}
}

func (s *session) requester() requester.Client {
	return requester.Client{Kube: s.client, Tenant: s.namespace}
}

func (s *session) namespaceGiven() bool { return *s.kubeFlags.Namespace != "" }

// hint quotes a command to run next, in the namespace that this one was given.
func (s *session) hint(words ...string) string {
	if s.namespaceGiven() {
		words = append(words, "-n", *s.kubeFlags.Namespace)
	}
	return `"kubectl actiongate ` + safetext.Inert(strings.Join(words, " ")) + `"`
}

// HandleWarningHeader shows the API server's warnings, as kubectl does.
func (s *session) HandleWarningHeader(_ int, _, text string) { s.warn("%s", text) }

// warn writes one inert line to Stderr.
func (s *session) warn(format string, args ...any) {
	fmt.Fprintln(s.Stderr, s.pageOn(s.Stderr).Yellow("Warning:"), safetext.Inert(fmt.Sprintf(format, args...)))
}

func (s *session) pageOn(stream io.Writer) render.Page { return render.On(stream, s.Getenv) }

func (s *session) withOutput(command *cobra.Command) *cobra.Command {
	command.Flags().VarP(&s.output, "output", "o", "Output format: json or yaml")
	completeWith(command, "output", oneOf(string(render.JSON), string(render.YAML)))
	return command
}

// finish prints value if -o was given, and else has text write a page. Unless that fails, it returns end, which is
// usually an ExitCode.
func (s *session) finish(end error, value any, text func(render.Page)) error {
	if s.output != "" {
		return cmp.Or(s.output.Print(s.Stdout, value), end)
	}
	page, buffer := s.pageOn(s.Stdout), bufio.NewWriter(s.Stdout)
	page.Writer = buffer
	text(page)
	return cmp.Or(buffer.Flush(), end)
}
