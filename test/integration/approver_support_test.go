package integration

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/types"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli"
	"actiongate.dev/actiongate/test/fixture"
	"actiongate.dev/actiongate/test/testenv"
)

const terminalColumns, terminalRows = 100, 24

// terminal is a program that runs on a real pseudo-terminal.
type terminal struct {
	screen   *gbytes.Buffer
	keyboard io.Writer
	exited   chan int
}

func startOnTerminal(cmd *exec.Cmd) *terminal {
	GinkgoHelper()
	cmd.Env = append(cmd.Environ(), "TERM=xterm")
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: terminalRows, Cols: terminalColumns})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(tty.Close)
	term := &terminal{screen: gbytes.NewBuffer(), keyboard: tty, exited: make(chan int, 1)}
	go func() {
		// Reading ends with an error when the program does, and its exit code is the spec's to judge.
		_, _ = io.Copy(io.MultiWriter(term.screen, GinkgoWriter), tty)
		_ = cmd.Wait()
		term.exited <- cmd.ProcessState.ExitCode()
	}()
	return term
}

func pluginOnTerminal(who *testenv.Identity, args ...string) *terminal {
	GinkgoHelper()
	cmd := who.Command(context.Background(), env.ControlPlaneProgram("kubectl"),
		append([]string{"actiongate"}, args...)...)
	cmd.Env = append(cmd.Env, "NO_COLOR=", "SSH_AUTH_SOCK=")
	return startOnTerminal(cmd)
}

// answer waits for a prompt and types.
func (t *terminal) answer(prompt, keys string) *terminal {
	GinkgoHelper()
	Eventually(t.screen).Should(gbytes.Say(prompt))
	_, err := io.WriteString(t.keyboard, keys)
	Expect(err).NotTo(HaveOccurred())
	return t
}

// result waits for the program to end. All that it showed is in Stdout.
func (t *terminal) result() (result testenv.Result) {
	GinkgoHelper()
	Eventually(t.exited).Should(Receive(&result.ExitCode))
	result.Stdout = string(t.screen.Contents())
	return result
}

// exitSaying matches a command's exit code, and phrases on either of its streams.
func exitSaying(code cli.ExitCode, phrases ...string) types.GomegaMatcher {
	matchers := []types.GomegaMatcher{HaveField("ExitCode", int(code))}
	for _, phrase := range phrases {
		matchers = append(matchers,
			WithTransform(func(r testenv.Result) string { return r.Stdout + r.Stderr }, ContainSubstring(phrase)))
	}
	return And(matchers...)
}

func approveByDigest(who *testenv.Identity, seen *v1alpha1.Approval, flags ...string) testenv.Result {
	GinkgoHelper()
	return who.Plugin(append([]string{"approve", seen.Name, "--digest", seen.Spec.Subject.Digest}, flags...)...)
}

func scratchFile(name, text string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), name)
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

func textOfFile(path string) string {
	GinkgoHelper()
	text, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func decodedAs[T any](text string) (value T) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(text), &value)).To(Succeed())
	return value
}

func coveringNote(text string) fixture.RequestOption {
	return fixture.Arguments(map[string]string{"message": text})
}

// deliveredText is the covering note of the tenant's one effect.
func deliveredText(t *fixture.Tenant, request string) string {
	GinkgoHelper()
	t.AwaitSentOnce(request)
	return decodedAs[struct{ Text string }](string(t.Outbox.Effects()[0].Body)).Text
}
