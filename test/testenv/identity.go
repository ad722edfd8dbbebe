package testenv

import (
	"context"
	"crypto/rand"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/hack/localcluster"
)

const commandTimeout = 2 * time.Minute

// Identity is someone whom the API server really authenticates, with an uncached client.
type Identity struct {
	client.WithWatch
	// Name is the user name.
	Name   string
	Config *rest.Config
	// DefaultNamespace is the namespace in the identity's kubeconfig.
	DefaultNamespace string

	env *Env
}

// User is a person, or an agent with a user's name, who holds a client certificate.
func (e *Env) User(name string, groups ...string) *Identity {
	GinkgoHelper()
	config, err := e.UserConfig(name, groups...)
	Expect(err).NotTo(HaveOccurred())
	return e.newIdentity(name, config)
}

// ServiceAccount holds a token of that ServiceAccount, which is created if need be.
func (e *Env) ServiceAccount(namespace, name string) *Identity {
	GinkgoHelper()
	ctx := context.Background()
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	Expect(client.IgnoreAlreadyExists(e.Admin.Create(ctx, account))).To(Succeed())
	config, err := e.ServiceAccountConfig(ctx, namespace, name)
	Expect(err).NotTo(HaveOccurred())
	identity := e.newIdentity("system:serviceaccount:"+namespace+":"+name, config)
	identity.DefaultNamespace = namespace
	return identity
}

func (e *Env) newIdentity(name string, config *rest.Config) *Identity {
	GinkgoHelper()
	var options client.Options
	if e.Admin != nil {
		// Sharing the mapper saves each identity its own discovery.
		options.Scheme, options.Mapper = e.Admin.Scheme(), e.Admin.RESTMapper()
	} else {
		options.Scheme = runtime.NewScheme()
		Expect(errors.Join(clientgoscheme.AddToScheme(options.Scheme), v1alpha1.AddToScheme(options.Scheme))).To(Succeed())
	}
	c, err := client.NewWithWatch(config, options)
	Expect(err).NotTo(HaveOccurred())
	return &Identity{WithWatch: c, Name: name, Config: config, env: e}
}

// Kubeconfig writes a new kubeconfig for the identity and returns its path.
func (i *Identity) Kubeconfig() string {
	GinkgoHelper()
	path := filepath.Join(i.env.Dir, "kubeconfigs", rand.Text())
	Expect(localcluster.WriteKubeconfig(path, i.Config, i.DefaultNamespace)).To(Succeed())
	return path
}

// Command prepares a program to run as the identity, in the checkout, with kubectl and the plugin on its PATH.
func (i *Identity) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	GinkgoHelper()
	return i.env.Command(ctx, i.Kubeconfig(), program, args...)
}

// Kubectl runs the real kubectl.
func (i *Identity) Kubectl(args ...string) Result {
	GinkgoHelper()
	return i.KubectlWithInput("", args...)
}

// KubectlWithInput runs the real kubectl with text on its standard input.
func (i *Identity) KubectlWithInput(input string, args ...string) Result {
	GinkgoHelper()
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	cmd := i.Command(ctx, i.env.ControlPlaneProgram("kubectl"), args...)
	cmd.Stdin = strings.NewReader(input)
	return Run(cmd)
}

// Plugin runs `kubectl actiongate`.
func (i *Identity) Plugin(args ...string) Result {
	GinkgoHelper()
	return i.Kubectl(append([]string{"actiongate"}, args...)...)
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

// Run runs a command to its end. What it printed is shown if the spec fails.
func Run(cmd *exec.Cmd) Result {
	GinkgoHelper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); !errors.As(err, &exit) {
		Expect(err).NotTo(HaveOccurred())
	}
	GinkgoWriter.Printf("$ %.500s\n%.4000s%.4000s", cmd, stdout.String(), stderr.String())
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: cmd.ProcessState.ExitCode()}
}

// Succeeds asserts that the command exited with 0, and returns its standard output.
func (r Result) Succeeds() string {
	GinkgoHelper()
	Expect(r.ExitCode).To(BeZero(), "the command failed: %s", r.Stderr)
	return r.Stdout
}

// Fails asserts that the command did not exit with 0, and returns its standard error.
func (r Result) Fails() string {
	GinkgoHelper()
	Expect(r.ExitCode).NotTo(BeZero(), "the command succeeded: %s", r.Stdout)
	return r.Stderr
}
