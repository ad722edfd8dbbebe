package testenv

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/internal/cli"
)

const commandTimeout = 2 * time.Minute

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

// Plugin runs a command of `kubectl actiongate` in this process, which costs far less than starting two programs.
// Use Kubectl or Command where the process matters: for a terminal, a signal, or how kubectl finds the plugin.
func (i *Identity) Plugin(args ...string) Result {
	GinkgoHelper()
	return i.PluginWithInput("", args...)
}

// PluginWithInput is Plugin with text on its standard input.
func (i *Identity) PluginWithInput(input string, args ...string) Result {
	GinkgoHelper()
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	var stdout, stderr strings.Builder
	code := cli.Run(ctx, args, i.pluginEnvironment(strings.NewReader(input), &stdout, &stderr))
	Expect(ctx.Err()).NotTo(HaveOccurred(), "the plugin did not end by itself")
	return logged("kubectl actiongate "+strings.Join(args, " "), Result{stdout.String(), stderr.String(), code})
}

// StartPlugin runs a command that serves, such as ui, in this process. When the spec ends it must stop with status 0.
func (i *Identity) StartPlugin(output io.Writer, args ...string) {
	GinkgoHelper()
	ctx, interrupt := context.WithCancel(context.Background())
	environment, exited := i.pluginEnvironment(strings.NewReader(""), output, output), make(chan int, 1)
	go func() { exited <- cli.Run(ctx, args, environment) }()
	DeferCleanup(func() {
		interrupt()
		Eventually(exited).WithPolling(10 * time.Millisecond).Should(Receive(BeZero()))
	})
}

func (i *Identity) pluginEnvironment(stdin io.Reader, stdout, stderr io.Writer) cli.Environment {
	GinkgoHelper()
	variables := map[string]string{"KUBECONFIG": i.Kubeconfig()}
	getenv := func(name string) string { return variables[name] }
	return cli.Environment{Stdin: stdin, Stdout: stdout, Stderr: stderr, Getenv: getenv}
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
	return logged(cmd.String(), Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()})
}

func logged(command string, result Result) Result {
	GinkgoWriter.Printf("$ %.500s\n%.4000s%.4000s", command, result.Stdout, result.Stderr)
	return result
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
